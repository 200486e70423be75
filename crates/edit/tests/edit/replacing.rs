//! Replacing an asset touches no other.

use sprigg_edit::Entry;
use sprigg_edit::IfTaken::{Refuse, Replace};
use sprigg_edit::codes::ID_TAKEN;

use crate::{Project, atlas, map, naming, png, tileset};

#[test]
fn a_file_that_anything_else_uses_stays_as_it_is() {
    let list = |entries: &str| {
        ("more/sprigg-imports.json", format!(r#"{{"version": 1, "namespace": "m", {entries}}}"#))
    };
    let manifest = r#"{"$schema": "s", "asset_class": "sprite-tileset", "version": "2.0", "namespace": "m",
        "defaults": {"sprite": {"pivot": {"x": 0, "y": 0}}, "tileset": {"pivot": {"x": 0, "y": 0}}},
        "tilesets": {"a": {"texture": "n/coin.png", "grid": {"origin": {"x": 0, "y": 0}, "rows": 1, "columns": 1,
        "frame": {"width": 8, "height": 8}, "spacing": {"x": 0, "y": 0}, "cell_order": "row-major"}}}}"#;
    let index = r#"{"version": "2.0", "manifests": ["a.json"]}"#;
    let (listed_map, bare_map) = (
        list(r#""maps": {"a": "a.tmx"}"#),
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">"#,
    );
    for user in [
        vec![list(r#""sprites": {"a": "n/coin.png"}"#)],
        vec![list(r#""sprites": {"a": "a.json"}"#), ("a.json", atlas("N/COIN.png"))],
        vec![("graphics-manifests.json", index.into()), ("a.json", manifest.into())],
        vec![listed_map.clone(), ("a.tmx", map("a.tsx", "")), ("a.tsx", tileset("n/coin.png", ""))],
        vec![listed_map.clone(), ("a.tmx", format!("{bare_map}{}</map>", naming("n/coin.png")))],
    ] {
        let project = Project::new();
        project.put("coin.png", png(1)).import("coin.png", Refuse);
        for (path, text) in &user {
            project.put(&format!("graphics/{path}"), text);
        }
        project.put("coin.png", png(2)).import("coin.png", Replace);
        let files = project.files();
        assert!(files["n/coin.png"] == png(1) && files[&project.path_of("coin")] == png(2), "{user:?}");
    }
}

#[test]
fn a_broken_map_keeps_its_files_too() {
    let project = Project::new();
    project.put("t.tsx", tileset("t.png", "")).put("t.png", png(1));
    project.put("a.tmx", map("t.tsx", "")).put("b.tmx", map("t.tsx", "")).import("a.tmx b.tmx", Refuse);
    project.put(
        "graphics/n/t.maps/b.tmx",
        map("t.tsx", r#"<imagelayer><image source="gone.png"/></imagelayer>"#),
    );
    project.put("t.png", png(2));
    let incoming =
        sprigg_edit::Incoming::read(&[project.path("a.tmx")], &<_>::default(), &<_>::default()).unwrap();
    let mut edit = project.edit();
    edit.import(&incoming, &"n".parse().unwrap(), None, Replace).unwrap();
    assert_eq!(edit.commit().unwrap().old_errors.len(), 1);
    assert_eq!([&project.files()["n/t.maps/t.png"], &project.files()["n/a/t.png"]], [&png(1), &png(2)]);
}

#[test]
fn a_shared_file_is_replaced_when_all_that_use_it_are() {
    let project = Project::new();
    project.put("t.tsx", tileset("t.png", "")).put("t.png", png(1));
    project.put("a.tmx", map("t.tsx", "")).put("b.tmx", map("t.tsx", "")).import("a.tmx b.tmx", Refuse);
    project.put("t.png", png(2));
    assert_eq!(project.try_import("a.tmx b.tmx", Refuse).unwrap_err().codes(), [ID_TAKEN; 2]);
    project.import("b.tmx a.tmx", Replace);
    assert_eq!(project.copies(), "t.maps/a.tmx t.maps/b.tmx t.maps/t.png t.maps/t.tsx");
    assert_eq!(project.files()["n/t.maps/t.png"], png(2));
}

#[test]
fn a_file_that_no_asset_uses_is_never_written_over() {
    let project = Project::new();
    project.put("graphics/n/coin.png", png(1)).put("coin.png", png(2)).import("coin.png", Replace);
    assert_eq!((&project.files()["n/coin.png"], &*project.path_of("coin")), (&png(1), "n/coin_2.png"));
}

#[test]
fn an_entry_keeps_what_was_written_in_it_when_its_file_moves() {
    let project = Project::new();
    project.put("coin.png", png(1)).import("coin.png", Refuse);
    let (mut edit, id) = (project.edit(), "n:coin".parse().unwrap());
    let Some(Entry::Sprite(mut coin)) = edit.entry(&id) else { panic!("not a sprite") };
    edit.set_entry("n:twin".parse().unwrap(), Entry::Sprite(coin.clone()));
    (coin.description, coin.options.state) = (Some("Ten".into()), Some("new".into()));
    edit.set_entry(id.clone(), Entry::Sprite(coin.clone()));
    edit.commit().unwrap();
    project.put("coin.png", png(2)).import("coin.png", Replace);
    coin.path = "n/coin_2.png".parse().unwrap();
    assert_eq!(project.edit().entry(&id), Some(Entry::Sprite(coin)));
}

#[test]
fn of_two_namesakes_neither_is_replaced_on_a_guess() {
    let project = Project::new();
    project.put("a/x.png", png(1)).put("b/x.png", png(2)).import("a/x.png b/x.png", Refuse);
    assert_eq!(project.put("a/x.png", png(3)).import("a/x.png b/x.png", Replace), "x x_2");
    let problems = project.put("b/x.png", png(4)).try_import("a/x.png b/x.png", Replace).unwrap_err();
    assert!(problems.codes() == [ID_TAKEN] && problems.to_string().contains("`--name`"), "{problems}");
}

#[test]
fn a_copy_that_was_deleted_is_put_back() {
    let project = Project::new();
    project.put("coin.png", png(1)).import("coin.png", Refuse);
    let before = project.files();
    std::fs::remove_file(project.path("graphics/n/coin.png")).unwrap();
    project.import("coin.png", Refuse);
    assert!(project.files() == before);
}
