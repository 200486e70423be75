//! One member of `frames`.

use std::time::Duration;

use sprigg_grid::{Pivot, PixelPoint, PixelRect, PixelSize};
use sprigg_sheet::{CanvasRect, PageIndex, Picture};

use super::annotations::canvas_rect;
use super::area::Area;
use crate::codes;
use crate::json::{Node, Object};
use crate::sheets::page_image::reach;

/// A packer that scales a sprite rounds its offset and its two sizes separately.
const ROUNDING_SLACK: u64 = 1;

/// A member of `frames`, which keeps its place and its name even if it is refused.
pub(super) struct Listed {
    pub(super) name: Option<String>,
    pub(super) entry: Option<Entry>,
}

pub(super) struct Entry {
    /// Its `frame`, for problems that show only beside the image or the other frames.
    pub(super) place: Node,
    pub(super) picture: Picture,
    pub(super) pivot: Pivot,
    pub(super) duration: Option<Duration>,
    /// The part of its canvas that stretches in a nine-slice.
    pub(super) center: Option<CanvasRect>,
    pub(super) is_polygon: bool,
}

/// What a page's export does to all its frames.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub(super) is_aseprite: bool,
    /// Some packers scale the finished page, and leave frames' edges between pixels.
    pub(super) is_scaled: bool,
}

/// A frame's name: its key in the hash layout, and its `filename` in the array layout.
pub(super) fn name(fields: &Object) -> Option<String> {
    let written = || fields.get("filename").or(fields.get("name")).and_then(Node::string);
    fields.node.key().map(String::from).or_else(written)
}

pub(super) fn read(fields: &Object, page: PageIndex, dialect: Dialect) -> Option<Entry> {
    // Every field is read before any is given up on, so that all their problems are reported.
    let place = fields.need("frame");
    let rect = place.and_then(|node| Area::of_frame(node, dialect));
    let is_turned = fields.get_or("rotated", false, Node::boolean);
    let is_trimmed = fields.get_or("trimmed", true, Node::boolean);
    let content = fields.get("spriteSourceSize").and_then(Area::of_trim);
    let canvas = fields.get("sourceSize").and_then(|node| node.object()?.sides(Node::rounded));
    let canvas = canvas.map(|(width, height)| PixelSize::new(width, height));
    let pivot = fields.get("anchor").or(fields.get("pivot")).and_then(pivot).unwrap_or_default();
    let duration = fields.get("duration").and_then(duration);
    let center = fields.get("scale9Borders").and_then(canvas_rect);
    let borders = fields.get("borders").and_then(borders);

    let (place, mut area, is_turned, is_trimmed) = (place?.clone(), rect?, is_turned?, is_trimmed?);
    // `frame` has the upright size, unless the trim shows that this packer wrote the stored one.
    if is_turned && content.is_none_or(|content| content.size() != area.turned().size()) {
        area = area.turned();
    }
    let mut rect = area.pixels();
    if rect.size().is_empty() {
        let advice = "export an empty frame as one clear pixel, or leave it out";
        return place.refuse(codes::INVALID_SHEET, "this frame has no pixels", advice);
    }
    let mut offset = content.map_or([0; 2], Area::origin);
    if dialect.is_aseprite
        && !is_turned
        && let Some(content) = content
    {
        rect = without_inner_padding(rect, content.size());
        if let Some(canvas) = canvas.filter(|_| is_trimmed) {
            (rect, offset) = within_canvas(rect, offset, canvas);
        }
    }
    let whole = if is_turned { Picture::new(page, rect).turned() } else { Picture::new(page, rect) };
    let (picture, pivot) = match offset.map(u32::try_from) {
        _ if !is_trimmed => (whole, pivot),
        [Ok(x), Ok(y)] => on_canvas(fields, whole, pivot, PixelPoint::new(x, y), canvas)?,
        _ => return fields.get("spriteSourceSize")?.expected("an `x` and a `y` from 0 to 4294967295"),
    };
    let center = center.or_else(|| borders.and_then(|(node, sides)| inside(&node, sides, picture)));
    let is_polygon = fields.get("vertices").is_some();
    Some(Entry { place, picture, pivot, duration, center, is_polygon })
}

/// Aseprite's inner padding is counted in `frame` but not in `spriteSourceSize`.
fn without_inner_padding(rect: PixelRect, content: PixelSize) -> PixelRect {
    let extra = rect.width.saturating_sub(content.width);
    if content.is_empty()
        || !extra.is_multiple_of(2)
        || rect.height.checked_sub(content.height) != Some(extra)
    {
        return rect;
    }
    let [x, y] = [rect.x, rect.y].map(|start| start.saturating_add(extra / 2));
    PixelRect::new(x, y, rect.width - extra, rect.height - extra)
}

