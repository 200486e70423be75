//! What a backend holds of a layer, and the rule that chooses a frame from it. The shader
//! `layer.glsl` has the same rule.

use bytemuck::{Pod, Zeroable};
use sprigg_grid::{Transform, WorldPoint, WorldVector};
use sprigg_pixels::Color;

use super::playback::{FRACTION_BITS, played};
use super::tree::Tree;
use crate::Placement;
use crate::backend::Instance;

/// One sprite of a [`SpriteLayer`](crate::SpriteLayer), as a vertex shader reads it: 72 bytes.
///
/// Its time is `(from + max(clock - since, 0) * speed) >> 16` milliseconds, where the sum stops at
/// `u64::MAX`. Each 64-bit number is two words, the low one first.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct LayerInstance {
    /// As [`Instance::axes`].
    pub axes: [f32; 4],
    /// Where the pivot lands.
    pub position: [f32; 2],
    /// The [`LayerRow`] that says what it plays, or zero for a gap, which draws nothing.
    pub cue: u32,
    /// Red, green, blue and straight alpha.
    pub tint: [u8; 4],
    /// What an effect gets.
    pub value: [f32; 4],
    /// The millisecond of the clock at which it starts to move.
    pub since: [u32; 2],
    /// Its time until then, in 65,536ths of a millisecond.
    pub from: [u32; 2],
    /// Its speed in 65,536ths, or zero while it is paused.
    pub speed: u32,
    /// Which of the layer's ids names it.
    pub(super) slot: u32,
}

/// One entry of a layer's table, as two `uvec4`s.
///
/// A *cue* holds the row of its first step, how many steps it has, their total in milliseconds and how far
/// they reach from the position; and then the time at which it stops, in two words. An instance's time is held to that,
/// and taken modulo the total. The first step to end after it is the one that shows.
///
/// A *step* holds the millisecond at which it ends, its [`Instance::frame`], the same for use with an
/// effect, and its index in its sheet; and then two floats: the point of the picture, in pixels from
/// its pivot, that lands on the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct LayerRow([u32; 8]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    pub(super) first: u32,
    pub(super) count: u32,
    pub(super) cycle: u32,
    pub(super) radius: f32,
    pub(super) stop: [u32; 2],
    pub(super) page: [u32; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Step {
    pub(super) end: u32,
    pub(super) quad: u32,
    pub(super) untrimmed: u32,
    pub(super) frame: u32,
    pub(super) about: [f32; 2],
    pub(super) spare: [u32; 2],
}

impl LayerRow {
    pub(super) fn header(self) -> Header {
        bytemuck::cast(self)
    }
}

impl Header {
    /// The serial of the texture that has every step, or zero if only the CPU can draw them.
    pub(super) const fn page(&self) -> u64 {
        join(self.page)
    }
}

impl LayerInstance {
    pub(super) const fn is_gap(&self) -> bool {
        self.cue == 0
    }

    /// How far it may reach from its position, across or up.
    pub(super) fn reach(&self, rows: &Tree<LayerRow>) -> f32 {
        let [xx, xy, yx, yy] = self.axes.map(f32::abs);
        (xx + yx).max(xy + yy) * rows.get(self.cue as usize).header().radius
    }

    pub(super) fn place(&mut self, placement: &Placement) {
        let Instance { axes, position, tint, .. } = Instance::new(0, placement);
        (self.axes, self.position, self.tint, self.value) = (axes, position, tint, placement.value);
    }

    pub(super) fn placement(&self) -> Placement {
        let ([xx, xy, yx, yy], [red, green, blue, alpha]) = (self.axes, self.tint);
        let (x_axis, y_axis) = (WorldVector::new(xx, xy), WorldVector::new(yx, yy));
        let placement = Placement::from(Transform { x_axis, y_axis, origin: self.position.into() });
        placement.tint(Color::rgba(red, green, blue, alpha)).value(self.value)
    }

    /// Its placement on a step, for a style that will scale its axes by `scale`.
    pub(super) fn placement_on(&self, step: &Step, scale: f32) -> Placement {
        self.placement().about(WorldPoint::new(step.about[0] * scale, step.about[1] * scale))
    }

    pub(super) fn step(&self, rows: &Tree<LayerRow>, clock: u64) -> Step {
        let header = rows.get(self.cue as usize).header();
        let time = played(join(self.from), join(self.since), self.speed, clock) >> FRACTION_BITS;
        let time = (time.min(join(header.stop)) % u64::from(header.cycle)) as u32;
        let step = |index: u32| -> Step { bytemuck::cast(rows.get((header.first + index) as usize)) };
        let (mut low, mut high) = (0, header.count - 1);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if step(middle).end <= time { (middle + 1, high) } else { (low, middle) };
        }
        step(low)
    }
}

pub(super) const fn split(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}

pub(super) const fn join([low, high]: [u32; 2]) -> u64 {
    (high as u64) << 32 | low as u64
}
