use std::sync::Arc;

use serde_json::{Value, json};
use sprigg_diagnostic::Report;
use sprigg_grid::WorldRect;
use sprigg_import::{Formats, Imported, ImportedWorld, Importer, Missing, codes};
use sprigg_source::codes::{FILE_NOT_FOUND, LIMIT_EXCEEDED};
use sprigg_source::{Limits, Memory};

use crate::fixtures::*;

/// Beside maps of 24 × 16 pixels.
fn files(world: &Value) -> Memory {
    let room = map(
        r#"<tileset firstgid="1" source="t.tsx"/><layer><data encoding="csv">1,1,1,1,1,1</data></layer>"#,
    );
    let files =
        tree(world.to_string()).with("t.tsx", GROUND.as_bytes()).with("bad.tmx", b"<map/>".as_slice());
    let files = files
        .with("room_1_-2.png", b"a picture".as_slice())
        .with("room_1_-2.tmx.bak", room.clone().into_bytes());
    ["hub.tmx", "room_1_-2.tmx", "room_02_0.tmx"]
        .into_iter()
        .fold(files, |files, name| files.with(name, room.clone().into_bytes()))
}

fn world(world: &Value, missing: Missing, limits: &Limits) -> Result<ImportedWorld, Report> {
    let read = Importer::new(&Formats::new(), &files(world), limits).missing(missing).open("main")?;
    let Imported::World(world) = read else { panic!("{read:?}") };
    Ok(*world)
}

#[test]
fn listed_maps_come_before_those_that_patterns_find() {
    let patterns = json!([
        {"regexp": r"_(\d+)_(-?\d+)", "multiplierX": 24, "multiplierY": 16, "offsetY": 32},
        {"regexp": "("}, {"regexp": r"(\d)x(\d)"}, {"regexp": r"(\d)"}, {"regexp": r"(\d)_(\d)", "multiplierX": 0},
    ]);
    let maps = json!([{"fileName": "hub.tmx", "width": 999}, {"fileName": "hub.tmx", "x": -24, "y": -16}]);
    let read =
        world(&json!({"patterns": patterns, "maps": maps}), Missing::Nothing, &Limits::default()).unwrap();
    let levels: Vec<_> =
        read.world.levels.iter().map(|it| (&*it.name, &*it.map, it.origin.x, it.origin.y)).collect();
    let expected = [
        ("hub", "hub", 0.0, 0.0),
        ("hub-2", "hub", -24.0, 16.0),
        ("room_02_0", "room_02_0", 48.0, -32.0),
        ("room_1_-2", "room_1_-2", 24.0, 0.0),
    ];
    assert_eq!((&levels[..], read.warnings.len()), (&expected[..], 4));
    assert_eq!(read.world.bounds(), WorldRect::new(-24.0, -48.0, 96.0, 64.0));
    assert!(read.world.neighbors(&read.world.levels[0]).map(|it| &it.name).eq(["hub-2", "room_1_-2"]));
    assert!(Arc::ptr_eq(&read.maps["hub"].tilesets[0], &read.maps["room_02_0"].tilesets[0]));
    assert_eq!(read.files, ["main", "hub.tmx", "t.tsx", "ground.png", "room_02_0.tmx", "room_1_-2.tmx"]);
}

#[test]
fn only_a_viewer_goes_on_without_a_map() {
    for (name, code) in
        [("gone.tmx", FILE_NOT_FOUND), ("bad.tmx", codes::INVALID_TILED), ("main", codes::NOT_TILED)]
    {
        let file = json!({"maps": [{"fileName": name}, {"fileName": "hub.tmx"}]});
        assert_eq!(
            world(&file, Missing::Nothing, &Limits::default()).unwrap_err().codes()[0],
            code,
            "{name}"
        );
        let shown = world(&file, Missing::Scenery, &Limits::default()).unwrap();
        assert_eq!(
            (shown.world.levels.len(), shown.warnings.codes()),
            (1, vec![codes::MISSING_MAP]),
            "{name}"
        );
    }
}

#[test]
fn its_maps_share_the_limits() {
    let file = json!({"patterns": [{"regexp": r"(\d)_(-?\d)"}], "maps": [{"fileName": "hub.tmx"}]});
    let tighten: [fn(&mut Limits); 2] =
        [|it| it.files = 2, |it| it.map_cells = 2 * sprigg_tilemap::Chunk::CELLS as u64];
    for tighten in tighten {
        let mut limits = Limits::default();
        tighten(&mut limits);
        assert_eq!(world(&file, Missing::Nothing, &limits).unwrap_err().codes(), [LIMIT_EXCEEDED]);
    }
}
