//! What an imported sprite says over its file: frames, clips, slices, borders and properties.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use sprigg_animation::Shift;
use sprigg_grid::PixelRect;
use sprigg_sheet::{
    CanvasPoint, CanvasRect, ClipNote, FacingNote, FrameIndex, FrameNote, Frames, KeyNote, PlayOrder,
    Property, SheetOptions, StepNote,
};

use super::sprite::{RUN, run};
use crate::codes;
use crate::json::{Field, Object, Read, Shape, every};
use crate::read::clip::duration;

const FRAME: Shape = Shape::new("a note on frames", &[])
    .optional(&["frame", "name", "pivot_px", "duration_ms", "motion", "marks"])
    .misplaced(&[("pivot", "write `pivot_px`, in pixels from the frame's top left")]);
const CLIP: Shape = Shape::new("a clip", &[])
    .optional(&["frames", "facings", "frame_duration_ms", "order", "repeat"])
    .misplaced(&[("loop", "remove it: a clip loops unless it has `repeat`, the number of plays")]);
const STEP: Shape = Shape::new("a step with its own time", &["frame", "duration_ms"]);
const MIRROR: Shape = Shape::new("a mirrored facing", &["mirror"]).examples(&[("mirror", r#""east""#)]);
const SIDES: [&str; 4] = ["x", "y", "width", "height"];
const RECT: Shape = Shape::new("a rectangle", &SIDES);
const KEY: Shape = Shape::new("a slice's key", &SIDES).optional(&["frame", "center", "pivot"]);
const HIDING_KEY: Shape = Shape::new("a key that hides its slice", &["hidden"]).optional(&["frame"]);
const POINT: Shape = Shape::new("a point", &["x", "y"]);
const BORDERS: Shape = Shape::new("borders", &["left", "top", "right", "bottom"]);

/// Options that have only these.
pub(super) fn notes(sprite: &Object<'_>) -> Read<SheetOptions> {
    let frames = sprite.optional("frames", |it| list(it, "a note on frames", frame));
    let clips = sprite.optional("clips", |it| named(it, "a clip", clip));
    let slices = sprite.optional("slices", |it| named(it, "a slice", |it| list(it, "a key", key)));
    let borders = sprite.optional("borders", |it| {
        let object = it.object(&BORDERS)?;
        let [left, top, right, bottom] =
            ["left", "top", "right", "bottom"].map(|key| object.required(key, length));
        Ok([left?, top?, right?, bottom?])
    });
    let properties = sprite.optional("properties", |it| named(it, "a property", property));
    let regions = sprite.optional("regions", |it| list(it, "a rectangle", region));
    let mut options = SheetOptions::default();
    (options.frames, options.clips) = (frames?.unwrap_or_default(), clips?.unwrap_or_default());
    (options.slices, options.borders) = (slices?.unwrap_or_default(), borders?);
    (options.properties, options.regions) = (properties?.unwrap_or_default(), regions?.unwrap_or_default());
    Ok(options)
}

fn list<'a, T>(field: Field<'a>, item: &str, read: impl FnMut(Field<'a>) -> Read<T>) -> Read<Vec<T>> {
    every(field.some_items(item)?.into_iter().map(read))
}

/// Any text is a name, so that it can be one that the sprite's own file has.
fn named<'a, T>(
    field: Field<'a>,
    member: &str,
    read: impl Fn(Field<'a>) -> Read<T>,
) -> Read<BTreeMap<String, T>> {
    let pairs = field.some_pairs(member)?.into_iter().map(|(key, value)| {
        let (name, value) = (key.key().and_then(|_| key.owned_string()), read(value));
        Ok((name?, value?))
    });
    every(pairs).map(BTreeMap::from_iter)
}

fn length(field: Field<'_>) -> Read<u32> {
    field.integer(0..=u32::MAX)
}

fn side(field: Field<'_>) -> Read<u32> {
    field.integer(1..=u32::MAX)
}

fn signed(field: Field<'_>) -> Read<i32> {
    field.integer(i32::MIN..=i32::MAX)
}

fn point<T>(field: Field<'_>, read: fn(Field<'_>) -> Read<T>) -> Read<[T; 2]> {
    let object = field.object(&POINT)?;
    let [x, y] = ["x", "y"].map(|key| object.required(key, read));
    Ok([x?, y?])
}

fn sides<T>(object: &Object<'_>, place: fn(Field<'_>) -> Read<T>) -> Read<(T, T, u32, u32)> {
    let ([x, y], [width, height]) = (
        ["x", "y"].map(|key| object.required(key, place)),
        ["width", "height"].map(|key| object.required(key, side)),
    );
    Ok((x?, y?, width?, height?))
}

fn rect(object: &Object<'_>) -> Read<CanvasRect> {
    sides(object, signed).map(|(x, y, width, height)| CanvasRect::new(x, y, width, height))
}

fn region(field: Field<'_>) -> Read<PixelRect> {
    sides(&field.object(&RECT)?, length).map(|(x, y, width, height)| PixelRect::new(x, y, width, height))
}

fn frames(field: Field<'_>) -> Read<Frames> {
    if field.is_object() {
        run(&field.object(&RUN)?).map(Frames::Run)
    } else if field.is_number() {
        length(field).map(|frame| FrameIndex(frame).into())
    } else if field.as_str().is_some() {
        field.owned_string().map(Frames::Named)
    } else {
        Err(field.wrong_type("a frame's number or name, a pattern, or an object with `from` and `to`", None))
    }
}

fn frame(field: Field<'_>) -> Read<FrameNote> {
    let object = field.object(&FRAME)?;
    let pixels = |it: Field<'_>| {
        Some(it.number()?)
            .filter(|it| it.abs() <= 1e6)
            .map(|it| it as f32)
            .ok_or_else(|| it.out_of_range("a number from -1000000 to 1000000"))
    };
    let (chosen, name) = (object.optional("frame", frames), object.optional("name", Field::owned_string));
    let (pivot, time) =
        (object.optional("pivot_px", |it| point(it, pixels)), object.optional("duration_ms", duration));
    let motion = object.optional("motion", |it| point(it, signed).map(|[x, y]| Shift::new(x, y)));
    let marks = object.optional("marks", |it| every(it.items()?.into_iter().map(Field::owned_string)));
    let mut note = FrameNote::default();
    (note.frames, note.name, note.pivot, note.duration, note.motion, note.marks) =
        (chosen?, name?, pivot?, time?, motion?, marks?);
    Ok(note)
}

