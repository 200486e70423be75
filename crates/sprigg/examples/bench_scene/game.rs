//! The scenes by name, and what they share.

use std::time::Duration;

use sprigg::prelude::*;
use sprigg::render::FrameStats;

use crate::scene::{HEIGHT, WIDTH};
use crate::{crowd, discs, glitter};

pub(crate) type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// Records the frame for a time. It is given a list that has been begun.
pub(crate) type Record = Box<dyn FnMut(&mut DrawList, Duration) -> Result<(), RenderError>>;
type Load = fn(&mut dyn Backend, usize) -> Result<(DrawList, Record)>;

pub(crate) const SIZE: PixelSize = PixelSize::new(WIDTH, HEIGHT);
pub(crate) const TICK: Duration = Duration::from_millis(16);

pub(crate) const MODES: [(&str, Load, &str); 16] = [
    ("immediate", discs::immediate::<true>, "N moving sprites, each asking its clip for the frame"),
    ("players", discs::players, "the same, with a Player for each"),
    ("columns", discs::columns, "the same, with all the players and all the sprites in one call each"),
    ("still", discs::immediate::<false>, "the first, standing still"),
    ("retained", discs::retained, "the same, in a retained layer"),
    ("world", discs::world, "such a layer over a hundred screens, of which a moving camera sees one"),
    ("looks", discs::looks, "N moving sprites, each with its own flash, palette and outline"),
    (
        "crowd",
        crowd::load::<1, 1>,
        "N spinning, tinted, sorted sprites with players from 200 sheets, with tiles and text",
    ),
    ("crowd-pages", crowd::load::<8, 1>, "the same, with the sheets on 8 pages"),
    ("crowd-threads", crowd::load::<1, 2>, "the same, recorded on two threads"),
    ("village", discs::village, "N sorted sprites, of which one in a hundred moves"),
    ("particles", glitter::particles, "N particles in one stream, which the backend works out"),
    ("bouncing", glitter::bouncing, "N particles that bounce off walls"),
    ("fountains", glitter::fountains, "the same, in streams where they die and are born"),
    ("lights", glitter::lights::<256>, "N moving lights with shadows, on a map of 256 cells a side"),
    ("lights-4096", glitter::lights::<4096>, "the same, on one of 4096"),
];

pub(crate) struct Game {
    pub(crate) list: DrawList,
    record: Record,
    now: Duration,
}

impl Game {
    pub(crate) fn load(mode: &str, backend: &mut dyn Backend, count: usize) -> Result<Self> {
        let (_, load, _) = MODES.iter().find(|it| it.0 == mode).ok_or("there is no such mode")?;
        load(backend, count).map(|(list, record)| Self { list, record, now: Duration::ZERO })
    }

    pub(crate) fn frame(&mut self, backend: &mut dyn Backend, output: Output<'_>) -> Result<FrameStats> {
        self.now += TICK;
        self.list.begin();
        (self.record)(&mut self.list, self.now)?;
        Ok(backend.draw(&self.list, output)?)
    }
}

/// The scenes' y runs down from the top of the screen, and the world's runs up.
#[inline]
pub(crate) fn to_world(x: f32, y: f32) -> WorldPoint {
    WorldPoint::new(x, -y)
}

/// A camera with this point of the scene at its top left.
pub(crate) fn camera([left, top]: [u32; 2]) -> Camera {
    let mut camera = Camera::new(SIZE);
    camera.center = to_world((left + WIDTH / 2) as f32, (top + HEIGHT / 2) as f32);
    camera
}

pub(crate) fn paint(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    Image::from_fn(PixelSize::new(width, height), |at| texel(at.x, at.y).into())
}
