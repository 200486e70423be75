//! Reading other tools' files: those that a tree lists, and loose ones.

use std::path::Path;

use sprigg_diagnostic::Report;
use sprigg_import::{GridOptions, ImportedSheet, SheetOptions, read_sheet};
use sprigg_manifest::{BatchImport, ImportOrder, SpriteImport};
use sprigg_material::Sampling;
use sprigg_render::{Backend, Sprite};
use sprigg_sheet::{FrameIndex, PlayOrder, Tag};
use sprigg_source::{Directory, Limits};

use crate::{AssetError, Assets, Loader};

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
        let read =
            read_sheet(&Directory::new(folder), &name.to_string_lossy(), &options, &Limits::default())?;

        let _writer = self.writer.lock();
        if *self.cache.write().backend.get_or_insert(backend.id()) != backend.id() {
            return Err(AssetError::OtherBackend);
        }
        let textures = read.pages.into_iter().filter_map(|page| page.image).map(|mut image| {
            image.spread_color();
            backend.create_texture(&image, Sampling::CRISP)
        });
        let sprite = textures
            .collect::<Result<Vec<_>, _>>()
            .and_then(|pages| self.catalog.add_sprite(read.sheet, pages, None));
        sprite.map_err(AssetError::upload(&path.to_string_lossy()))
    }
}

/// Reads an entry's file. Its problems and warnings are tied to the entry.
pub(crate) fn read(entry: &BatchImport<'_>, loader: &Loader) -> Result<ImportedSheet, Report> {
    let locate = |report: Report| report.into_iter().map(|problem| entry.locate(problem)).collect::<Report>();
    let options = options(entry.sprite);
    let mut read = read_sheet(loader.source(), entry.path, &options, &loader.limits).map_err(locate)?;
    read.warnings = locate(read.warnings);
    Ok(read)
}

fn options(sprite: &SpriteImport) -> SheetOptions {
    let mut options = SheetOptions::default();
    options.pivot = sprite.pivot;
    options.pivot_slice.clone_from(&sprite.pivot_slice);
    options.frame_duration = sprite.frame_duration;
    options.layers.clone_from(&sprite.layers);
    options.exclude_layers.clone_from(&sprite.exclude_layers);
    options.sequence = sprite.sequence;
    options.grid = sprite.grid.map(|written| {
        let mut grid = GridOptions::new(written.frame);
        (grid.margin, grid.spacing, grid.count) = (written.margin, written.spacing, written.count);
        grid
    });
    for (name, written) in &sprite.tags {
        let mut tag = Tag::new(name.as_str(), FrameIndex(written.from)..=FrameIndex(written.to));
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
