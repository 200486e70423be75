//! Small maps whose pictures are those of Tiled 1.12.2, as files and from packs.

use std::path::{Path, PathBuf};

use serde_json::json;
use sprigg::pixels::Image;
use sprigg_testing::assert_same_picture;

use super::{each, inspect};
use crate::{baked_alone, fault, has_gl, picture, run, sprigg};

fn map(case: &str) -> PathBuf {
    fault("tiled").join(case).join(if case == "world" { "a.world" } else { "map.tmx" })
}

pub(super) fn render(path: &Path, arguments: &str) -> (Image, String) {
    let out = tempfile::tempdir().unwrap();
    let (_, err) = run(sprigg(out.path(), &format!("render --out got.png {arguments}")).arg(path), 0);
    (picture(&out.path().join("got.png")), err)
}

#[test]
fn each_draws_as_tiled_draws_it() {
    let cases = "aseprite-tileset hex-odd-side iso-odd-width layer-blend-mode negative-object-size object-opacity oblique \
                 tile-without-id tmw-animation webp-tileset world";
    let backends = if has_gl() { &["soft", "gl"][..] } else { &["soft"] };
    for case in cases.split(' ') {
        let (file, folder) = (map(case), baked_alone(&map(case)));
        // That build of Tiled reads no WebP, so the picture is of the same map with the same pixels as PNG.
        let expected = picture(
            &map(if case == "webp-tileset" { "tile-without-id" } else { case })
                .with_file_name("expected.png"),
        );
        // Qt rounds what it blends in its own way.
        let tolerance = u8::from(["layer-blend-mode", "object-opacity"].contains(&case));
        for (path, backend) in [&file, &folder.path().join("it.sprigg")]
            .into_iter()
            .flat_map(|it| backends.iter().map(move |backend| (it, backend)))
        {
            let (got, err) = render(path, &format!("--time 150 --backend {backend}"));
            eprintln!("{case} on {backend}");
            assert_same_picture(&got, &expected, tolerance);
            assert_eq!(err, "");
        }
    }
}

#[test]
fn a_missing_picture_stops_a_game_but_not_a_look() {
    let (file, folder) = (map("missing-image"), tempfile::tempdir().unwrap());
    let (got, err) = render(&file, "--backend soft");
    assert_same_picture(&got, &picture(&file.with_file_name("expected.png")), 0);
    run(sprigg(folder.path(), "view --backend soft --out a.png").arg(&file), 0);
    assert!(err.contains("warning[missing-image]") && folder.path().join("a.png").exists());
    assert!(sprigg::assets::Prepared::open(&file).unwrap_err().to_string().contains("gone.png"));
}

/// The font is not Tiled's, so only the place and the colour can agree.
#[test]
fn a_text_object_is_written_in_its_box() {
    let (file, folder) = (map("text-object"), baked_alone(&map("text-object")));
    let ink = |image: &Image| {
        image.visible_bounds(image.size().into()).map(|it| [it.x, it.y, it.width, it.height]).unwrap()
    };
    let expected = ink(&picture(&file.with_file_name("expected.png")));
    for path in [file, folder.path().join("it.sprigg")] {
        let (got, _) = render(&path, "--backend soft");
        assert!(
            ink(&got).iter().zip(expected).all(|(got, expected)| got.abs_diff(expected) <= 4),
            "{:?}",
            ink(&got)
        );
        assert!(got.pixels().all(|color| color.a == 0 || (color.r, color.g, color.b) == (255, 0, 0)));
    }
}

#[test]
fn classes_shapes_and_properties_arrive() {
    for case in ["class-defaults", "capsule", "collision-group-properties"] {
        let (file, folder) = (map(case), baked_alone(&map(case)));
        let pack = sprigg::assets::Prepared::open(folder.path().join("it.sprigg")).unwrap();
        for found in
            [inspect(file.parent().unwrap(), "map.tmx"), inspect(folder.path(), "it.sprigg --asset g:it")]
        {
            let layers = &found["layers"];
            match case {
                "capsule" => assert_eq!(each(&layers[0]["objects"], "shape"), json!(["capsule"])),
                "class-defaults" => {
                    let object = &layers[1]["objects"][0];
                    let got = json!([layers[0]["properties"], object["class"], object["properties"]]);
                    assert_eq!(got, json!([{"friction": 0.5}, "Chest", {"gold": 5}]));
                }
                _ => {
                    let data = pack.map("g:it").unwrap().tilesets[0].all_tile_data().next().unwrap().1;
                    assert_eq!(data.properties["solid"], sprigg::tilemap::Property::String("yes".into()));
                    assert!(found["tilesets"].to_string().contains(r#"{"solid":"yes"}"#), "{found}");
                }
            }
        }
    }
}
