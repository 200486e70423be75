//! Packs that every later release must open. The fixtures never change.

use sprigg_pack::Pack;

use crate::maps::{pack_of, town};
use crate::samples::{read, small};

const VERSION_1: &[u8] = include_bytes!("../fixtures/records-v1.sprigg");

pub(crate) fn contents() -> Pack {
    let (mut pack, maps) = (small(), pack_of(town));
    pack.assets.extend(maps.assets);
    pack.maps = maps.maps;
    pack
}

#[test]
fn a_version_1_pack_opens_whole() {
    assert_eq!(read(VERSION_1).unwrap(), contents());
}

#[test]
fn the_fixture_has_every_section_of_version_1() {
    assert_eq!(VERSION_1[8..12], 1_u32.to_le_bytes());
    for kind in "PLCY PAGE PROG MATL SHET TILE TMAP FDAT OFNT BFNT IMAG FILE gone".split(' ') {
        assert!(VERSION_1.windows(4).any(|word| word == kind.as_bytes()), "{kind}");
    }
}

#[test]
fn a_small_pack_opens_whole() {
    assert_eq!(read(include_bytes!("../fixtures/records-small-v1.sprigg")).unwrap(), contents());
}
