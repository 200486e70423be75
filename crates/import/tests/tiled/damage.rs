//! A damaged file gives an error or a map that works, in little memory.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use sprigg_import::TiledKind;
use sprigg_source::Memory;

use crate::fixtures::{ODD_DETACHED, ODD_JSON, ODD_OLD_JSON, ODD_XML, open, read, tree};
use crate::layers::{PACKED, packed};

fn check(source: &Memory) {
    let used = allocation_counter::measure(|| match open(source, "main") {
        Ok(imported) => {
            let layers = imported.map.layers.iter().filter_map(|layer| layer.tiles());
            let mut tiles = layers.flat_map(sprigg_tilemap::TileLayer::tiles);
            assert!(tiles.all(|(cell, tile)| imported.map.place_tile(cell, tile).is_some()));
        }
        Err(report) => {
            assert!(report.has_errors() && report.iter().all(|problem| problem.file().is_some()));
            assert!(!report.to_string().is_empty());
        }
    });
    assert!(used.bytes_max < 16 << 20, "{} bytes", used.bytes_max);
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for file in [ODD_XML, ODD_JSON].map(|file| file.trim_end().as_bytes()) {
        assert!((0..file.len()).step_by(23).all(|length| read(&file[..length]).is_err()));
    }
}

#[test]
fn every_changed_digit_of_packed_cells_is_survived() {
    for (compression, digits) in PACKED {
        for (at, digit) in (0..digits.len()).flat_map(|at| ["A", "f", "/"].map(|digit| (at, digit))) {
            check(&tree(packed((compression, &[&digits[..at], digit, &digits[at + 1..]].concat()))));
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_damage_is_survived(
        file in prop::sample::select(&[ODD_XML, ODD_JSON, ODD_OLD_JSON, ODD_DETACHED][..]),
        edits in prop::collection::vec((any::<Index>(), 0..3_usize, any::<u8>()), 1..3),
    ) {
        let mut file = file.as_bytes().to_vec();
        for (at, removed, byte) in edits {
            let at = at.index(file.len() - 2);
            file.splice(at..at + removed, [byte]);
        }
        TiledKind::detect(&file);
        check(&tree(file));
    }

    #[test]
    fn extreme_numbers_are_survived(
        file in prop::sample::select(&[ODD_XML, ODD_JSON, ODD_DETACHED][..]),
        edits in prop::collection::vec(
            (any::<Index>(), prop::sample::select(&["0", "-1", "70000", "2147483647", "4294967295", "3e38", "1e-40", "1e308"][..])),
            1..4,
        ),
    ) {
        let mut file = file.to_owned();
        for (which, number) in edits {
            let starts: Vec<_> = file.match_indices(['"', ':', ',']).map(|(at, _)| at + 1).filter(|&at| file[at..].starts_with(|it: char| it.is_ascii_digit())).collect();
            let start = *which.get(&starts);
            let length = file[start..].find(|it: char| !it.is_ascii_digit() && it != '.').unwrap();
            file.replace_range(start..start + length, number);
        }
        check(&tree(file));
    }
}
