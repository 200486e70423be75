use std::collections::BTreeMap;
use std::time::Duration;

use sprigg_animation::{Repeat, Step, Timeline, TimelineError};
use sprigg_grid::{CellIndex, Grid};

use crate::Name;

/// An animation listed frame by frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    description: Option<String>,
    frames: Vec<Step<CellIndex>>,
    timeline: Timeline<CellIndex>,
}

impl Clip {
    /// A clip with no description. A document needs each duration to be a whole number of milliseconds.
    ///
    /// # Errors
    /// If there are no frames.
    pub fn new(
        frames: impl IntoIterator<Item = Step<CellIndex>>,
        repeat: Repeat,
    ) -> Result<Self, TimelineError> {
        let frames = Vec::from_iter(frames);
        let timeline = timeline(&frames, repeat)?;
        Ok(Self { description: None, frames, timeline })
    }

    /// The same clip with this description, or with none.
    #[must_use]
    pub fn with_description(self, description: Option<String>) -> Self {
        Self { description, ..self }
    }

    /// Words for people.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// The frames, as written.
    pub fn frames(&self) -> &[Step<CellIndex>] {
        &self.frames
    }

    /// The frames laid end to end, with the clip's `loop`.
    ///
    /// The format does not bound the sum of the durations. Steps that would end after 2⁶⁴ − 1 ms, some 580
    /// million years, are shortened to fit.
    pub fn timeline(&self) -> &Timeline<CellIndex> {
        &self.timeline
    }
}

/// An animation that plays wherever a tileset's `target` cell is placed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileClip {
    /// The cell that it stands in for, which need not be one of its frames.
    pub target: CellIndex,
    /// What plays.
    pub clip: Clip,
}

impl TileClip {
    /// Plays `clip` in place of `target`.
    pub fn new(target: CellIndex, clip: Clip) -> Self {
        Self { target, clip }
    }
}

/// The layout of a sheet with a row for each action and facing, to be shared by several sprites.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// Words for people.
    pub description: Option<String>,
    /// Each facing's row offset. The names are free labels.
    pub facings: BTreeMap<Name, u64>,
    /// The actions.
    pub clips: BTreeMap<Name, ProfileClip>,
}

/// One action of a [`Profile`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProfileClip {
    /// Words for people.
    pub description: Option<String>,
    /// Added to a facing's offset to give the row.
    pub row_offset: u64,
    /// The columns, in play order.
    pub columns: Vec<u64>,
    /// How long each frame shows.
    pub frame_duration: Duration,
    /// The clip's `loop`.
    pub repeat: Repeat,
}

impl ProfileClip {
    /// An action with no description.
    pub fn new(row_offset: u64, columns: Vec<u64>, frame_duration: Duration, repeat: Repeat) -> Self {
        Self { description: None, row_offset, columns, frame_duration, repeat }
    }

    /// The clip for the facing with this offset, if it fits the grid.
    pub(crate) fn expand(&self, facing: u64, grid: &Grid) -> Option<Timeline<CellIndex>> {
        let row = u32::try_from(facing.checked_add(self.row_offset)?).ok()?;
        let step =
            |&column| Some(Step::new(grid.cell(row, u32::try_from(column).ok()?)?, self.frame_duration));
        timeline(&self.columns.iter().map(step).collect::<Option<Vec<_>>>()?, self.repeat).ok()
    }
}

fn timeline(steps: &[Step<CellIndex>], repeat: Repeat) -> Result<Timeline<CellIndex>, TimelineError> {
    // Every step is owed a millisecond; the rest of the time goes to those that come first.
    let mut spare = Duration::from_millis(u64::MAX - steps.len() as u64);
    let shortened = steps.iter().map(|step| {
        const LEAST: Duration = Duration::from_millis(1);
        let extra = step.duration.saturating_sub(LEAST).min(spare);
        spare -= extra;
        Step::new(step.frame, LEAST + extra)
    });
    Timeline::new(shortened, repeat)
}
