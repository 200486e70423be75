//! A world whose levels come and go with the view.

use std::collections::BTreeMap;
use std::time::Duration;

use sprigg_grid::WorldRect;
use sprigg_render::{Backend, Catalog, MapArt, MapOptions, Painter, RenderError};
use sprigg_tilemap::{Level, Map, World};

use crate::{AssetError, Assets, Prepared, UploadId};

/// Keeps on a backend only those levels of a world that are near.
///
/// The unit of memory is the atlas page: one stays while any level that is kept has art on it.
///
/// ```no_run
/// # use sprigg_assets::{Assets, Levels, Prepared, grid::WorldRect, render::{Backend, Painter}};
/// # fn frame(assets: &Assets, backend: &mut dyn Backend, painter: &mut Painter<'_>, near: WorldRect) -> Result<(), Box<dyn std::error::Error>> {
/// # let now = std::time::Duration::ZERO;
/// let mut levels = Levels::new(Prepared::open("overworld.sprigg")?, "game:overworld", assets.catalog())?;
/// // On each frame, before the draw list is begun:
/// levels.keep(near, backend)?;
/// levels.draw(painter, now)?;
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Levels {
    prepared: Prepared,
    world: World,
    /// Its own, so that a level is freed whatever else the game has uploaded.
    assets: Assets,
    upload: UploadId,
    /// By place in the world.
    loaded: BTreeMap<usize, LoadedLevel>,
}

/// A level that can be drawn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedLevel {
    /// Its name and place.
    pub level: Level,
    /// Its map, to edit freely. Edits last until the level is unloaded.
    pub map: Map,
    /// What draws that.
    pub art: MapArt,
}

impl Levels {
    /// The world `id`, with no level loaded yet. `catalog` is that of the draw lists which will draw it.
    ///
    /// # Errors
    /// If no world has this id.
    pub fn new(prepared: Prepared, id: &str, catalog: &Catalog) -> Result<Self, AssetError> {
        let (world, assets) =
            (prepared.world(id)?.clone(), Assets { catalog: catalog.clone(), ..Assets::default() });
        Ok(Self { prepared, world, assets, upload: UploadId::default(), loaded: BTreeMap::new() })
    }

    /// All the levels, loaded or not.
    pub const fn world(&self) -> &World {
        &self.world
    }

    /// Loads the levels that touch `rect`, and unloads the rest. Gives whether any came or went.
    ///
    /// # Errors
    /// If the backend refuses a level's art. What was loaded then stays.
    pub fn keep(&mut self, rect: WorldRect, backend: &mut dyn Backend) -> Result<bool, AssetError> {
        self.keep_where(|level| level.touches(rect), backend)
    }

    /// Likewise for the levels that you choose, such as one and its [neighbours](World::neighbors).
    ///
    /// # Errors
    /// As for [`keep`](Self::keep).
    pub fn keep_where(
        &mut self,
        is_wanted: impl Fn(&Level) -> bool,
        backend: &mut dyn Backend,
    ) -> Result<bool, AssetError> {
        let wanted = || self.world.levels.iter().enumerate().filter(|(_, level)| is_wanted(level));
        if wanted().map(|(at, _)| at).eq(self.loaded.keys().copied()) {
            return Ok(false);
        }
        // What the last upload has too is not made again.
        let part = self.prepared.only_maps(wanted().map(|(_, level)| level.map.as_str()));
        let uploaded = self.assets.upload(&part, backend).inspect_err(|_| {
            self.assets.last_upload().inspect(|failed| _ = self.assets.unload(failed.id));
        })?;
        self.assets.unload(std::mem::replace(&mut self.upload, uploaded.id));
        let mut before = std::mem::take(&mut self.loaded);
        for (at, level) in wanted() {
            let load = || {
                self.assets.map(&level.map).map(|(map, art)| LoadedLevel { level: level.clone(), map, art })
            };
            self.loaded.insert(at, before.remove(&at).map_or_else(load, Ok)?);
        }
        Ok(true)
    }

    /// The levels that are loaded, from the back to the front.
    pub fn loaded(&self) -> impl Iterator<Item = &LoadedLevel> {
        self.loaded.values()
    }

    /// The same, to edit.
    pub fn loaded_mut(&mut self) -> impl Iterator<Item = &mut LoadedLevel> {
        self.loaded.values_mut()
    }

    /// Draws each of them in its place, on its background colour, at this time on your clock.
    ///
    /// # Errors
    /// If the painter's list is of another catalog.
    pub fn draw(&self, painter: &mut Painter<'_>, now: Duration) -> Result<(), RenderError> {
        self.loaded().try_for_each(|it| {
            it.map.background.map_or(Ok(()), |color| painter.fill_rect(it.level.bounds, color))?;
            painter.map(&it.map, &it.art, MapOptions::new(now).origin(it.level.origin))
        })
    }
}
