//! Reading other tools' files: those that a tree lists, and loose ones.

use std::path::Path;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, did_you_mean, quote};
use sprigg_import::{GridOptions, ImportedSheet, SheetOptions, read_sheet};
use sprigg_manifest::{
    BatchImport, ImportByteOrder, ImportEncoding, ImportOrder, ImportPlatform, SpriteImport,
};
use sprigg_pixels::{ByteOrder, PixelEncoding, Platform};
use sprigg_render::{Backend, Sprite};
use sprigg_sheet::{FrameIndex, PlayOrder, Tag};
use sprigg_source::Directory;

use crate::decode::Decoder;
use crate::{AssetError, Assets, Loader, Packing, Prepared};

impl Assets {
    /// Reads one file that is in no tree, and whatever it names, as a new sprite: an Aseprite file, an
    /// atlas, a pixel record or an image. It takes no id, and each call reads it afresh.
    ///
    /// Its images are sampled crisply. For another policy, other limits or the warnings, use
    /// [`read_sheet`] and [`Catalog::add_sprite`](sprigg_render::Catalog::add_sprite).
    ///
    /// # Errors
    /// If the file has mistakes or lacks an image, or the backend is not that of earlier uploads or refuses it.
    pub fn import(
        &self,
        path: impl AsRef<Path>,
        options: &SheetOptions,
        backend: &mut dyn Backend,
    ) -> Result<Sprite, AssetError> {
        let (path, mut options) = (path.as_ref(), options.clone());
        options.allow_missing_images = false;
        let (folder, name) = path.parent().zip(path.file_name()).unwrap_or((path, "".as_ref()));
        let (loader, name) = (Loader::new(Directory::new(folder).unconfined()), name.to_string_lossy());
        let (loader, id) = (loader.packing(Packing::off()).hit_threshold(None), path.to_string_lossy());
        let (contents, warnings) = Decoder::loose_sprite(&loader, &id, &name, &options)?;
        self.upload_aside(&loader.finish(Arc::default(), contents, warnings)?, backend)?.sprite(&id)
    }

    /// Uploads to new assets that share only the catalog with these, so that a file's name never becomes an id.
    pub(crate) fn upload_aside(
        &self,
        prepared: &Prepared,
        backend: &mut dyn Backend,
    ) -> Result<Self, AssetError> {
        let _writer = self.writer.lock();
        if *self.cache.write().backend.get_or_insert(backend.id()) != backend.id() {
            return Err(AssetError::OtherBackend);
        }
        let aside = Self { catalog: self.catalog.clone(), ..Self::default() };
        aside.upload(prepared, backend).map(|_| aside)
    }
}

impl Loader {
    /// How an entry of this tree's imports files is to be read, for [`read_sheet`].
    ///
    /// # Errors
    /// If its platform is unknown, or is a pack that cannot be read.
    #[doc(hidden)]
    pub fn import_options(&self, entry: &BatchImport<'_, SpriteImport>) -> Result<SheetOptions, Report> {
        let mut options = options(entry.written);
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
        Ok(options)
    }
}

/// Reads an entry's file. Its problems and warnings are tied to the entry.
pub(crate) fn read(entry: &BatchImport<'_, SpriteImport>, loader: &Loader) -> Result<ImportedSheet, Report> {
    let read = read_sheet(loader.source(), entry.path, &loader.import_options(entry)?, &loader.limits);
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

/// Gives the maps that a build without the importer can read: none.
#[cfg(not(feature = "tiled"))]
pub(crate) fn refuse_tiled(batch: &sprigg_manifest::Batch, report: &mut Report) -> Vec<crate::PreparedMap> {
    let problem = || {
        Diagnostic::new(sprigg_manifest::codes::INVALID_VALUE, "this build does not read Tiled's files")
            .with_advice("turn on the Cargo feature `tiled`")
    };
    report.extend(batch.imported_tilesets().map(|entry| entry.locate(problem())));
    report.extend(batch.imported_maps().map(|entry| entry.locate(problem())));
    Vec::new()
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

fn options(sprite: &SpriteImport) -> SheetOptions {
    let mut options = SheetOptions::default();
    options.pivot = sprite.pivot;
    options.pivot_slice.clone_from(&sprite.pivot_slice);
    options.frame_duration = sprite.frame_duration;
    options.layers.clone_from(&sprite.layers);
    options.exclude_layers.clone_from(&sprite.exclude_layers);
    options.sequence = sprite.sequence;
    options.platform_mode.clone_from(&sprite.platform_mode);
    options.ignore_pixel_aspect = sprite.ignore_pixel_aspect;
    (options.directions, options.cycle_colors) = (sprite.directions, sprite.cycle_colors);
    options.state.clone_from(&sprite.state);
    options.action.clone_from(&sprite.action);
    options.byte_order = match sprite.byte_order {
        Some(ImportByteOrder::Rgba) => ByteOrder::Rgba,
        Some(ImportByteOrder::Abgr) => ByteOrder::Abgr,
        _ => ByteOrder::default(),
    };
    options.encoding = sprite.encoding.map(|encoding| match encoding {
        ImportEncoding::Indexed => PixelEncoding::Indexed,
        _ => PixelEncoding::Freeform,
    });
    options.grid = sprite.grid.map(|written| {
        let mut grid = GridOptions::new(written.frame);
        (grid.margin, grid.spacing, grid.count) = (written.margin, written.spacing, written.count);
        grid
    });
    for (name, written) in &sprite.tags {
        let first = Tag::new(name.as_str(), FrameIndex(written.from)..=FrameIndex(written.to));
        let rest = written.rest.iter().map(|run| FrameIndex(*run.start())..=FrameIndex(*run.end()));
        let mut tag = rest.fold(first, Tag::then);
        tag.repeat = written.repeat;
        tag.order = match written.order {
            ImportOrder::Reverse => PlayOrder::Reverse,
            ImportOrder::PingPong => PlayOrder::PingPong,
            ImportOrder::PingPongReverse => PlayOrder::PingPongReverse,
            _ => PlayOrder::Forward,
        };
        options.tags.push(tag);
    }
    options
}
