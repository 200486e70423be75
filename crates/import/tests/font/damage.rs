//! A damaged file gives an error or a font that works, in little memory.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use sprigg_text::TextStyle;

use crate::fixtures::{RED, TEXT, XML, binary, open, png, read, tree};

fn files() -> [Vec<u8>; 4] {
    [TEXT.into(), XML.into(), binary(), crate::two_bank::json().into()]
}

fn check(file: &[u8]) {
    let source = tree(file).with("fonts/cells.png", png(16, RED));
    let used = allocation_counter::measure(|| match open(&source, "fonts/tiny.fnt") {
        Ok(imported) => {
            let prepared = imported.font.prepare("AV A?\né", &TextStyle::new().width(25.0)).unwrap();
            assert!(prepared.layout().size().length().is_finite());
        }
        Err(report) => {
            assert!(report.has_errors() && report.iter().all(|problem| problem.file().is_some()));
            assert!(!report.to_string().is_empty());
        }
    });
    assert!(used.bytes_max < 16 << 20, "{} bytes", used.bytes_max);
}

#[test]
fn every_truncation_is_survived() {
    for file in &files()[..3] {
        (0..file.len()).for_each(|length| check(&file[..length]));
    }
}

#[test]
fn cut_xml_is_always_refused_and_cut_binary_unless_only_its_kerning_is_lost() {
    assert!((0..XML.len()).all(|length| read(&XML[..length]).is_err()));
    let file = binary();
    assert!((0..file.len()).filter(|&length| read(&file[..length]).is_ok()).eq([file.len() - 15]));
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_damage_is_survived(
        kind in 0..4_usize,
        edits in prop::collection::vec(
            (any::<Index>(), 0..3_usize, prop_oneof![any::<u8>(), prop::sample::select(&b"\"=<>&- \n099e."[..])]),
            1..5,
        ),
    ) {
        let mut file = files()[kind].clone();
        for (at, removed, byte) in edits {
            let at = at.index(file.len() - 2);
            file.splice(at..at + removed, [byte]);
        }
        check(&file);
    }
}
