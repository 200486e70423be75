//! LDtk's projects.
#![cfg(test)]
#![cfg(all(feature = "aseprite", feature = "ldtk", feature = "png"))]

mod corpus;
mod damage;
#[path = "../../../autotile/tests/autotile/plain_loop.rs"]
mod plain_loop;
mod reading;

use sprigg_diagnostic::Report;
use sprigg_import::{Formats, Imported, ImportedWorld, Importer};
use sprigg_pixels::Color;
use sprigg_source::{Limits, Memory};

const KEEP: &str = include_str!("samples/keep.ldtk");
const CELLAR: &str = include_str!("samples/cellar.ldtkl");

fn files(project: &str) -> Memory {
    let png = sprigg_testing::png(16, 16, |x, _| Color::rgba(9, 9, 9, if x == 0 { 0 } else { 255 }));
    let files = Memory::new()
        .with("keep.ldtk", project.as_bytes().to_vec())
        .with("levels/cellar.ldtkl", CELLAR.as_bytes());
    ["a.png", "b.png", "parts/chest.png", "color.pal"]
        .into_iter()
        .fold(files, |all, path| all.with(path, png.clone()))
}

fn open_with(files: &Memory, limits: &Limits) -> Result<ImportedWorld, Report> {
    match Importer::new(&Formats::new(), files, limits).open("keep.ldtk")? {
        Imported::World(world) => Ok(*world),
        other => panic!("{other:?}"),
    }
}

fn open(project: &str) -> Result<ImportedWorld, Report> {
    open_with(&files(project), &Limits::default())
}

/// The sample with one change.
fn changed(from: &str, to: &str) -> String {
    assert!(KEEP.contains(from), "{from}");
    KEEP.replacen(from, to, 1)
}
