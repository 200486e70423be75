use std::collections::{BTreeMap, BTreeSet};

use sprigg_source::{Limits, Source};

use super::measure_image;

/// Adds up images from their headers, so that too many are refused before they take the memory.
#[derive(Debug, Default)]
pub struct Survey {
    known: BTreeSet<String>,
    /// The files yet to be counted, and how often each will be decoded.
    waiting: BTreeMap<String, u64>,
    pixels: u64,
}

impl Survey {
    /// Whether work of `so_far` pixels is near enough to its limit, `most`, to be worth reading every image twice.
    pub const fn is_due(so_far: u64, most: u64) -> bool {
        so_far > most / 16
    }

    /// Notes a file that will be decoded once, however often it is named.
    pub fn add(&mut self, path: &str) {
        if self.known.insert(path.into()) {
            self.add_copy(path);
        }
    }

    /// Notes that a file will be decoded one more time.
    pub fn add_copy(&mut self, path: &str) {
        *self.waiting.entry(path.into()).or_default() += 1;
    }

    /// The pixels of all that has been noted. It stops counting once it is past `most`, and passes over a file that
    /// will be refused by itself.
    pub fn total(&mut self, most: u64, source: &dyn Source, limits: &Limits) -> u64 {
        while self.pixels <= most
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
