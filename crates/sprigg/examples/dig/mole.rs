//! The player, who is smaller than a cell and so needs only its corners tested. The imports file has its clips and its box.

use std::time::Duration;

use sprigg::prelude::*;

use crate::Result;
use crate::ids::dig::MOLE;
use crate::ids::dig::mole::{clip, facing, slice};
use crate::land::Land;

const SPEED: f32 = 80.0;
const JUMP: f32 = 235.0;
const GRAVITY: f32 = 700.0;
/// A box that only touches a wall is not in it.
const LEEWAY: f32 = 0.01;

pub(crate) struct Mole {
    pub(crate) feet: WorldPoint,
    rising: f32,
    /// 1 for right, and -1 for left.
    facing: f32,
    sprite: Sprite,
    player: Player,
}

impl Mole {
    pub(crate) fn new(assets: &Assets, feet: WorldPoint) -> Result<Self> {
        let sprite = assets.sprite(MOLE)?;
        let player = Player::new(sprite.sheet(), (clip::STAND, facing::RIGHT))?;
        Ok(Self { feet, rising: 0.0, facing: 1.0, sprite, player })
    }

    pub(crate) fn reload(&mut self, assets: &Assets) -> Result<()> {
        self.sprite = assets.sprite(MOLE)?;
        Ok(())
    }

    pub(crate) fn body(&self) -> WorldRect {
        let body = self.sprite.sheet().slice_bounds(
            slice::BODY,
            self.player.frame(),
            Transform::translation(self.feet),
        );
        body.map_or(WorldRect::between(self.feet, self.feet), |body| body.grown(-LEEWAY))
    }

    pub(crate) fn middle(&self) -> WorldPoint {
        self.body().center()
    }

    /// A point in the next cell: above or below if `way` says so, and else ahead.
    pub(crate) fn aim(&self, way: WorldVector) -> WorldPoint {
        self.middle() + if way.y == 0.0 { WorldVector::new(self.facing, 0.0) } else { way } * 16.0
    }

    pub(crate) fn reaches(&self, at: WorldPoint) -> bool {
        self.middle().distance(at) < 40.0
    }

    pub(crate) fn step(&mut self, land: &Land, way: f32, jumps: bool, step: Duration) {
        let seconds = step.as_secs_f32();
        if way != 0.0 {
            self.facing = way.signum();
        }
        let has_walked = way != 0.0 && self.shift(land, WorldVector::new(way * SPEED * seconds, 0.0));
        self.rising = (self.rising - GRAVITY * seconds).max(-JUMP);
        if !self.shift(land, WorldVector::new(0.0, self.rising * seconds)) {
            self.rising = if jumps && self.rising < 0.0 { JUMP } else { 0.0 };
        }
        let wanted = if has_walked { clip::WALK } else { clip::STAND };
        let side = if self.facing < 0.0 { facing::LEFT } else { facing::RIGHT };
        // This fails only if a save has just removed the clip, which need not end the game.
        let _ = self.player.play(self.sprite.sheet(), (wanted, side));
        self.player.advance(self.sprite.sheet(), step);
    }

    pub(crate) fn draw(&self, painter: &mut Painter<'_>) -> Result<(), RenderError> {
        painter.sprite(self.sprite.id(), self.player.frame(), self.feet.round())
    }

    /// Says whether there was room.
    fn shift(&mut self, land: &Land, by: WorldVector) -> bool {
        let is_free = !(self.body() + by).corners().into_iter().any(|corner| land.is_solid(corner));
        self.feet += if is_free { by } else { WorldVector::ZERO };
        is_free
    }
}
