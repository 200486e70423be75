//! Everything that stands, walks or flies on the island.
//!
//! Names are looked up once, on loading. A frame then only asks timelines what shows at its time.

use std::f64::consts::TAU;
use std::time::Duration;

use anyhow::Context;
use sprigg::animation::Timeline;
use sprigg::assets::Assets;
use sprigg::grid::{WorldPoint, WorldVector};
use sprigg::render::{Painter, RenderError, SortOrder, Sprite};
use sprigg::sheet::{ClipError, FrameIndex};
use sprigg::source::{Limits, Source};

use crate::route::{Facing, Route};

/// The sprite, the middle and reach of its figure of eight in map pixels, and the seconds that one takes.
const FLIGHTS: [(&str, [f32; 2], [f32; 2], f64); 7] = [
    ("island:butterfly", [214.0, 138.0], [22.0, 9.0], 11.0),
    ("island:butterfly", [396.0, 136.0], [18.0, 10.0], 9.0),
    ("island:butterfly", [310.0, 186.0], [20.0, 12.0], 13.0),
    ("island:butterfly", [170.0, 262.0], [24.0, 8.0], 12.0),
    ("island:gull", [470.0, 44.0], [90.0, 22.0], 23.0),
    ("island:gull", [110.0, 300.0], [80.0, 26.0], 19.0),
    ("island:gull", [480.0, 340.0], [130.0, 20.0], 31.0),
];

pub(crate) struct Cast {
    props: Vec<(String, Idler, WorldPoint)>,
    walkers: Vec<(String, Walker)>,
    fliers: Vec<Flier>,
}

impl Cast {
    pub(crate) fn load(assets: &Assets, files: &dyn Source) -> anyhow::Result<Self> {
        let props = read_table(files, "maps/island-props.csv", |index, [sprite, x, y]| {
            Ok((sprite.into(), Idler::new(assets.sprite(sprite)?, index), on_map(x.parse()?, y.parse()?)))
        })?;
        let walkers = read_table(files, "maps/island-walkers.csv", |_, [sprite, speed, route]| {
            let waypoints = route.split(' ').map(|waypoint| {
                let (x, y) = waypoint.split_once(':').context("a waypoint is `x:y`")?;
                Ok(on_map(x.parse()?, y.parse()?))
            });
            let route = Route::new(&waypoints.collect::<anyhow::Result<Vec<_>>>()?, speed.parse()?);
            Ok((
                sprite.into(),
                Walker::new(assets.sprite(sprite)?, route.context("the route goes nowhere")?)?,
            ))
        })?;
        let fliers =
            FLIGHTS.into_iter().enumerate().map(|(index, (sprite, [x, y], [across, up], period))| {
                let body = Idler::new(assets.sprite(sprite)?, index);
                Ok(Flier { body, middle: on_map(x, y), reach: WorldVector::new(across, up), period })
            });
        Ok(Self { props, walkers, fliers: fliers.collect::<anyhow::Result<_>>()? })
    }

    /// Each with its sprite's id, and where it stands.
    pub(crate) fn props(&self) -> impl Iterator<Item = (&str, &Sprite, WorldPoint)> {
        self.props.iter().map(|(id, prop, position)| (id.as_str(), &prop.sprite, *position))
    }

    /// The same, with the frame that each shows.
    pub(crate) fn walkers(
        &self,
        time: Duration,
    ) -> impl Iterator<Item = (&str, &Sprite, FrameIndex, WorldPoint)> {
        self.walkers.iter().map(move |(id, walker)| {
            let pose = walker.route.pose(time);
            let clips = if pose.walking { &walker.walk } else { &walker.idle };
            (
                id.as_str(),
                &walker.sprite,
                clips[pose.facing as usize].frame_at(time),
                on_a_pixel(pose.position),
            )
        })
    }

    pub(crate) fn draw(&self, painter: &mut Painter<'_>, time: Duration) -> Result<(), RenderError> {
        // Pivots are at the feet, so whoever is further north is further back. What flies is above them all.
        painter.sorted(SortOrder::Y, |painter| {
            self.props.iter().try_for_each(|(_, prop, position)| prop.draw(painter, *position, time))?;
            self.walkers(time)
                .try_for_each(|(_, sprite, frame, foot)| painter.sprite(sprite.id(), frame, foot))
        })?;
        self.fliers.iter().try_for_each(|flier| flier.draw(painter, time))
    }
}

/// A sprite that loops its clip `idle`, or holds its first frame if it has none.
struct Idler {
    sprite: Sprite,
    idle: Option<Timeline<FrameIndex>>,
    /// Its head start, so that neighbours do not sway in step.
    phase: Duration,
}

impl Idler {
    fn new(sprite: Sprite, index: usize) -> Self {
        let idle = sprite.sheet().clip("idle").ok().map(|clip| clip.timeline().clone());
        Self { sprite, idle, phase: Duration::from_millis(index as u64 * 2377) }
    }

    fn draw(
        &self,
        painter: &mut Painter<'_>,
        position: WorldPoint,
        time: Duration,
    ) -> Result<(), RenderError> {
        let frame = self.idle.as_ref().map_or(FrameIndex(0), |idle| idle.frame_at(time + self.phase));
        painter.sprite(self.sprite.id(), frame, on_a_pixel(position))
    }
}

struct Walker {
    sprite: Sprite,
    route: Route,
    /// A timeline for each of [`Facing::ALL`].
    idle: Vec<Timeline<FrameIndex>>,
    walk: Vec<Timeline<FrameIndex>>,
}

impl Walker {
    fn new(sprite: Sprite, route: Route) -> Result<Self, ClipError> {
        let facings = |clip| -> Result<Vec<_>, ClipError> {
            let timeline =
                |facing: Facing| Ok(sprite.sheet().clip_facing(clip, facing.name())?.timeline().clone());
            Facing::ALL.into_iter().map(timeline).collect()
        };
        Ok(Self { idle: facings("idle")?, walk: facings("walk")?, sprite, route })
    }
}

struct Flier {
    body: Idler,
    middle: WorldPoint,
    reach: WorldVector,
    period: f64,
}

impl Flier {
    fn draw(&self, painter: &mut Painter<'_>, time: Duration) -> Result<(), RenderError> {
        let angle = (time + self.body.phase).as_secs_f64() / self.period * TAU;
        let swing =
            WorldVector::new(self.reach.x * angle.sin() as f32, self.reach.y * (2.0 * angle).sin() as f32);
        self.body.draw(painter, self.middle + swing, time)
    }
}

/// Keeps a figure's pixels in line with the ground's.
fn on_a_pixel(position: WorldPoint) -> WorldPoint {
    WorldPoint::new(position.x.round(), position.y.round())
}

/// The world's y runs up, and the map's down.
pub(crate) const fn on_map(x: f32, y: f32) -> WorldPoint {
    WorldPoint::new(x, -y)
}

/// Reads the rows of a three-column table that starts with a heading.
fn read_table<T>(
    files: &dyn Source,
    path: &str,
    read_row: impl Fn(usize, [&str; 3]) -> anyhow::Result<T>,
) -> anyhow::Result<Vec<T>> {
    let text = files.read_text(path, &Limits::default())?;
    let rows = text.as_str().lines().enumerate().skip(1).map(|(index, line)| {
        let fields = line.split(',').collect::<Vec<_>>().try_into().ok().context("a row has three fields");
        fields
            .and_then(|fields| read_row(index, fields))
            .with_context(|| format!("{}:{}", text.name(), index + 1))
    });
    rows.collect()
}
