//! What Aseprite writes under `meta`: tags, slices and user data.

use std::collections::BTreeMap;

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_pixels::Color;
use sprigg_sheet::{CanvasPoint, CanvasRect, FrameIndex, PlayOrder, Property, SliceKey, Tag, UserData};

use crate::codes;
use crate::json::{Node, Object};

/// One file's, each with its place. They count the frames as they were drawn, and not as they were exported.
pub(super) struct Annotations {
    pub(super) tags: Vec<(Node, Tag)>,
    pub(super) slices: Vec<DrawnSlice>,
    /// The text of every cel, from the bottom layer up.
    pub(super) marks: Vec<(Node, u32, String)>,
}

pub(super) struct DrawnSlice {
    pub(super) name: String,
    pub(super) keys: Vec<(Node, SliceKey)>,
    pub(super) data: UserData,
}

impl Annotations {
    pub(super) fn read(meta: &Object) -> Self {
        Self {
            tags: meta
                .list("frameTags")
                .into_iter()
                .filter_map(|node| tag(&node).map(|tag| (node, tag)))
                .collect(),
            slices: meta.list("slices").iter().filter_map(slice).collect(),
            marks: marks(meta),
        }
    }

    /// The last frame that any of them singles out. A slice's key on frame 0 holds for all alike.
    pub(super) fn reach(&self) -> Option<u32> {
        let keys =
            self.slices.iter().flat_map(|slice| &slice.keys).map(|(_, key)| key.frame.0).filter(|&at| at > 0);
        let tags = self.tags.iter().map(|(_, tag)| tag.frames.end().0);
        tags.chain(keys).chain(self.marks.iter().map(|mark| mark.1)).max()
    }
}

fn tag(node: &Node) -> Option<Tag> {
    let fields = node.object()?;
    let name = fields.need("name").and_then(Node::string);
    let [from, to] = ["from", "to"].map(|key| fields.need(key).and_then(Node::unsigned));
    let tag = played(Tag::new("", FrameIndex(0)..=FrameIndex(0)), &fields);
    let (name, from, to) = (name?, from?, to?);
    if name.is_empty() {
        return skip(node, "this tag has no name", "name it, so that it can be played");
    }
    if from > to {
        let message = format!("tag {} runs from frame {from} back to {to}", quote(&name));
        let advice = "swap `from` and `to`; to play backwards, set `direction` to `reverse`";
        return node.refuse(codes::INVALID_SHEET, message, advice);
    }
    let mut tag = tag?;
    (tag.name, tag.frames) = (name, FrameIndex(from)..=FrameIndex(to));
    Some(tag)
}

/// Gives a tag its order, repeat and user data.
pub(super) fn played(mut tag: Tag, fields: &Object) -> Option<Tag> {
    let order = fields.get_or("direction", PlayOrder::Forward, direction);
    let repeat =
        fields.get_or("repeat", 0, |node| if node.source() == "\"\"" { Some(0) } else { node.unsigned() });
    tag.data = user_data(fields);
    Some(tag.with_order(order?).with_repeat(repeat?))
}

fn direction(node: &Node) -> Option<PlayOrder> {
    let letters = |name: &str| name.replace(['_', '-', ' '], "").to_ascii_lowercase();
    let written = letters(&node.string()?);
    let order = PlayOrder::ALL.iter().copied().find(|order| letters(order.name()) == written);
    order.or_else(|| node.expected("`forward`, `reverse`, `pingpong` or `pingpong_reverse`"))
}

fn slice(node: &Node) -> Option<DrawnSlice> {
    let fields = node.object()?;
    let name = fields.need("name").and_then(Node::string);
    let written = fields.list("keys");
    let keys: Vec<_> = written.iter().filter_map(|key| Some((key.clone(), slice_key(key)?))).collect();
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
    Some(DrawnSlice { name, keys, data })
}

fn slice_key(node: &Node) -> Option<SliceKey> {
    let fields = node.object()?;
    let index = fields.get_or("frame", 0, Node::unsigned);
    key_on(index.map(FrameIndex), &fields)
}

pub(super) fn key_on(frame: Option<FrameIndex>, fields: &Object) -> Option<SliceKey> {
    let bounds = fields.need("bounds").and_then(canvas_rect);
    let center = fields.get("center").and_then(canvas_rect);
    let pivot = fields.get("pivot").and_then(|node| node.object()?.point(Node::signed));
    let mut key = SliceKey::new(frame?, bounds?);
    key.center = center;
    key.pivot = pivot.map(|(x, y)| CanvasPoint::new(x, y));
    Some(key)
}

pub(super) fn canvas_rect(node: &Node) -> Option<CanvasRect> {
    let fields = node.object()?;
    let ((x, y), (width, height)) = fields.point(Node::signed).zip(fields.sides(Node::unsigned))?;
    Some(CanvasRect::new(x, y, width, height))
}

fn marks(meta: &Object) -> Vec<(Node, u32, String)> {
    let layers = meta.list("layers");
    let cels = layers
        .iter()
        .filter(|layer| layer.is_object())
        .filter_map(Node::object)
        .flat_map(|layer| layer.list("cels"));
    let marks = cels.filter_map(|cel| {
        let fields = cel.object()?;
        let text = Some(fields.get("data")?.string()?.trim().to_owned()).filter(|text| !text.is_empty())?;
        Some((cel, fields.need("frame")?.unsigned()?, text))
    });
    marks.collect()
}

pub(super) fn skip<T>(node: &Node, why: &str, advice: &str) -> Option<T> {
    node.report(
        Diagnostic::new(codes::SKIPPED_PART, format!("{why}, so it is left out")).with_advice(advice),
    );
    None
}

pub(super) fn user_data(fields: &Object) -> UserData {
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
