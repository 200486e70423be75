use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprigg_grid::{Anchor, PixelSize};
use sprigg_pack::{Asset, Model, Pack, Page};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::{FrameIndex, Sheet, Tag};

use crate::samples::{Dice, pages, read, small};

#[test]
fn everything_comes_back_and_equal_pages_come_back_shared() {
    let bytes = small().to_bytes().unwrap();
    let pack = read(&bytes).unwrap();
    assert_eq!(pack, small());
    assert!(Arc::ptr_eq(&pack.assets["game:hero"].pages[1], &pack.images["ui/logo.png"]));
    assert_eq!(pack.to_bytes().unwrap(), bytes);
}

#[test]
fn an_empty_pack_is_as_the_format_describes_it() {
    let words = ["nearest", "nearest", "none", "clamp_to_edge", "clamp_to_edge", "disabled"];
    let body = words.map(|word| [&(word.len() as u32).to_le_bytes(), word.as_bytes()].concat()).concat();
    let (header, section) =
        (b"\x89SPRIGG\n\x01\0\0\0\x01\0\0\0", [&b"PLCY\x4c\0\0\0\0\0\0\0"[..], &body].concat());
    let checksum = crc32fast::hash(&section).to_le_bytes();
    let whole = crc32fast::hash(&[&header[..], &checksum].concat()).to_le_bytes();
    assert_eq!(
        Pack::default().to_bytes().unwrap(),
        [&header[..], &section, &checksum, &whole, b"END."].concat()
    );
}

#[test]
fn a_page_that_compresses_as_far_as_any_can_comes_back() {
    let mut pack = Pack::default();
    pack.images
        .insert("a".into(), Page::whole(Image::filled(PixelSize::new(1024, 1024), Color::CLEAR)).into());
    let bytes = pack.to_bytes().unwrap();
    assert!(bytes.len() < (4 << 20) / 250);
    assert_eq!(read(&bytes).unwrap(), pack);
}

#[test]
fn a_clip_taken_from_another_sheets_tag_keeps_its_timing_and_facing() {
    let size = PixelSize::new(16, 16);
    let start = || Sheet::from_rects(size, [size.into()], Anchor::Center);
    let (mut lender, mut borrower) = (start(), start());
    lender.fill_durations(Duration::from_millis(7));
    lender.add_tag(Tag::new("idle", FrameIndex(0)..=FrameIndex(0)));
    let clip = lender.build().unwrap().clips()[0].clone();
    borrower.add_clip(clip.clone());
    borrower.add_clip(clip.clone().with_facing("east"));

    let mut pack = Pack::default();
    pack.assets.insert("a".into(), Asset::new(borrower.build().unwrap(), pages().into_iter().take(1)));
    let Model::Sheet(sheet) = &read(&pack.to_bytes().unwrap()).unwrap().assets["a"].model else { panic!() };
    assert_eq!(sheet.clip("idle").unwrap().timeline(), clip.timeline());
    assert_eq!(sheet.clip_facing("idle", "east").unwrap().timeline(), clip.timeline());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_sheets_come_back_and_their_order_leaves_no_trace(seeds: [u64; 3]) {
        let (mut forward, mut backward, shared) = (Pack::default(), Pack::default(), pages());
        for (first, last) in seeds.into_iter().zip(seeds.into_iter().rev()) {
            forward.assets.insert(first.to_string(), Asset::new(Dice(first).sheet(), pages()));
            backward.assets.insert(last.to_string(), Asset::new(Dice(last).sheet(), shared.clone()));
        }
        let bytes = forward.to_bytes().unwrap();
        prop_assert_eq!(&bytes, &backward.to_bytes().unwrap());
        prop_assert_eq!(read(&bytes).unwrap(), forward);
    }
}
