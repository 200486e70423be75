//! Normal maps and glow maps stay with their art, wherever it comes to lie.

use sprigg::assets::{Loader, PackForm, Packing, Prepared};
use sprigg::source::{Directory, Limits};

use crate::imports::{TILESET, map};
use crate::rig::*;

fn import(project: &Project, mut entries: Value) {
    (entries["version"], entries["namespace"]) = (1.into(), "game".into());
    project.save("sprigg-imports.json", entries.to_string());
}

fn picture(
    (assets, backend): (&Assets, &mut SoftBackend),
    size: PixelSize,
    light: &Light,
    draw: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>,
) -> Image {
    let (mut list, mut lighting) = (DrawList::new(assets.catalog()), Lighting::new());
    lighting.add(light, WorldPoint::ZERO);
    let mut camera = Camera::new(size);
    camera.center.y -= size.height as f32;
    list.pass(Pass::new(&camera)).lit(&lighting, &(), draw).unwrap();
    backend.picture(&list, size).unwrap()
}

fn frames(assets: &Assets, backend: &mut SoftBackend, id: &str, light: &Light) -> Vec<Image> {
    let sprite = assets.sprite(id).unwrap();
    let one = |frame| {
        let size = sprite.sheet().picture(frame).unwrap().logical_size();
        let place = WorldPoint::ZERO + (WorldPoint::ZERO - sprite.sheet().top_left(frame).unwrap());
        picture((assets, backend), size, light, |painter| painter.sprite(sprite.id(), frame, place))
    };
    (0..sprite.sheet().frames().len() as u32).map(FrameIndex).map(one).collect()
}

fn in_the_dark(game: &mut Game<Box<SoftBackend>>, id: &str) -> String {
    let frames = frames(&game.assets, &mut game.backend, id, &Light::ambient(Color::BLACK));
    frames.iter().map(|frame| letters(frame).replace('?', "k")).collect::<Vec<_>>().join("|")
}

fn low_sun(direction: f32) -> Light {
    let mut sun = Light::directional(Color::WHITE, direction, 30.0);
    sun.height = 10.0;
    sun
}

fn opened(loader: &Loader, form: Option<PackForm>) -> (Assets, SoftBackend) {
    let prepared = form.map_or_else(
        || loader.prepare().unwrap(),
        |form| {
            let baked = loader.clone().form(form).bake().unwrap();
            Prepared::from_pack("a", baked.bytes(), &Limits::default()).unwrap()
        },
    );
    let (assets, mut backend) = (Assets::new(), SoftBackend::new());
    assets.upload(&prepared, &mut backend).unwrap();
    (assets, backend)
}

#[test]
fn trimming_turning_merging_and_packs_change_nothing_that_is_lit() {
    // Bars that lie both ways, in pairs that differ only in their maps.
    let is_drawn = |x: u32, y: u32| {
        let [along, across] = if (x / 24).is_multiple_of(2) { [x % 24, y] } else { [y, x % 24] };
        (1..12 + x / 96 * 3).contains(&along) && (2..5).contains(&across)
    };
    let noise = |x: u32, y: u32, shift: u32| ((x * 24 + y).wrapping_mul(0x9e37_79b1) >> shift) as u8;
    let save = |project: &Project, name, paint: &dyn Fn(u32, u32) -> Color| {
        project.save(name, sprigg_testing::png(384, 24, paint));
    };
    let project = Project::empty();
    save(&project, "bars.png", &|x, y| Color::rgba(120, 120, 120, u8::from(is_drawn(x, y)) * 255));
    save(&project, "bars.normal.png", &|x, y| Color::rgb(64 + noise(x, y, 25), 64 + noise(y, x, 25), 220));
    save(&project, "bars.glow.png", &|x, y| Color::rgb(0, 0, noise(x, y, 26)));
    let grid = json!({ "frame": { "width": 24, "height": 24 } });
    import(&project, json!({ "sprites": { "bars": { "path": "bars.png", "grid": grid } } }));

    let loader = Loader::new(Directory::new(project.root())).packing(Packing::new().allow_turn(true));
    let (assets, mut backend) = opened(&loader.clone().packing(Packing::new().standalone("*")), None);
    let expected = frames(&assets, &mut backend, "game:bars", &low_sun(200.0));
    assert!(
        expected[0] != expected[2] && expected != frames(&assets, &mut backend, "game:bars", &low_sun(20.0))
    );
    for form in [None, Some(PackForm::Fast), Some(PackForm::Small)] {
        let (assets, mut backend) = opened(&loader, form);
        let pictures = assets.sprite("game:bars").unwrap().sheet().pictures().to_vec();
        assert!(
            pictures.iter().any(sprigg::sheet::Picture::is_turned)
                && pictures.iter().all(|it| it.rect().size().area() < 99)
        );
        for (seen, expected) in
            frames(&assets, &mut backend, "game:bars", &low_sun(200.0)).iter().zip(&expected)
        {
            sprigg_testing::assert_same_picture(seen, expected, 1);
        }
    }
}

