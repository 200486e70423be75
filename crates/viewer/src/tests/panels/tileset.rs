use egui::Key;

use super::meadow::{self, color};
use crate::tests::Driver;

#[test]
fn tiles_lie_as_in_their_image_and_animate_until_paused() {
    let (_folder, root) = meadow::whole();
    let mut viewer = Driver::open(root, "test:meadow");
    assert_eq!(viewer.color_at(56.0, -8.0), color(3));
    assert_eq!(viewer.color_at(8.0, -56.0), color(12));
    assert_eq!(viewer.color_at(40.0, -40.0), color(10));
    viewer.wait(100);
    assert_eq!(viewer.color_at(40.0, -40.0), color(5));
    viewer.key(Key::Space);
    viewer.wait(300);
    assert_eq!(viewer.color_at(40.0, -40.0), color(5));
}

#[test]
fn the_tile_under_the_pointer_is_told_and_a_click_keeps_it() {
    let (_folder, root) = meadow::whole();
    let mut viewer = Driver::open(root, "test:meadow");
    viewer.point_at(40.0, -40.0);
    viewer.assert_shows("2 frames in 400 ms");
    viewer.click_at(viewer.to_screen(40.0, -24.0));
    viewer.assert_shows("Tile 6: column 2, row 1");
    viewer.hover(viewer.find("Grid").center());
    for text in ["Rock", "hardness", "42", "foot, 12 x 6", "IN THE RULE SHORE"] {
        viewer.assert_shows(text);
    }
}

#[test]
fn collision_shapes_and_ids_are_marked_on_request() {
    let (_folder, root) = meadow::whole();
    let mut viewer = Driver::open(root, "test:meadow");
    // The top of the shape is halfway down tile 6.
    assert_ne!(viewer.color_at(40.0, -24.0), color(6));
    assert_eq!(viewer.color_at(40.0, -20.0), color(6));
    viewer.key(Key::C);
    assert_eq!(viewer.color_at(40.0, -24.0), color(6));
    viewer.key(Key::I);
    assert!(viewer.find("13").distance_to_pos(viewer.to_screen(16.0, -64.0)) < 8.0);
}
