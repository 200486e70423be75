use std::collections::HashMap;

use sprigg_animation::Timeline;
use sprigg_grid::{GridLayout, PixelSize};

use crate::clip::Request;
use crate::player::Beats;
use crate::shape::Shape;
use crate::{
    Clip, ClipError, ClipId, ClipRef, Frame, FrameIndex, PageBinding, PageIndex, Picture, SheetError, Slice,
    SliceId, UserData,
};

/// The frames and clips of one character or object. It has at least one frame, and every index
/// in it is in range.
///
/// ```
/// use sprigg_grid::{Anchor, Grid, PixelSize};
/// use sprigg_sheet::{FrameIndex, Sheet, Tag};
///
/// let strip = Grid::builder(PixelSize::new(16, 16)).columns(4).build()?;
/// let mut builder = Sheet::from_grid(PixelSize::new(64, 16), strip, Anchor::BottomCenter);
/// builder.add_tag(Tag::new("run", FrameIndex(1)..=FrameIndex(3)));
/// let sheet = builder.build()?;
/// assert_eq!((sheet.frames().len(), sheet.clip("run")?.timeline().steps().len()), (4, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub(crate) pages: Vec<PixelSize>,
    pub(crate) bindings: Vec<Option<PageBinding>>,
    pub(crate) pictures: Vec<Picture>,
    pub(crate) shapes: Vec<Shape>,
    /// Those of each direction in turn.
    pub(crate) frames: Vec<Frame>,
    /// The first of each name.
    pub(crate) frames_by_name: HashMap<String, FrameIndex>,
    pub(crate) directions: u16,
    pub(crate) state: Option<String>,
    pub(crate) action: Option<String>,
    pub(crate) clips: Vec<Clip>,
    /// Indices of `clips`, sorted by name and then facing, with the faceless clip first.
    pub(crate) clips_by_key: Vec<usize>,
    /// Where each name starts among those.
    pub(crate) clip_names: HashMap<String, usize>,
    pub(crate) clips_by_id: Vec<(ClipId, usize)>,
    pub(crate) slices: Vec<Slice>,
    pub(crate) slices_by_id: HashMap<SliceId, usize>,
    pub(crate) data: UserData,
    pub(crate) timeline: Option<Timeline<FrameIndex>>,
    pub(crate) beats: Beats,
    pub(crate) layout: Option<GridLayout>,
}

impl Sheet {
    /// The size of each page, by [`PageIndex`].
    pub fn pages(&self) -> &[PixelSize] {
        &self.pages
    }

    /// Says that a page lies in part of a larger texture, in place of any earlier binding.
    ///
    /// # Errors
    /// If there is no such page.
    pub fn bind(&mut self, page: PageIndex, binding: PageBinding) -> Result<(), SheetError> {
        *self.bindings.get_mut(page.0 as usize).ok_or(SheetError::UnknownPage(page))? = Some(binding);
        Ok(())
    }

    /// Where a page lies in its texture. Until it is bound, it is all of one.
    pub fn binding(&self, page: PageIndex) -> Option<PageBinding> {
        let page = page.0 as usize;
        Some(self.bindings.get(page)?.unwrap_or(PageBinding::whole(self.pages[page])))
    }

    /// The left, top, right and bottom of a frame's stored pixels, as fractions of its texture from
    /// the top left, with no inset. For its trim and turn, see its [`picture`](Self::picture).
    pub fn uv(&self, frame: impl Into<FrameIndex>) -> Option<[f32; 4]> {
        let picture = self.picture(frame)?;
        let (rect, binding) = (picture.rect(), self.binding(picture.page())?);
        let [[left, top], [right, bottom]] =
            [[rect.x as f32, rect.y as f32], [rect.right() as f32, rect.bottom() as f32]]
                .map(|corner| binding.texel(self.pages[picture.page().0 as usize], corner));
        let (width, height) = (binding.texture().width as f32, binding.texture().height as f32);
        Some([left / width, top / height, right / width, bottom / height])
    }

