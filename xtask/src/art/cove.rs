//! A small Tiled map of the same art, with its three tilesets, for the examples.

use std::fmt::Write;
use std::path::Path;

use anyhow::Context;
use sprigg::autotile::{Rule, Seed, SelectOptions, TerrainId, WangRule};
use sprigg::diagnostic::Text;
use sprigg::grid::{CellMap, MapCell, MapRect};
use sprigg::manifest::{Document, SpriteDocument, Tileset};
use sprigg::source::Limits;

const TILE: i32 = 16;
const AREA: MapRect = MapRect::new(MapCell::ZERO, 26, 15);
const SAND: u32 = 3;

/// The corners of the cells: `#` is grass, `.` sand and `~` shallow water.
const CORNERS: &str = "
        ~~~~~~
     ..........~~
   ...########..~
 ~..###########..   ~~~~
 ~.############..    ...~
  .#############.   ..##.
  .#############..  .###.
  .#############..  .###.
  .############...  ..#..
 ~..##########...    ...
  ....######.....~   ~~
  ~.............~
    ~........~~";

type Places = &'static [[i32; 2]];

/// Each sprite, the width and depth of the ground that it blocks, and where it stands.
const SCENERY: [(&str, [u32; 2], Places); 10] = [
    ("cottage", [46, 22], &[[120, 98]]),
    ("lighthouse", [20, 12], &[[364, 112]]),
    ("oak", [10, 6], &[[66, 92], [206, 70]]),
    ("blossom", [10, 6], &[[168, 78]]),
    ("pine", [8, 6], &[[84, 70], [46, 116]]),
    ("palm", [8, 6], &[[244, 186]]),
    ("palm-west", [8, 6], &[[52, 182]]),
    ("campfire", [12, 8], &[[148, 206]]),
    ("boat", [0, 0], &[[300, 206]]),
    ("sea-rock", [0, 0], &[[292, 48], [384, 208], [26, 220]]),
];

/// Points for a game to find: a class, a sprite and where.
const MARKERS: [(&str, &str, Places); 6] = [
    ("Hero", "knight", &[[120, 122]]),
    ("Friend", "rabbit", &[[362, 138]]),
    ("Fox", "fox", &[[224, 92], [250, 126], [204, 170], [92, 184], [56, 150]]),
    ("Flower", "red-flowers", &[[90, 108], [176, 104], [142, 150], [216, 146]]),
    ("Flower", "blue-flowers", &[[148, 106], [74, 146], [186, 150]]),
    ("Flower", "pink-flowers", &[[112, 160], [204, 102], [164, 168], [344, 128]]),
];

/// The tree's lights, and where they hang.
const LIGHTS: [(&str, [i32; 2]); 5] = [
    ("night", [8, 8]),
    ("moon", [24, 8]),
    ("beacon", [364, 61]),
    ("firelight", [148, 198]),
    ("window", [120, 99]),
];

const PROLOG: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

