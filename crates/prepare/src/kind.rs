use sprigg_pack::{PackedSettings, SettingsKind};

use crate::{AssetError, Model};

/// Joins a map's id and a name, in the id of a tileset or picture that the map brings with it.
#[cfg(feature = "sources")]
pub(crate) const PART_MARK: char = '#';

/// What one of a tree's ids can stand for. Programs and materials have ids of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Kind {
    Sprite,
    Tileset,
    Map,
    World,
    Font,
    Emitter,
    Light,
}

#[doc(hidden)]
impl Kind {
    pub fn of(model: &Model) -> Self {
        match model {
            Model::Sheet(_) => Self::Sprite,
            Model::Tileset(_) => Self::Tileset,
            _ => unreachable!("a pack of this release has only sheets and tilesets"),
        }
    }

    pub const fn of_settings(settings: &PackedSettings) -> Self {
        match settings.kind {
            SettingsKind::Emitter => Self::Emitter,
            SettingsKind::Light => Self::Light,
        }
    }

    pub const fn noun(self) -> &'static str {
        match self {
            Self::Sprite => "sprite",
            Self::Tileset => "tileset",
            Self::Map => "map",
            Self::World => "world",
            Self::Font => "font",
            Self::Emitter => "emitter",
            Self::Light => "light",
        }
    }
}

/// Why looking for the `wanted` thing called `id` found none among the `known` ids.
pub fn failed_lookup<'a>(
    wanted: &'static str,
    id: &str,
    known: impl Iterator<Item = (&'a str, Kind)>,
) -> AssetError {
    // In order, so that of two names that are as close, the same one is always suggested.
    let mut known: Vec<_> = known.collect();
    known.sort_unstable_by_key(|&(id, _)| id);
    match known.iter().find(|(other, _)| *other == id) {
        Some((_, found)) => AssetError::wrong_kind(id, wanted, found.noun()),
        None => AssetError::not_found(wanted, id, known.iter().map(|&(id, _)| id)),
    }
}
