//! Finding the files that a descriptor names.

use sprigg_import::{SheetOptions, codes, read_sheet};
use sprigg_sheet::FrameIndex;
use sprigg_source::codes::{FILE_NOT_FOUND, LIMIT_EXCEEDED};
use sprigg_source::{Limits, Memory};

use crate::fixtures::{assert_refused, assert_says, attempt, open, open_with, png, shown, tree};

/// `a.fofrm` leads through `levels` more descriptors to `last`, each naming the next `times` times.
fn ladder(levels: u32, times: u32, last: &str) -> Memory {
    let mut tree = tree("frm=0.fofrm");
    for level in 0..levels {
        let next = if level + 1 == levels { last.into() } else { format!("{}.fofrm", level + 1) };
        let references: Vec<_> = (0..times).map(|at| format!("frm_{at}={next}")).collect();
        tree.insert(
            &format!("{level}.fofrm"),
            format!("count={times}\n{}", references.join("\n")).into_bytes(),
        );
    }
    tree
}

#[test]
fn paths_from_old_game_data_are_found() {
    for written in
        [r"..\ITEMS\Boat.PNG", "../items/./boat$[1,2,3,4]Walk.png", r"C:\work\near.png", "near$1.5.png"]
    {
        let tree = Memory::new()
            .with("art/misc/A.FOFRM", format!("frm={written}").into_bytes())
            .with("art/items/boat.png", png(5))
            .with("art/misc/near.png", png(5));
        assert_eq!(shown(&open(&tree, "art/misc/A.FOFRM").unwrap()), [5], "{written}");
    }
}

#[cfg(feature = "atlas-json")]
#[test]
fn a_reference_can_be_any_sheet() {
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}"#;
    let export = format!(r#"{{"frames": [{frame}, {frame}], "meta": {{"image": "4.png"}}}}"#);
    let imported = open(&tree("frm=b.json").with("b.json", export.into_bytes()), "a.fofrm").unwrap();
    assert_eq!(shown(&imported), [4, 4]);
    assert_eq!(imported.files, ["a.fofrm", "b.json", "4.png"]);
}

#[test]
fn legacy_formats_are_refused_by_name() {
    for extension in ["rix", "art", "spr", "zar", "til", "mos", "bam"] {
        let path = format!("old.{extension}");
        let tree = tree(format!("frm=old$2.{extension}")).with(&path, vec![7; 40]);
        let words = format!("{} file, which sprigg does not read", extension.to_uppercase());
        assert_refused(open(&tree, "a.fofrm"), codes::UNSUPPORTED_FORMAT, &words);
        assert_refused(open(&tree, &path), codes::UNSUPPORTED_FORMAT, "custom factory");
    }
}

#[test]
fn a_childs_problem_is_reported_once_with_the_line_that_names_it() {
    let report =
        open(&tree("count=2\nfrm_0=b.xyz\nfrm_1=B.xyz").with("b.xyz", vec![7; 40]), "a.fofrm").unwrap_err();
    assert_says(&report, codes::NOT_AN_IMAGE, "b.xyz");
    assert_eq!(report.iter().next().unwrap().notes()[0].position().line, 2);
}

#[test]
fn missing_files_can_be_allowed() {
    let descriptor = "count=2\nfrm_0=gone.png\nfrm_1=1.png";
    assert_refused(attempt(descriptor), FILE_NOT_FOUND, "gone.png");
    let imported =
        open_with(&tree(descriptor), "a.fofrm", |options| options.allow_missing_images = true).unwrap();
    assert_says(&imported.warnings, codes::MISSING_IMAGE, "gone.png");
    assert_eq!([0, 1].map(|at| imported.frame_image(FrameIndex(at)).is_some()), [false, true]);
}

#[test]
fn a_cycle_shows_its_chain() {
    let report = open(&ladder(2, 1, "./0.FOFRM"), "a.fofrm").unwrap_err();
    assert_eq!(report.codes(), [codes::REFERENCE_CYCLE]);
    let message = report.iter().next().unwrap().message().replace(['"', '`'], "");
    assert!(message.ends_with(": 0.fofrm -> 1.fofrm -> 0.fofrm"), "{message}");
}

#[test]
fn depth_is_limited() {
    assert_eq!(shown(&open(&ladder(63, 1, "3.png"), "a.fofrm").unwrap()), [3]);
    assert_refused(open(&ladder(64, 1, "3.png"), "a.fofrm"), LIMIT_EXCEEDED, "reference_depth");
    let mut limits = Limits::default();
    limits.reference_depth = u64::MAX;
    let outcome = read_sheet(&ladder(5000, 1, "3.png"), "a.fofrm", &SheetOptions::default(), &limits);
    assert_refused(outcome, LIMIT_EXCEEDED, "limit of 128");
}

#[test]
fn repeated_references_do_not_multiply_the_work() {
    let imported = open(&ladder(5, 2, "3.png"), "a.fofrm").unwrap();
    assert_eq!((imported.sheet.frames().len(), imported.sheet.pictures().len()), (32, 1));
    assert_refused(open(&ladder(60, 4, "3.png"), "a.fofrm"), LIMIT_EXCEEDED, "sheet_frames");
    assert_eq!(open(&ladder(60, 4, "gone.png"), "a.fofrm").unwrap_err().codes(), [FILE_NOT_FOUND; 4]);

    let mut long = ladder(40, 1, "wide.fofrm");
    let references: Vec<_> = (0..100).map(|at| format!("frm_{at}=1.png")).collect();
    long.insert("wide.fofrm", format!("count=100\n{}", references.join("\n")).into_bytes());
    let mut limits = Limits::default();
    limits.sheet_steps = 2000;
    assert_refused(
        read_sheet(&long, "a.fofrm", &SheetOptions::default(), &limits),
        LIMIT_EXCEEDED,
        "sheet_steps",
    );
}

#[test]
fn children_share_one_budget_of_pixels() {
    let mut limits = Limits::default();
    limits.sheet_pixels = 20;
    let tree = tree("count=3\nfrm_0=0.png\nfrm_1=1.png\nfrm_2=2.png");
    assert_refused(
        read_sheet(&tree, "a.fofrm", &SheetOptions::default(), &limits),
        LIMIT_EXCEEDED,
        "sheet_pixels",
    );
}
