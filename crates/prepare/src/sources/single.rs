//! One file that is in no tree.

use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_import::{AssetKind, Probe, SheetOptions};

use super::contents::Contents;
use super::decoder::Decoder;
use super::maps::parts::Parts;
use super::{fonts, light_maps, maps};
use crate::{Loader, Prepared, Stage};

impl Loader {
    /// Reads one file in any format, and the files that it names, wherever the source lets them lie. No tree is
    /// needed, and none is scanned. Its id is `path`, as given.
    ///
    /// # Errors
    /// With every problem found, if any is an error. Warnings alone are in [`Prepared::warnings`].
    pub fn prepare_file(&self, path: &str) -> Result<Prepared, Report> {
        self.prepare_as(path, path, self.kind_of(path)?, &SheetOptions::default())
    }

    /// Like [`prepare_file`](Self::prepare_file), but refuses a sheet or a font.
    ///
    /// # Errors
    /// As for that.
    pub fn prepare_tiled(&self, path: &str) -> Result<Prepared, Report> {
        let kind = self.kind_of(path).ok().filter(|&kind| kind == AssetKind::Tileset);
        self.prepare_as(path, path, kind.unwrap_or(AssetKind::Map), &SheetOptions::default())
    }

    #[doc(hidden)]
    pub fn prepare_as(
        &self,
        id: &str,
        path: &str,
        kind: AssetKind,
        options: &SheetOptions,
    ) -> Result<Prepared, Report> {
        let (contents, warnings) =
            self.for_one_load().as_ref().unwrap_or(self).read_file(id, path, kind, options)?;
        self.finish(Arc::default(), contents, warnings)
    }

    pub(crate) fn kind_of(&self, path: &str) -> Result<AssetKind, Diagnostic> {
        let (file, name) = (self.file(path), self.source.display(path));
        self.formats.kind_of(&Probe::new(&name, &file.read()?)).map_err(|problem| problem.in_file(name))
    }

    /// Gives its warnings too.
    pub(crate) fn read_file(
        &self,
        id: &str,
        path: &str,
        kind: AssetKind,
        options: &SheetOptions,
    ) -> Result<(Contents, Report), Report> {
        let (store, mut options) = (self.store(), options.clone());
        options.allow_missing_images = false;
        let decoder = Decoder::new(self, self.pool(Stage::Reading, 1), &store);
        let (reader, mut parts, mut fonts) =
            (maps::read::Reader::new(&decoder), Parts::default(), Vec::new());
        let mut warnings = match kind {
            AssetKind::Sheet => {
                let (draft, warnings) =
                    decoder.draft(id, self.importer().sheet_options(&options).sheet(path)?);
                parts.drafts.push(draft);
                warnings
            }
            AssetKind::Font => {
                let (font, warnings) = fonts::Reader::new(self).loose(id, path)?;
                fonts.push(font);
                warnings
            }
            AssetKind::Tileset => parts.add_tileset(id, "", &*reader.tileset(path)?),
            _ => parts.add_entry(id, "", reader.entry(path)?)?,
        };
        decoder.pool.finished(path);
        let within_limit = decoder.pool.within_limit();
        within_limit.map_err(|exceeded| Diagnostic::from(exceeded).in_file(self.source.display(path)))?;
        let Parts { drafts, maps, worlds, .. } = parts;
        let mut contents =
            Contents { images: decoder.into_pages(), drafts, maps, worlds, fonts, settings: Vec::new() };
        warnings.extend(light_maps::find(self, None, &mut contents, &store));
        if warnings.has_errors() { Err(warnings) } else { Ok((contents, warnings)) }
    }
}
