//! The rule that gives a particle from its number and its age. `particle.glsl` in `sprigg-render` has the same one.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use sprigg_grid::{Transform, WorldPoint, WorldVector};
use sprigg_pixels::Color;

use crate::{Emitter, Spread};

const MOST_KEYS: usize = sprigg_sheet::settings::Setting::MOST_KEYS;

/// One particle, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// From its picture to the world.
    pub placed: Transform,
    /// In units a second.
    pub velocity: WorldVector,
    /// Its tint.
    pub color: Color,
    /// How much of its life has gone, from 0 to just under 1.
    pub progress: f32,
    /// A number of its own from 0 to just under 1, as for choosing a frame.
    pub chance: f32,
}

/// An emitter as a shader reads it. A pair is the least and the spread, and angles are in turns.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Recipe {
    life: [f32; 2],
    speed: [f32; 2],
    direction: [f32; 2],
    scale: [f32; 2],
    angle: [f32; 2],
    spin: [f32; 2],
    pub(crate) gravity: [f32; 2],
    pub(crate) drag: f32,
    stretch: f32,
    extent: [f32; 2],
    area: f32,
    outward: f32,
    /// The index of the last size, and of the last colour.
    last_keys: [f32; 4],
    /// A colour, and then a size.
    keys: [[[f32; 4]; 2]; MOST_KEYS],
}

/// Particles whose numbers run on from `key`, each younger than the last by `interval` seconds.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the sentence above has them")]
pub struct Wave {
    pub key: u32,
    pub count: usize,
    /// The first one's.
    pub age: f32,
    pub interval: f32,
}

pub(crate) const fn scrambled(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    bits ^ (bits >> 15)
}

/// The particle's `nth` number from 0 to just under 1.
fn chance(key: u32, nth: u32) -> f32 {
    (scrambled(scrambled(key).wrapping_add(nth.wrapping_mul(0x9e37_79b9))) >> 8) as f32 / 16_777_216.0
}

/// A unit vector. A GPU's own sine may be out by a thousandth, so both sides use this series.
fn heading(turns: f32) -> WorldVector {
    let sine = |turns: f32| {
        let x = (((turns - 0.25) - (turns - 0.25).floor() - 0.5).abs() - 0.25) * std::f32::consts::TAU;
        let square = x * x;
        x * (1.0
            - square / 6.0
                * (1.0
                    - square / 20.0 * (1.0 - square / 42.0 * (1.0 - square / 72.0 * (1.0 - square / 110.0)))))
    };
    WorldVector::new(sine(turns + 0.25), sine(turns))
}

/// Over so many seconds: how much of a velocity is left, how far it has carried, and how far a unit of gravity has.
pub(crate) fn coasting(drag: f32, seconds: f32) -> [f32; 3] {
    let x = drag * seconds;
    let left = (-x).exp();
    // Near zero the exact form would lose every digit.
    let fall = if x < 0.25 {
        0.5 - x / 6.0 * (1.0 - x / 4.0 * (1.0 - x / 5.0 * (1.0 - x / 6.0)))
    } else {
        (x - 1.0 + left) / (x * x)
    };
    [left, (1.0 - x * fall) * seconds, fall * seconds * seconds]
}

/// Where the emitter was so long ago. Each key is an age, an x and a y, and the youngest is first.
pub(crate) fn origin(trail: &[[f32; 4]], age: f32) -> WorldPoint {
    let older = trail.partition_point(|key| key[0] < age).min(trail.len() - 1);
    let ([young, x, y, _], [old, old_x, old_y, _]) = (trail[older.saturating_sub(1)], trail[older]);
    WorldPoint::new(x, y)
        .lerp(WorldPoint::new(old_x, old_y), ((age - young) / (old - young).max(1e-9)).clamp(0.0, 1.0))
}

