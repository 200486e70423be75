use egui::Key;

use crate::tests::Driver;

#[test]
fn tileds_own_maps_show_a_tile_under_the_pointer_with_every_overlay() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    for name in
        ["desert.tmx", "hexagonal-mini.tmx", "isometric_grass_and_water.tmx", "orthogonal-outside.tmx"]
    {
        let mut viewer = Driver::open(corpus.join("tiled/tiled-examples").join(name), name);
        for key in [Key::G, Key::C, Key::N] {
            viewer.key(key);
        }
        viewer.hover(egui::pos2(610.0, 430.0));
        viewer.assert_shows("COLUMN ");
        viewer.assert_shows("Tile ");
    }
}

#[test]
fn tileds_blob_set_is_complete() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let mut viewer = Driver::open(corpus.join("tiled/tiled-wangtiles/wangblob.tsx"), "wangblob.tsx");
    viewer.search("terrain");
    viewer.assert_shows("47\u{a0}of\u{a0}47");
    viewer.assert_shows("Every cell has a tile.");
}
