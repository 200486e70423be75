use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sprigg_diagnostic::Diagnostic;
use sprigg_grid::PixelSize;
use sprigg_material::{MaterialRecipe, ProgramRecipe, Sampling};
use sprigg_pixels::Image;
use sprigg_sheet::{Property, Sheet};
use sprigg_tilemap::{Map, Tileset, World};

use crate::wire::invalid;
use crate::{Deferred, FontModel};

/// What a `.sprigg` file holds. Paths are from the tree's root, with forward slashes.
///
/// Pages belong to whatever uses them. Equal pages are stored once, and are shared when read back.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pack {
    /// How pages are sampled unless a material says otherwise. They were laid out to suit it.
    pub sampling: Sampling,
    /// Sprites and tilesets, by id.
    pub assets: BTreeMap<String, PackedAsset>,
    /// Fonts, by id. None has the id of a sprite or tileset.
    pub fonts: BTreeMap<String, FontModel>,
    /// Tile maps, by id. None has the id of a sprite, tileset or font.
    pub maps: BTreeMap<String, PackedMap>,
    /// Worlds, by id, which nothing above has. Their levels name maps by id.
    pub worlds: BTreeMap<String, Arc<World>>,
    /// Emitters and lights, by id, which nothing above has.
    pub settings: BTreeMap<String, PackedSettings>,
    /// Shader programs, by id.
    pub programs: BTreeMap<String, ProgramRecipe>,
    /// Materials, by id. None has the id of a program.
    pub materials: BTreeMap<String, PackedMaterial>,
    /// Whole images, by path.
    pub images: BTreeMap<String, Arc<Page>>,
    /// The paths of images that were cut up into atlas pages and left out, so that a lookup can say so.
    pub consumed_images: BTreeSet<String>,
    /// Files that the game reads for itself, by path.
    pub files: BTreeMap<String, Deferred<Vec<u8>>>,
}

impl Pack {
    /// The version of the format that is written, and the newest that is read.
    pub const VERSION: u32 = 1;

    /// How a pack's file name ends, after the dot.
    pub const EXTENSION: &str = "sprigg";

    /// The bytes that every pack starts with.
    pub const MAGIC: [u8; 8] = *b"\x89SPRIGG\n";
}

/// A sprite or a tileset, with its pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PackedAsset {
    /// What it is.
    pub model: Model,
    /// The image of each of the model's pages, in order.
    pub pages: Vec<Arc<Page>>,
    /// The id of the material that draws it, if it names one.
    pub material: Option<String>,
}

impl PackedAsset {
    /// An asset that names no material.
    pub fn new(model: impl Into<Model>, pages: impl IntoIterator<Item = Arc<Page>>) -> Self {
        Self { model: model.into(), pages: pages.into_iter().collect(), material: None }
    }
}

/// The plain value behind an asset, whatever file it came from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Model {
    /// A sprite's frames and clips.
    Sheet(Arc<Sheet>),
    /// A tileset.
    Tileset(Arc<Tileset>),
}

impl From<Sheet> for Model {
    fn from(sheet: Sheet) -> Self {
        Self::Sheet(sheet.into())
    }
}

impl From<Tileset> for Model {
    fn from(tileset: Tileset) -> Self {
        Self::Tileset(tileset.into())
    }
}

/// A tile map. Its pixels belong to the tilesets and sprites that it names.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PackedMap {
    /// The map. Each of its image layers names a sprite by id, or nothing.
    pub map: Arc<Map>,
    /// The id of each of the map's tilesets, in order. Only the ids are stored: a map that is read
    /// back shares the tilesets of those assets, however they were packed.
    pub tilesets: Vec<String>,
}

impl PackedMap {
    /// A map, and the id of each of its tilesets.
    pub fn new(map: impl Into<Arc<Map>>, tilesets: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { map: map.into(), tilesets: tilesets.into_iter().map(Into::into).collect() }
    }
}

/// An emitter or a light, as the values that make it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PackedSettings {
    /// Which it is.
    pub kind: SettingsKind,
    /// Every field, by its key.
    pub values: Arc<BTreeMap<String, Property>>,
    /// What a light shines through.
    pub picture: Option<Arc<Page>>,
}

impl PackedSettings {
    /// One with no picture.
    pub fn new(kind: SettingsKind, values: BTreeMap<String, Property>) -> Self {
        Self { kind, values: values.into(), picture: None }
    }
}

/// What some [`PackedSettings`] make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingsKind {
    /// A particle emitter.
    Emitter,
    /// A light.
    Light,
}

crate::wire::numbered! { SettingsKind "settings" [Emitter, Light]; }

/// A material, and the program that it draws with.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PackedMaterial {
    /// The id of its program.
    pub program: String,
    /// Everything else about it.
    pub recipe: MaterialRecipe,
}

impl PackedMaterial {
    /// A material from its two parts.
    pub fn new(program: impl Into<String>, recipe: MaterialRecipe) -> Self {
        Self { program: program.into(), recipe }
    }
}

/// What becomes one texture. Its pixels may be [deferred](Deferred).
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    size: PixelSize,
    image: Deferred<Image>,
    /// What a packer put on it. A whole image has none.
    pub atlas: Option<AtlasUse>,
    /// Its normal map and its glow map. Each has its size and its layout, and is opaque, which packs far smaller.
    pub light_maps: [Option<Arc<Self>>; 2],
}

impl Page {
    /// An image that no packer has rearranged.
    pub const fn whole(image: Image) -> Self {
        Self { size: image.size(), image: Deferred::here(image), atlas: None, light_maps: [None, None] }
    }

    /// A page of an atlas.
    pub const fn packed(image: Image, atlas: AtlasUse) -> Self {
        Self {
            size: image.size(),
            image: Deferred::here(image),
            atlas: Some(atlas),
            light_maps: [None, None],
        }
    }

    /// A whole image of this size, which `read` gives whenever it is wanted.
    pub fn deferred(
        size: PixelSize,
        read: impl Fn() -> Result<Image, Diagnostic> + Send + Sync + 'static,
    ) -> Self {
        let image = Deferred::new(move || match read()? {
            image if image.size() == size => Ok(image),
            image => Err(invalid(format!("a page of {size} was read as an image of {}", image.size()))),
        });
        Self { size, image, atlas: None, light_maps: [None, None] }
    }

    /// Its width and height.
    pub const fn size(&self) -> PixelSize {
        self.size
    }

    /// Its pixels. If they have to be read, they are not kept.
    ///
    /// # Errors
    /// If they are not in memory and cannot be read, as when their file has been written over.
    pub fn read(&self) -> Result<Cow<'_, Image>, Diagnostic> {
        self.image.read()
    }

    /// Its pixels, which stay in memory from now on.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn keep(&self) -> Result<&Image, Diagnostic> {
        self.image.keep()
    }

    /// The share of it that is in use, from 0 to 1. All of a whole image is.
    pub fn occupancy(&self) -> f64 {
        self.atlas.as_ref().map_or(1.0, |atlas| atlas.pixels as f64 / self.size.area().max(1) as f64)
    }
}

/// How an atlas [`Page`] is filled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AtlasUse {
    /// The name of its pictures' atlas class.
    pub class: String,
    /// How many pictures it stores. Merged ones count once.
    pub pictures: u32,
    /// The pixels that they and their borders take.
    pub pixels: u64,
}

impl AtlasUse {
    /// So many pictures of a class, on so many pixels.
    pub fn new(class: impl Into<String>, pictures: u32, pixels: u64) -> Self {
        Self { class: class.into(), pictures, pixels }
    }
}
