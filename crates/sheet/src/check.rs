//! What makes a sheet sound.

use std::fmt;

use sprigg_animation::TimelineError;
use sprigg_grid::{PixelRect, PixelSize};

use crate::{Clip, FrameIndex, PageIndex, PictureIndex, Sheet, Tag};

pub(crate) fn parts(sheet: &Sheet) -> Result<(), SheetError> {
    if sheet.directions == 0 || !sheet.frames.len().is_multiple_of(sheet.directions.into()) {
        return Err(SheetError::UnevenDirections);
    }
    for (index, picture) in (0..).map(PictureIndex).zip(&sheet.pictures) {
        let page =
            *sheet.pages.get(picture.page().0 as usize).ok_or(SheetError::UnknownPage(picture.page()))?;
        if !page.contains(picture.rect()) {
            return Err(SheetError::OutsidePage { rect: picture.rect(), page });
        }
        if picture.rect().size().is_empty() {
            return Err(SheetError::EmptyPicture(index));
        }
        if !picture.logical_size().contains(picture.content()) {
            return Err(SheetError::OutsideCanvas(index));
        }
    }
    for (index, frame) in (0..).map(FrameIndex).zip(&sheet.frames) {
        if frame.picture.0 as usize >= sheet.pictures.len() {
            return Err(SheetError::UnknownPicture(frame.picture));
        }
        if !(frame.pivot.x.is_finite() && frame.pivot.y.is_finite()) {
            return Err(SheetError::BadPivot(index));
        }
    }
    if sheet.frames.is_empty() {
        return Err(SheetError::NoFrames);
    }
    for slice in &sheet.slices {
        named(slice.name())?;
        let last = slice.keys().last().ok_or_else(|| SheetError::EmptySlice(slice.name().into()))?;
        has_frame(sheet, slice.name(), last.frame)?;
    }
    Ok(())
}

pub(crate) fn tag(sheet: &Sheet, tag: &Tag) -> Result<(), SheetError> {
    if tag.runs().any(|run| run.is_empty()) {
        return Err(SheetError::BackwardTag(tag.name.clone()));
    }
    tag.runs().try_for_each(|run| has_frame(sheet, &tag.name, *run.end()))
}

pub(crate) fn clip(sheet: &Sheet, clip: &Clip) -> Result<(), SheetError> {
    named(clip.name())?;
    clip.timeline().steps().try_for_each(|step| has_frame(sheet, clip.name(), step.frame))
}

fn named(name: &str) -> Result<(), SheetError> {
    if name.is_empty() { Err(SheetError::EmptyName) } else { Ok(()) }
}

pub(crate) fn has_frame(sheet: &Sheet, user: &str, frame: FrameIndex) -> Result<(), SheetError> {
    sheet
        .frames()
        .get(frame.0 as usize)
        .map(drop)
        .ok_or_else(|| SheetError::UnknownFrame { user: user.into(), frame })
}

/// Why a [`SheetBuilder`](crate::SheetBuilder) does not make a sheet.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum SheetError {
    /// There are no frames.
    NoFrames,
    /// A picture or a binding names a page that was not added.
    UnknownPage(PageIndex),
    /// A picture, or the grid, reaches past the edge of its page.
    OutsidePage {
        /// The area that it needs.
        rect: PixelRect,
        /// The page's size.
        page: PixelSize,
    },
    /// A picture has no pixels.
    EmptyPicture(PictureIndex),
    /// A trimmed picture reaches past its logical size.
    OutsideCanvas(PictureIndex),
    /// A mask, a silhouette or a moved picture is not the size of this picture.
    WrongSize(PictureIndex),
    /// The directions do not all have the same number of frames.
    UnevenDirections,
    /// A frame names a picture that was not added.
    UnknownPicture(PictureIndex),
    /// A frame's pivot is infinite or not a number.
    BadPivot(FrameIndex),
    /// A clip, a tag or a slice's key names a frame that was not added.
    UnknownFrame {
        /// The name of the clip, tag or slice.
        user: String,
        /// The frame.
        frame: FrameIndex,
    },
    /// A clip, a tag or a slice has an empty name.
    EmptyName,
    /// The tag of this name ends before it starts.
    BackwardTag(String),
    /// The slice of this name has no keys.
    EmptySlice(String),
    /// The pivots are to follow a slice of this name, and there is none.
    UnknownSlice(String),
    /// The frames' own durations cannot be played: all frames need one, or none.
    Timing(TimelineError),
    /// A [`Registry`](crate::Registry) has no sheet with the id given.
    Unregistered,
}

impl fmt::Display for SheetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoFrames => f.write_str("a sheet needs at least one frame"),
            Self::UnknownPage(page) => write!(f, "the sheet has no page {}", page.0),
            Self::OutsidePage { rect, page } => write!(f, "{rect} does not fit on a page of {page}"),
            Self::EmptyPicture(picture) => write!(f, "picture {} has no pixels", picture.0),
            Self::OutsideCanvas(picture) => {
                write!(f, "picture {} reaches past its untrimmed size", picture.0)
            }
            Self::WrongSize(picture) => write!(f, "what was given for picture {} is not its size", picture.0),
            Self::UnevenDirections => f.write_str("every direction needs the same number of frames"),
            Self::UnknownPicture(picture) => write!(f, "the sheet has no picture {}", picture.0),
            Self::BadPivot(frame) => write!(f, "the pivot of frame {frame} is not finite"),
            Self::UnknownFrame { user, frame } => {
                write!(f, "{user:?} uses frame {frame}, which the sheet lacks")
            }
            Self::EmptyName => f.write_str("a clip, a tag or a slice needs a name"),
            Self::BackwardTag(name) => write!(f, "tag {name:?} ends before it starts"),
            Self::EmptySlice(name) => write!(f, "slice {name:?} has no keys"),
            Self::UnknownSlice(name) => write!(f, "there is no slice {name:?} for the pivots to follow"),
            Self::Timing(error) => write!(f, "the sheet's frames cannot be played in order: {error}"),
            Self::Unregistered => f.write_str("the registry has no sheet with this id"),
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for SheetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for SheetError {}
