//! Native Aseprite files: real ones, ones written here to hold one feature each, and damaged ones.
#![cfg(test)]
#![cfg(feature = "aseprite")]

mod blending;
#[cfg(feature = "png")]
mod corpus;
mod damage;
mod layers;
mod timeline;
mod writer;

use sprigg_diagnostic::Report;
use sprigg_import::{ImportedSheet, SheetOptions, read_sheet};
use sprigg_pixels::Color;
use sprigg_sheet::FrameIndex;
use sprigg_source::{Limits, Memory};

fn read_with(file: &[u8], options: &SheetOptions, limits: &Limits) -> Result<ImportedSheet, Report> {
    read_sheet(&Memory::new().with("test.aseprite", file.to_vec()), "test.aseprite", options, limits)
}

fn read(file: &[u8]) -> Result<ImportedSheet, Report> {
    read_with(file, &SheetOptions::default(), &Limits::default())
}

fn knight() -> Vec<u8> {
    std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics/aseprite/knight.aseprite")).unwrap()
}

fn pixels(imported: &ImportedSheet, frame: u32) -> Vec<Color> {
    imported.frame_image(FrameIndex(frame)).unwrap().pixels().collect()
}

/// A seeded source of numbers (`SplitMix64`).
fn random(mut state: u64) -> impl FnMut() -> u32 {
    move || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
    }
}

#[test]
fn the_first_frames_palette_is_read_in_order() {
    let colors = [Color::BLACK, Color::rgba(1, 2, 3, 4), Color::WHITE];
    let first = [writer::palette(0, &colors[..2]), writer::palette(2, &colors[2..])];
    let file = writer::DOT.file(&[&first, &[writer::palette(0, &[Color::WHITE])]]);
    let read = |bytes| sprigg_import::read_aseprite_palette("a.ase", bytes, &Limits::default());
    assert_eq!(read(&file).unwrap(), colors);
    assert!(read(&file[..140]).unwrap_err().to_string().contains("a.ase"));
}
