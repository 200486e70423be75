//! What there is to say in words of a sprite and its frame.

use egui::Ui;
use sprigg::animation::{Repeat, Timeline};
use sprigg::assets::PreparedAsset;
use sprigg::diagnostic::escape;
use sprigg::import::FormatId;
use sprigg::sheet::{FrameIndex, Sheet};

use super::arrange;
use crate::widgets::{count, facts, hint, section};

/// Such as "400 ms, once".
pub(super) fn timing(timeline: &Timeline<FrameIndex>) -> String {
    let pass = timeline.duration().as_millis();
    match timeline.repeat() {
        Repeat::Forever => format!("{pass} ms"),
        Repeat::Once => format!("{pass} ms, once"),
        _ => format!("{} ms, then ends", timeline.total_duration().unwrap_or_default().as_millis()),
    }
}

pub(super) fn show(ui: &mut Ui, asset: &PreparedAsset, sheet: &Sheet, index: FrameIndex) {
    let some = |(name, value): (&'static str, Option<String>)| Some((name, escape(&value?).into_owned()));
    let listed = |names: Vec<&str>| Some(names.join(", ")).filter(|all| !all.is_empty());
    section(ui, "Sheet");
    let each = count(sheet.frames().len(), "frame");
    let rows = [
        ("File", asset.files.first().cloned()),
        (
            "Holds",
            Some(if sheet.direction_count() > 1 {
                format!("{each} in {} directions", sheet.direction_count())
            } else {
                each
            }),
        ),
        ("Slices", listed(sheet.slices().iter().map(sprigg::sheet::Slice::name).collect())),
        ("Material", asset.material.clone()),
        ("State", sheet.state().map(String::from)),
        ("Action", sheet.action().map(String::from)),
        ("Note", sheet.data().text.clone()),
    ];
    facts(ui, rows.into_iter().filter_map(some));
    let is_loose_image = asset.format == Some(FormatId::IMAGE) && asset.document.is_empty();
    if is_loose_image && sheet.frames().len() == 1 {
        hint(
            ui,
            "If this is a sheet, view it with a flag such as --grid 16x16 to play it. To edit it, drop it on the viewer of a tree.",
        );
    }

    let Some((frame, picture)) = sheet.frame(index).zip(sheet.picture(index)) else { return };
    section(ui, &format!("Frame {}", index.0 as usize % sheet.frames().len()));
    let (bounds, motion) = (arrange::bounds(sheet, index), frame.motion);
    // Adding zero turns -0 into 0.
    let pixels = |length: f32| (length * 100.0).round() / 100.0 + 0.0;
    let rows = [
        ("Size", Some(picture.logical_size().to_string())),
        ("Pivot", Some(format!("{}, {} from the top left", pixels(-bounds.min.x), pixels(bounds.max.y)))),
        ("Name", frame.name.clone()),
        ("Motion", (motion.x != 0 || motion.y != 0).then(|| format!("{}, {}", motion.x, motion.y))),
        ("Marks", listed(frame.marks.iter().map(String::as_str).collect())),
    ];
    facts(ui, rows.into_iter().filter_map(some));
}
