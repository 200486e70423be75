//! Finding images, telling formats apart, and files as people save them.

use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_import::{FormatId, codes, encode_png};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::FrameIndex;
use sprigg_source::Memory;

use crate::fixtures::{assert_refused, cell, load, open, open_with, pixel, png, strip, tree};

fn found(export: &str, named: &str, images: &[&str]) -> String {
    let mut files: Memory = images.iter().map(|&path| (path, png(4, 4))).collect();
    files
        .insert(export, strip(1, &format!(r#""image": {named:?}, "size": {{"w": 4, "h": 4}}"#)).into_bytes());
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
fn an_image_that_is_not_at_its_path_must_be_of_the_stated_size() {
    let with = |named: &str, size: &str| {
        open(&tree(&strip(1, &format!(r#""image": "{named}"{size}"#))), "hero.json")
    };
    let [same, other] = [64, 8].map(|side| format!(r#", "size": {{"w": {side}, "h": {side}}}"#));
    assert_eq!(with("old.png", &same).unwrap().warnings.codes(), [codes::STALE_PATH]);
    assert!(with("gone/hero.png", &same).unwrap().warnings.is_empty());
    let missing = sprigg_source::codes::FILE_NOT_FOUND;
    assert_refused(with("old.png", ""), missing, "cannot find the image `old.png`");
    assert_refused(with("old.png", &other), missing, "is 64 x 64, not 8 x 8");
    assert_refused(with("gone/hero.png", &other), missing, "cannot find the image `gone/hero.png`");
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
fn another_size_is_a_warning_and_a_loss_if_the_art_has_outgrown_the_export() {
    let json = strip(1, r#""size": {"w": 8, "h": 8}"#);
    let grown = load(&json);
    assert_eq!(grown.warnings.codes(), [codes::RESIZED_IMAGE]);
    assert_refused(
        grown.refuse_losses(),
        codes::RESIZED_IMAGE,
        "is 64 x 64, but the export is of an image of 8 x 8",
    );
    let mut padded = Image::filled(PixelSize::new(16, 16), Color::CLEAR);
    padded.paste(PixelPoint::ZERO, &Image::filled(PixelSize::new(8, 8), Color::WHITE));
    let padded = open(&tree(&json).with("hero.png", encode_png(&padded).unwrap()), "hero.json").unwrap();
    assert_eq!(padded.refuse_losses().unwrap().warnings.codes(), [codes::STALE_SIZE]);
}

#[test]
fn premultiplied_pages_become_straight_however_the_export_says_so() {
    let (stored, straight) = (Color::rgba(128, 64, 0, 128), Color::rgba(255, 128, 0, 128));
    let image = encode_png(&Image::filled(PixelSize::new(4, 4), stored)).unwrap();
    let frames = format!(r#""frames": [{{{}}}]"#, cell(0));
    for (json, expected) in [
        (format!(r#"{{{frames}, "meta": {{"premultipliedAlpha": true}}}}"#), straight),
        (format!(r#"{{{frames}, "meta": {{"premultiplyAlpha": "true"}}}}"#), straight),
        (format!(r#"{{{frames}, "premultiplied_alpha": 1}}"#), straight),
        (format!(r#"{{"textures": [{{{frames}, "pma": true}}]}}"#), straight),
        (format!(r#"{{"textures": [{{{frames}}}], "meta": {{"premultiplied": true}}}}"#), straight),
        (format!(r#"{{"textures": [{{{frames}, "pma": false}}], "meta": {{"pma": true}}}}"#), stored),
        (format!(r#"{{{frames}, "meta": {{"premultipliedAlpha": false}}}}"#), stored),
    ] {
        let imported = open(&tree(&json).with("hero.png", image.clone()), "hero.json").unwrap();
        assert_eq!(pixel(&imported, 0, 0, 0), expected, "{json}");
        assert_eq!((imported.pages[0].path.is_some(), imported.files.len()), (expected == stored, 2));
    }
}

#[test]
fn encodings_and_spellings_make_no_difference() {
    let json = strip(2, "");
    let marked = format!("\u{feff}\n{json}").replace('\n', "\r\n");
    for bytes in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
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
        assert_eq!(format(strip(1, "").into_bytes()), FormatId("aseprite-json"), "{name}");
        assert_eq!(format(png(4, 4)), FormatId("image"), "{name}");
    }
}

#[test]
fn other_json_is_not_a_sheet() {
    for json in [r#"{"tilesets": []}"#, "[1, 2]", "null"] {
        assert_refused(open(&tree(json), "hero.json"), codes::NOT_A_SHEET, "not a sprite sheet");
    }
}
