//! The small form, which holds what the fast one does.

use std::io::Cursor;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprigg_grid::PixelSize;
use sprigg_pack::{Pack, PackForm, Page, codes};
use sprigg_pixels::{Color, Image};
use sprigg_source::Limits;

use crate::samples::read;

fn squeezed(pack: &Pack) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let shares = pack.write_to(&mut bytes, PackForm::Small, &|_| None).unwrap();
    // The header has 16 bytes, and the footer 8.
    assert_eq!(shares.iter().map(|share| share.bytes).sum::<u64>() + 24, bytes.get_ref().len() as u64);
    bytes.into_inner()
}

fn holding(image: Image) -> Pack {
    let mut pack = Pack::default();
    pack.images.insert("a.png".into(), Arc::new(Page::whole(image)));
    pack
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(16), ..ProptestConfig::default() })]

    #[test]
    fn a_whole_image_comes_back_exactly(
        width in 1..40_u32,
        height in 1..40_u32,
        colors in prop::collection::vec(any::<[u8; 4]>(), 1..600),
        slope in 0..3_u32,
        is_spread in any::<bool>(),
    ) {
        let mut image = Image::from_fn(PixelSize::new(width, height), |at| {
            let [red, green, blue, alpha] = colors[(at.x * at.y * 31 + at.x) as usize % colors.len()];
            let rise = |channel: u8| if slope == 0 { channel } else { (at.x * slope + at.y * 5) as u8 };
            Color::rgba(rise(red), rise(green), blue & 1, if alpha < 99 { 0 } else { alpha })
        });
        if is_spread {
            image.spread_color();
        }
        let pack = holding(image);
        prop_assert_eq!(read(&squeezed(&pack)).unwrap(), pack);
    }
}

#[test]
fn more_colours_than_a_palette_holds_come_back_too() {
    let pack = holding(Image::from_fn(PixelSize::new(257, 256), |at| {
        Color::rgb(at.x as u8, at.y as u8, (at.x >> 8) as u8)
    }));
    let bytes = squeezed(&pack);
    assert!(bytes.len() < 1000 && read(&bytes).unwrap() == pack, "{} bytes", bytes.len());
}

#[test]
fn a_bundle_is_refused_before_it_is_expanded_past_the_limits() {
    let mut pack = Pack::default();
    pack.files.insert("zeros.txt".into(), vec![0; 100_000].into());
    let (bytes, mut limits) = (squeezed(&pack), Limits::default());
    limits.pack_bytes = 50_000;
    assert!(bytes.len() < 500);
    assert_eq!(
        Pack::from_bytes("a", &bytes, &limits).unwrap_err().code(),
        sprigg_source::codes::LIMIT_EXCEEDED
    );
}

#[test]
fn no_changed_byte_with_a_mended_checksum_causes_a_panic() {
    let good = squeezed(&crate::stored::contents());
    let mut refused = 0;
    for at in (16..good.len() - 8).step_by(3) {
        let mut bytes = good.clone();
        bytes[at] ^= 0x55;
        let mut checksums = bytes[..16].to_vec();
        let mut start = 16;
        while start < good.len() - 8 {
            let end = start + 12 + u64::from_le_bytes(good[start + 4..][..8].try_into().unwrap()) as usize;
            let checksum = crc32fast::hash(&bytes[start..end]).to_le_bytes();
            bytes[end..][..4].copy_from_slice(&checksum);
            checksums.extend(checksum);
            start = end + 4;
        }
        bytes[start..][..4].copy_from_slice(&crc32fast::hash(&checksums).to_le_bytes());
        refused += usize::from(read(&bytes).is_err_and(|problem| problem.code() == codes::INVALID_PACK));
    }
    assert!(refused > good.len() / 6, "{refused} of {}", good.len() / 3);
}
