//! Pixel records and platform packs.
#![cfg(test)]
#![cfg(feature = "pixel-record")]

mod editing;
mod pictures;
mod platforms;
mod problems;
mod properties;
mod required;
mod writing;

use sprigg_diagnostic::Report;
use sprigg_import::{ImportedSheet, PixelRecord, SheetOptions, read_record, read_sheet};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::FrameIndex;
use sprigg_source::{Limits, Memory};

const ID: &str = "0123456789abcdef0123456789ABCDEF";

/// The data of one frame of visible layers. `mode` is JSON.
fn data(width: u32, height: u32, mode: &str, layers: &[&str]) -> String {
    let layers: Vec<_> =
        layers.iter().map(|pixels| format!(r#"{{"pixels":[{pixels}],"visible":true}}"#)).collect();
    format!(r#"{{"w":{width},"h":{height},"mode":{mode},"frames":[{{"layers":[{}]}}]}}"#, layers.join(","))
}

fn read(json: &str) -> Result<PixelRecord, Report> {
    read_record("a.json", json.as_bytes(), &Limits::default())
}

fn import(file: impl Into<Vec<u8>>, set: impl FnOnce(&mut SheetOptions)) -> Result<ImportedSheet, Report> {
    let mut options = SheetOptions::default();
    set(&mut options);
    read_sheet(&Memory::new().with("a.json", file.into()), "a.json", &options, &Limits::default())
}

fn picture(file: impl Into<Vec<u8>>, set: impl FnOnce(&mut SheetOptions)) -> Image {
    import(file, set).unwrap().frame_image(FrameIndex(0)).unwrap()
}

fn colors(file: impl Into<Vec<u8>>, set: impl FnOnce(&mut SheetOptions)) -> Vec<Color> {
    picture(file, set).pixels().collect()
}

/// Each problem's path and code.
fn summary(report: &Report) -> Vec<String> {
    report.iter().map(|problem| format!("{} {}", problem.path().unwrap_or("-"), problem.code())).collect()
}
