//! Spreading the slow part of a load over several threads.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sprigg_grid::PixelSize;
use sprigg_source::{LimitExceeded, Limits};

/// The pixels that a stage works on at once, where it knows their sizes: six pages of the default size.
const WORKING_PIXELS: u64 = 6 << 22;

/// How far a [`Loader`](crate::Loader) has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What it is doing. Each stage counts afresh, and one with nothing to do is left out.
    pub stage: Stage,
    /// How much of that is done. Broken files count too.
    pub done: usize,
    /// How much there is in all.
    pub total: usize,
    /// While reading, the path of the file just finished, from the tree's root. Otherwise empty.
    pub path: &'a str,
}

/// The slow parts of a load, in order. Displays as a few words, such as `reading images`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Decoding imported sprites, tilesets, maps and images, counted in files.
    Reading,
    /// Filling atlas pages, counted in frames and tiles.
    Packing,
    /// Making hit masks and silhouettes, counted in distinct pictures.
    Tracing,
    /// Making a pack's bytes and reading them back, as one step. Only a bake does this.
    Compressing,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Reading => "reading images",
            Self::Packing => "packing pictures",
            Self::Tracing => "tracing pictures",
            Self::Compressing => "compressing",
        })
    }
}

pub(crate) type Listener = dyn Fn(Progress<'_>) + Send + Sync;

/// A loader's threads, which start when they are first needed, so that each reload need not start its own.
pub(crate) type Crew = OnceLock<Option<ThreadPool>>;

/// The threads of one stage of a load, with its progress and its count of pixels.
pub(crate) struct Pool<'a> {
    crew: &'a Crew,
    threads: NonZeroUsize,
    limits: &'a Limits,
    listener: Option<&'a Listener>,
    stage: Stage,
    total: usize,
    done: Mutex<usize>,
    pixels: AtomicU64,
    foreseen: AtomicU64,
}

impl<'a> Pool<'a> {
    pub(crate) const fn new(
        crew: &'a Crew,
        threads: NonZeroUsize,
        limits: &'a Limits,
        listener: Option<&'a Listener>,
        stage: Stage,
        total: usize,
    ) -> Self {
        Self {
            crew,
            threads,
            limits,
            listener,
            stage,
            total,
            done: Mutex::new(0),
            pixels: AtomicU64::new(0),
            foreseen: AtomicU64::new(0),
        }
    }

    /// Uses fewer threads if each job holds an image of one of these sizes, and copies of it, and they are large.
    pub(crate) fn for_images(self, sizes: impl Iterator<Item = PixelSize>) -> Self {
        let largest = sizes.map(PixelSize::area).fold(1, u64::max);
        let most = NonZeroUsize::new((WORKING_PIXELS / largest) as usize).unwrap_or(NonZeroUsize::MIN);
        Self { threads: self.threads.min(most), ..self }
    }

    /// Gives a result for each job, in order, or refuses them all once the load passes `total_pixels`.
    pub(crate) fn map<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        run: impl Fn(&J) -> T + Sync,
    ) -> Result<Vec<T>, LimitExceeded> {
        let run = |job| self.within_limit().map(|()| run(job));
        let threads = self.threads.get();
        // A browser has no threads to give.
        let start = || {
            ThreadPoolBuilder::new().num_threads(threads).thread_name(|_| "sprigg-load".into()).build().ok()
        };
        let own;
        let pool = match (threads.min(jobs.len()) > 1).then(|| self.crew.get_or_init(start)) {
            Some(Some(crew)) if crew.current_num_threads() != threads => {
                own = start();
                own.as_ref()
            }
            crew => crew.and_then(Option::as_ref),
        };
        let results = pool.map_or_else(
            || jobs.iter().map(run).collect(),
            |pool| pool.install(|| jobs.par_iter().with_max_len(1).map(run).collect()),
        );
        self.within_limit().and(results)
    }

    pub(crate) fn spend(&self, pixels: u64) {
        self.pixels.fetch_add(pixels, Ordering::Relaxed);
    }

    /// Notes that the load will come to at least so many pixels.
    pub(crate) fn foresee(&self, pixels: u64) {
        self.foreseen.store(pixels, Ordering::Relaxed);
    }

    #[cfg(feature = "reload")]
    pub(crate) fn spent(&self) -> u64 {
        self.pixels.load(Ordering::Relaxed)
    }

    pub(crate) fn finished(&self, path: &str) {
        // Reporting under the lock keeps the counts in order.
        let mut done = self.done.lock();
        *done += 1;
        if let Some(listener) = self.listener {
            listener(Progress { stage: self.stage, done: *done, total: self.total, path });
        }
    }

    pub(crate) fn within_limit(&self) -> Result<(), LimitExceeded> {
        let found = self.pixels.load(Ordering::Relaxed).max(self.foreseen.load(Ordering::Relaxed));
        LimitExceeded::check(found, "pixels in one load", "total_pixels", self.limits.total_pixels)
    }
}
