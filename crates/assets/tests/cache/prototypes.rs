use sprigg_assets::{AssetError, SpriteCache};
use sprigg_render::backend::Recorder;

use crate::rig::Rig;

#[test]
fn a_path_is_read_once_however_it_is_spelled() {
    let mut rig = Rig::new(&[("art/a.red", "1 2")]);
    let first = rig.load("art/a.red");
    for path in ["art/a.red", "./art//a.red", r"art\a.red", "other/../art/a.red", "/art/a.red"] {
        assert_eq!(rig.load(path).id(), first.id(), "{path}");
    }
    assert_eq!((rig.reads(), rig.shades(&first)), (1, vec![1, 2]));
}

#[test]
fn each_class_has_its_own_prototype_and_pages() {
    let mut rig = Rig::new(&[("a.red", "1")]);
    let map = rig.load("a.red");
    assert!(rig.cache.contains("a.red", "map") && !rig.cache.contains("a.red", "interface"));
    let interface = rig.try_load("a.red", "interface").unwrap();
    assert_ne!(map.pages(), interface.pages());
    assert_eq!((rig.reads(), rig.cache.page_count(), rig.shades(&interface)), (2, 2, vec![1]));
}

#[test]
fn clean_up_drops_only_what_nobody_else_holds() {
    let mut rig = Rig::new(&[("held.red", "1"), ("loose.red", "2")]);
    let held = rig.load("held.red").clone();
    rig.load("loose.red");
    rig.try_load("held.red", "interface").unwrap();
    rig.load("loose.red");
    assert_eq!(rig.reads(), 3, "a prototype outlives its handles until a clean-up");

    assert_eq!(rig.cache.clean_up(), 2);
    assert_eq!((rig.load("held.red").id(), rig.reads()), (held.id(), 3));
    assert!(!rig.cache.contains("loose.red", "map") && !rig.cache.contains("held.red", "interface"));
    drop(held);
    assert_eq!((rig.cache.clean_up(), rig.cache.clean_up()), (1, 0));
}

#[test]
fn invalidating_evicts_every_class_and_leaves_sprites_valid() {
    let mut rig = Rig::new(&[("a.red", "1"), ("b.red", "5")]);
    let old = ["map", "interface"].map(|class| rig.try_load("a.red", class).unwrap());
    rig.load("b.red");
    rig.write("a.red", "2");
    assert!(!rig.cache.forget("a.red") && rig.cache.contains("a.red", "map"));

    rig.cache.invalidate("./a.red");
    let new = ["map", "interface"].map(|class| rig.try_load("a.red", class).unwrap());
    assert_eq!(new.map(|sprite| rig.shades(&sprite)), [[2], [2]]);
    assert_eq!(old.map(|sprite| rig.shades(&sprite)), [[1], [1]]);
    assert!(rig.cache.contains("b.red", "map"));
}

#[test]
fn a_cache_keeps_to_one_backend_and_may_change_thread() {
    const fn shareable<T: Send + Sync>() {}
    shareable::<SpriteCache>();

    let mut rig = Rig::new(&[("a.red", "1"), ("b.red", "2")]);
    rig.load("a.red");
    for path in ["a.red", "b.red"] {
        assert!(matches!(rig.cache.load(path, "map", &mut Recorder::new()), Err(AssetError::OtherBackend)));
    }
    assert_eq!(rig.cache.failures().len(), 0);
}
