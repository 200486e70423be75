use std::num::NonZeroU16;

use super::{Entry, path_or};
use crate::json::{Field, Object, Read, Shape, every};
use crate::{FontImport, ImportFace, codes};

const FONT: Shape = Shape::new("an imported font", &["path"])
    .optional(&["description", "face", "fallbacks", "last_resort", "ascii_height", "widths"])
    .misplaced(&[(
        "size",
        "text is given its size when it is drawn; to bake one size, write `ascii_height`",
    )]);
const FALLBACK: Shape = Shape::new("a fallback", &["path"]).optional(&["face"]);

/// The side of the largest page that an ASCII font is baked on.
const MAX_ASCII_HEIGHT: u16 = 4096;

pub(super) fn font(field: Field<'_>, entry: &mut Entry<'_>) -> Read<FontImport> {
    let Some(object) = path_or(field, &FONT)? else {
        return entry.file("font", field).map(FontImport::new);
    };
    let path = object.required("path", |field| entry.file("font", field));
    entry.note_options(&object);
    let description = object.description();
    let face = face(&object);
    let fallbacks = object.optional("fallbacks", |field| {
        every(field.some_items("a font's path")?.into_iter().map(|field| fallback(field, entry)))
    });
    let last_resort = object.optional("last_resort", Field::boolean);
    let ascii_height = object.optional("ascii_height", |field| {
        let height = field.integer(1..=MAX_ASCII_HEIGHT)?;
        without(field, &object, "an ASCII font", &["fallbacks", "last_resort", "face"]).map(|()| height)
    });
    let widths = object.optional("widths", |field| {
        let path = entry.file("widths file", field)?;
        without(field, &object, "a two-bank font", &["face", "fallbacks", "last_resort", "ascii_height"])
            .map(|()| path)
    });
    Ok(FontImport {
        path: path?,
        description: description?,
        face: face?,
        fallbacks: fallbacks?.unwrap_or_default(),
        last_resort: last_resort?.unwrap_or(true),
        ascii_height: ascii_height?.and_then(NonZeroU16::new),
        widths: widths?,
    })
}

fn face(object: &Object<'_>) -> Read<u32> {
    object.optional("face", |field| field.integer(0..=u32::MAX)).map(Option::unwrap_or_default)
}

fn fallback(field: Field<'_>, entry: &mut Entry<'_>) -> Read<ImportFace> {
    let Some(object) = path_or(field, &FALLBACK)? else {
        return entry.file("font", field).map(ImportFace::new);
    };
    let (path, face) = (object.required("path", |field| entry.file("font", field)), face(&object));
    Ok(ImportFace { path: path?, face: face? })
}

/// Refuses the `field` that makes a font of some `kind`, if the font has a key that means nothing to that kind.
fn without(field: Field<'_>, font: &Object<'_>, kind: &str, keys: &[&str]) -> Read<()> {
    keys.iter().find(|key| font.has(key)).map_or(Ok(()), |key| {
        let message = format!("this makes {kind}, which has no `{key}`");
        Err(field.refuse(codes::INVALID_VALUE, message, format!("remove either this or `{key}`")))
    })
}
