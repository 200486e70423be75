use sprigg_assets::{AssetError, Assets, Loader, Packing, Prepared, UploadId};
use sprigg_render::backend::Recorder;

use crate::spy::Spy;
use crate::tree::{art, bytes, index, tree};

/// The shaders, and the art under another namespace for each level.
fn level(name: &str, packing: Packing) -> Prepared {
    let mut art = art();
    art["namespace"] = name.into();
    let tree = tree().with("art.json", bytes(&art)).with("graphics-manifests.json", index(&["art.json"]));
    Loader::new(tree).packing(packing).prepare().unwrap()
}

#[test]
fn a_level_takes_away_only_what_no_other_needs() {
    let (assets, mut backend) = (Assets::new(), Recorder::new());
    let cave = assets.upload(&level("cave", Packing::new().keep_image("*hero*")), &mut backend).unwrap().id;
    let town = assets.upload(&level("town", Packing::new()), &mut backend).unwrap().id;
    // A page for each, the logo and the kept image.
    assert_eq!(backend.texture_count(), 4);

    assert!(assets.unload(cave) && !assets.unload(cave) && !assets.unload(UploadId::default()));
    assert_eq!(backend.texture_count(), 2);
    assert!(assets.sprite("cave:hero").is_err() && assets.sprite("town:hero").is_ok());
    assert!(
        assets.material("fx:glow").is_ok()
            && assets.texture("Logo.PNG").is_ok()
            && assets.file("a.vert").is_ok()
    );
    assert!(matches!(assets.texture("hero.png"), Err(AssetError::Consumed { .. })));

    let hero = assets.sprite("town:hero").unwrap();
    assert!(assets.unload(town));
    assert!(assets.material("fx:glow").is_err() && assets.file("a.vert").is_err());
    assert!(matches!(assets.texture("hero.png"), Err(AssetError::NotFound { .. })));
    assert_eq!(backend.texture_count(), 1);
    drop(hero);
    assert_eq!(backend.texture_count(), 0);
}

#[test]
fn replacing_shaders_holds_nothing_back_and_registered_files_stay() {
    let (assets, mut backend, cave) = (Assets::new(), Recorder::new(), level("cave", Packing::new()));
    let id = assets.upload(&cave, &mut backend).unwrap().id;
    assets.replace_shaders(&cave, &mut backend).unwrap();
    assets.register(cave.files().filter(|file| file.path() == "a.vert"));
    assert!(assets.unload(id));
    assert_eq!(backend.texture_count(), 0);
    assert!(
        assets.material("fx:glow").is_err()
            && assets.file("a.frag").is_err()
            && assets.file("a.vert").is_ok()
    );
}

#[test]
fn a_retry_shares_the_pages_of_a_failed_upload_and_both_can_be_unloaded() {
    let mut art = art();
    art["tilesets"]["last"] = art["tilesets"]["ground"].clone();
    art["tilesets"]["ground"]["grid"]["columns"] = 1.into();
    let loader =
        Loader::new(tree().with("art.json", bytes(&art))).packing(Packing::new().class("game:ground", "map"));
    let prepared = loader.prepare().unwrap();
    let (assets, mut spy) = (Assets::new(), Spy { refuse: Some("texture 3 x 3"), ..Spy::default() });
    assets.upload(&prepared, &mut spy).unwrap_err();
    assert!(assets.sprite("game:hero").is_ok() && assets.tiles("game:last").is_err());
    let failed = assets.last_upload().unwrap().id;
    spy.refuse = None;
    let retried = assets.upload(&prepared, &mut spy).unwrap().id;
    assert_eq!(spy.recorder.texture_count(), 3);
    assert!(assets.unload(failed) && assets.tiles("game:ground").is_ok() && assets.unload(retried));
    assert_eq!(spy.recorder.texture_count(), 0);
}
