//! Adds up the images that one import is going to read, from their headers, before they take the memory.

use std::collections::BTreeMap;

use sprigg_source::{Limits, Source};

use super::measure_image;

#[derive(Default)]
pub(crate) struct Survey {
    #[cfg(feature = "sheet")]
    known: std::collections::BTreeSet<String>,
    /// The files yet to be counted, and how often each will be decoded.
    waiting: BTreeMap<String, u64>,
    pixels: u64,
}

impl Survey {
    /// Notes a file that will be decoded once, however often it is named.
    #[cfg(feature = "sheet")]
    pub(crate) fn add(&mut self, path: &str) {
        if self.known.insert(path.into()) {
            self.add_copy(path);
        }
    }

    /// Notes that a file will be decoded one more time.
    pub(crate) fn add_copy(&mut self, path: &str) {
        *self.waiting.entry(path.into()).or_default() += 1;
    }

    /// The least that the import will come to, given its pixels `so_far`. A small import is not surveyed.
    #[cfg(feature = "sheet")]
    pub(crate) fn forecast(&mut self, so_far: u64, source: &dyn Source, limits: &Limits) -> u64 {
        if so_far > limits.sheet_pixels / super::SURVEY_SHARE {
            self.total(source, limits).max(so_far)
        } else {
            so_far
        }
    }

    /// It stops counting once it is past `sheet_pixels`.
    pub(crate) fn total(&mut self, source: &dyn Source, limits: &Limits) -> u64 {
        while self.pixels <= limits.sheet_pixels
            && let Some((path, copies)) = self.waiting.pop_first()
        {
            let header =
                source.read(&path, limits).ok().and_then(|bytes| measure_image(&path, &bytes, limits).ok());
            let declared = header.map_or(0, |header| header.size.area());
            self.pixels = self.pixels.saturating_add(declared.saturating_mul(copies));
        }
        self.pixels
    }
}
