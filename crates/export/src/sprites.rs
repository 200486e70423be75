//! The frames and animations of all inputs, under the names that the atlas gives them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::Duration;

use sprigg_animation::{Repeat, Step, Timeline};
use sprigg_atlas::{Atlas, Item};
use sprigg_grid::{CellIndex, Pivot};
use sprigg_pixels::Image;
use sprigg_sheet::{CanvasRect, Clip, DirectionIndex, Frame, FrameIndex, Sheet, Slice, SliceKey};
use sprigg_source::{LimitExceeded, Limits};

use crate::extras::Extras;
use crate::{ExportError, Input, Naming, PageNames, pages};

/// The frames and animations of an atlas that is yet to be laid out. It has no place for a sheet's own user data.
#[derive(Default)]
pub struct Sprites {
    pictures: Vec<Picture>,
    /// Input by input, in order of name.
    pub(crate) frames: Vec<NamedFrame>,
    /// Indices of `frames`.
    pub(crate) animations: BTreeMap<String, Vec<usize>>,
    pub(crate) extras: Extras,
    /// The input that each name of a frame or an animation came from.
    owners: BTreeMap<(&'static str, String), String>,
}

impl fmt::Debug for Sprites {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.frames.iter().map(|frame| &frame.name)).finish()
    }
}

pub(crate) struct Picture {
    pub(crate) image: Image,
    /// Those of one sheet share a page where they can.
    pub(crate) group: Option<u64>,
}

pub(crate) struct NamedFrame {
    pub(crate) name: String,
    pub(crate) picture: usize,
    pub(crate) pivot: Pivot,
    /// Whether any frame of its input has a pivot off the centre.
    pub(crate) is_anchored: bool,
    pub(crate) duration: Option<Duration>,
    /// What stretches in a nine-slice.
    pub(crate) center: Option<CanvasRect>,
}

impl Sprites {
    /// Names the frames and animations of all the sheets. Their order makes no difference.
    ///
    /// # Errors
    /// If two give one name, a page has no image, or they are over [`Limits::total_pixels`].
    pub fn new(mut sheets: Vec<Input>, limits: &Limits) -> Result<Self, ExportError> {
        // A trimmed frame may claim any canvas, however small its file.
        let pictures = sheets.iter().flat_map(|found| found.sheet.pictures());
        let pixels = pictures.map(|picture| picture.logical_size().area()).fold(0, u64::saturating_add);
        LimitExceeded::check(pixels, "pixels in one atlas", "total_pixels", limits.total_pixels)
            .map_err(ExportError::Limit)?;
        sheets.sort_by_cached_key(|found| (natural_order(&found.name), found.name.clone()));
        let mut sprites = Self::default();
        sheets.into_iter().try_for_each(|found| sprites.add(&found))?;
        Ok(sprites)
    }

