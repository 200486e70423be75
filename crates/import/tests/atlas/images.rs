//! Plain images, grids and numbered sequences.

use std::time::Duration;

use sprigg_diagnostic::Report;
use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_import::{FormatId, GridOptions, ImportedSheet, codes, decode_image, encode_png};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::FrameIndex;
use sprigg_source::{Limits, Memory};

use crate::fixtures::{assert_refused, ink, names, open, open_with, pixel, png};

#[test]
fn an_image_is_one_frame() {
    let imported =
        open(&Memory::new().with("a_1.png", png(5, 3)).with("a_2.png", png(5, 3)), "a_1.png").unwrap();
    assert_eq!((imported.format, imported.sheet.frames().len()), (FormatId("image"), 1));
    assert_eq!(imported.sheet.frames()[0].duration, Some(Duration::from_millis(100)));
    assert_eq!(imported.frame_image(FrameIndex(0)), imported.pages[0].image);
}

fn cut(width: u32, margin: u32, spacing: u32, count: Option<u32>) -> Result<ImportedSheet, Report> {
    let mut grid = GridOptions::new(PixelSize::new(width, 3));
    (grid.margin, grid.spacing, grid.count) = (margin, spacing, count);
    open_with(&Memory::new().with("a.png", png(18, 11)), "a.png", |it| it.grid = Some(grid))
}

#[test]
fn a_grid_has_margin_spacing_and_count() {
    let imported = cut(4, 2, 1, None).unwrap();
    assert_eq!(imported.sheet.frames().len(), 6);
    assert_eq!(imported.sheet.picture(FrameIndex(5)).unwrap().rect(), PixelRect::new(12, 6, 4, 3));
    assert_eq!(pixel(&imported, 1, 0, 0), ink(7, 2));
    assert_eq!(cut(4, 2, 1, Some(4)).unwrap().sheet.frames().len(), 4);
    assert_eq!(cut(4, 0, 0, None).unwrap().sheet.frames().len(), 12);
}

/// The warnings for frames of 16 x 16, in an image whose visible pixels are those that `shows` picks.
fn leftovers(size: (u32, u32), (margin, spacing): (u32, u32), shows: fn(PixelPoint) -> bool) -> String {
    let image =
        Image::from_fn(
            PixelSize::new(size.0, size.1),
            |at| if shows(at) { Color::WHITE } else { Color::CLEAR },
        );
    let mut grid = GridOptions::new(PixelSize::new(16, 16));
    (grid.margin, grid.spacing) = (margin, spacing);
    let files = Memory::new().with("a.png", encode_png(&image).unwrap());
    let imported = open_with(&files, "a.png", |it| it.grid = Some(grid)).unwrap();
    let warnings: String = imported.warnings.iter().map(ToString::to_string).collect();
    assert_eq!(imported.refuse_losses().is_ok(), warnings.is_empty());
    warnings
}

#[test]
fn only_visible_pixels_beyond_the_cells_and_their_gaps_are_a_remainder() {
    assert_eq!(leftovers((40, 20), (0, 0), |at| at.x < 32 && at.y < 16), "");
    assert_eq!(leftovers((2 + 17 + 17 + 2, 2 + 16 + 2), (2, 1), |_| true), "");
    assert!(leftovers((40, 20), (0, 0), |at| at == PixelPoint::new(39, 0)).contains("at the right of"));
    assert!(leftovers((40, 20), (0, 0), |at| at == PixelPoint::new(0, 16)).contains("at the bottom of"));
    // With a margin only at the top left, the last column does not fit.
    assert!(leftovers((1 + 32, 18), (1, 0), |_| true).contains("at the right of"));
}

#[test]
fn a_remainder_is_told_which_grids_would_fit() {
    let solid = leftovers((63, 31), (0, 0), |_| true);
    assert!(solid.contains("would fit: 21x31, 9x31, 21x1; or"), "{solid}");
    let gutters = leftovers((63, 31), (0, 0), |at| at.x % 16 != 15 && at.y % 16 != 15);
    assert!(gutters.contains("would fit: 15x15 with spacing 1,"), "{gutters}");
}

#[test]
fn a_grid_must_fit() {
    assert_refused(cut(4, 2, 1, Some(7)), codes::INVALID_SHEET, "holds 6 frames");
    for result in
        [cut(4, 0, 0, Some(0)), cut(0, 0, 0, None), cut(19, 0, 0, None), cut(4, u32::MAX, u32::MAX, None)]
    {
        assert_refused(result, codes::INVALID_SHEET, "check the grid's");
    }
}

