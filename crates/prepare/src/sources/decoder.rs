//! Takes over the images of one load, within its limit.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_import::{ImportedSheet, Survey, decode_image, measure_image};
use sprigg_manifest::{BatchImport, SpriteImport};
use sprigg_pixels::Image;

use super::contents::{Draft, DraftPage};
use super::imports;
use super::pool::Pool;
use super::store::{Store, Stored};
use crate::{Loader, Model, PreparedAsset};

pub(crate) struct Decoder<'a> {
    pub(crate) loader: &'a Loader,
    pub(crate) pool: Pool<'a>,
    store: &'a Store,
    /// The files that imports use as pages.
    pub(super) pages: Mutex<BTreeMap<String, Stored>>,
    pub(super) survey: Mutex<Survey>,
    pixels_met: AtomicU64,
}

impl<'a> Decoder<'a> {
    pub(crate) fn new(loader: &'a Loader, pool: Pool<'a>, store: &'a Store) -> Self {
        let (pages, survey, pixels_met) = Default::default();
        Self { loader, pool, store, pages, survey, pixels_met }
    }

    pub(crate) fn into_pages(self) -> BTreeMap<String, Stored> {
        self.pages.into_inner()
    }

    /// Counts an image. If the load turns out to be over its limit, so is the pool when this returns.
    fn meet(&self, pixels: u64) {
        let (limits, so_far) = (&self.loader.limits, self.pixels_met.fetch_add(pixels, Ordering::Relaxed));
        if Survey::is_due(so_far + pixels, limits.total_pixels) {
            self.pool.foresee(self.survey.lock().total(limits.total_pixels, self.loader.source(), limits));
        }
    }

    pub(crate) fn sprite(&self, entry: &BatchImport<'_, SpriteImport>) -> (Option<Draft>, Report) {
        let outcome = match imports::read(entry, self.loader) {
            Ok(read) => {
                let (mut draft, mut warnings) = self.draft(entry.id.as_str(), read);
                warnings.extend(self.add_layers(&mut draft, entry).err().into_iter().flatten());
                draft.asset.document = entry.document.into();
                let is_defined = draft.asset.format.is_some_and(|format| format.0 == "manifest");
                let inherited = || self.loader.defined(entry).ok()??.2;
                draft.asset.material = entry
                    .written
                    .shader
                    .as_ref()
                    .map(ToString::to_string)
                    .or_else(|| is_defined.then(inherited)?);
                (Some(draft).filter(|_| !warnings.has_errors()), warnings)
            }
            Err(problems) => (None, problems),
        };
        self.pool.finished(entry.path);
        outcome
    }

    pub(super) fn draft(&self, id: &str, read: ImportedSheet) -> (Draft, Report) {
        let pages = read.pages.into_iter().filter_map(|page| Some(self.page(page.path, page.image?)));
        let asset = PreparedAsset {
            files: read.files,
            format: Some(read.format),
            layers: read.layers,
            ..PreparedAsset::new(id.into(), Model::Sheet(Arc::new(read.sheet)))
        };
        (Draft::new(asset, pages.collect()), read.warnings)
    }

    /// Takes over an image that an import has read.
    pub(crate) fn page(&self, path: Option<String>, image: Image) -> DraftPage {
        let size = image.size();
        self.meet(size.area());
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

    pub(super) fn image(&self, path: &str) -> Result<Stored, Diagnostic> {
        if let Some(page) = self.pages.lock().remove(path) {
            return Ok(page);
        }
        let (file, limits) = (self.loader.file(path), &self.loader.limits);
        let bytes = file.read()?;
        self.meet(measure_image(&file.to_string(), &bytes, limits)?.size.area());
        self.pool.within_limit()?;
        let image = decode_image(&file.to_string(), &bytes, limits)?;
        self.pool.spend(image.size().area());
        Ok(self.store.put(image))
    }
}