fn steps(field: Field<'_>) -> Read<Vec<StepNote>> {
    list(field, "a frame", |it| {
        if it.peek("frame").or(it.peek("duration_ms")).is_none() {
            return frames(it).map(|frames| StepNote { frames, duration: None });
        }
        let object = it.object(&STEP)?;
        let (chosen, time) = (object.required("frame", frames), object.required("duration_ms", duration));
        Ok(StepNote { frames: chosen?, duration: Some(time?) })
    })
}

fn clip(field: Field<'_>) -> Read<ClipNote> {
    let object = field.object(&CLIP)?;
    let facing = |it: Field<'_>| match (it.is_object(), it.is_array()) {
        (true, _) => it.object(&MIRROR)?.required("mirror", Field::owned_string).map(FacingNote::Mirror),
        (_, true) => steps(it).map(FacingNote::Steps),
        _ => Err(it.wrong_type("a list of frames, or an object with `mirror`", None)),
    };
    let (listed, facings) =
        (object.optional("frames", steps), object.optional("facings", |it| named(it, "a facing", facing)));
    let time = object.optional("frame_duration_ms", duration);
    let order = object.optional("order", |it| it.keyword("an order", PlayOrder::ALL, PlayOrder::name));
    let repeat = object.optional("repeat", |it| length(it).map(NonZeroU32::new));
    let mut note = ClipNote::default();
    (note.steps, note.facings) = (listed?.unwrap_or_default(), facings?.unwrap_or_default());
    (note.frame_duration, note.order, note.repeat) = (time?, order?, repeat?);
    Ok(note)
}

fn key(field: Field<'_>) -> Read<KeyNote> {
    let is_hiding = field.peek("hidden").is_some();
    let (object, mut note) = (field.object(if is_hiding { &HIDING_KEY } else { &KEY })?, KeyNote::default());
    let chosen = object.optional("frame", frames);
    if is_hiding {
        let advice = "remove it, and give the key a rectangle";
        object.required("hidden", |it| {
            it.boolean()?
                .then_some(())
                .ok_or_else(|| it.refuse(codes::INVALID_VALUE, "this can only be `true`", advice))
        })?;
    } else {
        let (bounds, center) = (rect(&object), object.optional("center", |it| rect(&it.object(&RECT)?)));
        let pivot = object.optional("pivot", |it| point(it, signed).map(|[x, y]| CanvasPoint::new(x, y)));
        (note.bounds, note.center, note.pivot) = (bounds?, center?, pivot?);
    }
    note.frames = chosen?;
    Ok(note)
}

pub(super) fn property(field: Field<'_>) -> Read<Property> {
    if let Some(text) = field.as_str() {
        Ok(Property::String(text.into()))
    } else if field.is_number() {
        field
            .raw()
            .parse()
            .map_or_else(|_| field.number().map(Property::Float), |whole| Ok(Property::Integer(whole)))
    } else if field.is_array() {
        every(field.items()?.into_iter().map(property)).map(Property::List)
    } else if field.is_object() {
        named(field, "a property", property).map(Property::Map)
    } else {
        field
            .raw()
            .parse()
            .map(Property::Bool)
            .map_err(|_| field.wrong_type("a flag, a number, a string, an array or an object", None))
    }
}
