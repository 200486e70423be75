//! Files change on disk while the viewer shows them.

use std::fs;

use egui::Key;
use sprigg::pixels::Color;
use sprigg::soft::SoftBackend;
use sprigg::window::Headless;

use super::sprite::{COLORS, IMPORTS, flag_tree, frame, strip};
use super::{Driver, tree};
use crate::Viewer;

const GOLD: Color = Color::rgb(210, 160, 0);

#[test]
fn a_save_shows_at_once_and_leaves_the_step_and_the_zoom_alone() {
    let (_folder, root) = flag_tree();
    let mut viewer = Driver::open(&root, "t:flag");
    viewer.key(Key::ArrowRight);
    viewer.key(Key::Minus);
    let before = viewer.extent_of(COLORS[1]);
    fs::write(root.join("flag.png"), strip([COLORS[0], GOLD, COLORS[2]])).unwrap();
    viewer.reload_until("Reloaded t:flag and 1 more");
    assert!(before.is_some() && viewer.extent_of(GOLD) == before);
    viewer.wait(3000);
    assert!(!viewer.shows("Reloaded"));
}

#[test]
fn a_broken_save_is_explained_over_the_last_good_art_until_it_is_mended() {
    let (_folder, root) = flag_tree();
    let (mut viewer, file) = (Driver::open(&root, "t:flag"), root.join("sprigg-imports.json"));
    fs::write(&file, IMPORTS.replace("\"pivot\"", "\"pivto\"")).unwrap();
    viewer.reload_until("sprigg-imports.json:2:");
    for text in ["1 error", "Help: did you mean `pivot`?", "last good version"] {
        viewer.assert_shows(text);
    }
    assert_eq!(frame(&mut viewer), 0);

    fs::write(&file, IMPORTS).unwrap();
    viewer.reload_until("No problems");
    assert!(!viewer.shows("PROBLEMS") && !viewer.shows("last good version"));
}

#[test]
fn a_single_file_that_starts_broken_appears_once_it_is_mended() {
    let (_folder, root) = tree(&[("flag.png", &strip(COLORS)[..40])]);
    let mut viewer = Driver::new(Viewer::new(root.join("flag.png")), Box::new(SoftBackend::new()));
    viewer.assert_shows("does not load");
    viewer.assert_shows("1 error");
    fs::write(root.join("flag.png"), strip(COLORS)).unwrap();
    viewer.reload_until("24 x 8");
    viewer.assert_shows("--grid");
    assert!(viewer.extent_of(COLORS[2]).is_some());
}

#[test]
fn the_wanted_asset_is_waited_for_and_may_lose_its_clip_or_go() {
    let (_folder, root) = tree(&[("sprigg-imports.json", b"{"), ("flag.png", &strip(COLORS))]);
    let (mut viewer, file) = (Driver::open(&root, "t:flag"), root.join("sprigg-imports.json"));
    fs::write(&file, IMPORTS.replace("still", "another")).unwrap();
    viewer.reload_until("Step 1 of 3");

    viewer.click("once");
    fs::write(&file, IMPORTS.replace("once", "twice")).unwrap();
    viewer.reload_until("twice");
    viewer.assert_shows("Step 1 of 3");

    fs::write(&file, IMPORTS.replace("\"flag\"", "\"pennant\"")).unwrap();
    viewer.reload_until("t:pennant");
    viewer.assert_shows("`t:flag` is no longer");
    fs::write(&file, IMPORTS).unwrap();
    viewer.reload_until("Step 1 of 3");
}

#[test]
fn a_definition_opens_its_tree_on_one_of_its_own_assets() {
    let viewer = Driver::new(
        Viewer::new(super::graphics().join("definitions/ground.json")),
        Box::new(SoftBackend::new()),
    );
    assert_eq!(viewer.texts().iter().filter(|text| *text == "island:ground").count().min(2), 2);
}

#[test]
fn a_plain_folder_lists_its_images_and_follows_them() {
    let (_folder, root) = tree(&[("ui/bar.png", &strip(COLORS))]);
    let mut viewer = Driver::open(&root, "ui/bar.png");
    viewer.hover(viewer.to_screen(9.5, -2.5));
    viewer.assert_shows("Pixel 9, 2: #00c800ff");
    let before = viewer.extent_of(COLORS[1]);
    fs::write(root.join("ui/bar.png"), strip([COLORS[0], GOLD, COLORS[2]])).unwrap();
    viewer.reload_until("Reloaded ui/bar.png");
    assert!(before.is_some() && viewer.extent_of(GOLD) == before);
}

#[test]
fn an_effect_opens_alone_and_its_errors_are_among_the_problems() {
    let Some(gl) = sprigg_testing::gl(Headless::new()) else { return };
    let good = fs::read_to_string(super::graphics().join("shaders/flash.effect.glsl")).unwrap();
    let (_folder, root) = tree(&[
        ("sprigg-imports.json", br#"{ "version": 1 }"#),
        ("a.png", &strip(COLORS)),
        ("flash.effect.glsl", good.as_bytes()),
    ]);
    let file = root.join("flash.effect.glsl");
    let mut viewer = Driver::new(Viewer::new(&file), Box::new(gl.into_backend()));
    viewer.assert_shows("PARAMETERS");
    fs::write(&file, format!("float broken = nothing;\n{good}")).unwrap();
    viewer.reload_until("flash.effect.glsl:1:");
    assert!(viewer.shows("There are errors") && !viewer.shows("Reloaded"));
    fs::write(&file, good).unwrap();
    viewer.reload_until("No problems");
}
