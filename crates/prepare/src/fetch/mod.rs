//! One way to ask for art on a desktop and in a browser.

#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
use std::path::Path;

use sprigg_diagnostic::Report;
use sprigg_pack::Pack;
use sprigg_source::Limits;
use sprigg_source::paths::has_extension;

use crate::Prepared;

/// How far a browser has got with a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Download {
    /// The bytes that have come.
    pub done: u64,
    /// How many there are, if the server says.
    pub total: Option<u64>,
}

impl Download {
    /// How much has come, from 0 to 1, if the total is known.
    pub fn fraction(self) -> Option<f32> {
        self.total.map(|total| self.done as f32 / total.max(1) as f32)
    }
}

impl Prepared {
    /// Reads art wherever the game runs. For `graphics`, a desktop reads that folder, or if there is none the pack
    /// `graphics.sprigg`. A browser downloads that pack from beside its page, and tells `on_progress` as it comes.
    /// The path may also be a pack's own, or in a browser any URL that has its extension.
    ///
    /// # Errors
    /// If the art cannot be had, has mistakes or is over the limits.
    #[cfg_attr(
        not(target_family = "wasm"),
        expect(clippy::unused_async, reason = "only a browser must wait")
    )]
    pub async fn fetch(
        path: &str,
        limits: &Limits,
        on_progress: impl FnMut(Download),
    ) -> Result<Self, Report> {
        let name = path.split('?').next().unwrap_or(path);
        let is_pack = has_extension(name, &[Pack::EXTENSION]);
        let pack =
            if is_pack { path.into() } else { format!("{}.{}", path.trim_end_matches('/'), Pack::EXTENSION) };
        #[cfg(target_family = "wasm")]
        return Self::from_pack(&pack, &web::download(&pack, limits, on_progress).await?, limits);
        #[cfg(not(target_family = "wasm"))]
        {
            drop(on_progress);
            let has_only_the_pack = !Path::new(path).exists() && Path::new(&pack).exists();
            Self::open_within(Path::new(if has_only_the_pack { pack.as_str() } else { path }), limits)
        }
    }
}
