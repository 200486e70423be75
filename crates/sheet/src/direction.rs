use sprigg_animation::Gait;
use sprigg_grid::WorldVector;

use crate::{ClipError, ClipRef, FrameIndex, Sheet};

/// One of a sheet's directions, counted from 0.
///
/// They are evenly spaced and run clockwise, and direction 1 is east. So six are NE, E, SE, SW, W,
/// NW; eight are NE, E, SE, S, SW, W, NW, N; and four are N, E, S, W.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DirectionIndex(pub u16);

/// Directions are parallel sets of the same frames. Clips, slices and [`frames`](Self::frames) speak
/// of those of direction 0; [`in_direction`](Self::in_direction) gives the index of a counterpart,
/// which can be drawn and asked about like any other.
impl Sheet {
    /// How many directions there are: at least 1.
    pub const fn direction_count(&self) -> u16 {
        self.directions
    }

    /// A frame's counterpart in a direction. Directions wrap, so a sheet with one answers for all.
    /// A frame that the sheet lacks is given back as it is.
    #[inline]
    pub fn in_direction(&self, frame: FrameIndex, direction: DirectionIndex) -> FrameIndex {
        if self.directions == 1 || frame.0 as usize >= self.frames.len() {
            return frame;
        }
        let count = self.frames().len() as u32;
        FrameIndex(u32::from(direction.0 % self.directions) * count + frame.0 % count)
    }

    /// The direction nearest to a heading in the world, or `None` if the heading is zero or not finite.
    ///
    /// A heading halfway between two takes the more clockwise. For an isometric map, undo its
    /// squashing of y first.
    pub fn direction_towards(&self, heading: WorldVector) -> Option<DirectionIndex> {
        let (x, y, count) = (f64::from(heading.x), f64::from(heading.y), f64::from(self.directions));
        let from_east = -y.atan2(x) / std::f64::consts::TAU * count;
        // Straight up is exactly between two of six, and must not be left to rounding.
        let nearest = (from_east + 1.5 + 1e-9).floor().rem_euclid(count);
        (x.hypot(y).is_finite() && heading != WorldVector::ZERO).then_some(DirectionIndex(nearest as u16))
    }

    /// A clip's frames in one direction with their [motions](crate::Frame::motion), for walking by
    /// distance. It takes memory, so make each once.
    ///
    /// # Errors
    /// If the sheet has no such clip, or it needs a facing.
    pub fn gait<'a>(
        &self,
        clip: impl Into<ClipRef<'a>>,
        direction: DirectionIndex,
    ) -> Result<Gait<FrameIndex>, ClipError> {
        let id = self.resolve(clip.into(), None)?;
        let frames: Vec<_> = match self.clip_by_id(id) {
            Some(clip) => clip.timeline().steps().map(|step| step.frame).collect(),
            None => (0..self.frames().len() as u32).map(FrameIndex).collect(),
        };
        let frames = frames.into_iter().map(|frame| self.in_direction(frame, direction));
        Gait::new(frames.map(|frame| (frame, self.frames[frame.0 as usize].motion)))
            .map_err(|_| ClipError::UnknownId(id))
    }
}
