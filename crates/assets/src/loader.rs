use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_manifest::Batch;
use sprigg_material::Sampling;
use sprigg_source::{Limits, Source};

use crate::{Prepared, PreparedAsset, convert, decode};

/// Reads, checks and decodes one tree. It needs no backend, and may run on any thread.
#[derive(Clone)]
#[must_use]
pub struct Loader {
    source: Arc<dyn Source>,
    limits: Limits,
    sampling: Sampling,
}

impl Loader {
    /// A loader for everything in a [`Directory`](sprigg_source::Directory), in
    /// [`Memory`](sprigg_source::Memory) or in a source of your own.
    pub fn new(source: impl Source + 'static) -> Self {
        Self { source: Arc::new(source), limits: Limits::default(), sampling: Sampling::CRISP }
    }

    /// Sets the most that the files may ask for.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Sets how images are sampled unless a material says otherwise. The default is [`Sampling::CRISP`].
    pub fn sampling(mut self, sampling: Sampling) -> Self {
        self.sampling = sampling;
        self
    }

    /// Reads the tree afresh.
    ///
    /// # Errors
    /// With every problem found, if any is an error. Warnings alone are in [`Prepared::warnings`].
    pub fn prepare(&self) -> Result<Prepared, Report> {
        let (batch, mut report) = Batch::read(&*self.source, &self.limits);
        let mut images = BTreeMap::new();
        report.extend(batch.check_images(|path| {
            let image = decode::image(&*self.source, path, &self.limits)?;
            Ok(images.entry(path.to_owned()).or_insert(image).size())
        }));
        if report.has_errors() {
            return Err(report);
        }
        let read_by_materials: BTreeSet<_> = batch
            .entries()
            .filter(|entry| entry.asset.shader().is_some())
            .map(|entry| entry.texture)
            .collect();
        for (_, image) in images.iter_mut().filter(|(path, _)| !read_by_materials.contains(path.as_str())) {
            image.spread_color();
        }
        let images: BTreeMap<_, _> =
            images.into_iter().map(|(path, image)| (path, Arc::new(image))).collect();
        let assets = batch.entries().map(|entry| {
            let model = convert::model(entry.asset, images[entry.texture].size()).map_err(|cause| {
                Diagnostic::new(sprigg_manifest::codes::GRID_OUTSIDE_IMAGE, cause.to_string())
                    .in_file(self.source.display(entry.document))
            })?;
            Ok(PreparedAsset { id: entry.asset.id(), model, texture: entry.texture.into() })
        });
        let assets = assets.collect::<Result<_, Diagnostic>>()?;
        Ok(Prepared {
            source: self.source.clone(),
            sampling: self.sampling,
            images,
            assets,
            warnings: report,
        })
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("root", &self.source.display("")).finish_non_exhaustive()
    }
}