    /// Each distinct picture, for the packer.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        self.pictures
            .iter()
            .map(|picture| picture.group.into_iter().fold(Item::new(&picture.image), Item::group))
    }

    /// The name of a frame that shows this one of the [items](Self::items).
    pub fn name_of(&self, item: usize) -> Option<&str> {
        self.frames.iter().find(|frame| frame.picture == item).map(|frame| &*frame.name)
    }

    /// How many frames there are.
    pub const fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// How many animations there are.
    pub fn animation_count(&self) -> usize {
        self.animations.len()
    }

    /// The JSON of each page of the atlas that the [items](Self::items) were packed into.
    ///
    /// # Errors
    /// If a value cannot be written as JSON.
    pub fn json(&self, atlas: &Atlas, names: &PageNames) -> serde_json::Result<Vec<Vec<u8>>> {
        pages::pages(self, atlas, names)
    }

    fn add(&mut self, found: &Input) -> Result<(), ExportError> {
        let (sheet, names, first) = (&found.sheet, Names::new(found), self.frames.len());
        let group = (sheet.all_frames().len() > 1).then_some(first as u64);
        let is_anchored = sheet.all_frames().iter().any(|frame| frame.pivot != Pivot::default());
        let clips = names.clips();
        let is_animated = !clips.is_empty();
        let mut pictures = BTreeMap::new();
        for (index, frame) in (0..).map(FrameIndex).zip(sheet.all_frames()) {
            let name = self.claim("a frame", names.frame(index, frame), &found.label)?;
            let picture = *pictures.entry(frame.picture.0).or_insert(self.pictures.len());
            if picture == self.pictures.len() {
                let image = sheet
                    .picture(index)
                    .and_then(|it| Some(it.extract(found.pages.get(it.page().0 as usize)?)));
                let image = image.ok_or_else(|| ExportError::NoImage(name.clone()))?;
                self.pictures.push(Picture { image, group });
            }
            let is_still = !is_animated && frame.duration == Some(Frame::DEFAULT_DURATION);
            let (duration, center) = (frame.duration.filter(|_| !is_still), None);
            self.extras.add_frame(&name, frame);
            self.frames.push(NamedFrame { name, picture, pivot: frame.pivot, is_anchored, duration, center });
        }
        for (mut name, clip) in clips {
            // Nobody chose a name that comes from numbered frames, so two atlases may well share it.
            let is_numbered =
                |step: Step<FrameIndex>| self.frames[first + step.frame.0 as usize].name.starts_with(&name);
            if names.keeps_own && clip.timeline().steps().all(is_numbered) {
                name = unused(&name, |it| self.animations.contains_key(it));
            }
            for direction in (0..sheet.direction_count()).map(DirectionIndex) {
                let suffix =
                    if sheet.direction_count() > 1 { format!("/d{}", direction.0) } else { String::new() };
                let name = self.claim("an animation", format!("{name}{suffix}"), &found.label)?;
                let place = |frame| first + sheet.in_direction(frame, direction).0 as usize;
                let steps = clip.timeline().steps().map(|step| place(step.frame)).collect();
                self.extras.add_clip(&name, &clip, sheet, |frame| self.frames[place(frame)].name.clone());
                self.animations.insert(name, steps);
            }
        }
        self.add_slices(&names, first);
        Ok(())
    }

    fn add_slices(&mut self, names: &Names<'_>, first: usize) {
        let (sheet, frames, mut taken) = (names.sheet, &mut self.frames[first..], BTreeSet::new());
        for slice in sheet.slices() {
            let shown: Vec<_> = frames_showing(sheet, slice).collect();
            let center = |at: FrameIndex, key: &SliceKey| {
                let size = sheet.picture(at)?.logical_size();
                key.center.filter(|_| key.bounds == CanvasRect::new(0, 0, size.width, size.height))
            };
            for &(at, key) in &shown {
                let frame = &mut frames[at.0 as usize];
                frame.center = frame.center.or(center(at, key));
            }
            // A frame's borders are read back as just such a slice.
            if let [(at, key)] = shown[..]
                && frames[at.0 as usize].name == slice.name()
                && center(at, key).is_some()
            {
                continue;
            }
            let is_repeated = !taken.insert(slice.name().to_owned());
            let own_name = unused(&format!("{}/{}", names.stem, slice.name()), |it| taken.contains(it));
            taken.extend(is_repeated.then(|| own_name.clone()));
            let keys = shown.iter().map(|&(at, key)| (frames[at.0 as usize].name.as_str(), key));
            self.extras.add_slice(slice, own_name, is_repeated, keys);
        }
    }

    fn claim(&mut self, what: &'static str, name: String, file: &str) -> Result<String, ExportError> {
        if let Some(owner) = self.owners.insert((what, name.clone()), file.into()) {
            return Err(ExportError::Clash { what, name, inputs: [owner, file.into()] });
        }
        Ok(name)
    }
}

struct Names<'a> {
    sheet: &'a Sheet,
    file: &'a str,
    /// The file's folder, with its slash.
    folder: &'a str,
    /// The file without its extension, or a sequence's number.
    stem: &'a str,
    /// A packer's atlas holds many sprites, which a game already knows by name.
    keeps_own: bool,
    /// Each frame's tile, if it is a tileset.
    tiles: &'a [CellIndex],
}

