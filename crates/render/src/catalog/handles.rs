use std::fmt;
use std::sync::Arc;

use sprigg_sheet::Sheet;
use sprigg_tilemap::Tileset;

use super::{Key, Lease};
use crate::{Material, Texture};

/// Names a [`Sprite`] in draws. It works while any handle to the sprite lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteId(pub(crate) Key);

/// Names a [`Tiles`] in draws. It works while any handle to the tiles lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TilesId(pub(crate) Key);

/// A sheet with its textures, ready to draw. Clones share it, and keep it in its catalog.
#[derive(Clone)]
pub struct Sprite {
    id: SpriteId,
    sheet: Arc<Sheet>,
    lease: Arc<Lease>,
}

impl Sprite {
    pub(super) fn new(lease: Lease, sheet: Arc<Sheet>) -> Self {
        Self { id: SpriteId(lease.key), sheet, lease: Arc::new(lease) }
    }

    /// The small `Copy` name to store in entities and give to draws.
    #[inline]
    pub const fn id(&self) -> SpriteId {
        self.id
    }

    /// Its frames, clips, views and orientations.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// The texture of each of the sheet's pages.
    pub fn pages(&self) -> &[Texture] {
        &self.lease.entry.pages
    }

    /// The material that it names, if any.
    pub fn material(&self) -> Option<&Material> {
        self.lease.entry.material.as_ref()
    }
}

/// A tileset with its texture, ready to draw. Clones share it, and keep it in its catalog.
#[derive(Clone)]
pub struct Tiles {
    id: TilesId,
    tileset: Arc<Tileset>,
    lease: Arc<Lease>,
}

impl Tiles {
    pub(super) fn new(lease: Lease, tileset: Arc<Tileset>) -> Self {
        Self { id: TilesId(lease.key), tileset, lease: Arc::new(lease) }
    }

    /// The small `Copy` name to give to draws.
    #[inline]
    pub const fn id(&self) -> TilesId {
        self.id
    }

    /// Its grid, animations and rules.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// The material that it names, if any.
    pub fn material(&self) -> Option<&Material> {
        self.lease.entry.material.as_ref()
    }
}

impl fmt::Debug for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sprite").field("id", &self.id).finish_non_exhaustive()
    }
}

impl fmt::Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tiles").field("id", &self.id).finish_non_exhaustive()
    }
}
