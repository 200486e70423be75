//! Decoding a tree's images on several threads.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::thread;

use parking_lot::Mutex;
use sprigg_diagnostic::Diagnostic;
use sprigg_grid::PixelSize;
use sprigg_pixels::Image;
use sprigg_source::LimitExceeded;

use crate::SourceFile;

/// How far a [`Loader`](crate::Loader) has come with its images, which take nearly all of its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// Images dealt with so far, broken ones included. It rises by one with each report.
    pub done: usize,
    /// Images in all.
    pub total: usize,
    /// The path of the one just finished, from the tree's root.
    pub path: &'a str,
}

pub(crate) type Listener = dyn Fn(Progress<'_>) + Send + Sync;

/// What becomes of an image's pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pixels {
    /// Only checked, so that validating holds one image for each thread.
    Dropped,
    /// Kept exactly, because a material may read data from clear texels.
    Exact,
    /// Kept, with colour spread into clear texels.
    Spread,
}

pub(crate) struct Decoded {
    pub(crate) size: PixelSize,
    pub(crate) image: Option<Arc<Image>>,
}

/// Gives a result for each job, in order, or refuses them all once they pass `total_pixels` together.
pub(crate) fn all(
    jobs: &[(SourceFile, Pixels)],
    threads: NonZeroUsize,
    listener: Option<&Listener>,
) -> Result<Vec<Result<Decoded, Diagnostic>>, LimitExceeded> {
    let (next, pixels) = (AtomicUsize::new(0), AtomicU64::new(0));
    let results = Mutex::new(Vec::with_capacity(jobs.len()));
    let within_limit = || {
        let Some((file, _)) = jobs.first() else { return Ok(()) };
        let found = pixels.load(Ordering::Relaxed);
        LimitExceeded::check(found, "pixels in one load", "total_pixels", file.limits.total_pixels)
    };
    let work = || {
        while within_limit().is_ok() {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some((file, fate)) = jobs.get(index) else { break };
            let result = one(file, *fate);
            pixels.fetch_add(result.as_ref().map_or(0, |decoded| decoded.size.area()), Ordering::Relaxed);
            // Reporting under the lock keeps the counts in order.
            let mut results = results.lock();
            results.push((index, result));
            if let Some(listener) = listener {
                listener(Progress { done: results.len(), total: jobs.len(), path: file.path() });
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.get().min(jobs.len()) {
            // Where no thread can be had, this one does all the work.
            let _ = thread::Builder::new().name("sprigg-decode".into()).spawn_scoped(scope, work);
        }
        work();
    });
    within_limit()?;
    let mut results = results.into_inner();
    results.sort_unstable_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

fn one(file: &SourceFile, fate: Pixels) -> Result<Decoded, Diagnostic> {
    let mut image = file.read_image()?;
    if fate == Pixels::Spread {
        image.spread_color();
    }
    Ok(Decoded { size: image.size(), image: (fate != Pixels::Dropped).then(|| Arc::new(image)) })
}
