//! From Tiled's files to a [`Map`](sprigg_tilemap::Map) or a [`World`](sprigg_tilemap::World).

mod animation;
mod cells;
mod encoding;
mod files;
mod gids;
mod images;
mod job;
mod layers;
mod links;
mod map;
mod objects;
mod pictures;
mod project;
mod properties;
mod short;
mod syntax;
mod templates;
mod tileset;
mod values;
mod wang;
mod world;

use self::job::Job;
pub(crate) use self::links::links;
pub use self::short::{TiledOptions, read_tiled_map, read_tiled_map_with, read_tiled_tileset};
use crate::{
    Formats, Imported, ImportedImage, ImportedMap, ImportedTileset, ImportedWangSet, ImportedWorld, Probe,
};

/// The kinds of file that Tiled saves, in XML or JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TiledKind {
    /// `.tmx` or `.tmj`.
    Map,
    /// `.tsx` or `.tsj`.
    Tileset,
    /// An object template: `.tx` or `.tj`.
    Template,
    /// `.world`, which is always JSON.
    World,
    /// `.tiled-project`, likewise.
    Project,
}

impl TiledKind {
    /// Which of them a file is, by its content.
    pub fn detect(bytes: &[u8]) -> Option<Self> {
        Self::of_format(Formats::new().of(&Probe::new("", bytes))?.id().0)
    }

    /// The XML's root element, and the JSON's `type`.
    const fn root(self) -> &'static str {
        ["map", "tileset", "template", "world", "project"][self as usize]
    }

    fn of_format(id: &str) -> Option<Self> {
        [Self::Map, Self::Tileset, Self::Template, Self::World, Self::Project]
            .into_iter()
            .find(|kind| id.strip_prefix("tiled-") == Some(kind.root()))
    }
}

pub(crate) fn read_map(outer: &mut crate::Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let (map, named_files) = Job::run(outer, bytes, TiledKind::Map, map::read)?;
    Some(ImportedMap { named_files, ..map }.into())
}

pub(crate) fn read_tileset(outer: &mut crate::Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let (tileset, named_files) = Job::run(outer, bytes, TiledKind::Tileset, tileset::read)?;
    Some(ImportedTileset { named_files, path: Some(outer.path.into()), ..tileset }.into())
}

pub(crate) fn read_world(outer: &mut crate::Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let (world, named_files) = Job::run(outer, bytes, TiledKind::World, world::read)?;
    Some(ImportedWorld { named_files, ..world }.into())
}
