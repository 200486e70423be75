//! Finding images, telling formats apart, and files as people save them.

use sprigg_grid::PixelSize;
use sprigg_import::{SheetFormat, codes};
use sprigg_sheet::FrameIndex;
use sprigg_source::Memory;

use crate::fixtures::{assert_refused, load, open, open_with, png, strip, tree};

fn found(export: &str, named: &str, images: &[&str]) -> String {
    let mut files: Memory = images.iter().map(|&path| (path, png(4, 4))).collect();
    files.insert(export, strip(1, &format!(r#""image": {named:?}"#)).into_bytes());
    open(&files, export).unwrap().pages.remove(0).path.unwrap()
}

#[test]
fn images_are_found_as_named_then_beside_then_by_the_exports_name() {
    let images = ["a/out/my art.png", "a/my art.png", "a/hero.png", "b/far.png"];
    for (named, expected) in [
        ("out/my art.png", "a/out/my art.png"),
        (r".\OUT\My Art.PNG", "a/out/my art.png"),
        ("../b/far.png", "b/far.png"),
        ("gone/my art.png", "a/my art.png"),
        (r"G:\out\my art.png", "a/my art.png"),
        (r"\\server\out\my art.png", "a/my art.png"),
        ("file:///out/my%20art.png", "a/my art.png"),
        ("my%20art.png?v=3", "a/my art.png"),
        ("gone.png", "a/hero.png"),
        ("", "a/hero.png"),
    ] {
        assert_eq!(found("a/hero.json", named, &images), expected, "{named}");
    }
    assert_eq!(found("a/hero.aseprite.json", "", &images), "a/hero.png");
    assert_eq!(found("v1.2/hero", "", &["v1.2/hero.png", "v1.png"]), "v1.2/hero.png");
    assert_eq!(found("hero.json", "100%25 #1.png", &["100%25 #1.png", "hero.png"]), "100%25 #1.png");
}

#[test]
fn an_absolute_path_is_never_followed() {
    for named in ["/out/art.png", r"\out\art.png", "%2Fout/art.png", "C:/out/art.png"] {
        assert_eq!(found("hero.json", named, &["out/art.png", "C:/out/art.png", "hero.png"]), "hero.png");
    }
}

#[test]
fn a_missing_image_is_an_error_unless_allowed() {
    for (meta, size) in
        [(r#""size": {"w": 30, "h": 20}"#, PixelSize::new(30, 20)), ("", PixelSize::new(8, 4))]
    {
        let files = Memory::new().with("hero.json", strip(2, meta).into_bytes());
        assert_refused(open(&files, "hero.json"), sprigg_source::codes::FILE_NOT_FOUND, "graphics/hero.png");
        let imported = open_with(&files, "hero.json", |it| it.allow_missing_images = true).unwrap();
        assert_eq!(imported.warnings.codes(), [codes::MISSING_IMAGE]);
        assert_eq!((imported.sheet.pages(), imported.frame_image(FrameIndex(0))), (&[size][..], None));
    }
}

#[test]
fn a_damaged_image_is_an_error_even_where_a_missing_one_is_allowed() {
    let files = tree(&strip(1, "")).with("hero.png", png(4, 4)[..40].to_vec());
    assert_refused(
        open_with(&files, "hero.json", |it| it.allow_missing_images = true),
        codes::BROKEN_IMAGE,
        "hero.png",
    );
}

#[test]
fn the_real_size_beats_the_stated_one() {
    assert_eq!(load(&strip(3, r#""size": {"w": 4, "h": 4}"#)).sheet.pages(), [PixelSize::new(64, 64)]);
    let stale = tree(&strip(17, r#""size": {"w": 68, "h": 4}"#));
    assert_refused(open(&stale, "hero.json"), codes::INVALID_SHEET, "$.frames[16].frame");
}

#[test]
fn encodings_and_spellings_make_no_difference() {
    let json = strip(2, "");
    let marked = format!("\u{feff}\n{json}").replace('\n', "\r\n");
    for bytes in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        json.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        json.replace(": 4", ": 4.0").replace("100", "1e2").into_bytes(),
        json.replace(": 4", r#": "4""#).replace(r#""w":"#, r#""width":"#).into_bytes(),
        json.replace(r#""duration": 100"#, r#""duration": null, "rotated": "false", "new": [{}]"#)
            .into_bytes(),
        strip(2, r#""image": null, "size": null, "frameTags": null, "slices": [], "scale": "1""#)
            .into_bytes(),
    ] {
        assert_eq!(open(&tree("").with("hero.json", bytes), "hero.json").unwrap().sheet, load(&json).sheet);
    }
}

#[test]
fn content_decides_the_format() {
    for name in ["hero.txt", "hero.ase", "hero.gif", "hero", "hero.JSON"] {
        let format = |bytes| open(&tree("").with(name, bytes), name).unwrap().format;
        assert_eq!(format(strip(1, "").into_bytes()), SheetFormat::AsepriteJson, "{name}");
        assert_eq!(format(png(4, 4)), SheetFormat::Image, "{name}");
    }
}

#[test]
fn other_json_is_not_a_sheet() {
    for json in [r#"{"tilesets": []}"#, "[1, 2]", "null"] {
        assert_refused(open(&tree(json), "hero.json"), codes::NOT_A_SHEET, "not a sprite sheet");
    }
}
