//! Sheets, described from their models whatever file they came from, and what tilesets share with them.

use std::collections::BTreeMap;

use serde::Serialize;
use sprigg::animation::{Repeat, Shift, Timeline};
use sprigg::grid::{GridLayout, PixelRect, PixelSize};
use sprigg::import::FormatId;
use sprigg::sheet::Sheet;

use super::annotations::{self, Data, Slice};

/// What a file says of an asset beyond its model.
#[derive(Default)]
pub(super) struct Extras<'a> {
    pub(super) format: Option<FormatId>,
    /// What was read for an imported sheet.
    pub(super) files: Vec<String>,
    /// For each page of an imported sheet: its file if it has one, and whether its image is missing.
    pub(super) pages: Vec<(Option<String>, bool)>,
    pub(super) texture: Option<&'a str>,
    pub(super) material: Option<&'a str>,
    pub(super) descriptions: BTreeMap<Part<'a>, &'a str>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part<'a> {
    /// A name and a facing.
    Clip(&'a str, Option<&'a str>),
    View(&'a str),
    Rule(&'a str),
}

#[derive(Serialize)]
pub(super) struct SheetDetails {
    #[serde(flatten)]
    pub(super) shared: Shared,
    pub(super) format: &'static str,
    pub(super) files: Vec<String>,
    pub(super) pages: Vec<Page>,
    pub(super) directions: u16,
    pub(super) state: Option<String>,
    pub(super) action: Option<String>,
    /// By direction and then by frame, as are the motions. Both are only for formats that have them.
    pub(super) offsets: Option<Vec<Vec<[i32; 2]>>>,
    pub(super) motions: Option<Vec<Vec<[i32; 2]>>>,
    pub(super) frames: Vec<Frame>,
    pub(super) clips: Vec<Clip>,
    pub(super) slices: Vec<Slice>,
    pub(super) data: Option<Data>,
}

#[derive(Serialize)]
pub(super) struct Page {
    pub(super) path: Option<String>,
    pub(super) size: [u32; 2],
    pub(super) missing: bool,
}

#[derive(Serialize)]
pub(super) struct Shared {
    pub(super) texture: Option<String>,
    pub(super) material: Option<String>,
    /// `None` where frames differ.
    pub(super) pivot: Option<[f32; 2]>,
    pub(super) grid: Option<Grid>,
    pub(super) views: Vec<View>,
    pub(super) orientations: Vec<Orientation>,
}

#[derive(Serialize)]
pub(super) struct Grid {
    pub(super) origin: [u32; 2],
    pub(super) cell_size: [u32; 2],
    pub(super) spacing: [u32; 2],
    pub(super) rows: u32,
    pub(super) columns: u32,
}

#[derive(Serialize)]
pub(super) struct View {
    pub(super) name: String,
    pub(super) row: u32,
    pub(super) column: u32,
    pub(super) rows: u32,
    pub(super) columns: u32,
    pub(super) description: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Orientation {
    pub(super) name: String,
    pub(super) cell: u32,
}

#[derive(Serialize)]
pub(super) struct Frame {
    pub(super) name: Option<String>,
    pub(super) duration_ms: Option<u64>,
    pub(super) size: [u32; 2],
    pub(super) page: u32,
    rect: [u32; 4],
    pub(super) turned: bool,
    /// The part of the canvas that is stored, unless all is.
    pub(super) trim: Option<[u32; 4]>,
    pub(super) pivot: [f32; 2],
    pub(super) marks: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Clip {
    pub(super) name: String,
    pub(super) facing: Option<String>,
    #[serde(flatten)]
    pub(super) steps: Steps,
    pub(super) order: Option<&'static str>,
    /// How many times it plays, unless it loops.
    pub(super) repeat: Option<u32>,
    pub(super) data: Option<Data>,
    pub(super) description: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Steps {
    pub(super) frames: Vec<u32>,
    pub(super) durations_ms: Vec<u64>,
    #[serde(rename = "loop")]
    pub(super) loops: bool,
}

pub(super) fn sheet(sheet: &Sheet, extras: &Extras<'_>) -> SheetDetails {
    let frames = sheet.frames().iter().map(|frame| {
        let picture = &sheet.pictures()[frame.picture.0 as usize];
        Frame {
            name: frame.name.clone(),
            duration_ms: frame.duration.map(|duration| duration.as_millis() as u64),
            size: pair(picture.logical_size()),
            page: picture.page().0,
            rect: four(picture.rect()),
            turned: picture.is_turned(),
            trim: Some(picture.content()).filter(|&it| it != picture.logical_size().into()).map(four),
            pivot: [frame.pivot.x, frame.pivot.y],
            marks: frame.marks.clone(),
        }
    });
    let frames: Vec<_> = frames.collect();
    let clips = sheet.clips().iter().map(|clip| Clip {
        name: clip.name().into(),
        facing: clip.facing().map(String::from),
        steps: steps(clip.timeline(), |frame| frame.0),
        order: clip.tag().map(|tag| tag.order.name()),
        repeat: clip.plays().map(u32::from),
        data: clip.tag().and_then(|tag| annotations::data(&tag.data)),
        description: extras.describe(&Part::Clip(clip.name(), clip.facing())),
    });
    let pivot = only(sheet.all_frames().iter().map(|frame| [frame.pivot.x, frame.pivot.y]));
    let shared = shared(sheet.layout(), pivot, extras);
    let pages = extras.pages.iter().zip(sheet.pages());
    let is_directional = sheet.direction_count() > 1
        || sheet.frames().iter().any(|frame| frame.motion != Shift::ZERO)
        || matches!(extras.format, Some(FormatId("fofrm" | "frm")));
    let offset = |frame: &sprigg::sheet::Frame| {
        frame.offset(sheet.pictures()[frame.picture.0 as usize].logical_size())
    };
    SheetDetails {
        shared,
        format: extras.format.map_or("manifest", |format| format.0),
        files: extras.files.clone(),
        pages: pages
            .map(|((path, missing), &size)| Page { path: path.clone(), size: pair(size), missing: *missing })
            .collect(),
        directions: sheet.direction_count(),
        state: sheet.state().map(String::from),
        action: sheet.action().map(String::from),
        offsets: is_directional.then(|| by_direction(sheet, offset)),
        motions: is_directional.then(|| by_direction(sheet, |frame| frame.motion)),
        frames,
        clips: clips.collect(),
        slices: sheet.slices().iter().map(annotations::slice).collect(),
        data: annotations::data(sheet.data()),
    }
}

fn by_direction(sheet: &Sheet, shift: impl Fn(&sprigg::sheet::Frame) -> Shift) -> Vec<Vec<[i32; 2]>> {
    let directions = sheet.all_frames().chunks(sheet.frames().len());
    directions.map(|frames| frames.iter().map(&shift).map(|it| [it.x, it.y]).collect()).collect()
}

/// The value that every item has, if they agree.
pub(super) fn only<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|first| items.all(|item| item == *first))
}

impl Extras<'_> {
    pub(super) fn describe(&self, part: &Part<'_>) -> Option<String> {
        self.descriptions.get(part).map(|&text| text.into())
    }
}

pub(super) fn shared(layout: Option<&GridLayout>, pivot: Option<[f32; 2]>, extras: &Extras<'_>) -> Shared {
    let views = layout.into_iter().flat_map(GridLayout::views).map(|(name, view)| View {
        name: name.into(),
        row: view.row(),
        column: view.column(),
        rows: view.rows(),
        columns: view.columns(),
        description: extras.describe(&Part::View(name)),
    });
    let orientations = layout.into_iter().flat_map(GridLayout::orientations);
    Shared {
        texture: extras.texture.map(String::from),
        material: extras.material.map(String::from),
        pivot,
        grid: layout.map(GridLayout::grid).map(|grid| Grid {
            origin: [grid.origin().x, grid.origin().y],
            cell_size: pair(grid.cell_size()),
            spacing: pair(grid.spacing()),
            rows: grid.rows(),
            columns: grid.columns(),
        }),
        views: views.collect(),
        orientations: orientations
            .map(|(name, cell)| Orientation { name: name.into(), cell: cell.0 })
            .collect(),
    }
}

pub(super) fn steps<F: Copy>(timeline: &Timeline<F>, number: fn(F) -> u32) -> Steps {
    let (frames, durations_ms) =
        timeline.steps().map(|step| (number(step.frame), step.duration.as_millis() as u64)).unzip();
    Steps { frames, durations_ms, loops: timeline.repeat() == Repeat::Forever }
}

pub(super) const fn pair(size: PixelSize) -> [u32; 2] {
    [size.width, size.height]
}

const fn four(rect: PixelRect) -> [u32; 4] {
    [rect.x, rect.y, rect.width, rect.height]
}
