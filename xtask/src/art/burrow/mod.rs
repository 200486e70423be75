//! The LDtk project of the `dig` example. sprigg's own rules choose the tiles that it saves.

mod rules;
mod tiles;

use anyhow::{Context, anyhow};
use serde_json::{Value, json};
use sprigg::assets::Loader;
use sprigg::source::Memory;
use sprigg::tilemap::GridLayer;

use self::tiles::{COLUMNS, SIDE, Tile};
use super::Content;

const TILESET: u32 = 1;
const GROUND: u32 = 3;
const WIDTH: i32 = 24;

/// Each with its place in levels. `#` is earth, `R` rock, `B` brick, `:` a tunnel, `*` a gem in one, `+` a gem in the
/// open, and `M` the mole.
const LEVELS: [(&str, [i32; 2], &str); 3] = [
    (
        "Meadow",
        [0, 0],
        "........................ ........................ ........................ ...............+........
         ..............BBB....... ........................ ####.................... #####...M..........#####
         ################..###### ######################## ###::*:########R######## ####::::######RRR###:*##
         ######################## RR####################RR",
    ),
    (
        "Ridge",
        [1, 0],
        "........................ ..................+..... .................####... ...............#########
         ..............########RR .......+......###::*###R ......###....###::::###R ####.........:::::#####R
         ######.....############R #######################R #####RR#####::::#######R ####RRRR###::*:::####RRR
         ##############R####RRRRR RRRRRRRRRRRRRRRRRRRRRRRR",
    ),
    (
        "Cavern",
        [0, 1],
        "RR####################RR R######::::############R R####::::::::###::::###R R###:::::::::::::::::##R
         R##::::::::::::::::*::#R R##:*:::::::::::::###:#R R#####::::BBBB::::::::#R R####:::::::::::::::::#R
         R###:::::::::::::::::##R R####::::::##::::::####R RR######::####::*:#####R RRR###################RR
         RRRRR####RRRR#####RRRRRR RRRRRRRRRRRRRRRRRRRRRRRR",
    ),
];
const HEIGHT: i32 = 14;
const LAYERS: [(&str, &str, u32); 3] =
    [("Things", "Entities", 2), ("Ground", "IntGrid", GROUND), ("Backdrop", "AutoLayer", 4)];
const ENTITIES: [(char, &str, u32, Tile); 3] =
    [('M', "Mole", 5, Tile::Mole), ('*', "Gem", 6, Tile::Gem), ('+', "Gem", 6, Tile::Gem)];

