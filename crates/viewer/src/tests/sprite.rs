use std::path::PathBuf;
use std::time::Duration;

use egui::{Key, PointerButton, vec2};
use sprigg::grid::{PixelPoint, PixelSize};
use sprigg::import::encode_png;
use sprigg::pixels::{Color, Image};

use super::driver::extent;
use super::{Driver, graphics, tree};
use crate::canvas::ink;

pub(super) const COLORS: [Color; 3] = [Color::rgb(200, 0, 0), Color::rgb(0, 200, 0), Color::rgb(0, 0, 200)];

pub(super) const IMPORTS: &str = r#"{ "version": 1, "namespace": "t", "sprites": {
    "flag": { "path": "flag.png", "grid": { "frame": { "width": 8, "height": 8 } }, "pivot": { "x": 0.25, "y": 1 },
        "tags": { "fly": { "from": 0, "to": 2 }, "once": { "from": 1, "to": 2, "repeat": 1 } } },
    "still": "flag.png"
} }"#;

/// Frames of 8 x 8, each with a colour in its left half.
pub(super) fn strip(colors: [Color; 3]) -> Vec<u8> {
    let pixel = |at: PixelPoint| if at.x % 8 < 4 { colors[at.x as usize / 8] } else { Color::CLEAR };
    encode_png(&Image::from_fn(PixelSize::new(24, 8), pixel)).unwrap()
}

pub(super) fn flag_tree() -> (tempfile::TempDir, PathBuf) {
    tree(&[("sprigg-imports.json", IMPORTS.as_bytes()), ("flag.png", &strip(COLORS))])
}

fn pixel(viewer: &mut Driver, x: f32, y: f32) -> Color {
    let at = viewer.to_screen(x, y);
    viewer.picture().get(PixelPoint::new(at.x as u32, at.y as u32)).unwrap()
}

/// Which of the flag's frames is on the canvas.
pub(super) fn frame(viewer: &mut Driver) -> usize {
    let color = pixel(viewer, 0.5, 4.5);
    COLORS.iter().position(|it| *it == color).unwrap()
}

#[test]
fn a_clip_plays_by_its_times_forwards_and_backwards() {
    let (_folder, root) = flag_tree();
    let mut viewer = Driver::open(root, "t:flag");
    for (millis, expected) in [(99, 0), (1, 1), (100, 2), (150, 0)] {
        viewer.wait(millis);
        assert_eq!(frame(&mut viewer), expected);
    }
    assert_eq!(viewer.frame.rest.as_millis().div_ceil(2), 25, "it sleeps until the next step");
    viewer.click("Backwards");
    viewer.wait(100);
    assert_eq!(frame(&mut viewer), 2);
}

#[test]
fn stepping_and_scrubbing_pause_and_the_viewer_rests() {
    let (_folder, root) = flag_tree();
    let mut viewer = Driver::open(root, "t:flag");
    for (key, expected) in [(Key::ArrowLeft, 2), (Key::ArrowRight, 0), (Key::End, 2), (Key::Home, 0)] {
        viewer.key(key);
        viewer.wait(100);
        assert_eq!(frame(&mut viewer), expected, "{key:?}");
    }
    assert_eq!(viewer.frame.rest, Duration::MAX);

    let bar = viewer.find("Step 1 of 3").center() + vec2(0.0, 24.0);
    viewer.drag(PointerButton::Primary, bar, egui::pos2(620.0, bar.y));
    viewer.assert_shows("100–200 of 300 ms");
    assert_eq!(frame(&mut viewer), 1);
    viewer.key(Key::Space);
    viewer.wait(100);
    assert_eq!(frame(&mut viewer), 2);
}

#[test]
fn a_clip_that_ends_can_be_left_on_its_last_frame() {
    let (_folder, root) = flag_tree();
    let mut viewer = Driver::open(root, "t:flag");
    viewer.click("once");
    viewer.wait(200);
    assert_eq!(frame(&mut viewer), 1);
    viewer.key(Key::L);
    viewer.wait(400);
    assert_eq!(frame(&mut viewer), 2);
    viewer.key(Key::Space);
    assert_eq!(frame(&mut viewer), 1);
}

