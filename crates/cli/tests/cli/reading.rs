//! Small files that say something which is easy to miss, each through the commands.

use std::fs;

use serde_json::{Value, json};
use sprigg::grid::PixelSize;
use sprigg::pixels::{Color, Image};

use crate::picture;
use crate::tree::Tree;

/// A tree, beside the files of one case.
fn case(name: &str) -> Tree {
    let tree = Tree::new();
    for file in fs::read_dir(crate::fault(name)).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), tree.folder().join(file.file_name())).unwrap();
    }
    tree
}

/// What `frames` writes.
fn frames(tree: &Tree, arguments: &str) -> Vec<Image> {
    let folder = tree.folder().join("o");
    _ = fs::remove_dir_all(&folder);
    tree.run(&format!("frames {arguments} --out o"), 0);
    crate::contents(&folder).keys().map(|name| picture(&folder.join(name))).collect()
}

/// What `frames` writes for a file, which must be the same once it is imported, and again once that is baked.
fn frames_everywhere(tree: &Tree, file: &str) -> Vec<Image> {
    let loose = frames(tree, file);
    tree.run(&format!("import {file} --namespace g --name it"), 0);
    tree.run("bake --out g.sprigg", 0);
    for path in ["graphics", "g.sprigg"] {
        assert_eq!(frames(tree, &format!("{path} --asset g:it")), loose, "{path}");
    }
    loose
}

fn durations(sheet: &Value) -> Value {
    sheet["frames"].as_array().unwrap().iter().map(|frame| frame["duration_ms"].clone()).collect()
}

/// The names of the frames that the first clip plays.
fn played(sheet: &Value) -> Value {
    let steps = sheet["clips"][0]["frames"].as_array().unwrap().iter();
    steps.map(|at| sheet["frames"][at.as_u64().unwrap() as usize]["name"].clone()).collect()
}

#[test]
fn an_animated_gif_has_every_frame_with_its_timing_and_so_has_an_apng() {
    let tree = case("anim-gif");
    let shown = frames_everywhere(&tree, "coin.gif");
    assert_eq!(
        shown.iter().map(|frame| frame.pixels().next().unwrap()).collect::<Vec<_>>(),
        [(255, 0, 0), (0, 128, 0), (0, 0, 255)].map(|(r, g, b)| Color::rgb(r, g, b))
    );
    tree.run("preview coin.gif --out coin.apng", 0);
    assert_eq!(frames(&tree, "coin.apng"), shown);
    for path in ["coin.gif", "coin.apng", "g.sprigg --asset g:it"] {
        assert_eq!(durations(&tree.json(&format!("inspect {path}"), 0)), json!([120, 120, 120]), "{path}");
    }
    assert!(tree.run("frames coin.gif --grid 2x2 --out o", 1).1.contains("error[dropped-frames]"));
}

#[test]
fn a_photo_is_upright() {
    let tree = case("exif");
    assert!(tree.run("inspect photo.jpg", 0).0.contains("12 x 20"));
    assert_eq!(frames_everywhere(&tree, "photo.jpg")[0].size(), PixelSize::new(12, 20));
}

#[test]
fn a_premultiplied_atlas_gives_the_straight_colour() {
    let shown = frames_everywhere(&case("premultiplied"), "ui.json");
    assert_eq!(shown, [Image::filled(PixelSize::new(8, 8), Color::WHITE.with_alpha(128))]);
}

#[test]
fn aseprites_names_tell_which_frames_a_tag_plays() {
    let sorted = case("hash-key-order").json("inspect hero.json", 0);
    assert_eq!(played(&sorted), json!([0, 1, 2, 3].map(|at| format!("hero {at}.aseprite"))));
    assert_eq!(sorted["clips"][0]["frames"], json!([0, 1, 2, 3]));
    let gappy = case("ignore-empty").json("inspect k.json", 0);
    assert_eq!(played(&gappy), json!(["k 2.aseprite", "k 3.aseprite"]));
}

#[test]
fn an_unrelated_image_does_not_stand_in_for_a_missing_one() {
    let (_, error) = case("atlas-wrong-image").run("frames ui.json --out o", 1);
    assert!(error.contains("cannot find the image `export/ui-atlas.png`"), "{error}");
}

#[test]
fn an_image_that_has_changed_size_is_reported_with_both_sizes() {
    let tree = case("atlas-size-changed");
    for (arguments, status) in [("inspect ui.json", 0), ("frames ui.json --out o", 1)] {
        let (_, said) = tree.run(arguments, status);
        assert!(said.contains("is 16 x 16, but the export is of an image of 8 x 8"), "{said}");
    }
}
