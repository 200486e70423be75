//! Other tools' files, given ids by a tree and drawn like any sprite.

use sprigg::import::{SheetOptions, read_sheet};
use sprigg::prelude::*;
use sprigg::source::{Limits, Memory};
use sprigg_testing::assert_same_picture;

use crate::stage::{FIRST, Stage, art, at, on_each_backend, on_each_gpu, on_soft, text};

fn load(stage: &mut Stage<'_>, loader: &Loader) -> Assets {
    let assets = Assets::new();
    assets.upload(&loader.prepare().unwrap(), stage.backend).unwrap();
    stage.catalog = assets.catalog().clone();
    assets
}

#[cfg(all(feature = "pixel-record", feature = "atlas-json"))]
#[test]
fn records_and_a_turned_trimmed_atlas_frame_draw_as_they_were_drawn() {
    let record = |side: u32, mode: &str, pixels: &str| {
        format!(
            r#"{{"w":{side},"h":{side},"mode":{mode},"frames":[{{"layers":[{{"pixels":[{pixels}],"visible":true}}]}}]}}"#
        )
    };
    let ring = "_,W,W,_,W,_,_,W,W,_,_,W,_,W,W,_".replace('_', "null").replace('W', "4294967295");
    let atlas = r#"{"frames": {"f": {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 1, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 4, "h": 2}}}}"#;
    let imports = r#"{"version": 1, "namespace": "a",
        "sprites": {"ring": "ring.json", "check": "check.json", "packed": "packed.json"}}"#;
    let tree = Memory::new()
        .with("sprigg-imports.json", imports.as_bytes())
        .with("ring.json", record(4, "null", &ring).into_bytes())
        .with("check.json", record(2, r#""High-res""#, "0,1,1,0").into_bytes())
        .with("packed.json", atlas.as_bytes())
        .with("packed.png", sprigg::import::encode_png(&art("r g")).unwrap());
    on_each_backend(|stage| {
        let assets = load(stage, &Loader::new(tree.clone()));
        let mut draw = |id, placement| {
            stage.paint(4, 4, |p| p.sprite(assets.sprite(id).unwrap().id(), FIRST, placement))
        };
        assert_eq!(text(&draw("a:ring", at(2.0, 2.0))), ".ww. w..w w..w .ww.");
        assert_eq!(text(&draw("a:packed", at(2.0, 2.0))), ".... .rg. .... ....");
        let check = draw("a:check", at(2.0, 2.0));
        let [a, b, c, d] =
            [(1, 1), (2, 1), (1, 2), (2, 2)].map(|(x, y)| check.get(PixelPoint::new(x, y)).unwrap());
        assert!(a == d && b == c && a != b && a.a == 255 && b.a == 255, "{:?}", [a, b, c, d]);
    });
}

#[test]
fn every_frame_of_an_aseprite_file_stands_on_its_pivot_slice() {
    let imports = br#"{"version": 1, "sprites": {"island:knight": "aseprite/knight.aseprite"}}"#;
    let graphics = Memory::new()
        .with("sprigg-imports.json", imports)
        .with("aseprite/knight.aseprite", include_bytes!("../../../../graphics/aseprite/knight.aseprite"));
    let read =
        read_sheet(&graphics, "aseprite/knight.aseprite", &SheetOptions::default(), &Limits::default())
            .unwrap();
    let loader = Loader::new(graphics).focus(["sprigg-imports.json"]);
    on_each_backend(|stage| {
        let knight = load(stage, &loader).sprite("island:knight").unwrap();
        for frame in (0..15).map(FrameIndex) {
            // The slice is at 17, 30 on a canvas of 40 x 32.
            let picture = stage.paint(40, 32, |p| p.sprite(knight.id(), frame, at(17.0, 2.0)));
            assert_same_picture(&picture, &read.frame_image(frame).unwrap(), 1);
        }
    });
}

fn half_pixel_map(stage: &mut Stage<'_>) -> Image {
    let tree = Memory::new()
        .with("sprigg-imports.json", br#"{"version": 1, "maps": {"t:m": "m.tmx"}}"#)
        .with("m.tmx", include_bytes!("../fixtures/half-pixels/m.tmx"))
        .with("s.png", include_bytes!("../fixtures/half-pixels/s.png"));
    let assets = Assets::new();
    assets.upload(&Loader::new(tree).prepare().unwrap(), stage.backend).unwrap();
    let ((map, art), mut camera) = (assets.map("t:m").unwrap(), Camera::new(PixelSize::new(450, 240)));
    (stage.catalog, camera.center) = (assets.catalog().clone(), map.bounds().center());
    stage.paint_through(&camera, |p| p.map(&map, &art, MapOptions::new(std::time::Duration::ZERO))).0
}

#[test]
fn a_map_of_objects_on_half_pixels_is_the_cpu_backends_picture() {
    let expected = on_soft(half_pixel_map);
    assert!(expected.pixels().filter(|color| color.a > 0).count() > 200 * 100);
    on_each_gpu(|stage| assert_same_picture(&half_pixel_map(stage), &expected, 0));
}
