//! Short forms of [`Importer`], for a program that reads only Tiled's files.

use std::cell::RefCell;
use std::sync::Arc;

use sprigg_diagnostic::Report;
use sprigg_source::{Limits, Source};

use crate::{Formats, ImportedMap, ImportedTileset, Importer, Missing};

/// What Tiled's files do not say.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TiledOptions {
    /// Whether an image or a template may be missing. That is then only a warning, and the result can be
    /// inspected but perhaps not drawn.
    pub allow_missing_files: bool,
}

impl TiledOptions {
    fn importer<'a>(&self, source: &'a dyn Source, limits: &'a Limits) -> Importer<'a> {
        static OURS: Formats = Formats::new();
        let missing = if self.allow_missing_files { Missing::Anything } else { Missing::Nothing };
        Importer::new(&OURS, source, limits).missing(missing)
    }
}

/// Reads a map, with its tilesets, templates and images. Each may be XML or JSON, whatever it is called.
///
/// # Errors
/// With every problem found, if any is an error.
pub fn read_tiled_map(
    source: &dyn Source,
    path: &str,
    options: &TiledOptions,
    limits: &Limits,
) -> Result<ImportedMap, Report> {
    options.importer(source, limits).map(path)
}

/// As [`read_tiled_map`], but [shares](Importer::sharing) the tilesets that `known` gives.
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
    let known = RefCell::new(known);
    options.importer(source, limits).sharing(&|path| known.borrow_mut()(path)).map(path)
}

/// Reads a tileset, with its images.
///
/// # Errors
/// With every problem found, if any is an error.
pub fn read_tiled_tileset(
    source: &dyn Source,
    path: &str,
    options: &TiledOptions,
    limits: &Limits,
) -> Result<ImportedTileset, Report> {
    options.importer(source, limits).tileset(path)
}