#[test]
fn a_map_that_is_saved_changed_or_deleted_is_taken_up() {
    let project = Project::new();
    let mut game = Game::new(project.root());
    assert_eq!(in_the_dark(&mut game, "game:hero"), "k|k");
    for (glow, expected) in [("b.", "b|k"), ("gw", "g|w")] {
        project.save("art/hero.glow.png", png(glow));
        assert_eq!(game.until(|game| in_the_dark(game, "game:hero") == expected), ["game:hero"]);
    }
    project.save("art/hero.png", png("ww"));
    game.until_shown("game:hero", "ww");
    assert_eq!(in_the_dark(&mut game, "game:hero"), "g|w");
    project.delete("art/hero.glow.png");
    game.until(|game| in_the_dark(game, "game:hero") == "k|k");
    assert!(game.watcher.diagnostics().is_empty(), "{}", game.watcher.diagnostics());

    project.save("art/hero.normal.png", png("bbb"));
    game.until(|game| game.watcher.diagnostics().to_string().contains("unused-light-map"));
}

#[test]
fn a_tileset_glows_in_its_maps() {
    let project = Project::empty();
    project.save("ground.tsx", TILESET);
    project.save("ground.png", png("ww"));
    project.save("ground.glow.png", png("rg"));
    project.save("cave.tmj", map("ground.tsx", [2, 1]));
    import(&project, json!({ "maps": { "cave": "cave.tmj" } }));
    for form in [None, Some(PackForm::Small)] {
        let (assets, mut backend) = opened(&Loader::new(Directory::new(project.root())), form);
        let (map, art) = assets.map("game:cave").unwrap();
        let seen = picture(
            (&assets, &mut backend),
            PixelSize::new(2, 1),
            &Light::ambient(Color::BLACK),
            |painter| painter.map(&map, &art, std::time::Duration::ZERO),
        );
        assert_eq!(letters(&seen), "gr");
    }
}

#[test]
fn a_bevel_rounds_art_that_has_no_map() {
    let project = Project::empty();
    project.save("box.png", sprigg_testing::png(7, 7, |_, _| Color::rgb(100, 100, 100)));
    import(&project, json!({ "sprites": { "box": "box.png" } }));
    let mut game = Game::new(project.root());
    let row = |game: &mut Game<Box<SoftBackend>>| {
        let frame = frames(&game.assets, &mut game.backend, "game:box", &low_sun(180.0)).remove(0);
        [0, 3, 6].map(|x| frame.get(PixelPoint::new(x, 3)).unwrap().r)
    };
    assert_eq!(row(&mut game), [100; 3]);
    import(&project, json!({ "sprites": { "box": "box.png" }, "bevels": { "game:*": 2 } }));
    game.until(|game| matches!(row(game), [..50, 100, 150..=255]));
}

#[test]
fn an_aseprite_layer_glows_and_is_not_drawn() {
    let project = Project::empty();
    project.save("knight.aseprite", include_bytes!("../../../../graphics/aseprite/knight.aseprite"));
    let entry = |key: &str, value: Value| json!({ "path": "knight.aseprite", key: value });
    let sprites = json!({
        "glowing": entry("glow_layer", "body".into()),
        "without": entry("exclude_layers", json!(["body"])),
        "alone": entry("layers", json!(["body"])),
    });
    import(&project, json!({ "sprites": sprites }));
    let (assets, mut backend) = opened(&Loader::new(Directory::new(project.root())), None);
    let [glowing, without, alone] =
        [("glowing", Color::BLACK), ("without", Color::WHITE), ("alone", Color::WHITE)].map(
            |(name, color)| frames(&assets, &mut backend, &format!("game:{name}"), &Light::ambient(color)),
        );
    let pixels = |frames: &[Image]| frames.iter().flat_map(Image::pixels).collect::<Vec<_>>();
    let expected =
        pixels(&without).into_iter().zip(pixels(&alone)).map(|(art, layer)| match (art.a, layer.a) {
            (255, 255) => Some(layer),
            (255, 0) => Some(Color::BLACK),
            (0, _) => Some(Color::CLEAR),
            _ => None,
        });
    assert!(expected.zip(pixels(&glowing)).all(|(expected, seen)| expected.is_none_or(|it| it == seen)));
    assert!(pixels(&glowing).iter().any(|it| it.r > 0));
}