fn sequence(files: &[(&str, u32, u32)]) -> Result<ImportedSheet, Report> {
    let tree: Memory = files.iter().map(|&(path, width, height)| (path, png(width, height))).collect();
    let imported = open_with(&tree, files[0].0, |it| it.sequence = true)?;
    for (at, name) in (0..).zip(names(&imported.sheet)) {
        let &(_, width, height) = files.iter().find(|file| file.0.ends_with(name)).unwrap();
        let expected = decode_image(name, &png(width, height), &Limits::default()).ok();
        assert_eq!(imported.frame_image(FrameIndex(at)), expected);
    }
    Ok(imported)
}

#[test]
fn a_sequence_is_in_numerical_order_with_gaps_and_unequal_sizes() {
    let imported = sequence(&[
        ("r/w_10.png", 2, 5),
        ("r/w_2.png", 3, 1),
        ("r/w_007.PNG", 2, 5),
        ("r/w_0.png", 4, 4),
        ("r/x_1.png", 1, 1),
        ("r/w_3.bak", 1, 1),
        ("r/old/w_4.png", 1, 1),
    ])
    .unwrap();
    assert_eq!(names(&imported.sheet), ["w_0.png", "w_2.png", "w_007.PNG", "w_10.png"]);
    assert_eq!((imported.format, imported.pages.len()), (FormatId("image-sequence"), 1));
    assert_eq!((imported.sheet.pictures().len(), imported.files.len()), (3, 4));
    assert_eq!(
        names(&sequence(&[("w (10).png", 1, 1), ("w (9).png", 1, 2)]).unwrap().sheet),
        ["w (9).png", "w (10).png"]
    );
}

#[test]
fn a_sequence_wraps_and_takes_more_pages() {
    let imported =
        sequence(&[("0.png", 1500, 2), ("1.png", 1400, 3), ("2.png", 2100, 1), ("3.png", 5, 5)]).unwrap();
    assert_eq!(imported.sheet.pages(), [(1500, 5), (2100, 1), (5, 5)].map(|(w, h)| PixelSize::new(w, h)));
}

#[test]
fn thin_frames_do_not_make_a_vast_empty_page() {
    let imported = sequence(&[("0.png", 1, 2000), ("1.png", 2000, 1)]).unwrap();
    assert_eq!(imported.sheet.pages().iter().map(|page| page.area()).sum::<u64>(), 4000);
}

#[test]
fn a_sequence_needs_distinct_numbers() {
    assert_refused(sequence(&[("w.png", 1, 1)]), codes::INVALID_SHEET, "must end in a number");
    assert_refused(sequence(&[("1.png", 1, 1), ("01.png", 1, 1)]), codes::INVALID_SHEET, "same number");
}

#[test]
fn every_damaged_file_of_a_sequence_is_reported() {
    let files = Memory::new().with("1.png", png(1, 1)).with("2.png", Vec::new()).with("3.png", Vec::new());
    assert_eq!(
        open_with(&files, "1.png", |it| it.sequence = true).unwrap_err().codes(),
        [codes::NOT_AN_IMAGE; 2]
    );
}

#[test]
fn a_sequence_includes_the_opened_file_where_it_is_not_listed() {
    assert_eq!(names(&sequence(&[("../w_1.png", 2, 2)]).unwrap().sheet), ["w_1.png"]);
}

/// libwebp wrote the file.
#[cfg(feature = "webp")]
#[test]
fn an_animated_webp_has_its_frames_times_and_plays() {
    use sprigg_pixels::Color;
    let files = Memory::new().with("a.webp", include_bytes!("../fixtures/blink.webp").as_slice());
    let read = open(&files, "a.webp").unwrap();
    let times: Vec<_> = read.sheet.frames().iter().map(|frame| frame.duration.unwrap().as_millis()).collect();
    assert_eq!(
        (times, read.sheet.clip("play").unwrap().timeline().total_duration().unwrap().as_millis()),
        (vec![40, 70], 220)
    );
    assert_eq!(
        [0, 1].map(|frame| pixel(&read, frame, 1, 0)),
        [Color::rgb(255, 0, 0), Color::rgba(0, 0, 255, 128)]
    );
    assert_eq!(pixel(&read, 1, 0, 0).a, 0);
}
