//! What reading Tiled's files gives.

use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_autotile::Signature;
use sprigg_diagnostic::Report;
use sprigg_grid::{CellIndex, MapRect};
use sprigg_pixels::{Color, Image};
use sprigg_tilemap::{Map, Properties, Tileset};

/// A map, and where it came from. Made by [`read_tiled_map`](super::read_tiled_map).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedMap {
    /// The map.
    pub map: Map,
    /// The size that the file states. Unlike [`Map::area`], it is there for an infinite map too.
    pub stated_area: MapRect,
    /// The images and origin of each of the map's tilesets, in the same order.
    pub tilesets: Vec<Arc<ImportedTileset>>,
    /// The global id that the file gives to each tileset's tile 0.
    pub first_gids: Vec<u32>,
    /// The pictures that image layers show, by the [name](sprigg_tilemap::ImageLayer::image) that each layer
    /// holds. That is the source's path of the file, with `#` and a number added if it is not enough.
    pub images: BTreeMap<String, ImportedImage>,
    /// How the tile layers are written, each way once: `xml`, `csv`, `array`, `base64`, `base64+zlib`,
    /// `base64+gzip` or `base64+zstd`.
    pub encodings: Vec<&'static str>,
    /// The source's path of every file that the map depends on, its own first.
    pub files: Vec<String>,
    /// The source's paths that properties name, in the files that were read for it. Nothing need be there.
    pub named_files: Vec<String>,
    /// What is suspect, in the map and in the files that were read for it.
    pub warnings: Report,
}

/// A tileset, and where it came from. Made by [`read_tiled_tileset`](super::read_tiled_tileset).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedTileset {
    /// What Tiled calls it.
    pub name: String,
    /// The source's path of its file, or `None` if it is part of a map.
    pub path: Option<String>,
    /// The tileset. Its cells are Tiled's tile ids.
    pub tileset: Arc<Tileset>,
    /// Its pages: one for a grid, and each distinct image once for a collection.
    pub images: Vec<ImportedImage>,
    /// Its Wang sets as they were labelled, in the file's order.
    pub wang_sets: Vec<ImportedWangSet>,
    /// The probability of each tile that states one, in order of cells.
    pub probabilities: Vec<(CellIndex, f64)>,
    /// The source's path of every file that was read for it: its own, if it has one, and then its images.
    pub files: Vec<String>,
    /// The source's paths that properties name, in the files that were read for it. Nothing need be there.
    pub named_files: Vec<String>,
    /// What is suspect.
    pub warnings: Report,
}

/// The image of a tileset, a tile or an image layer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedImage {
    /// The source's path of its file, or `None` if that is missing or the image is embedded.
    pub path: Option<String>,
    /// The colour that stands for transparency in the file.
    pub color_key: Option<Color>,
    /// Its pixels, with the colour key already made clear, or `None` if it is missing.
    pub image: Option<Image>,
}

/// What a Wang set says besides its rule, which holds only the tiles that may be chosen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedWangSet {
    /// The name of its rule in the tileset.
    pub rule: String,
    /// Its class, or nothing.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// The custom properties of each of the rule's terrains.
    pub terrain_properties: Vec<Properties>,
    /// The terrain of every labelled tile as it is drawn, even if its probability is 0, in order of cells.
    pub labels: Vec<(CellIndex, Signature)>,
}
