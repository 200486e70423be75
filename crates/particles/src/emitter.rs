use std::time::Duration;

use sprigg_grid::WorldVector;
use sprigg_material::Blend;
use sprigg_pixels::Color;

use crate::{Burst, Spread};

/// What particles look like, when they are born and how they move. Lengths are in world units, with y up.
///
/// Start from [`default`](Self::default) or a [`Preset`](crate::Preset). Values out of range are reported when it is used.
///
/// ```
/// use std::time::Duration;
/// use sprigg_grid::{WorldPoint, WorldVector};
/// use sprigg_particles::{Emitter, Particles};
///
/// let mut drips = Emitter::default();
/// (drips.rate, drips.gravity) = (20.0, WorldVector::new(0.0, -300.0));
/// let mut particles = Particles::new(drips, WorldPoint::new(0.0, 100.0), 1)?;
/// particles.advance(Duration::from_millis(490));
/// assert!((9..=10).contains(&particles.iter().count()));
/// # Ok::<(), sprigg_particles::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "the switches are independent")]
pub struct Emitter {
    /// The id of the sprite to show. If it is empty, the `dot` shows.
    pub sprite: String,
    /// The clip that plays once over each particle's life. If it is empty, each keeps one frame, chosen by chance.
    pub clip: String,
    /// The picture when there is no sprite. It is one unit across.
    pub dot: Dot,
    /// How it is drawn.
    pub blend: Blend,
    /// Whether it keeps its own colours among lights, as fire does.
    pub unlit: bool,
    /// How many are born each second, evenly.
    pub rate: f32,
    /// Those that are born all at once.
    pub bursts: Vec<Burst>,
    /// How often the bursts come round again, or zero for never.
    pub repeat: Duration,
    /// How long births go on, or zero for ever.
    pub duration: Duration,
    /// How long it has already run when it is made, so that a fire starts lit.
    pub warm_up: Duration,
    /// The mark of a clip's frame that starts it, among [`Emissions`](crate::Emissions), or nothing.
    pub mark: String,
    /// The shape in which they are born, about the emitter's position.
    pub area: Area,
    /// The width and height of that shape.
    pub extent: WorldVector,
    /// Whether those in flight move with the emitter. Otherwise they are left behind in the world.
    pub local: bool,
    /// In seconds.
    pub life: Spread,
    /// At birth, in units a second.
    pub speed: Spread,
    /// At birth, in degrees counter-clockwise from the right.
    pub direction: Spread,
    /// Whether that direction counts instead from the way out of the area's middle.
    pub outward: bool,
    /// What is added to the velocity each second.
    pub gravity: WorldVector,
    /// How fast velocity dies away: each second it is divided by e to this power.
    pub drag: f32,
    /// Whether [`Walls`](crate::Walls) stop them.
    pub collides: bool,
    /// The share of its speed into a wall that one leaves with.
    pub bounce: f32,
    /// The share of its speed along a wall that it loses at each touch.
    pub friction: f32,
    /// What the picture is multiplied by.
    pub scale: Spread,
    /// At birth, in degrees.
    pub angle: Spread,
    /// In degrees a second.
    pub spin: Spread,
    /// Above zero, each points its right side along its way, and grows that way by a scale of its speed times this.
    pub stretch: f32,
    /// Further factors for the scale, evenly spaced from birth to death.
    pub sizes: Vec<f32>,
    /// Tints, spaced likewise.
    pub colors: Vec<Color>,
}

impl Default for Emitter {
    /// Twenty white squares a second, which rise and fade.
    fn default() -> Self {
        Self {
            sprite: String::new(),
            clip: String::new(),
            dot: Dot::Square,
            blend: Blend::StraightAlpha,
            unlit: false,
            rate: 20.0,
            bursts: Vec::new(),
            repeat: Duration::ZERO,
            duration: Duration::ZERO,
            warm_up: Duration::ZERO,
            mark: String::new(),
            area: Area::Rect,
            extent: WorldVector::ZERO,
            local: false,
            life: 1.0.into(),
            speed: 30.0.into(),
            direction: Spread::new(60.0, 120.0),
            outward: false,
            gravity: WorldVector::ZERO,
            drag: 0.0,
            collides: false,
            bounce: 0.5,
            friction: 0.1,
            scale: 1.0.into(),
            angle: 0.0.into(),
            spin: 0.0.into(),
            stretch: 0.0,
            sizes: vec![1.0],
            colors: vec![Color::WHITE, Color::WHITE.with_alpha(0)],
        }
    }
}

/// Where an [`Emitter`]'s particles are born. Each fills its extent, so one with no height is a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Area {
    /// Anywhere in a rectangle.
    Rect,
    /// Anywhere in an ellipse.
    Ellipse,
    /// On the edge of an ellipse.
    Ring,
}

/// A white picture for particles that need no art.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dot {
    /// With hard edges, as pixel art has.
    Square,
    /// Round.
    Disc,
    /// Round, and fading from its middle.
    Glow,
}
