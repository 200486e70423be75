//! Adds up the images that one import is going to read, from their headers, before they take the memory.

use std::collections::BTreeSet;

use sprigg_source::{Limits, Source};

use super::declared_pixels;

#[derive(Default)]
pub(crate) struct Survey {
    known: BTreeSet<String>,
    waiting: Vec<String>,
    pixels: u64,
}

impl Survey {
    /// Notes a file that will be read.
    pub(crate) fn add(&mut self, path: &str) {
        if self.known.insert(path.into()) {
            self.waiting.push(path.into());
        }
    }

    /// The least that the import will come to, given its pixels `so_far`. A survey reads each file a second time,
    /// so an import that is still small is spared it.
    #[cfg(feature = "sheet")]
    pub(crate) fn forecast(&mut self, so_far: u64, source: &dyn Source, limits: &Limits) -> u64 {
        if so_far > limits.sheet_pixels / 16 { self.total(source, limits).max(so_far) } else { so_far }
    }

    /// It stops counting once it is past `sheet_pixels`.
    pub(crate) fn total(&mut self, source: &dyn Source, limits: &Limits) -> u64 {
        while self.pixels <= limits.sheet_pixels
            && let Some(path) = self.waiting.pop()
        {
            let declared =
                source.read(&path, limits).map_or(0, |bytes| declared_pixels(&path, &bytes, limits));
            self.pixels = self.pixels.saturating_add(declared);
        }
        self.pixels
    }
}
