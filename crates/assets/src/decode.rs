//! Decoding a tree's fonts, its imported sprites, tilesets and maps, and then its images. An image that an
//! import has read is not decoded again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_grid::PixelSize;
use sprigg_import::{ImportedSheet, SheetOptions, read_sheet};
use sprigg_manifest::{Batch, BatchImport, SpriteImport};
use sprigg_pixels::Image;
use sprigg_source::LimitExceeded;
use sprigg_text::{BitmapFont, Font};

use crate::pool::Pool;
use crate::store::{Store, Stored};
use crate::survey::{self, Survey};
use crate::{Loader, Model, PreparedAsset, PreparedFont, PreparedMap, Stage, fonts, imports};

/// An asset that is still on the images that it was drawn on.
pub(crate) struct Draft {
    pub(crate) asset: PreparedAsset,
    pub(crate) pages: Vec<DraftPage>,
}

impl Draft {
    /// The files that it was read from or is drawn on. Some come twice.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        self.asset.files.iter().map(String::as_str).chain(self.pages.iter().filter_map(DraftPage::path))
    }
}

#[derive(Clone)]
pub(crate) enum DraftPage {
    /// One of the tree's images, which others may share.
    File(String, PixelSize),
    /// Put together from layers or from several files, or changed by a colour key.
    Own(Stored),
}

impl DraftPage {
    pub(crate) fn path(&self) -> Option<&str> {
        if let Self::File(path, _) = self { Some(path) } else { None }
    }