/// The files, made from the text of the manifests that describe the same images.
pub(super) fn files(ground: &str, paths: &str, props: &str) -> anyhow::Result<[(&'static str, String); 4]> {
    let [ground, paths, props] = [read(ground)?, read(paths)?, read(props)?];
    let (ground, paths) = (only_tileset(&ground)?, only_tileset(&paths)?);
    let (scenery, first_tiles) = scenery_tileset(&props)?;
    Ok([
        ("maps/cove.tmx", map(ground, paths, &first_tiles)?),
        ("maps/ground.tsx", grid_tileset(ground, &ground_tiles(ground)?)?),
        ("maps/paths.tsx", grid_tileset(paths, "")?),
        ("maps/scenery.tsx", scenery),
    ])
}

fn read(json: &str) -> anyhow::Result<SpriteDocument> {
    let (document, report) = Document::read(&Text::new("generated.json", json), &Limits::default());
    document.as_ref().and_then(Document::as_sprites).cloned().context(report)
}

fn only_tileset(document: &SpriteDocument) -> anyhow::Result<&Tileset> {
    document.tilesets().values().next().context("a tileset is missing")
}

fn rule(tileset: &Tileset) -> anyhow::Result<&Rule> {
    Ok(&tileset.autotiles.values().next().context("a rule is missing")?.rule)
}

fn grid_tileset(tileset: &Tileset, content: &str) -> anyhow::Result<String> {
    let (grid, texture) = (tileset.entry.grid, tileset.entry.texture.as_ref().context("no texture")?);
    let name = Path::new(texture.as_str()).file_stem().unwrap_or_default().display();
    let (count, columns, size) = (grid.cell_count(), grid.columns(), grid.extent());
    Ok(format!(
        r#"{PROLOG}
<tileset version="1.10" name="{name}" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{count}" columns="{columns}">
 <image source="../{texture}" width="{}" height="{}"/>
{content}</tileset>
"#,
        size.width, size.height
    ))
}

fn collision(rects: impl IntoIterator<Item = [u32; 4]>) -> String {
    let object = |(id, [x, y, width, height]): (u32, [u32; 4])| {
        format!(r#"<object id="{id}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
    };
    let objects: String = (1..).zip(rects).map(object).collect();
    if objects.is_empty() { objects } else { format!("<objectgroup>{objects}</objectgroup>") }
}

fn animation(frames: impl IntoIterator<Item = (u32, u128)>) -> String {
    let frame = |(tile, millis)| format!(r#"<frame tileid="{tile}" duration="{millis}"/>"#);
    let frames: String = frames.into_iter().map(frame).collect();
    if frames.is_empty() { frames } else { format!("<animation>{frames}</animation>") }
}

/// The waves, a collision box on each quarter of a tile that is water, and the Wang set.
fn ground_tiles(tileset: &Tileset) -> anyhow::Result<String> {
    use sprigg::autotile::Direction::{NorthEast, NorthWest, SouthEast, SouthWest};

    let Rule::Wang(rule) = rule(tileset)? else { anyhow::bail!("the ground's rule is not a Wang rule") };
    let mut xml = String::new();
    for tile in rule.tiles() {
        let quarters = [(NorthWest, 0, 0), (NorthEast, 8, 0), (SouthWest, 0, 8), (SouthEast, 8, 8)];
        let wet = quarters.into_iter().filter(|&(corner, ..)| tile.signature[corner].0 < SAND);
        let waves = tileset.animations.values().filter(|waves| waves.target == tile.cell);
        let steps = waves.flat_map(|waves| waves.clip.frames());
        let content = collision(wet.map(|(_, x, y)| [x, y, 8, 8]))
            + &animation(steps.map(|step| (step.frame.0, step.duration.as_millis())));
        writeln!(xml, r#" <tile id="{}" probability="{}">{content}</tile>"#, tile.cell, tile.weight)?;
    }
    Ok(xml + &wang_set(rule)?)
}

fn wang_set(rule: &WangRule) -> anyhow::Result<String> {
    let mut xml = String::from(" <wangsets>\n  <wangset name=\"ground\" type=\"corner\" tile=\"-1\">\n");
    for terrain in rule.terrains() {
        let (name, [red, green, blue, _]) = (&terrain.name, terrain.color.unwrap_or_default());
        let color = format!("#{red:02x}{green:02x}{blue:02x}");
        writeln!(xml, r#"   <wangcolor name="{name}" color="{color}" tile="-1" probability="1"/>"#)?;
    }
    for tile in rule.tiles() {
        let slots = sprigg::autotile::Direction::ALL.map(|slot| tile.signature[slot].0.to_string());
        writeln!(xml, r#"   <wangtile tileid="{}" wangid="{}"/>"#, tile.cell, slots.join(","))?;
    }
    Ok(xml + "  </wangset>\n </wangsets>\n")
}

/// A collection with a tile for each frame of each sprite, and the id of each sprite's first.
fn scenery_tileset(props: &SpriteDocument) -> anyhow::Result<(String, Vec<u32>)> {
    let (mut tiles, mut first_tiles, mut count) = (String::new(), Vec::new(), 0);
    for (name, [across, deep], _) in SCENERY {
        let sprite = props.assets().find(|asset| asset.name().as_str() == name).context(name)?;
        let (first, size) = (count, sprite.grid().cell_size());
        let steps: Vec<_> =
            sprite.clips().next().map(|clip| clip.timeline.steps().collect()).unwrap_or_default();
        let base = [(size.width - across) / 2, size.height - deep - 1, across, deep];
        let mut extras = collision((across > 0).then_some(base))
            + &animation(steps.iter().map(|step| (first + step.frame.0, step.duration.as_millis())));
        for rect in sprite.grid().rects() {
            writeln!(
                tiles,
                r#" <tile id="{count}" x="{}" y="{}" width="{}" height="{}"><image source="../{}"/>{}</tile>"#,
                rect.x,
                rect.y,
                rect.width,
                rect.height,
                sprite.texture(),
                std::mem::take(&mut extras)
            )?;
            count += 1;
        }
        first_tiles.push(first);
    }
    let xml = format!(
        r#"{PROLOG}
<tileset version="1.10" name="scenery" tilewidth="56" tileheight="80" tilecount="{count}" columns="0" objectalignment="bottom">
{tiles}</tileset>
"#
    );
    Ok((xml, first_tiles))
}

/// The art joins each terrain only to the next, so the ground falls one level at a time from what is drawn.
fn corners() -> CellMap<TerrainId> {
    let drawn = || {
        (0..).zip(CORNERS.lines()).flat_map(|(row, line)| (0..).zip(line.chars()).map(move |it| (row, it)))
    };
    CellMap::from_fn(MapRect::new(MapCell::ZERO, AREA.columns() + 1, AREA.rows() + 1), |corner| {
        let levels = drawn().map(|(row, (column, mark))| {
            let distance = corner.column.abs_diff(column).max(corner.row.abs_diff(row));
            ("~.#".find(mark).map_or(1, |index| index as u32 + 2)).saturating_sub(distance)
        });
        TerrainId(levels.fold(1, u32::max))
    })
}

fn tile_layer(id: u32, name: &str, rule: &Rule, terrain: &CellMap<TerrainId>, first_gid: u32) -> String {
    let chosen = rule.select_area(terrain, AREA, SelectOptions::new().seed(Seed(7)));
    let gids =
        CellMap::from_fn(AREA, |cell| chosen.tile(cell).map_or(0, |it| first_gid + it.cell.0).to_string());
    let rows: Vec<_> = gids.rows().map(|row| row.join(",")).collect();
    let (columns, height, csv) = (AREA.columns(), AREA.rows(), rows.join(",\n"));
    format!(
        r#" <layer id="{id}" name="{name}" width="{columns}" height="{height}">
  <data encoding="csv">
{csv}
</data>
 </layer>"#
    )
}

fn map(ground: &Tileset, paths: &Tileset, first_tiles: &[u32]) -> anyhow::Result<String> {
    let paths_gid = 1 + ground.entry.grid.cell_count();
    let scenery_gid = paths_gid + paths.entry.grid.cell_count();
    let lane = CellMap::from_fn(AREA, |cell| {
        TerrainId(matches!((cell.column, cell.row), (4..=14, 7) | (7, 6)).into())
    });
    let ground = tile_layer(1, "ground", rule(ground)?, &corners(), 1);
    let paths = tile_layer(2, "paths", rule(paths)?, &lane, paths_gid);

    let (mut scenery, mut markers, mut id) = (String::new(), String::new(), 1);
    for ((name, _, places), first) in SCENERY.into_iter().zip(first_tiles) {
        for [x, y] in places {
            let gid = scenery_gid + first;
            writeln!(scenery, r#"  <object id="{id}" name="{name}" gid="{gid}" x="{x}" y="{y}"/>"#)?;
            id += 1;
        }
    }
    for (class, name, places) in MARKERS {
        for [x, y] in places {
            let what = format!(r#"name="island:{name}" type="{class}""#);
            writeln!(markers, r#"  <object id="{id}" {what} x="{x}" y="{y}"><point/></object>"#)?;
            id += 1;
        }
    }
    let mut lights = String::new();
    for (id, (name, [x, y])) in (id + 1..).zip(LIGHTS) {
        let which = format!(r#"<properties><property name="light" value="island:{name}"/></properties>"#);
        writeln!(lights, r#"  <object id="{id}" type="Light" x="{x}" y="{y}">{which}<point/></object>"#)?;
    }
    let (columns, rows, next) = (AREA.columns(), AREA.rows(), id + 1 + LIGHTS.len());
    let [red, green, blue, _] = super::palette::DEEP.0;
    Ok(format!(
        r##"{PROLOG}
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{columns}" height="{rows}" tilewidth="{TILE}" tileheight="{TILE}" infinite="0" backgroundcolor="#{red:02x}{green:02x}{blue:02x}" nextlayerid="6" nextobjectid="{next}">
 <properties><property name="shadows" value="scenery"/></properties>
 <tileset firstgid="1" source="ground.tsx"/>
 <tileset firstgid="{paths_gid}" source="paths.tsx"/>
 <tileset firstgid="{scenery_gid}" source="scenery.tsx"/>
{ground}
{paths}
 <objectgroup id="3" name="scenery">
{scenery} </objectgroup>
 <objectgroup id="4" name="markers">
{markers}  <object id="{id}" type="Sandbar" x="274" y="114" width="44" height="12"/>
 </objectgroup>
 <objectgroup id="5" name="lights">
{lights} </objectgroup>
</map>
"##
    ))
}