/// Aseprite's grid options give trims that leave the canvas. "Split Grid" gives each cell's place on the whole
/// sprite, and "Trim by Grid" takes whole cells where the canvas ends inside one.
fn within_canvas(rect: PixelRect, offset: [i64; 2], canvas: PixelSize) -> (PixelRect, [i64; 2]) {
    if rect.size() == canvas {
        return (rect, [0; 2]);
    }
    let clip = |start: u32, length: u32, offset: i64, side: u32| {
        let (from, to) = (offset.max(0), (offset + i64::from(length)).min(side.into()));
        let start = u32::try_from(i64::from(start) + from - offset).ok()?;
        (from < to).then_some((start, (to - from) as u32, from))
    };
    let across = clip(rect.x, rect.width, offset[0], canvas.width);
    let down = clip(rect.y, rect.height, offset[1], canvas.height);
    across.zip(down).map_or((rect, offset), |((x, width, left), (y, height, top))| {
        (PixelRect::new(x, y, width, height), [left, top])
    })
}

fn on_canvas(
    fields: &Object,
    picture: Picture,
    pivot: Pivot,
    offset: PixelPoint,
    canvas: Option<PixelSize>,
) -> Option<(Picture, Pivot)> {
    let size = picture.content().size();
    let content = PixelRect::new(offset.x, offset.y, size.width, size.height);
    let needed = reach([content]);
    let canvas = canvas.unwrap_or(needed);
    if canvas.is_empty()
        || content.right() > u64::from(canvas.width) + ROUNDING_SLACK
        || content.bottom() > u64::from(canvas.height) + ROUNDING_SLACK
    {
        let message = format!(
            "a picture of {size} at {}, {} does not fit its `sourceSize` of {canvas}",
            offset.x, offset.y
        );
        let advice = "`spriteSourceSize` and `sourceSize` describe the upright sprite before trimming";
        return fields.get("sourceSize").unwrap_or(&fields.node).refuse(
            codes::INVALID_SHEET,
            message,
            advice,
        );
    }
    let grown = PixelSize::new(canvas.width.max(needed.width), canvas.height.max(needed.height));
    let pivot = Pivot::new(
        pivot.x * (canvas.width as f32 / grown.width as f32),
        pivot.y * (canvas.height as f32 / grown.height as f32),
    );
    Some((if grown == size { picture } else { picture.trimmed(offset, grown) }, pivot))
}

/// `pivot` and `anchor` are both fractions of the untrimmed, upright sprite, from its top left.
fn pivot(node: &Node) -> Option<Pivot> {
    let fields = node.object()?;
    // An absent coordinate could mean the edge or the middle.
    let [x, y] = ["x", "y"].map(|key| {
        let node = fields.need(key)?;
        Some(node.number()? as f32).filter(|it| it.is_finite()).or_else(|| node.expected("a fraction"))
    });
    Some(Pivot::new(x?, y?))
}

/// Zero is what a tool with no timing writes.
pub(super) fn duration(node: &Node) -> Option<Duration> {
    let milliseconds = node.number().filter(|&milliseconds| milliseconds != 0.0)?;
    if !(1.0..=f64::from(u32::MAX)).contains(&milliseconds) {
        return node.expected("milliseconds from 1 to 4294967295");
    }
    Some(Duration::from_micros((milliseconds * 1000.0).round() as u64))
}

fn borders(node: &Node) -> Option<(Node, [u32; 4])> {
    let fields = node.object()?;
    let [left, top, right, bottom] =
        ["left", "top", "right", "bottom"].map(|key| fields.get_or(key, 0, Node::rounded));
    Some((node.clone(), [left?, top?, right?, bottom?]))
}

fn inside(node: &Node, [left, top, right, bottom]: [u32; 4], picture: Picture) -> Option<CanvasRect> {
    let canvas = picture.logical_size();
    let between = |side: u32, near: u32, far| {
        Some((i32::try_from(near).ok()?, side.checked_sub(near)?.checked_sub(far)?))
    };
    let Some(((x, width), (y, height))) =
        between(canvas.width, left, right).zip(between(canvas.height, top, bottom))
    else {
        let message = format!("these borders overlap on a sprite of {canvas}");
        return node.refuse(codes::INVALID_SHEET, message, "make them narrower");
    };
    Some(CanvasRect::new(x, y, width, height))
}
