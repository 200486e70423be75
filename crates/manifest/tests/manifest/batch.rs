#![cfg(test)]

use std::fs;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_grid::PixelSize;
use sprigg_manifest::{Batch, codes as c};
use sprigg_source::codes::{FILE_NOT_FOUND, LIMIT_EXCEEDED};
use sprigg_source::{Directory, Limits, Memory};

use crate::support::{FULL, GROUND_PNG, HERO_PNG, INDEX, assert_only, edited, index_of, load, tree};

fn ids(batch: &Batch) -> Vec<String> {
    batch.entries().map(|entry| entry.asset.id().to_string()).collect()
}

fn in_namespace(namespace: &str, edits: &[&str]) -> Vec<u8> {
    edited(&[&["shader", "GROUND.shader"], edits, &[&format!("namespace=\"{namespace}\"")]].concat())
        .into_bytes()
}

fn with_hero_size(batch: &Batch, width: u32, height: u32) -> Report {
    let size =
        |path: &str| if path == HERO_PNG { PixelSize::new(width, height) } else { PixelSize::new(40, 16) };
    batch.check_images(|path| Ok(size(path)))
}

#[test]
fn documents_are_read_once_in_order_of_first_mention() {
    let source = tree(in_namespace("a", &[]))
        .with(INDEX, index_of(&["z.JSON", "a.json"]))
        .with("ui/graphics-manifests.json", index_of(&["ui//m.json", "a.json", "./z.JSON"]))
        .with("z.JSON", in_namespace("z", &["sprites", "animation_profiles"]))
        .with("ui/m.json", in_namespace("m", &["tilesets"]))
        .with("notes.json", b"not even JSON");
    let (batch, report) = load(&source);
    assert!(report.is_empty(), "{report}");
    assert_eq!(ids(&batch), ["z:ground", "a:hero", "a:ground", "m:hero"]);
    assert!(batch.textures().eq([HERO_PNG, GROUND_PNG]));
    assert_eq!((batch.files().len(), batch.indexes().count()), (24, 3));
    assert!(batch.check_unlisted(&source, &Limits::default()).is_empty());

    let focused = |indexes: &[&str]| Batch::read_focused(&source, indexes, &Limits::default());
    assert_eq!(
        ids(&focused(&["./ui/graphics-manifests.json"]).0),
        ["m:hero", "a:hero", "a:ground", "z:ground"]
    );
    assert_only(&focused(&[]).1, c::NOT_AN_INDEX, "at least one");
    assert_only(&focused(&["a.json"]).1, c::NOT_AN_INDEX, "`a.json`");
    assert_only(&focused(&["iu/graphics-manifests.json"]).1, FILE_NOT_FOUND, "`ui/graphics-manifests.json`");
}

#[test]
fn a_path_that_leads_nowhere_gets_a_suggestion() {
    for (path, code, words) in [
        ("Textures/Ground.png", c::WRONG_CASE, "write `textures/ground.png`"),
        ("textures/gruond.png", FILE_NOT_FOUND, "did you mean `textures/ground.png`"),
        ("textures/ground.jpg", FILE_NOT_FOUND, "did you mean `textures/ground.png`"),
        ("textures/ground.png/", FILE_NOT_FOUND, "did you mean `textures/ground.png`"),
        ("graphics/textures/ground.png", FILE_NOT_FOUND, "did you mean `textures/ground.png`"),
        ("ground.png", FILE_NOT_FOUND, "did you mean `textures/ground.png`"),
        ("textures/sky.png", FILE_NOT_FOUND, "starts from `graphics`"),
        (r"art\tiles.png", FILE_NOT_FOUND, "write `art/tiles.png`"),
    ] {
        assert_only(&load(&tree(edited(&[&format!("GROUND.texture=\"{path}\"")]))).1, code, words);
    }
    let listing = |paths| load(&tree(FULL).with("sprites.json", b"{}").with(INDEX, index_of(paths)));
    assert_only(&listing(&["sprits.json"]).1, FILE_NOT_FOUND, "did you mean `sprites.json`");
    assert_only(&listing(&["sprites.json"]).1, c::MISSING_KEY, "`asset_class`");
    let (batch, report) = listing(&["A.json", "a.json"]);
    assert_only(&report, c::WRONG_CASE, "write `a.json`");
    assert_eq!(ids(&batch).len(), 2);
}

