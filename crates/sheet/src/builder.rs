use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

use sprigg_animation::{Repeat, Step, Timeline};
use sprigg_grid::{GridLayout, Pivot, PixelRect, PixelSize};

use crate::player::Beats;
use crate::shape::Shape;
use crate::{
    Clip, ClipId, Frame, FrameIndex, PageIndex, Picture, PictureIndex, Sheet, SheetError, Slice, Tag,
    UserData, check,
};

/// A [`Sheet`] that is not yet checked. Every format reaches a sheet through this, and its parts may
/// be added in any order.
#[derive(Clone, Debug)]
pub struct SheetBuilder {
    pub(crate) sheet: Sheet,
    /// A grid that gave no frames, because it does not fit its page.
    misfit: Option<SheetError>,
    clips: Vec<Pending>,
    followed: Option<String>,
}

#[derive(Clone, Debug)]
enum Pending {
    Clip(Clip),
    Tag(Tag),
}

impl Sheet {
    /// Starts an empty sheet.
    pub fn builder() -> SheetBuilder {
        let sheet = Self {
            pages: Vec::new(),
            bindings: Vec::new(),
            pictures: Vec::new(),
            shapes: Vec::new(),
            frames: Vec::new(),
            frames_by_name: HashMap::new(),
            directions: 1,
            state: None,
            action: None,
            clips: Vec::new(),
            clips_by_key: Vec::new(),
            clip_names: HashMap::new(),
            clips_by_id: Vec::new(),
            slices: Vec::new(),
            slices_by_id: HashMap::new(),
            timeline: None,
            beats: Beats::default(),
            layout: None,
            data: UserData::default(),
        };
        SheetBuilder { sheet, misfit: None, clips: Vec::new(), followed: None }
    }

    /// Starts a sheet like this one, to change. Its named clips keep their own times.
    pub fn to_builder(&self) -> SheetBuilder {
        let clips = self.clips.iter().cloned().map(Pending::Clip).collect();
        SheetBuilder { sheet: self.clone(), misfit: None, clips, followed: None }
    }

    /// Starts a sheet on one page, with an untimed frame for each cell of a grid.
    pub fn from_grid(
        page: PixelSize,
        layout: impl Into<GridLayout>,
        pivot: impl Into<Pivot>,
    ) -> SheetBuilder {
        let layout = layout.into();
        // A grid that `build` will refuse may have hundreds of millions of cells.
        let (grid, fits) = (*layout.grid(), layout.grid().fits(page));
        let mut builder = Self::from_rects(page, grid.rects().take_while(|_| fits), pivot);
        builder.misfit = (!fits).then(|| SheetError::OutsidePage { rect: grid.extent().into(), page });
        builder.set_layout(layout);
        builder
    }

    /// Starts a sheet on one page, with an untimed frame for each rectangle.
    pub fn from_rects(
        page: PixelSize,
        rects: impl IntoIterator<Item = PixelRect>,
        pivot: impl Into<Pivot>,
    ) -> SheetBuilder {
        let (mut builder, pivot) = (Self::builder(), pivot.into());
        let page = builder.add_page(page);
        for rect in rects {
            let picture = builder.add_picture(Picture::new(page, rect));
            builder.add_frame(Frame::new(picture, pivot));
        }
        builder
    }
}

impl SheetBuilder {
    /// Adds a page: an image of this size, kept elsewhere.
    pub fn add_page(&mut self, size: PixelSize) -> PageIndex {
        self.sheet.bindings.push(None);
        PageIndex(push(&mut self.sheet.pages, size))
    }

    /// Adds a picture, for one or more frames to show.
    pub fn add_picture(&mut self, picture: Picture) -> PictureIndex {
        self.sheet.shapes.push(Shape::default());
        PictureIndex(push(&mut self.sheet.pictures, picture))
    }

    /// Adds a frame after the last.
    pub fn add_frame(&mut self, frame: Frame) -> FrameIndex {
        FrameIndex(push(&mut self.sheet.frames, frame))
    }

    /// The frames so far, to change, reorder or cut short, as for a grid whose last row is not full.
    pub const fn frames_mut(&mut self) -> &mut Vec<Frame> {
        &mut self.sheet.frames
    }

    /// How many frames each direction has so far.
    pub fn frame_count(&self) -> usize {
        self.sheet.frames.len() / usize::from(self.sheet.directions.max(1))
    }

    /// Gives this duration to each frame so far that has none.
    pub fn fill_durations(&mut self, duration: Duration) {
        for frame in &mut self.sheet.frames {
            frame.duration.get_or_insert(duration);
        }
    }

    /// Adds a clip. Two of one name and facing are both kept, and the name finds the first.
    pub fn add_clip(&mut self, clip: Clip) {
        self.clips.push(Pending::Clip(clip));
    }

    /// Adds the clip that a tag describes. An untimed frame shows for [`Frame::DEFAULT_DURATION`].
    pub fn add_tag(&mut self, tag: Tag) {
        self.clips.push(Pending::Tag(tag));
    }

    /// Whether it has any clip or tag so far.
    pub const fn has_clips(&self) -> bool {
        !self.clips.is_empty()
    }

    /// Takes out the clips and tags that have this name and facing.
    pub fn remove_clip(&mut self, name: &str, facing: Option<&str>) {
        self.clips.retain(|pending| match pending {
            Pending::Clip(clip) => clip.key() != (name, facing),
            Pending::Tag(tag) => (tag.name.as_str(), None) != (name, facing),
        });
    }

