//! Each rule of a sprite document, broken alone, gives one problem in the right place.
#![cfg(test)]

use sprigg_manifest::codes as c;
use sprigg_source::codes::LIMIT_EXCEEDED;

use crate::support::{Case, FULL, check_cases, edited, load, tree};

fn check(name: &str, cases: &[Case]) {
    check_cases(name, "a.json", FULL, cases);
}

#[test]
#[rustfmt::skip]
fn the_root() {
    check("sprite_root", &[
        ("$schema", c::MISSING_KEY, "$", "`$schema`"),
        ("$schema=\"\"", c::EMPTY_VALUE, "", "empty"),
        ("version", c::MISSING_KEY, "$", "`version`"),
        ("version=2.0", c::WRONG_TYPE, "", "`\"2.0\"`"),
        ("version=\"2.1\"", c::UNSUPPORTED_VERSION, "", "`2.1`"),
        ("version=1", c::UNSUPPORTED_VERSION, "", "`1`"),
        ("asset_class", c::MISSING_KEY, "$", "`asset_class`"),
        ("asset_class=\"sprite_tileset\"", c::INVALID_VALUE, "", "did you mean `sprite-tileset`"),
        ("asset_class>assetClass", c::UNKNOWN_KEY, "assetClass", "did you mean `asset_class`"),
        ("description=\"x\"", c::UNKNOWN_KEY, "", "the root has no description"),
        ("sprites>sprits", c::UNKNOWN_KEY, "sprits", "did you mean `sprites`"),
        ("sprites={}", c::EMPTY_VALUE, "", "leave the key out"),
        ("sprites=[]", c::WRONG_TYPE, "", "expected an object"),
        ("shader=null", c::WRONG_TYPE, "", "leave the key out"),
        ("defaults.tileset", c::MISSING_KEY, "defaults", "`tileset`"),
        ("defaults.sprite.pivot.x=1.01", c::OUT_OF_RANGE, "", "0 to 1"),
        ("defaults.sprite.pivot.y=-0.1", c::OUT_OF_RANGE, "", "0 to 1"),
        ("defaults.sprite.pivot.y=1e999", c::OUT_OF_RANGE, "", "out of range"),
        ("texture", c::NO_TEXTURE, "HERO", "add `texture`"),
        ("texture>textrue", c::UNKNOWN_KEY, "textrue", "did you mean `texture`"),
        ("sprites & tilesets", c::MISSING_KEY, "$", "`sprites` or `tilesets`"),
        ("version=\"1.0\" & asset_class & defaults & images=[]", c::UNSUPPORTED_VERSION, "", "`1.0`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn names_and_paths() {
    check("names_and_paths", &[
        ("namespace=\"My Game\"", c::INVALID_NAME, "", "try `my_game`"),
        ("namespace=\".a\"", c::INVALID_NAME, "", "try `a`"),
        ("HERO>bigHero", c::INVALID_NAME, "sprites.bigHero", "try `big_hero`"),
        ("HERO>a.b", c::INVALID_NAME, "sprites[\"a.b\"]", "try `a_b`"),
        ("HERO.views.arms>_x", c::INVALID_NAME, "HERO.views._x", "try `x`"),
        ("shader=\"images\"", c::INVALID_NAME, "", "namespace:name"),
        ("shader=\"a:b:c\"", c::INVALID_NAME, "", "not a valid id"),
        (r#"texture="textures\\a.png""#, c::INVALID_PATH, "", "try `textures/a.png`"),
        (r#"texture="textures\ground.png""#, c::JSON_SYNTAX, "", "`textures/ground.png`"),
        (r#"texture="C:\\game\\graphics\\a.png""#, c::INVALID_PATH, "", "try `a.png`"),
        ("texture=\"/a.png\"", c::INVALID_PATH, "", "absolute"),
        ("texture=\"a:b.png\"", c::INVALID_PATH, "", "colon"),
        ("texture=\"../textures/a.png\"", c::INVALID_PATH, "", "try `textures/a.png`"),
        ("GROUND.texture=\"\"", c::EMPTY_VALUE, "", "empty"),
    ]);
}

#[test]
#[rustfmt::skip]
fn grids_cells_and_views() {
    check("grids", &[
        ("HERO.grid", c::MISSING_KEY, "HERO", "`grid`"),
        ("HERO.grid.spacing", c::MISSING_KEY, "HERO.grid", "`spacing`"),
        ("HERO.grid.columns>colums", c::UNKNOWN_KEY, "HERO.grid.colums", "did you mean `columns`"),
        ("HERO.grid.columns>cols", c::UNKNOWN_KEY, "HERO.grid.cols", "did you mean `columns`"),
        ("HERO.grid.margin=1", c::UNKNOWN_KEY, "", "a grid takes `origin`"),
        ("HERO.grid.frame.width=16.0", c::NOT_AN_INTEGER, "", "write `16`"),
        ("HERO.grid.rows=1e1", c::NOT_AN_INTEGER, "", "write `10`"),
        ("HERO.grid.rows=\"3\"", c::WRONG_TYPE, "", "remove the quotes"),
        ("HERO.grid.rows=0", c::OUT_OF_RANGE, "", "at least 1"),
        ("HERO.grid.frame.height=0", c::OUT_OF_RANGE, "", "at least 1"),
        ("HERO.grid.origin.x=-1", c::OUT_OF_RANGE, "", "at least 0"),
        ("HERO.grid.spacing.y=4294967296", c::OUT_OF_RANGE, "", "4294967295"),
        ("HERO.grid.rows=18446744073709551616", c::OUT_OF_RANGE, "", "18446744073709551615"),
        ("HERO.grid.rows=18446744073709551615", c::GRID_TOO_LARGE, "HERO.grid", "536870911"),
        ("HERO.grid.rows=134217728", c::GRID_TOO_LARGE, "HERO.grid", "536870911"),
        ("HERO.grid.rows=125000000", LIMIT_EXCEEDED, "HERO.grid", "`grid_cells`"),
        ("HERO.grid.frame.width=4294967295", c::GRID_TOO_LARGE, "HERO.grid", "needs an image"),
        ("HERO.grid.cell_order=\"column-major\"", c::INVALID_VALUE, "", "`row-major`"),
        ("HERO.orientations.prone=3", c::INVALID_CELL, "", "{\"index\": 3}"),
        ("HERO.orientations.prone={}", c::INVALID_CELL, "", "needs `index`"),
        ("HERO.orientations.prone.index=1", c::INVALID_CELL, "HERO.orientations.prone", "both"),
        ("HERO.orientations.prone.row", c::INVALID_CELL, "HERO.orientations.prone", "needs `row`"),
        ("HERO.orientations.prone.column>col", c::UNKNOWN_KEY, "HERO.orientations.prone.col", "`column`"),
        ("HERO.orientations.prone.row=3", c::CELL_OUTSIDE_GRID, "", "rows 0 to 2"),
        ("HERO.orientations.prone.column=4", c::CELL_OUTSIDE_GRID, "", "columns 0 to 3"),
        ("HERO.views.arms.rows=3", c::VIEW_OUTSIDE_GRID, "", "row 3"),
        ("HERO.views.arms.column=18446744073709551615", c::VIEW_OUTSIDE_GRID, "", "columns 0 to 3"),
        ("HERO.views.arms.columns=0", c::OUT_OF_RANGE, "", "at least 1"),
        ("HERO.views={}", c::EMPTY_VALUE, "", "add a view"),
        ("HERO.description=\"\"", c::EMPTY_VALUE, "", "empty"),
    ]);
}

#[test]
#[rustfmt::skip]
fn clips_and_profiles() {
    check("clips", &[
        ("HERO.animations.walk.frames=[]", c::EMPTY_VALUE, "", "add a frame"),
        ("HERO.animations.walk.loop=1", c::WRONG_TYPE, "", "`true` or `false`"),
        ("HERO.animations.walk.target={\"index\":0}", c::UNKNOWN_KEY, "", "only a tileset"),
        ("HERO.animations.walk.frames[0].cell.index=12", c::CELL_OUTSIDE_GRID, "", "cells 0 to 11"),
        ("HERO.animations.walk.frames[1].duration_ms=0", c::OUT_OF_RANGE, "", "at least 1"),
        ("HERO.animations.walk.frames[1].duration_ms=9223372036854775808", c::OUT_OF_RANGE, "", "9223372036854775807"),
        ("GROUND.animations.wave.target", c::MISSING_KEY, "GROUND.animations.wave", "`target`"),
        ("GROUND.animations.wave.target={\"row\":1,\"column\":1}", c::DUPLICATE_TARGET, "", "cell 6"),
        ("GROUND.animation_profile=\"walker\"", c::UNKNOWN_KEY, "", "only a sprite"),
        ("HERO.autotiles={}", c::UNKNOWN_KEY, "", "only a tileset"),
        ("HERO.animation_profile=\"wlaker\"", c::UNKNOWN_PROFILE, "", "did you mean `walker`"),
        ("animation_profiles", c::UNKNOWN_PROFILE, "HERO.animation_profile", "its own document"),
        ("WALKER>Walker", c::INVALID_NAME, "animation_profiles.Walker", "try `walker`"),
        ("WALKER.facings={}", c::EMPTY_VALUE, "", "add a facing"),
        ("WALKER.clips.walk.columns=[]", c::EMPTY_VALUE, "", "add a column"),
        ("WALKER.clips.walk.columns[1]=3", c::REPEATED_VALUE, "", "column `3`"),
        ("WALKER.clips.walk.columns[1]=4", c::PROFILE_OUTSIDE_GRID, "HERO.animation_profile", "column 4"),
        ("WALKER.facings.north=2", c::PROFILE_OUTSIDE_GRID, "HERO.animation_profile", "facing `north` is on row 3"),
        ("WALKER.facings.north=18446744073709551615", c::PROFILE_OUTSIDE_GRID, "HERO.animation_profile", "row 18446744073709551616"),
    ]);
}

#[test]
#[rustfmt::skip]
fn autotile_rules() {
    check("autotiles", &[
        ("COAST.type=\"wang_corner\"", c::INVALID_VALUE, "", "did you mean `wang-corner`"),
        ("COAST.type", c::MISSING_KEY, "COAST", "`type`"),
        ("COAST.type=\"wang-edge\"", c::INVALID_SIGNATURE, "", "did you mean `wang-corner`"),
        ("COAST.cases={}", c::UNKNOWN_KEY, "", "only `four-neighbor`"),
        ("COAST.slot_order[2]=\"west\"", c::INVALID_SLOT_ORDER, "", "\"north\", \"north_east\""),
        ("COAST.slot_order=[\"north\"]", c::INVALID_SLOT_ORDER, "", "eight"),
        ("COAST.terrains=[]", c::EMPTY_VALUE, "", "add a terrain"),
        ("COAST.terrains[1].id=1", c::REPEATED_VALUE, "", "terrain id `1`"),
        ("COAST.terrains[1].id=0", c::OUT_OF_RANGE, "", "at least 1"),
        ("COAST.terrains[1].id=7", c::UNKNOWN_TERRAIN, "COAST.tiles[1].wang[3]", "terrain 2"),
        ("COAST.terrains[0].color=\"#fc0\"", c::INVALID_VALUE, "", "#RRGGBB"),
        ("COAST.terrains[0].color=\"#+12345\"", c::INVALID_VALUE, "", "#RRGGBB"),
        ("COAST.terrains[0].probability=0", c::OUT_OF_RANGE, "", "above 0"),
        ("COAST.terrains[0].representative.index=10", c::CELL_OUTSIDE_GRID, "", "0 to 9"),
        ("COAST.tiles=[]", c::EMPTY_VALUE, "", "add a tile"),
        ("COAST.tiles[0].wang=[1,1,1,1]", c::INVALID_SIGNATURE, "", "has 4"),
        ("COAST.tiles[0].wang[2]=1", c::INVALID_SIGNATURE, "", "`east` slot"),
        ("COAST.tiles[0].weight=1e-999", c::OUT_OF_RANGE, "", "above 0"),
        ("FENCE.type=\"four-neighbour\"", c::INVALID_VALUE, "", "did you mean `four-neighbor`"),
        ("FENCE={}", c::MISSING_KEY, "", "`type`"),
        ("FENCE.tiles=[]", c::UNKNOWN_KEY, "", "only `wang-corner`"),
        ("FENCE.bit_order=[]", c::EMPTY_VALUE, "", "add a direction"),
        ("FENCE.bit_order[1]=\"west\"", c::REPEATED_VALUE, "", "`west`"),
        ("FENCE.bit_order[1]=\"north_east\"", c::INVALID_VALUE, "", "`eight-neighbor`"),
        ("FENCE.bit_order[1]=\"up\"", c::INVALID_VALUE, "", "not a direction"),
        ("FENCE.cases={}", c::EMPTY_VALUE, "", "add a case"),
        ("FENCE.cases.3>4", c::INVALID_MASK, "FENCE.cases.4", "end at 3"),
        ("FENCE.cases.3>03", c::INVALID_MASK, "FENCE.cases.03", "write `\"3\"`"),
        ("FENCE.cases.3>+3", c::INVALID_MASK, "FENCE.cases[\"+3\"]", "write `\"3\"`"),
        ("FENCE.cases.3>x", c::INVALID_MASK, "FENCE.cases.x", "0 to 3"),
    ]);
}

#[test]
fn what_the_format_allows_passes() {
    let cases: [&[&str]; 9] = [
        &["defaults.sprite.pivot.x=1.00000001"],
        &["HERO>9-lives_", "sprites.9-lives_.grid.origin.x=-0"],
        &["WALKER.facings.north=0"],
        &["COAST.terrains[1].name=\"Wet sand\"", "COAST.tiles[1].wang=[0,0,0,0,0,0,0,0]"],
        &["COAST.tiles[1]={\"cell\":{\"index\":3},\"wang\":[0,1,0,1,0,1,0,1]}"],
        &["COAST.type=\"wang-edge\"", "COAST.tiles=[{\"cell\":{\"index\":3},\"wang\":[1,0,2,0,0,0,1,0]}]"],
        &["FENCE.type=\"eight-neighbor\"", "FENCE.bit_order[0]=\"south_west\""],
        &["tilesets", "shader"],
        &["sprites", "animation_profiles", "texture=\"a..b/never opened.png\""],
    ];
    for edits in cases {
        let (batch, report) = load(&tree(edited(edits)));
        assert!(report.is_empty() && batch.entries().count() > 0, "{edits:?}\n{report}");
    }
}

#[test]
fn an_unused_profile_need_fit_nothing() {
    let (_, report) =
        load(&tree(edited(&["HERO.animation_profile", "WALKER.facings.north=18446744073709551615"])));
    assert_eq!(report.codes(), [c::UNUSED_PROFILE]);
}

#[test]
fn a_grid_with_broken_pixels_still_bounds_its_cells() {
    let (_, report) = load(&tree(edited(&["HERO.grid.frame.width=16.0", "HERO.orientations.prone.row=9"])));
    assert_eq!(report.codes(), [c::NOT_AN_INTEGER, c::CELL_OUTSIDE_GRID]);
}
