//! What one light gives one point. `light.glsl` in `sprigg-render` has the same rule.

use std::array::from_fn;
use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use sprigg_grid::{Angle, WorldPoint, WorldVector};

use crate::{Lamp, LightKind, picture};

/// A light as a shader reads it. Places count from an origin near the view.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Beam {
    /// For a directional light: where its first bin starts across its way, and how many there are in a unit.
    pub(crate) position: [f32; 2],
    pub(crate) radius: f32,
    height: f32,
    pub(crate) color: [f32; 3],
    falloff: f32,
    pub(crate) way: [f32; 2],
    /// The cosine at a spot's edge, and how fast it brightens from there.
    cone: [f32; 2],
    pub(crate) is_directional: f32,
    bands: f32,
    pub(crate) dither: f32,
    pub(crate) softness: f32,
    /// Where its lists of edges are in the table, or 0 if it has none.
    pub(crate) bins: f32,
    pub(crate) shadow: f32,
    /// Where its picture is, and that one's size or zeros.
    pub(crate) picture: f32,
    _spare: f32,
    picture_size: [f32; 4],
}

/// A light that is no further inside a wall than this is on its face.
pub(crate) const TOUCHING: f32 = 0.01;

/// The way from a point to a light.
pub(crate) struct Ray {
    pub(crate) from: WorldVector,
    way: WorldVector,
    length: f32,
}

impl Beam {
    pub(crate) fn new(Lamp { light, position }: &Lamp, time: Duration, origin: WorldPoint) -> Self {
        let degrees = (f64::from(light.direction) + f64::from(light.spin) * time.as_secs_f64()) % 360.0;
        let [red, green, blue, alpha] = light.color.to_floats();
        let strength =
            alpha * light.intensity.max(0.0) * (1.0 - share(light.flicker) * waver(time, *position));
        let cosine =
            |share: f32| WorldVector::from_angle(Angle::from_degrees(light.cone.min(360.0) / 2.0 * share)).x;
        let [width, height] = light
            .picture
            .as_ref()
            .filter(|_| light.kind != LightKind::Directional)
            .map_or([0.0; 2], |it| it.size);
        Self {
            position: (*position - origin).into(),
            radius: light.radius.max(1e-3),
            height: light.height.max(1e-3),
            color: [red, green, blue].map(|it| it * strength),
            falloff: light.falloff.max(0.0),
            way: WorldVector::from_angle(Angle::from_degrees(degrees as f32)).into(),
            cone: if light.kind == LightKind::Spot {
                [cosine(1.0), (cosine(1.0 - share(light.feather)) - cosine(1.0)).max(1e-3).recip()]
            } else {
                [-3.0, 1.0]
            },
            is_directional: (light.kind == LightKind::Directional).into(),
            bands: light.bands as f32,
            dither: share(light.dither),
            softness: light.softness.max(1e-6),
            shadow: share(light.shadow),
            picture_size: [width, height, 0.0, 0.0],
            ..Self::zeroed()
        }
    }

    /// How far the light is from an edge.
    pub(crate) fn distance_to(&self, [a, b]: [WorldVector; 2]) -> f32 {
        let (side, to_light) = (b - a, WorldVector::from(self.position) - a);
        (to_light - side * share(side.dot(to_light) / side.dot(side))).length()
    }

    /// Shrinks the source so that none of it reaches into a wall, where it would be hidden, or through one.
    pub(crate) fn keep_clear_of(&mut self, edge: [WorldVector; 2]) {
        if self.is_directional == 0.0 && self.softness > 1e-6 {
            self.softness = self.softness.min(self.distance_to(edge)).max(1e-6);
        }
    }

    /// Whether light from any part of the source could come out through an edge. One that the light lies on is no obstacle.
    pub(crate) fn may_be_stopped_by(&self, edge @ [a, b]: [WorldVector; 2]) -> bool {
        let to_light = if self.is_directional > 0.0 {
            WorldVector::from(self.way) * -self.radius
        } else {
            WorldVector::from(self.position) - a
        };
        (b - a).cross(to_light) > -self.softness * (b - a).length()
            && (self.is_directional > 0.0 || self.distance_to(edge) > 2.0 * TOUCHING)
    }

