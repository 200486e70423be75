use sprigg_assets::{AssetError, Assets, Loader};
use sprigg_grid::{Pivot, PixelSize};
use sprigg_material::Sampling;
use sprigg_render::backend::Recorder;
use sprigg_source::Memory;

use crate::tree::{png, prepare, tree};

fn loaded(tree: Memory) -> Assets {
    let assets = Assets::new();
    assets.upload(&prepare(tree), &mut Recorder::new()).unwrap();
    assets
}

#[test]
fn a_wrong_id_says_what_was_meant() {
    let assets = loaded(tree());
    for (error, message) in [
        (assets.sprite("game:heor").err(), "there is no sprite `game:heor`; did you mean `game:hero`?"),
        (assets.sprite("hero").err(), "there is no sprite `hero`; did you mean `game:hero`?"),
        (assets.tiles("level:lava").err(), "there is no tileset `level:lava`"),
        (assets.sprite("game:ground").err(), "`game:ground` is a tileset, not a sprite"),
        (assets.material("fx:main").err(), "`fx:main` is a program, not a material"),
        (assets.program("fx:glow").err(), "`fx:glow` is a material, not a program"),
    ] {
        assert_eq!(error.unwrap().to_string(), message);
    }
}

#[test]
fn an_exact_path_wins_and_a_bare_name_must_be_unique() {
    let assets = loaded(tree().with("ui/hero.png", png(5, 1)).with("ground.png", png(6, 1)));
    let width = |path| assets.texture(path).map(|texture| texture.size().width);
    for (path, expected) in
        [("ui/hero.png", 5), ("./ui//x/../hero.png", 5), ("Logo.PNG", 3), ("ground.png", 6)]
    {
        assert_eq!(width(path).unwrap(), expected, "{path}");
    }
    assert_eq!(
        width("hero.png").unwrap_err().to_string(),
        "`hero.png` could be any of `graphics/textures/hero.png`, `graphics/ui/hero.png`; give more of its path"
    );
    assert!(matches!(width("logo.png"), Err(AssetError::NotFound { .. })));
    assert!(matches!(width("other/Logo.PNG"), Err(AssetError::NotFound { .. })));
}

#[test]
fn two_trees_keep_their_own_images_and_policies() {
    let (assets, mut backend) = (Assets::new(), Recorder::new());
    let level = Memory::rooted_at("level/graphics").with("textures/hero.png", png(7, 1));
    assets.upload(&prepare(tree()), &mut backend).unwrap();
    assets.upload(&Loader::new(level).sampling(Sampling::SMOOTH).prepare().unwrap(), &mut backend).unwrap();
    assert!(matches!(assets.texture("textures/hero.png"), Err(AssetError::Ambiguous { .. })));
    assert_eq!(assets.texture("level/graphics/textures/hero.png").unwrap().sampling(), Sampling::SMOOTH);
    assert_eq!(assets.texture("graphics/textures/hero.png").unwrap().sampling(), Sampling::CRISP);
}

#[test]
fn a_graphic_is_a_whole_image_from_its_top_left() {
    let logo = loaded(tree()).image_sprite("Logo.PNG").unwrap();
    assert_eq!(logo.sheet().pictures()[0].logical_size(), PixelSize::new(3, 1));
    assert_eq!(logo.sheet().frames()[0].pivot, Pivot::new(0.0, 0.0));
}

#[test]
fn files_can_be_registered_without_being_parsed_and_read_later() {
    let assets = Assets::new();
    assets.register(Loader::new(tree().with("art.json", b"\xef\xbb\xbfbroken")).files().unwrap());
    assert_eq!(assets.file("art.json").unwrap().read_text().unwrap().as_str(), "broken");
    assert_eq!(assets.file("hero.png").unwrap().read_image().unwrap().size(), PixelSize::new(2, 2));
    let indexes = assets.files_named("graphics-manifests.json");
    assert!(
        indexes
            .iter()
            .map(sprigg_assets::SourceFile::path)
            .eq(["graphics-manifests.json", "shaders/graphics-manifests.json"])
    );
    assert!(assets.texture("hero.png").is_err());
}

#[test]
fn a_path_finds_its_file_however_the_accents_are_stored() {
    let source = tree().with("e\u{301}te\u{301}/fore\u{302}t.txt", b"oak");
    let assets = Assets::new();
    assets.upload(&Loader::new(source).prepare().unwrap(), &mut Recorder::new()).unwrap();
    for path in ["\u{e9}t\u{e9}/for\u{ea}t.txt", "for\u{ea}t.txt", "fore\u{302}t.txt"] {
        assert_eq!(*assets.file(path).unwrap().read().unwrap(), *b"oak");
    }
    assert!(assets.file("foret.txt").is_err());
}

#[test]
fn the_pixels_of_a_small_image_are_kept() {
    let assets =
        loaded(tree().with("sky.png", sprigg_testing::png(513, 512, |_, _| sprigg_pixels::Color::WHITE)));
    assert_eq!(assets.image("Logo.PNG").unwrap(), assets.file("Logo.PNG").unwrap().read_image().unwrap());
    assert!(assets.image("sky.png").unwrap_err().to_string().contains("is a large one, not a small image"));
}
