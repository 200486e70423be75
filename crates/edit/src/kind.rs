//! Which reader a file is for. Its content decides, and its name only says who explains a file that is too
//! damaged to recognise.

use std::path::Path;

use sprigg_import::{FontFormat, TiledKind};

fn ends_in(path: &Path, extensions: &str) -> bool {
    path.extension().is_some_and(|end| extensions.split(' ').any(|known| end.eq_ignore_ascii_case(known)))
}

/// By its name alone, since an image is known to name no other file without being opened.
pub(crate) fn is_image(path: impl AsRef<Path>) -> bool {
    ends_in(path.as_ref(), "apng bmp gif jpeg jpg png tga")
}

/// Whether a file is for [`read_font`](sprigg_import::read_font).
pub fn is_font(path: &Path, bytes: &[u8]) -> bool {
    FontFormat::detect(bytes).is_some() || ends_in(path, "fnt otc otf ttc ttf woff woff2")
}

/// Which of Tiled's files this is, if any.
pub fn tiled_kind(path: &Path, bytes: &[u8]) -> Option<TiledKind> {
    TiledKind::detect(bytes)
        .or_else(|| ends_in(path, "tmx tmj").then_some(TiledKind::Map))
        .or_else(|| ends_in(path, "tsx tsj").then_some(TiledKind::Tileset))
}
