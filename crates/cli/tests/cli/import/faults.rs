//! Imports that could lose, leak or mistake something with no error.

use std::fs;

use serde_json::json;
use sprigg::pixels::Image;

use super::Project;

impl Project {
    fn render(&self, arguments: &str) -> Image {
        self.run(&format!("render {arguments} --backend soft --out out.png --force"), 0);
        crate::picture(&self.0.path().join("out.png"))
    }
}

#[test]
fn two_worlds_keep_their_own_tiles_however_they_are_imported() {
    const MAPS: [&str; 4] =
        ["forest/forest_a.tmx", "forest/forest_b.tmx", "snow/snow_a.tmx", "snow/snow_b.tmx"];
    for commands in [&[&[0, 1, 2, 3][..]][..], &[&[0, 1], &[2, 3]], &[&[2], &[0], &[3, 1]]] {
        let project = Project::copy_of("import-two-worlds");
        for maps in commands {
            let files: Vec<_> = maps.iter().map(|&at| MAPS[at]).collect();
            project.run(&format!("import {} --namespace g", files.join(" ")), 0);
        }
        let imported = ["forest_a", "forest_b", "snow_a", "snow_b"]
            .map(|it| project.render(&format!("graphics --asset g:{it}")));
        assert_eq!(imported, MAPS.map(|map| project.render(map)));
        assert_ne!(imported[0], imported[2]);
        assert_eq!(project.tree().iter().filter(|path| path.ends_with("tiles.png")).count(), 2);
    }
}

#[test]
fn a_file_from_outside_the_inputs_folders_is_named() {
    let project = Project::copy_of("import-unused-leak");
    assert!(project.run("import mod/level.tmx --namespace g --confined", 1).1.contains("private.png"));
    let (_, said) = project.run("import mod/level.tmx --namespace g", 0);
    assert_eq!(
        said.replace('\\', "/"),
        "warning: `home/Pictures/private.png` came along, from outside the folders of the files given\n"
    );
}

#[test]
fn a_file_that_a_property_names_comes_along() {
    let project = Project::copy_of("file-property");
    assert_eq!(project.run("import level.tmx --namespace g", 0).1, "");
    let files = project.contents();
    assert_eq!(files["graphics/g/level/level.tmx"], files["level.tmx"]);
    assert_eq!(files["graphics/g/level/sky.png"], files["sky.png"]);
}

#[test]
fn numbered_images_are_frames_only_if_they_look_it_or_are_said_to_be() {
    let icons = "icon_16.png icon_32.png icon_64.png";
    for (arguments, ids, said) in [
        (icons, "g:icon_16 g:icon_32 g:icon_64", "their sizes differ"),
        (&format!("{icons} --sequence"), "g:icon", ""),
        (&format!("{icons} --name grow"), "g:grow", ""),
        (&format!("{icons} --frame-duration 80"), "g:icon", "`--separate`"),
        (
            &format!("{icons} a_1.png a_2.png --frame-duration 80"),
            "g:a g:icon_16 g:icon_32 g:icon_64",
            "sizes differ",
        ),
        ("a_2.png a_1.png", "g:a", "`--separate`"),
        ("a_1.png a_2.png a_9.png", "g:a_1 g:a_2 g:a_9", "do not count up"),
        ("c_1.gif c_2.gif", "g:c_1 g:c_2", "animated"),
    ] {
        let project = Project::copy_of("numbered-icons");
        for number in [1, 2, 9] {
            project.png(&format!("a_{number}.png"), 2);
            project
                .write(&format!("c_{number}.gif"), include_bytes!("../../fixtures/faults/anim-gif/coin.gif"));
        }
        let (out, err) = project.run(&format!("import {arguments} --namespace g"), 0);
        assert_eq!(out.split_whitespace().collect::<Vec<_>>().join(" "), ids);
        assert!(err.contains(said) && err.is_empty() == said.is_empty(), "{arguments}: {err}");
    }
}

#[test]
fn a_grid_that_leaves_pixels_out_is_refused_unless_a_count_says_so() {
    let project = Project::copy_of("grid-remainder");
    project.refuses("run.png --grid 16x16 --namespace g", "error[grid-remainder]");
    project.import("run.png --grid 16x16 --count 3 --namespace g");
    assert_eq!(project.prepare().sheet("g:run").unwrap().frames().len(), 3);

    // Nor may a newer copy of the image outgrow the grid that its entry has.
    project.png("walk.png", 4);
    project.import("walk.png --grid 2x2 --namespace g");
    project.png("walk.png", 5);
    project.refuses("walk.png --namespace g --force", "error[grid-remainder]");
}

#[test]
fn an_animated_image_keeps_every_frame_and_its_timing() {
    let project = Project::copy_of("anim-gif");
    project.import("coin.gif --namespace g");
    // The `gif` crate's own reading of the file.
    let mut gif = gif::Decoder::new(fs::File::open(project.0.path().join("coin.gif")).unwrap()).unwrap();
    let delays: Vec<_> =
        std::iter::from_fn(|| Some(u128::from(gif.read_next_frame().unwrap()?.delay) * 10)).collect();
    let tree = project.prepare();
    let frames = tree.sheet("g:coin").unwrap().frames().iter();
    assert!(delays.len() > 1);
    assert_eq!(frames.map(|frame| frame.duration.unwrap().as_millis()).collect::<Vec<_>>(), delays);
}

#[test]
fn an_option_that_applies_to_no_file_is_bad_usage() {
    let project = Project::copy_of("file-property");
    project.export("hero.json", &json!({ "image": "t.png" }));
    for (arguments, flag) in [
        ("sky.png --layer Hat", "--layer"),
        ("hero.json --grid 8x8", "--grid"),
        ("level.tmx --pivot center", "--pivot"),
        ("level.tmx t.tsx --frame-duration 80", "--frame-duration"),
        ("level.tmx --separate", "--separate"),
        ("hero.json --widths t.png", "--widths"),
        ("sky.png --face 1", "--face"),
        ("sky.png --fallback t.png", "--fallback"),
        ("sky.png --ascii-height 9", "--ascii-height"),
        ("sky.png --palette t.png", "--palette"),
    ] {
        let (_, said) = project.run(&format!("import {arguments} --namespace g"), 2);
        assert!(said.contains(flag) && !project.0.path().join("graphics").exists(), "{said}");
    }
    project.import("hero.json sky.png --grid 1x1 --namespace g");
    assert_eq!(project.sprites()["hero"], "g/hero/hero.json");
}

#[test]
fn names_with_their_accents_stored_apart_import_and_validate() {
    let project = Project::new();
    project.png("art/fore\u{302}t.png", 2);
    project.png("art/e\u{301}te\u{301}.png", 3);
    project.png("graphics/no\u{308}el.png", 4);
    project.export("art/cafe\u{301}.json", &json!({ "image": "for\u{ea}t.png" }));
    let files = "art/caf\u{e9}.json art/e\u{301}te\u{301}.png graphics/n\u{f6}el.png";
    for _ in 0..2 {
        assert_eq!(project.import(&format!("{files} --namespace g")), "g:cafe g:ete g:noel");
    }
    assert_eq!(project.tree().len(), 5);
}
