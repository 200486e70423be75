//! LDtk's projects through each command, as files and from packs.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sprigg::pixels::{Color, Image};
use sprigg_testing::assert_same_picture;

use crate::{baked_alone, contents, has_gl, picture, run, sprigg};

fn burrow() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../sprigg/examples/dig/graphics/burrow.ldtk")
}

fn render(path: &Path, arguments: &str) -> Image {
    let out = tempfile::tempdir().unwrap();
    run(sprigg(out.path(), &format!("render --out got.png {arguments}")).arg(path), 0);
    picture(&out.path().join("got.png"))
}

fn inspect(path: &Path) -> Value {
    serde_json::from_str(&run(sprigg(path.parent().unwrap(), "inspect --json").arg(path), 0).0).unwrap()
}

/// With a stand-in for each background that the corpus leaves out.
fn corpus_copy() -> Option<tempfile::TempDir> {
    let (files, copy) = (contents(&sprigg_testing::corpus()?.join("ldtk")), tempfile::tempdir().unwrap());
    let stand_ins = ["tests/bg/Daweed.png", "tests/bg/plage.png"]
        .map(|path| (path.into(), sprigg_testing::png(4, 4, |_, _| Color::WHITE)));
    for (path, bytes) in files.into_iter().chain(stand_ins) {
        fs::create_dir_all(copy.path().join(&path).parent().unwrap()).unwrap();
        fs::write(copy.path().join(path), bytes).unwrap();
    }
    Some(copy)
}

#[test]
fn a_project_is_listed_named_and_drawn_again_by_its_rules() {
    let found = &inspect(&burrow());
    let (ridge, folder) = (&found["levels"][1], baked_alone(&burrow()));
    assert_eq!(
        json!([
            found["kind"],
            ridge["name"],
            ridge["position"],
            ridge["size"],
            ridge["layers"][1]["grid"]["values"][1]["name"]
        ]),
        json!(["world", "Ridge", [384.0, 0.0], [384.0, 224.0], "rock"])
    );
    let ids = run(&mut sprigg(folder.path(), "ids"), 0).0;
    for line in
        [r#"RIDGE: &str = "Ridge""#, r#"GROUND: &str = "Ground""#, r#"GEM: &str = "Gem""#, "ROCK: u32 = 2"]
    {
        assert!(ids.contains(line), "{ids}");
    }
    let expected = render(&burrow(), "--backend soft");
    assert_same_picture(
        &render(&folder.path().join("it.sprigg"), "--backend soft --rerun-rules"),
        &expected,
        0,
    );

    let file = contents(folder.path()).into_keys().find(|path| path.ends_with("burrow.ldtk")).unwrap();
    let (file, mut project) =
        (folder.path().join(file), serde_json::from_slice::<Value>(&fs::read(burrow()).unwrap()).unwrap());
    project["levels"][0]["layerInstances"][1]["autoLayerTiles"] = json!([]);
    fs::write(&file, project.to_string()).unwrap();
    assert_ne!(render(&file, "--backend soft"), expected);
    assert_same_picture(&render(&file, "--backend soft --rerun-rules"), &expected, 0);

    fs::write(&file, "{\"jsonVersion\": \"1.5.3\", \"defs\": {},\n\"levels\": [7]}").unwrap();
    assert!(run(&mut sprigg(folder.path(), "validate"), 1).1.contains("burrow.ldtk:2:12"));
}

#[test]
fn the_editors_own_pictures_match_on_every_backend() {
    let Some(corpus) = corpus_copy() else { return };
    let has_wgpu =
        sprigg_testing::gl(sprigg::window::headless(sprigg::window::BackendChoice::Wgpu)).is_some();
    let backends = [("soft", true), ("gl", has_gl()), ("wgpu", has_wgpu)].into_iter().filter(|it| it.1);
    let layers = (0..4).map(|n| {
        ("tests/levelBgs", format!("Level_{n} --tiles-only"), format!("png/Level_{n}__Collisions.png"))
    });
    let composites = [
        ("flame-ldtk/world-simplified", "__background --exclude-layer Entities"),
        ("untitled/map", "Entities"),
    ]
    .map(|(project, unseen)| {
        (project, format!("Level_0 --exclude-layer {unseen}"), "simplified/Level_0/_composite.png".into())
    });
    for (project, level, reference) in layers.chain(composites) {
        let (file, expected) = (
            corpus.path().join(format!("{project}.ldtk")),
            picture(&corpus.path().join(project).join(reference)),
        );
        let folder = baked_alone(&file);
        for (backend, _) in backends.clone() {
            for (path, rules) in [(&file, ""), (&folder.path().join("it.sprigg"), " --rerun-rules")] {
                assert_same_picture(
                    &render(path, &format!("--level {level} --backend {backend}{rules}")),
                    &expected,
                    0,
                );
            }
        }
    }
}

#[test]
fn every_project_of_the_corpus_is_imported_and_draws_the_same_from_a_pack() {
    let Some(corpus) = corpus_copy() else { return };
    let projects =
        contents(corpus.path()).into_keys().filter(|path| path.extension().is_some_and(|it| it == "ldtk"));
    let mut levels = 0;
    for file in projects.map(|path| corpus.path().join(path)) {
        let all = inspect(&file)["levels"].as_array().unwrap().clone();
        let last = format!("--backend soft --level {}", all.last().unwrap()["name"].as_str().unwrap());
        assert_same_picture(
            &render(&baked_alone(&file).path().join("it.sprigg"), &last),
            &render(&file, &last),
            0,
        );
        levels += all.len();
    }
    assert_eq!(levels, 138);
    let worlds = corpus.path().join("tests/multiWorldsTest.ldtk");
    let [wide, tall] =
        ["", " --world Vertical"].map(|world| render(&worlds, &format!("--backend soft{world}")).size());
    assert!(wide.width > wide.height && tall.height > tall.width);
}
