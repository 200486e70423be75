//! What a load takes in, and what keeps its textures alive.

use sprigg_assets::{Assets, Loader};
use sprigg_render::backend::Recorder;

use crate::tree::{art, bytes, prepare, tree};

#[test]
fn a_schema_is_neither_followed_nor_taken_for_an_asset() {
    for link in ["../../nowhere/schema.json", "https://example.invalid/schema.json", "broken.schema.json"] {
        let mut art = art();
        art["$schema"] = link.into();
        let schema = br#"{ "properties": { "asset_class": { "const": "sprite-tileset" } } }"#;
        let files = tree().with("art.json", bytes(&art)).with("broken.schema.json", b"{");
        let loader = Loader::new(files.with("sprites.schema.json", schema));
        assert!(loader.validate().is_empty(), "{link}");
        assert_eq!(loader.prepare().unwrap().assets().len(), 2);
    }
}

#[test]
fn a_cursor_holds_no_texture() {
    let mut art = art();
    let frames = serde_json::json!([{ "cell": { "index": 3 }, "duration_ms": 9 }]);
    art["sprites"]["hero"]["animations"] = serde_json::json!({ "nod": { "frames": frames, "loop": true } });
    let (assets, mut backend) = (Assets::new(), Recorder::new());
    assets.upload(&prepare(tree().with("art.json", bytes(&art))), &mut backend).unwrap();
    let cursor = assets.sprite("game:hero").unwrap().sheet().clip("nod").unwrap().cursor();
    assets.clear();
    assert_eq!((backend.texture_count(), cursor.frame().0), (0, 3));
}

#[test]
fn a_graphic_is_cached_nowhere_and_holds_its_image() {
    let (assets, mut backend) = (Assets::new(), Recorder::new());
    assets.upload(&prepare(tree()), &mut backend).unwrap();
    let [first, second] = [(); 2].map(|()| assets.image_sprite("Logo.PNG").unwrap());
    assert!(first.id() != second.id() && first.pages() == second.pages());
    assets.clear();
    drop(first);
    assert_eq!(backend.texture_count(), 1);
    drop(second);
    assert_eq!(backend.texture_count(), 0);
}
