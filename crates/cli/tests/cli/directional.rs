//! FOFRM and FRM, through every command that takes a sheet.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use sprigg::assets::{Loader, Model};
use sprigg::grid::PixelPoint;
use sprigg::pixels::Color;
use sprigg::source::Directory;
use tempfile::TempDir;

use crate::{picture, run, sprigg};

/// Six directions of two frames of 4 × 4. Frame `f` of direction `d` is all in colour `10d + f + 1`, moves by
/// (d, f) and has the offset (d, -3). Frame 1 is the action frame.
fn frm() -> Vec<u8> {
    let mut words = vec![0, 4, 10, 1, 2, 0, 1, 2, 3, 4, 5, -3, -3, -3, -3, -3, -3];
    words.extend((0..=6i16).flat_map(|direction| [0, direction * 56]));
    for (direction, frame) in (0..12).map(|at| (at / 2, at % 2)) {
        words.extend([4, 4, 0, 16, direction, frame]);
        words.extend([(10 * direction + frame + 1) * 0x101; 8]);
    }
    words.into_iter().flat_map(i16::to_be_bytes).collect()
}

fn palette(green: u8) -> Vec<u8> {
    (0..=255).flat_map(|index| [index % 64, green, 0]).collect()
}

const fn ink(index: u8, green: u8) -> Color {
    Color::rgb(index * 4, green * 4, 0)
}

/// Laid out as the game's data is, with the palette far above the art.
fn game() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in [
        ("data/COLOR.PAL", palette(1)),
        ("data/art/critters/HERO.FRM", frm()),
        ("data/art/items/statue.fofrm", b"offs_y=7\r\nfrm=..\\critters\\hero.frm\r\n".into()),
        ("loose/hero.frm", frm()),
        ("mods/night.pal", palette(2)),
    ] {
        let file = folder.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    folder
}

fn inspect(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&run(&mut sprigg(folder, &format!("inspect --json {arguments}")), 0).0).unwrap()
}

fn corner(file: &Path) -> Color {
    picture(file).get(PixelPoint::new(0, 0)).unwrap()
}

#[test]
fn inspect_gives_directions_offsets_and_motions_even_without_a_palette() {
    let game = game();
    let hero = inspect(game.path(), "loose/hero.frm");
    assert_eq!(
        json!([hero["format"], hero["directions"], hero["frames"][1]["marks"]]),
        json!(["frm", 6, ["action"]])
    );
    assert_eq!(
        json!([hero["offsets"][5], hero["motions"][5]]),
        json!([[[5, -3], [5, -3]], [[5, 0], [5, 1]]])
    );
    let (out, err) = run(&mut sprigg(game.path(), "inspect loose/hero.frm --directions 8"), 0);
    assert!(
        out.contains("8 directions") && out.contains("3  offset (2, -3)  motion (2, 0), (2, 1)"),
        "{out}"
    );
    assert!(err.contains("warning[missing-palette]"), "{err}");
}

#[test]
fn frames_are_named_by_direction() {
    let game = game();
    run(&mut sprigg(game.path(), "frames data/art/critters/HERO.FRM --out out"), 0);
    assert_eq!(fs::read_dir(game.path().join("out")).unwrap().count(), 12);
    assert_eq!(corner(&game.path().join("out/d0-0000.png")), ink(1, 1));
    assert_eq!(corner(&game.path().join("out/d5-0001.png")), ink(52, 1));

    let (_, err) = run(
        &mut sprigg(game.path(), "frames data/art/items/statue.fofrm --palette mods/night.pal --out out"),
        0,
    );
    assert_eq!(corner(&game.path().join("out/0001.png")), ink(2, 2));
    assert!(err.contains("12 older frames"), "{err}");
    let (_, err) = run(&mut sprigg(game.path(), "frames loose/hero.frm --out out"), 1);
    assert!(err.contains("error[missing-palette]"), "{err}");
}

#[test]
fn a_contact_sheet_has_a_row_for_each_direction() {
    let game = game();
    let rows = |flags: &str| {
        run(&mut sprigg(game.path(), &format!("preview data/art/critters/HERO.FRM --out a.png {flags}")), 0);
        let sheet = picture(&game.path().join("a.png"));
        let row = |index| {
            sheet.pixels().position(|it| it == ink(index, 1)).map(|at| at as u32 / sheet.size().width)
        };
        (0..6).map(|direction| [1, 2].map(|frame| row(10 * direction + frame))).collect::<Vec<_>>()
    };
    let all = rows("");
    assert!(all.iter().all(|[first, second]| first.is_some() && first == second), "{all:?}");
    assert!(all.is_sorted_by(|above, below| above < below), "{all:?}");
    let shown: Vec<_> = rows("--direction 4").iter().map(|row| row[0].is_some()).collect();
    assert_eq!(shown, [false, false, false, false, true, false]);
}

#[test]
fn an_animation_plays_one_direction_with_its_motion() {
    let game = game();
    let preview =
        |flags| sprigg(game.path(), &format!("preview data/art/critters/HERO.FRM --out a.apng {flags}"));
    let (out, _) = run(&mut preview("--direction 3"), 0);
    assert!(out.contains("2 frames of 7 x 5"), "{out}");
    assert_eq!(corner(&game.path().join("a.apng")), ink(31, 1));
    assert!(run(&mut preview(""), 0).1.contains("from 0 to 5"));
    assert!(run(&mut preview("--direction 6"), 1).1.contains("has no direction 6"));
}

#[test]
fn import_brings_every_file_and_keeps_the_options() {
    let game = game();
    run(&mut sprigg(game.path(), "import data/art/items/statue.fofrm --namespace old --cycle-colors"), 0);
    let flags = "--palette mods/night.pal --directions 8 --state armed --action run";
    run(&mut sprigg(game.path(), &format!("import loose/hero.frm --namespace old {flags}")), 0);
    for folder in ["data", "loose", "mods"] {
        fs::remove_dir_all(game.path().join(folder)).unwrap();
    }

    run(&mut sprigg(game.path(), "frames graphics --asset old:statue --out out"), 0);
    run(&mut sprigg(game.path(), "frames graphics --asset old:hero --out out"), 0);
    assert_eq!(corner(&game.path().join("out/0001.png")), ink(2, 1));
    assert_eq!(corner(&game.path().join("out/d7-0000.png")), ink(51, 2));
    let list: Value =
        serde_json::from_slice(&fs::read(game.path().join("graphics/sprigg-imports.json")).unwrap()).unwrap();
    let entry = json!({"path": "old/hero.frm", "palette": "old/hero.pal", "directions": 8,
        "state": "armed", "action": "run"});
    assert_eq!(list["sprites"]["hero"], entry);
    assert_eq!(list["sprites"]["statue"]["cycle_colors"], true);
    let hero = inspect(game.path(), "graphics --asset old:hero");
    assert_eq!(json!([hero["directions"], hero["state"], hero["action"]]), json!([8, "armed", "run"]));

    let tree = Loader::new(Directory::new(game.path().join("graphics"))).prepare().unwrap();
    let Model::Sheet(sheet) = &tree.asset("old:hero").unwrap().model else { panic!("not a sheet") };
    assert_eq!((sheet.state(), sheet.action()), (Some("armed"), Some("run")));
}
