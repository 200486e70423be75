//! What is said of a tree or a pack, and its assets. The fields are the keys of the JSON.

use serde::Serialize;

use super::drawable::SheetDetails;
use super::font::FontDetails;
use super::map::MapDetails;
use super::settings::SettingsDetails;
use super::shader::{MaterialDetails, ProgramDetails};
use super::tileset::TilesetDetails;
use super::world::WorldDetails;

#[derive(Serialize)]
#[serde(tag = "kind", rename = "tree")]
pub(super) struct Tree {
    pub(super) path: String,
    pub(super) indexes: Vec<String>,
    pub(super) documents: Vec<String>,
    pub(super) assets: Vec<Item>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "pack")]
pub(super) struct Pack {
    pub(super) path: String,
    pub(super) pages: Vec<AtlasPage>,
    /// Of all atlas pages together, if there are any.
    pub(super) occupancy: Option<f64>,
    pub(super) images: Vec<WholeImage>,
    pub(super) files: Vec<String>,
    pub(super) assets: Vec<Item>,
}

#[derive(Serialize)]
pub(super) struct AtlasPage {
    pub(super) size: [u32; 2],
    pub(super) class: String,
    pub(super) pictures: u32,
    pub(super) occupancy: f64,
}

#[derive(Serialize)]
pub(super) struct WholeImage {
    pub(super) path: String,
    pub(super) size: [u32; 2],
}

#[derive(Serialize)]
pub(super) struct Item {
    /// A file that is in no tree has none.
    pub(super) id: Option<String>,
    pub(super) document: String,
    pub(super) description: Option<String>,
    #[serde(flatten)]
    pub(super) details: Details,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Details {
    Sheet(Box<SheetDetails>),
    Tileset(Box<TilesetDetails>),
    Map(Box<MapDetails>),
    World(WorldDetails),
    Font(Box<FontDetails>),
    Emitter(SettingsDetails),
    Light(SettingsDetails),
    Program(ProgramDetails),
    Material(MaterialDetails),
}

impl Item {
    pub(super) fn name(&self) -> &str {
        self.id.as_ref().unwrap_or(&self.document)
    }
}

impl Details {
    pub(super) const fn kind(&self) -> &'static str {
        match self {
            Self::Sheet(_) => "sheet",
            Self::Tileset(_) => "tileset",
            Self::Map(_) => "map",
            Self::World(_) => "world",
            Self::Font(_) => "font",
            Self::Emitter(_) => "emitter",
            Self::Light(_) => "light",
            Self::Program(_) => "program",
            Self::Material(_) => "material",
        }
    }

    pub(super) const fn is_shader(&self) -> bool {
        matches!(self, Self::Program(_) | Self::Material(_))
    }
}
