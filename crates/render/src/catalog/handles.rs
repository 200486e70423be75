use std::fmt;
use std::sync::Arc;

use sprigg_sheet::Sheet;
use sprigg_tilemap::Tileset;

use super::{Entry, Key, Lease};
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
    entry: Arc<Entry>,
    lease: Arc<Lease>,
}

impl Sprite {
    pub(super) fn new(lease: Lease, entry: Arc<Entry>, sheet: Arc<Sheet>) -> Self {
        Self { id: SpriteId(lease.key), sheet, entry, lease: Arc::new(lease) }
    }

    /// A handle with the same id that describes the art as last [replaced](crate::Catalog::replace_sprite).
    #[must_use]
    pub fn latest(&self) -> Self {
        let newest = self.lease.entry().and_then(|entry| Some((entry.sheet().ok()?.clone(), entry)));
        let (sheet, entry) = newest.unwrap_or_else(|| (self.sheet.clone(), self.entry.clone()));
        Self { id: self.id, sheet, entry, lease: self.lease.clone() }
    }

    /// The small `Copy` name to store in entities and give to draws.
    #[inline]
    pub const fn id(&self) -> SpriteId {
        self.id
    }

    /// Its frames, clips, views and orientations, as they were when this handle was made. After a
    /// reload the id draws the new art, but only [`latest`](Self::latest) has the new sheet.
    #[inline]
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// The texture of each of the sheet's pages.
    pub fn pages(&self) -> &[Texture] {
        &self.entry.pages
    }

    /// The material that it names, if any.
    pub fn material(&self) -> Option<&Material> {
        self.entry.material.as_ref()
    }
}

/// Keeps an id working, but none of its art: that goes once it has been replaced.
#[derive(Clone)]
pub(crate) struct Hold(Arc<Lease>);

impl Hold {
    pub(crate) fn of(sprite: &Sprite) -> Self {
        Self(sprite.lease.clone())
    }

    pub(crate) fn id(&self) -> SpriteId {
        SpriteId(self.0.key)
    }
}

impl fmt::Debug for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id().fmt(f)
    }
}

/// A tileset with its texture, ready to draw. Clones share it, and keep it in its catalog.
#[derive(Clone)]
pub struct Tiles {
    id: TilesId,
    tileset: Arc<Tileset>,
    entry: Arc<Entry>,
    lease: Arc<Lease>,
}

impl Tiles {
    pub(super) fn new(lease: Lease, entry: Arc<Entry>, tileset: Arc<Tileset>) -> Self {
        Self { id: TilesId(lease.key), tileset, entry, lease: Arc::new(lease) }
    }

    /// A handle with the same id that describes the art as last [replaced](crate::Catalog::replace_tiles).
    #[must_use]
    pub fn latest(&self) -> Self {
        let newest = self.lease.entry().and_then(|entry| Some((entry.tileset().ok()?.clone(), entry)));
        let (tileset, entry) = newest.unwrap_or_else(|| (self.tileset.clone(), self.entry.clone()));
        Self { id: self.id, tileset, entry, lease: self.lease.clone() }
    }

    /// The small `Copy` name to give to draws.
    #[inline]
    pub const fn id(&self) -> TilesId {
        self.id
    }

    /// Its grid, animations and rules, as they were when this handle was made. After a reload, only
    /// [`latest`](Self::latest) has the new ones.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// The material that it names, if any.
    pub fn material(&self) -> Option<&Material> {
        self.entry.material.as_ref()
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
