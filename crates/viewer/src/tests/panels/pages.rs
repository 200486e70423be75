use sprigg::assets::Prepared;
use sprigg::grid::CellIndex;

use super::meadow::{self, color};
use crate::tests::Driver;

#[test]
fn a_page_shows_its_pixels_its_fill_and_whose_each_picture_is() {
    let (_folder, root) = meadow::whole();
    let mut viewer = Driver::open(&root, "page 1");
    let prepared = Prepared::open(&root).unwrap();
    let page = prepared.pages(prepared.asset("test:meadow").unwrap()).next().unwrap().size();
    viewer.assert_shows("16 pictures for 16 frames");
    viewer.assert_shows(&format!("{:.0}% filled", 64.0 * 64.0 * 100.0 / page.area() as f64));
    for tile in [0, 7, 15] {
        let (_, rect) = prepared.tileset("test:meadow").unwrap().place(CellIndex(tile)).unwrap();
        let (x, y) = (rect.x as f32 + 8.0, -8.0 - rect.y as f32);
        assert_eq!(viewer.color_at(x, y), color(tile));
        viewer.point_at(x, y);
        viewer.assert_shows(&format!("test:meadow, tile {tile}"));
        viewer.assert_shows(&rect.to_string());
    }
}
