//! Reading the sprites that a tree lists.

use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, Text, did_you_mean, quote};
use sprigg_import::{ImportedSheet, Probe, SheetOptions, measure_image};
use sprigg_manifest::{Asset, BatchImport, Definition, Document, ImportPlatform, SpriteImport};
use sprigg_pixels::Platform;

use sprigg_sheet::Sheet;
use sprigg_source::paths::has_extension;

use crate::{Loader, Model};

impl Loader {
    /// How an entry of this tree's imports files is to be read.
    ///
    /// # Errors
    /// If its platform is unknown, or is a pack that cannot be read.
    #[doc(hidden)]
    pub fn import_options(&self, entry: &BatchImport<'_, SpriteImport>) -> Result<SheetOptions, Report> {
        let mut options = entry.written.options.clone();
        options.palette = entry.written.palette.as_ref().map(|path| entry.resolve(path).into());
        if let Some(ImportPlatform::BuiltIn(name)) = &entry.written.platform {
            options.platform =
                Some(Platform::built_in(name).ok_or_else(|| entry.locate(unknown_platform(name)))?);
        }
        // Without records, a pack has nothing to colour.
        #[cfg(feature = "pixel-record")]
        if let Some(path) = platform_pack(entry) {
            let file = self.file(path);
            let bytes = file.read().map_err(|problem| entry.locate(problem))?;
            let platform = sprigg_import::read_platform(&file.to_string(), &bytes, &self.limits);
            options.platform = Some(platform.map_err(|report| locate(entry, report))?);
        }
        options
            .exclude_layers
            .extend(entry.written.normal_layer.iter().chain(&entry.written.glow_layer).cloned());
        options.defined = self.defined(entry)?.map(|(sheet, texture, _)| Box::new((sheet, texture)));
        Ok(options)
    }

    /// If an entry's file is a manifest: its sprite of the entry's id, with that one's image and material.
    pub(crate) fn defined(
        &self,
        entry: &BatchImport<'_, SpriteImport>,
    ) -> Result<Option<(Sheet, String, Option<String>)>, Report> {
        let file = self.file(entry.path);
        let (name, bytes) =
            (file.to_string(), has_extension(entry.path, &["json"]).then(|| file.read().ok()).flatten());
        let Some(bytes) = bytes.filter(|bytes| Probe::new(&name, bytes).has_key(&["asset_class"])) else {
            return Ok(None);
        };
        let (document, problems) = Document::read(&Text::decode(&name, &bytes)?, &self.limits);
        let document = document.filter(|_| !problems.has_errors()).ok_or(problems)?;
        let refuse =
            |message: String| entry.locate(Diagnostic::new(sprigg_manifest::codes::INVALID_VALUE, message));
        let is_it = |it: &Asset<'_>| it.id() == *entry.id && matches!(it.definition(), Definition::Sprite(_));
        let asset = document.as_sprites().and_then(|it| it.assets().find(is_it)).ok_or_else(|| {
            refuse(format!("the manifest {} has no sprite `{}`", quote(&name), entry.id))
                .with_advice("give this entry the id of the sprite that it adds to")
        })?;
        let texture = entry.resolve_within(self.source(), asset.texture()).unwrap_or_default();
        let image = self.file(&texture);
        let size =
            measure_image(&image.to_string(), &image.read().map_err(|it| entry.locate(it))?, &self.limits)?
                .size;
        let Model::Sheet(sheet) =
            super::convert::model(asset, size).map_err(|cause| refuse(cause.to_string()))?
        else {
            return Ok(None);
        };
        Ok(Some((Arc::unwrap_or_clone(sheet), texture, asset.shader().map(ToString::to_string))))
    }
}

/// Reads an entry's file. Its problems and warnings are tied to the entry.
pub(crate) fn read(entry: &BatchImport<'_, SpriteImport>, loader: &Loader) -> Result<ImportedSheet, Report> {
    let read = loader.importer().sheet_options(&loader.import_options(entry)?).sheet(entry.path);
    let mut read = read.map_err(|report| locate(entry, report))?;
    read.warnings = locate(entry, read.warnings);
    read.files.extend(platform_pack(entry).map(String::from));
    Ok(read)
}

fn platform_pack<'a>(entry: &BatchImport<'a, SpriteImport>) -> Option<&'a str> {
    if let Some(ImportPlatform::Pack(path)) = &entry.written.platform {
        Some(entry.resolve(path))
    } else {
        None
    }
}

pub(crate) fn locate<T>(entry: &BatchImport<'_, T>, report: Report) -> Report {
    report.into_iter().map(|problem| entry.locate(problem)).collect()
}

fn unknown_platform(name: &str) -> Diagnostic {
    let known: Vec<_> = Platform::built_ins().collect();
    let advice = if let Some(meant) = did_you_mean(name, known.iter().map(Platform::name)) {
        format!("did you mean {}?", quote(meant))
    } else {
        let names: Vec<_> = known.iter().map(|platform| quote(platform.name())).collect();
        format!("write one of {}, or `{{\"path\": …}}` for a pack of your own", names.join(", "))
    };
    Diagnostic::new(
        sprigg_manifest::codes::INVALID_VALUE,
        format!("{} is not a built-in platform", quote(name)),
    )
    .with_advice(advice)
    .with_path("platform")
}