    /// `hidden` gives a bit for each of 32 parts of the source that a ray does not reach. `pattern` is from -0.5 to 0.5.
    #[inline]
    pub(crate) fn at(
        &self,
        from: WorldVector,
        normal: [f32; 3],
        pattern: f32,
        pixels: &[[f32; 4]],
        hidden: impl FnOnce(&Ray) -> u32,
    ) -> [f32; 3] {
        let (aim, is_far) = (WorldVector::from(self.way), self.is_directional > 0.0);
        let to_light = if is_far { aim * -self.radius } else { WorldVector::from(self.position) - from };
        let square = to_light.dot(to_light);
        let left = if is_far { 1.0 } else { 1.0 - square / (self.radius * self.radius) };
        if left <= 0.0 || left.is_nan() {
            return [0.0; 3];
        }
        let length = square.sqrt().max(1e-6);
        let ray = Ray { from, way: to_light / length, length };
        // Relief counts from what a flat picture gets, so art with no normal map has just the falloff.
        let relief = (to_light.dot(WorldVector::new(normal[0], normal[1])) + self.height * (normal[2] - 1.0))
            / (square + self.height * self.height).sqrt();
        let faded = if self.falloff == 2.0 { left * left } else { left.powf(self.falloff) };
        let mut strength =
            faded * share((-ray.way.dot(aim) - self.cone[0]) * self.cone[1]) * (1.0 + relief).max(0.0);
        if strength > 0.0 && self.shadow > 0.0 {
            strength *= 1.0 - self.shadow * hidden(&ray).count_ones() as f32 / 32.0;
        }
        if self.bands > 0.0 {
            strength = (strength * self.bands + 0.5 + self.dither * pattern).floor() / self.bands;
        }
        let [width, height, ..] = self.picture_size;
        let place = || WorldVector::new(to_light.dot(aim), to_light.dot(aim.perpendicular())) / -self.radius;
        let through = if width > 0.0 { picture::sample(pixels, [width, height], place()) } else { [1.0; 3] };
        from_fn(|n| self.color[n] * strength * through[n])
    }
}

impl Ray {
    pub(crate) fn to_light(&self) -> WorldVector {
        self.way * self.length
    }

    /// The source is a bar across the ray. Each end of the edge is projected onto it in the same way, so edges that share
    /// an end leave no gap.
    #[inline]
    pub(crate) fn hidden_by(&self, edge: [WorldVector; 2], softness: f32) -> u32 {
        let [a, b] = edge
            .map(|end| WorldVector::new((end - self.from).dot(self.way), self.way.cross(end - self.from)));
        if a.cross(b) >= 0.0 || a.x.max(b.x) <= 0.0 || a.x.min(b.x) >= self.length {
            return 0;
        }
        let parts_below = |end: WorldVector, other: WorldVector, behind: f32| {
            let across = match end.x {
                ..=0.0 => behind,
                along if along > self.length => {
                    end.y + (other.y - end.y) * (along - self.length) / (along - other.x)
                }
                along => end.y * self.length / along,
            };
            ((1_u64 << (across * (16.0 / softness) + 15.5).ceil().clamp(0.0, 32.0) as u32) - 1) as u32
        };
        parts_below(a, b, 1e9) & !parts_below(b, a, -1e9)
    }
}

/// From 0 to 1. What is not a number counts as 0.
const fn share(amount: f32) -> f32 {
    if amount > 0.0 { amount.min(1.0) } else { 0.0 }
}

/// Wanders from 0 to 1. Neighbouring places are nearly in step, so a light that moves does not stutter.
fn waver(time: Duration, place: WorldPoint) -> f32 {
    let at = time.as_secs_f64() * 11.0 + f64::from(place.x * 0.031 + place.y * 0.047);
    let level = |step: f64| {
        let bits = (step as i64 as u32).wrapping_mul(0x9e37_79b9);
        ((bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d) >> 24) as f32 / 255.0
    };
    let (from, to) = (level(at.floor()), level(at.floor() + 1.0));
    from + (to - from) * share((at - at.floor()) as f32)
}
