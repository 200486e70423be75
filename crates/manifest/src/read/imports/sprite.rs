use std::num::{NonZeroU16, NonZeroU32};
use std::ops::RangeInclusive;

use sprigg_grid::PixelSize;
use sprigg_sheet::pixels::{ByteOrder, PixelEncoding};
use sprigg_sheet::{FrameIndex, GridOptions, PlayOrder, Tag};

use super::{Entry, path_or};
use crate::imports::{byte_order_word, encoding_word};
use crate::json::{Field, Object, Read, Shape, every};
use crate::read::{clip, grid};
use crate::{ImportPlatform, SpriteImport, codes};

const SPRITE: Shape = Shape::new("an imported sprite", &["path"])
    .optional(&[
        "description",
        "shader",
        "pivot",
        "pivot_slice",
        "frame_duration_ms",
        "tags",
        "frames",
        "clips",
        "slices",
        "borders",
        "properties",
        "regions",
        "layers",
        "exclude_layers",
        "normal_layer",
        "glow_layer",
        "grid",
        "sequence",
        "encoding",
        "byte_order",
        "platform",
        "platform_mode",
        "ignore_pixel_aspect",
        "directions",
        "palette",
        "cycle_colors",
        "state",
        "action",
    ])
    .misplaced(&[
        ("animations", "an imported sprite's own clips go in `clips`"),
        ("marks", r#"marks go in `frames`, as in `[{"frame": 3, "marks": ["footstep"]}]`"#),
        ("pivot_px", r#"it goes in `frames`, as in `[{"pivot_px": {"x": 8, "y": 15}}]`"#),
    ]);
const GRID: Shape = Shape::new("an imported image's grid", &["frame"])
    .optional(&["margin", "spacing", "count"])
    .examples(&[("frame", r#"{"width": 16, "height": 16}"#)]);
const TAG: Shape =
    Shape::new("a tag", &["from", "to"]).optional(&["frames", "order", "repeat"]).misplaced(&[LOOP]);
const LISTED_TAG: Shape = Shape::new("a tag with `frames`", &["frames"])
    .optional(&["order", "repeat"])
    .misplaced(&[LOOP, ("from", EITHER), ("to", EITHER)]);
pub(super) const RUN: Shape = Shape::new("a run of frames", &["from", "to"]);
const LOOP: (&str, &str) = ("loop", "remove it: a tag loops unless it has `repeat`, the number of plays");
const EITHER: &str = "give a tag either `frames`, or `from` and `to`";
const PACK: Shape = Shape::new("a platform pack", &["path"]);

pub(super) fn sprite(field: Field<'_>, entry: &mut Entry<'_>) -> Read<SpriteImport> {
    let Some(object) = path_or(field, &SPRITE)? else {
        return entry.file("file", field).map(SpriteImport::new);
    };
    let path = object.required("path", |field| entry.file("file", field));
    entry.note_options(&object);
    let description = object.description();
    let shader = object.optional("shader", |field| entry.material(field));
    let pivot = object.optional("pivot", grid::pivot);
    let pivot_slice = object.optional("pivot_slice", Field::owned_string);
    let frame_duration = object.optional("frame_duration_ms", clip::duration);
    let tags = object.optional_map("tags", "a tag", tag);
    let [layers, exclude_layers] = ["layers", "exclude_layers"].map(|key| object.optional(key, layers));
    let grid = object.optional("grid", cut);
    let sequence = object.optional("sequence", |field| sequence(field, &object));
    let encoding = object.optional("encoding", |field| {
        field.keyword("an encoding", &[PixelEncoding::Freeform, PixelEncoding::Indexed], encoding_word)
    });
    let byte_order = object.optional("byte_order", |field| {
        field.keyword("a byte order", &[ByteOrder::Rgba, ByteOrder::Abgr], byte_order_word)
    });
    let platform = object.optional("platform", |field| platform(field, entry));
    let platform_mode = object.optional("platform_mode", Field::owned_string);
    let ignore_pixel_aspect = object.optional("ignore_pixel_aspect", Field::boolean);
    let directions = object.optional("directions", |field| field.integer(1..=u16::MAX));
    let palette = object.optional("palette", |field| entry.file("palette", field));
    let cycle_colors = object.optional("cycle_colors", Field::boolean);
    let [state, action, normal_layer, glow_layer] = ["state", "action", "normal_layer", "glow_layer"]
        .map(|key| object.optional(key, Field::owned_string));
    let mut options = super::notes::notes(&object)?;
    (options.pivot, options.pivot_slice, options.frame_duration) = (pivot?, pivot_slice?, frame_duration?);
    for (name, mut tag) in tags? {
        tag.name = name.to_string();
        options.tags.push(tag);
    }
    (options.layers, options.exclude_layers) = (layers?, exclude_layers?.unwrap_or_default());
    (options.grid, options.sequence) = (grid?, sequence?.unwrap_or_default());
    (options.encoding, options.byte_order) = (encoding?, byte_order?.unwrap_or_default());
    options.platform_mode = platform_mode?;
    options.ignore_pixel_aspect = ignore_pixel_aspect?.unwrap_or_default();
    options.directions = directions?.and_then(NonZeroU16::new);
    (options.cycle_colors, options.state, options.action) =
        (cycle_colors?.unwrap_or_default(), state?, action?);
    let (path, description, shader) = (path?, description?, shader?);
    Ok(SpriteImport {
        path,
        description,
        shader,
        options,
        platform: platform?,
        palette: palette?,
        normal_layer: normal_layer?,
        glow_layer: glow_layer?,
    })
}

fn layers(field: Field<'_>) -> Read<Vec<String>> {
    every(field.some_items("a layer's name")?.into_iter().map(Field::owned_string))
}

fn sequence(field: Field<'_>, sprite: &Object<'_>) -> Read<bool> {
    let is_sequence = field.boolean()?;
    if is_sequence && sprite.has("grid") {
        let advice = "remove `grid` if each file is one frame, or `sequence` if this file has them all";
        return Err(field.refuse(
            codes::INVALID_VALUE,
            "an image cannot be both a sequence and a grid",
            advice,
        ));
    }
    Ok(is_sequence)
}

fn cut(field: Field<'_>) -> Read<GridOptions> {
    let object = field.object(&GRID)?;
    let frame = object.required("frame", grid::frame_size);
    let [margin, spacing, count] = [("margin", 0), ("spacing", 0), ("count", 1)]
        .map(|(key, least)| object.optional(key, |field| field.integer(least..=u32::MAX)));
    let (width, height) = frame?;
    let mut grid = GridOptions::new(PixelSize::new(width, height));
    (grid.margin, grid.spacing, grid.count) =
        (margin?.unwrap_or_default(), spacing?.unwrap_or_default(), count?);
    Ok(grid)
}

/// It has no name yet.
fn tag(field: Field<'_>) -> Read<Tag> {
    let is_listed = field.peek("frames").is_some();
    let object = field.object(if is_listed { &LISTED_TAG } else { &TAG })?;
    let runs = if is_listed {
        object.required("frames", |field| every(field.some_items("a frame")?.into_iter().map(listed_run)))
    } else {
        run(&object).map(|run| vec![run])
    };
    let order = object.optional("order", |field| field.keyword("an order", PlayOrder::ALL, PlayOrder::name));
    let repeat = object.optional("repeat", |field| field.integer(1..=u32::MAX));
    let mut rest = runs?;
    let mut tag = Tag::new("", rest.remove(0)).with_order(order?.unwrap_or_default());
    (tag.rest, tag.repeat) = (rest, repeat?.and_then(NonZeroU32::new));
    Ok(tag)
}

fn listed_run(field: Field<'_>) -> Read<RangeInclusive<FrameIndex>> {
    if field.is_object() {
        run(&field.object(&RUN)?)
    } else if field.is_number() {
        field.integer(0..=u32::MAX).map(|frame| FrameIndex(frame)..=FrameIndex(frame))
    } else {
        Err(field.wrong_type("a frame's number, or an object with `from` and `to`", None))
    }
}

pub(super) fn run(object: &Object<'_>) -> Read<RangeInclusive<FrameIndex>> {
    let [from, to] = ["from", "to"].map(|key| object.required(key, |field| field.integer(0..=u32::MAX)));
    let (from, to) = (from?, to?);
    if to < from {
        let message = format!("this run ends at frame {to}, before it starts at {from}");
        let advice = "swap them; to play backwards, add `\"order\": \"reverse\"` to the tag";
        return Err(object.field("to")?.refuse(codes::OUT_OF_RANGE, message, advice));
    }
    Ok(FrameIndex(from)..=FrameIndex(to))
}

fn platform(field: Field<'_>, entry: &mut Entry<'_>) -> Read<ImportPlatform> {
    if field.as_str().is_some() {
        field.owned_string().map(ImportPlatform::BuiltIn)
    } else if field.is_object() {
        field
            .object(&PACK)?
            .required("path", |path| entry.file("platform pack", path))
            .map(ImportPlatform::Pack)
    } else {
        Err(field.wrong_type("a platform's name, or an object with a pack's `path`", None))
    }
}
