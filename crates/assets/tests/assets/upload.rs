use std::sync::{Arc, mpsc};
use std::time::Duration;

use sprigg_assets::{AssetError, Assets, Loader, UploadReport};
use sprigg_grid::{PixelSize, WorldPoint};
use sprigg_render::{Backend, Camera, DrawList, Output, Pass};
use sprigg_sheet::FrameIndex;
use sprigg_source::{Directory, Limits, Memory, Source};

use crate::spy::Spy;
use crate::tree::{art, bytes, glowing_tree, png, prepare, shaders, tree, unpacked};

fn loaded(tree: Memory) -> (Assets, Spy) {
    let (assets, mut spy) = (Assets::new(), Spy::default());
    assets.upload(&prepare(tree), &mut spy).unwrap();
    spy.log.clear();
    (assets, spy)
}

fn counts(report: &UploadReport) -> (bool, usize, usize) {
    (report.finished, report.published, report.replaced)
}

fn fragment(spy: &Spy, material: &sprigg_render::Material) -> String {
    spy.recorder.sources(material.program()).unwrap().fragment.text().into()
}

/// New shader code, and a second material after `fx:glow`.
fn edited() -> Memory {
    glowing_tree().with("a.frag", b"fragment 2").with("fx.json", shaders("main", &["glow", "haze"]))
}

#[test]
fn programs_then_materials_then_images_are_published_with_no_file_left_to_open() {
    let folder = tempfile::tempdir().unwrap();
    let (root, memory) = (folder.path().join("graphics"), glowing_tree());
    for file in Loader::new(memory.clone()).files().unwrap() {
        let path = root.join(file.path());
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, memory.read(file.path(), &Limits::default()).unwrap()).unwrap();
    }
    let prepared = unpacked(Directory::new(&root)).prepare().unwrap();
    folder.close().unwrap();

    let (assets, mut spy) = (Assets::new(), Spy::default());
    assert_eq!(assets.last_upload(), None);
    let report = assets.upload(&prepared, &mut spy).unwrap();
    assert_eq!(
        spy.log,
        ["program fragment 1", "material glow", "texture 2 x 1", "texture 2 x 2", "texture 3 x 1"]
    );
    assert_eq!((counts(&report), report.images, report.documents), ((true, 7, 0), 3, 2));
    assert_eq!(assets.last_upload(), Some(report));
    assert_eq!(assets.sprite("game:hero").unwrap().material(), Some(&assets.material("fx:glow").unwrap()));
    assert_eq!(assets.tiles("game:ground").unwrap().material(), None);
    assert_eq!(assets.texture(root.join("textures/hero.png")).unwrap().size(), PixelSize::new(2, 2));
}

#[test]
fn what_is_cached_is_skipped_and_a_new_material_links_to_the_cached_program() {
    let (assets, mut spy) = loaded(glowing_tree());
    let hero = assets.sprite("game:hero").unwrap().id();
    let report = assets.upload(&prepare(edited().with("textures/hero.png", png(9, 9))), &mut spy).unwrap();
    assert_eq!((counts(&report), &spy.log[..]), ((true, 1, 0), &["material haze".to_owned()][..]));
    assert_eq!(fragment(&spy, &assets.material("fx:haze").unwrap()), "fragment 1");
    assert_eq!(assets.sprite("game:hero").unwrap().id(), hero);
}

#[test]
fn replacing_swaps_shaders_and_leaves_holders_alone() {
    let (assets, mut spy) = loaded(glowing_tree());
    let definitions = assets.definitions();
    assert_eq!(counts(&assets.replace_shaders(&prepare(edited()), &mut spy).unwrap()), (true, 1, 2));
    assert_eq!(spy.log, ["program fragment 2", "material glow", "material haze"]);
    assert_eq!(fragment(&spy, &assets.material("fx:glow").unwrap()), "fragment 2");
    assert_eq!(fragment(&spy, assets.sprite("game:hero").unwrap().material().unwrap()), "fragment 1");
    assert_eq!((definitions.materials().count(), assets.definitions().materials().count()), (1, 2));
}

#[test]
fn a_failing_replacement_keeps_its_old_value_and_earlier_swaps_stand() {
    let (assets, mut spy) = loaded(tree());
    spy.refuse = Some("material glow");
    assert!(assets.replace_shaders(&prepare(edited()), &mut spy).is_err());
    assert_eq!(counts(&assets.last_upload().unwrap()), (false, 0, 1));
    assert_eq!(
        spy.recorder.sources(&assets.program("fx:main").unwrap()).unwrap().fragment.text(),
        "fragment 2"
    );
    assert_eq!(fragment(&spy, &assets.material("fx:glow").unwrap()), "fragment 1");
}

#[test]
fn an_id_may_not_change_between_program_and_material() {
    let (assets, mut spy) = loaded(tree());
    for (program, material) in [("glow", "other"), ("other", "main")] {
        let changed = prepare(tree().with("fx.json", shaders(program, &[material])));
        assert!(matches!(assets.replace_shaders(&changed, &mut spy), Err(AssetError::WrongKind { .. })));
    }
    assert_eq!(spy.log, [""; 0]);
}

