//! Packs that are large enough to be unpacked on several threads.

use std::sync::Arc;

use sprigg_grid::{Anchor, PixelSize};
use sprigg_pack::{Pack, PackedAsset, Page};
use sprigg_pixels::{Color, HitMask, Image};
use sprigg_sheet::{PictureIndex, Sheet};
use sprigg_source::Limits;

const SIZE: PixelSize = PixelSize::new(128, 128);

/// Six pages of noise, and so many sheets with a mask on each.
fn noisy(sheets_each: u32) -> Pack {
    let mut pack = Pack::default();
    for page in 0..6 {
        let noise = |place: u32| {
            (place ^ place >> 7).wrapping_mul(0x9e37_79b9).rotate_left(11).wrapping_mul(0x2c1b_3c6d)
        };
        let image =
            Image::from_fn(SIZE, |at| Color::from(noise((page * 128 + at.y) * 128 + at.x).to_le_bytes()));
        let mut sheet = Sheet::from_rects(SIZE, [SIZE.into()], Anchor::Center).build().unwrap();
        sheet.set_mask(PictureIndex(0), HitMask::new(&image, 127)).unwrap();
        let asset = PackedAsset::new(sheet, [Arc::new(Page::whole(image))]);
        pack.assets.extend((0..sheets_each).map(|copy| (format!("art:{page}_{copy}"), asset.clone())));
    }
    pack
}

#[test]
fn the_pack_is_the_same_however_many_pages_may_stay_in_memory() {
    let (pack, mut limits) = (noisy(3), Limits::default());
    let bytes = pack.to_bytes().unwrap();
    assert!(bytes.len() > 300_000);
    for pages in [0, 2, 6] {
        limits.resident_bytes = pages * 4 * SIZE.area();
        assert!(Pack::from_bytes("noise", &bytes, &limits).unwrap() == pack, "{pages}");
    }
}

#[test]
fn masks_count_together_whichever_thread_reads_them() {
    // Eight masks take as many bytes as a page has pixels.
    let mut limits = Limits::default();
    limits.total_pixels = 6 * SIZE.area();
    assert!(Pack::from_bytes("noise", &noisy(8).to_bytes().unwrap(), &limits).is_ok());
    let problem = Pack::from_bytes("noise", &noisy(9).to_bytes().unwrap(), &limits).unwrap_err();
    assert!(problem.message().contains("bytes of hit masks"), "{problem}");
}
