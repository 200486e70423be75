use sprigg_diagnostic::{Diagnostic, Report, Text};
use sprigg_grid::PixelSize;
use sprigg_pixels::{Drawing, DrawingFrame, DrawingLayer, Ink, LayerAt};
use sprigg_source::{LimitExceeded, Limits};

use super::checker::{Checker, Node};
use super::{Mode, PixelRecord, RecordId, UnknownFields, Wrapper};
use crate::codes;
use crate::json::Value;

/// Reads a pixel record: an `id` and its `data`, or the data alone. `name` is how problems show the file.
///
/// Slots are not checked here, since a record does not say which platform it is for.
///
/// # Errors
/// With every problem found, up to [`Limits::problems_per_file`].
pub fn read_record(name: &str, bytes: &[u8], limits: &Limits) -> Result<PixelRecord, Report> {
    limits.check_file(bytes.len() as u64).map_err(|exceeded| Diagnostic::from(exceeded).in_file(name))?;
    parse(&Text::decode(name, bytes)?, limits)
}

pub(crate) fn parse(text: &Text, limits: &Limits) -> Result<PixelRecord, Report> {
    Checker::run(text, limits, |checker, root| {
        if !is_wrapped(root.value) {
            return data(checker, root);
        }
        let object = checker.object(root, &["id", "data"])?;
        let id = object.get("id").and_then(|node| {
            let id = node.value.string().and_then(|id| RecordId::new(&id));
            checker.expect(node, id, "a string of 32 hexadecimal digits")
        });
        let record = checker.required(&object, "data", data)?;
        Some(PixelRecord { wrapper: Some(Wrapper { id, unknown: UnknownFields::of(&object) }), ..record })
    })
}

/// Either form may have an unknown field that is named like one of the other's.
fn is_wrapped(root: Value<'_>) -> bool {
    let mut found = [None; 5];
    for (key, value) in root.members().into_iter().flatten() {
        let key = key.string().unwrap_or_default();
        if let Some(index) = ["id", "data", "w", "h", "frames"].iter().position(|name| *name == key) {
            found[index] = Some(value);
        }
    }
    let [id, data, w, h, frames] = found;
    match data {
        Some(data) => w.or(h).and(frames).is_none() || (id.is_some() && data.member("frames").is_some()),
        None => id.is_some() && w.or(h).or(frames).is_none(),
    }
}

fn data(checker: &mut Checker<'_>, node: Node<'_>) -> Option<PixelRecord> {
    let object = checker.object(node, &["w", "h", "mode", "frames"])?;
    let [width, height] = ["w", "h"].map(|name| {
        checker.required(&object, name, |checker, node| checker.whole(node, 1..=Drawing::MAX_SIDE))
    });
    let size = width.zip(height).map(|(width, height)| PixelSize::new(width, height));
    let mode = match object.get("mode") {
        None => Some(Mode::Missing),
        Some(node) if node.value.is_null() => Some(Mode::Null),
        Some(node) => checker.expect(node, node.value.string().map(Mode::Named), "a mode's name or null"),
    };
    let mut reader = FrameReader { size, pixels: 0 };
    let frames = checker.required(&object, "frames", |checker, node| {
        checker.list(node, "frame", |checker, index, node| reader.frame(checker, index, node))
    });
    match Drawing::from_frames(size?, frames?) {
        Ok(drawing) => {
            Some(PixelRecord { drawing, mode: mode?, unknown: UnknownFields::of(&object), wrapper: None })
        }
        Err(error) => checker.refuse(node, codes::MALFORMED_JSON, error),
    }
}

struct FrameReader {
    /// Without it, all but the layers' lengths can still be checked.
    size: Option<PixelSize>,
    pixels: u64,
}

