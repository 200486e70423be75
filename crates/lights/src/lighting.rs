use std::array::from_fn;
use std::time::Duration;

use sprigg_grid::{WorldPoint, WorldRect, WorldVector};

use crate::beam::{Beam, Ray};
use crate::{Light, LightKind, Occluder};

/// A light in its place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// The light.
    pub light: Light,
    /// Where it is. An ambient or a directional light is everywhere.
    pub position: WorldPoint,
}

/// The lights of a scene. Where none shines it is black, so most scenes have an [ambient](Light::ambient) one.
///
/// Nothing is worked out ahead, so change it as freely as you like.
///
/// ```
/// # use sprigg_lights::{Light, Lighting, grid::WorldPoint, pixels::Color};
/// let mut lighting = Lighting::new();
/// lighting.add(&Light::point(Color::WHITE, 96.0), WorldPoint::ZERO);
/// let brightness = |x| lighting.brightness_at(WorldPoint::new(x, 0.0), &());
/// assert!(brightness(10.0) > brightness(50.0) && brightness(100.0) == 0.0);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// Its lights.
    pub lamps: Vec<Lamp>,
    /// The time on your clock, by which lights spin and flicker.
    pub time: Duration,
}

impl Lighting {
    /// No lights, at time zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a light, and gives its index among the [`lamps`](Self::lamps).
    pub fn add(&mut self, light: &Light, position: WorldPoint) -> usize {
        self.lamps.push(Lamp { light: light.clone(), position });
        self.lamps.len() - 1
    }

    /// Moves every lamp, as to their level's place in a world.
    pub fn shift(&mut self, by: WorldVector) {
        self.lamps.iter_mut().for_each(|lamp| lamp.position += by);
    }

    /// What a flat picture's red, green and blue are multiplied by at a point, before any dithering.
    pub fn at(&self, point: WorldPoint, occluder: &(impl Occluder + ?Sized)) -> [f32; 3] {
        self.lamps.iter().fold([0.0; 3], |sum, lamp| {
            let (mut beam, kind) = (Beam::new(lamp, self.time, point), lamp.light.kind);
            let eye = (kind != LightKind::Directional).then_some(lamp.position);
            let hidden = |ray: &Ray| {
                let near = WorldRect::between(point, point + ray.to_light()).grown(lamp.light.softness + 1.0);
                let each = |take: &mut dyn FnMut([WorldVector; 2])| {
                    occluder.edges(near, eye, &mut |edge| take(edge.map(|end| end - point)));
                };
                let (mut narrowed, mut hidden) = (Beam::new(lamp, self.time, point), 0);
                each(&mut |edge| narrowed.keep_clear_of(edge));
                each(&mut |edge| {
                    hidden |= if narrowed.may_be_stopped_by(edge) {
                        ray.hidden_by(edge, narrowed.softness)
                    } else {
                        0
                    }
                });
                hidden
            };
            let picture = lamp.light.picture.as_ref().map_or(&[][..], |picture| &picture.pixels);
            beam.dither = 0.0;
            let own = if kind == LightKind::Ambient {
                beam.color
            } else {
                beam.at(WorldVector::ZERO, [0.0, 0.0, 1.0], 0.0, picture, hidden)
            };
            from_fn(|n| sum[n] + own[n])
        })
    }

    /// The same as one number, as bright as it looks: 0 in the dark, and 1 in full white light.
    pub fn brightness_at(&self, point: WorldPoint, occluder: &(impl Occluder + ?Sized)) -> f32 {
        let [red, green, blue] = self.at(point, occluder);
        0.299 * red + 0.587 * green + 0.114 * blue
    }
}
