//! Lays the ground and path tiles out on their textures and writes their rules.

use super::canvas::{Canvas, Point};
use super::json::{self, array, cell, member, object, text};
use super::palette::{Color, DEEP, GRASS, LAGOON, SAND, SHALLOWS, SHELF};
use super::terrain::{self, Border, TILE};

const TERRAINS: [(&str, Color); 4] =
    [("deep water", DEEP), ("shallow water", SHALLOWS), ("sand", SAND), ("grass", GRASS)];
const GROUND_COLUMNS: usize = 24;

const WAVELET: &str = "
    ......... ......... ......... ...tt.... ....tt... ......... ......... .........
    ......... ...TT.... ..TttT... .TT..TT.. ..TT..TT. ....TTT.. ......... .........
    ...TT.... .TT..TT.. TT....TT. T......T. .T......T ..TT...TT .....TT.. .........";
const GLINT: &str = "
    ..... ..... ..... ..l.. ..... ..... ..... .....
    ..... ..... ..l.. ..w.. ..l.. ..... ..... .....
    ..... ..l.. .lwl. lwwwl .lwl. ..l.. ..... .....
    ..... ..... ..l.. ..w.. ..l.. ..... ..... .....
    ..... ..... ..... ..l.. ..... ..... ..... .....";

/// What may lie on a full tile of sand or grass: terrain, weight, place and pixel map.
const DETAILS: [(usize, u32, Point, &str); 13] = [
    (3, 6, (3, 4), "A...... ....... .....A. ....... ....... ..A...."),
    (3, 4, (6, 9), ".AAA... A...AA."),
    (3, 1, (6, 6), ".pPp. pPpPp pPpPp .qqq. .AAA."),
    (3, 1, (5, 5), "..o.. ooooo .oOo. .OAO. .A.A."),
    (3, 1, (8, 4), "wg... GG... AA..g ....A"),
    (4, 8, (2, 3), "3...3 .3.3. .3.3."),
    (4, 8, (8, 9), "..3.. 3.3.3 .333."),
    (4, 6, (3, 5), ".......1.1 ........1. .......... .......... 1.1....... .1........"),
    (4, 6, (4, 2), "3....... 3.3..... ........ ........ ........ .......3 .....3.3"),
    (4, 2, (3, 3), ".w....... wyw...... .w....... .3....... .......w. ......wyw .......w. .......3."),
    (4, 2, (7, 7), "....y. ....3. y..... 3..y.. ...3.."),
    (4, 1, (4, 8), ".p. pqp .p. 343"),
    (4, 2, (9, 2), ".11.. 1331. .3311 ...33"),
];

struct Tile {
    name: String,
    /// The terrains at the north-east, south-east, south-west and north-west corners.
    corners: [usize; 4],
    weight: u32,
    frames: Vec<Canvas>,
    frame_ms: u32,
}

fn full_tiles() -> Vec<Tile> {
    let tile = |name: String, terrain: usize, weight, frames| Tile {
        name,
        corners: [terrain; 4],
        weight,
        frames,
        frame_ms: 260,
    };
    let color = |terrain: usize| TERRAINS[terrain - 1].1;
    let mut tiles = Vec::new();
    for (terrain, weight) in [(1, 26), (2, 14), (3, 12), (4, 30)] {
        tiles.push(tile(String::new(), terrain, weight, vec![terrain::plain(color(terrain), None, (0, 0))]));
    }
    for (terrain, water, swaps) in
        [(1, "deep", &[][..]), (2, "shallow", &[(SHELF, LAGOON), (SHALLOWS, LAGOON)])]
    {
        let sparkles = [
            ("wavelet-a", 4, WAVELET, (1, 2), 0),
            ("wavelet-b", 4, WAVELET, (6, 11), 3),
            ("wavelet-c", 4, WAVELET, (3, 7), 5),
            ("glint-a", 1, GLINT, (9, 3), 2),
            ("glint-b", 1, GLINT, (2, 9), 6),
        ];
        for (name, weight, maps, at, phase) in sparkles {
            let mut frames = Canvas::strip(maps);
            frames.rotate_left(phase);
            let draw = |frame: &Canvas| terrain::plain(color(terrain), Some(&frame.recolored(swaps)), at);
            tiles.push(tile(format!("{water}-{name}"), terrain, weight, frames.iter().map(draw).collect()));
        }
    }
    for (terrain, weight, at, map) in DETAILS {
        let picture = terrain::plain(color(terrain), Some(&Canvas::parse(map)), at);
        tiles.push(tile(String::new(), terrain, weight, vec![picture]));
    }
    tiles
}

