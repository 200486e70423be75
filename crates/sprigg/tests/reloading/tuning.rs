//! Emitters and lights as assets.

use std::collections::BTreeSet;

use sprigg::assets::{Loader, Prepared};
use sprigg::lights::{LightKind, LightPicture, Settings};
use sprigg::particles::Preset;
use sprigg::source::{Directory, Limits};

use crate::rig::*;

fn define(project: &Project, emitter: &Value, light: &Value) {
    let file = json!({ "version": 1, "namespace": "game", "emitters": { "puff": emitter }, "lights": { "torch": light } });
    project.save("sprigg-imports.json", format!("{file:#}"));
}

fn loader(project: &Project) -> Loader {
    Loader::new(Directory::new(project.root()))
}

#[test]
fn a_tree_and_its_pack_give_what_was_written() {
    let project = Project::new();
    project.save("panes.png", png("rg"));
    define(
        &project,
        &json!({ "preset": "smoke", "sprite": "game:hero", "rate": 0.1, "duration": 2, "life": [1, 2], "mark": "step" }),
        &json!({ "kind": "spot", "color": "#ff8000", "radius": 33.3, "picture": "panes.png" }),
    );
    let (mut puff, mut torch) = (Preset::Smoke.emitter(), Light::point(Color::rgb(255, 128, 0), 33.3));
    (puff.sprite, puff.rate, puff.mark) = ("game:hero".into(), 0.1, "step".into());
    (puff.life, puff.duration) =
        (sprigg::particles::Spread::new(1.0, 2.0), std::time::Duration::from_secs(2));
    let panes = Image::from_fn(PixelSize::new(2, 1), |at| {
        [Color::rgb(255, 0, 0), Color::rgb(0, 255, 0)][at.x as usize]
    });
    (torch.kind, torch.picture) = (LightKind::Spot, Some(LightPicture::new(&panes)));

    let pack =
        Prepared::from_pack("a", loader(&project).bake().unwrap().bytes(), &Limits::default()).unwrap();
    for prepared in [loader(&project).prepare().unwrap(), pack] {
        let assets = Assets::new();
        assets.upload(&prepared, &mut SoftBackend::new()).unwrap();
        let (emitter, sprite) = assets.emitter("game:puff").unwrap();
        assert_eq!((emitter, sprite.unwrap().id()), (puff.clone(), assets.sprite("game:hero").unwrap().id()));
        assert_eq!(assets.light("game:torch").unwrap(), torch);
        assert!(assets.light("game:puff").unwrap_err().to_string().contains("an emitter"));
        let mut emissions = assets.emissions().unwrap();
        emissions.mark("step", WorldPoint::ZERO);
        assert_eq!(emissions.iter().count(), 1);
    }
}

#[test]
fn a_mistake_is_shown_on_its_line() {
    let project = Project::new();
    for (emitter, light, line, words) in [
        (json!({ "gravty": [0, 1] }), json!({}), "\"gravty\": [", "did you mean `gravity`?"),
        (json!({ "rate": -1 }), json!({}), "\"rate\": -1", "bad-setting"),
        (json!({ "preset": "hail" }), json!({}), "\"preset\": \"hail\"", "snow"),
        (json!({ "sprite": "game:her" }), json!({}), "\"sprite\": \"game:her\"", "did you mean `game:hero`?"),
        (json!({ "sprite": "game:hero", "clip": "fly" }), json!({}), "\"clip\": \"fly\"", "bad-setting"),
        (json!({}), json!({ "color": "orange" }), "\"color\": \"orange\"", "bad-setting"),
        (json!({}), json!({ "picture": "none.png" }), "sprigg-imports.json:", "none.png"),
    ] {
        define(&project, &emitter, &light);
        let error = loader(&project).prepare().unwrap_err().to_string();
        assert!(error.contains(line) && error.contains(words), "{error}");
    }
}

#[test]
fn a_save_changes_only_what_it_touches_and_a_bad_one_changes_nothing() {
    let (project, light) = (Project::new(), json!({ "picture": "panes.png" }));
    project.save("panes.png", png("r"));
    define(&project, &json!({ "rate": 1 }), &light);
    let mut game = Game::new(project.root());
    let rate = |game: &Game<_>| game.assets.emitter("game:puff").unwrap().0.rate;
    define(&project, &json!({ "rate": 2 }), &light);
    assert_eq!(game.until(|game| rate(game) == 2.0), ["game:puff"]);

    let before = game.assets.light("game:torch").unwrap();
    project.save("panes.png", png("g"));
    assert_eq!(game.until(|game| game.assets.light("game:torch").unwrap() != before), ["game:torch"]);

    define(&project, &json!({ "rate": "many" }), &light);
    game.until_error("bad-setting");
    assert_eq!(rate(&game), 2.0);
    project.delete("sprigg-imports.json");
    game.until(|game| game.assets.emitter("game:puff").is_err() && game.assets.light("game:torch").is_err());
}

#[test]
fn lights_in_a_tiled_map_shine_and_its_walls_stop_them() {
    let project = Project::empty();
    project.save("ground.png", sprigg_testing::png(8, 8, |_, _| Color::WHITE));
    project.save(
        "cave.tmx",
        r##"<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
        <properties><property name="shadows" value="Walls"/></properties>
        <tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="ground.png"/>
        <tile id="0"><objectgroup><object id="1" width="8" height="8"/></objectgroup></tile></tileset>
        <layer name="Walls" width="4" height="1"><data encoding="csv">0,1,1,0</data></layer>
        <objectgroup name="Lights"><object id="1" type="Light" x="4" y="4"><point/><properties>
        <property name="light" value="game:torch"/><property name="color" type="color" value="#ff00ff00"/>
        </properties></object></objectgroup></map>"##,
    );
    let file = json!({ "version": 1, "maps": { "game:cave": "cave.tmx" }, "lights": { "game:torch": { "falloff": 0 } } });
    project.save("sprigg-imports.json", file.to_string());
    let game = Game::new(project.root());
    let map = game.assets.map("game:cave").unwrap().0;
    let lighting = game.assets.lighting(&map).unwrap();
    let seen = [2.0, 20.0, 28.0].map(|x| lighting.at(WorldPoint::new(x, -3.0), &map));
    assert_eq!(seen, [[0.0, 1.0, 0.0], [0.0, 1.0, 0.0], [0.0; 3]]);
}

#[test]
fn the_schema_has_every_key() {
    fn keys<T: Settings + Default>(more: [&str; 2]) -> BTreeSet<&str> {
        T::default().settings().into_iter().map(|it| it.0).chain(more).collect()
    }
    let schema: Value =
        serde_json::from_str(include_str!("../../../../schemas/imports.schema.json")).unwrap();
    let listed =
        |name: &str| schema["$defs"][name]["properties"].as_object().unwrap().keys().map(String::as_str);
    assert_eq!(keys::<Emitter>(["description", "preset"]), listed("emitter").collect());
    assert_eq!(keys::<Light>(["description", "picture"]), listed("light").collect());
}
