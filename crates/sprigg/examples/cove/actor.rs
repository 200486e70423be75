//! Anything that stands on the map and plays clips.

use std::time::Duration;

use sprigg::prelude::*;
use sprigg::sheet::PlayEvents;
use sprigg::tilemap::Object;

use crate::Result;
use crate::level::Level;

/// How long a hit pushes, flashes and protects from the next.
const REELING: Duration = Duration::from_millis(400);
const KNOCKBACK_SPEED: f32 = 130.0;

pub(crate) struct Actor {
    pub(crate) sprite: Sprite,
    pub(crate) player: Player,
    pub(crate) feet: WorldPoint,
    pub(crate) mirrored: bool,
    pub(crate) health: u8,
    reeling: Duration,
    knockback: WorldVector,
}

impl Actor {
    /// One for each of the map's objects of this class. An object's name is its sprite's id.
    pub(crate) fn all(class: &str, health: u8, level: &Level, assets: &Assets) -> Result<Vec<Self>> {
        let markers = level.map.objects().filter(|(_, object)| object.class == class);
        markers.map(|(layer, marker)| Self::new(marker, layer.position_of(marker), health, assets)).collect()
    }

    fn new(marker: &Object, feet: WorldPoint, health: u8, assets: &Assets) -> Result<Self> {
        let sprite = assets.sprite(&marker.name)?;
        let sheet = sprite.sheet();
        let mut player = Player::new(sheet, ("idle", "south")).or_else(|_| Player::new(sheet, "idle"))?;
        player.prewarm(sheet, marker.id.0.into());
        let (reeling, knockback) = (Duration::ZERO, WorldVector::ZERO);
        Ok(Self { sprite, player, feet, mirrored: false, health, reeling, knockback })
    }

    /// Drawing and hit boxes share this, so that they flip together.
    pub(crate) fn placement(&self) -> Placement {
        Placement::at(self.feet).flip_x(self.mirrored)
    }

    /// Where a slice of the Aseprite file is in the world, if this frame has it.
    pub(crate) fn hit_box(&self, slice: &str) -> Option<WorldRect> {
        self.sprite.sheet().slice_bounds(slice, self.player.frame(), self.placement())
    }

    /// Falls from 1 to 0 after a hit.
    pub(crate) fn pain(&self) -> f32 {
        self.reeling.div_duration_f32(REELING)
    }

    pub(crate) fn hurt(&mut self, from: WorldPoint) {
        if self.reeling.is_zero() {
            (self.health, self.reeling) = (self.health.saturating_sub(1), REELING);
            self.knockback = unit(self.feet - from) * KNOCKBACK_SPEED;
        }
    }

    /// Moves, unless a hit is pushing it, and plays on.
    pub(crate) fn advance(
        &mut self,
        velocity: WorldVector,
        level: &Level,
        delta: Duration,
    ) -> PlayEvents<'_> {
        let velocity = if self.reeling.is_zero() { velocity } else { self.knockback * self.pain() };
        self.feet = level.slide(self.feet, velocity * delta.as_secs_f32());
        self.reeling = self.reeling.saturating_sub(delta);
        self.player.advance(self.sprite.sheet(), delta)
    }
}

/// The same way with a length of 1, or no way at all.
pub(crate) fn unit(way: WorldVector) -> WorldVector {
    way / way.length().max(f32::EPSILON)
}
