//! Moves tags, slices and marks from the frames that were drawn to those that were exported.

use std::collections::BTreeSet;

use sprigg_diagnostic::quote;
use sprigg_sheet::{CanvasRect, FrameIndex, Slice, SliceKey, Tag};

use super::annotations::{DrawnSlice, skip};
use super::numbering::Numbering;
use crate::codes;
use crate::json::Node;

/// One file's frames among the sheet's.
pub(super) struct Frames {
    pub(super) first: u32,
    pub(super) numbering: Numbering,
}

impl Frames {
    const fn index(&self, position: u32) -> FrameIndex {
        FrameIndex(self.first + position)
    }

    pub(super) fn tag(&self, node: &Node, tag: Tag) -> Option<Tag> {
        let (from, to, name) = (tag.frames.start().0, tag.frames.end().0, quote(&tag.name));
        let find = |drawn| self.numbering.in_tag(&tag.name, drawn).map(|at| self.index(at)).ok_or(drawn);
        let frames = match (from..=to).map(find).collect::<Result<Vec<_>, _>>() {
            Ok(frames) => frames,
            Err(_) if self.numbering.leaves_out(&tag.name) => {
                return skip(
                    node,
                    &format!("no frame is named after tag {name}"),
                    "export that tag too, if you need it",
                );
            }
            Err(absent) => {
                let lack = if self.numbering.is_by_position() {
                    format!("the export has only {}", self.numbering.len())
                } else {
                    format!("the frames' names show that {absent} was left out, with its duration")
                };
                let advice = "export every frame, with \"Ignore Empty\" (`--ignore-empty`) off";
                return node.refuse(
                    codes::INVALID_SHEET,
                    format!("tag {name} covers frames {from} to {to}, but {lack}"),
                    advice,
                );
            }
        };
        let mut placed = tag;
        placed.frames = frames[0]..=frames[0];
        Some(frames[1..].iter().fold(placed, |tag, &frame| tag.then(frame..=frame)))
    }

    pub(super) fn slice(&self, DrawnSlice { name, keys, data }: DrawnSlice) -> Option<Slice> {
        let last = self.numbering.last_drawn();
        let keys = keys.into_iter().filter_map(|(node, key)| {
            if Some(key.frame.0) <= last { Some(key) } else { absent(&node, "slice key", key.frame.0) }
        });
        let mut keys: Vec<_> = keys.collect();
        if !self.numbering.is_by_position() {
            keys.sort_by_key(|key| key.frame);
            keys = self.keys_in_force(&keys);
        }
        for key in &mut keys {
            key.frame = self.index(key.frame.0);
        }
        (!keys.is_empty()).then(|| Slice::new(name, keys).with_data(data))
    }

    /// A key for each exported frame on which the slice changes. One on a frame that was left out holds for the next.
    fn keys_in_force(&self, sorted: &[SliceKey]) -> Vec<SliceKey> {
        let (mut keys, mut before) = (Vec::new(), 0);
        for (at, drawn) in self.numbering.drawn() {
            let passed = sorted.partition_point(|key| key.frame.0 <= drawn);
            if std::mem::replace(&mut before, passed) != passed {
                let mut key = sorted[..passed]
                    .last()
                    .copied()
                    .unwrap_or(SliceKey::new(FrameIndex(0), CanvasRect::default()));
                key.frame = FrameIndex(at);
                keys.push(key);
            }
        }
        keys
    }

    /// A frame has each text once.
    pub(super) fn marks(&self, cels: Vec<(Node, u32, String)>) -> Vec<(FrameIndex, String)> {
        let (mut marks, mut seen) = (Vec::new(), BTreeSet::new());
        for (node, drawn, text) in cels {
            let positions = self.numbering.positions(drawn);
            if positions.is_empty() {
                absent::<()>(&node, "cel", drawn);
            } else if seen.insert((drawn, text.clone())) {
                marks.extend(positions.iter().map(|&at| (self.index(at), text.clone())));
            }
        }
        marks
    }
}

/// Aseprite lists every key and cel, even when it exports only some frames.
fn absent<T>(node: &Node, what: &str, drawn: u32) -> Option<T> {
    skip(node, &format!("this {what} is on frame {drawn}, which the export lacks"), "export every frame")
}
