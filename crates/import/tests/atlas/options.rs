use sprigg_diagnostic::Report;
use sprigg_grid::Pivot;
use sprigg_import::{ImportedSheet, SheetOptions, codes};
use sprigg_sheet::{FrameIndex, Tag};

use crate::fixtures::{assert_refused, open_with, played, strip, tree};

fn import(set: impl FnOnce(&mut SheetOptions)) -> Result<ImportedSheet, Report> {
    let meta = r#""frameTags": [{"name": "idle", "from": 0, "to": 0}], "slices": [
        {"name": "Pivot", "keys": [{"frame": 1, "bounds": {"x": 0, "y": 2, "w": 2, "h": 2}}]},
        {"name": "hand", "keys": [{"frame": 1, "bounds": {"x": 3, "y": 0, "w": 1, "h": 1}, "pivot": {"x": 1, "y": 0}}]}]"#;
    open_with(&tree(&strip(2, meta)), "hero.json", set)
}

fn pivots(set: impl FnOnce(&mut SheetOptions)) -> Vec<[f32; 2]> {
    import(set).unwrap().sheet.frames().iter().map(|frame| [frame.pivot.x, frame.pivot.y]).collect()
}

#[test]
fn pivots_follow_the_options_or_else_a_slice_called_pivot() {
    let (feet, hand) = (Some(Pivot::new(0.5, 1.0)), || Some("hand".to_owned()));
    assert_eq!(pivots(|_| {}), [[0.5, 0.5], [0.25, 0.75]]);
    assert_eq!(pivots(|it| it.pivot = feet), [[0.5, 1.0], [0.5, 1.0]]);
    assert_eq!(pivots(|it| it.pivot_slice = hand()), [[0.5, 0.5], [1.0, 0.0]]);
    assert_eq!(pivots(|it| (it.pivot, it.pivot_slice) = (feet, hand())), [[0.5, 1.0], [1.0, 0.0]]);
    assert_refused(
        import(|it| it.pivot_slice = Some("hamd".into())),
        codes::INVALID_SHEET,
        "did you mean `hand`?",
    );
}

#[test]
fn tags_come_after_the_files_own() {
    let add = |name: &str, last| import(|it| it.tags.push(Tag::new(name, FrameIndex(0)..=FrameIndex(last))));
    assert_eq!(played(&add("run", 1).unwrap().sheet, "run", 3), [0, 1, 0]);
    let repeated = add("idle", 1).unwrap();
    assert_eq!(repeated.warnings.codes(), [codes::REPEATED_NAME]);
    assert_eq!(played(&repeated.sheet, "idle", 2), [0, 0]);
    assert_refused(add("run", u32::MAX), codes::INVALID_SHEET, "its frames are 0 to 1");
}
