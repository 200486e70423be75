use std::fs;
use std::process::Command;

use sprigg::grid::{PixelPoint, PixelSize};
use sprigg::pixels::{Color, Image};
use sprigg_testing::{assert_same_picture, corpus};
use tempfile::TempDir;

use crate::{has_gl, picture, run, sprigg};

const ISLAND: &str =
    "autotile graphics --asset punyworld:overworld --rule overworld --terrain island/terrain.csv --seed 7";

#[test]
fn the_corpus_island_has_the_reference_cells() {
    let Some(folder) = corpus().map(|corpus| corpus.join("manifest-2.0")) else { return };
    let (cells, _) = run(&mut sprigg(&folder, ISLAND), 0);
    assert_eq!(cells, fs::read_to_string(folder.join("island/cells-seed-7.csv")).unwrap());
}

#[test]
fn a_baked_corpus_tree_gives_the_reference_cells_and_pictures() {
    let Some(folder) = corpus().map(|corpus| corpus.join("manifest-2.0")) else { return };
    let scratch = tempfile::tempdir().unwrap();
    let [pack, out] = ["game.sprigg", "island.png"].map(|name| scratch.path().join(name));
    run(sprigg(&folder, "bake graphics --out").arg(&pack), 0);
    let backends = ["soft"].into_iter().chain(has_gl().then_some("gl"));
    for (backend, time) in backends.flat_map(|backend| [(backend, "0"), (backend, "500")]) {
        let mut command = sprigg(&folder, &ISLAND.replace("graphics", ""));
        let (cells, _) =
            run(command.arg(&pack).args(["--backend", backend, "--time", time, "--out"]).arg(&out), 0);
        assert_eq!(cells, fs::read_to_string(folder.join("island/cells-seed-7.csv")).unwrap());
        assert_same_picture(
            &picture(&out),
            &picture(&folder.join(format!("island/seed-7-at-{time}ms.png"))),
            1,
        );
    }
}

#[test]
fn the_corpus_island_matches_the_reference_pictures() {
    let Some(folder) = corpus().map(|corpus| corpus.join("manifest-2.0")) else { return };
    let scratch = tempfile::tempdir().unwrap();
    let out = scratch.path().join("island.png");
    let backends = ["soft"].into_iter().chain(has_gl().then_some("gl"));
    for (backend, time) in backends.flat_map(|backend| [(backend, "0"), (backend, "500")]) {
        run(sprigg(&folder, ISLAND).args(["--backend", backend, "--time", time, "--out"]).arg(&out), 0);
        assert_same_picture(
            &picture(&out),
            &picture(&folder.join(format!("island/seed-7-at-{time}ms.png"))),
            1,
        );
    }
}

/// Two 3 x 5 tiles, which do not divide a piece, with a pivot that must not move them.
const TILESET: &str = r#"{
  "$schema": "sprite-tileset.schema.json", "asset_class": "sprite-tileset", "version": "2.0", "namespace": "farm",
  "defaults": {"sprite": {"pivot": {"x": 0.5, "y": 1}}, "tileset": {"pivot": {"x": 0.25, "y": 1}}},
  "tilesets": {"soil": {
    "texture": "soil.png",
    "grid": {"origin": {"x": 0, "y": 0}, "frame": {"width": 3, "height": 5}, "spacing": {"x": 0, "y": 0},
             "rows": 1, "columns": 2, "cell_order": "row-major"},
    "autotiles": {"field": {
      "type": "wang-corner", "slot_order": ["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"],
      "terrains": [{"id": 1, "name": "mud"}, {"id": 2, "name": "clay"}],
      "tiles": [{"cell": {"index": 0}, "wang": [0, 1, 0, 1, 0, 1, 0, 1]},
                {"cell": {"index": 1}, "wang": [0, 2, 0, 2, 0, 2, 0, 2]}]
    }}
  }}
}"#;

fn texel(at: PixelPoint) -> Color {
    Color::rgb(at.x as u8 * 40, at.y as u8 * 50, 7)
}

struct Farm(TempDir);

