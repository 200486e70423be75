use std::fmt;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_grid::PixelSize;
use sprigg_import::{Formats, Importer, Missing};
use sprigg_manifest::{Batch, BatchEntry, BatchMaterial};
use sprigg_material::Sampling;
use sprigg_pack::PackedMaterial;
use sprigg_pixels::{HitMask, SilhouetteOptions};
use sprigg_source::{Limits, Source, paths};

use super::{arrange, convert, gather, light_maps, settings, shapes};
use crate::sources::contents::{Contents, Draft, DraftPage, is_png};
use crate::sources::fates::Fates;
use crate::sources::pool::{Crew, Listener, Pool};
use crate::sources::repack::Layout;
use crate::sources::shipping::Shipping;
use crate::sources::store::Store;
use crate::{PackForm, Packing, Prepared, PreparedAsset, Progress, SourceFile, Stage};

/// Each thread holds a file and its image, so without a bound a larger machine would need more memory.
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(16).unwrap();

/// Reads, checks, decodes and packs one tree. It needs no backend, shares nothing, and may run on any thread.
///
/// By default a load is *full*: it takes every index and `sprigg-imports.json`, and every PNG whether or not
/// anything names it.
///
/// ```
/// # use sprigg_prepare::{Loader, Packing, source::Directory};
/// # let graphics = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
/// let loader = Loader::new(Directory::new(graphics)).packing(Packing::new().class("ui:*", "interface"));
/// let prepared = std::thread::spawn(move || loader.prepare()).join().unwrap()?;
/// println!("{}", prepared.summary()); // Each page's size, class and occupancy.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Loader {
    pub(crate) source: Arc<dyn Source>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) formats: Formats,
    missing: Missing,
    sampling: Sampling,
    pub(crate) packing: Packing,
    pub(crate) hit_masks: Option<u8>,
    pub(crate) silhouettes: Option<SilhouetteOptions>,
    pub(crate) has_light_maps: bool,
    pub(crate) shipping: Shipping,
    pub(crate) form: PackForm,
    pub(crate) keeps_jpeg: bool,
    pub(crate) focus: Option<Vec<String>>,
    threads: Option<NonZeroUsize>,
    crew: Arc<Crew>,
    pub(crate) listener: Option<Arc<Listener>>,
}

impl Loader {
    /// A loader for a [`Directory`](sprigg_source::Directory), for [`Memory`](sprigg_source::Memory)
    /// or for a source of your own.
    pub fn new(source: impl Source + 'static) -> Self {
        let (source, limits) = (Arc::new(source), Arc::default());
        Self {
            source,
            limits,
            formats: Formats::new(),
            missing: Missing::Nothing,
            sampling: Sampling::CRISP,
            packing: Packing::new(),
            hit_masks: Some(HitMask::DEFAULT_THRESHOLD),
            silhouettes: None,
            has_light_maps: true,
            shipping: Shipping::default(),
            form: PackForm::Fast,
            keeps_jpeg: true,
            focus: None,
            threads: None,
            crew: Arc::default(),
            listener: None,
        }
    }

    /// Makes the load *focused*: only these indexes and imports files, in this order, and the files that
    /// they lead to. Each path is from the tree's root, or absolute.
    pub fn focus(mut self, indexes: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let root = self.source.root();
        self.focus = Some(
            indexes
                .into_iter()
                .map(|index| paths::from_root(root, &crate::file::full_path(root, index.as_ref())))
                .collect(),
        );
        self
    }

    /// Sets the formats that imported files may be in. The default is sprigg's own.
    pub fn formats(mut self, formats: Formats) -> Self {
        self.formats = formats;
        self
    }