impl FrameReader {
    fn frame(
        &mut self,
        checker: &mut Checker<'_>,
        index: usize,
        node: Node<'_>,
    ) -> Option<DrawingFrame<UnknownFields>> {
        let most = checker.limits.sheet_frames;
        checker.limit(
            node,
            LimitExceeded::check(index as u64 + 1, "frames in one sheet", "sheet_frames", most),
        )?;
        let object = checker.object(node, &["layers"])?;
        let mut frame = DrawingFrame::new(checker.required(&object, "layers", |checker, node| {
            checker.list(node, "layer", |checker, layer, node| {
                self.layer(checker, LayerAt::new(index, layer), node)
            })
        })?);
        frame.extra = UnknownFields::of(&object);
        Some(frame)
    }

    fn layer(
        &mut self,
        checker: &mut Checker<'_>,
        at: LayerAt,
        node: Node<'_>,
    ) -> Option<DrawingLayer<UnknownFields>> {
        let object = checker.object(node, &["pixels", "visible"])?;
        let pixels = checker.required(&object, "pixels", |checker, node| self.pixels(checker, at, node));
        let visible = checker.required(&object, "visible", |checker, node| {
            checker.expect(node, node.value.boolean(), "true or false")
        });
        let mut layer = DrawingLayer::new(pixels?);
        layer.visible = visible?;
        layer.extra = UnknownFields::of(&object);
        Some(layer)
    }

    fn pixels(&mut self, checker: &mut Checker<'_>, at: LayerAt, node: Node<'_>) -> Option<Vec<Option<Ink>>> {
        let area = self.size.map_or(0, PixelSize::area) as usize;
        // A pixel takes at least two bytes, so a short array cannot claim the memory of a full one.
        let room = area.min(node.value.json.len() / 2);
        self.pixels += room as u64;
        let most = checker.limits.sheet_pixels;
        checker
            .limit(node, LimitExceeded::check(self.pixels, "pixels in one sheet", "sheet_pixels", most))?;
        let mut pixels = Vec::with_capacity(room);
        let length = checker.each(node, |checker, index, node| {
            let pixel =
                if node.value.is_null() { Some(None) } else { node.value.whole().map(|ink| Some(Ink(ink))) };
            let pixel = checker.expect(node, pixel, "null or a whole number from 0 to 4294967295");
            pixels.extend(pixel.filter(|_| index < area));
        })?;
        let size = self.size?;
        if length != area {
            let plural = if length == 1 { "" } else { "s" };
            let message = format!("{at} has {length} pixel{plural}, but {size} needs {area}");
            let advice = "a layer lists `w` times `h` pixels, with null for each empty one";
            checker.report(node, Diagnostic::new(codes::WRONG_PIXEL_COUNT, message).with_advice(advice));
        }
        (pixels.len() == area).then_some(pixels)
    }
}

/// Places a problem at the mode of the record that was read from `text`.
pub(crate) fn at_mode(problem: Diagnostic, text: &Text) -> Diagnostic {
    place(problem, text, "mode", |data| data.member("mode"))
}

/// Places a problem at a pixel of the record that was read from `text`.
pub(crate) fn at_pixel(
    problem: Diagnostic,
    text: &Text,
    LayerAt { frame, layer }: LayerAt,
    index: usize,
) -> Diagnostic {
    place(problem, text, &format!("frames[{frame}].layers[{layer}].pixels[{index}]"), |data| {
        let steps = [("frames", frame), ("layers", layer), ("pixels", index)];
        steps.into_iter().try_fold(data, |value, (name, index)| value.member(name)?.items()?.nth(index))
    })
}

fn place(
    problem: Diagnostic,
    text: &Text,
    path: &str,
    find: impl Fn(Value<'_>) -> Option<Value<'_>>,
) -> Diagnostic {
    let Ok(root) = Value::root(text) else { return problem };
    let (data, prefix) = if is_wrapped(root) { (root.member("data"), "$.data") } else { (Some(root), "$") };
    match data.and_then(find) {
        Some(value) => problem.at(text, value.span()).with_path(format!("{prefix}.{path}")),
        None => problem,
    }
}
