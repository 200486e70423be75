//! Wang sets of every age.

use sprigg_autotile::{Rule, WangKind, WangRule};
use sprigg_grid::{CellIndex, TileFlip};
use sprigg_import::{ImportedTileset, codes};

use crate::fixtures::{open_tileset, tileset, tree};

fn rule(imported: &ImportedTileset) -> &WangRule {
    let Some(Rule::Wang(rule)) = imported.tileset.rule(&imported.wang_sets[0].rule) else { panic!() };
    rule
}

fn signatures(imported: &ImportedTileset) -> Vec<[u32; 8]> {
    rule(imported).tiles().iter().map(|tile| tile.signature.0.map(|id| id.0)).collect()
}

/// A set of two colours, whose probabilities are 1 and a half, with a tile for each of `ids`.
fn set(kind: &str, ids: &[&str], beside: &str) -> ImportedTileset {
    let tiles =
        ids.iter().enumerate().map(|(id, wang)| format!(r#"<wangtile tileid="{id}" wangid="{wang}"/>"#));
    let tiles = tiles.collect::<Vec<_>>().concat();
    let colors = r#"<wangcolor name="sand"/><wangcolor name="sea" probability="0.5"/>"#;
    tileset(&format!(
        r#"{beside}<wangsets><wangset name="s" type="{kind}">{colors}{tiles}</wangset></wangsets>"#
    ))
}

fn json(members: &str) -> ImportedTileset {
    open_tileset(&tree(format!(r#"{{"tilewidth":8,"tileheight":8,"image":"ground.png",{members}}}"#)), "main")
        .unwrap()
}

#[test]
fn eight_numbers_go_clockwise_from_the_top_edge() {
    use sprigg_autotile::Direction::{North, NorthEast, NorthWest, West};
    let imported = set("mixed", &["1,2,0,0,0,0,2,1"], "");
    let (signature, terrains) = (rule(&imported).tiles()[0].signature, rule(&imported).terrains());
    assert_eq!([North, NorthEast, West, NorthWest].map(|slot| signature[slot].0), [1, 2, 2, 1]);
    assert_eq!((terrains[0].id.0, &*terrains[0].name), (1, "sand"));
}

#[test]
fn an_old_id_has_its_lowest_digit_first() {
    assert_eq!(signatures(&set("corner", &["0x20101010"], "")), [[0, 1, 0, 1, 0, 1, 0, 2]]);
}

#[test]
fn old_corner_and_edge_colors_each_count_from_one() {
    let xml = tileset(
        r#"<wangsets><wangset name="s"><wangcornercolor name="grass"/><wangcornercolor name="rock"/>
        <wangedgecolor name="road"/><wangtile tileid="0" wangid="0x2011"/></wangset></wangsets>"#,
    );
    let json = json(
        r#""wangsets":[{"name":"s","cornercolors":[{"name":"grass"},{"name":"rock"}],"edgecolors":[{"name":"road"}],
        "wangtiles":[{"tileid":0,"wangid":[1,1,0,2,0,0,0,0],"hflip":false}]}]"#,
    );
    let names = signatures(&xml)[0]
        .map(|id| id.checked_sub(1).map_or("", |at| &rule(&xml).terrains()[at as usize].name));
    assert_eq!(names, ["road", "grass", "", "rock", "", "", "", ""]);
    assert_eq!((rule(&xml).kind(), rule(&xml)), (WangKind::Mixed, rule(&json)));
}

#[test]
fn old_terrains_go_in_reading_order() {
    let xml = tileset(
        r#"<terraintypes><terrain name="a" tile="3"/><terrain name="b"/></terraintypes><tile id="3" terrain="0,0,,1"/>"#,
    );
    let json = json(
        r#""terrains":[{"name":"a","tile":3},{"name":"b","tile":-1}],"tiles":{"3":{"terrain":[0,0,-1,1]}}"#,
    );
    assert_eq!(signatures(&xml), [[0, 1, 0, 2, 0, 0, 0, 1]]);
    assert_eq!((rule(&xml).kind(), rule(&xml)), (WangKind::Corner, rule(&json)));
}

#[test]
fn a_tile_of_probability_zero_is_no_candidate_but_keeps_its_terrain() {
    let imported = set("corner", &["0,1,0,1,0,1,0,1"; 2], r#"<tile id="0" probability="0"/>"#);
    let [only] = rule(&imported).tiles() else { panic!() };
    assert_eq!((only.cell, only.weight), (CellIndex(1), 1.0));
    assert_eq!(imported.wang_sets[0].labels[0], (CellIndex(0), only.signature));
}

#[test]
fn a_weight_is_the_tiles_probability_times_that_of_each_slot() {
    let imported = set("mixed", &["2,2,1,0,0,2,0,0"], r#"<tile id="0" probability="3"/>"#);
    assert_eq!(rule(&imported).tiles()[0].weight, 3.0 / 8.0);
}

#[test]
fn transformations_add_variants_with_their_ids_moved() {
    let variants = |allowed: &str| {
        let imported = set("edge", &["1,0,2,0,0,0,0,0"], allowed);
        let flips: Vec<_> = rule(&imported).tiles().iter().map(|tile| tile.flip).collect();
        flips.into_iter().zip(signatures(&imported)).skip(1).collect::<Vec<_>>()
    };
    assert_eq!(variants(""), []);
    assert_eq!(
        variants(r#"<transformations hflip="1"/>"#),
        [(TileFlip::HORIZONTAL, [1, 0, 0, 0, 0, 0, 2, 0])]
    );
    assert_eq!(variants(r#"<transformations vflip="1"/>"#), [(TileFlip::VERTICAL, [0, 0, 2, 0, 1, 0, 0, 0])]);
    assert_eq!(
        variants(r#"<transformations rotate="1"/>"#)[0],
        (TileFlip::CLOCKWISE, [0, 0, 1, 0, 2, 0, 0, 0])
    );
    assert_eq!(variants(r#"<transformations rotate="1" hflip="1" vflip="1"/>"#).len(), 7);
}

#[test]
fn a_plain_tile_that_fits_always_wins_if_preferred() {
    let facing_east = |prefer: u8| {
        let allowed = format!(r#"<transformations hflip="1" preferuntransformed="{prefer}"/>"#);
        let imported = set("edge", &["0,0,1,0,0,0,0,0", "0,0,0,0,0,0,1,0"], &allowed);
        let fits =
            rule(&imported).tiles().iter().filter(|tile| tile.signature == [0, 0, 1, 0, 0, 0, 0, 0].into());
        fits.map(|tile| (tile.cell.0, tile.flip)).collect::<Vec<_>>()
    };
    assert_eq!(facing_east(1), [(0, TileFlip::NONE)]);
    assert_eq!(facing_east(0), [(0, TileFlip::NONE), (1, TileFlip::HORIZONTAL)]);
}

#[test]
fn sloppy_sets_keep_what_makes_sense() {
    let imported = set("corner", &["1,1,1,1,1,1,1,1", "0,9,0,0,0,0,0,0", "0,0,0,0,0,0,0,0"], "");
    assert_eq!(
        (signatures(&imported), imported.warnings.codes()),
        (vec![[0, 1, 0, 1, 0, 1, 0, 1]], vec![codes::ODD_TILED])
    );
    let twice = tileset(r#"<wangsets><wangset name="a"/><wangset name="a"/><wangset/></wangsets>"#);
    assert!(twice.tileset.rules().map(|(name, _)| name).eq(["a", "a-2", "set-3"]));
}
