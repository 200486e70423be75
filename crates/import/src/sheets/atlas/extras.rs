//! `meta.sprigg`: what `sprigg pack` adds where the packers' format has no words. It names frames, since their
//! numbers depend on which page is opened.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_animation::{Repeat, Shift, Step, Timeline};
use sprigg_sheet::{CanvasRect, Clip, Frame, FrameIndex, SheetBuilder, Slice, SliceKey, Tag};

use super::{annotations, entry};
use crate::json::{Node, Object};

pub(super) struct Extras<'a> {
    pub(super) builder: &'a mut SheetBuilder,
    pub(super) frames: &'a mut [Option<Frame>],
    pub(super) names: &'a BTreeMap<String, FrameIndex>,
    pub(super) steps: &'a mut u64,
}

impl Extras<'_> {
    /// Gives the names of the clips, which take the place of the animations so called.
    pub(super) fn add(&mut self, extras: &Object) -> BTreeSet<String> {
        for node in extras.list("frames") {
            self.frame(&node);
        }
        for node in extras.list("slices") {
            self.slice(&node);
        }
        extras.list("clips").iter().filter_map(|node| self.clip(node)).collect()
    }

    fn find(&self, name: &Node) -> Option<FrameIndex> {
        self.names.get(&name.string()?).copied().or_else(|| name.expected("the name of one of the frames"))
    }

    fn frame(&mut self, node: &Node) -> Option<()> {
        let fields = node.object()?;
        let frame = self.frames[self.find(fields.need("frame")?)?.0 as usize].as_mut()?;
        frame.marks.extend(fields.list("marks").iter().filter_map(Node::string));
        let (x, y) = fields.get("motion")?.object()?.point(Node::signed)?;
        frame.motion = Shift::new(x, y);
        Some(())
    }

    /// Each key is for its own frame alone.
    fn slice(&mut self, node: &Node) -> Option<()> {
        let fields = node.object()?;
        let key = |node: &Node| {
            let fields = node.object()?;
            let key = annotations::key_on(self.find(fields.need("frame")?), &fields)?;
            Some((key.frame, key))
        };
        let shown: BTreeMap<_, _> = fields.list("keys").iter().filter_map(key).collect();
        let mut keys = Vec::new();
        for (&frame, &key) in &shown {
            let before = frame.0.checked_sub(1).and_then(|before| shown.get(&FrameIndex(before)));
            if before.is_none_or(|it| (it.bounds, it.center, it.pivot) != (key.bounds, key.center, key.pivot))
            {
                keys.push(key);
            }
            let next = FrameIndex(frame.0 + 1);
            if (next.0 as usize) < self.frames.len() && !shown.contains_key(&next) {
                keys.push(SliceKey::new(next, CanvasRect::default()));
            }
        }
        let slice = Slice::new(fields.need("name")?.string()?, keys);
        self.builder.add_slice(slice.with_data(annotations::user_data(&fields)));
        Some(())
    }

    /// One with `durations` has its own timing. Any other is a tag.
    fn clip(&mut self, node: &Node) -> Option<String> {
        let fields = node.object()?;
        let (name, listed) = (fields.need("name")?.string()?, fields.need("frames")?);
        let frames = listed.array()?.iter().map(|name| self.find(name)).collect::<Option<Vec<_>>>()?;
        let Some((&first, rest)) = frames.split_first() else { return listed.expected("at least one frame") };
        let Some(durations) = fields.get("durations") else {
            let tag = rest.iter().fold(Tag::new(&name, first..=first), |tag, &frame| tag.then(frame..=frame));
            let tag = annotations::played(tag, &fields)?;
            *self.steps += tag.step_count();
            self.builder.add_tag(tag);
            return Some(name);
        };
        let times: Vec<_> = durations.array()?.iter().filter_map(entry::duration).collect();
        let played = u64::from(fields.get_or("steps", 0, Node::unsigned)?);
        let repeat = match played.try_into() {
            Ok(_) if played == frames.len() as u64 => Repeat::Once,
            steps => steps.map_or(Repeat::Forever, Repeat::Steps),
        };
        let steps = frames.iter().zip(&times).map(|(&frame, &time)| Step::new(frame, time));
        let timeline = Timeline::new(steps, repeat).ok().filter(|_| times.len() == frames.len());
        let timeline = timeline.or_else(|| durations.expected("a time above 0 for each of the frames"))?;
        *self.steps += frames.len() as u64;
        self.builder.add_clip(Clip::new(&name, timeline));
        Some(name)
    }
}