fn border_tiles() -> Vec<Tile> {
    let mut tiles = Vec::new();
    for (lower, name, count, frame_ms) in [(3, "bank", 1, 0), (1, "shelf", 4, 520), (2, "shore", 8, 260)] {
        for (variant, swell) in ["a", "b"].into_iter().zip(terrain::SWELLS) {
            for bits in 1..15 {
                let border = Border { corners: bits, swell };
                let draw = |frame: u8| match (lower, f32::from(frame) / f32::from(count)) {
                    (1, time) => terrain::shelf(border, time),
                    (2, time) => terrain::shore(border, time),
                    _ => terrain::bank(border),
                };
                tiles.push(Tile {
                    name: format!("{name}-{bits:02}{variant}"),
                    corners: [0, 1, 2, 3].map(|bit| lower + usize::from(bits >> bit & 1)),
                    weight: 1,
                    frames: (0..count).map(draw).collect(),
                    frame_ms,
                });
            }
        }
    }
    tiles
}

/// The ground's texture and its manifest entry.
pub(super) fn ground() -> (Canvas, String) {
    let (mut cells, mut rules, mut animations) = (Vec::new(), Vec::new(), Vec::new());
    for tile in full_tiles().into_iter().chain(border_tiles()) {
        let first = cells.len();
        let [ne, se, sw, nw] = tile.corners;
        let weight = if tile.weight == 1 { String::new() } else { format!(r#", "weight": {}"#, tile.weight) };
        rules.push(format!(
            r#"{{"cell": {}, "wang": [0, {ne}, 0, {se}, 0, {sw}, 0, {nw}]{weight}}}"#,
            cell(first)
        ));
        cells.extend(tile.frames);
        if cells.len() > first + 1 {
            let clip = json::looping(first..cells.len(), tile.frame_ms);
            animations
                .push(member(&tile.name, object([member("target", cell(first))].into_iter().chain(clip))));
        }
    }
    let terrains = TERRAINS.iter().enumerate().map(|(index, (name, color))| {
        let (id, [red, green, blue, _], plain) = (index + 1, color.0, cell(index));
        let color = format!("#{red:02x}{green:02x}{blue:02x}");
        format!(r#"{{"id": {id}, "name": "{name}", "color": "{color}", "representative": {plain}}}"#)
    });
    let rule = [
        text("description", "Each terrain borders the next: deep water, shallow water, sand, grass."),
        text("type", "wang-corner"),
        member(
            "slot_order",
            r#"["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"]"#,
        ),
        member("terrains", array(terrains)),
        member("tiles", array(rules)),
    ];
    let (texture, grid) = lay_out(&cells, GROUND_COLUMNS);
    let entry = [
        text("description", "Sea, beach and meadow. An animated tile is followed by its other frames."),
        text("texture", "textures/ground.png"),
        grid,
        member("autotiles", object([member("ground", object(rule))])),
        member("animations", object(animations)),
    ];
    (texture, member("ground", object(entry)))
}

/// The paths' texture and their manifest entry.
pub(super) fn paths() -> (Canvas, String) {
    let cells: Vec<_> = (0..16).map(terrain::path).collect();
    let rule = [
        text("description", "A path joins the paths beside it."),
        text("type", "four-neighbor"),
        member("bit_order", r#"["north", "east", "south", "west"]"#),
        member("cases", object((0..cells.len()).map(|mask| member(&mask.to_string(), cell(mask))))),
    ];
    let (texture, grid) = lay_out(&cells, 4);
    let entry = [
        text("description", "Earth paths on a transparent ground, to lay over grass."),
        text("texture", "textures/paths.png"),
        grid,
        member("autotiles", object([member("paths", object(rule))])),
    ];
    (texture, member("paths", object(entry)))
}

fn lay_out(cells: &[Canvas], columns: usize) -> (Canvas, String) {
    let rows = cells.len().div_ceil(columns);
    let mut texture = Canvas::new(columns as i32 * TILE, rows as i32 * TILE);
    for (index, tile) in cells.iter().enumerate() {
        texture.stamp(((index % columns) as i32 * TILE, (index / columns) as i32 * TILE), tile);
    }
    (texture, json::grid((0, 0), (TILE, TILE), rows, columns))
}
