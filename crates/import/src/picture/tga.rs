//! What a TGA's fourth byte means, on which writers disagree.

use std::borrow::Cow;

use sprigg_pixels::{Color, Image};

const DEPTH: usize = 16;
const DESCRIPTOR: usize = 17;
const ALPHA_BITS: u8 = 0x0f;

/// Some files with three bytes to a pixel declare alpha all the same.
pub(super) fn mended(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut bytes = Cow::Borrowed(bytes);
    if declares_alpha(&bytes) && bytes[DEPTH] == 24 {
        bytes.to_mut()[DESCRIPTOR] &= !ALPHA_BITS;
    }
    bytes
}

/// Gives the `image` that was decoded from `bytes` straight alpha.
pub(super) fn settle_alpha(bytes: &[u8], image: &mut Image) {
    // An undeclared fourth byte is alpha in some files, and zero padding in others.
    if !declares_alpha(bytes) && image.pixels().all(|color| color.a == 0) {
        image.map_pixels(|color| color.with_alpha(u8::MAX));
    } else if is_premultiplied(bytes) {
        image.map_pixels(Color::unpremultiply);
    }
}

fn declares_alpha(bytes: &[u8]) -> bool {
    bytes.get(DESCRIPTOR).is_some_and(|flags| flags & ALPHA_BITS != 0)
}

/// Version 2 ends with the place of an extension area, whose last byte says what alpha holds.
fn is_premultiplied(bytes: &[u8]) -> bool {
    const ALPHA_KIND: usize = 494;
    const PREMULTIPLIED: u8 = 4;
    let footer = bytes.strip_suffix(b"TRUEVISION-XFILE.\0").and_then(<[u8]>::last_chunk::<8>);
    let area = footer.map(|&[a, b, c, d, ..]| u32::from_le_bytes([a, b, c, d]) as usize).filter(|&at| at > 0);
    area.and_then(|at| bytes.get(at..)?.get(ALPHA_KIND)) == Some(&PREMULTIPLIED)
}