    pub(crate) fn size(&self) -> PixelSize {
        match self {
            Self::File(_, size) => *size,
            Self::Own(image) => image.size(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) images: BTreeMap<String, Stored>,
    pub(crate) drafts: Vec<Draft>,
    /// In order of id.
    pub(crate) maps: Vec<PreparedMap>,
    pub(crate) fonts: Vec<PreparedFont>,
}

pub(crate) struct Decoder<'a> {
    pub(crate) loader: &'a Loader,
    pub(crate) pool: Pool<'a>,
    store: &'a Store,
    /// The files that imports use as pages.
    pages: Mutex<BTreeMap<String, Stored>>,
    survey: Survey<'a>,
}

/// Decodes all that a load takes, and checks the grids against their images.
pub(crate) fn all(loader: &Loader, batch: &Batch, store: &Store, report: &mut Report) -> Contents {
    within_limits(loader, batch, store, report).unwrap_or_else(|exceeded| {
        report.push(Diagnostic::from(exceeded).in_file(loader.source().display("")));
        Contents::default()
    })
}

pub(crate) fn is_png(path: &str) -> bool {
    Path::new(path).extension().is_some_and(|end| end.eq_ignore_ascii_case("png"))
}

pub(crate) fn is_jpeg(path: &str) -> bool {
    Path::new(path)
        .extension()
        .is_some_and(|end| ["jpg", "jpeg"].iter().any(|it| end.eq_ignore_ascii_case(it)))
}

fn within_limits(
    loader: &Loader,
    batch: &Batch,
    store: &Store,
    report: &mut Report,
) -> Result<Contents, LimitExceeded> {
    let fonts = read_fonts(loader, batch, report)?;
    // A font has its own copy of its pages, so they are not loose images.
    let taken: BTreeSet<_> = fonts.iter().flat_map(|font| &font.files).collect();
    let others = batch.files().iter().filter(|&path| {
        is_png(path) && if taken.contains(path) { loader.packing.keeps(path) } else { loader.is_full() }
    });
    let wanted: BTreeSet<_> = batch.textures().chain(others.map(String::as_str)).collect();
    let imports =
        batch.imported_sprites().count() + batch.imported_tilesets().count() + batch.imported_maps().count();
    let pool = loader.pool(Stage::Reading, wanted.len() + imports);
    pool.spend(fonts.iter().map(pixels_of).sum());
    let decoder = Decoder { survey: Survey::of(&wanted), ..Decoder::new(loader, pool, store) };
    Ok(Contents { fonts, ..decoder.run(batch, &wanted, report)? })
}

/// They report no progress, since how many images there are to read depends on them.
fn read_fonts(
    loader: &Loader,
    batch: &Batch,
    report: &mut Report,
) -> Result<Vec<PreparedFont>, LimitExceeded> {
    let (reader, pool) = (fonts::Reader::new(loader), loader.pool(Stage::Reading, 0));
    let outcomes = pool.map(&batch.imported_fonts().collect::<Vec<_>>(), |entry| {
        let (font, problems) = reader.entry(entry);
        pool.spend(font.as_ref().map_or(0, pixels_of));
        (font, problems)
    })?;
    let (fonts, problems): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
    report.extend(problems.into_iter().flatten());
    Ok(fonts.into_iter().flatten().collect())
}

pub(crate) fn pixels_of(font: &PreparedFont) -> u64 {
    let font = font.font().ok();
    let pages = font.iter().filter_map(Font::as_bitmap).flat_map(BitmapFont::pages);
    pages.flatten().map(|page| page.size().area()).sum()
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(loader: &'a Loader, pool: Pool<'a>, store: &'a Store) -> Self {
        Self { loader, pool, store, pages: Mutex::default(), survey: Survey::default() }
    }

    /// Reads a sheet that is in no tree. Gives its warnings too.
    pub(crate) fn loose_sprite(
        loader: &Loader,
        id: &str,
        path: &str,
        options: &SheetOptions,
    ) -> Result<(Contents, Report), Report> {
        let (read, store) = (read_sheet(loader.source(), path, options, &loader.limits)?, loader.store());
        let decoder = Decoder::new(loader, loader.pool(Stage::Reading, 0), &store);
        let (draft, warnings) = decoder.draft(id, read);
        Ok((Contents { images: decoder.into_pages(), drafts: vec![draft], ..Contents::default() }, warnings))
    }

    pub(crate) fn into_pages(self) -> BTreeMap<String, Stored> {
        self.pages.into_inner()
    }

    fn run(
        &self,
        batch: &Batch,
        wanted: &BTreeSet<&str>,
        report: &mut Report,
    ) -> Result<Contents, LimitExceeded> {
        let (entries, mut imported) = (batch.imported_sprites().collect::<Vec<_>>(), Vec::new());
        for (asset, problems) in self.pool.map(&entries, |entry| self.sprite(entry))? {
            imported.extend(asset);
            report.extend(problems);
        }
        #[cfg(feature = "tiled")]
        let maps = crate::tiled::read_listed(self, batch, &mut imported, report)?;
        #[cfg(not(feature = "tiled"))]
        let maps = imports::refuse_tiled(batch, report);

        let mut paths: Vec<_> =
            self.pages.lock().keys().filter(|path| !wanted.contains(path.as_str())).cloned().collect();
        paths.extend(wanted.iter().map(|&path| path.to_owned()));
        let results = self.pool.map(&paths, |path| {
            let result = self.image(path);
            if wanted.contains(path.as_str()) {
                self.pool.finished(path);
            }
            result
        })?;
        let (mut images, mut broken) = (BTreeMap::new(), BTreeMap::new());
        for (path, result) in paths.into_iter().zip(results) {
            match result {
                Ok(image) => _ = images.insert(path, image),
                Err(problem) => _ = broken.insert(path, problem),
            }
        }
        // A broken texture is reported where it is named, and so is a file that an import has failed on.
        report.extend(
            batch.check_images(|path| broken.remove(path).map_or_else(|| Ok(images[path].size()), Err)),
        );
        let key = |problem: &Diagnostic| (problem.file().map(String::from), problem.message().to_owned());
        let known: BTreeSet<_> = report.iter().map(key).collect();
        report.extend(broken.into_values().filter(|problem| !known.contains(&key(problem))));
        Ok(Contents { images, drafts: imported, maps, fonts: Vec::new() })
    }

    pub(crate) fn sprite(&self, entry: &BatchImport<'_, SpriteImport>) -> (Option<Draft>, Report) {
        let outcome = match imports::read(entry, self.loader) {
            Ok(read) => {
                let (mut draft, warnings) = self.draft(entry.id.as_str(), read);
                draft.asset.document = entry.document.into();
                draft.asset.material = entry.written.shader.as_ref().map(ToString::to_string);
                (Some(draft), warnings)
            }
            Err(problems) => (None, problems),
        };
        self.pool.finished(entry.path);
        outcome
    }

    fn draft(&self, id: &str, read: ImportedSheet) -> (Draft, Report) {
        let pages = read.pages.into_iter().filter_map(|page| Some(self.page(page.path, page.image?)));
        let asset = PreparedAsset {
            files: read.files,
            format: Some(read.format),
            ..PreparedAsset::new(id.into(), Model::Sheet(Arc::new(read.sheet)))
        };
        (Draft { asset, pages: pages.collect() }, read.warnings)
    }

    /// Takes over an image that an import has read.
    pub(crate) fn page(&self, path: Option<String>, image: Image) -> DraftPage {
        let size = image.size();
        self.survey.note(size.area(), self.loader, &self.pool);
        let Some(path) = path else {
            self.pool.spend(size.area());
            return DraftPage::Own(self.store.put(image));
        };
        // The lock is not held while the image is written out.
        let is_new = |path: &str| !self.pages.lock().contains_key(path);
        if let Some(image) = is_new(&path).then(|| self.store.put(image))
            && self.pages.lock().insert(path.clone(), image).is_none()
        {
            self.pool.spend(size.area());
        }
        DraftPage::File(path, size)
    }

    fn image(&self, path: &str) -> Result<Stored, Diagnostic> {
        if let Some(page) = self.pages.lock().remove(path) {
            return Ok(page);
        }
        let (file, limits) = (self.loader.file(path), &self.loader.limits);
        let bytes = file.read()?;
        self.survey.note(survey::declared_pixels(&bytes, limits), self.loader, &self.pool);
        self.pool.within_limit()?;
        let image = sprigg_import::decode_image(&file.to_string(), &bytes, limits)?;
        self.pool.spend(image.size().area());
        Ok(self.store.put(image))
    }
}
