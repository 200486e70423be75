//! What reading a world, a map or a tileset gives.

use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_autotile::Signature;
use sprigg_diagnostic::Report;
use sprigg_grid::{CellIndex, MapRect};
use sprigg_pixels::{Color, Image};
use sprigg_tilemap::{Map, Properties, Tileset, World};

use crate::{FormatId, Imported};

/// A map, and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedMap {
    /// What the file turned out to be.
    pub format: FormatId,
    /// The map.
    pub map: Map,
    /// The size that the file states. Unlike [`Map::area`], it is there for an infinite map too.
    pub stated_area: MapRect,
    /// The images and origin of each of the map's tilesets, in the same order.
    pub tilesets: Vec<Arc<ImportedTileset>>,
    /// The global id that the file gives to each tileset's tile 0, if its format has such ids.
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

impl ImportedMap {
    /// A map that uses these tilesets, in this order, and has no image layers yet.
    pub fn new(mut map: Map, tilesets: Vec<Arc<ImportedTileset>>) -> Self {
        map.tilesets = tilesets.iter().map(|imported| Arc::clone(&imported.tileset)).collect();
        let (format, stated_area) = (FormatId("map"), map.area.unwrap_or_default());
        let (first_gids, images, encodings, files, named_files, warnings) = Default::default();
        Self {
            format,
            map,
            stated_area,
            tilesets,
            first_gids,
            images,
            encodings,
            files,
            named_files,
            warnings,
        }
    }
}

impl From<ImportedMap> for Imported {
    fn from(map: ImportedMap) -> Self {
        Self::Map(map.into())
    }
}

/// A world, with its maps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedWorld {
    /// What the file turned out to be.
    pub format: FormatId,
    /// Where its maps lie.
    pub world: World,
    /// The file's other worlds. Their levels are among `maps` too, and each has a name that no map has.
    pub others: Vec<World>,
    /// Pictures that the image layers of any map may show, besides [its own](ImportedMap::images).
    pub images: BTreeMap<String, ImportedImage>,
    /// Each map once, by the [name](sprigg_tilemap::Level::map) that its levels give.
    pub maps: BTreeMap<String, ImportedMap>,
    /// The source's path of every file that the world depends on, its own first.
    pub files: Vec<String>,
    /// The source's paths that properties name, in the files that were read for it. Nothing need be there.
    pub named_files: Vec<String>,
    /// What is suspect, in the world and in its maps. They have no warnings of their own.
    pub warnings: Report,
}

impl ImportedWorld {
    /// A world, and the maps that its levels name.
    pub fn new(world: World, maps: BTreeMap<String, ImportedMap>) -> Self {
        let (others, images, files, named_files, warnings) = Default::default();
        Self { format: FormatId("world"), world, others, images, maps, files, named_files, warnings }
    }
}

impl From<ImportedWorld> for Imported {
    fn from(world: ImportedWorld) -> Self {
        Self::World(world.into())
    }
}

/// A tileset, and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedTileset {
    /// What the file turned out to be.
    pub format: FormatId,
    /// What its file calls it.
    pub name: String,
    /// The source's path of its file, or `None` if it is part of a map.
    pub path: Option<String>,
    /// The tileset. Its cells are the file's tile ids.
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
    /// What each tile passes on to objects, which is without its class's defaults, and about its size in bytes.
    pub(crate) bequests: BTreeMap<CellIndex, (Properties, u64)>,
}

impl ImportedTileset {
    /// A tileset with the image of each of its pages.
    pub fn new(tileset: Tileset, images: Vec<ImportedImage>) -> Self {
        let (format, name, tileset) = (FormatId("tileset"), tileset.name().into(), Arc::new(tileset));
        let (path, wang_sets, probabilities, files, named_files, warnings, bequests) = Default::default();
        Self {
            format,
            name,
            path,
            tileset,
            images,
            wang_sets,
            probabilities,
            files,
            named_files,
            warnings,
            bequests,
        }
    }
}

impl From<ImportedTileset> for Imported {
    fn from(tileset: ImportedTileset) -> Self {
        Self::Tileset(tileset.into())
    }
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

impl From<Image> for ImportedImage {
    fn from(image: Image) -> Self {
        Self { path: None, color_key: None, image: Some(image) }
    }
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