    /// Goes on, with a warning, without an image layer's picture that is missing or a world's map that cannot be
    /// read. That suits a tool which shows unfinished work. A game should refuse them, as it does by default.
    pub const fn allow_missing_scenery(mut self) -> Self {
        self.missing = Missing::Scenery;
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

    /// Sets how sprites and tiles are laid out on atlas pages, or with [`Packing::off`] that they are not.
    pub fn packing(mut self, packing: Packing) -> Self {
        self.packing = packing;
        self
    }

    /// Sets the alpha above which a sprite's pixel [is hit](sprigg_sheet::Sheet::hit), or with `None` that no
    /// masks are made. The default is [`HitMask::DEFAULT_THRESHOLD`].
    pub const fn hit_threshold(mut self, threshold: Option<u8>) -> Self {
        self.hit_masks = threshold;
        self
    }

    /// Sets how sprites' silhouettes are traced. By default none is.
    pub const fn silhouettes(mut self, options: Option<SilhouetteOptions>) -> Self {
        self.silhouettes = options;
        self
    }

    /// Sets whether normal maps and glow maps are read and made, as by default they are. Without lights they only take room.
    pub const fn light_maps(mut self, are_wanted: bool) -> Self {
        self.has_light_maps = are_wanted;
        self
    }

    /// Sets how many threads decode and trace. The default is one for each core, up
    /// to 16.
    pub const fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Calls `listener` as each [`Stage`] goes on, on whichever thread did the work, one call at a time.
    pub fn on_progress(mut self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Reads the tree afresh. Pixels beyond [`Limits::resident_bytes`] are set aside in a temporary file that has
    /// no name, and lasts as long as the result.
    ///
    /// # Errors
    /// With every problem found, if any is an error. Warnings alone are in [`Prepared::warnings`].
    pub fn prepare(&self) -> Result<Prepared, Report> {
        if let Some(loader) = self.for_one_load() {
            return loader.prepare();
        }
        let (batch, contents, report) = self.gather(self.store());
        if report.has_errors() { Err(report) } else { self.finish(Arc::new(batch), contents, report) }
    }

    /// Like [`prepare`](Self::prepare), for whoever wants only the models. Nothing is packed or traced, and no
    /// page can be read.
    ///
    /// # Errors
    /// As for [`prepare`](Self::prepare).
    #[doc(hidden)]
    pub fn prepare_without_pixels(&self) -> Result<Prepared, Report> {
        let loader = self
            .clone()
            .packing(Packing::off().standalone("*"))
            .hit_threshold(None)
            .silhouettes(None)
            .light_maps(false);
        let loader = loader.for_one_load().unwrap_or(loader);
        let (batch, contents, report) = loader.gather(Store::of_sizes());
        if report.has_errors() {
            return Err(report);
        }
        let prepared = loader.finish(Arc::new(batch), contents, Report::new())?;
        Ok(Prepared { warnings: report, ..prepared })
    }

    /// Reads and decodes all that the load takes. If the report has errors, the contents are not whole.
    fn gather(&self, store: Store) -> (Batch, Contents, Report) {
        let (batch, mut report) = self.read();
        let store = if report.has_errors() { Store::of_sizes() } else { store };
        let mut contents = gather::all(self, &batch, &store, &mut report);
        if !report.has_errors() {
            let assets = batch.entries().map(|it| self.draft(it, contents.images[it.texture].size()));
            match assets.collect::<Result<Vec<_>, Diagnostic>>() {
                Ok(listed) => _ = contents.drafts.splice(..0, listed),
                Err(problem) => report.push(problem),
            }
        }
        for (_, read) in self.read_settings(&batch) {
            match read {
                Ok(read) => contents.settings.push(read),
                Err(problems) => report.extend(problems),
            }
        }
        if !report.has_errors() {
            report.extend(light_maps::find(self, Some(&batch), &mut contents, &store));
            report.extend(
                self.is_full().then(|| settings::check_links(self, &batch, &contents)).into_iter().flatten(),
            );
            report.extend(
                self.is_full().then(|| light_maps::unmatched(self, &batch, &contents)).into_iter().flatten(),
            );
        }
        (batch, contents, report)
    }

    /// A manifest's entry on its image, which has this size.
    pub(crate) fn draft(&self, entry: BatchEntry<'_>, image: PixelSize) -> Result<Draft, Diagnostic> {
        let model = convert::model(entry.asset, image).map_err(|cause| {
            Diagnostic::new(sprigg_manifest::codes::GRID_OUTSIDE_IMAGE, cause.to_string())
                .in_file(self.source.display(entry.document))
        })?;
        let asset = PreparedAsset {
            document: entry.document.into(),
            files: vec![entry.texture.into()],
            material: entry.asset.shader().map(ToString::to_string),
            ..PreparedAsset::new(entry.asset.id().to_string(), model)
        };
        Ok(Draft::new(asset, vec![DraftPage::File(entry.texture.into(), image)]))
    }

    /// Packs and traces what has been read.
    pub(crate) fn finish(
        &self,
        batch: Arc<Batch>,
        mut contents: Contents,
        mut report: Report,
    ) -> Result<Prepared, Report> {
        let ids = contents.drafts.iter().map(|draft| draft.asset.id.as_str());
        let ids: Vec<_> = ids.chain(contents.maps.iter().map(|map| map.id.as_str())).collect();
        let paths: Vec<_> = contents.images.keys().map(String::as_str).collect();
        report.extend(self.packing.unmatched(&ids, &paths));
        let fates = Fates::of(self, &contents)?;
        let arrange::Arranged { mut assets, images } = arrange::arrange(self, &mut contents, &fates)?;
        let (
            Contents { mut maps, mut worlds, mut fonts, mut settings, .. },
            Fates { mut consumed, warnings, .. },
        ) = (contents, fates);
        report.extend(warnings);
        let font_images = fonts.iter().flat_map(|font| &font.files).filter(|path| is_png(path));
        consumed.extend(font_images.filter(|&path| !images.contains_key(path)).cloned());
        fonts.sort_by(|a, b| a.id.cmp(&b.id));
        settings.sort_by(|a, b| a.id.cmp(&b.id));
        maps.sort_by(|a, b| a.id.cmp(&b.id));
        worlds.sort_by(|a, b| a.id.cmp(&b.id));
        shapes::add(self, &mut assets)?;
        let material = |it: BatchMaterial<'_>| {
            (it.id.to_string(), PackedMaterial::new(it.program.as_str(), it.recipe.clone()))
        };
        let mut prepared = Prepared {
            files: batch.files().to_vec(),
            programs: batch.programs().map(|entry| (entry.id.to_string(), entry.recipe.clone())).collect(),
            materials: batch.materials().map(material).collect(),
            images,
            consumed,
            assets,
            worlds,
            fonts,
            settings,
            warnings: report,
            batch,
            ..self.nothing()
        };
        prepared.index();
        for map in &mut maps {
            prepared.share_tilesets(map);
        }
        Ok(Prepared { maps, ..prepared })
    }

    /// Checks the files as [`prepare`](Self::prepare) does, and also warns of definitions that no index lists.
    /// It keeps no pixels, unless the tree is so near a limit that only packing them can tell whether they fit.
    pub fn validate(&self) -> Report {
        self.check().1
    }

    /// Lists the tree's files in order of path, and opens none. See `Assets::register`.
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

    /// What reads this tree's files as the loader does.
    #[doc(hidden)]
    pub fn importer(&self) -> Importer<'_> {
        Importer::new(&self.formats, self.source(), &self.limits).missing(self.missing)
    }

