use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprigg_grid::{Anchor, PixelSize};
use sprigg_pack::{FontModel, Model, Pack, PackedAsset, Page};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::{FrameIndex, Sheet, Tag};
use sprigg_text::BitmapRules;

use crate::samples::{Dice, bitmap_font, pages, read, small};

#[test]
fn everything_comes_back_and_equal_pages_come_back_shared() {
    let bytes = small().to_bytes().unwrap();
    let pack = read(&bytes).unwrap();
    assert_eq!(pack, small());
    assert!(Arc::ptr_eq(&pack.assets["game:hero"].pages[1], &pack.images["ui/logo.png"]));
    assert_eq!(pack.to_bytes().unwrap(), bytes);
}

#[test]
fn a_file_that_fonts_share_is_stored_once_and_comes_back_shared() {
    let bytes = small().to_bytes().unwrap();
    assert_eq!(bytes.windows(4).filter(|word| word == b"sans").count(), 1);
    let fonts = read(&bytes).unwrap().fonts;
    let (FontModel::Outline(title), FontModel::Outline(body)) = (&fonts["ui:title"], &fonts["ui:body"])
    else {
        panic!()
    };
    assert!(Arc::ptr_eq(&title.faces[1].file, &body.faces[0].file));
}

#[test]
fn a_bitmap_font_is_as_the_format_describes_it() {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let floats = |floats: &[f32]| floats.iter().flat_map(|float| float.to_le_bytes()).collect::<Vec<_>>();
    for (number, rules) in [(0, BitmapRules::Unicode), (1, BitmapRules::Ascii)] {
        let (mut pack, page) =
            (Pack::default(), Image::filled(PixelSize::new(2, 1), Color::rgba(1, 2, 3, 4)));
        pack.fonts.insert("a".into(), bitmap_font(rules, Some(page)));
        let head =
            [b"\x01\0\0\0a".to_vec(), floats(&[7.0, 9.5, 6.0]), b"\x04\0\0\0Tiny".to_vec(), vec![number]];
        let pages = [words(&[1, 2, 1]), vec![0], words(&[8, 0]), [1, 2, 3, 4].repeat(2)];
        let glyphs = [words(&[1, 65]), vec![0], words(&[0, 1, 0, 1, 1]), floats(&[-1.0, 3.0, 2.5])];
        let body = [head.concat(), pages.concat(), glyphs.concat(), words(&[1, 65, 0x6771]), floats(&[-0.5])]
            .concat();
        let section = [&b"BFNT"[..], &(body.len() as u64).to_le_bytes(), &body].concat();
        let bytes = pack.to_bytes().unwrap();
        assert!(bytes[..bytes.len() - 12].ends_with(&section));
        assert_eq!(read(&bytes).unwrap(), pack);
    }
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
    pack.assets.insert("a".into(), PackedAsset::new(borrower.build().unwrap(), pages().into_iter().take(1)));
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
            forward.assets.insert(first.to_string(), PackedAsset::new(Dice(first).sheet(), pages()));
            backward.assets.insert(last.to_string(), PackedAsset::new(Dice(last).sheet(), shared.clone()));
        }
        let bytes = forward.to_bytes().unwrap();
        prop_assert_eq!(&bytes, &backward.to_bytes().unwrap());
        prop_assert_eq!(read(&bytes).unwrap(), forward);
    }
}
