use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use sprigg::grid::{PixelPoint, PixelSize};
use sprigg::pixels::{Color, Image};

use crate::{has_gl, picture, run, sprigg};

fn text(folder: &Path, string: &str, flags: &str) -> Command {
    let mut command = sprigg(folder, &format!("text {flags}"));
    command.args(["--", string]);
    command
}

fn layout(folder: &Path, string: &str, flags: &str) -> Value {
    serde_json::from_str(&run(&mut text(folder, string, &format!("--json {flags}")), 0).0).unwrap()
}

fn column(layout: &Value, list: &str, key: &str) -> Value {
    layout[list].as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

/// A red A and a blue V, each 4 x 6 and advancing 10, with a kerning of -2.
fn with_bitmap_font() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let descriptor = "info face=Tiny size=8\ncommon lineHeight=8 base=6 scaleW=8 scaleH=6 pages=1\n\
                      page id=0 file=\"tiny.png\"\nchar id=65 x=0 y=0 width=4 height=6 xadvance=10\n\
                      char id=86 x=4 y=0 width=4 height=6 xadvance=10\nkerning first=65 second=86 amount=-2\n";
    fs::write(folder.path().join("tiny.fnt"), descriptor).unwrap();
    let page = Image::from_fn(PixelSize::new(8, 6), |at| if at.x < 4 { RED } else { BLUE });
    fs::write(folder.path().join("tiny.png"), sprigg::import::encode_png(&page).unwrap()).unwrap();
    folder
}

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

#[test]
fn a_bitmap_font_is_measured_and_drawn_with_its_kerning() {
    let folder = with_bitmap_font();
    let found = layout(folder.path(), "AVA", "--font tiny.fnt --out a.png --backend soft");
    assert_eq!(column(&found, "glyphs", "x"), json!([0.0, 8.0, 18.0]));
    assert_eq!(column(&found, "lines", "width"), json!([28.0]));
    let expected = Image::from_fn(PixelSize::new(28, 8), |at| match (at.x, at.y) {
        (0..4 | 18..22, 0..6) => RED,
        (8..12, 0..6) => BLUE,
        _ => Color::CLEAR,
    });
    sprigg_testing::assert_same_picture(&picture(&folder.path().join("a.png")), &expected, 0);
}

#[test]
fn a_font_is_found_by_its_id_in_a_tree_and_in_a_pack() {
    let folder = with_bitmap_font();
    run(&mut sprigg(folder.path(), "import tiny.fnt --into graphics --namespace game"), 0);
    run(&mut sprigg(folder.path(), "bake graphics --out game.sprigg"), 0);
    let loose = layout(folder.path(), "AVA", "--font tiny.fnt");
    assert_eq!(layout(folder.path(), "AVA", "--asset game:tiny"), loose);
    assert_eq!(layout(folder.path(), "AVA", "--font game.sprigg --asset game:tiny"), loose);
}

#[test]
fn a_missing_page_matters_only_for_drawing() {
    let folder = with_bitmap_font();
    fs::remove_file(folder.path().join("tiny.png")).unwrap();
    assert_eq!(layout(folder.path(), "AV", "--font tiny.fnt")["size"], json!([18.0, 8.0]));
    let (_, error) = run(&mut text(folder.path(), "AV", "--font tiny.fnt --out a.png"), 1);
    assert!(error.contains("tiny.png"), "{error}");
}

#[test]
fn a_two_bank_font_takes_binary_widths_and_names_whole_missing_characters() {
    let folder = tempfile::tempdir().unwrap();
    let atlas = Image::filled(PixelSize::new(128, 128), Color::WHITE);
    fs::write(folder.path().join("w.png"), sprigg::import::encode_png(&atlas).unwrap()).unwrap();
    fs::write(folder.path().join("w.dat"), [64, 0].repeat(256)).unwrap();
    let flags = "--font w.png --widths w.dat";
    assert_eq!(column(&layout(folder.path(), "Hi", flags), "glyphs", "x"), json!([0.0, 4.0]));
    let (_, warning) = run(&mut text(folder.path(), "é猫é", flags), 0);
    assert!(warning.contains("for `é`, `猫`; use another font"), "{warning}");
    let (_, error) = run(&mut text(folder.path(), "Hi", "--font w.dat"), 1);
    assert!(error.contains("`--widths`"), "{error}");
    for input in ["w.png", "w.dat"] {
        run(&mut text(folder.path(), "Hi", &format!("{flags} --backend soft --out {input}")), 1);
    }
}

#[test]
fn mixed_directions_come_out_in_visual_order() {
    let found = layout(Path::new("."), "a אב c", "");
    assert_eq!(column(&found, "glyphs", "byte"), json!([0, 1, 4, 2, 6, 7]));
    let found = layout(Path::new("."), "a אב c", "--text-direction rtl");
    assert_eq!(column(&found, "glyphs", "byte"), json!([7, 6, 4, 2, 1, 0]));
}

