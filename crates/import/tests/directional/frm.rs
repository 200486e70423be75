use std::num::NonZeroU16;

use sprigg_grid::PixelSize;
use sprigg_import::{FormatId, ImportedSheet, codes};
use sprigg_pixels::Color;
use sprigg_sheet::FrameIndex;
use sprigg_source::Memory;

use crate::fixtures::{
    assert_refused, assert_says, colors, frm, millis, motions, offsets, open, open_with, palette, set_word,
    shown, six_directions, tree,
};

fn load(file: Vec<u8>) -> ImportedSheet {
    open(&tree("").with("b.frm", file), "b.frm").unwrap()
}

/// The files of a split set. File `d` shows colour `d + 1`, and has the offset (d + 20, 0) in `slot(d)`.
fn split(files: &[u8], slot: fn(usize) -> usize) -> Memory {
    let mut tree = tree("");
    for &at in files {
        let mut file = frm(if at == 0 { 5 } else { 50 }, &[&[at + 1]]);
        file[0x0a..0x22].fill(0);
        set_word(&mut file, 0x0a + 2 * slot(at.into()), u16::from(at) + 20);
        tree.insert(&format!("HERO.FR{at}"), file);
    }
    tree
}

#[test]
fn six_directions_have_their_own_offsets_and_motions() {
    let imported = load(six_directions());
    assert_eq!((imported.format, imported.sheet.direction_count()), (FormatId("frm"), 6));
    assert_eq!(shown(&imported), [1, 2, 11, 12, 21, 22, 31, 32, 41, 42, 51, 52]);
    assert_eq!(offsets(&imported), (0..12).map(|at| (at / 2 + 1, -10 - at / 2)).collect::<Vec<_>>());
    assert_eq!(motions(&imported)[2..4], [(11, -11), (12, -12)]);
    assert_eq!(millis(&imported), [83, 83]);
}

#[test]
fn rows_run_from_the_top_and_index_0_is_clear() {
    let mut file = frm(0, &[&[0]]);
    file[74..].copy_from_slice(&[0, 1, 2, 63, 64, 255]);
    let imported = load(file);
    let image = imported.frame_image(FrameIndex(0)).unwrap();
    let opaque = [(4, 0), (8, 0), (252, 0), (0, 4), (252, 12)].map(|(r, g)| Color::rgb(r, g, 0));
    assert_eq!(image.size(), PixelSize::new(3, 2));
    assert_eq!(image.pixels().collect::<Vec<_>>(), [&[Color::CLEAR][..], &opaque].concat());
    assert_eq!((imported.sheet.direction_count(), imported.sheet.timeline().is_none()), (1, true));
}

#[test]
fn a_frame_without_pixels_is_clear() {
    let mut file = frm(10, &[&[1]]);
    set_word(&mut file, 62, 0);
    assert_eq!(colors(&load(file)), [Color::CLEAR]);
}

#[test]
fn six_directions_spread_over_eight() {
    let asking =
        |count| open_with(&tree(""), "six.frm", |options| options.directions = NonZeroU16::new(count));
    let eight = asking(8).unwrap();
    assert_eq!(shown(&eight).into_iter().step_by(2).collect::<Vec<_>>(), [1, 11, 21, 21, 31, 41, 51, 51]);
    assert_eq!((offsets(&eight)[6], eight.sheet.pictures().len()), ((3, -12), 12));
    assert_eq!(shown(&asking(1).unwrap()), [1, 2]);
    assert_refused(asking(4), codes::INVALID_SHEET, "1, 6 or 8");
}

#[test]
fn the_action_frame_is_marked_in_every_direction() {
    let with_action = |frame| {
        let mut file = six_directions();
        set_word(&mut file, 6, frame);
        file
    };
    let marks = |imported: &ImportedSheet| {
        imported.sheet.all_frames().iter().map(|it| it.marks.concat()).collect::<Vec<_>>()
    };
    assert_eq!(marks(&load(with_action(1))), ["", "action"].repeat(6));
    assert_eq!(marks(&load(with_action(0))), [""; 12]);
    assert_says(&load(with_action(2)).warnings, codes::ODD_FRM, "past the last frame");
    assert_eq!(
        marks(&open(&tree("frm=b.frm").with("b.frm", with_action(1)), "a.fofrm").unwrap()),
        ["", "action"]
    );
}

#[test]
fn a_split_set_takes_its_rate_from_the_first_file_and_offsets_from_either_slot() {
    for slot in [|at| at, |_| 0] {
        let imported = open(&split(&[0, 1, 2, 3, 4, 5], slot), "HERO.FR0").unwrap();
        assert_eq!((shown(&imported), millis(&imported)), (vec![1, 2, 3, 4, 5, 6], vec![200]));
        assert_eq!(offsets(&imported), (20..26).map(|x| (x, 0)).collect::<Vec<_>>());
        assert_eq!(imported.files.len(), 7);
    }
}