#[test]
fn the_sheet_shows_every_frame_and_a_click_picks_one() {
    let (_folder, root) = flag_tree();
    let mut viewer = Driver::open(root, "t:flag");
    viewer.click("Sheet");
    let [red, green, blue] = COLORS.map(|color| viewer.extent_of(color).unwrap());
    assert!(red.right() < green.left() && green.right() < blue.left());
    viewer.click_at(blue.center());
    viewer.assert_shows("Frame 2, pixel 2, 4");
    viewer.click("Single");
    assert_eq!(frame(&mut viewer), 2);
}

#[test]
fn overlays_lie_where_the_art_is() {
    let (_folder, root) = flag_tree();
    let mut viewer = Driver::open(root, "t:flag");
    let art = viewer.extent_of(COLORS[0]).unwrap();
    assert_eq!(art.size(), vec2(4.0, 8.0) * 16.0);
    let color = |ink: egui::Color32| Color::from(ink.to_array());

    viewer.key(Key::O);
    assert_eq!(viewer.extent_of(color(ink::YELLOW)).unwrap().center(), art.center_bottom());
    viewer.key(Key::O);

    let clear = pixel(&mut viewer, 3.5, 4.5);
    viewer.key(Key::H);
    assert_eq!(viewer.extent_of(COLORS[0]), None);
    let masked = pixel(&mut viewer, 0.5, 4.5);
    assert_eq!((viewer.extent_of(masked), pixel(&mut viewer, 3.5, 4.5)), (Some(art), clear));
    viewer.key(Key::H);

    viewer.key(Key::G);
    assert_ne!(pixel(&mut viewer, 1.0, 4.5), COLORS[0]);
    assert_eq!(frame(&mut viewer), 0);
    viewer.key(Key::G);

    let plain = viewer.picture();
    viewer.key(Key::M);
    let traced = viewer.picture();
    let mesh = extent(|at| plain.get(at) != traced.get(at)).unwrap();
    assert!(mesh.expand(1.0).contains_rect(art) && mesh.width() <= 6.0 * 16.0, "{mesh}");
}

#[test]
fn slices_are_named_on_the_canvas() {
    let knight = sprigg::assets::Prepared::open(graphics()).unwrap().sheet("island:knight").unwrap().clone();
    let mut viewer = Driver::open(graphics(), "knight");
    let named =
        |viewer: &Driver| viewer.texts().iter().filter(|text| knight.slice(text.as_str()).is_some()).count();
    // Some layers have the same names.
    let before = named(&viewer);
    viewer.key(Key::S);
    assert_eq!(named(&viewer), before + 2);
}

#[test]
fn a_facing_is_kept_from_clip_to_clip() {
    let mut viewer = Driver::open(graphics(), "island:gardener");
    // The rows are south, north, east and west, of six frames each, and a walk starts on the third.
    viewer.click("east");
    viewer.assert_shows("FRAME 12");
    viewer.click("walk");
    viewer.assert_shows("FRAME 14");
    viewer.click("All facings");
    assert_eq!(viewer.texts().iter().filter(|text| *text == "north").count(), 2);
}

#[test]
fn each_direction_shows_its_own_frames() {
    let [north, east] =
        [COLORS[0], COLORS[1]].map(|it| encode_png(&Image::filled(PixelSize::new(4, 4), it)).unwrap());
    let (_folder, root) = tree(&[
        ("sprigg-imports.json", br#"{ "version": 1, "sprites": { "t:cart": "cart.fofrm" } }"#),
        ("cart.fofrm", b"[dir_0]\nfrm=n.png\n[dir_1]\nfrm=e.png\n[dir_2]\nfrm=n.png\n[dir_3]\nfrm=n.png\n[dir_4]\nfrm=n.png\n[dir_5]\nfrm=n.png\n"),
        ("n.png", &north),
        ("e.png", &east),
    ]);
    let mut viewer = Driver::open(root, "t:cart");
    viewer.click("Single");
    let shown = |viewer: &mut Driver| [0, 1].map(|at| viewer.extent_of(COLORS[at]).is_some());
    assert_eq!(shown(&mut viewer), [true, false]);
    viewer.click("1 E");
    assert_eq!(shown(&mut viewer), [false, true]);
    viewer.click("All directions");
    assert_eq!(shown(&mut viewer), [true, true]);
}
