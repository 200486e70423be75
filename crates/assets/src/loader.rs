use std::collections::BTreeSet;
use std::fmt;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_manifest::Batch;
use sprigg_material::Sampling;
use sprigg_render::Backend;
use sprigg_source::{Limits, Source};

use crate::pool::{Listener, Pool};
use crate::prepared::Page;
use crate::shaders::{self, EFFECT_ENDING};
use crate::{AssetError, Prepared, PreparedAsset, Progress, SourceFile, convert, decode};

/// Reads, checks and decodes one tree. It needs no backend, shares nothing, and may run on any thread.
///
/// By default a load is *full*: it takes every index and `sprigg-imports.json`, and every PNG whether or not
/// anything names it.
#[derive(Clone)]
#[must_use]
pub struct Loader {
    source: Arc<dyn Source>,
    pub(crate) limits: Arc<Limits>,
    sampling: Sampling,
    focus: Option<Vec<String>>,
    threads: Option<NonZeroUsize>,
    listener: Option<Arc<Listener>>,
}

impl Loader {
    /// A loader for a [`Directory`](sprigg_source::Directory), for [`Memory`](sprigg_source::Memory)
    /// or for a source of your own.
    pub fn new(source: impl Source + 'static) -> Self {
        let (source, limits) = (Arc::new(source), Arc::default());
        Self { source, limits, sampling: Sampling::CRISP, focus: None, threads: None, listener: None }
    }

    /// Makes the load *focused*: only these indexes and imports files, in this order, and the files that
    /// they lead to. Each path is from the tree's root, or absolute.
    pub fn focus(mut self, indexes: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let root = self.source.root();
        self.focus =
            Some(indexes.into_iter().map(|index| crate::paths::from_root(root, index.as_ref())).collect());
        self
    }

    /// Sets the most that the files may ask for.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = Arc::new(limits);
        self
    }

    /// Sets how images are sampled unless a material says otherwise. The default is [`Sampling::CRISP`].
    pub const fn sampling(mut self, sampling: Sampling) -> Self {
        self.sampling = sampling;
        self
    }

    /// Sets how many threads decode files, counting the caller's. The default is one for each core.
    pub const fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Calls `listener` after each imported sprite and each image, on whichever thread decoded it, one call
    /// at a time.
    pub fn on_progress(mut self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Reads the tree afresh, into memory.
    ///
    /// # Errors
    /// With every problem found, if any is an error. Warnings alone are in [`Prepared::warnings`].
    pub fn prepare(&self) -> Result<Prepared, Report> {
        let (batch, mut report) = self.read();
        let keep = !report.has_errors();
        let decode::Contents { images, imported } = decode::all(self, &batch, keep, &mut report);
        if report.has_errors() {
            return Err(report);
        }
        let assets = batch.entries().map(|entry| {
            let model = convert::model(entry.asset, images[entry.texture].size).map_err(|cause| {
                Diagnostic::new(sprigg_manifest::codes::GRID_OUTSIDE_IMAGE, cause.to_string())
                    .in_file(self.source.display(entry.document))
            })?;
            Ok(PreparedAsset {
                id: entry.asset.id(),
                model,
                document: entry.document.into(),
                files: vec![entry.texture.into()],
                format: None,
                material: entry.asset.shader().cloned(),
                pages: vec![Page::File(entry.texture.into())],
            })
        });
        let assets = assets.chain(imported.into_iter().map(Ok)).collect::<Result<_, Diagnostic>>()?;
        let images =
            images.into_iter().filter_map(|(path, decoded)| Some((path, Arc::new(decoded.image?)))).collect();
        Ok(Prepared { loader: self.clone(), batch: Arc::new(batch), images, assets, warnings: report })
    }

    /// Makes every check of [`prepare`](Self::prepare) without keeping any pixels, and also warns of
    /// definitions that no index lists.
    pub fn validate(&self) -> Report {
        self.check().1
    }

    /// Like [`validate`](Self::validate), but also has `backend` build every program and material,
    /// and in a full load every file whose name ends in `.effect.glsl`. Nothing is kept.
    ///
    /// # Errors
    /// If the backend runs no custom shaders, or fails through no fault of the files.
    pub fn validate_with(&self, backend: &mut dyn Backend) -> Result<Report, AssetError> {
        let (batch, mut report) = self.check();
        let effects = batch.files().iter().filter(|path| self.is_full() && path.ends_with(EFFECT_ENDING));
        report.extend(shaders::check(&batch, effects.map(|path| self.file(path)), backend)?);
        report.sort();
        // Programs that share a broken source each report its mistakes.
        let mut seen = BTreeSet::new();
        Ok(report.into_iter().filter(|problem| seen.insert(problem.to_string())).collect())
    }

    /// Lists the tree's files in order of path, and opens none. See [`Assets::register`](crate::Assets::register).
    ///
    /// # Errors
    /// If the tree cannot be scanned.
    pub fn files(&self) -> Result<Vec<SourceFile>, Report> {
        let mut report = Report::new();
        let paths = self.source.list(&self.limits, &mut report);
        if report.has_errors() { Err(report) } else { Ok(paths.iter().map(|path| self.file(path)).collect()) }
    }

    pub(crate) fn source(&self) -> &dyn Source {
        &*self.source
    }

    pub(crate) const fn policy(&self) -> Sampling {
        self.sampling
    }

    pub(crate) const fn is_full(&self) -> bool {
        self.focus.is_none()
    }

    /// For `total` files.
    pub(crate) fn pool(&self, total: usize) -> Pool<'_> {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        Pool::new(threads.unwrap_or(NonZeroUsize::MIN), &self.limits, self.listener.as_deref(), total)
    }

    pub(crate) fn file(&self, path: &str) -> SourceFile {
        SourceFile { source: self.source.clone(), limits: self.limits.clone(), path: path.into() }
    }

    fn check(&self) -> (Batch, Report) {
        let (batch, mut report) = self.read();
        decode::all(self, &batch, false, &mut report);
        report.extend(batch.check_unlisted(&*self.source, &self.limits));
        report.sort();
        (batch, report)
    }

    fn read(&self) -> (Batch, Report) {
        match &self.focus {
            Some(indexes) => Batch::read_focused(&*self.source, indexes, &self.limits),
            None => Batch::read(&*self.source, &self.limits),
        }
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader")
            .field("root", &self.source.display(""))
            .field("focus", &self.focus)
            .finish_non_exhaustive()
    }
}
