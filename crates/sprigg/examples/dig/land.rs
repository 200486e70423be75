//! The world's levels, with all that the player has done to them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use sprigg::prelude::*;
use sprigg::tilemap::World;

use crate::Result;
use crate::ids::dig::BURROW;
use crate::ids::dig::burrow::{class, layer::GROUND, value::ground};

const EARTH: TerrainId = TerrainId(ground::EARTH);
const ROCK: TerrainId = TerrainId(ground::ROCK);
const BRICK: TerrainId = TerrainId(ground::BRICK);
const TUNNEL: TerrainId = TerrainId(ground::TUNNEL);

pub(crate) struct Land {
    pub(crate) world: Arc<World>,
    /// By the level's name.
    pub(crate) levels: BTreeMap<String, (Map, MapArt)>,
    pub(crate) start: WorldPoint,
    /// What to do again after a reload.
    edits: Vec<(WorldPoint, TerrainId)>,
    taken: Vec<Property>,
}

impl Land {
    pub(crate) fn new(assets: &Assets) -> Result<Self> {
        let (world, mut levels, mut start) = (assets.world(BURROW)?, BTreeMap::new(), None);
        for level in &world.levels {
            let (mut map, art) = assets.map(&level.map)?;
            start = start.or(map.placed(class::MOLE).next().map(|mole| mole.position + level.offset()));
            remove(&mut map, |object| object.class == class::MOLE);
            levels.insert(level.name.clone(), (map, art));
        }
        let start = start.ok_or("no level says where to start")?;
        Ok(Self { world, levels, start, edits: Vec::new(), taken: Vec::new() })
    }

    pub(crate) fn reload(&mut self, assets: &Assets) -> Result<()> {
        let mut fresh = Self { taken: self.taken.clone(), ..Self::new(assets)? };
        self.edits.iter().try_for_each(|&(at, value)| fresh.paint(at, value))?;
        for (map, _) in fresh.levels.values_mut() {
            remove(map, |object| object.properties.get("__iid").is_some_and(|iid| self.taken.contains(iid)));
        }
        *self = fresh;
        Ok(())
    }

    /// All beyond the levels is rock.
    pub(crate) fn value_at(&self, at: WorldPoint) -> TerrainId {
        self.cell_at(at)
            .and_then(|(level, cell)| self.levels[&level.name].0.grid(GROUND).ok()?.get(cell))
            .unwrap_or(ROCK)
    }

    pub(crate) fn is_solid(&self, at: WorldPoint) -> bool {
        matches!(self.value_at(at), EARTH | ROCK | BRICK)
    }

    pub(crate) fn dig(&mut self, at: WorldPoint) -> Result<()> {
        let above = at + WorldVector::new(0.0, 16.0);
        match self.value_at(at) {
            // A brick leaves what is over it: sky, or a tunnel.
            BRICK if self.value_at(above) == TerrainId::EMPTY => self.paint(at, TerrainId::EMPTY),
            EARTH | BRICK => self.paint(at, TUNNEL),
            _ => Ok(()),
        }
    }

    /// It builds nothing where the `builder` stands.
    pub(crate) fn build(&mut self, at: WorldPoint, builder: WorldRect) -> Result<()> {
        let is_inside = builder.corners().into_iter().any(|corner| self.cell_at(corner) == self.cell_at(at));
        if is_inside || self.is_solid(at) { Ok(()) } else { self.paint(at, BRICK) }
    }

    pub(crate) fn take_gems(&mut self, body: WorldRect) {
        for level in self.world.levels_in(body) {
            let Some((map, _)) = self.levels.get_mut(&level.name) else { continue };
            let near = map.objects_in(body - level.offset());
            let gem = near.map(|(_, object)| object).find(|object| object.class == class::GEM).cloned();
            if let Some(gem) = gem {
                remove(map, |object| object.id == gem.id);
                self.taken.extend(gem.properties.get("__iid").cloned());
            }
        }
    }

    pub(crate) const fn gems(&self) -> usize {
        self.taken.len()
    }

    pub(crate) fn draw(&self, painter: &mut Painter<'_>, now: Duration) -> Result<(), RenderError> {
        self.world.levels.iter().try_for_each(|level| {
            let (map, art) = &self.levels[&level.name];
            painter.fill_rect(level.bounds, map.background.unwrap_or(Color::BLACK))?;
            painter.map(map, art, MapOptions::new(now).origin(level.origin))
        })
    }

    fn cell_at(&self, at: WorldPoint) -> Option<(&Level, MapCell)> {
        let level = self.world.level_at(at)?;
        let layer = self.levels[&level.name].0.layer(GROUND)?;
        Some((level, layer.grid()?.projection().cell_at(at - level.offset() - layer.offset)))
    }

    fn paint(&mut self, at: WorldPoint, value: TerrainId) -> Result<()> {
        let Some((name, cell)) = self.cell_at(at).map(|(level, cell)| (level.name.clone(), cell)) else {
            return Ok(());
        };
        self.edits.push((at, value));
        Ok(self.levels.get_mut(&name).ok_or("no such level")?.0.paint(GROUND, cell, value)?)
    }
}

fn remove(map: &mut Map, is_gone: impl Fn(&Object) -> bool) {
    map.layers
        .iter_mut()
        .filter_map(|layer| layer.objects_mut())
        .for_each(|all| all.retain(|it| !is_gone(it)));
}
