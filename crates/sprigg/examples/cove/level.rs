//! The map: what is in the way, its lights, and the tide.

use sprigg::autotile::{Direction, Rule, TerrainId};
use sprigg::prelude::*;
use sprigg::tilemap::{TerrainLayer, TerrainOptions};

use crate::Result;

// The colours of the ground's Wang set, which count from 1.
const DEEP_WATER: TerrainId = TerrainId(1);
const SAND: TerrainId = TerrainId(3);

pub(crate) struct Level {
    pub(crate) map: Map,
    pub(crate) art: MapArt,
    /// The lights that are placed in the map, and after them the hero's.
    pub(crate) lighting: Lighting,
    pub(crate) lantern: usize,
    sandbar: MapRect,
}

impl Level {
    pub(crate) fn new(assets: &Assets) -> Result<Self> {
        let (mut map, art) = assets.map("island:cove")?;
        let terrain = paintable_ground(&map).ok_or("the layer `ground` must hold only Wang tiles")?;
        if let Some(ground) = map.layer_mut("ground") {
            ground.content = terrain.into();
        }
        let sandbar = map.objects().find(|(_, object)| object.class == "Sandbar");
        let (layer, sandbar) = sandbar.ok_or("the map has no Sandbar")?;
        let WorldRect { min, max } = sandbar.bounds();
        let sandbar = map.projection.area_in(WorldRect { min: min + layer.offset, max: max + layer.offset });
        let mut lighting = assets.lighting(&map)?;
        let lantern = lighting.add(&assets.light("island:lantern")?, WorldPoint::ZERO);
        Ok(Self { map, art, lighting, lantern, sandbar })
    }

    /// Where `feet` get to by `step`. Each axis is tried alone, so that they slide along a wall.
    pub(crate) fn slide(&self, mut feet: WorldPoint, step: WorldVector) -> WorldPoint {
        let parts = [WorldVector::new(step.x, 0.0), WorldVector::new(0.0, step.y)];
        for part in parts.into_iter().filter(|&part| part != WorldVector::ZERO) {
            let next = feet + part;
            if self.map.colliders_in(WorldRect::new(next.x - 4.0, next.y, 8.0, 3.0)).next().is_none() {
                feet = next;
            }
        }
        feet
    }

    /// Paints the sandbar. The shore's tiles follow, and their collision shapes with them.
    pub(crate) fn ebb(&mut self) {
        if let Some(ground) = self.map.layer_mut("ground").and_then(|layer| layer.terrain_mut()) {
            ground.fill(self.sandbar, SAND);
        }
    }
}

/// Tiled saves tiles and not terrain, but the Wang set says what lies on each tile's corners.
fn paintable_ground(map: &Map) -> Option<TerrainLayer> {
    let tiles = map.layer("ground")?.tiles()?;
    let (_, first) = tiles.tiles().next()?;
    let rule @ Rule::Wang(wang) = map.tileset_of(first)?.rule("ground")? else { return None };
    let corners = tiles.tiles().map(|(cell, tile)| {
        let known = wang.tiles().iter().find(|known| known.cell == tile.cell())?;
        Some((cell, known.signature.flipped(tile.flip())[Direction::NorthWest]))
    });

    let mut options = TerrainOptions::default();
    (options.background, options.bounds) = (DEEP_WATER, map.area);
    let mut terrain = TerrainLayer::new(first.tileset(), rule.clone(), options).ok()?;
    terrain.extend(corners.collect::<Option<Vec<_>>>()?);
    Some(terrain)
}
