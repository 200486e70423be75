//! Broken files give errors, in little memory.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sprigg_import::codes;
use sprigg_source::codes::LIMIT_EXCEEDED;

use crate::fixtures::{assert_refused, attempt, open, open_with, set_word, six_directions, tree};

#[test]
fn every_truncation_of_an_frm_is_refused() {
    let (file, mut tree) = (six_directions(), tree(""));
    for length in 0..file.len() {
        tree.insert("b.frm", file[..length].to_vec());
        assert_refused(open(&tree, "b.frm"), codes::BROKEN_FRM, "cut short");
    }
}

#[test]
fn absurd_numbers_take_no_memory() {
    let changed = |words: &[(usize, u16)]| {
        let mut file = six_directions();
        for &(at, word) in words {
            set_word(&mut file, at, word);
        }
        ("b.frm", file)
    };
    for ((path, file), code, words) in [
        (changed(&[(8, 0)]), codes::BROKEN_FRM, "no frames"),
        (changed(&[(8, u16::MAX)]), codes::BROKEN_FRM, "cut short"),
        (changed(&[(62, u16::MAX), (64, u16::MAX)]), codes::BROKEN_FRM, "frame 0 of direction 0"),
        (changed(&[(0x26, u16::MAX)]), codes::BROKEN_FRM, "frame 0 of direction 1"),
        (changed(&[(0x30, 0)]), codes::BROKEN_FRM, "no direction 3"),
        (("b.fofrm", b"count=2000000000".into()), LIMIT_EXCEEDED, "sheet_frames"),
        (("b.fofrm", b"count=1e99".into()), codes::INVALID_FOFRM, "out of range"),
        (("b.fofrm", b"fps=0\ncount=65536".into()), codes::INVALID_FOFRM, "lacks 65535 more"),
    ] {
        let tree = tree("").with(path, file);
        let memory = allocation_counter::measure(|| assert_refused(open(&tree, path), code, words));
        assert!(memory.bytes_max < 100_000, "{words}: {}", memory.bytes_max);
    }
}

#[test]
fn a_flood_of_warnings_is_counted_and_hides_no_error() {
    let report = attempt(&"[what]\n".repeat(3000)).unwrap_err();
    assert_eq!((report.error_count(), report.warning_count()), (1, 1001));
    assert!(report.to_string().contains("2000 more problems"));
}

const DESCRIPTOR: &str = "fps=8\ncount=2\noffs_x=-0x4\nfrm_0=\"1.png\" # é\nfrm_1=six$1.frm \\\n\nnext_x_1+=3\n\
                          [dir_1]\noffs_y=1.5\nfrm=.\\2.png\nfrm_1=six.frm\n";

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_mutated_file_is_a_sheet_or_an_error(
        is_frm: bool,
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), prop_oneof![any::<u8>(), prop::sample::select(b"\0\x01\n \\#\"=[]$-019".as_slice())]),
            1..5,
        ),
    ) {
        let (path, mut file) = if is_frm { ("b.frm", six_directions()) } else { ("b.fofrm", DESCRIPTOR.into()) };
        for (at, byte) in edits {
            *at.get_mut(&mut file) = byte;
        }
        match open_with(&tree("").with(path, file), path, |options| options.cycle_colors = true) {
            Ok(imported) => prop_assert!(!imported.warnings.has_errors() && imported.pages[0].image.is_some()),
            Err(report) => prop_assert!(report.has_errors() && report.to_string().contains("graphics/")),
        }
    }
}
