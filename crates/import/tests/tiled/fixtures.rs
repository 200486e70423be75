//! Small files to read. The JSON in `samples` is what Tiled 1.8.2 exports for the XML beside it.

use sprigg_diagnostic::Report;
use sprigg_grid::MapCell;
use sprigg_import::{ImportedMap, ImportedTileset, TiledOptions, read_tiled_map, read_tiled_tileset};
use sprigg_pixels::Color;
use sprigg_source::{Limits, Memory, Source};
use sprigg_tilemap::Tile;

pub(crate) const ODD_XML: &str = include_str!("samples/odd.tmx");
pub(crate) const ODD_JSON: &str = include_str!("samples/odd.tmj");
/// In the JSON of Tiled 1.1.
pub(crate) const ODD_OLD_JSON: &str = include_str!("samples/old.json");
/// With its tilesets embedded and its templates applied.
pub(crate) const ODD_DETACHED: &str = include_str!("samples/detached.tmj");

/// Eight tiles, from global id 1.
pub(crate) const GROUND: &str = r#"<tileset firstgid="1" name="ground" tilewidth="8" tileheight="8"><image source="ground.png"/></tileset>"#;

/// Magenta in its first column, and otherwise red.
pub(crate) fn png(width: u32, height: u32) -> Vec<u8> {
    let color = |x| if x == 0 { Color::rgb(255, 0, 255) } else { Color::rgb(255, 0, 0) };
    sprigg_testing::png(width, height, |x, _| color(x))
}

/// `file` as `main`, among the samples' parts.
pub(crate) fn tree(file: impl AsRef<[u8]>) -> Memory {
    Memory::new()
        .with("main", file.as_ref().to_vec())
        .with("ground.png", png(32, 16))
        .with("parts/chest.png", png(6, 10))
        .with("parts/chest.tx", &include_bytes!("samples/parts/chest.tx")[..])
        .with("parts/props.tsx", &include_bytes!("samples/parts/props.tsx")[..])
}

pub(crate) fn open(source: &dyn Source, path: &str) -> Result<ImportedMap, Report> {
    read_tiled_map(source, path, &TiledOptions::default(), &Limits::default())
}

pub(crate) fn open_tileset(source: &dyn Source, path: &str) -> Result<ImportedTileset, Report> {
    read_tiled_tileset(source, path, &TiledOptions::default(), &Limits::default())
}

pub(crate) fn read(file: impl AsRef<[u8]>) -> Result<ImportedMap, Report> {
    open(&tree(file), "main")
}

/// A map of 3 × 2 cells.
pub(crate) fn map(inside: &str) -> String {
    format!(
        "<map orientation=\"orthogonal\" width=\"3\" height=\"2\" tilewidth=\"8\" tileheight=\"8\">\n{inside}</map>"
    )
}

/// A map of [`GROUND`] with one layer.
pub(crate) fn layer(data: &str) -> String {
    map(&format!("{GROUND}<layer name=\"floor\">\n{data}</layer>"))
}

pub(crate) fn csv(cells: &str) -> String {
    layer(&format!(r#"<data encoding="csv">{cells}</data>"#))
}

/// A tileset of eight tiles.
pub(crate) fn tileset(inside: &str) -> ImportedTileset {
    let file =
        format!(r#"<tileset tilewidth="8" tileheight="8"><image source="ground.png"/>{inside}</tileset>"#);
    open_tileset(&tree(file), "main").unwrap()
}

/// From the first tile layer.
pub(crate) fn tile(imported: &ImportedMap, column: i32, row: i32) -> Option<Tile> {
    imported.map.layers.iter().find_map(|layer| layer.tiles()).unwrap().get(MapCell::new(column, row))
}

pub(crate) fn messages(report: &Report) -> Vec<&str> {
    report.iter().map(sprigg_diagnostic::Diagnostic::message).collect()
}