impl Farm {
    fn new() -> Self {
        let farm = Self(tempfile::tempdir().unwrap());
        fs::create_dir(farm.0.path().join("graphics")).unwrap();
        farm.write(
            "graphics/graphics-manifests.json",
            r#"{"$schema": "index.schema.json", "version": "2.0", "manifests": ["farm.json"]}"#,
        );
        farm.write("graphics/farm.json", TILESET);
        farm.write(
            "graphics/soil.png",
            sprigg::import::encode_png(&Image::from_fn(PixelSize::new(6, 5), texel)).unwrap(),
        );
        farm.write("terrain.csv", "1,1,2,2\n1,1,2,2\n");
        farm
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(path), content).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        sprigg(self.0.path(), &format!("autotile {arguments}"))
    }

    #[track_caller]
    fn assert_refuses(&self, arguments: &str, words: &[&str]) {
        let (out, err) = run(&mut self.command(arguments), 1);
        assert!(
            out.is_empty() && words.iter().all(|word| err.contains(word)),
            "{words:?} are not all in:\n{err}"
        );
    }
}

const FIELD: &str = "--asset farm:soil --rule field --terrain terrain.csv";

#[test]
fn gaps_print_as_minus_one_with_a_warning_for_each_cause() {
    let farm = Farm::new();
    farm.write("terrain.csv", "1,1,2,2,9\n1,1,2,2,9\n1,1,2,2,2\n");
    let (cells, warnings) = run(&mut farm.command(FIELD), 0);
    assert_eq!(cells, "0,-1,1,-1\n0,-1,1,-1\n");
    let warnings: Vec<_> = warnings.lines().collect();
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(
        warnings[0].contains("does not declare terrain 9, first used at row 1, column 5"),
        "{warnings:?}"
    );
    assert!(warnings[1].contains("2 of 8 tiles as -1; at row 1, column 2"), "{warnings:?}");
}

#[test]
fn pictures_beyond_the_texture_limit_are_drawn_whole() {
    let farm = Farm::new();
    for (columns, rows) in [(12_000, 1), (2, 7000)] {
        farm.write("terrain.csv", format!("{}2\n", "2,".repeat(columns)).repeat(rows + 1));
        run(farm.command(FIELD).args(["--out", "field.png"]), 0);
        let size = PixelSize::new(columns as u32 * 3, rows as u32 * 5);
        let expected = Image::from_fn(size, |at| texel(PixelPoint::new(3 + at.x % 3, at.y % 5)));
        assert_same_picture(&picture(&farm.0.path().join("field.png")), &expected, 0);
    }
    farm.assert_refuses(&format!("{FIELD} --out nowhere/field.png"), &["cannot write `nowhere/field.png`"]);
}

#[test]
fn missing_files_are_named() {
    let farm = Farm::new();
    farm.assert_refuses(&format!("art {FIELD}"), &["art", "does not exist"]);
    farm.assert_refuses("--asset farm:soil --rule field --terrain lost.csv", &["lost.csv", "does not exist"]);
    fs::remove_file(farm.0.path().join("graphics/soil.png")).unwrap();
    farm.assert_refuses(FIELD, &["soil.png", "does not exist"]);
}

#[test]
fn a_broken_png_is_named_and_leaves_the_old_output_alone() {
    let farm = Farm::new();
    farm.write("graphics/soil.png", &fs::read(farm.0.path().join("graphics/soil.png")).unwrap()[..50]);
    farm.write("field.png", "yesterday's");
    farm.assert_refuses(&format!("{FIELD} --out field.png"), &["soil.png", "cut short"]);
    assert_eq!(fs::read(farm.0.path().join("field.png")).unwrap(), b"yesterday's");
}

