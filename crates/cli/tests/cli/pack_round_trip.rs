//! Read back, an atlas says all that its inputs did.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use sprigg::import::{SheetOptions, read_sheet};
use sprigg::sheet::{FrameIndex, Sheet};
use sprigg::source::{Directory, Limits};

use crate::{REPOSITORY, contents, fault, run, sprigg};

fn read(file: &Path) -> Sheet {
    let (folder, name) = (Directory::new(file.parent().unwrap()).unconfined(), file.file_name().unwrap());
    read_sheet(&folder, name.to_str().unwrap(), &SheetOptions::default(), &Limits::default()).unwrap().sheet
}

/// Packs a sheet of several frames among others, and compares all that a game can ask of each.
fn assert_kept(file: &Path, others: &[&Path], flags: &str) {
    let out = tempfile::tempdir().unwrap();
    run(sprigg(out.path(), &format!("pack --out a.json {flags}")).arg(file).args(others), 0);
    let (before, after) = (read(file), read(&out.path().join("a.json")));
    let stem = file.file_stem().unwrap().to_str().unwrap();
    let moved = |frame: FrameIndex| after.frame_named(&format!("{stem}/{:04}", frame.0)).unwrap();
    for (at, frame) in (0..).map(FrameIndex).zip(before.frames()) {
        let packed = after.frame(moved(at)).unwrap();
        assert_eq!((packed.pivot, &packed.marks, packed.motion), (frame.pivot, &frame.marks, frame.motion));
        for slice in before.slices() {
            let own =
                after.slice(&*format!("{stem}/{}", slice.name())).filter(|it| it.key_at(moved(at)).is_some());
            let packed = own.or(after.slice(slice.name())).and_then(|slice| slice.key_at(moved(at)));
            let [packed, key] =
                [packed, slice.key_at(at)].map(|key| key.map(|it| (it.bounds, it.center, it.pivot)));
            assert!(packed == key || before.slice(slice.name()) != Some(slice), "{file:?}: {}", slice.name());
        }
    }
    for clip in before.clips().iter().filter(|clip| before.clip(clip.name()) == Ok(clip)) {
        let packed = after.clip(&format!("{stem}/{}", clip.name())).unwrap();
        assert!(
            packed.timeline().steps().eq(clip.timeline().map(moved).steps()),
            "{file:?}: {}",
            clip.name()
        );
        assert_eq!(packed.timeline().total_duration(), clip.timeline().total_duration());
        assert_eq!(packed.plays(), clip.plays());
    }
    if before.clips().is_empty() {
        let steps = after.clip(stem).unwrap().timeline().steps();
        assert!(steps.eq(before.timeline().unwrap().map(moved).steps()), "{file:?}");
    }
}

#[test]
fn a_clip_that_plays_once_and_a_hit_box_survive() {
    let out = tempfile::tempdir().unwrap();
    run(sprigg(out.path(), "pack --out out/a.json").arg(fault("pack-drops/k.json")), 0);
    let about: Value =
        serde_json::from_str(&run(&mut sprigg(out.path(), "inspect out/a.json --json"), 0).0).unwrap();
    let [clip, slice] = [&about["clips"][0], &about["slices"][0]];
    assert_eq!(
        json!([clip["name"], clip["frames"], clip["loop"], clip["repeat"]]),
        json!(["k/die", [0, 1, 2], false, 1])
    );
    let key = json!({"frame": 0, "bounds": [1, 1, 4, 4], "center": null, "pivot": null});
    assert_eq!(json!([slice["name"], slice["keys"]]), json!(["hitbox", [key]]));
}

#[test]
fn sheets_keep_their_timing_slices_and_marks_together_and_across_pages() {
    let (knight, small) =
        (Path::new(REPOSITORY).join("graphics/aseprite/knight.aseprite"), fault("pack-drops/k.json"));
    assert!(
        read(&knight).frames().iter().any(|frame| !frame.marks.is_empty())
            && !read(&knight).slices().is_empty()
    );
    for flags in ["", "--page-size 48 --allow-turn"] {
        assert_kept(&knight, &[&small], flags);
        assert_kept(&small, &[&knight], flags);
    }
}

#[test]
fn a_rate_that_is_no_whole_milliseconds_and_motion_survive() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fault("pack-drops/k.png"), folder.path().join("k.png")).unwrap();
    let frames: Vec<_> = (0..6).map(|at| format!("frm_{at}=k.png\nnext_x_{at}={at}\n")).collect();
    fs::write(folder.path().join("rat.fofrm"), format!("fps=12\ncount=6\n{}", frames.concat())).unwrap();
    assert_eq!(read(&folder.path().join("rat.fofrm")).frames()[5].motion.x, 5);
    assert_kept(&folder.path().join("rat.fofrm"), &[], "");
}

#[test]
fn the_corpus_sheets_keep_all_that() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let files = contents(&corpus.join("aseprite")).into_keys().map(|file| corpus.join("aseprite").join(file));
    let native = files.filter(|file| file.extension().is_some_and(|end| end == "aseprite" || end == "ase"));
    let animated: Vec<_> = native.filter(|file| read(file).frames().len() > 1).collect();
    assert!(animated.len() > 3);
    for file in animated {
        assert_kept(&file, &[], "");
    }
}

#[test]
fn pictures_that_cannot_be_read_are_named() {
    let out = tempfile::tempdir().unwrap();
    let (summary, err) = run(sprigg(out.path(), "pack --out a.json").arg(fault("pack-skips/art")), 0);
    let warnings: Vec<_> = err.lines().filter(|line| line.starts_with("warning: left out")).collect();
    assert!(
        summary.contains("2 frames") && matches!(warnings[..], [only] if only.contains("c.tiff")),
        "{err}"
    );
}
