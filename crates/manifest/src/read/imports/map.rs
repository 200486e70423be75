use super::{Entry, path_or};
use crate::json::{Field, Read, Shape};
use crate::{GraphicsPath, MapImport, TilesetImport};

const MAP: Shape = Shape::new("an imported map", &["path"])
    .optional(&["description"])
    .misplaced(&[("tilesets", "remove it: a map's file names its own tilesets")]);
const TILESET: Shape = Shape::new("an imported tileset", &["path"])
    .optional(&["description"])
    .misplaced(&[("grid", "remove it: a tileset's file has its own. To cut up an image, use a manifest")]);

pub(super) fn map(field: Field<'_>, entry: &mut Entry<'_>) -> Read<MapImport> {
    described(field, entry, "map", &MAP).map(|(path, description)| MapImport { path, description })
}

pub(super) fn tileset(field: Field<'_>, entry: &mut Entry<'_>) -> Read<TilesetImport> {
    described(field, entry, "tileset", &TILESET)
        .map(|(path, description)| TilesetImport { path, description })
}

fn described(
    field: Field<'_>,
    entry: &mut Entry<'_>,
    noun: &'static str,
    shape: &Shape,
) -> Read<(GraphicsPath, Option<String>)> {
    let Some(object) = path_or(field, shape)? else { return Ok((entry.file(noun, field)?, None)) };
    let (path, description) =
        (object.required("path", |field| entry.file(noun, field)), object.description());
    Ok((path?, description?))
}
