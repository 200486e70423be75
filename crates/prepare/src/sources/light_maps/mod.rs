//! Normal maps and glow maps. Each picture of an asset is first given its own, and once the art lies on its pages they are
//! painted in the same places on pages beside those.

mod find;
mod paint;

use sprigg_diagnostic::Diagnostic;
use sprigg_pixels::Image;
use sprigg_sheet::Picture;

#[cfg(feature = "reload")]
pub(crate) use self::find::{art_of, bevels};
pub(crate) use self::find::{find, unmatched};
pub(crate) use self::paint::paint;
use super::store::Stored;
use crate::cut::Cut;

/// Normal maps come first wherever there is one of each.
const NORMALS: usize = 0;

/// Where the maps of an asset's pictures come from.
#[derive(Clone, Default)]
pub(crate) struct LightMaps {
    /// Of each kind: nothing, or for each picture, an image and the place on it.
    drawn: [Vec<Option<(Stored, Picture)>>; 2],
    /// For pictures with no normal map of their own. At 0 they are flat.
    bevel: u32,
}

impl LightMaps {
    fn source(&self, kind: usize, picture: usize) -> Option<&(Stored, Picture)> {
        self.drawn[kind].get(picture)?.as_ref()
    }

    fn has(&self, kind: usize) -> bool {
        self.drawn[kind].iter().any(Option::is_some) || (kind == NORMALS && self.bevel > 0)
    }

    /// Upright, and on its whole canvas.
    fn read(&self, kind: usize, picture: usize) -> Result<Option<Image>, Diagnostic> {
        let read = |(image, place): &(Stored, Picture)| {
            Ok(Cut::new(*place, false).at_origin().pixels_on_canvas(&image.crop(place.rect())?))
        };
        self.source(kind, picture).map(read).transpose()
    }

    /// Equal pictures may share a place only if this is equal too. It is 0 for one with no maps.
    pub(crate) fn fingerprint(&self, picture: usize, is_tile: bool) -> Result<u64, Diagnostic> {
        let mix = |hash: u64, word: u64| (hash.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut hash = u64::from(self.bevel) << (32 * u32::from(is_tile));
        for kind in 0..2 {
            let Some(image) = self.read(kind, picture)?.filter(|image| image.pixels().any(|it| it.a > 0))
            else {
                continue;
            };
            hash = image
                .pixels()
                .map(|it| u32::from_le_bytes(it.into()).into())
                .fold(mix(hash, kind as u64 + 1), mix);
        }
        Ok(hash)
    }
}
