//! Manifest text, laid out as a person would write it: keys in reading order, a line to a tile or frame.

use super::canvas::Point;

pub(super) fn object(members: impl IntoIterator<Item = String>) -> String {
    format!("{{\n{}\n}}", indented(members))
}

pub(super) fn array(items: impl IntoIterator<Item = String>) -> String {
    format!("[\n{}\n]", indented(items))
}

fn indented(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    format!("  {}", items.join(",\n").replace('\n', "\n  "))
}

/// An object's member whose value is JSON already.
pub(super) fn member(key: &str, value: impl std::fmt::Display) -> String {
    format!("\"{key}\": {value}")
}

/// An object's member whose value is a string.
pub(super) fn text(key: &str, value: &str) -> String {
    member(key, serde_json::Value::from(value))
}

pub(super) fn cell(index: usize) -> String {
    format!(r#"{{"index": {index}}}"#)
}

pub(super) fn grid((x, y): Point, (width, height): Point, rows: usize, columns: usize) -> String {
    let members = [
        member("origin", format!(r#"{{"x": {x}, "y": {y}}}"#)),
        member("frame", format!(r#"{{"width": {width}, "height": {height}}}"#)),
        member("spacing", r#"{"x": 0, "y": 0}"#),
        member("rows", rows),
        member("columns", columns),
        text("cell_order", "row-major"),
    ];
    member("grid", object(members))
}

/// The members of a clip that goes round and round `cells`.
pub(super) fn looping(cells: impl Iterator<Item = usize>, frame_ms: u32) -> [String; 2] {
    let frames = cells.map(|index| format!(r#"{{"cell": {}, "duration_ms": {frame_ms}}}"#, cell(index)));
    [member("loop", true), member("frames", array(frames))]
}

/// A whole sprite and tileset document in the `island` namespace.
pub(super) fn document(body: impl IntoIterator<Item = String>) -> String {
    let defaults = [
        member("sprite", r#"{"pivot": {"x": 0.5, "y": 0.875}}"#),
        member("tileset", r#"{"pivot": {"x": 0.5, "y": 0.5}}"#),
    ];
    let head = [
        text("$schema", "../../schemas/sprite-tileset.schema.json"),
        text("asset_class", "sprite-tileset"),
        text("version", "2.0"),
        text("namespace", "island"),
        member("defaults", object(defaults)),
    ];
    object(head.into_iter().chain(body)) + "\n"
}
