//! Spreading the slow part of a load over several threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::thread;

use parking_lot::Mutex;
use sprigg_source::{LimitExceeded, Limits};

/// How far a [`Loader`](crate::Loader) has come with its imported sprites and its images, which take
/// nearly all of its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// Those dealt with so far, broken ones included. It rises by one with each report.
    pub done: usize,
    /// How many there are in all.
    pub total: usize,
    /// The path of the one just finished, from the tree's root.
    pub path: &'a str,
}

pub(crate) type Listener = dyn Fn(Progress<'_>) + Send + Sync;

/// The threads of one load, with its progress and its count of pixels.
pub(crate) struct Pool<'a> {
    threads: NonZeroUsize,
    limits: &'a Limits,
    listener: Option<&'a Listener>,
    total: usize,
    done: Mutex<usize>,
    pixels: AtomicU64,
}

impl<'a> Pool<'a> {
    pub(crate) const fn new(
        threads: NonZeroUsize,
        limits: &'a Limits,
        listener: Option<&'a Listener>,
        total: usize,
    ) -> Self {
        Self { threads, limits, listener, total, done: Mutex::new(0), pixels: AtomicU64::new(0) }
    }

    /// Gives a result for each job, in order, or refuses them all once the load passes `total_pixels`.
    pub(crate) fn map<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        run: impl Fn(&J) -> T + Sync,
    ) -> Result<Vec<T>, LimitExceeded> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(jobs.len())));
        let work = || {
            while self.within_limit().is_ok() {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(result) = jobs.get(index).map(&run) else { break };
                results.lock().push((index, result));
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.threads.get().min(jobs.len()) {
                // Where no thread can be had, this one does all the work.
                let _ = thread::Builder::new().name("sprigg-decode".into()).spawn_scoped(scope, work);
            }
            work();
        });
        self.within_limit()?;
        let mut results = results.into_inner();
        results.sort_unstable_by_key(|(index, _)| *index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    pub(crate) fn spend(&self, pixels: u64) {
        self.pixels.fetch_add(pixels, Ordering::Relaxed);
    }

    pub(crate) fn finished(&self, path: &str) {
        // Reporting under the lock keeps the counts in order.
        let mut done = self.done.lock();
        *done += 1;
        if let Some(listener) = self.listener {
            listener(Progress { done: *done, total: self.total, path });
        }
    }

    fn within_limit(&self) -> Result<(), LimitExceeded> {
        let found = self.pixels.load(Ordering::Relaxed);
        LimitExceeded::check(found, "pixels in one load", "total_pixels", self.limits.total_pixels)
    }
}
