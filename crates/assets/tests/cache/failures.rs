use sprigg_assets::{AssetError, codes};
use sprigg_atlas::Oversize;
use sprigg_grid::PixelSize;
use sprigg_source::codes::FILE_NOT_FOUND;

use crate::rig::{BAD_SHADE, Rig, small_pages};

#[test]
fn each_kind_of_failure_is_remembered_by_path_alone_and_survives_clean_up() {
    for (path, code, reads) in [
        ("v1.0/bare", codes::NO_FACTORY, 0),
        ("dot.", codes::NO_FACTORY, 0),
        ("a.blue", codes::NO_FACTORY, 0),
        ("missing.red", FILE_NOT_FOUND, 1),
        ("bad.red", BAD_SHADE, 1),
    ] {
        let mut rig = Rig::new(&[("v1.0/bare", "1"), ("a.blue", "1"), ("bad.red", "crimson")]);
        let first = rig.problem(path, "map");
        assert_eq!(first.code(), code);
        assert!(first.file().unwrap().replace('\\', "/").ends_with(path), "{first}");

        rig.write("missing.red", "1");
        rig.write("bad.red", "1");
        rig.cache.clean_up();
        assert_eq!(rig.problem(&format!("./{path}"), "interface").to_string(), first.to_string());
        assert_eq!(rig.reads(), reads);
        assert!(rig.cache.failures().map(|(path, report)| (path, report.codes())).eq([(path, vec![code])]));
    }
}

#[test]
fn forgetting_or_invalidating_clears_that_one_failure() {
    let mut rig = Rig::new(&[]);
    for path in ["a.red", "b.red", "c.red"] {
        rig.problem(path, "map");
        rig.write(path, "1");
    }
    assert!(rig.cache.forget("./a.red") && !rig.cache.forget("a.red"));
    rig.cache.invalidate("b.red");
    assert_eq!(
        ["a.red", "b.red", "c.red"].map(|path| rig.try_load(path, "map").is_ok()),
        [true, true, false]
    );
}

#[test]
fn an_empty_path_gives_nothing_and_is_not_remembered() {
    let mut rig = Rig::new(&[]);
    for path in ["", ".", "a/.."] {
        assert!(matches!(rig.try_load(path, "map"), Err(AssetError::NotFound { .. })));
    }
    assert_eq!(rig.cache.failures().len(), 0);
}

#[test]
fn a_prototype_is_found_before_a_failure_from_another_class() {
    let mut rig = Rig::new(&[("a.red", "1")]);
    let first = rig.load("a.red");
    rig.write("a.red", "crimson");
    assert_eq!(rig.problem("a.red", "interface").code(), BAD_SHADE);
    assert_eq!(rig.load("a.red").id(), first.id());
}

#[test]
fn what_is_wrong_with_a_class_or_the_backend_is_not_held_against_the_path() {
    let mut rig = Rig::new(&[("a.red", "1")]);
    let with_side = |side| {
        let mut options = small_pages();
        options.atlas = options.atlas.page_size(PixelSize::new(side, 7)).oversize(Oversize::Refuse);
        options
    };
    rig.cache = rig.cache.class("tiny", with_side(7)).class("none", with_side(0));
    for class in ["tiny", "none"] {
        assert_eq!(rig.problem("a.red", class).code(), codes::NO_ROOM_IN_CLASS);
    }
    let mut wide = small_pages();
    wide.atlas = wide.atlas.page_size(PixelSize::new(1 << 15, 8));
    rig.cache = rig.cache.class("wide", wide);
    for _ in 0..2 {
        assert!(matches!(rig.try_load("a.red", "wide"), Err(AssetError::Upload { .. })));
    }
    assert_eq!((rig.cache.failures().len(), rig.cache.page_count()), (0, 0));
    rig.load("a.red");
}
