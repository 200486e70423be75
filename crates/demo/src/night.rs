//! The island after dark. Its lights and emitters are in the tree's imports file, so `sprigg view` can tune them.

use std::time::Duration;

use sprigg::assets::Assets;
use sprigg::grid::{Transform, WorldVector};
use sprigg::lights::{Lighting, Outlines};
use sprigg::particles::Particles;
use sprigg::render::{Painter, RenderError};
use sprigg::sheet::FrameIndex;

use crate::cast::{Cast, on_map};

/// What goes with each prop of a kind, and how far above its foot.
const LIGHTS: [(&str, &str, f32); 8] = [
    ("campfire", "firelight", 5.0),
    ("cottage", "window", 3.0),
    ("blue-cottage", "window", 3.0),
    ("windmill", "window", 3.0),
    ("lighthouse", "beacon", 49.0),
    ("lighthouse", "lantern", 49.0),
    ("lighthouse", "lantern", 3.0),
    ("boat", "lantern", 8.0),
];
const EMITTERS: [(&str, &str, f32); 2] = [("campfire", "smoke", 14.0), ("campfire", "sparks", 7.0)];
/// The props that lie too low to cast a shadow.
const FLAT: [&str; 6] = ["flowers", "garden", "jetty", "lily", "reeds", "buoy"];

pub(crate) struct Night {
    lighting: Lighting,
    /// The first of the walkers' lanterns among the lamps.
    first_lantern: usize,
    props: Outlines,
    walkers: Outlines,
    particles: Vec<Particles>,
}

impl Night {
    pub(crate) fn load(assets: &Assets, cast: &Cast) -> anyhow::Result<Self> {
        let light = |name| assets.light(&format!("island:{name}"));
        let start = |name, at, seed| {
            anyhow::Ok(Particles::new(assets.emitter(&format!("island:{name}"))?.0, at, seed)?)
        };
        let (mut lighting, mut props, middle) = (Lighting::new(), Outlines::new(), on_map(290.0, 170.0));
        let mut particles = vec![start("fireflies", middle, 0)?];
        for name in ["night", "moon"] {
            lighting.add(&light(name)?, middle);
        }
        for (seed, (id, sprite, foot)) in (1..).zip(cast.props()) {
            let is_on = |it: &&(&str, &str, f32)| id.strip_prefix("island:") == Some(it.0);
            for &(_, name, height) in LIGHTS.iter().filter(is_on) {
                lighting.add(&light(name)?, foot + WorldVector::new(0.0, height));
            }
            for &(_, name, height) in EMITTERS.iter().filter(is_on) {
                particles.push(start(name, foot + WorldVector::new(0.0, height), seed)?);
            }
            if !FLAT.iter().any(|flat| id.ends_with(flat)) {
                props.wrapped_sprite(sprite.sheet(), FrameIndex(0), Transform::translation(foot));
            }
        }
        let first_lantern = lighting.lamps.len();
        for _ in cast.walkers(Duration::ZERO).filter(|walker| carries_a_lantern(walker.0)) {
            lighting.add(&light("lantern")?, middle);
        }
        Ok(Self { lighting, first_lantern, props, walkers: Outlines::new(), particles })
    }

    /// Lights all that `day` draws, and the sparks over it.
    pub(crate) fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        cast: &Cast,
        time: Duration,
        day: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let delta = time.saturating_sub(std::mem::replace(&mut self.lighting.time, time));
        let mut lanterns = self.lighting.lamps[self.first_lantern..].iter_mut();
        self.walkers.clear();
        for (id, sprite, frame, foot) in cast.walkers(time) {
            self.walkers.sprite(sprite.sheet(), frame, Transform::translation(foot));
            if let Some(lantern) = carries_a_lantern(id).then(|| lanterns.next()).flatten() {
                lantern.position = foot + WorldVector::new(0.0, 8.0);
            }
        }
        painter.lit(&self.lighting, &(&self.props, &self.walkers), |painter| {
            day(painter)?;
            self.particles.iter_mut().try_for_each(|particles| {
                particles.advance(delta);
                painter.particles(particles, None)
            })
        })
    }
}

fn carries_a_lantern(id: &str) -> bool {
    ["island:gardener", "island:rabbit", "island:frog"].contains(&id)
}
