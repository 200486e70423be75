use std::fs;
use std::path::Path;

use egui::{Key, PointerButton};
use sprigg::pixels::Color;

use super::meadow::{self, ORTHOGONAL, color};
use crate::canvas::ink;
use crate::tests::{Driver, graphics};

fn cleared(root: &Path) -> Driver {
    let mut viewer = Driver::open(root, "test:meadow");
    viewer.search("terrain");
    viewer.click("Clear");
    viewer
}

/// The four cells around the corner at column 5 and row 4, clockwise from the south-west.
fn around_the_corner(viewer: &mut Driver) -> [Color; 4] {
    [(66.0, -78.0), (66.0, -50.0), (94.0, -50.0), (94.0, -78.0)].map(|(x, y)| viewer.color_at(x, y))
}

#[test]
fn a_click_paints_the_nearest_corner_and_can_be_erased_or_undone() {
    let (_folder, root) = meadow::whole();
    let mut viewer = cleared(&root);
    let near = viewer.to_screen(77.0, -68.0);
    viewer.click_at(near);
    assert_eq!(around_the_corner(&mut viewer), [1, 2, 4, 8].map(color));
    viewer.drag(PointerButton::Secondary, near, near);
    assert_eq!(around_the_corner(&mut viewer), [color(0); 4]);
    viewer.click("Undo");
    assert_eq!(around_the_corner(&mut viewer), [1, 2, 4, 8].map(color));
    viewer.key(Key::T);
    viewer.click_at(near);
    assert_eq!(around_the_corner(&mut viewer), [color(0); 4]);
}

#[test]
fn a_fast_stroke_has_no_gaps() {
    let (_folder, root) = meadow::whole();
    let mut viewer = cleared(&root);
    viewer.drag(PointerButton::Primary, viewer.to_screen(32.0, -64.0), viewer.to_screen(320.0, -64.0));
    // Sand on both lower corners above the line, and on both upper ones below it.
    assert_eq!(viewer.color_at(168.0, -56.0), color(2 + 4));
    assert_eq!(viewer.color_at(168.0, -72.0), color(1 + 8));
}

#[test]
fn what_a_rule_lacks_is_marked_until_a_save_adds_it_and_the_painting_stays() {
    let (_folder, root) = meadow::with(&meadow::tileset(&[2, 5]), &meadow::map(ORTHOGONAL, ""));
    let mut viewer = cleared(&root);
    viewer.assert_shows("Every cell has a tile.");
    viewer.assert_shows("14\u{a0}of\u{a0}16");
    viewer.click_at(viewer.to_screen(80.0, -64.0));
    viewer.point_at(72.0, -56.0);
    viewer.assert_shows("No tile for 1 cell.");
    viewer.assert_shows("No tile for sand: south east; grass: north east, south west, north west");
    viewer.point_at(200.0, -200.0);
    assert_eq!(around_the_corner(&mut viewer), [color(1), ink::RED.to_array().into(), color(4), color(8)]);

    fs::write(root.join("meadow.tsx"), meadow::tileset(&[5])).unwrap();
    viewer.reload_until("15\u{a0}of\u{a0}16");
    viewer.assert_shows("Every cell has a tile.");
    assert_eq!(around_the_corner(&mut viewer), [1, 2, 4, 8].map(color));
}

#[test]
fn the_projects_own_rules_have_every_tile_of_their_samples() {
    let mut viewer = Driver::open(graphics(), "island:ground");
    for tileset in ["ground", "paths"] {
        viewer.search(&format!("terrain island:{tileset}"));
        viewer.assert_shows("Every cell has a tile.");
    }
}