    /// The pictures, by [`PictureIndex`](crate::PictureIndex).
    pub fn pictures(&self) -> &[Picture] {
        &self.pictures
    }

    /// The frames, by [`FrameIndex`]. With several [directions](Self::direction_count), those of the first.
    pub fn frames(&self) -> &[Frame] {
        &self.frames[..self.frames.len() / usize::from(self.directions)]
    }

    /// The frames of every direction in turn, by [`FrameIndex`].
    pub fn all_frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The state that the sheet shows, such as `armed`, if it was given one. It means nothing to sprigg.
    pub fn state(&self) -> Option<&str> {
        self.state.as_deref()
    }

    /// The action that the sheet shows, such as `run`, if it was given one. It means nothing to sprigg.
    pub fn action(&self) -> Option<&str> {
        self.action.as_deref()
    }

    /// A frame, by its index or by its cell.
    pub fn frame(&self, frame: impl Into<FrameIndex>) -> Option<&Frame> {
        self.frames.get(frame.into().0 as usize)
    }

    /// The first frame with this name.
    pub fn frame_named(&self, name: &str) -> Option<FrameIndex> {
        self.frames_by_name.get(name).copied()
    }

    /// The picture that a frame shows.
    pub fn picture(&self, frame: impl Into<FrameIndex>) -> Option<&Picture> {
        self.pictures.get(self.frame(frame)?.picture.0 as usize)
    }

    /// The grid, views and orientations of a sheet that was cut from a grid.
    pub const fn layout(&self) -> Option<&GridLayout> {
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

    /// The slices, in the order added.
    pub fn slices(&self) -> &[Slice] {
        &self.slices
    }

    /// The slice with this id, or the first with this name.
    pub fn slice(&self, slice: impl Into<SliceId>) -> Option<&Slice> {
        self.slices_by_id.get(&slice.into()).map(|&at| &self.slices[at])
    }

    /// What an artist attached to the whole sheet.
    pub const fn data(&self) -> &UserData {
        &self.data
    }

    /// The named clip with this id.
    #[inline]
    pub fn clip_by_id(&self, id: ClipId) -> Option<&Clip> {
        Some(&self.clips[self.clip_index(id)?])
    }

    #[inline]
    pub(crate) fn clip_index(&self, id: ClipId) -> Option<usize> {
        Some(self.clips_by_id[self.clips_by_id.binary_search_by_key(&id, |&(id, _)| id).ok()?].1)
    }

    /// The faceless clip of this name or, failing that, the only one with a facing.
    ///
    /// # Errors
    /// If no clip has the name, or several do and all have a facing.
    pub fn clip(&self, name: &str) -> Result<&Clip, ClipError> {
        let mut named = self.clips_named(name);
        let first = named.next().ok_or_else(|| self.unknown_name(name))?;
        if first.facing().is_none() || named.all(|clip| clip.facing() == first.facing()) {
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

    /// A name alone takes `facing` where it has that.
    pub(crate) fn resolve(&self, clip: ClipRef<'_>, facing: Option<&str>) -> Result<ClipId, ClipError> {
        match clip.0 {
            Request::Id(id) if id == ClipId::WHOLE || self.clip_by_id(id).is_some() => Ok(id),
            Request::Id(id) => Err(ClipError::UnknownId(id)),
            Request::Facing(name, facing) => self.clip_facing(name, facing).map(Clip::id),
            Request::Name(name) => {
                let same_way = self.clips_named(name).find(|clip| clip.facing() == facing);
                same_way.map_or_else(|| self.clip(name), Ok).map(Clip::id)
            }
        }
    }

    fn clips_named(&self, name: &str) -> impl Iterator<Item = &Clip> {
        let start = self.clip_names.get(name).copied().unwrap_or(self.clips.len());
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
