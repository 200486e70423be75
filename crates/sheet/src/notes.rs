//! What can be said of any sheet from outside its file. Each part lies over what the file itself says.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::time::Duration;

use sprigg_animation::Shift;

use crate::{CanvasPoint, CanvasRect, DirectionIndex, FrameIndex, PlayOrder, Sheet};

/// Some of a sheet's frames, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Frames {
    /// Those from one number to another.
    Run(RangeInclusive<FrameIndex>),
    /// The one of this name, with its extension or without. If none has it and it has a `*`, that stands for any text,
    /// and the frames that match come in the order of the numbers in their names.
    Named(String),
}

impl From<FrameIndex> for Frames {
    fn from(frame: FrameIndex) -> Self {
        Self::Run(frame..=frame)
    }
}

/// Settings for some frames. What it leaves out stays as it was.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameNote {
    /// `None` is all of them.
    pub frames: Option<Frames>,
    /// A name for clips, slices and the game to use.
    pub name: Option<String>,
    /// The pivot, in pixels from the top left.
    pub pivot: Option<[f32; 2]>,
    /// How long each shows, unless a clip says otherwise.
    pub duration: Option<Duration>,
    /// See [`Frame::motion`](crate::Frame::motion).
    pub motion: Option<Shift>,
    /// All their marks.
    pub marks: Option<Vec<String>>,
}

/// Steps of a clip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepNote {
    /// One step for each.
    pub frames: Frames,
    /// How long each shows, in place of the clip's time or the frame's.
    pub duration: Option<Duration>,
}

/// What a clip shows for one facing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FacingNote {
    /// These frames.
    Steps(Vec<StepNote>),
    /// The facing of this name, flipped from left to right with its pivots and slices. The flipped frames are added after
    /// the sheet's own.
    Mirror(String),
}

/// A clip, which takes the place of any that has its name and facing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClipNote {
    /// Its frames with no facing. With neither these nor a facing's, it changes the file's own clips of its name.
    pub steps: Vec<StepNote>,
    /// By name.
    pub facings: BTreeMap<String, FacingNote>,
    /// How long each step shows, in place of its frame's time.
    pub frame_duration: Option<Duration>,
    /// How the steps are walked. The default is forward, or as the file's own clip has it.
    pub order: Option<PlayOrder>,
    /// How many times it plays: see [`Tag::repeat`](crate::Tag::repeat). `Some(None)` loops. The default is to loop, or
    /// as the file's own clip has it.
    pub repeat: Option<Option<NonZeroU32>>,
}

/// Where a slice is on some frames. Unlike a [`SliceKey`](crate::SliceKey), it does not carry on to later ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyNote {
    /// `None` is all of them.
    pub frames: Option<Frames>,
    /// With no area, the slice is hidden.
    pub bounds: CanvasRect,
    /// The part that stretches in a nine-slice, from the corner of `bounds`.
    pub center: Option<CanvasRect>,
    /// From the corner of `bounds`.
    pub pivot: Option<CanvasPoint>,
}

impl Sheet {
    /// The frames that are meant, or `None` if it lacks one of them or nothing matches.
    ///
    /// ```
    /// # use sprigg_grid::{Anchor, PixelRect, PixelSize};
    /// # use sprigg_sheet::{FrameIndex, Frames, Sheet};
    /// let mut builder = Sheet::from_rects(PixelSize::new(8, 8), [PixelRect::new(0, 0, 8, 8); 3], Anchor::Center);
    /// for (frame, name) in builder.frames_mut().iter_mut().zip(["run10.png", "coin.png", "run9.png"]) {
    ///     frame.name = Some(name.into());
    /// }
    /// let sheet = builder.build()?;
    /// assert_eq!(sheet.find_frames(&Frames::Named("run*".into())), Some(vec![FrameIndex(2), FrameIndex(0)]));
    /// assert_eq!(sheet.find_frames(&Frames::Named("coin".into())), Some(vec![FrameIndex(1)]));
    /// # Ok::<(), sprigg_sheet::SheetError>(())
    /// ```
    pub fn find_frames(&self, frames: &Frames) -> Option<Vec<FrameIndex>> {
        let found: Vec<_> = match frames {
            Frames::Run(run) => {
                self.frames().get(run.end().0 as usize)?;
                (run.start().0..=run.end().0).map(FrameIndex).collect()
            }
            Frames::Named(pattern) => {
                if let Some(frame) = self.frame_named(pattern) {
                    return Some(vec![self.in_direction(frame, DirectionIndex(0))]);
                }
                let named = (0..)
                    .map(FrameIndex)
                    .zip(self.frames())
                    .filter_map(|(at, it)| Some((it.name.as_deref()?, at)));
                let is_match = |name: &str| {
                    matches(pattern, name) || name.rsplit_once('.').is_some_and(|it| matches(pattern, it.0))
                };
                let mut found: Vec<_> = named.filter(|it| is_match(it.0)).collect();
                found.sort_by_cached_key(|it| in_numerical_order(it.0));
                found
                    .into_iter()
                    .map(|it| it.1)
                    .take(if pattern.contains('*') { usize::MAX } else { 1 })
                    .collect()
            }
        };
        Some(found).filter(|found| !found.is_empty())
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, (middle, end))) =
        pattern.split_once('*').map(|(start, rest)| (start, rest.rsplit_once('*').unwrap_or(("", rest))))
    else {
        return pattern == name;
    };
    let rest = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    rest.and_then(|rest| middle.split('*').try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)))
        .is_some()
}

/// A longer number is a greater one.
fn in_numerical_order(name: &str) -> Vec<(usize, &[u8])> {
    let parts = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let parts = parts.map(|part| {
        let digits = &part[part.iter().take_while(|&&digit| digit == b'0').count()..];
        if part[0].is_ascii_digit() { (digits.len(), digits) } else { (usize::MAX, part) }
    });
    parts.collect()
}