#[test]
fn a_split_set_is_one_file_or_all_six() {
    let set = |files| split(files, |at| at);
    assert_eq!(shown(&open(&set(&[0]), "HERO.FR0").unwrap()), [1]);
    assert_says(&open(&set(&[0, 2]), "HERO.FR0").unwrap().warnings, codes::ODD_FRM, "HERO.fr1");
    let gapped = set(&[0, 1, 2, 4, 5]);
    assert_refused(open(&gapped, "HERO.FR0"), codes::BROKEN_FRM, "holds direction 3");
    assert_refused(open(&gapped, "HERO.FR4"), codes::NOT_A_SHEET, "HERO.fr0");
    assert_refused(open(&gapped.with("HERO.FR3", vec![0; 9]), "HERO.FR0"), codes::BROKEN_FRM, "HERO.FR3");
}

#[test]
fn the_nearest_palette_wins() {
    let mut tree = Memory::new().with("art/critters/a.frm", frm(10, &[&[1]])).with("mine.pal", vec![9; 768]);
    let path = "art/critters/a.frm";
    assert_refused(open(&tree, path), codes::MISSING_PALETTE, "art/critters/a.pal");
    for (level, name) in
        (1..).zip(["COLOR.PAL", "art/color.pal", "art/critters/color.pal", "art/critters/A.pal"])
    {
        tree.insert(name, vec![level; 33_536]);
        let imported = open(&tree, path).unwrap();
        assert_eq!((shown(&imported), &*imported.files[1]), (vec![level], name));
    }
    let given = |name: &str| open_with(&tree, path, |options| options.palette = Some(name.into()));
    assert_eq!(shown(&given("mine.pal").unwrap()), [9]);
    assert_refused(given("gone.pal"), sprigg_source::codes::FILE_NOT_FOUND, "gone.pal");
}

#[test]
fn a_missing_palette_can_be_allowed() {
    let tree = Memory::new().with("a.frm", six_directions()).with("b.fofrm", b"frm=a.frm".as_slice());
    for path in ["a.frm", "b.fofrm"] {
        let imported = open_with(&tree, path, |options| options.allow_missing_images = true).unwrap();
        assert_says(&imported.warnings, codes::MISSING_PALETTE, "`palette` option");
        assert_eq!(imported.sheet.picture(FrameIndex(1)).unwrap().logical_size(), PixelSize::new(3, 2));
        assert_eq!(imported.frame_image(FrameIndex(1)), None);
    }
}

#[test]
fn odd_palettes_are_read_or_explained() {
    let with = |palette: Vec<u8>| open(&tree("").with("six.pal", palette), "six.frm");
    let wide = with(vec![200; 768]).unwrap();
    assert_eq!(colors(&wide)[0], Color::rgb(200, 200, 200));
    assert_says(&wide.warnings, codes::ODD_FRM, "above 63");
    let mut unused_end = palette();
    unused_end[229 * 3..].fill(255);
    assert_eq!(shown(&with(unused_end).unwrap())[..2], [1, 2]);
    assert_refused(with(vec![0; 767]), codes::BROKEN_FRM, "cut short");
    assert_refused(with(b"JASC-PAL\n".repeat(100)), codes::BROKEN_FRM, "JASC");
}

#[test]
fn colors_cycle_only_on_request_and_only_in_a_still() {
    let cycled =
        |file| open_with(&tree("").with("b.frm", file), "b.frm", |it| it.cycle_colors = true).unwrap();
    let slime = cycled(frm(0, &[&[230]]));
    assert_eq!(
        (shown(&slime), millis(&slime)),
        ([230, 229, 232, 231].map(|at| at % 64).into(), vec![200; 4])
    );
    assert_eq!(motions(&slime), [(230, -230), (0, 0), (0, 0), (0, 0)]);
    let reds = [254, 210, 165, 120, 75, 45, 90, 135, 180, 225].map(|red| Color::rgb(red, 0, 0));
    assert_eq!(colors(&cycled(frm(0, &[&[254]]))), reds);
    let mut mixed = frm(0, &[&[229]]);
    mixed[75..77].copy_from_slice(&[243, 253]);
    assert_eq!(millis(&cycled(mixed)), [142; 60]);
    assert_eq!(shown(&load(frm(0, &[&[230]]))).len(), 1);
    assert_eq!(shown(&cycled(frm(0, &[&[228]]))).len(), 1);
    assert_eq!(shown(&cycled(frm(0, &[&[230, 230]]))), [230 % 64; 2]);
}
