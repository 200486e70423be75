//! Refusing a load of too many pixels from its images' headers, long before it has taken the memory.

use std::collections::BTreeSet;
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};

use sprigg_source::Limits;

use crate::Loader;
use crate::pool::Pool;

/// A survey reads every image a second time, so a load has one only past this part of `total_pixels`.
const SHARE: u64 = 16;

pub(crate) struct Survey<'a> {
    paths: Vec<&'a str>,
    pixels: AtomicU64,
    once: Once,
}

impl<'a> Survey<'a> {
    pub(crate) fn of(paths: &BTreeSet<&'a str>) -> Self {
        Self { paths: paths.iter().copied().collect(), ..Self::default() }
    }

    /// Counts an image. If the load turns out to be over its limit, so is `pool` when this returns.
    pub(crate) fn note(&self, pixels: u64, loader: &Loader, pool: &Pool<'_>) {
        let limits = &*loader.limits;
        if self.pixels.fetch_add(pixels, Ordering::Relaxed) + pixels > limits.total_pixels / SHARE {
            self.once.call_once(|| {
                let files = self.paths.iter().filter_map(|path| loader.source().read(path, limits).ok());
                let total = files.map(|bytes| declared_pixels(&bytes, limits)).fold(0, u64::saturating_add);
                if total > limits.total_pixels {
                    pool.foresee(total);
                }
            });
        }
    }
}

impl Default for Survey<'_> {
    fn default() -> Self {
        Self { paths: Vec::new(), pixels: AtomicU64::new(0), once: Once::new() }
    }
}

/// What a PNG's header says. It is 0 for any other file, and for an image that will be refused by itself.
pub(crate) fn declared_pixels(file: &[u8], limits: &Limits) -> u64 {
    let sides = file.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").map(|rest| rest.as_chunks().0);
    let Some(&[width, height, ..]) = sides else { return 0 };
    let [width, height] = [width, height].map(u32::from_be_bytes);
    limits.check_image(width, height).map_or(0, |()| u64::from(width) * u64::from(height))
}
