//! Fonts in `inspect`, `import`, `validate` and `bake`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use sprigg::grid::PixelSize;
use sprigg::import::encode_png;
use sprigg::pixels::{Color, Image};

use crate::{contents, run, sprigg};

const SANS: &[u8] = include_bytes!("../../../text/fonts/DejaVuSans.ttf");
const FNT: &str = "info face=Score size=10\ncommon lineHeight=12 base=9\npage id=0 file=\"pages/0.png\"\n\
                   char id=65 x=0 y=0 width=2 height=2 xadvance=10\nkerning first=65 second=65 amount=0";

fn project() -> tempfile::TempDir {
    let png = encode_png(&Image::filled(PixelSize::new(32, 32), Color::WHITE)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in [
        ("art/Sans.ttf", SANS),
        ("art/Other.ttf", &[SANS, &[0; 4]].concat()),
        ("art/score.fnt", FNT.as_bytes()),
        ("art/pages/0.png", &png),
        ("art/white.png", &png),
        ("data/widths.dat", &[64, 0].repeat(256)),
    ] {
        let file = folder.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    folder
}

/// A tree with a font of each kind.
fn imported() -> tempfile::TempDir {
    let project = project();
    for (arguments, ids) in [
        ("art/pages/0.png art/score.fnt art/Sans.ttf --fallback art/Other.ttf", "ui:score\nui:sans\n"),
        ("graphics/ui/sans.ttf --name debug --ascii-height 16", "ui:debug\n"),
        ("art/white.png --widths data/widths.dat", "ui:white\n"),
    ] {
        assert_eq!(run(&mut sprigg(project.path(), &format!("import {arguments} --namespace ui")), 0).0, ids);
    }
    project
}

fn inspect(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&run(&mut sprigg(folder, &format!("inspect {arguments} --json")), 0).0).unwrap()
}

fn counts(font: &Value) -> Value {
    ["kind", "line_height", "base", "glyphs", "kerning_pairs", "pages"]
        .iter()
        .map(|&key| font[key].clone())
        .collect()
}

#[test]
fn every_font_of_the_corpus_has_the_counts_of_its_source() {
    let Some(root) = sprigg_testing::corpus().map(|corpus| corpus.join("bmfont")) else { return };
    let (sources, mut folder, mut checked) = (fs::read_to_string(root.join("SOURCES.md")).unwrap(), "", 0);
    for line in sources.lines() {
        folder = line.strip_prefix("## ").unwrap_or(folder);
        let Some(row) = line.strip_prefix("| `").filter(|row| row.contains("`encoding=")) else { continue };
        let (file, facts) = (row.split('`').next().unwrap(), row.rsplit('`').nth(1).unwrap());
        let facts: BTreeMap<_, _> = facts.split(' ').filter_map(|fact| fact.split_once('=')).collect();
        let number = |key| facts.get(key).map(|number| number.parse::<u32>().unwrap());
        let font = inspect(&root, &format!("{folder}{file}"));
        let (height, base) = (number("line_height"), number("base").or(number("line_height")));
        assert_eq!(
            counts(&font),
            json!(["font", height, base, number("chars"), number("kernings"), number("pages")]),
            "{file}"
        );
        assert_eq!(font["format"], format!("bmfont-{}", facts["encoding"]), "{file}");
        checked += 1;
    }
    assert!(checked >= 11 && checked == sources.matches("`encoding=").count());
}

#[test]
fn a_file_of_each_kind_is_described() {
    let project = project();
    let here = project.path();
    assert_eq!(counts(&inspect(here, "art/score.fnt")), json!(["font", 12, 9, 1, 1, 1]));
    // A cell is 2 pixels, and each bank has 95 characters.
    assert_eq!(
        counts(&inspect(here, "art/white.png --widths data/widths.dat")),
        json!(["font", 0.015_625, 1, 190, 0, 1])
    );
    // DejaVu Sans rises 1901 and falls 483 of its 2048 units.
    let sans = inspect(here, "art/Sans.ttf");
    assert_eq!(
        json!([sans["name"], sans["line_height"], sans["faces"][0]["units_per_em"]]),
        json!(["DejaVu Sans", 37.25, 2048])
    );

    fs::remove_file(here.join("art/pages/0.png")).unwrap();
    let (out, err) = run(&mut sprigg(here, "inspect art/score.fnt"), 0);
    assert!(err.starts_with("warning[missing-image]"), "{err}");
    let expected = "art/score.fnt (font): Score, bitmap, 1 glyph, 1 kerning pair, 1 page
  format   bmfont-text
  files    art/score.fnt
  missing  1 page
  metrics  at size 10, line height 12 and base 9
";
    assert_eq!(out.replace('\\', "/"), expected);
}

#[test]
fn imported_fonts_bring_their_files_and_importing_again_changes_nothing() {
    let project = imported();
    let graphics = project.path().join("graphics");
    let before = contents(&graphics);
    assert_eq!(
        serde_json::from_slice::<Value>(&before[Path::new("sprigg-imports.json")]).unwrap()["fonts"],
        json!({
            "debug": { "path": "ui/sans.ttf", "ascii_height": 16 },
            "sans": { "path": "ui/sans.ttf", "fallbacks": ["ui/Other.ttf"] },
            "score": "ui/score/score.fnt",
            "white": { "path": "ui/white/art/white.png", "widths": "ui/white/data/widths.dat" },
        })
    );
    assert!(before.len() == 7 && before.contains_key(Path::new("ui/score/pages/0.png")));
    assert_eq!(run(&mut sprigg(project.path(), "validate"), 0).0, "graphics: no problems\n");
    run(&mut sprigg(project.path(), "import art/Sans.ttf art/score.fnt --namespace ui"), 0);
    assert_eq!(contents(&graphics), before);

    run(&mut sprigg(project.path(), "import art/white.png --namespace ui --name debug --force"), 0);
    assert_eq!(inspect(project.path(), "graphics --asset ui:debug")["kind"], "sheet");
}

#[test]
fn a_pack_describes_its_fonts_as_its_tree_does() {
    let project = imported();
    let (out, _) = run(&mut sprigg(project.path(), "bake --out a.sprigg"), 0);
    assert!(out.contains("0 whole images, 0.0 MiB of textures; 4 fonts\n  room: fonts "), "{out}");
    let [tree, pack] = ["graphics", "a.sprigg"].map(|path| {
        let mut fonts = inspect(project.path(), path)["assets"].take();
        for font in fonts.as_array_mut().unwrap() {
            font.as_object_mut().unwrap().retain(|key, _| !["document", "files", "format"].contains(&&**key));
        }
        fonts
    });
    assert_eq!(tree, pack);
    let kinds: Vec<_> = tree.as_array().unwrap().iter().map(|font| &font["type"]).collect();
    assert_eq!(kinds, ["ascii", "outline", "bitmap", "two-bank"]);
    assert_eq!(tree[1]["faces"].as_array().unwrap().len(), 2);
}

#[test]
fn a_missing_page_fails_a_tree_but_not_its_description() {
    let project = imported();
    fs::remove_file(project.path().join("graphics/ui/score/pages/0.png")).unwrap();
    assert_eq!(inspect(project.path(), "graphics --asset ui:score")["missing_pages"], 1);
    for command in ["validate", "bake --out a.sprigg"] {
        let (_, err) = run(&mut sprigg(project.path(), command), 1);
        assert!(
            err.contains("cannot find the image `pages/0.png`") && err.contains("as `ui:score`"),
            "{err}"
        );
    }
}

#[test]
fn what_makes_no_sense_for_a_font_is_refused_and_writes_nothing() {
    let project = imported();
    fs::write(project.path().join("cut.ttf"), &SANS[..999]).unwrap();
    fs::write(project.path().join("web.woff2"), "wOF2").unwrap();
    let before = contents(project.path());
    for (arguments, words) in [
        ("inspect art/Sans.ttf --asset ui:sans", "is one font"),
        ("inspect art/Sans.ttf --grid 8x8", "which is a font"),
        ("inspect art/score.fnt --face 0", "`--face` is for TrueType"),
        ("inspect graphics --face 1", "`--face` is for TrueType"),
    ] {
        let (out, err) = run(&mut sprigg(project.path(), arguments), 2);
        assert!(out.is_empty() && err.contains(words), "{arguments}: {err}");
    }
    for (arguments, words) in [
        ("frames art/Sans.ttf --out frames", "is a font, which has no frames"),
        ("preview art/score.fnt --out a.png", "`sprigg text --font`"),
        ("preview graphics --asset ui:score --out a.png", "`sprigg text --asset`"),
        ("inspect art/Sans.ttf --face 1", "no face 1"),
        ("inspect graphics --asset ui:sans --kind sprite", "is a font, not a sheet"),
        ("inspect cut.ttf", "cut short"),
        ("import web.woff2 --namespace ui", "WOFF"),
        ("import art/Sans.ttf --namespace n --fallback cut.ttf", "cut short"),
        ("import art/Sans.ttf --namespace ui --ascii-height 9", "with other options"),
        ("import art/white.png --namespace ui --name sans", "already imported as a font"),
    ] {
        let (out, err) = run(&mut sprigg(project.path(), arguments), 1);
        assert!(out.is_empty() && err.contains(words), "{arguments}: {err}");
    }
    assert_eq!(contents(project.path()), before);
}