#[test]
fn malformed_json_is_placed() {
    let farm = Farm::new();
    farm.write("graphics/farm.json", TILESET.replace(r#""soil.png","#, r#""soil.png",,"#));
    farm.assert_refuses(FIELD, &["farm.json:5:"]);
}

#[test]
fn unknown_names_get_a_suggestion_and_what_exists() {
    let farm = Farm::new();
    let names = |asset, rule| format!("--asset {asset} --rule {rule} --terrain terrain.csv");
    farm.assert_refuses(&names("farm:siol", "field"), &["`farm:siol`", "did you mean `farm:soil`?"]);
    farm.assert_refuses(&names("x:\x1b[31m", "field"), &["tilesets with rules: `farm:soil`"]);
    farm.assert_refuses(&names("farm:soil", "feild"), &["no rule `feild`", "did you mean `field`?"]);
    farm.assert_refuses(&names("farm:soil", "x"), &["its rules: `field`"]);
}

#[test]
fn bad_terrain_is_placed() {
    let farm = Farm::new();
    farm.write("terrain.csv", "1,1\n1,lava\n");
    farm.assert_refuses(FIELD, &["terrain.csv:2:3", "row 2, column 2"]);
    farm.write("terrain.csv", "1,1\n");
    farm.assert_refuses(FIELD, &["terrain.csv", "two rows of two"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let farm = Farm::new();
    farm.write("terrain.csv", "1,1\n1,1\n");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(run(farm.command(FIELD).stdout(writer), 0).1, "");
}

/// A farm whose `farm:set` is a Tiled tileset of `soil.png`, with three terrains in its rule `field`.
fn tiled_farm((width, height): (u32, u32), flips: &str, kind: &str, tiles: &[&str]) -> Farm {
    let farm = Farm::new();
    let colors =
        ["a", "b", "c"].map(|it| format!(r##"<wangcolor name="{it}" color="#000000" probability="1"/>"##));
    let tiles =
        tiles.iter().enumerate().map(|(id, it)| format!(r#"<wangtile tileid="{id}" wangid="{it}"/>"#));
    let body: String = colors.into_iter().chain(tiles).collect();
    let tileset = format!(
        r#"<tileset name="set" tilewidth="{width}" tileheight="{height}"><transformations {flips}/>
        <image source="soil.png" width="6" height="5"/>
        <wangsets><wangset name="field" type="{kind}">{body}</wangset></wangsets></tileset>"#
    );
    farm.write("graphics/set.tsx", tileset);
    farm.write("graphics/sprigg-imports.json", r#"{"version": 1, "tilesets": {"farm:set": "set.tsx"}}"#);
    farm
}

const SET: &str = "--asset farm:set --rule field --terrain terrain.csv";

/// Draws the four tiles around one corner, from a set whose only tile has that corner at its top right.
/// `source` gives the texel for a place in the tile of a column and row.
#[track_caller]
fn assert_draws_variants(size: (u32, u32), flips: &str, source: fn((u32, u32), u32, u32) -> (u32, u32)) {
    let farm = tiled_farm(size, flips, "corner", &["0,2,0,1,0,1,0,1"]);
    farm.write("terrain.csv", "1,1,1\n1,2,1\n1,1,1\n");
    let (width, height) = size;
    let expected = Image::from_fn(PixelSize::new(width * 2, height * 2), |at| {
        let (x, y) = source((at.x / width, at.y / height), at.x % width, at.y % height);
        texel(PixelPoint::new(x, y))
    });
    for backend in ["soft"].into_iter().chain(has_gl().then_some("gl")) {
        let (cells, _) = run(farm.command(SET).args(["--backend", backend, "--out", "set.png"]), 0);
        assert_eq!(cells, "0,0\n0,0\n");
        assert_same_picture(&picture(&farm.0.path().join("set.png")), &expected, 0);
    }
}

#[test]
fn mirrored_variants_are_drawn_mirrored() {
    assert_draws_variants((3, 5), r#"hflip="1" vflip="1""#, |(column, row), x, y| {
        (if column == 1 { 2 - x } else { x }, if row == 0 { 4 - y } else { y })
    });
}

#[test]
fn turned_variants_are_drawn_turned() {
    assert_draws_variants((3, 3), r#"rotate="1""#, |tile, x, y| match tile {
        (0, 0) => (y, 2 - x),
        (1, 0) => (2 - x, 2 - y),
        (1, 1) => (2 - y, x),
        _ => (x, y),
    });
}

#[test]
fn the_border_decides_the_edges_between_unlike_cells() {
    let farm = tiled_farm((2, 5), "", "edge", &["0,0,0,0,2,0,2,0", "1,0,2,0,2,0,2,0", "2,0,3,0,2,0,2,0"]);
    farm.write("terrain.csv", "2,1,2\n2,2,3\n2,2,2\n");
    for (flag, middle) in
        [("", "0"), ("--border empty", "0"), ("--border lowest", "1"), ("--border highest", "2")]
    {
        let (cells, _) = run(farm.command(SET).args(flag.split_whitespace()), 0);
        assert_eq!(cells.split([',', '\n']).nth(4), Some(middle), "{flag}: {cells}");
    }
    assert!(run(farm.command(SET).args(["--border", "low"]), 2).1.contains("lowest"));
}
