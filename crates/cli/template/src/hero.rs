//! The character that you steer. Its art faces right, and is flipped to face left.

use std::time::Duration;

use sprigg::prelude::*;

use crate::ids::game::{GARDENER as SPRITE, gardener::clip};
use crate::level::Level;

const PIXELS_PER_SECOND: f32 = 60.0;

pub struct Hero {
    pub feet: WorldPoint,
    /// Where they were before the last step.
    feet_before: WorldPoint,
    faces_left: bool,
    sprite: Sprite,
    player: Player,
}

impl Hero {
    pub fn new(assets: &Assets, feet: WorldPoint) -> crate::Result<Self> {
        let sprite = assets.sprite(SPRITE)?;
        let player = Player::new(sprite.sheet(), clip::IDLE)?;
        Ok(Self {
            feet,
            feet_before: feet,
            faces_left: false,
            sprite,
            player,
        })
    }

    /// Takes up saved art. The player finds its clip again, and carries on.
    pub fn reload(&mut self, assets: &Assets) {
        if let Ok(sprite) = assets.sprite(SPRITE) {
            self.sprite = sprite;
        }
    }

    pub fn update(&mut self, heading: WorldVector, step: Duration, level: &Level) {
        self.feet_before = self.feet;
        let stride = heading * PIXELS_PER_SECOND * step.as_secs_f32();
        // One axis at a time, to slide along what is in the way.
        for part in [
            WorldVector::new(stride.x, 0.0),
            WorldVector::new(0.0, stride.y),
        ] {
            // A saved map may have put a tree on top of us.
            if level.has_room_at(self.feet + part) || !level.has_room_at(self.feet) {
                self.feet += part;
            }
        }
        if heading.x != 0.0 {
            self.faces_left = heading.x < 0.0;
        }

        let wanted = if heading.length() > 0.0 {
            clip::WALK
        } else {
            clip::IDLE
        };
        // This fails only if a save has just removed the clip, which need not end the game.
        let _ = self.player.play(self.sprite.sheet(), wanted);
        self.player.advance(self.sprite.sheet(), step);
    }

    /// Frames fall between steps, so drawing this far into the last step keeps movement smooth.
    pub fn feet_between_steps(&self, fraction: f32) -> WorldPoint {
        self.feet_before + (self.feet - self.feet_before) * fraction
    }

    pub fn draw(&self, painter: &mut Painter<'_>, feet: WorldPoint) -> Result<(), RenderError> {
        let placement = Placement::at(feet).flip_x(self.faces_left);
        painter.sprite(self.sprite.id(), self.player.frame(), placement)
    }
}
