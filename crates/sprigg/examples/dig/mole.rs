//! The player, who is smaller than a cell and so needs only its corners tested.

use std::time::Duration;

use sprigg::prelude::*;

use crate::land::{Land, corners};

const SPEED: f32 = 80.0;
const JUMP: f32 = 235.0;
const GRAVITY: f32 = 700.0;
/// Its first picture in the tileset.
const STANDING: u32 = 18;

pub(crate) struct Mole {
    pub(crate) feet: WorldPoint,
    rising: f32,
    /// 1 for right, and -1 for left.
    facing: f32,
    walked: f32,
}

impl Mole {
    pub(crate) const fn new(feet: WorldPoint) -> Self {
        Self { feet, rising: 0.0, facing: 1.0, walked: 0.0 }
    }

    pub(crate) const fn body(&self) -> WorldRect {
        WorldRect::new(self.feet.x - 4.0, self.feet.y + 0.01, 8.0, 12.0)
    }

    pub(crate) fn middle(&self) -> WorldPoint {
        self.body().center()
    }

    /// A point in the next cell: above or below if `way` says so, and else ahead.
    pub(crate) fn aim(&self, way: WorldVector) -> WorldPoint {
        self.middle() + if way.y == 0.0 { WorldVector::new(self.facing, 0.0) } else { way } * 16.0
    }

    pub(crate) fn reaches(&self, at: WorldPoint) -> bool {
        (at - self.middle()).length() < 40.0
    }

    pub(crate) fn step(&mut self, land: &Land, way: f32, jumps: bool, step: Duration) {
        let seconds = step.as_secs_f32();
        if way != 0.0 {
            self.facing = way.signum();
        }
        let has_walked = way != 0.0 && self.shift(land, WorldVector::new(way * SPEED * seconds, 0.0));
        self.walked = if has_walked { self.walked + seconds } else { 0.0 };
        self.rising = (self.rising - GRAVITY * seconds).max(-JUMP);
        if !self.shift(land, WorldVector::new(0.0, self.rising * seconds)) {
            self.rising = if jumps && self.rising < 0.0 { JUMP } else { 0.0 };
        }
    }

    pub(crate) fn draw(&self, painter: &mut Painter<'_>, tiles: TilesId) -> Result<(), RenderError> {
        let at = WorldPoint::new(self.feet.x.round(), self.feet.y.round() + 8.0);
        let cell = CellIndex(STANDING + (self.walked * 8.0) as u32 % 2);
        painter.tile(tiles, cell, Placement::at(at).scale_xy(self.facing, 1.0))
    }

    /// Says whether there was room.
    fn shift(&mut self, land: &Land, by: WorldVector) -> bool {
        let is_free = !corners(self.body()).into_iter().any(|corner| land.is_solid(corner + by));
        self.feet += if is_free { by } else { WorldVector::ZERO };
        is_free
    }
}
