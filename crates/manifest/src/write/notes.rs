//! What an imported sprite says over its file.

use sprigg_sheet::{
    CanvasRect, ClipNote, FacingNote, FrameNote, Frames, KeyNote, Property, SheetOptions, StepNote,
};

use super::sprites::{duration, pair};
use super::{Json, Members};

pub(super) fn add(members: Members, options: &SheetOptions) -> Members {
    let region =
        |it: &sprigg_grid::PixelRect| pair(it.x, it.y).with("width", it.width).with("height", it.height);
    let borders = |[left, top, right, bottom]: [u32; 4]| {
        Members::new().with("left", left).with("top", top).with("right", right).with("bottom", bottom)
    };
    members
        .optional("regions", (!options.regions.is_empty()).then(|| Json::array(&options.regions, region)))
        .optional("frames", (!options.frames.is_empty()).then(|| Json::array(&options.frames, frame)))
        .optional_map("clips", &options.clips, clip)
        .optional_map("slices", &options.slices, |keys| Json::array(keys, key))
        .optional("borders", options.borders.map(borders))
        .optional_map("properties", &options.properties, property)
}

fn frames(frames: &Frames) -> Json {
    match frames {
        Frames::Run(run) if run.start() == run.end() => run.start().0.into(),
        Frames::Run(run) => Members::new().with("from", run.start().0).with("to", run.end().0).into(),
        Frames::Named(name) => Json::string(name),
        _ => Json::null(),
    }
}

fn frame(note: &FrameNote) -> Members {
    Members::new()
        .optional("frame", note.frames.as_ref().map(frames))
        .optional("name", note.name.as_ref().map(Json::string))
        .optional("pivot_px", note.pivot.map(|[x, y]| pair(x, y)))
        .optional("duration_ms", note.duration.map(duration))
        .optional("motion", note.motion.map(|it| pair(it.x, it.y)))
        .optional("marks", note.marks.as_ref().map(|marks| Json::array(marks, Json::string)))
}

fn steps(steps: &[StepNote]) -> Json {
    Json::array(steps, |step| match step.duration {
        None => frames(&step.frames),
        Some(time) => {
            Members::new().with("frame", frames(&step.frames)).with("duration_ms", duration(time)).into()
        }
    })
}

fn clip(note: &ClipNote) -> Members {
    let facing = |facing: &FacingNote| match facing {
        FacingNote::Steps(listed) => steps(listed),
        FacingNote::Mirror(other) => Members::new().with("mirror", Json::string(other)).into(),
        _ => Json::null(),
    };
    Members::new()
        .optional("frames", (!note.steps.is_empty()).then(|| steps(&note.steps)))
        .optional_map("facings", &note.facings, facing)
        .optional("frame_duration_ms", note.frame_duration.map(duration))
        .optional("order", note.order.map(|order| Json::string(order.name())))
        .optional("repeat", note.repeat.map(|plays| plays.map_or(0, u32::from)))
}

fn rect(members: Members, it: CanvasRect) -> Members {
    members.with("x", it.x).with("y", it.y).with("width", it.width).with("height", it.height)
}

fn key(note: &KeyNote) -> Members {
    let members = Members::new().optional("frame", note.frames.as_ref().map(frames));
    if note.bounds == CanvasRect::default() {
        return members.with("hidden", true);
    }
    rect(members, note.bounds)
        .optional("center", note.center.map(|it| rect(Members::new(), it)))
        .optional("pivot", note.pivot.map(|it| pair(it.x, it.y)))
}

pub(super) fn property(value: &Property) -> Json {
    match value {
        Property::Bool(it) => (*it).into(),
        Property::Integer(it) => (*it).into(),
        // It keeps its point, or it would come back whole.
        Property::Float(it) => Json::Scalar(format!("{it:?}")),
        Property::String(it) => Json::string(it),
        Property::List(it) => Json::array(it, property),
        Property::Map(it) => Json::map(it, property),
        _ => Json::null(),
    }
}
