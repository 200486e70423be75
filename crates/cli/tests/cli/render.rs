use std::fs;
use std::path::Path;

use sprigg::grid::PixelSize;
use sprigg::pixels::{Color, Image};

use crate::{has_gl, picture, run, sprigg};

const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

/// Three cells of 2 x 2: a tile that turns from red to green, a green tile object, and the blue background.
const MAP: &str = r##"<map orientation="orthogonal" width="3" height="1" tilewidth="2" tileheight="2" backgroundcolor="#0000ff">
 <tileset firstgid="1" name="two" tilewidth="2" tileheight="2"><image source="two.png"/>
  <tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile>
 </tileset>
 <group name="Land"><layer name="Ground" width="3" height="1"><data encoding="csv">1,0,0</data></layer></group>
 <objectgroup name="Things"><object id="1" gid="2" x="2" y="2" width="2" height="2"/></objectgroup>
</map>"##;

fn strip(cells: &[Color]) -> Image {
    Image::from_fn(PixelSize::new(2 * cells.len() as u32, 2), |at| cells[at.x as usize / 2])
}

fn with_map() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("level.tmx"), MAP).unwrap();
    fs::write(folder.path().join("two.png"), sprigg::import::encode_png(&strip(&[RED, GREEN])).unwrap())
        .unwrap();
    folder
}

#[track_caller]
fn check(folder: &Path, arguments: &str, cells: [Color; 3]) {
    run(&mut sprigg(folder, &format!("render {arguments} --out out.png --backend soft")), 0);
    sprigg_testing::assert_same_picture(&picture(&folder.join("out.png")), &strip(&cells), 0);
}

#[test]
fn options_choose_the_moment_and_what_is_drawn() {
    let folder = with_map();
    check(folder.path(), "level.tmx", [RED, GREEN, BLUE]);
    check(folder.path(), "level.tmx --time 100", [GREEN, GREEN, BLUE]);
    check(folder.path(), "level.tmx --tiles-only", [RED, Color::CLEAR, Color::CLEAR]);
    check(folder.path(), "level.tmx --exclude-layer Things", [RED, BLUE, BLUE]);
    check(folder.path(), "level.tmx --exclude-layer Land", [BLUE, GREEN, BLUE]);
}

#[test]
fn a_map_draws_alike_from_a_tree_and_a_pack() {
    let folder = with_map();
    run(&mut sprigg(folder.path(), "import level.tmx --into graphics --namespace game"), 0);
    run(&mut sprigg(folder.path(), "bake graphics --out game.sprigg"), 0);
    check(folder.path(), "graphics", [RED, GREEN, BLUE]);
    check(folder.path(), "game.sprigg --asset game:level", [RED, GREEN, BLUE]);
}

#[test]
fn mistakes_are_named_and_no_input_is_overwritten() {
    let folder = with_map();
    let huge = MAP.replacen(r#"width="3" height="1""#, r#"width="900000" height="900000""#, 1);
    fs::write(folder.path().join("huge.tmx"), huge).unwrap();
    for (arguments, cause) in [
        ("absent.tmx --out a.png", "absent.tmx"),
        ("two.png --out a.png", "two.png"),
        ("huge.tmx --out a.png", "limit"),
        ("level.tmx --exclude-layer Sky --out a.png", "`Land/Ground`"),
        ("level.tmx --out two.png", "overwritten"),
        ("level.tmx --out level.tmx", "overwritten"),
    ] {
        let (_, error) = run(&mut sprigg(folder.path(), &format!("render {arguments} --backend soft")), 1);
        assert!(error.contains(cause), "{arguments}: {error}");
    }
    assert!(
        run(&mut sprigg(folder.path(), "render level.tmx --asset a:b --out a.png"), 2).1.contains("--asset")
    );
    check(folder.path(), "level.tmx", [RED, GREEN, BLUE]);
}

#[test]
fn an_infinite_map_with_no_tiles_says_why_its_picture_is_empty() {
    let folder = tempfile::tempdir().unwrap();
    let map =
        r#"<map orientation="orthogonal" infinite="1" width="3" height="1" tilewidth="2" tileheight="2"/>"#;
    fs::write(folder.path().join("void.tmx"), map).unwrap();
    let (_, warning) = run(&mut sprigg(folder.path(), "render void.tmx --out a.png --backend soft"), 0);
    assert!(warning.contains("no cells"), "{warning}");
}

fn check_references(folder: &str, backend: &str) {
    let Some(corpus) = sprigg_testing::corpus().filter(|_| backend == "soft" || has_gl()) else { return };
    let (folder, scratch) = (corpus.join(folder), tempfile::tempdir().unwrap());
    let (sources, out) =
        (fs::read_to_string(folder.join("SOURCES.md")).unwrap(), scratch.path().join("out.png"));
    let rows: Vec<_> = sources.lines().filter(|line| line.starts_with("| `reference/")).collect();
    assert_eq!(rows.len(), fs::read_dir(folder.join("reference")).unwrap().count());
    for row in rows {
        let parts: Vec<_> = row.split('`').collect();
        println!("{}", parts[3]);
        run(
            sprigg(&folder, &format!("render {} --tiles-only --backend {backend} --out", parts[3])).arg(&out),
            0,
        );
        sprigg_testing::assert_same_picture(&picture(&out), &picture(&folder.join(parts[1])), 3);
    }
}

#[test]
fn the_corpus_matches_tiled_on_the_cpu() {
    check_references("tiled", "soft");
    check_references("punyworld", "soft");
}

#[test]
fn the_corpus_matches_tiled_on_opengl() {
    check_references("tiled", "gl");
    check_references("punyworld", "gl");
}

#[test]
fn lit_draws_by_the_maps_own_lights() {
    let folder = tempfile::tempdir().unwrap();
    let light = r##"<object id="2" type="Light" x="1" y="1"><properties><property name="kind" value="ambient"/>
        <property name="color" value="#00ff00"/></properties></object></objectgroup>"##;
    fs::write(folder.path().join("a.tmx"), MAP.replace("</objectgroup>", light)).unwrap();
    fs::write(folder.path().join("two.png"), sprigg_testing::png(4, 2, |x, _| [RED, GREEN][x as usize / 2]))
        .unwrap();
    run(&mut sprigg(folder.path(), "render a.tmx --lit --out a.png"), 0);
    assert_eq!(picture(&folder.path().join("a.png")), strip(&[Color::BLACK, GREEN, Color::BLACK]));
}
