use sprigg_pixels::Color;
use sprigg_sheet::settings::{Choice, Setting};

use crate::{LightPicture, Settings};

/// One light, wherever it stands. Lengths are in world units, and angles in degrees counter-clockwise from the right.
///
/// What it falls on is multiplied by its colour. Lights add up, and may pass 1.
///
/// ```
/// use sprigg_grid::WorldPoint;
/// use sprigg_lights::{Light, Lighting};
/// use sprigg_pixels::Color;
///
/// let mut lamp = Light::spot(Color::WHITE, 200.0, 90.0, 30.0); // It shines upwards.
/// lamp.bands = 4;
/// let mut lighting = Lighting::new();
/// lighting.add(&lamp, WorldPoint::new(0.0, 0.0));
/// let is_lit = |x, y| lighting.brightness_at(WorldPoint::new(x, y), &()) > 0.0;
/// assert!(is_lit(0.0, 50.0) && !is_lit(50.0, 0.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// How it spreads.
    pub kind: LightKind,
    /// Its alpha dims it.
    pub color: Color,
    /// What that colour is multiplied by.
    pub intensity: f32,
    /// How far it reaches. For a directional light, how long its shadows are.
    pub radius: f32,
    /// How fast it fades: its strength is 1 less the square of the distance as a share of the radius, to this power. At 0
    /// it is an even disc.
    pub falloff: f32,
    /// How far above the picture it hangs. The lower it is, the more a normal map shows.
    pub height: f32,
    /// The way that a spot or a directional light shines, and that a picture's right side points.
    pub direction: f32,
    /// What is added to the direction each second.
    pub spin: f32,
    /// How wide a spot is, from one edge to the other.
    pub cone: f32,
    /// The share of a spot's width over which it fades.
    pub feather: f32,
    /// The most that it dims as it flickers, from 0 to 1. Each place has a flicker of its own.
    pub flicker: f32,
    /// The share of it that an occluder takes away. At 0 it looks for none.
    pub shadow: f32,
    /// The radius of the source. At 0 shadows are hard.
    pub softness: f32,
    /// How many steps there are from dark to its full strength, or 0 for a smooth fade.
    pub bands: u32,
    /// How far a pattern of pixels mixes neighbouring bands, from 0 to 1.
    pub dither: f32,
    /// What a point or a spot shines through. It fills the square around the radius.
    pub picture: Option<LightPicture>,
}

/// How a [`Light`] spreads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LightKind {
    /// Everywhere alike, with no shadow or relief.
    Ambient,
    /// All round its place.
    Point,
    /// In a cone from its place.
    Spot,
    /// Everywhere from one side, as the sun does.
    Directional,
}

impl Default for Light {
    /// A white point of radius 96, with hard shadows.
    fn default() -> Self {
        Self {
            kind: LightKind::Point,
            color: Color::WHITE,
            intensity: 1.0,
            radius: 96.0,
            falloff: 2.0,
            height: 24.0,
            direction: 0.0,
            spin: 0.0,
            cone: 60.0,
            feather: 0.5,
            flicker: 0.0,
            shadow: 1.0,
            softness: 0.0,
            bands: 0,
            dither: 0.0,
            picture: None,
        }
    }
}

impl Light {
    /// What is there when nothing else shines.
    pub fn ambient(color: Color) -> Self {
        Self { kind: LightKind::Ambient, color, ..Self::default() }
    }

    /// A torch or a lamp.
    pub fn point(color: Color, radius: f32) -> Self {
        Self { color, radius, ..Self::default() }
    }

    /// A beam that is `cone` degrees wide.
    pub fn spot(color: Color, radius: f32, direction: f32, cone: f32) -> Self {
        Self { kind: LightKind::Spot, color, radius, direction, cone, ..Self::default() }
    }

    /// The sun or the moon, whose shadows are so long.
    pub fn directional(color: Color, direction: f32, shadow_length: f32) -> Self {
        Self { kind: LightKind::Directional, color, direction, radius: shadow_length, ..Self::default() }
    }
}

impl Settings for Light {
    const NOUN: &'static str = "light";

    fn settings(&mut self) -> Vec<(&'static str, Setting<'_>)> {
        use LightKind::{Ambient, Directional, Point, Spot};
        let kinds = [("ambient", Ambient), ("point", Point), ("spot", Spot), ("directional", Directional)];
        vec![
            ("kind", Setting::Choice(Choice::new(&mut self.kind, kinds))),
            ("color", Setting::Color(&mut self.color)),
            ("intensity", Setting::Number(&mut self.intensity, 0.0..=16.0)),
            ("radius", Setting::Number(&mut self.radius, 1.0..=8192.0)),
            ("falloff", Setting::Number(&mut self.falloff, 0.0..=16.0)),
            ("height", Setting::Number(&mut self.height, 0.0..=8192.0)),
            ("direction", Setting::Number(&mut self.direction, -720.0..=720.0)),
            ("spin", Setting::Number(&mut self.spin, -3600.0..=3600.0)),
            ("cone", Setting::Number(&mut self.cone, 1.0..=360.0)),
            ("feather", Setting::Number(&mut self.feather, 0.0..=1.0)),
            ("flicker", Setting::Number(&mut self.flicker, 0.0..=1.0)),
            ("shadow", Setting::Number(&mut self.shadow, 0.0..=1.0)),
            ("softness", Setting::Number(&mut self.softness, 0.0..=256.0)),
            ("bands", Setting::Count(&mut self.bands, 0..=64)),
            ("dither", Setting::Number(&mut self.dither, 0.0..=1.0)),
        ]
    }
}
