//! Which files an asset is made of, outside a tree or in one.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, Severity};
use sprigg_import::{
    FontOptions, ImportedFont, ImportedTileset, SheetOptions, TiledKind, TiledOptions, read_font, read_sheet,
    read_tiled_links, read_tiled_map_with, read_tiled_tileset,
};
use sprigg_source::{Limits, Source};

use crate::kind::{is_font, is_image, tiled_kind};

/// Reads the assets of one source.
pub(crate) struct Reader<S> {
    pub(crate) source: S,
    limits: Limits,
    /// So that a tileset is read once for all its maps. They hold no pixels.
    tilesets: HashMap<String, Option<Arc<ImportedTileset>>>,
}

/// The files whose links have been followed, each by its whole path and with whether a link led to it.
pub(crate) type Followed = HashSet<(Vec<String>, bool)>;

impl<S: Source> Reader<S> {
    pub(crate) fn new(source: S, limits: &Limits) -> Self {
        Self { source, limits: limits.clone(), tilesets: HashMap::new() }
    }

    /// A map's files, its own first, and its warnings.
    pub(crate) fn map(
        &mut self,
        path: &str,
        options: &TiledOptions,
    ) -> Result<(Vec<String>, Report), Report> {
        let (source, limits, mut warnings) = (&self.source, &self.limits, Report::new());
        // A tileset with any fault is left for the map to read, so that its problems say where the map names it.
        let mut known = |path: &str| {
            let read = || {
                let mut read = read_tiled_tileset(source, path, &TiledOptions::default(), limits).ok()?;
                read.images.iter_mut().for_each(|image| image.image = None);
                warnings.extend(read.warnings.clone());
                Some(Arc::new(read))
            };
            self.tilesets.entry(path.into()).or_insert_with(read).clone()
        };
        let read = read_tiled_map_with(source, path, options, limits, &mut known)?;
        warnings.extend(read.warnings);
        Ok((read.files, warnings))
    }

    /// With `widths`, `path` is an image. Either way it is the first of the font's files.
    pub(crate) fn font(
        &self,
        path: &str,
        widths: Option<&str>,
        mut options: FontOptions,
    ) -> Result<ImportedFont, Report> {
        options.image = widths.map(|_| path.into());
        let mut font = read_font(&self.source, widths.unwrap_or(path), &options, &self.limits)?;
        if widths.is_some() {
            font.files.reverse();
        }
        Ok(font)
    }

    /// Follows the properties of `files`, and those of whatever they lead to. Gives each file that needs others,
    /// with those others.
    pub(crate) fn follow_links(
        &mut self,
        files: &[String],
        followed: &mut Followed,
        warnings: &mut Report,
    ) -> Vec<(String, Vec<String>)> {
        let mut waiting: Vec<_> = files.iter().map(|path| (path.clone(), false)).collect();
        let mut found = Vec::new();
        while let Some((path, is_linked)) = waiting.pop() {
            if is_image(&path) || !followed.insert((self.whole(&path), is_linked)) {
                continue;
            }
            let Ok(bytes) = self.source.read(&path, &self.limits) else { continue };
            let (kind, is_font) = (tiled_kind(Path::new(&path), &bytes), is_font(Path::new(&path), &bytes));
            let needs = if is_linked {
                waiting.push((path.clone(), false));
                self.own_files(&path, kind, is_font)
            } else {
                kind.map_or(Ok(Default::default()), |it| {
                    read_tiled_links(&self.source, &path, it, &self.limits)
                })
            };
            // What is only named is never drawn, so its faults stop nothing.
            let (needs, problems) = needs.unwrap_or_else(|problems| (Vec::new(), problems));
            warnings.extend(problems.into_iter().map(|it: Diagnostic| it.with_severity(Severity::Warning)));
            waiting.extend(needs.iter().map(|need| (need.clone(), !is_linked)));
            found.extend((!needs.is_empty()).then_some((path, needs)));
        }
        found
    }

    /// The files of one that a property names. It may be of any format, or of none that sprigg reads.
    fn own_files(
        &mut self,
        path: &str,
        kind: Option<TiledKind>,
        is_font: bool,
    ) -> Result<(Vec<String>, Report), Report> {
        let (mut tiled, mut sheet, mut font) = <(TiledOptions, SheetOptions, FontOptions)>::default();
        (tiled.allow_missing_files, sheet.allow_missing_images, font.allow_missing_images) =
            (true, true, true);
        let (source, limits) = (&self.source, &self.limits);
        match kind {
            Some(TiledKind::Map) => self.map(path, &tiled),
            Some(TiledKind::Tileset) => {
                read_tiled_tileset(source, path, &tiled, limits).map(|read| (read.files, read.warnings))
            }
            Some(_) => Ok(Default::default()),
            None if is_font => self.font(path, None, font).map(|read| (read.files, read.warnings)),
            None => Ok(read_sheet(source, path, &sheet, limits)
                .map(|read| (read.files, read.warnings))
                .unwrap_or_default()),
        }
    }

    fn whole(&self, path: &str) -> Vec<String> {
        let mut names = self.source.root().to_vec();
        for name in path.split('/') {
            if name == ".." { drop(names.pop()) } else { names.push(name.into()) }
        }
        names
    }
}