#[test]
fn nor_between_sprite_and_tileset() {
    let (assets, mut spy) = loaded(tree());
    for (from, to, name, message) in [
        ("sprites", "tilesets", "hero", "`game:hero` is a sprite, not a tileset"),
        ("tilesets", "sprites", "ground", "`game:ground` is a tileset, not a sprite"),
    ] {
        let mut art = art();
        art[to][name] = art.as_object_mut().unwrap().remove(from).unwrap()[name].clone();
        let error = assets.upload(&prepare(tree().with("art.json", bytes(&art))), &mut spy).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
    assert_eq!(spy.log, [""; 0]);
}

#[test]
fn every_bad_binding_is_placed_in_its_file_before_anything_is_published() {
    let (assets, mut spy) = (Assets::new(), Spy { refuse: Some("vet"), ..Spy::default() });
    let Err(AssetError::Invalid(report)) = assets.upload(&prepare(edited()), &mut spy) else { panic!() };
    let places: Vec<_> =
        report.iter().map(|problem| (problem.file().unwrap(), problem.path().unwrap())).collect();
    assert_eq!(
        places,
        ["$.materials[0].bindings.spy", "$.materials[1].bindings.spy"].map(|path| ("graphics/fx.json", path))
    );
    assert!(spy.log.is_empty() && assets.file("fx.json").is_err());
}

#[test]
fn after_a_failure_part_way_a_retry_fills_the_gaps() {
    let (assets, mut spy) = (Assets::new(), Spy { refuse: Some("texture 2 x 2"), ..Spy::default() });
    let prepared = prepare(tree());
    let error = assets.upload(&prepared, &mut spy).unwrap_err();
    assert_eq!(error.to_string(), "cannot upload `graphics/textures/hero.png`: no room");
    assert_eq!(counts(&assets.last_upload().unwrap()), (false, 3, 0));
    assert!(assets.texture("ground.png").is_ok() && assets.sprite("game:hero").is_err());
    assert_eq!(assets.definitions().documents().count(), 0);

    spy.refuse = None;
    assert_eq!(counts(&assets.upload(&prepared, &mut spy).unwrap()), (true, 4, 0));
    assert_eq!(spy.log.len(), 5);
}

#[test]
fn a_backend_without_shaders_refuses_only_a_tree_that_needs_them() {
    let (assets, mut spy) = (Assets::new(), Spy { lacks_shaders: true, ..Spy::default() });
    let error = assets.upload(&prepare(glowing_tree()), &mut spy).unwrap_err().to_string();
    assert!(
        error.contains("`game:hero`") && error.contains("custom shaders") && spy.log.is_empty(),
        "{error}"
    );
    assets.upload(&prepare(tree()), &mut spy).unwrap();
    assert!(assets.material("fx:glow").unwrap_err().to_string().contains("custom shaders"));
}

#[test]
fn a_failed_preparation_changes_nothing_that_is_loaded() {
    let (assets, _spy) = loaded(tree());
    let before = format!("{assets:?}");
    assert!(Loader::new(edited().with("art.json", b"{")).prepare().is_err());
    assert_eq!(format!("{assets:?}"), before);
}

#[test]
fn a_handle_outlives_clearing_and_the_rest_is_freed() {
    let (assets, mut spy) = loaded(tree());
    assert!(matches!(assets.upload(&prepare(tree()), &mut Spy::default()), Err(AssetError::OtherBackend)));
    let hero =
        std::thread::scope(|scope| scope.spawn(|| assets.sprite("game:hero")).join()).unwrap().unwrap();
    assets.clear();
    assert!(assets.sprite("game:hero").is_err());
    assert_eq!(spy.recorder.texture_count(), 1);

    let mut list = DrawList::new(assets.catalog());
    list.pass(Pass::new(&Camera::new(PixelSize::new(1, 1))))
        .sprite(hero.id(), FrameIndex(0), WorldPoint::ZERO)
        .unwrap();
    drop(hero);
    assert_eq!(spy.draw(&list, Output::Screen).unwrap().sprites, 1);
    list.begin();
    assert_eq!(spy.recorder.texture_count(), 0);
    assets.upload(&prepare(tree()), &mut Spy::default()).unwrap();
}

#[test]
fn no_other_thread_waits_while_the_backend_checks_a_material() {
    let assets = Arc::new(Assets::new());
    let shared = assets.clone();
    let on_vet = move || {
        let (assets, (done, wait)) = (shared.clone(), mpsc::channel());
        std::thread::spawn(move || {
            assets.register(Loader::new(Memory::new().with("late.txt", b"x")).files().unwrap());
            done.send(())
        });
        wait.recv_timeout(Duration::from_secs(20)).expect("the cache is locked");
    };
    assets.upload(&prepare(tree()), &mut Spy { on_vet: Some(Box::new(on_vet)), ..Spy::default() }).unwrap();
    assert!(assets.file("late.txt").is_ok());
}
