use sprigg::assets::Prepared;
use sprigg::grid::{CellIndex, PixelSize};
use sprigg::import::encode_png;
use sprigg::pixels::{Color, Image};

use super::meadow::{self, color};
use crate::tests::{Driver, tree};

#[test]
fn a_page_shows_its_pixels_its_fill_and_whose_each_picture_is() {
    let (_folder, root) = meadow::whole();
    let mut viewer = Driver::open(&root, "page 1");
    let prepared = Prepared::open(&root).unwrap();
    let page = prepared.pages(prepared.asset("test:meadow").unwrap()).next().unwrap().size();
    assert!(viewer.texts().windows(2).any(|pair| pair == ["Pictures", "16"]));
    viewer.assert_shows(&format!("{:.0}% pictures", 64.0 * 64.0 * 100.0 / page.area() as f64));
    viewer.assert_shows(&format!("{:.0}% with borders", prepared.summary().occupancy() * 100.0));
    for tile in [0, 7, 15] {
        let (_, rect) = prepared.tileset("test:meadow").unwrap().location(CellIndex(tile)).unwrap();
        let (x, y) = (rect.x as f32 + 8.0, -8.0 - rect.y as f32);
        assert_eq!(viewer.color_at(x, y), color(tile));
        viewer.point_at(x, y);
        viewer.assert_shows(&format!("test:meadow, tile {tile}"));
        viewer.assert_shows(&rect.to_string());
    }
}

#[test]
fn frames_that_share_a_picture_are_all_named_and_a_click_dims_the_other_assets() {
    let square = |color| {
        Image::from_fn(PixelSize::new(16, 8), move |at| if at.x % 8 < 4 { color } else { Color::CLEAR })
    };
    let imports = br#"{"version": 1, "namespace": "test", "sprites": {
        "twins": {"path": "twins.png", "grid": {"frame": {"width": 8, "height": 8}}}, "other": "other.png"}}"#;
    let (_folder, root) = tree(&[
        ("sprigg-imports.json", imports),
        ("twins.png", &encode_png(&square(color(1))).unwrap()),
        ("other.png", &encode_png(&square(color(9))).unwrap()),
    ]);
    let mut viewer = Driver::open(root, "page 1");
    let twins = viewer.extent_of(color(1)).unwrap().center();
    assert!(viewer.extent_of(color(9)).is_some());
    viewer.click_at(twins);
    for text in ["test:twins, frame 0 and 1 more", "test:twins, frame 1", "from 8 x 8"] {
        viewer.assert_shows(text);
    }
    viewer.hover(viewer.find("Rectangles").center());
    assert_eq!([1, 9].map(|tile| viewer.extent_of(color(tile)).is_some()), [true, false]);
}
