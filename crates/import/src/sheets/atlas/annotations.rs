//! What Aseprite writes under `meta`: tags, slices and user data.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_pixels::Color;
use sprigg_sheet::{
    CanvasPoint, CanvasRect, FrameIndex, PlayOrder, Property, Slice, SliceKey, Tag, UserData,
};

use super::node::{Node, Object};
use crate::codes;

/// One file's frames among the sheet's. The file counts them from 0.
#[derive(Clone, Copy)]
pub(super) struct Frames {
    pub(super) first: u32,
    pub(super) count: u32,
}

impl Frames {
    fn get(self, index: u32) -> Option<FrameIndex> {
        (index < self.count).then(|| FrameIndex(self.first + index))
    }
}

pub(super) fn tag(node: &Node, frames: Frames) -> Option<Tag> {
    let fields = node.object()?;
    let name = fields.need("name").and_then(Node::string);
    let [from, to] = ["from", "to"].map(|key| fields.need(key).and_then(Node::unsigned));
    let order = fields.get_or("direction", PlayOrder::Forward, direction);
    let repeat =
        fields.get_or("repeat", 0, |node| if node.source() == "\"\"" { Some(0) } else { node.unsigned() });
    let data = user_data(&fields);
    let (name, from, to) = (name?, from?, to?);
    if name.is_empty() {
        return skip(node, "this tag has no name", "name it, so that it can be played");
    }
    if from > to {
        let message = format!("tag {} runs from frame {from} back to {to}", quote(&name));
        let advice = "swap `from` and `to`; to play backwards, set `direction` to `reverse`";
        return node.refuse(codes::INVALID_SHEET, message, advice);
    }
    let Some((first, last)) = frames.get(from).zip(frames.get(to)) else {
        let message = format!(
            "tag {} covers frames {from} to {to}, but the export has only {}",
            quote(&name),
            frames.count
        );
        let advice = "Aseprite does not renumber tags when it leaves frames out: export every frame, with \
                      \"Ignore Empty\" (`--ignore-empty`) off";
        return node.refuse(codes::INVALID_SHEET, message, advice);
    };
    let mut tag = Tag::new(name, first..=last).with_order(order?).with_repeat(repeat?);
    tag.data = data;
    Some(tag)
}

fn direction(node: &Node) -> Option<PlayOrder> {
    let letters = |name: &str| name.replace(['_', '-', ' '], "").to_ascii_lowercase();
    let written = letters(&node.string()?);
    let order = PlayOrder::ALL.iter().copied().find(|order| letters(order.name()) == written);
    order.or_else(|| node.expected("`forward`, `reverse`, `pingpong` or `pingpong_reverse`"))
}

pub(super) fn slice(node: &Node, frames: Frames) -> Option<Slice> {
    let fields = node.object()?;
    let name = fields.need("name").and_then(Node::string);
    let written = fields.list("keys");
    let keys: Vec<_> = written.iter().filter_map(|key| slice_key(key, frames)).collect();
    let (data, name) = (user_data(&fields), name?);
    if name.is_empty() {
        return skip(node, "this slice has no name", "name it, so that it can be found");
    }
    if written.is_empty() {
        return skip(
            node,
            &format!("slice {} has no keys", quote(&name)),
            "draw it on a frame, or delete it",
        );
    }
    (!keys.is_empty()).then(|| Slice::new(name, keys).with_data(data))
}

fn slice_key(node: &Node, frames: Frames) -> Option<SliceKey> {
    let fields = node.object()?;
    let index = fields.get_or("frame", 0, Node::unsigned);
    let bounds = fields.need("bounds").and_then(canvas_rect);
    let center = fields.get("center").and_then(canvas_rect);
    let pivot = fields.get("pivot").and_then(|node| node.object()?.point(Node::signed));
    let mut key = SliceKey::new(exported(node, "slice key", index?, frames)?, bounds?);
    key.center = center;
    key.pivot = pivot.map(|(x, y)| CanvasPoint::new(x, y));
    Some(key)
}

pub(super) fn canvas_rect(node: &Node) -> Option<CanvasRect> {
    let fields = node.object()?;
    let ((x, y), (width, height)) = fields.point(Node::signed).zip(fields.sides(Node::unsigned))?;
    Some(CanvasRect::new(x, y, width, height))
}

/// The text of every cel, from the bottom layer up. A frame has each text once.
pub(super) fn marks(meta: &Object, frames: Frames) -> Vec<(FrameIndex, String)> {
    let layers = meta.list("layers");
    let cels = layers
        .iter()
        .filter(|layer| layer.is_object())
        .filter_map(Node::object)
        .flat_map(|layer| layer.list("cels"));
    let marks = cels.filter_map(|cel| {
        let fields = cel.object()?;
        let text = Some(fields.get("data")?.string()?.trim().to_owned()).filter(|text| !text.is_empty())?;
        Some((exported(&cel, "cel", fields.need("frame")?.unsigned()?, frames)?, text))
    });
    let mut seen = BTreeSet::new();
    marks.filter(|mark| seen.insert(mark.clone())).collect()
}

/// Aseprite lists every key and cel, even when it exports only some frames.
fn exported(node: &Node, what: &str, index: u32, frames: Frames) -> Option<FrameIndex> {
    frames.get(index).or_else(|| {
        let message = format!("this {what} is on frame {index}, but the export has only {}", frames.count);
        skip(node, &message, "export every frame, since Aseprite does not renumber those that remain")
    })
}

pub(super) fn skip<T>(node: &Node, why: &str, advice: &str) -> Option<T> {
    node.report(
        Diagnostic::new(codes::SKIPPED_PART, format!("{why}, so it is left out")).with_advice(advice),
    );
    None
}

fn user_data(fields: &Object) -> UserData {
    let mut data = UserData::default();
    data.text = fields.get("data").and_then(Node::string).filter(|text| !text.is_empty());
    data.color = fields.get("color").and_then(color);
    // Lua has one kind of table, so an empty one may be written either way.
    data.properties = fields
        .get("properties")
        .filter(|node| node.source() != "[]")
        .and_then(properties)
        .unwrap_or_default();
    data
}

fn color(node: &Node) -> Option<Color> {
    let text = node.string().filter(|text| !text.is_empty())?;
    let digits = text.strip_prefix('#').unwrap_or(&text);
    match (digits.len(), u32::from_str_radix(digits, 16)) {
        (8, Ok(rgba)) => Some(rgba.to_be_bytes().into()),
        (6, Ok(rgb)) => Some((rgb << 8 | 0xff).to_be_bytes().into()),
        _ => node.expected("a colour such as `#ff8000ff`"),
    }
}

fn properties(node: &Node) -> Option<BTreeMap<String, Property>> {
    let members = node.object()?.members;
    Some(members.iter().filter_map(|member| Some((member.key()?.into(), property(member)?))).collect())
}

/// The file's depth was checked when it was opened.
fn property(node: &Node) -> Option<Property> {
    match node.source() {
        "null" => None,
        "true" | "false" => node.boolean().map(Property::Bool),
        _ if node.is_object() => properties(node).map(Property::Map),
        _ if node.is_array() => Some(Property::List(node.array()?.iter().filter_map(property).collect())),
        _ if node.is_string() => node.string().map(Property::String),
        number => number.parse().ok().map(Property::Integer).or_else(|| node.number().map(Property::Float)),
    }
}
