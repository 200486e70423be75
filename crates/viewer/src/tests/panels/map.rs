use std::fs;

use egui::{Key, PointerButton};

use super::meadow::{self, ORTHOGONAL, color};
use crate::tests::Driver;

#[test]
fn layers_hide_show_alone_and_stay_so_through_a_save() {
    let (_folder, root) = meadow::whole();
    let mut viewer = Driver::open(&root, "test:field");
    assert_eq!(viewer.color_at(24.0, -24.0), color(15));
    let row = viewer.find("Roof").center();
    viewer.drag(PointerButton::Secondary, row, row);
    assert_ne!(viewer.color_at(8.0, -8.0), color(0));
    viewer.drag(PointerButton::Secondary, row, row);
    viewer.click("Roof");
    assert_eq!([viewer.color_at(8.0, -8.0), viewer.color_at(24.0, -24.0)], [0, 4].map(color));

    fs::write(root.join("field.tmx"), meadow::map(ORTHOGONAL, "").replace("Things", "Props")).unwrap();
    viewer.reload_until("Props");
    assert_eq!(viewer.color_at(24.0, -24.0), color(4));
}

#[test]
fn the_cell_under_the_pointer_is_found_in_every_projection() {
    // The middle of column 2 in row 1, by Tiled's rules.
    for (shape, x, y) in [
        (ORTHOGONAL, 40.0, 24.0),
        (r#"orientation="isometric" tilewidth="32" tileheight="16""#, 64.0, 32.0),
        (
            r#"orientation="staggered" staggeraxis="y" staggerindex="odd" tilewidth="32" tileheight="16""#,
            96.0,
            16.0,
        ),
        (
            r#"orientation="hexagonal" hexsidelength="8" staggeraxis="x" staggerindex="even" tilewidth="16" tileheight="16""#,
            32.0,
            32.0,
        ),
    ] {
        let (_folder, root) = meadow::with(&meadow::tileset(&[]), &meadow::map(shape, ""));
        let mut viewer = Driver::open(root, "test:field");
        viewer.click("Things");
        viewer.point_at(x, -y);
        viewer.assert_shows("Column 2, row 1: tile 5 in Ground");
    }
}

#[test]
fn a_moved_layer_is_found_where_it_is_drawn() {
    let (_folder, root) = meadow::with(&meadow::tileset(&[]), &meadow::map(ORTHOGONAL, r#"offsetx="-16""#));
    let mut viewer = Driver::open(root, "test:field");
    viewer.point_at(8.0, -24.0);
    assert_eq!(viewer.color_at(8.0, -24.0), color(15));
    viewer.assert_shows("Column 1, row 1: tile 15 in Roof");
    viewer.assert_shows("Tile 3 of meadow");
}

#[test]
fn objects_and_collision_shapes_are_marked_and_told() {
    let (_folder, root) = meadow::whole();
    let mut viewer = Driver::open(root, "test:field");
    // The left tip of the well, and the top of the shape on tile 6.
    let marked = |viewer: &mut Driver| {
        [viewer.color_at(34.0, -8.0) != color(2), viewer.color_at(8.0, -40.0) != color(6)]
    };
    assert_eq!(marked(&mut viewer), [true, false]);
    assert!(!viewer.shows("well"));
    viewer.key(Key::N);
    viewer.assert_shows("well");
    viewer.key(Key::O);
    viewer.key(Key::C);
    assert_eq!(marked(&mut viewer), [false, true]);

    viewer.point_at(40.0, -8.0);
    for text in ["well (Water) in Things", "7 in Things", "“very”"] {
        viewer.assert_shows(text);
    }
    viewer.point_at(34.5, -2.5);
    viewer.assert_shows("Column 2, row 0: tile 2 in Ground");
}

#[test]
fn a_world_shows_each_map_in_its_place_and_follows_a_save() {
    let (_folder, root) = meadow::whole();
    let world = |x| {
        format!(
            r#"{{"maps": [{{"fileName": "field.tmx"}}, {{"fileName": "field.tmx", "x": {x}, "y": 16}}]}}"#
        )
    };
    fs::write(root.join("land.world"), world(96)).unwrap();
    let mut viewer = Driver::open(root.join("land.world"), "land.world");
    assert_eq!(viewer.color_at(96.0 + 24.0, -40.0), color(15));
    viewer.point_at(100.0, -20.0);
    viewer.find("96, 16");
    fs::write(root.join("land.world"), world(80)).unwrap();
    viewer.reload_until("80, 16");
}

#[test]
fn a_grid_is_painted_and_its_rules_follow_through_a_save() {
    let own = |name| {
        fs::read(crate::tests::graphics().join("../crates/sprigg/examples/dig/graphics").join(name)).unwrap()
    };
    let (_folder, root) =
        crate::tests::tree(&[("a.ldtk", &own("burrow.ldtk")), ("burrow.png", &own("burrow.png"))]);
    let mut viewer = Driver::open(root.join("a.ldtk"), "a.ldtk#Meadow");
    let (sky, brick) = (viewer.color_at(66.5, -33.5), viewer.color_at(226.5, -65.5));
    assert_ne!(sky, brick);
    viewer.click("brick");
    viewer.drag(PointerButton::Primary, viewer.to_screen(40.0, -40.0), viewer.to_screen(104.0, -40.0));
    viewer.drag(PointerButton::Secondary, viewer.to_screen(232.0, -72.0), viewer.to_screen(232.0, -72.0));
    viewer.point_at(104.0, -40.0);
    viewer.assert_shows("Column 6, row 2: value 3 brick in Ground");

    fs::write(
        root.join("a.ldtk"),
        String::from_utf8(own("burrow.ldtk")).unwrap().replace("Backdrop", "Behind"),
    )
    .unwrap();
    viewer.reload_until("Behind");
    assert_eq!([viewer.color_at(66.5, -33.5), viewer.color_at(226.5, -65.5)], [brick, sky]);
    viewer.click("Undo all");
    viewer.wait(20);
    assert_eq!([viewer.color_at(66.5, -33.5), viewer.color_at(226.5, -65.5)], [sky, brick]);
}
