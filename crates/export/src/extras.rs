//! `meta.sprigg`: all of a sheet that the packers' format has no words for. Other engines pass over it.

use std::collections::BTreeMap;

use serde::Serialize;
use sprigg_animation::{Repeat, Shift};
use sprigg_sheet::{self as sheet, FrameIndex, PlayOrder, Sheet, UserData};

use crate::json::{self, Values};
use crate::pages::{Milliseconds, Rect};

#[derive(Default, Serialize)]
pub(crate) struct Extras {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    frames: Vec<Frame>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    clips: Vec<Clip>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    slices: Vec<Slice>,
    /// Where the slice of each name is. Sheets share one slice, so that `hitbox` finds any frame's.
    #[serde(skip)]
    places: BTreeMap<String, usize>,
}

#[derive(Serialize)]
struct Frame {
    #[serde(rename = "frame")]
    name: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    motion: Option<Point>,
}

#[derive(Serialize)]
struct Clip {
    name: String,
    frames: Vec<String>,
    #[serde(flatten)]
    play: Play,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Play {
    Tag {
        direction: &'static str,
        repeat: u32,
        #[serde(flatten)]
        data: Data,
    },
    Timed {
        durations: Vec<Milliseconds>,
        /// How many play in all, or 0 to loop.
        steps: u64,
    },
}

#[derive(Serialize)]
struct Slice {
    name: String,
    #[serde(flatten)]
    data: Data,
    keys: Vec<Key>,
}

#[derive(Serialize)]
struct Key {
    frame: String,
    bounds: Rect,
    #[serde(skip_serializing_if = "Option::is_none")]
    center: Option<Rect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pivot: Option<Point>,
}

#[derive(Serialize)]
struct Point {
    x: i32,
    y: i32,
}

/// Under the keys of Aseprite's exports.
#[derive(Serialize)]
struct Data {
    #[serde(rename = "data", skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<String>,
    #[serde(skip_serializing_if = "Values::is_empty")]
    properties: Values,
}

impl Extras {
    pub(crate) const fn is_empty(&self) -> bool {
        self.frames.is_empty() && self.clips.is_empty() && self.slices.is_empty()
    }

    pub(crate) fn add_frame(&mut self, name: &str, frame: &sheet::Frame) {
        let motion = Some(frame.motion).filter(|&it| it != Shift::ZERO).map(|it| Point { x: it.x, y: it.y });
        if motion.is_some() || !frame.marks.is_empty() {
            self.frames.push(Frame { name: name.into(), marks: frame.marks.clone(), motion });
        }
    }

    /// Adds a clip, unless a loop of its frames at their own durations says it all.
    pub(crate) fn add_clip(
        &mut self,
        name: &str,
        clip: &sheet::Clip,
        sheet: &Sheet,
        name_of: impl Fn(FrameIndex) -> String,
    ) {
        let (timeline, name) = (clip.timeline(), name.to_owned());
        if let Some(tag) = clip.tag() {
            let frames = tag.runs().flat_map(|run| run.start().0..=run.end().0).map(FrameIndex).map(name_of);
            let (direction, repeat) = (tag.order.name(), tag.repeat.map_or(0, u32::from));
            if (tag.order, repeat, &tag.data) != (PlayOrder::Forward, 0, &UserData::default()) {
                let play = Play::Tag { direction, repeat, data: (&tag.data).into() };
                self.clips.push(Clip { name, frames: frames.collect(), play });
            }
            return;
        }
        let steps = match timeline.repeat() {
            Repeat::Forever => 0,
            Repeat::Steps(steps) => steps.get(),
            _ => timeline.steps().len() as u64,
        };
        let is_retimed = timeline
            .steps()
            .any(|step| sheet.frame(step.frame).and_then(|frame| frame.duration) != Some(step.duration));
        if steps > 0 || is_retimed {
            let (frames, durations) =
                timeline.steps().map(|step| (name_of(step.frame), Milliseconds(step.duration))).unzip();
            self.clips.push(Clip { name, frames, play: Play::Timed { durations, steps } });
        }
    }

    /// `keys` has each frame on which the slice shows. Where it cannot join an earlier one of its name, because
    /// their data differ or it is `repeated` in its own sheet, it goes by `own_name`.
    pub(crate) fn add_slice<'a>(
        &mut self,
        slice: &sheet::Slice,
        own_name: String,
        is_repeated: bool,
        keys: impl Iterator<Item = (&'a str, &'a sheet::SliceKey)>,
    ) {
        let data = Data::from(slice.data());
        let shared = self.places.get(slice.name()).map(|&place| &self.slices[place].data);
        let agrees = |other: &Data| (&other.text, &other.properties) == (&data.text, &data.properties);
        let name = if is_repeated || !shared.is_none_or(agrees) { own_name } else { slice.name().into() };
        let place = *self.places.entry(name.clone()).or_insert_with(|| {
            self.slices.push(Slice { name, data, keys: Vec::new() });
            self.slices.len() - 1
        });
        self.slices[place].keys.extend(keys.map(|(frame, key)| Key {
            frame: frame.into(),
            bounds: key.bounds.into(),
            center: key.center.map(Rect::from),
            pivot: key.pivot.map(|it| Point { x: it.x, y: it.y }),
        }));
    }
}

impl From<&UserData> for Data {
    fn from(data: &UserData) -> Self {
        let (text, color) = (data.text.clone(), data.color.map(json::hex));
        Self { text, color, properties: json::values(&data.properties) }
    }
}