impl<'a> Names<'a> {
    fn new(found: &'a Input) -> Self {
        let (sheet, file) = (&found.sheet, found.name.as_str());
        let (folder, name) = file.split_at(file.rfind('/').map_or(0, |slash| slash + 1));
        let mut stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        if found.naming == Naming::Sequence {
            let unnumbered = stem.trim_end_matches(')').trim_end_matches(|it: char| it.is_ascii_digit());
            stem = unnumbered.trim_end_matches(['(', ' ', '_', '-', '.']);
        }
        let stem = match file[..folder.len() + stem.len()].trim_end_matches('/') {
            "" => "sequence",
            stem => stem,
        };
        let own = sheet.all_frames().iter().filter_map(|frame| frame.name.as_deref());
        let distinct = own.filter(|name| !name.is_empty()).collect::<BTreeSet<_>>().len();
        let keeps_own = found.naming == Naming::Own && distinct == sheet.all_frames().len();
        let tiles = if let Naming::Tiles(tiles) = &found.naming { &tiles[..] } else { &[] };
        Self { sheet, file, folder, stem, keeps_own, tiles }
    }

    fn frame(&self, index: FrameIndex, frame: &Frame) -> String {
        let (index, each) = (index.0 as usize, self.sheet.frames().len());
        match &frame.name {
            Some(name) if self.keeps_own => format!("{}{name}", self.folder),
            _ if self.sheet.direction_count() > 1 => {
                format!("{}/d{}-{:04}", self.stem, index / each, index % each)
            }
            _ if !self.tiles.is_empty() => format!("{}/{:04}", self.stem, self.tiles[index].0),
            _ if each > 1 => format!("{}/{index:04}", self.stem),
            _ => self.file.into(),
        }
    }

    /// Each clip by its name in the atlas. Frames with no clips at all are one animation, unless they are tiles.
    fn clips(&self) -> BTreeMap<String, Clip> {
        let prefix = if self.keeps_own { self.folder.into() } else { format!("{}/", self.stem) };
        let mut clips = BTreeMap::new();
        for clip in self.sheet.clips() {
            let facing = clip.facing().map(|facing| format!("/{facing}")).unwrap_or_default();
            let name = unused(&format!("{prefix}{}{facing}", clip.name()), |it| clips.contains_key(it));
            clips.insert(name, clip.clone());
        }
        let is_one =
            clips.is_empty() && self.sheet.frames().len() > 1 && !self.keeps_own && self.tiles.is_empty();
        let step = |(at, frame): (u32, &Frame)| {
            Step::new(FrameIndex(at), frame.duration.unwrap_or(Frame::DEFAULT_DURATION))
        };
        let whole =
            Timeline::new((0..).zip(self.sheet.frames()).map(step), Repeat::Forever).ok().filter(|_| is_one);
        clips.extend(whole.map(|timeline| (self.stem.into(), Clip::new(self.stem, timeline))));
        clips
    }
}

/// The frames on which a slice shows, in every direction, each with its key.
fn frames_showing<'a>(
    sheet: &'a Sheet,
    slice: &'a Slice,
) -> impl Iterator<Item = (FrameIndex, &'a SliceKey)> {
    let ends = slice.keys().iter().skip(1).map(|key| key.frame.0).chain([sheet.frames().len() as u32]);
    let shown = slice.keys().iter().zip(ends).filter(|(key, _)| slice.key_at(key.frame).is_some());
    let frames = shown.flat_map(|(key, end)| (key.frame.0..end).map(move |at| (FrameIndex(at), key)));
    frames.flat_map(move |(at, key)| {
        (0..sheet.direction_count())
            .map(move |direction| (sheet.in_direction(at, DirectionIndex(direction)), key))
    })
}

/// `name`, or else `name#2` and so on.
fn unused(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..u32::MAX).map(|number| format!("{name}#{number}"));
    [name.to_owned()].into_iter().chain(numbered).find(|it| !is_taken(it)).unwrap_or_default()
}

/// A key by which `run2` comes before `run10`.
fn natural_order(name: &str) -> Vec<u8> {
    const WIDEST_NUMBER: usize = 20;
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = runs.flat_map(|run| {
        let zeros = if run[0].is_ascii_digit() { WIDEST_NUMBER.saturating_sub(run.len()) } else { 0 };
        std::iter::repeat_n(b'0', zeros).chain(run.iter().copied())
    });
    padded.collect()
}