    pub(crate) fn nothing(&self) -> Prepared {
        Prepared::empty(self.source.display(""), self.source.clone(), self.limits.clone(), self.sampling)
    }

    pub(crate) const fn policy(&self) -> Sampling {
        self.sampling
    }

    pub(crate) const fn is_full(&self) -> bool {
        self.focus.is_none()
    }

    pub(crate) fn report(&self, stage: Stage, done: usize, total: usize) {
        if let Some(listener) = &self.listener {
            listener(Progress { stage, done, total, path: "" });
        }
    }

    /// For a stage of `total` steps.
    pub(crate) fn pool(&self, stage: Stage, total: usize) -> Pool<'_> {
        let threads =
            self.threads.or_else(|| Some(std::thread::available_parallelism().ok()?.min(MOST_THREADS)));
        Pool::new(
            &self.crew,
            threads.unwrap_or(NonZeroUsize::MIN),
            &self.limits,
            self.listener.as_deref(),
            stage,
            total,
        )
    }

    pub(crate) fn file(&self, path: &str) -> SourceFile {
        SourceFile { source: self.source.clone(), limits: self.limits.clone(), path: path.into() }
    }

    /// For the images of one load.
    pub(crate) fn store(&self) -> Store {
        Store::new(self.limits.resident_bytes)
    }

    /// A copy whose source remembers its folders, if this one's can and does not yet.
    pub(crate) fn for_one_load(&self) -> Option<Self> {
        self.source.for_one_load().map(|source| Self { source, ..self.clone() })
    }

    pub(crate) fn check(&self) -> (Batch, Report) {
        if let Some(loader) = self.for_one_load() {
            return loader.check();
        }
        let (batch, contents, mut report) = self.gather(Store::of_sizes());
        if !report.has_errors() {
            report.extend(self.check_room(&contents).unwrap_or_else(|problem| vec![problem]));
        }
        report.extend(batch.check_unlisted(&*self.source, &self.limits));
        report.sort();
        (batch, report)
    }

    /// Gives the warnings of packing, or what would stop it.
    fn check_room(&self, contents: &Contents) -> Result<Vec<Diagnostic>, Diagnostic> {
        let fates = Fates::of(self, contents)?;
        // Pages are more than half full. Nearer the limit, only trimming and laying out the pixels can tell.
        if fates.packed_pixels.saturating_mul(2).saturating_add(fates.whole_pixels) > self.limits.total_pixels
        {
            let quiet = Self { listener: None, ..self.clone() };
            let (_, contents, report) = quiet.gather(self.store());
            if !report.has_errors() {
                Layout::new(&quiet, &contents, &Fates::of(self, &contents)?)?;
            }
        }
        Ok(fates.warnings)
    }

    pub(crate) fn read(&self) -> (Batch, Report) {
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
