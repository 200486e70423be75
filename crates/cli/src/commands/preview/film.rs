//! A clip as an animated file holds it: pictures of one size, their delays and a number of plays.

use std::fmt;

use anyhow::ensure;
use sprigg::animation::{Repeat, Shift, Step, Timeline};
use sprigg::grid::PixelSize;
use sprigg::pixels::Image;
use sprigg::sheet::{Clip, DirectionIndex, Frame, FrameIndex};

use super::canvas::{self, ADVICE, Area, Canvas};
use super::figure::Figures;
use crate::console::count;

const MOST_PICTURES: u64 = 1 << 16;
/// The most pixels in all pictures together.
const MOST_PIXELS: u64 = 1 << 30;

pub(super) struct Film<'a> {
    figures: &'a Figures<'a>,
    timeline: Timeline<FrameIndex>,
    /// How many steps one play has. A count that ends within a cycle is written out in full.
    steps: u64,
    /// `None` loops for ever.
    pub(super) plays: Option<u16>,
    /// For each frame of the direction, the point of it that lies at the origin.
    anchors: Vec<(i64, i64)>,
    /// What all frames cover when their anchors are at the origin.
    stage: Area,
    pub(super) size: PixelSize,
}

impl<'a> Film<'a> {
    /// With no clip, every frame plays in order.
    pub(super) fn new(
        figures: &'a Figures<'a>,
        clip: Option<&Clip>,
        direction: DirectionIndex,
    ) -> anyhow::Result<Self> {
        let art = figures.art;
        let evenly = art.frames().map(|frame| Step::new(frame, Frame::DEFAULT_DURATION));
        let timeline = match clip.map(Clip::timeline).or(art.sheet.timeline()) {
            Some(timeline) => timeline.clone(),
            None => Timeline::new(evenly, Repeat::Forever)?,
        };
        let timeline = timeline.map(|frame| art.sheet.in_direction(frame, direction));
        let cycle = timeline.steps().len() as u64;
        let (steps, plays) = match timeline.repeat() {
            Repeat::Forever => (cycle, None),
            Repeat::Steps(steps) => match u16::try_from(steps.get() / cycle) {
                Ok(plays) if steps.get() % cycle == 0 => (cycle, Some(plays)),
                _ => (steps.get(), Some(1)),
            },
            _ => (cycle, Some(1)),
        };
        check_pictures(steps)?;
        let anchors = anchors(figures, direction);
        let extents = timeline.steps().map(|step| {
            let (x, y) = anchors[art.place(step.frame).1];
            figures.extent(step.frame).moved(-x, -y)
        });
        let stage = extents.reduce(Area::union).unwrap_or(Area::new(0, 0, 1, 1));
        let size = canvas::checked_size(stage.width, stage.height)?;
        Ok(Self { figures, timeline, steps, plays, anchors, stage, size })
    }

    /// Each picture's frame, with its delay in ticks of `tick` milliseconds.
    ///
    /// Boundaries are rounded and not delays, so the error never adds up. A step that is left with no
    /// time is dropped, and one too long for a delay takes several pictures.
    pub(super) fn pictures(&self, tick: u128) -> anyhow::Result<Vec<(FrameIndex, u16)>> {
        let cycle: Vec<_> = self.timeline.steps().collect();
        let (mut pictures, mut millis, mut ticks) = (Vec::new(), 0, 0);
        for step in cycle.iter().cycle().take(self.steps as usize) {
            millis += step.duration.as_millis();
            while ticks < (millis + tick / 2) / tick {
                let delay = u16::try_from((millis + tick / 2) / tick - ticks).unwrap_or(u16::MAX);
                pictures.push((step.frame, delay));
                check_pictures(pictures.len() as u64)?;
                ticks += u128::from(delay);
            }
        }
        if pictures.is_empty() {
            pictures.push((cycle[0].frame, 1));
        }
        ensure!(
            pictures.len() as u64 * self.size.area() <= MOST_PIXELS,
            "the animation would be {self}, over the limit of {MOST_PIXELS} pixels in all; {ADVICE}"
        );
        Ok(pictures)
    }

    /// The length of the shortest step, in milliseconds.
    pub(super) fn shortest_step(&self) -> u128 {
        self.timeline.steps().map(|step| step.duration.as_millis()).min().unwrap_or(0)
    }

    pub(super) fn draw(&self, frame: FrameIndex) -> Image {
        let mut canvas = Canvas(Image::filled(self.size, self.figures.background));
        let (x, y) = self.anchors[self.figures.art.place(frame).1];
        self.figures.draw(&mut canvas, frame, -x - self.stage.x, -y - self.stage.y);
        canvas.0
    }
}

/// Each frame's pivot, less the motion so far, so that a figure steps as its file says.
fn anchors(figures: &Figures<'_>, direction: DirectionIndex) -> Vec<(i64, i64)> {
    let (sheet, mut travel) = (&figures.art.sheet, Shift::ZERO);
    let anchor = |frame| {
        let frame = sheet.in_direction(frame, direction);
        travel = travel + sheet.all_frames()[frame.0 as usize].motion;
        let (x, y) = figures.anchor(frame);
        (x - i64::from(travel.x) * figures.scale, y - i64::from(travel.y) * figures.scale)
    };
    figures.art.frames().map(anchor).collect()
}

fn check_pictures(pictures: u64) -> anyhow::Result<()> {
    ensure!(
        pictures <= MOST_PICTURES,
        "the animation would have more than the limit of {MOST_PICTURES} pictures; choose a shorter clip"
    );
    Ok(())
}

impl fmt::Display for Film<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", count(self.steps as usize, "frame"), self.size)
    }
}
