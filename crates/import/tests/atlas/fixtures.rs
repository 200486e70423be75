use std::time::Duration;

use sprigg_diagnostic::{Code, Report};
use sprigg_grid::PixelPoint;
use sprigg_import::{ImportedSheet, SheetOptions, read_sheet};
use sprigg_pixels::Color;
use sprigg_sheet::{FrameIndex, Player, Sheet};
use sprigg_source::{Limits, Memory};

/// The colour of [`png`] at a place. No two are alike, so any slip or turn shows.
pub(crate) fn ink(x: u32, y: u32) -> Color {
    Color::rgb(x as u8, y as u8, 7)
}

pub(crate) fn png(width: u32, height: u32) -> Vec<u8> {
    sprigg_testing::png(width, height, ink)
}

/// `hero.json`, beside a `hero.png` of 64 × 64.
pub(crate) fn tree(json: &str) -> Memory {
    Memory::new().with("hero.json", json.as_bytes().to_vec()).with("hero.png", png(64, 64))
}

pub(crate) fn open(tree: &Memory, path: &str) -> Result<ImportedSheet, Report> {
    open_with(tree, path, |_| {})
}

pub(crate) fn open_with(
    tree: &Memory,
    path: &str,
    set: impl FnOnce(&mut SheetOptions),
) -> Result<ImportedSheet, Report> {
    let mut options = SheetOptions::default();
    set(&mut options);
    read_sheet(tree, path, &options, &Limits::default())
}

pub(crate) fn load(json: &str) -> ImportedSheet {
    open(&tree(json), "hero.json").unwrap()
}

#[track_caller]
pub(crate) fn assert_refused(result: Result<ImportedSheet, Report>, code: Code, words: &str) {
    let report = result.unwrap_err();
    assert_eq!(report.codes(), [code], "{report}");
    assert!(report.to_string().contains(words), "{report}");
}

/// An Aseprite export of frames of 4 × 4 in a row, 100 ms each, with these members in `meta`.
pub(crate) fn strip(frames: u32, meta: &str) -> String {
    let frames = (0..frames).map(|at| format!(r#"{{"filename": "w {at}", {}, "duration": 100}}"#, cell(at)));
    let frames = frames.collect::<Vec<_>>().join(",\n");
    let comma = if meta.is_empty() { "" } else { "," };
    format!(r#"{{"frames": [{frames}], "meta": {{"app": "https://www.aseprite.org/"{comma} {meta}}}}}"#)
}

pub(crate) fn cell(at: u32) -> String {
    format!(r#""frame": {{"x": {}, "y": 0, "w": 4, "h": 4}}"#, at * 4)
}

/// The frames shown at 100 ms intervals, until the clip ends or there are `most`.
pub(crate) fn played(sheet: &Sheet, clip: &str, most: usize) -> Vec<u32> {
    let length = sheet.clip(clip).unwrap().timeline().total_duration();
    let count = length.map_or(most, |length| most.min(length.as_millis() as usize / 100));
    let mut player = Player::new(sheet, clip).unwrap();
    let show = |_| {
        let frame = player.frame().0;
        player.advance(sheet, Duration::from_millis(100));
        frame
    };
    (0..count).map(show).collect()
}

pub(crate) fn names(sheet: &Sheet) -> Vec<&str> {
    sheet.frames().iter().map(|frame| frame.name.as_deref().unwrap()).collect()
}

pub(crate) fn pixel(imported: &ImportedSheet, frame: u32, x: u32, y: u32) -> Color {
    imported.frame_image(FrameIndex(frame)).unwrap().get(PixelPoint::new(x, y)).unwrap()
}

/// A frame, with the place on [`png`] of each pixel as two digits, or `..` if it is clear. `/` parts the rows.
#[cfg(feature = "atlas-text")]
pub(crate) fn places(imported: &ImportedSheet, name: &str) -> String {
    let image = imported.frame_image(imported.sheet.frame_named(name).unwrap()).unwrap();
    let place = |color: Color| if color.a == 0 { "..".into() } else { format!("{}{}", color.r, color.g) };
    let all: Vec<_> = image.pixels().map(place).collect();
    all.chunks(image.size().width as usize).map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ")
}
