//! The map, and the mushrooms on it.

use std::collections::HashSet;
use std::time::Duration;

use sprigg::prelude::*;
use sprigg::tilemap::ObjectId;

use crate::ids::game::MUSHROOM;
use crate::ids::game::{MEADOW as MAP, meadow::layer, meadow::object};

/// How near a mushroom must be to be picked, in pixels.
const REACH: f32 = 9.0;

pub struct Level {
    map: Map,
    map_art: MapArt,
    mushroom: Sprite,
    picked: HashSet<ObjectId>,
}

impl Level {
    pub fn new(assets: &Assets) -> crate::Result<Self> {
        let (map, map_art) = assets.map(MAP)?;
        Ok(Self {
            map,
            map_art,
            mushroom: assets.sprite(MUSHROOM)?,
            picked: HashSet::new(),
        })
    }

    /// Takes up saved art. What was picked stays picked.
    pub fn reload(&mut self, assets: &Assets) {
        if let Ok(mut saved) = Self::new(assets) {
            saved.picked.extend(self.picked.drain());
            *self = saved;
        }
    }

    pub fn start(&self) -> WorldPoint {
        let start = self.map.objects().find(|(_, it)| it.name == object::START);
        let start = start.map(|(layer, it)| layer.position_of(it));
        start.unwrap_or(self.map.bounds().center())
    }

    pub fn background(&self) -> Color {
        self.map.background.unwrap_or(Color::BLACK)
    }

    /// Whether feet fit here: on the map, and clear of its tiles' collision shapes.
    pub fn has_room_at(&self, feet: WorldPoint) -> bool {
        let footprint = WorldRect::new(feet.x - 4.0, feet.y - 1.0, 8.0, 3.0);
        self.map.bounds().contains(feet) && self.map.colliders_in(footprint).next().is_none()
    }

    /// The point nearest to `target` from which a view of this size stays on the map.
    pub fn view_center(&self, target: WorldPoint, view: WorldVector) -> WorldPoint {
        let bounds = self.map.bounds();
        let (slack, wanted) = ((bounds.size() - view) / 2.0, target - bounds.center());
        let limit = |wanted: f32, slack: f32| wanted.clamp(-slack.max(0.0), slack.max(0.0));
        bounds.center() + WorldVector::new(limit(wanted.x, slack.x), limit(wanted.y, slack.y))
    }

    pub fn pick_near(&mut self, feet: WorldPoint) {
        let near = self
            .mushrooms()
            .find(|&(_, at)| (at - feet).length() < REACH);
        self.picked.extend(near.map(|(id, _)| id));
    }

    /// Draws the layers in order, with the mushrooms and the `hero` among the scenery.
    pub fn draw(
        &self,
        painter: &mut Painter<'_>,
        now: Duration,
        hero: impl Fn(&mut Painter<'_>) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        for layer in &self.map.layers {
            if layer.path() != layer::SCENERY {
                painter.map_layer(&self.map, &self.map_art, layer, now)?;
                continue;
            }
            // What stands lower on the screen is drawn later, so the hero can walk behind a tree.
            painter.sorted(SortOrder::Y, |painter| {
                painter.map_layer(&self.map, &self.map_art, layer, now)?;
                for (_, at) in self.mushrooms() {
                    painter.sprite(self.mushroom.id(), FrameIndex(0), at)?;
                }
                hero(painter)
            })?;
        }
        Ok(())
    }

    /// Draws what has been picked, in a row from the view's top left corner.
    pub fn draw_basket(
        &self,
        painter: &mut Painter<'_>,
        corner: WorldPoint,
    ) -> Result<(), RenderError> {
        let mut plate = WorldRect::new(corner.x + 2.0, corner.y - 16.0, 14.0, 14.0);
        for _ in 0..self.picked.len() {
            painter.fill_rect(plate, Color::rgba(255, 255, 255, 200))?;
            let foot = plate.center() - WorldVector::new(0.0, 3.0);
            painter.sprite(self.mushroom.id(), FrameIndex(0), foot)?;
            plate = WorldRect::new(plate.max.x + 1.0, plate.min.y, 14.0, 14.0);
        }
        Ok(())
    }

    /// Those that are not picked yet, and where they stand.
    fn mushrooms(&self) -> impl Iterator<Item = (ObjectId, WorldPoint)> {
        self.map
            .objects()
            .filter(|(_, it)| it.class == "Mushroom" && !self.picked.contains(&it.id))
            .map(|(layer, it)| (it.id, layer.position_of(it)))
    }
}
