//! What the names of an Aseprite export say of its frames' numbers.

use sprigg_diagnostic::Report;
use sprigg_import::{ImportedSheet, codes};
use sprigg_sheet::FrameIndex;

use crate::fixtures::{assert_refused, cell, names, open, tree};

/// An export whose frames are an object with these keys. Tags are as `name from to`.
fn export(keys: &str, tags: &str, meta: &str) -> Result<ImportedSheet, Report> {
    let frames =
        (0..).zip(keys.split(',')).map(|(at, key)| format!(r#""{key}": {{{}, "duration": 100}}"#, cell(at)));
    let tags = tags.split_terminator(',').map(|tag| {
        let words: Vec<_> = tag.split(' ').collect();
        format!(r#"{{"name": "{}", "from": {}, "to": {}}}"#, words[0], words[1], words[2])
    });
    let [frames, tags] = [frames.collect::<Vec<_>>(), tags.collect()].map(|items| items.join(","));
    open(
        &tree(&format!(r#"{{"frames": {{{frames}}}, "meta": {{"frameTags": [{tags}] {meta}}}}}"#)),
        "hero.json",
    )
}

/// The names of each clip's frames, with `|` between clips.
fn clips(imported: &ImportedSheet) -> String {
    let names = names(&imported.sheet);
    let clips = imported.sheet.clips().iter().map(|clip| {
        clip.timeline().steps().map(|step| names[step.frame.0 as usize]).collect::<Vec<_>>().join(",")
    });
    clips.collect::<Vec<_>>().join("|")
}

#[test]
fn tags_take_the_frames_that_the_names_tell() {
    for (keys, tags, expected) in [
        // Frames were left out.
        ("k 0.ase,k 2.ase,k 3.ase,k 4.ase", "a 2 3", "k 2.ase,k 3.ase"),
        ("k 1.ase,k 2.ase,k 3.ase,k 4.ase", "a 1 2", "k 1.ase,k 2.ase"),
        ("k 3.ase,k 4.ase,k 13.ase", "a 3 4", "k 3.ase,k 4.ase"),
        ("a:0,a:1,b:3,b:4", "a 0 1,b 3 4", "a:0,a:1|b:3,b:4"),
        // The names count from 1.
        ("k_1,k_2,k_3", "a 1 2", "k_2,k_3"),
        ("k 1.ase,k 2.ase,k 3.ase", "a 0 0,b 1 2", "k 1.ase|k 2.ase,k 3.ase"),
        // A formatter sorted the keys.
        ("idle:2,idle:3,walk:0,walk:1", "walk 0 1,idle 2 3", "walk:0,walk:1|idle:2,idle:3"),
        ("Idle_1,Idle_2,walk_1,walk_2", "walk 0 1,Idle 2 3", "walk_1,walk_2|Idle_1,Idle_2"),
        // Tags were split, so that their frames repeat and untagged ones are gone.
        (
            "k #a 0.ase,k #a 1.ase,k #b 0.ase,k #b 1.ase,k #c2.ase",
            "a 1 2,b 2 3,c2 9 9",
            "k #a 0.ase,k #a 1.ase|k #b 0.ase,k #b 1.ase|k #c2.ase",
        ),
        // The numbers mean nothing.
        ("k 7.ase", "a 0 0", "k 7.ase"),
        ("sword16,shield8,bow3", "a 1 2", "shield8,bow3"),
        ("x_0,x_1,y_0,y_1", "a 0 1,b 2 3", "x_0,x_1|y_0,y_1"),
    ] {
        let imported = export(keys, tags, "").unwrap_or_else(|report| panic!("{keys}: {report}"));
        assert_eq!((&*clips(&imported), imported.warnings.len()), (expected, 0), "{keys}");
    }
}

#[test]
fn sorted_keys_are_put_back_in_order_with_their_pictures() {
    let mut keys: Vec<_> = (0..12).map(|at| format!("k {at}.ase")).collect();
    let in_order = keys.clone();
    keys.sort();
    let sheet = export(&keys.join(","), "", "").unwrap().sheet;
    assert_eq!(names(&sheet), in_order);
    assert_eq!(sheet.picture(FrameIndex(10)).unwrap().rect().x, 2 * 4);
    let layers = export("k (a) 0.ase,k (a) 10.ase,k (a) 2.ase,k (b) 0.ase", "", "").unwrap().sheet;
    assert_eq!(names(&layers), ["k (a) 0.ase", "k (a) 2.ase", "k (a) 10.ase", "k (b) 0.ase"]);
}

#[test]
fn what_the_names_leave_open_is_refused() {
    for (keys, tags, code, words) in [
        ("k 0.ase,k 2.ase,k 3.ase", "a 0 2", codes::INVALID_SHEET, "show that 1 was left out"),
        ("k #a 0.ase,k #a 2.ase", "a 4 6", codes::INVALID_SHEET, "show that 5 was left out"),
        ("k_1,k_3,k_4,k_5", "a 2 3", codes::UNCLEAR_FRAMES, "count frames from 0"),
        ("k 1.ase,k 2.ase,k 3.ase", "a 0 1", codes::UNCLEAR_FRAMES, "count frames from 0"),
        ("k (a) 0.ase,k (a) 1.ase,k (b) 0.ase,k (b) 1.ase", "go 0 1", codes::UNCLEAR_FRAMES, "split layers"),
        (
            "cat 0.ase,cat 1.ase,dog 0.ase,dog 1.ase",
            "purr 0 1,bark 0 0",
            codes::UNCLEAR_FRAMES,
            "several sprites",
        ),
        ("k (a) #go 0.ase,k (b) #go 0.ase", "go 0 0", codes::UNCLEAR_FRAMES, "split layers"),
    ] {
        assert_refused(export(keys, tags, ""), code, words);
    }
}

#[test]
fn the_other_tags_of_an_export_of_one_are_left_out_with_a_warning() {
    let imported = export("k #run 0.ase,k #run 1.ase", "idle 0 1,run 2 3", "").unwrap();
    assert_eq!(imported.sheet.clips()[0].name(), "run");
    assert_eq!(
        (&*clips(&imported), imported.warnings.codes()),
        ("k #run 0.ase,k #run 1.ase", vec![codes::SKIPPED_PART])
    );
}

#[test]
fn slices_and_marks_move_with_their_frames() {
    let key = |frame, width| format!(r#"{{"frame": {frame}, "bounds": {{"w": {width}, "h": 1}}}}"#);
    let meta = format!(
        r#", "slices": [{{"name": "hit", "keys": [{}, {}]}}], "layers": [{{"cels": [{{"frame": 3, "data": "step"}}]}}]"#,
        key(1, 7),
        key(4, 9)
    );
    let sheet = export("k 0.ase,k 2.ase,k 3.ase,k 5.ase", "", &meta).unwrap().sheet;
    let width = |at| sheet.slice("hit").unwrap().key_at(FrameIndex(at)).map(|key| key.bounds.width);
    assert_eq!([0, 1, 2, 3].map(width), [None, Some(7), Some(7), Some(9)]);
    assert!(sheet.frames().iter().map(|frame| frame.marks.len()).eq([0, 0, 1, 0]));
}

#[test]
fn tags_are_positions_for_other_tools_and_for_releases_that_renumbered_them() {
    for meta in [r#", "app": "a packer""#, r#", "version": "1.2.25-x64""#] {
        let imported = export("k 0.ase,k 2.ase,k 3.ase,k 4.ase", "a 2 3", meta).unwrap();
        assert_eq!(clips(&imported), "k 3.ase,k 4.ase", "{meta}");
    }
}