    /// Puts a slice in the place of the first that has its name, or else adds it.
    pub fn set_slice(&mut self, slice: Slice) {
        match self.sheet.slices.iter_mut().find(|old| old.name() == slice.name()) {
            Some(old) => *old = slice,
            None => self.add_slice(slice),
        }
    }

    /// Adds a slice. Two of one name are both kept, and the name finds the first.
    pub fn add_slice(&mut self, slice: Slice) {
        self.sheet.slices.push(slice);
    }

    /// The slices so far.
    pub fn slices(&self) -> &[Slice] {
        &self.sheet.slices
    }

    /// Moves each frame's pivot to a slice's [point](Sheet::slice_pivot), where that has a key in force.
    pub fn follow_slice(&mut self, name: impl Into<String>) {
        self.followed = Some(name.into());
    }

    /// Says that the frames are those of so many directions, one direction after another. The first
    /// direction's durations serve for all.
    pub const fn set_direction_count(&mut self, count: u16) {
        self.sheet.directions = count;
    }

    /// Sets the sheet's [state](Sheet::state) and [action](Sheet::action).
    pub fn set_role(&mut self, state: Option<String>, action: Option<String>) {
        (self.sheet.state, self.sheet.action) = (state, action);
    }

    /// Sets the grid whose cells the frames stand for, wherever their pictures now are.
    pub fn set_layout(&mut self, layout: GridLayout) {
        self.sheet.layout = Some(layout);
    }

    /// Sets what an artist attached to the whole sheet.
    pub fn set_data(&mut self, data: UserData) {
        self.sheet.data = data;
    }

    /// Checks the sheet.
    ///
    /// # Errors
    /// With the first [`SheetError`] found.
    pub fn build(self) -> Result<Sheet, SheetError> {
        let Self { mut sheet, misfit, clips, followed } = self;
        misfit.map_or(Ok(()), Err)?;
        check::parts(&sheet)?;
        sheet.timeline = whole_timeline(sheet.frames())?;
        sheet.clips = clips.into_iter().map(|clip| clip.resolve(&sheet)).collect::<Result<_, _>>()?;
        index(&mut sheet);
        if let Some(name) = followed {
            let slice = sheet.slice(name.as_str()).cloned().ok_or(SheetError::UnknownSlice(name))?;
            for (at, frame) in (0..sheet.frames().len() as u32).map(FrameIndex).cycle().zip(&mut sheet.frames)
            {
                let canvas = sheet.pictures[frame.picture.0 as usize].logical_size();
                frame.pivot = slice.pivot_at(at, canvas).unwrap_or(frame.pivot);
            }
        }
        Ok(sheet)
    }
}

impl Pending {
    fn resolve(self, sheet: &Sheet) -> Result<Clip, SheetError> {
        let clip = match self {
            Self::Clip(clip) => clip,
            Self::Tag(tag) => {
                check::tag(sheet, &tag)?;
                let duration = |frame| sheet.frame(frame).and_then(|frame| frame.duration);
                let steps = tag
                    .cycle()
                    .into_iter()
                    .map(|frame| Step::new(frame, duration(frame).unwrap_or(Frame::DEFAULT_DURATION)));
                Clip::from_tag(Timeline::new(steps, tag.timeline_repeat()).map_err(SheetError::Timing)?, tag)
            }
        };
        check::clip(sheet, &clip).map(|()| clip)
    }
}

fn push<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    (list.len() - 1) as u32
}

/// Gives each clip and slice an id of its own, and sorts the clips for lookup.
fn index(sheet: &mut Sheet) {
    // Remembering the last id given for each name keeps many of one name linear.
    let (mut latest, mut taken) = (BTreeMap::new(), BTreeSet::from([ClipId::WHOLE]));
    for clip in &mut sheet.clips {
        let id = latest.entry(clip.id).or_insert(clip.id);
        while !taken.insert(*id) {
            *id = id.successor();
        }
        clip.id = *id;
    }
    let mut latest = BTreeMap::new();
    for slice in &mut sheet.slices {
        let id =
            latest.entry(slice.name().to_owned()).and_modify(|id: &mut crate::SliceId| *id = id.successor());
        slice.id = *id.or_insert(slice.id);
    }
    // Backwards, so that the first of each name is the one that stays.
    sheet.slices_by_id = sheet.slices.iter().enumerate().rev().map(|(at, slice)| (slice.id(), at)).collect();
    let frames = sheet.frames.iter().enumerate().rev();
    sheet.frames_by_name =
        frames.filter_map(|(at, it)| Some((it.name.clone()?, FrameIndex(at as u32)))).collect();
    let clips = &sheet.clips;
    sheet.clips_by_key = (0..clips.len()).collect();
    sheet.clips_by_key.sort_by_key(|&at| clips[at].key());
    let names = sheet.clips_by_key.iter().enumerate().rev();
    sheet.clip_names = names.map(|(start, &at)| (clips[at].name().to_owned(), start)).collect();
    sheet.clips_by_id = clips.iter().map(Clip::id).zip(0..).collect();
    sheet.clips_by_id.sort_unstable();
    sheet.beats = Beats::new(
        std::iter::once(sheet.timeline.as_ref()).chain(clips.iter().map(|clip| Some(clip.timeline()))),
    );
}

fn whole_timeline(frames: &[Frame]) -> Result<Option<Timeline<FrameIndex>>, SheetError> {
    if frames.iter().all(|frame| frame.duration.is_none()) {
        return Ok(None);
    }
    let steps =
        (0..).zip(frames).map(|(at, frame)| Step::new(FrameIndex(at), frame.duration.unwrap_or_default()));
    Timeline::new(steps, Repeat::Forever).map(Some).map_err(SheetError::Timing)
}
