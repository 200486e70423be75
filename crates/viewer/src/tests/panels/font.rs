use std::fs;
use std::path::PathBuf;

use egui::{Event, Key, Modifiers};
use sprigg::grid::PixelSize;
use sprigg::import::encode_png;
use sprigg::pixels::{Color, Image};
use sprigg::text::FontCollection;

use crate::bridge::Input;
use crate::tests::{Driver, tree};

const INK: Color = Color::rgb(200, 40, 120);

/// Each character is a block of 8 x 8 pixels, which advances by 10.
fn blocks(characters: &str) -> String {
    let line = |id| format!("char id={id} x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=10 page=0\n");
    let head = "info face=\"Blocks\" size=10\ncommon lineHeight=12 base=8 scaleW=8 scaleH=8 pages=1\n\
        page id=0 file=\"block.png\"\n";
    characters.chars().map(u32::from).map(line).fold(head.to_owned(), |file, line| file + &line)
}

fn fonts() -> (tempfile::TempDir, PathBuf) {
    let imports =
        br#"{"version": 1, "namespace": "test", "fonts": {"blocks": "blocks.fnt", "sans": "sans.ttf"}}"#;
    tree(&[
        ("sprigg-imports.json", imports),
        ("blocks.fnt", blocks("ab").as_bytes()),
        ("block.png", &encode_png(&Image::from_fn(PixelSize::new(8, 8), |_| INK)).unwrap()),
        ("sans.ttf", FontCollection::fallback().faces()[0].bytes()),
    ])
}

fn write(viewer: &mut Driver, text: &str) {
    let sample = viewer.texts().into_iter().find(|text| text.starts_with("The quick")).unwrap();
    viewer.click(&sample);
    viewer.send([Input::stroke(Key::A, true, Modifiers::COMMAND), Event::Text(text.into())]);
}

/// In the font's own pixels.
fn size_of_ink(viewer: &mut Driver) -> [f32; 2] {
    let zoom = viewer.to_screen(1.0, 0.0).x - viewer.to_screen(0.0, 0.0).x;
    (viewer.extent_of(INK).unwrap().size() / zoom).round().into()
}

#[test]
fn a_bitmap_sample_is_edited_and_wraps_on_request() {
    let (_folder, root) = fonts();
    let mut viewer = Driver::open(root, "test:blocks");
    write(&mut viewer, &"ab".repeat(15));
    viewer.assert_shows("The font has all of the sample.");
    assert_eq!(size_of_ink(&mut viewer), [278.0, 20.0]);
    viewer.click("Wrap");
    assert_eq!(size_of_ink(&mut viewer), [298.0, 8.0]);
}

#[test]
fn missing_characters_are_listed_until_a_save_adds_them() {
    let (_folder, root) = fonts();
    let mut viewer = Driver::open(&root, "test:blocks");
    write(&mut viewer, "abécé");
    viewer.assert_shows("2 missing");
    viewer.assert_shows("c  é\u{a0}U+00E9");
    fs::write(root.join("blocks.fnt"), blocks("abcé")).unwrap();
    viewer.reload_until("The font has all of the sample.");
    assert_eq!(size_of_ink(&mut viewer), [48.0, 8.0]);
}

#[test]
fn an_outline_font_says_what_it_lacks() {
    let (_folder, root) = fonts();
    let mut viewer = Driver::open(root, "test:sans");
    viewer.assert_shows("DejaVu Sans");
    assert!(viewer.extent_of(Color::WHITE).unwrap().width() > 400.0);
    write(&mut viewer, "猫 cat");
    viewer.assert_shows("1 missing");
    viewer.point_at(5.0, 5.0);
    viewer.assert_shows("猫 U+732B: missing");
    viewer.click("Add…");
    viewer.click("Korean");
    viewer.assert_shows("7 missing");
}
