use std::fmt;

use sprigg_animation::{Repeat, Step, Timeline, TimelineError};
use sprigg_grid::{Layout, Pivot, PixelRect, PixelSize};

use crate::{Clip, Frame, FrameIndex, PageIndex, Picture, PictureIndex, Sheet};

/// A [`Sheet`] that is not yet checked. Every format reaches a sheet through this.
#[derive(Clone, Debug)]
pub struct SheetBuilder(Sheet);

impl SheetBuilder {
    pub(crate) const fn new() -> Self {
        Self(Sheet {
            pages: Vec::new(),
            pictures: Vec::new(),
            frames: Vec::new(),
            clips: Vec::new(),
            clips_by_key: Vec::new(),
            timeline: None,
            layout: None,
        })
    }

    pub(crate) fn from_grid(page_size: PixelSize, layout: Layout, pivot: Pivot) -> Self {
        let mut builder = Self::new();
        let page = builder.add_page(page_size);
        // A grid that `build` will refuse may have hundreds of millions of cells.
        if layout.grid().fits(page_size) {
            for rect in layout.grid().rects() {
                let picture = builder.add_picture(Picture::new(page, rect));
                builder.add_frame(Frame::new(picture, pivot));
            }
        }
        builder.0.layout = Some(layout);
        builder
    }

    /// Adds a page: an image of this size, kept elsewhere.
    pub fn add_page(&mut self, size: PixelSize) -> PageIndex {
        PageIndex(push(&mut self.0.pages, size))
    }

    /// Adds a picture, for one or more frames to show.
    pub fn add_picture(&mut self, picture: Picture) -> PictureIndex {
        PictureIndex(push(&mut self.0.pictures, picture))
    }

    /// Adds a frame after the last.
    pub fn add_frame(&mut self, frame: Frame) -> FrameIndex {
        FrameIndex(push(&mut self.0.frames, frame))
    }

    /// Adds a clip. Its frames may be added later.
    pub fn add_clip(&mut self, clip: Clip) {
        self.0.clips.push(clip);
    }

    /// Checks the sheet.
    ///
    /// # Errors
    /// With the first [`SheetError`] found.
    pub fn build(self) -> Result<Sheet, SheetError> {
        let mut sheet = self.0;
        check_pictures(&sheet)?;
        check_frames(&sheet)?;
        sheet.clips_by_key = sort_clips(&sheet)?;
        sheet.timeline = whole_timeline(&sheet.frames)?;
        Ok(sheet)
    }
}

fn push<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    (list.len() - 1) as u32
}

fn check_pictures(sheet: &Sheet) -> Result<(), SheetError> {
    if let Some(grid) = sheet.layout.as_ref().map(Layout::grid)
        && !grid.fits(sheet.pages[0])
    {
        return Err(SheetError::OutsidePage { rect: grid.extent().into(), page: sheet.pages[0] });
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
    Ok(())
}

fn check_frames(sheet: &Sheet) -> Result<(), SheetError> {
    for (index, frame) in (0..).map(FrameIndex).zip(&sheet.frames) {
        if frame.picture.0 as usize >= sheet.pictures.len() {
            return Err(SheetError::UnknownPicture(frame.picture));
        }
        if !(frame.pivot.x.is_finite() && frame.pivot.y.is_finite()) {
            return Err(SheetError::BadPivot(index));
        }
    }
    if sheet.frames.is_empty() { Err(SheetError::NoFrames) } else { Ok(()) }
}

fn sort_clips(sheet: &Sheet) -> Result<Vec<usize>, SheetError> {
    let clips = &sheet.clips;
    for clip in clips {
        if let Some(step) = clip.timeline().steps().find(|step| sheet.frame(step.frame).is_none()) {
            return Err(SheetError::UnknownFrame { clip: clip.name().into(), frame: step.frame });
        }
    }
    let mut order: Vec<_> = (0..clips.len()).collect();
    order.sort_by_key(|&index| clips[index].key());
    match order.windows(2).find(|pair| clips[pair[0]].key() == clips[pair[1]].key()) {
        Some(pair) => Err(SheetError::RepeatedClip(clips[pair[0]].name().into())),
        None => Ok(order),
    }
}

fn whole_timeline(frames: &[Frame]) -> Result<Option<Timeline<FrameIndex>>, SheetError> {
    if frames.iter().all(|frame| frame.duration.is_none()) {
        return Ok(None);
    }
    let steps =
        (0..).zip(frames).map(|(at, frame)| Step::new(FrameIndex(at), frame.duration.unwrap_or_default()));
    Timeline::new(steps, Repeat::Forever).map(Some).map_err(SheetError::Timing)
}

/// Why a [`SheetBuilder`] does not make a sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SheetError {
    /// There are no frames.
    NoFrames,
    /// A picture names a page that was not added.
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
    /// A frame names a picture that was not added.
    UnknownPicture(PictureIndex),
    /// A frame's pivot is infinite or not a number.
    BadPivot(FrameIndex),
    /// A clip shows a frame that was not added.
    UnknownFrame {
        /// The clip's name.
        clip: String,
        /// The frame.
        frame: FrameIndex,
    },
    /// Two clips have this name and the same facing.
    RepeatedClip(String),
    /// The frames' own durations cannot be played: all frames need one, or none.
    Timing(TimelineError),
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
            Self::UnknownPicture(picture) => write!(f, "the sheet has no picture {}", picture.0),
            Self::BadPivot(frame) => write!(f, "the pivot of frame {frame} is not finite"),
            Self::UnknownFrame { clip, frame } => {
                write!(f, "clip {clip:?} shows frame {frame}, which the sheet lacks")
            }
            Self::RepeatedClip(name) => write!(f, "two clips are named {name:?} with the same facing"),
            Self::Timing(error) => write!(f, "the sheet's frames cannot be played in order: {error}"),
        }
    }
}

impl std::error::Error for SheetError {}
