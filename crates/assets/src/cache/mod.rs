//! Loading sprites one at a time, by path, onto shared pages.

mod class;
mod copies;
mod factory;
mod packs;
mod pages;
mod prototype;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use sprigg_atlas::AtlasClass;
use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_render::{Backend, BackendId, Catalog, Sprite};
use sprigg_source::{Limits, Source};

pub use self::class::AtlasClassOptions;
use self::factory::Factories;
pub use self::factory::SheetImages;
use self::pages::Pages;
use self::prototype::Prototype;
use crate::{AssetError, codes};

/// Loads sprites by path as a game runs, and packs them onto pages that they share.
///
/// A file is read once for each atlas class, into a *prototype*. Every load gives a handle to that.
/// Nothing can be changed through a handle, since a sheet is immutable and playback lives in a
/// [`Player`](sprigg_sheet::Player), so each is as good as a copy. For one whose frames differ, see
/// [`copy`](Self::copy) and [`splice`](Self::splice).
///
/// ```
/// use sprigg_assets::{SheetImages, SpriteCache};
/// use sprigg_grid::{Anchor, PixelSize};
/// use sprigg_pixels::{Color, Image};
/// use sprigg_render::{Catalog, backend::Recorder};
/// use sprigg_source::Memory;
///
/// let mut backend = Recorder::new(); // or a real one
/// let files = Memory::new().with("short.bar", b"===".as_slice()).with("long.bar", b"======".as_slice());
/// let mut cache = SpriteCache::new(files, &Catalog::new());
/// cache.register("bar", |source, path, limits| {
///     let size = PixelSize::new(source.read_text(path, limits)?.as_str().len() as u32, 1);
///     Ok(SheetImages::still(Image::filled(size, Color::WHITE), Anchor::Center)?)
/// });
///
/// let short = cache.load("short.bar", "interface", &mut backend)?;
/// let long = cache.load("long.bar", "interface", &mut backend)?;
/// assert_eq!(short.pages(), long.pages());
///
/// drop((short, long));
/// cache.clean_up();
/// assert_eq!(cache.page_count(), 0);
/// # Ok::<(), sprigg_assets::AssetError>(())
/// ```
///
/// # Failures and unloading
///
/// A path with no extension or no factory, a missing file and a factory's error are remembered by path, whatever the class.
/// Loading it again gives the same diagnostics and opens nothing. The cache does not watch its files, so
/// [`invalidate`](Self::invalidate) a path that has changed.
///
/// Pictures never move, so one long-lived sprite keeps its page. Give such sprites a class of their own.
///
/// Begin a draw list after the loads that it draws.
pub struct SpriteCache {
    source: Arc<dyn Source>,
    /// The same, remembering its folders until a file is new or is said to have changed.
    seen: Option<Arc<dyn Source>>,
    limits: Limits,
    catalog: Catalog,
    backend: Option<BackendId>,
    factories: Factories,
    options: BTreeMap<AtlasClass, AtlasClassOptions>,
    pages: BTreeMap<AtlasClass, Pages>,
    /// By path, and then by class.
    prototypes: BTreeMap<String, BTreeMap<AtlasClass, Prototype>>,
    failures: BTreeMap<String, Report>,
}

impl SpriteCache {
    /// An empty cache, with a factory for each format that this build reads, chosen by a file's extension. Its sprites go
    /// into `catalog`: give it [`Assets::catalog`](crate::Assets::catalog) to draw both from one list.
    pub fn new(source: impl Source + 'static, catalog: &Catalog) -> Self {
        let cache = Self {
            source: Arc::new(source),
            seen: None,
            limits: Limits::default(),
            catalog: catalog.clone(),
            backend: None,
            factories: Factories::default(),
            options: BTreeMap::new(),
            pages: BTreeMap::new(),
            prototypes: BTreeMap::new(),
            failures: BTreeMap::new(),
        };
        #[cfg(feature = "sources")]
        let cache = cache.formats(&crate::import::Formats::new());
        cache
    }

    /// Sets the most that a file may ask for.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Says how a class is packed from now on. Any other has the default options.
    #[must_use]
    pub fn class(mut self, class: impl Into<AtlasClass>, options: AtlasClassOptions) -> Self {
        let class = class.into();
        self.pages.remove(&class);
        self.options.insert(class, options);
        self
    }

