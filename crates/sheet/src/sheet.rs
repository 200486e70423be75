use sprigg_animation::Timeline;
use sprigg_grid::{Layout, Pivot, PixelSize};

use crate::{Clip, ClipError, Frame, FrameIndex, Picture, SheetBuilder};

/// The frames and clips of one character or object. It has at least one frame, and every index
/// in it is in range.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub(crate) pages: Vec<PixelSize>,
    pub(crate) pictures: Vec<Picture>,
    pub(crate) frames: Vec<Frame>,
    pub(crate) clips: Vec<Clip>,
    /// Indices of `clips`, sorted by name and then facing, with the faceless clip first.
    pub(crate) clips_by_key: Vec<usize>,
    pub(crate) timeline: Option<Timeline<FrameIndex>>,
    pub(crate) layout: Option<Layout>,
}

impl Sheet {
    /// Starts an empty sheet.
    pub fn builder() -> SheetBuilder {
        SheetBuilder::new()
    }

    /// Starts a sheet on one page, with an untimed frame for each cell of a grid.
    pub fn from_grid(page: PixelSize, layout: impl Into<Layout>, pivot: impl Into<Pivot>) -> SheetBuilder {
        SheetBuilder::from_grid(page, layout.into(), pivot.into())
    }

    /// The size of each page, by [`PageIndex`](crate::PageIndex).
    pub fn pages(&self) -> &[PixelSize] {
        &self.pages
    }

    /// The pictures, by [`PictureIndex`](crate::PictureIndex).
    pub fn pictures(&self) -> &[Picture] {
        &self.pictures
    }

    /// The frames, by [`FrameIndex`].
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// A frame, by its index or by its cell.
    pub fn frame(&self, frame: impl Into<FrameIndex>) -> Option<&Frame> {
        self.frames.get(frame.into().0 as usize)
    }

    /// The picture that a frame shows.
    pub fn picture(&self, frame: impl Into<FrameIndex>) -> Option<&Picture> {
        self.pictures.get(self.frame(frame)?.picture.0 as usize)
    }

    /// The grid, views and orientations of a sheet that was cut from a grid.
    pub const fn layout(&self) -> Option<&Layout> {
        self.layout.as_ref()
    }

    /// The unnamed clip: every frame in order, looping. An untimed sheet has none to play.
    pub const fn timeline(&self) -> Option<&Timeline<FrameIndex>> {
        self.timeline.as_ref()
    }

    /// The named clips, in the order added.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The faceless clip of this name or, failing that, the only one with a facing.
    ///
    /// # Errors
    /// If no clip has the name, or several do and all have a facing.
    pub fn clip(&self, name: &str) -> Result<&Clip, ClipError> {
        let mut named = self.clips_named(name);
        let first = named.next().ok_or_else(|| self.unknown_name(name))?;
        if first.facing().is_none() || named.next().is_none() {
            return Ok(first);
        }
        Err(ClipError::Ambiguous { name: name.into(), facings: self.facings(name) })
    }

    /// The clip with exactly this name and facing. A faceless clip never stands in for it.
    ///
    /// # Errors
    /// If there is none.
    pub fn clip_facing(&self, name: &str, facing: &str) -> Result<&Clip, ClipError> {
        self.clips_named(name).find(|clip| clip.facing() == Some(facing)).ok_or_else(|| {
            if self.clips_named(name).next().is_none() {
                return self.unknown_name(name);
            }
            ClipError::UnknownFacing { name: name.into(), facing: facing.into(), known: self.facings(name) }
        })
    }

    fn clips_named(&self, name: &str) -> impl Iterator<Item = &Clip> {
        let start = self.clips_by_key.partition_point(|&index| self.clips[index].name() < name);
        let from_start = self.clips_by_key[start..].iter().map(|&index| &self.clips[index]);
        from_start.take_while(move |clip| clip.name() == name)
    }

    fn facings(&self, name: &str) -> Vec<String> {
        self.clips_named(name).filter_map(Clip::facing).map(String::from).collect()
    }

    fn unknown_name(&self, name: &str) -> ClipError {
        let mut known: Vec<String> =
            self.clips_by_key.iter().map(|&at| self.clips[at].name().into()).collect();
        known.dedup();
        ClipError::UnknownName { name: name.into(), known }
    }
}