#[test]
fn lines_wrap_and_are_listed() {
    let (out, _) = run(&mut text(Path::new("."), "aaa bbb\x1b", "--size 10 --width 30"), 0);
    let lines: Vec<_> = out.lines().collect();
    assert!(lines.len() == 3 && lines[0].contains("2 lines") && lines[2].contains("bbb"), "{out}");
    assert!(!out.contains('\x1b'));
}

#[test]
fn what_the_font_lacks_is_marked_and_named() {
    let (out, warning) = run(&mut text(Path::new("."), "a猫", "--json"), 0);
    assert_eq!(column(&serde_json::from_str(&out).unwrap(), "glyphs", "missing"), json!([false, true]));
    assert!(warning.contains('猫'), "{warning}");
}

#[cfg(unix)]
#[test]
fn malformed_text_keeps_its_offsets() {
    use std::os::unix::ffi::OsStrExt;
    let mut command = sprigg(Path::new("."), "text --json");
    let (out, _) = run(command.arg(std::ffi::OsStr::from_bytes(b"\xE1\x80A")), 0);
    assert_eq!(column(&serde_json::from_str(&out).unwrap(), "glyphs", "byte"), json!([0, 2]));

    let folder = with_bitmap_font();
    let mut command = sprigg(folder.path(), "text --font tiny.fnt");
    let (_, warning) = run(command.arg(std::ffi::OsStr::from_bytes(b"\xFF\xFEA")), 0);
    assert!(warning.contains("for `\u{FFFD}`; export the font again"), "{warning}");
}

#[test]
fn both_backends_draw_the_same_text_with_nothing_cut_off() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |backend| {
        let flags = format!("--outline 2 --shadow -3,9 --color ffcc00 --out a.png --backend {backend}");
        run(&mut text(folder.path(), "jЖ مرحبا", &flags), 0);
        picture(&folder.path().join("a.png"))
    };
    let soft = draw("soft");
    assert!(soft.pixels().any(|pixel| pixel == Color::rgb(255, 204, 0)));
    let mut left_edge = (0..soft.size().height).filter_map(|y| soft.get(PixelPoint::new(0, y)));
    assert!(left_edge.all(|pixel| pixel.a < 255), "the shadow's soft rim is in the picture");
    if has_gl() {
        sprigg_testing::assert_same_picture(&draw("gl"), &soft, 2);
    }
}

#[test]
fn empty_text_gives_a_clear_picture() {
    let folder = tempfile::tempdir().unwrap();
    run(&mut text(folder.path(), "", "--out a.png --backend soft"), 0);
    assert!(picture(&folder.path().join("a.png")).pixels().all(|pixel| pixel.a == 0));
}

#[test]
fn bad_fonts_and_sizes_are_named_and_write_nothing() {
    let folder = with_bitmap_font();
    fs::write(folder.path().join("broken.ttf"), b"\0\x01\0\0\0\x09 and no more").unwrap();
    let page = fs::read(folder.path().join("tiny.png")).unwrap();
    for (flags, cause) in [
        ("--font tiny.fnt --font tiny.fnt", "bitmap font"),
        ("--face 3", "`--face`"),
        ("--font tiny.fnt --face 3", "`--face`"),
        ("--widths tiny.fnt", "`--font`"),
        ("--font tiny.png --widths tiny.fnt", "two-bank"),
        ("--alternate-bank", "two-bank"),
        ("--font tiny.fnt --language tr", "`--language`"),
        ("--font tiny.fnt --text-direction rtl", "`--text-direction rtl`"),
    ] {
        let (_, error) = run(&mut text(folder.path(), "W", flags), 2);
        assert!(error.contains(cause), "{flags}: {error}");
    }
    for (flags, cause) in [
        ("--font broken.ttf", "broken.ttf"),
        ("--font absent.ttf", "absent.ttf"),
        ("--font .", "--asset"),
        ("--size 0", "size"),
        ("--size -4", "size"),
        ("--size 1e9", "at most 16384"),
        ("--size 9000", "page"),
        ("--width NaN", "width"),
        ("--width 1e30", "over the limit"),
    ] {
        let (_, error) =
            run(&mut text(folder.path(), "W", &format!("{flags} --out a.png --backend soft")), 1);
        assert!(error.contains(cause), "{flags}: {error}");
        assert!(!folder.path().join("a.png").exists());
    }
    run(&mut text(folder.path(), "A", "--font tiny.fnt --out tiny.png"), 1);
    assert_eq!(fs::read(folder.path().join("tiny.png")).unwrap(), page);
}
