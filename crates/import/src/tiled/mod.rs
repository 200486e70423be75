//! From Tiled's maps, tilesets and templates to a [`Map`](sprigg_tilemap::Map).

mod animation;
mod cells;
mod detect;
mod encoding;
mod files;
mod gids;
mod images;
mod imported;
mod job;
mod layers;
mod links;
mod map;
mod objects;
mod pictures;
mod properties;
mod syntax;
mod templates;
mod tileset;
mod values;
mod wang;

use std::sync::Arc;

use sprigg_diagnostic::Report;
use sprigg_source::{Limits, Source};

pub use self::detect::TiledKind;
use self::images::Survey;
pub use self::imported::{ImportedImage, ImportedMap, ImportedTileset, ImportedWangSet};
use self::job::Job;
pub use self::links::read_tiled_links;

/// What Tiled's files do not say.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TiledOptions {
    /// Whether an image or a template may be missing. That is then only a warning, and the result can be
    /// inspected but perhaps not drawn.
    pub allow_missing_files: bool,
}

/// Reads the map at `path`, with its tilesets, templates and images. Each may be XML or JSON, whatever it is
/// called.
///
/// ```
/// use sprigg_import::{TiledOptions, read_tiled_map};
/// use sprigg_source::{Limits, Memory};
///
/// let map = r#"{"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
///     "tilesets": [{"firstgid": 1, "source": "cave.tsx"}],
///     "layers": [{"type": "tilelayer", "name": "floor", "width": 2, "height": 1, "data": [0, 2]}]}"#;
/// let cave = r#"<tileset name="cave" tilewidth="8" tileheight="8">
///     <image source="cave.png" width="16" height="8"/></tileset>"#;
/// let source = Memory::new().with("one.tmj", map.as_bytes()).with("cave.tsx", cave.as_bytes());
/// let mut options = TiledOptions::default();
/// options.allow_missing_files = true;
/// let imported = read_tiled_map(&source, "one.tmj", &options, &Limits::default())?;
/// assert_eq!(imported.files, ["one.tmj", "cave.tsx"]);
/// assert_eq!(imported.warnings.codes(), [sprigg_import::codes::MISSING_IMAGE]);
/// # Ok::<(), sprigg_diagnostic::Report>(())
/// ```
///
/// # Errors
/// With every problem found, if any is an error.
pub fn read_tiled_map(
    source: &dyn Source,
    path: &str,
    options: &TiledOptions,
    limits: &Limits,
) -> Result<ImportedMap, Report> {
    read_tiled_map_with(source, path, options, limits, &mut |_| None)
}

/// As [`read_tiled_map`], but first asks `known` for each external tileset, by the source's path of its file.
///
/// A tileset that `known` gives is shared and not read again. Its files count among the map's, but its
/// warnings are not repeated. Its images may count against [`Limits::total_pixels`]. Keep the result's
/// [`tilesets`](ImportedMap::tilesets) for the next map.
///
/// # Errors
/// With every problem found, if any is an error.
pub fn read_tiled_map_with(
    source: &dyn Source,
    path: &str,
    options: &TiledOptions,
    limits: &Limits,
    known: &mut dyn FnMut(&str) -> Option<Arc<ImportedTileset>>,
) -> Result<ImportedMap, Report> {
    let mut job = Job::new(source, options, limits, Survey::Waiting(path, TiledKind::Map));
    let map = map::read(&mut job, path, known);
    let named_files = std::mem::take(&mut job.named_files);
    job.finish(map).map(|(map, files, warnings)| ImportedMap { files, named_files, warnings, ..map })
}

/// Reads the tileset at `path`, in XML or JSON, with its images.
///
/// # Errors
/// With every problem found, if any is an error.
pub fn read_tiled_tileset(
    source: &dyn Source,
    path: &str,
    options: &TiledOptions,
    limits: &Limits,
) -> Result<ImportedTileset, Report> {
    let mut job = Job::new(source, options, limits, Survey::Waiting(path, TiledKind::Tileset));
    let tileset = tileset::read_file(&mut job, path);
    let named_files = std::mem::take(&mut job.named_files);
    job.finish(tileset).map(|(tileset, files, warnings)| ImportedTileset {
        files,
        named_files,
        warnings,
        ..tileset
    })
}
