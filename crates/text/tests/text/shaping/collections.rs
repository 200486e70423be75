use std::fs;

use sprigg_text::{Face, Font, FontCollection, TextStyle};

use super::fonts::{DEJAVU_BYTES, Variant, bundle};

fn families(fonts: &FontCollection) -> Vec<&str> {
    fonts.faces().iter().map(Face::family).collect()
}

#[test]
fn with_no_preferences_there_is_only_the_embedded_font() {
    let fonts = FontCollection::builder().build().unwrap();
    let [face] = fonts.faces() else { panic!("{fonts:?}") };
    assert!(face.is_embedded() && face.bytes() == DEJAVU_BYTES);
    assert_eq!((face.family(), face.index(), face.path()), ("DejaVu Sans", 0, None));
    assert_eq!((face.glyph_count(), face.code_point_count(), face.units_per_em()), (6253, 5918, 2048));
    let metrics = face.metrics(2048.0);
    assert_eq!([metrics.ascent, metrics.descent, metrics.line_height], [1901.0, 483.0, 2384.0]);
}

#[test]
fn faces_keep_their_order_without_repeats_and_outlive_their_files() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("pair.ttc");
    let pair = bundle(&[Variant::new().family("One"), Variant::new().family("Two")]);
    fs::write(&path, &pair).unwrap();
    let builder = FontCollection::builder().file(&path, 1).file(directory.path().join("absent.ttf"), 0);
    let fonts = builder.bytes(pair.clone(), 0).file(&path, 0).bytes(pair, 1).build().unwrap();
    directory.close().unwrap();

    assert_eq!(families(&fonts), ["Two", "One", "DejaVu Sans"]);
    assert_eq!(fonts.faces().iter().map(Face::is_embedded).collect::<Vec<_>>(), [false, false, true]);
    assert_eq!((fonts.faces()[0].path(), fonts.faces()[0].index()), (Some(&*path), 1));
    let layout = Font::from(fonts).layout("a", &TextStyle::new()).unwrap();
    assert_eq!(layout.glyphs(), super::plain("a").glyphs());
}

#[test]
fn an_unusable_file_fails_the_load_and_is_named() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("bad.ttf");
    for (bytes, index, cause) in [
        (Vec::new(), 0, "not a TrueType or OpenType file"),
        (b"info face=\"Arial\" size=32".to_vec(), 0, "not a TrueType or OpenType file"),
        (b"wOF2\0\x01\0\0".to_vec(), 0, "WOFF"),
        (DEJAVU_BYTES[..100_000].to_vec(), 0, "cut short"),
        (DEJAVU_BYTES.to_vec(), 1, "no face 1"),
        (Variant::new().without("glyf").bytes(), 0, "no outlines"),
        (Variant::new().without("hmtx").bytes(), 0, "`hmtx`"),
        (Variant::new().covering("a").set("cmap", 6, 0).bytes(), 0, "no Unicode"),
        (Variant::new().covering("a").set("cmap", 6, 2).bytes(), 0, "no Unicode"),
        (Variant::new().set("head", 18, 0).bytes(), 0, "0 units per em"),
    ] {
        fs::write(&path, bytes).unwrap();
        let message = FontCollection::builder().file(&path, index).build().unwrap_err().to_string();
        assert!(message.contains("bad.ttf") && message.contains(cause), "{message}");
    }
    let error = FontCollection::builder().file(directory.path(), 0).build().unwrap_err();
    assert!(error.to_string().ends_with("it is not a file"));
}