pub(super) fn files() -> anyhow::Result<[(&'static str, Content); 3]> {
    let (image, mut project) = (tiles::sheet().into_image(), project());
    let mut png = std::io::Cursor::new(Vec::new());
    image.write_to(&mut png, image::ImageFormat::Png)?;
    let files =
        Memory::new().with("burrow.png", png.into_inner()).with("it", project.to_string().into_bytes());
    let read = Loader::new(files).prepare_file("it").map_err(|problems| anyhow!("{problems}"))?;
    for (at, (name, ..)) in LEVELS.iter().enumerate() {
        let mut map = read.map(&format!("it#{name}"))?.clone();
        map.choose_tiles()?;
        for (index, (layer, ..)) in LAYERS.iter().enumerate().skip(1) {
            project["levels"][at]["layerInstances"][index]["autoLayerTiles"] = saved(map.grid(layer)?)?;
        }
    }
    // A line to each tile, rule and entity.
    let text = project.to_string().replace("},{", "},\n{").replace("[{", "[\n{") + "\n";
    Ok([
        ("../crates/sprigg/examples/dig/graphics/burrow.ldtk", Content::Text(text)),
        ("../crates/sprigg/examples/dig/graphics/burrow.png", Content::Image(image)),
        ("../crates/sprigg/examples/dig/graphics/mole.png", Content::Image(tiles::mole().into_image())),
    ])
}

fn saved(layer: &GridLayer) -> anyhow::Result<Value> {
    let uids: Vec<_> =
        layer.rules.as_ref().context("no rules")?.set.rules().rev().map(|rule| rule.id).collect();
    let tiles = layer.pieces.to_vec().into_iter().map(|it| {
        let (id, flip) = (it.tile.cell().0, it.tile.flip());
        json!({
            "px": [it.cell.column * SIDE + it.offset[0], it.cell.row * SIDE + it.offset[1]], "src": corner(id), "t": id,
            "f": u8::from(flip.horizontal()) + 2 * u8::from(flip.vertical()), "a": (f64::from(it.opacity) * 100.0).round() / 100.0,
            "d": [uids[it.rank as usize], it.cell.row * WIDTH + it.cell.column],
        })
    });
    Ok(tiles.collect())
}

fn merged(mut base: Value, more: Value) -> Value {
    if let (Value::Object(base), Value::Object(more)) = (&mut base, more) {
        base.extend(more);
    }
    base
}

fn corner(id: u32) -> [u32; 2] {
    [id % COLUMNS, id / COLUMNS].map(|at| at * SIDE as u32)
}

fn picture(tile: Tile) -> Value {
    let [x, y] = corner(tile as u32);
    json!({"tilesetUid": TILESET, "x": x, "y": y, "w": SIDE, "h": SIDE})
}

fn iid(level: usize, number: i32) -> String {
    format!("5b0770e0-0000-4000-8000-{level:04}{number:08}")
}

fn project() -> Value {
    let values =
        [("earth", "#B5774C", 1), ("rock", "#77708C", 1), ("brick", "#B54045", 1), ("tunnel", "#5E3938", 0)];
    let values = (1..).zip(values).map(|(value, (name, color, group))| {
        json!({"value": value, "identifier": name, "color": color, "groupUid": group})
    });
    let own = [
        json!({"tilesetDefUid": null}),
        json!({
            "intGridValues": values.collect::<Value>(), "intGridValuesGroups": [{"uid": 1, "identifier": "solid"}],
            "autoRuleGroups": rules::ground(),
        }),
        json!({"autoSourceLayerDefUid": GROUND, "autoRuleGroups": rules::backdrop()}),
    ];
    let layers = LAYERS.into_iter().zip(own).map(|((name, kind, uid), own)| {
        let usual = json!({
            "__type": kind, "type": kind, "identifier": name, "uid": uid, "gridSize": SIDE, "tilesetDefUid": TILESET,
            "displayOpacity": 1, "inactiveOpacity": 1, "pxOffsetX": 0, "pxOffsetY": 0, "tilePivotX": 0, "tilePivotY": 0,
            "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true, "guideGridWid": 0, "guideGridHei": 0,
            "hideInList": false, "hideFieldsWhenInactive": false, "canSelectWhenInactive": true, "renderInWorldView": true,
            "useAsyncRender": false, "requiredTags": [], "excludedTags": [], "uiFilterTags": [], "intGridValues": [],
            "intGridValuesGroups": [], "autoRuleGroups": [],
        });
        merged(usual, own)
    });
    let entities = ENTITIES[..2].iter().map(|&(_, name, uid, tile)| {
        json!({
            "identifier": name, "uid": uid, "width": SIDE, "height": SIDE, "pivotX": 0.5, "pivotY": 1, "color": "#5BC6CC",
            "renderMode": "Tile", "tileRenderMode": "FitInside", "tilesetId": TILESET, "tileRect": picture(tile),
            "tileOpacity": 1, "fillOpacity": 0.1, "lineOpacity": 0, "hollow": false, "showName": false, "tags": [],
            "resizableX": false, "resizableY": false, "keepAspectRatio": false, "nineSliceBorders": [], "fieldDefs": [],
            "maxCount": 0, "limitScope": "PerLevel", "limitBehavior": "MoveLastOne", "exportToToc": false,
            "allowOutOfBounds": false,
        })
    });
    let tileset = json!({
        "identifier": "Burrow", "uid": TILESET, "relPath": "burrow.png", "tileGridSize": SIDE, "spacing": 0, "padding": 0,
        "pxWid": SIDE * COLUMNS as i32, "pxHei": 2 * SIDE, "__cWid": COLUMNS, "__cHei": 2, "tags": [], "enumTags": [],
        "customData": [], "savedSelections": [],
    });
    let defs = json!({
        "layers": layers.collect::<Value>(), "entities": entities.collect::<Value>(), "tilesets": [tileset], "enums": [],
        "externalEnums": [], "levelFields": [],
    });
    json!({
        "iid": iid(9, 0), "dummyWorldIid": iid(9, 1), "jsonVersion": "1.5.3", "appBuildId": 473_703, "nextUid": 300,
        "identifierStyle": "Capitalize", "levelNamePattern": "Level_%idx", "worldLayout": "GridVania",
        "worldGridWidth": WIDTH * SIDE, "worldGridHeight": HEIGHT * SIDE, "defaultGridSize": SIDE, "defaultPivotX": 0,
        "defaultPivotY": 0, "defaultEntityWidth": SIDE, "defaultEntityHeight": SIDE, "bgColor": "#40293A",
        "defaultLevelBgColor": "#A5CFF0", "minifyJson": false, "externalLevels": false, "exportTiled": false,
        "simplifiedExport": false, "imageExportMode": "None", "exportLevelBg": true, "backupOnSave": false, "backupLimit": 10,
        "customCommands": [], "flags": [], "toc": [], "worlds": [], "defs": defs,
        "levels": (0..LEVELS.len()).map(level).collect::<Value>(),
    })
}

fn level(at: usize) -> Value {
    let (name, [column, row], plan) = LEVELS[at];
    let letters = || (0..).zip(plan.chars().filter(|letter| !letter.is_whitespace()));
    let values = letters().map(|(_, letter)| "#RB:*".find(letter).map_or(0, |at| (at + 1).min(4)));
    let entities = letters().filter_map(|(cell, letter)| {
        let (&(_, name, uid, tile), [x, y]) = (ENTITIES.iter().find(|it| it.0 == letter)?, [cell % WIDTH, cell / WIDTH]);
        Some(json!({
            "__identifier": name, "defUid": uid, "iid": iid(at, 100 + cell), "__grid": [x, y], "__pivot": [0.5, 1],
            "px": [x * SIDE + SIDE / 2, (y + 1) * SIDE], "width": SIDE, "height": SIDE, "__tile": picture(tile), "__tags": [],
            "__smartColor": "#5BC6CC", "fieldInstances": [],
        }))
    });
    let own = [
        json!({"entityInstances": entities.collect::<Value>(), "__tilesetDefUid": null, "__tilesetRelPath": null}),
        json!({"intGridCsv": values.collect::<Value>()}),
        json!({}),
    ];
    let layers = LAYERS.into_iter().zip(own).map(|((name, kind, uid), own)| {
        let usual = json!({
            "__identifier": name, "__type": kind, "layerDefUid": uid, "levelId": 10 + at, "iid": iid(at, uid as i32),
            "__cWid": WIDTH, "__cHei": HEIGHT, "__gridSize": SIDE, "__opacity": 1, "visible": true, "seed": 1000 * (at + 1),
            "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "pxOffsetX": 0, "pxOffsetY": 0, "__tilesetDefUid": TILESET,
            "__tilesetRelPath": "burrow.png", "optionalRules": [], "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [],
            "entityInstances": [],
        });
        merged(usual, own)
    });
    json!({
        "identifier": name, "uid": 10 + at, "iid": iid(at, 0), "worldX": column * WIDTH * SIDE, "worldY": row * HEIGHT * SIDE,
        "worldDepth": 0, "pxWid": WIDTH * SIDE, "pxHei": HEIGHT * SIDE, "__bgColor": "#A5CFF0", "__smartColor": "#A5CFF0",
        "bgPivotX": 0.5, "bgPivotY": 0.5, "useAutoIdentifier": false, "fieldInstances": [], "__neighbours": [],
        "layerInstances": layers.collect::<Value>(),
    })
}