impl Recipe {
    pub(crate) fn new(emitter: &Emitter) -> Self {
        let pair = |spread: Spread, unit: f32| [spread.min / unit, (spread.max - spread.min) / unit];
        let (sizes, colors) = (&emitter.sizes, &emitter.colors);
        Self {
            life: pair(emitter.life, 1.0),
            speed: pair(emitter.speed, 1.0),
            direction: pair(emitter.direction, 360.0),
            scale: pair(emitter.scale, 1.0),
            angle: pair(emitter.angle, 360.0),
            spin: pair(emitter.spin, 360.0),
            gravity: emitter.gravity.into(),
            drag: emitter.drag,
            stretch: emitter.stretch,
            extent: emitter.extent.into(),
            area: (emitter.area as u8).into(),
            outward: emitter.outward.into(),
            last_keys: [sizes.len() - 1, colors.len() - 1, 0, 0].map(|last| last as f32),
            keys: from_fn(|n| {
                [colors[n.min(colors.len() - 1)].to_floats(), [sizes[n.min(sizes.len() - 1)]; 4]]
            }),
        }
    }

    /// Where one is born, from the emitter, and its velocity.
    pub(crate) fn birth(&self, key: u32) -> [WorldVector; 2] {
        let [first, second, aim, speed] = [0, 1, 2, 3].map(|nth| chance(key, nth));
        let unit = match self.area as u8 {
            0 => WorldVector::new(first - 0.5, second - 0.5),
            1 => heading(first) * (0.5 * second.sqrt()),
            _ => heading(first) * 0.5,
        };
        let (offset, mut way) = (
            WorldVector::new(unit.x * self.extent[0], unit.y * self.extent[1]),
            heading(self.direction[0] + self.direction[1] * aim),
        );
        if self.outward > 0.0 {
            let out = if offset.length() > 1e-6 { offset.normalized() } else { heading(first) };
            way = out * way.x + out.perpendicular() * way.y;
        }
        [offset, way * (self.speed[0] + self.speed[1] * speed)]
    }

    /// The `index`th of a wave, unless it is dead. If it can bounce, `state` is its place and its velocity.
    pub fn particle(
        &self,
        wave: &Wave,
        index: usize,
        trail: &[[f32; 4]],
        state: Option<[f32; 4]>,
    ) -> Option<Particle> {
        let (key, age) =
            (wave.key.wrapping_add(index as u32), (wave.age - wave.interval * index as f32).max(0.0));
        let pick = |[least, spread]: [f32; 2], nth| least + spread * chance(key, nth);
        let progress = Some(age / pick(self.life, 4)).filter(|&it| it < 1.0)?;
        let (place, velocity) = if let Some([x, y, right, up]) = state {
            (WorldPoint::new(x, y), WorldVector::new(right, up))
        } else {
            let ([offset, start], [left, carried, fallen], gravity) =
                (self.birth(key), coasting(self.drag, age), WorldVector::from(self.gravity));
            (
                origin(trail, age) + (offset + start * carried + gravity * fallen),
                start * left + gravity * carried,
            )
        };
        let [color, size] = [(0, self.last_keys[1]), (1, self.last_keys[0])].map(|(curve, last)| {
            let (at, share) = ((progress * last) as usize, (progress * last).fract());
            let (from, to) = (self.keys[at][curve], self.keys[(at + 1).min(MOST_KEYS - 1)][curve]);
            from_fn::<_, 4, _>(|n| from[n] + (to[n] - from[n]) * share)
        });
        let (scale, speed) = (pick(self.scale, 5) * size[0], velocity.length());
        let way = if self.stretch > 0.0 && speed > 1e-3 {
            velocity / speed
        } else {
            heading(pick(self.angle, 6) + pick(self.spin, 7) * age)
        };
        let placed = Transform {
            x_axis: way * (scale + speed * self.stretch),
            y_axis: way.perpendicular() * scale,
            origin: place,
        };
        Some(Particle {
            placed,
            velocity,
            color: color.map(|it| (it * 255.0 + 0.5) as u8).into(),
            progress,
            chance: chance(key, 8),
        })
    }
}
