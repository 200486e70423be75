//! How a descriptor's parts make a sheet.

use std::num::NonZeroU16;
use std::time::Duration;

use sprigg_import::{FormatId, codes};

use crate::fixtures::{
    Outcome, assert_refused, assert_says, attempt, frm, load, millis, motions, offsets, open, open_with,
    shown, tree,
};

fn sections(numbers: impl IntoIterator<Item = u8>) -> String {
    numbers.into_iter().map(|at| format!("[dir_{at}]\nfrm={at}.png")).collect::<Vec<_>>().join("\n")
}

fn asking_for(directions: u16, descriptor: &str) -> Outcome {
    open_with(&tree(descriptor), "a.fofrm", |options| options.directions = NonZeroU16::new(directions))
}

#[test]
fn direction_0_is_its_section_or_else_the_root() {
    assert_eq!(shown(&load("frm=1.png\n[dir_1]\nfrm=2.png")), [1, 2]);
    let imported = attempt("frm=1.png\nnext_x_0=5\n[dir_0]\nfrm=2.png").unwrap();
    assert_eq!(
        (imported.format, shown(&imported), motions(&imported)),
        (FormatId("fofrm"), vec![2], vec![(0, 0)])
    );
    assert_says(&imported.warnings, codes::ODD_FOFRM, "outside a section");
}

#[test]
fn there_are_as_many_directions_as_the_file_has() {
    for count in [1, 2, 6, 8, 10] {
        let imported = load(&sections(0..count));
        assert_eq!(
            (imported.sheet.direction_count(), shown(&imported)),
            (count.into(), (0..count).collect())
        );
    }
}

#[test]
fn the_caller_can_fix_the_count_of_directions() {
    let imported = asking_for(6, &sections(0..7)).unwrap();
    assert_eq!(shown(&imported), [0, 1, 2, 3, 4, 5]);
    assert_says(&imported.warnings, codes::ODD_FOFRM, "6 directions were asked for");
    assert_refused(asking_for(8, &sections(0..6)), codes::INVALID_FOFRM, "no `[dir_6]`");
    assert_eq!(shown(&asking_for(8, "frm=3.png").unwrap()), [3]);
    assert_eq!(shown(&asking_for(1, &sections(0..6)).unwrap()), [0]);
}

#[test]
fn without_a_whole_direction_1_the_rest_are_dropped_with_warnings() {
    let imported = attempt(&sections([0, 2])).unwrap();
    assert_eq!(shown(&imported), [0]);
    assert_says(&imported.warnings, codes::ODD_FOFRM, "there is no `[dir_1]`");
    let imported = attempt("frm=1.png\n[dir_1]\noffs_x=3\n[dir_2]\nfrm=gone.png").unwrap();
    assert_eq!((shown(&imported), imported.warnings.codes()), (vec![1], vec![codes::ODD_FOFRM; 2]));
}

#[test]
fn an_offset_left_out_keeps_the_previous_directions() {
    let descriptor =
        "offs_x=1\noffs_y=2\n[dir_0]\nfrm=0.png\noffs_y=3\n[dir_1]\nfrm=1.png\noffs_x=4\n[dir_2]\nfrm=2.png";
    assert_eq!(offsets(&load(descriptor)), [(1, 3), (4, 3), (4, 3)]);
    assert_eq!(offsets(&load("frm=1.png\noffs_x=-32768\noffs_y=32767")), [(-32768, 32767)]);
}

#[test]
fn a_child_gives_the_frames_and_motion_of_its_first_direction_and_nothing_else() {
    let inner = "fps=1\noffs_x=50\nfrm=six.frm\nnext_y_0=100\n[dir_1]\nfrm=six.frm";
    let tree = tree("count=2\nfrm_0=b.fofrm\nnext_x_0=10\nfrm_1=9.png").with("b.fofrm", inner.as_bytes());
    let imported = open(&tree, "a.fofrm").unwrap();
    assert_eq!(shown(&imported), [1, 2, 9]);
    assert_eq!(motions(&imported), [(11, 99), (12, 98), (0, 0)]);
    assert_eq!((offsets(&imported), millis(&imported)), (vec![(0, 0); 3], vec![66, 67, 67]));
    assert_eq!(imported.files, ["a.fofrm", "b.fofrm", "six.frm", "color.pal", "9.png"]);
}

#[test]
fn durations_add_up_to_the_total() {
    for (rate, count) in (1..40).flat_map(|rate| [1, 5, 12].map(|count| (rate, count))) {
        let references: Vec<_> = (0..count).map(|at| format!("frm_{at}=1.png")).collect();
        let times = millis(&load(&format!("fps={rate}\ncount={count}\n{}", references.join("\n"))));
        assert_eq!(times.iter().sum::<u128>(), 1000 * count / rate);
        if (rate, count) == (16, 12) {
            assert_eq!(times, [62, 63].repeat(6));
        }
    }
}

#[test]
fn a_total_below_the_frame_count_gives_each_a_millisecond() {
    for rate in [500, 5000] {
        let tree = tree(format!("fps={rate}\nfrm=b.frm")).with("b.frm", frm(10, &[&[1, 2, 3]]));
        let imported = open(&tree, "a.fofrm").unwrap();
        assert_eq!(millis(&imported), [1; 3]);
        assert_says(&imported.warnings, codes::ODD_FOFRM, "too short for 3 frames");
    }
}

#[test]
fn a_rate_of_0_is_untimed_unless_the_caller_gives_a_duration() {
    assert!(load("fps=0\nfrm=six.frm").sheet.timeline().is_none());
    let imported = open_with(&tree("fps=0\nfrm=six.frm"), "a.fofrm", |options| {
        options.frame_duration = Some(Duration::from_millis(40));
        (options.state, options.action) = (Some("armed".into()), Some("run".into()));
    })
    .unwrap();
    assert_eq!(millis(&imported), [40, 40]);
    assert_eq!((imported.sheet.state(), imported.sheet.action()), (Some("armed"), Some("run")));
}

#[test]
fn references_past_the_count_get_a_warning() {
    assert_says(&attempt("frm_0=1.png\nfrm_1=2.png").unwrap().warnings, codes::ODD_FOFRM, "`count` is 1");
}

#[test]
fn mistakes_are_refused() {
    let slow: Vec<_> = (0..66).map(|at| format!("frm_{at}=1.png")).collect();
    for (descriptor, words) in [
        ("", "the descriptor has no `frm_0`"),
        ("frm=", "has no `frm_0`"),
        ("count=0\nfrm=1.png", "out of range"),
        ("fps=-1\nfrm=1.png", "out of range"),
        ("offs_y=-32769\nfrm=1.png", "out of range"),
        ("count=4\nfrm=1.png", "has no `frm_1`, and lacks 2 more"),
        ("frm=six.frm\nnext_x_0=32766", "comes to 32768"),
        ("frm=1.png\n[dir_1]\nfrm=six.frm", "comes to 2 frames, and the first to 1"),
        (&format!("{}\n[dir_2]", sections(0..2)), "has no `frm_0`"),
        (&sections([0, 1, 3]), "no `[dir_2]`"),
        (&format!("fps=1\ncount=66\n{}", slow.join("\n")), "lasts 66000 ms"),
    ] {
        assert_refused(attempt(descriptor), codes::INVALID_FOFRM, words);
    }
}
