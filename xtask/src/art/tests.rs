//! Checks on the committed art.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::canvas::{Canvas, Point};
use super::palette::{DEEP, GRASS, SAND, SHALLOWS};
use super::terrain::{self, Border};

fn graphics() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../graphics")
}

fn definition(name: &str) -> Value {
    serde_json::from_slice(&fs::read(graphics().join(format!("definitions/{name}.json"))).unwrap()).unwrap()
}

fn map(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(graphics().join(format!("maps/island-{name}.csv"))).unwrap();
    text.lines().map(|line| line.split(',').map(String::from).collect()).collect()
}

#[test]
fn committed_files_are_fresh() {
    for (name, content) in super::generate().unwrap() {
        assert!(content.is_at(&graphics().join(name)), "graphics/{name} is stale: run `cargo xtask art`");
    }
}

#[test]
fn ui_definitions_match_their_images() {
    for (name, sprite) in definition("ui")["sprites"].as_object().unwrap() {
        let path = graphics().join(sprite["texture"].as_str().unwrap());
        let (width, height) = image::image_dimensions(path).unwrap();
        assert_eq!(sprite["grid"]["frame"], json!({"width": width, "height": height}), "ui:{name}");
    }
}

#[test]
fn every_tile_of_the_island_has_a_rule() {
    let ground = definition("ground");
    let tiles = ground["tilesets"]["ground"]["autotiles"]["ground"]["tiles"].as_array().unwrap();
    let rules: BTreeSet<_> =
        tiles.iter().map(|tile| [1, 3, 5, 7].map(|slot| tile["wang"][slot].to_string())).collect();
    assert_eq!(rules.len(), 4 + 3 * 14, "four full tiles, and every mix of each adjacent pair");

    let corners = map("ground");
    assert_eq!(corners.iter().map(Vec::len).collect::<Vec<_>>(), [41; 25]);
    for (x, y) in (0..24).flat_map(|y| (0..40).map(move |x| (x, y))) {
        let signature = [(x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)].map(|(x, y)| corners[y][x].clone());
        assert!(rules.contains(&signature), "no rule for {signature:?} at column {x}, row {y}");
    }
}

#[test]
fn the_maps_name_sprites_that_exist() {
    for (placed, defined) in [("props", definition("props")), ("walkers", definition("characters"))] {
        for row in &map(placed)[1..] {
            let name = row[0].strip_prefix("island:").unwrap();
            assert!(defined["sprites"].get(name).is_some(), "{placed}: no sprite {name}");
        }
    }
}

#[test]
fn routes_are_loops_of_straight_legs() {
    for row in &map("walkers")[1..] {
        let stops: Vec<_> = row[2].split(' ').map(|stop| stop.split_once(':').unwrap()).collect();
        for (from, to) in stops.iter().zip(stops.iter().cycle().skip(1)) {
            assert!((from.0 == to.0) != (from.1 == to.1), "{}: {from:?} to {to:?}", row[0]);
        }
    }
}

/// A side whose two corners agree may meet a full tile, so nothing of the border may reach it.
#[test]
fn borders_fade_out_before_they_meet_a_full_tile() {
    type Along = fn(i32) -> Point;
    let sides: [(u8, Along); 4] =
        [(0b1001, |at| (at, 0)), (0b0011, |at| (15, at)), (0b0110, |at| (at, 15)), (0b1100, |at| (0, at))];
    let check = |border: Border, tile: Canvas, lower, higher| {
        for (side, pixel) in sides {
            let expected = match border.corners & side {
                0 => lower,
                set if set == side => higher,
                _ => continue,
            };
            for at in (0..16).map(pixel) {
                assert_eq!(tile.get(at), expected, "corners {:04b} at {at:?}", border.corners);
            }
        }
    };
    for border in (1..15).flat_map(|corners| terrain::SWELLS.map(|swell| Border { corners, swell })) {
        check(border, terrain::bank(border), SAND, GRASS);
        for time in (0..8_u8).map(|frame| f32::from(frame) / 8.0) {
            check(border, terrain::shelf(border, time), DEEP, SHALLOWS);
            check(border, terrain::shore(border, time), SHALLOWS, SAND);
        }
    }
}
