//! The steps, ways and places that follow from a sprite and what is chosen of it.

use sprigg::animation::{Repeat, Step, Timeline};
use sprigg::grid::{WorldPoint, WorldRect};
use sprigg::render::Sprite;
use sprigg::sheet::{Clip, Frame, FrameIndex};

use super::arrange;
use super::choice::{Choice, Way};
use super::playhead::Playhead;
use super::tools::Focus;
use crate::panel::{Outcome, Subject};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    One,
    EveryWay,
    Sheet,
}

/// What follows from the art and the choice, kept until either changes.
pub(super) struct Derived {
    pub(super) revision: u64,
    pub(super) choice: Choice,
    pub(super) mode: Mode,
    pub(super) sprite: Sprite,
    /// Of the first direction.
    pub(super) steps: Timeline<FrameIndex>,
    pub(super) ways: Vec<Way>,
    /// What any step of any way covers, about the pivot.
    pub(super) reach: WorldRect,
    /// Where the ways or the frames lie.
    pub(super) pivots: Vec<WorldPoint>,
    pub(super) bounds: WorldRect,
}

impl Derived {
    pub(super) fn new(subject: &Subject<'_>, choice: Choice, mode: Mode) -> Outcome<Self> {
        let sprite = subject.assets.sprite(subject.id)?;
        let sheet = sprite.sheet();
        let steps = if let Some(timeline) = choice.clip(sheet).map(Clip::timeline).or(sheet.timeline()) {
            timeline.clone()
        } else {
            let step = |at| Step::new(FrameIndex(at), Frame::DEFAULT_DURATION);
            Timeline::new((0..sheet.frames().len() as u32).map(step), Repeat::Forever)?
        };
        let ways = choice.ways(sheet);
        let reach = arrange::union(ways.iter().flat_map(|way| {
            let steps = way.choice.clip(sheet).map_or(&steps, Clip::timeline).steps();
            steps.map(|step| arrange::bounds(sheet, sheet.in_direction(step.frame, way.choice.direction())))
        }));
        let pivots = match mode {
            Mode::One => vec![WorldPoint::ZERO],
            Mode::EveryWay => arrange::abreast(ways.len(), reach),
            Mode::Sheet => arrange::whole_sheet(sheet),
        };
        let own = |at| if mode == Mode::Sheet { arrange::bounds(sheet, FrameIndex(at)) } else { reach };
        let bounds = arrange::union((0..).zip(&pivots).map(|(at, pivot)| arrange::moved(own(at), *pivot)));
        Ok(Self { revision: subject.revision, choice, mode, sprite, steps, ways, reach, pivots, bounds })
    }

    /// The frame that a way shows at a step. Another facing may have fewer steps.
    pub(super) fn frame(&self, choice: &Choice, index: usize) -> FrameIndex {
        let sheet = self.sprite.sheet();
        let steps = choice.clip(sheet).map_or(&self.steps, Clip::timeline);
        let frame = steps.step(index % steps.steps().len()).map_or(FrameIndex(0), |step| step.frame);
        sheet.in_direction(frame, choice.direction())
    }

    pub(super) fn focus(&self, playhead: &Playhead) -> Focus<'_> {
        let (index, count) = (playhead.index(&self.steps), self.steps.steps().len());
        let [before, frame, after] =
            [index + count - 1, index, index + 1].map(|at| self.frame(&self.choice, at));
        Focus {
            sprite: &self.sprite,
            clip: self.choice.clip(self.sprite.sheet()),
            frame,
            beside: [before, after],
        }
    }
}