#[test]
fn paths_start_from_the_nearest_graphics_folder() {
    let mut source = Memory::rooted_at("game");
    for (folder, namespace) in [("graphics", "outer"), ("graphics/mods/graphics", "inner")] {
        source.insert(&format!("{folder}/sub/{INDEX}"), index_of(&["sub/a.json"]));
        source.insert(
            &format!("{folder}/sub/a.json"),
            in_namespace(namespace, &["sprites", "animation_profiles"]),
        );
        source.insert(&format!("{folder}/{GROUND_PNG}"), Vec::new());
    }
    let (batch, report) = load(&source);
    assert!(report.is_empty(), "{report}");
    let expected = ["graphics/mods/graphics/textures/ground.png", "graphics/textures/ground.png"];
    assert!(batch.entries().map(|entry| entry.texture).eq(expected));

    let outside = Memory::rooted_at("Graphics").with(INDEX, index_of(&["a.json"]));
    assert_only(&load(&outside).1, c::OUTSIDE_GRAPHICS, "exactly `graphics`");
}

#[test]
fn a_root_inside_graphics_reaches_textures_but_not_definitions_above_it() {
    let folder = tempfile::tempdir().unwrap();
    let source = Directory::new(folder.path().join("graphics/ui")).allow(folder.path());
    let write = |path: &str, bytes: Vec<u8>| {
        fs::create_dir_all(source.path_of(path).parent().unwrap()).unwrap();
        fs::write(source.path_of(path), bytes).unwrap();
    };
    let read = || Batch::read(&source, &Limits::default());
    assert_only(&read().1, FILE_NOT_FOUND, "does not exist");

    write(INDEX, index_of(&["ui/a.json"]));
    write("a.json", in_namespace("a", &["sprites", "animation_profiles"]));
    write("../textures/ground.png", Vec::new());
    let (batch, report) = read();
    assert!(report.is_empty() && batch.textures().eq(["../textures/ground.png"]), "{report}");

    write(
        "a.json",
        in_namespace("a", &["sprites", "animation_profiles", "GROUND.texture=\"Textures/ground.png\""]),
    );
    assert_only(&read().1, c::WRONG_CASE, "write `textures/ground.png`");
    write("../b.json", FULL.into());
    write(INDEX, index_of(&["b.json"]));
    assert_only(&read().1, c::OUTSIDE_ROOT, "b.json");
}

#[test]
fn a_duplicate_id_shows_both_places() {
    let (batch, report) = load(&tree(edited(&["GROUND>hero"])));
    assert_only(&report, c::DUPLICATE_ID, "`my.game-1:hero`");
    assert_eq!(ids(&batch), ["my.game-1:hero"]);

    let source = tree(FULL).with(INDEX, index_of(&["a.json", "b.json"]));
    let (_, report) = load(&source.with("b.json", edited(&["sprites", "animation_profiles"]).into_bytes()));
    assert_only(&report, c::DUPLICATE_ID, "`my.game-1:ground`");
    let problem = report.iter().next().unwrap();
    assert_eq!((problem.file(), problem.notes()[0].file()), (Some("graphics/b.json"), "graphics/a.json"));
}

#[test]
fn a_grid_may_touch_the_edge_of_its_image_but_not_pass_it() {
    // 1 + 4 × 16 + 3 × 3 across, and 2 + 3 × 24 + 2 × 4 down.
    let (batch, _) = load(&tree(FULL));
    assert!(with_hero_size(&batch, 74, 82).is_empty() && with_hero_size(&batch, 99, 99).is_empty());
    assert_only(&with_hero_size(&batch, 73, 82), c::GRID_OUTSIDE_IMAGE, "needs an image of 74 x 82");
    assert_only(&with_hero_size(&batch, 74, 81), c::GRID_OUTSIDE_IMAGE, "up to 2 and `columns` up to 4");
}