    /// What draw lists need in order to draw these sprites.
    pub const fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The sprite at a path from the source's root, on pages of `class`. A list can draw a new one
    /// once it is next [begun](sprigg_render::DrawList::begin).
    ///
    /// Either slash divides a path, and `.` and `..` are followed by their text. Letter case matters,
    /// except in choosing a factory.
    ///
    /// # Errors
    /// [`AssetError::Invalid`] if the path has no extension or factory, or its factory fails. That is
    /// remembered, and given again for any class until you [`forget`](Self::forget) it.
    ///
    /// Also, and not remembered: if the path is empty, a frame does not suit the class's pages, or the
    /// backend is not that of earlier loads or refuses something.
    pub fn load(
        &mut self,
        path: &str,
        class: impl Into<AtlasClass>,
        backend: &mut dyn Backend,
    ) -> Result<Sprite, AssetError> {
        let (key, class) = (normalize(path), class.into());
        if key.is_empty() {
            return Err(AssetError::not_found("sprite", path, []));
        }
        if self.backend.is_some_and(|id| id != backend.id()) {
            return Err(AssetError::OtherBackend);
        }
        if let Some(prototype) = self.prototypes.get(&key).and_then(|classes| classes.get(&class)) {
            return Ok(prototype.sprite.clone());
        }
        if let Some(report) = self.failures.get(&key) {
            return Err(report.clone().into());
        }
        let source = self.source_of(&key);
        let read = self.factories.read(&*source, &key, &self.limits).inspect_err(|report| {
            self.failures.insert(key.clone(), report.clone());
        })?;

        self.backend = Some(backend.id());
        let options = self.options.entry(class.clone()).or_default();
        let pages = self.pages.entry(class.clone()).or_default();
        let name = self.source.display(&key);
        if !options.trim {
            read.check(false, &self.limits).map_err(|exceeded| Diagnostic::from(exceeded).in_file(&name))?;
        }
        let prototype = Prototype::new(&name, read, pages, options, &self.catalog, backend)?;
        let sprite = prototype.sprite.clone();
        self.prototypes.entry(key).or_default().insert(class, prototype);
        Ok(sprite)
    }

    fn source_of(&mut self, path: &str) -> Arc<dyn Source> {
        let is_current = |seen: &Arc<dyn Source>| {
            seen.list_starting(path, &self.limits).first().is_some_and(|file| file == path)
                || seen.find(path, &self.limits).is_none_or(|real| real != path)
        };
        self.seen = self.seen.take().filter(is_current).or_else(|| self.source.for_one_load());
        self.seen.clone().unwrap_or_else(|| self.source.clone())
    }

    /// Whether a load would find its prototype ready.
    pub fn contains(&self, path: &str, class: impl Into<AtlasClass>) -> bool {
        self.prototypes.get(&normalize(path)).is_some_and(|classes| classes.contains_key(&class.into()))
    }

    /// What was legal but suspect in a path's file, while it has a prototype.
    pub fn warnings(&self, path: &str) -> Option<&Report> {
        Some(&self.prototypes.get(&normalize(path))?.values().next()?.warnings)
    }

    /// The remembered failures, in order of path.
    pub fn failures(&self) -> impl ExactSizeIterator<Item = (&str, &Report)> {
        self.failures.iter().map(|(path, report)| (path.as_str(), report))
    }

    /// Lets a path that failed be tried again, and says whether it had failed.
    pub fn forget(&mut self, path: &str) -> bool {
        self.seen = None;
        self.failures.remove(&normalize(path)).is_some()
    }

    /// Makes the next load of a path read it afresh, for every class, whether or not it failed.
    /// Sprites that were handed out stay as they are, and so do files that name this one.
    pub fn invalidate(&mut self, path: &str) {
        self.forget(path);
        self.prototypes.remove(&normalize(path));
    }

    /// Drops the prototypes that no handle, copy or sequence uses, and says how many. Failures stay.
    ///
    /// Their room is free once every list that could draw them has been begun again or dropped. A
    /// page is freed with the last of its sprites.
    pub fn clean_up(&mut self) -> usize {
        let mut dropped = 0;
        self.prototypes.retain(|_, classes| {
            dropped += classes.len();
            classes.retain(|_, prototype| prototype.is_in_use());
            dropped -= classes.len();
            !classes.is_empty()
        });
        dropped
    }

    /// How many pages hold pictures, over all classes.
    pub fn page_count(&self) -> usize {
        self.pages.values().map(Pages::count).sum()
    }
}

impl fmt::Debug for SpriteCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SpriteCache")
            .field("prototypes", &self.prototypes.values().map(BTreeMap::len).sum::<usize>())
            .field("failures", &self.failures.len())
            .field("pages", &self.page_count())
            .finish_non_exhaustive()
    }
}

/// A path as a source takes it.
fn normalize(path: &str) -> String {
    sprigg_source::paths::fold(path.split('\\')).join("/")
}