#[test]
fn a_shared_texture_is_blamed_once() {
    let mut source = tree(edited(&["GROUND.texture=\"textures/Börg (1).png\""]));
    let too_wide = |_: &str| {
        Err(Diagnostic::from(Limits::default().check_image(40_000, 1).unwrap_err()).with_label("why"))
    };
    let report = load(&source).0.check_images(too_wide);
    for words in ["`textures/Börg (1).png`: 40000 pixels", "raise `Limits::image_side`", "why"] {
        assert_only(&report, LIMIT_EXCEEDED, words);
    }
    assert_eq!(report.iter().next().unwrap().path(), Some("$.texture"));

    source.remove(HERO_PNG);
    let (batch, report) = load(&source);
    assert_only(&report, FILE_NOT_FOUND, "Börg");
    assert!(batch.check_images(too_wide).is_empty());
}

#[test]
fn unrelated_mistakes_are_each_reported() {
    let source = tree(in_namespace("a", &["HERO.views.arms.rows=9", "HERO.texture=\"gone.png\""]))
        .with(INDEX, index_of(&["a.json", "nowhere.json", "b.json"]))
        .with("b.json", in_namespace("B", &["HERO.animations.walk.loop>lopo"]));
    let (batch, mut report) = load(&source);
    report.extend(with_hero_size(&batch, 10, 10));
    println!("{report}");
    let expected = [
        c::VIEW_OUTSIDE_GRID,
        FILE_NOT_FOUND,
        c::INVALID_NAME,
        c::UNKNOWN_KEY,
        FILE_NOT_FOUND,
        c::GRID_OUTSIDE_IMAGE,
    ];
    assert_eq!(report.codes(), expected);
    assert_eq!(ids(&batch), ["a:ground"]);
}

#[test]
fn what_would_silently_not_load_is_a_warning() {
    let source = tree(FULL).with("ui/b.json", FULL.as_bytes());
    assert_only(
        &load(&source).0.check_unlisted(&source, &Limits::default()),
        c::UNLISTED_DEFINITION,
        "ui/b.json",
    );
    let misnamed = Memory::new().with("graphics-manifest.json", index_of(&[]));
    assert_only(&load(&misnamed).1, c::NO_INDEX, "rename it");
}

#[test]
fn totals_are_limited_across_documents() {
    let source = tree(in_namespace("a", &[]))
        .with(INDEX, index_of(&["a.json", "b.json", "c.json"]))
        .with("b.json", in_namespace("b", &[]))
        .with("c.json", in_namespace("c", &[]));
    let (mut few_cells, mut few_steps) = (Limits::default(), Limits::default());
    few_cells.total_cells = 22;
    few_steps.profile_steps = 4;
    assert_only(&Batch::read(&source, &few_cells).1, LIMIT_EXCEEDED, "34 cells in all grids");
    assert_only(&Batch::read(&source, &few_steps).1, LIMIT_EXCEEDED, "8 steps");
}

#[test]
fn one_document_is_read_again_alone_unless_that_could_change_what_others_are_told() {
    let source = |edits: &[&str]| {
        tree(in_namespace("a", &[]))
            .with(INDEX, index_of(&["a.json", "z.json"]))
            .with("z.json", in_namespace("z", edits))
    };
    let (batch, _) = load(&source(&[]));
    let edited = source(&["GROUND.description=\"Mud\""]);
    let (again, (fresh, _)) = (batch.reread(&edited, "z.json").unwrap(), load(&edited));
    assert!(again.documents().eq(fresh.documents()) && again.documents().ne(batch.documents()));
    assert!(again.textures().eq(batch.textures()));

    for edit in ["tilesets", "GROUND.texture=\"other.png\"", "GROUND.grid.rows=0"] {
        assert!(batch.reread(&source(&[edit]), "z.json").is_none(), "{edit}");
    }
    assert!(batch.reread(&edited, INDEX).is_none());
    assert_eq!(ids(&again.select(|path| path == "z.json")), ["z:hero", "z:ground"]);
}

#[test]
fn a_selection_keeps_the_materials_of_its_documents() {
    let (batch, _) = load(&tree(FULL));
    for document in ["shaders/main.json", "shaders/fx.json"] {
        let expected: Vec<_> =
            batch.materials().filter(|it| it.document == document).map(|it| it.id).collect();
        let selection = batch.select(|path| path == document);
        assert!(!expected.is_empty() && selection.entries().next().is_none());
        assert_eq!(selection.materials().map(|it| it.id).collect::<Vec<_>>(), expected);
    }
}
