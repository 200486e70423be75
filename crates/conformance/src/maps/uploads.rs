//! What edits and a moving view cost, and what lists and caches keep.

use super::*;
use crate::stage::text;

const CHUNK_BYTES: usize = 32 * 32 * 4;

fn record(list: &mut DrawList, camera: &Camera, layer: &TileLayer, tiles: &[Tiles]) {
    list.begin();
    list.pass(Pass::new(camera)).tile_layer(layer, squares(1), tiles, START).unwrap();
}

pub(crate) fn an_edit_uploads_only_its_chunk(stage: &mut Stage<'_>) {
    if !stage.counts_uploads() {
        return;
    }
    let (tiles, camera) = ([stage.lettered("rg", 2)], from_top_left(90, 90));
    let (mut layer, mut list) = (TileLayer::new(), DrawList::new(&stage.catalog));
    layer.fill(MapRect::new(MapCell::ZERO, 256, 256), tile(0));
    let mut frame = |layer: &TileLayer| {
        record(&mut list, &camera, layer, &tiles);
        let (picture, stats) = stage.play(&list, camera.viewport);
        assert_eq!((stats.draw_calls, stats.chunks), (1, 9));
        (stats.uploaded_bytes, picture.pixels().position(|pixel| pixel.g > 0))
    };
    assert!(frame(&layer).0 > 9 * CHUNK_BYTES);
    let steady = frame(&layer).0;
    assert!(steady < 256);
    layer.set(MapCell::new(200, 200), tile(1));
    assert_eq!(frame(&layer), (steady, None));
    layer.set(MapCell::new(40, 70), tile(1));
    assert_eq!(frame(&layer), (steady + CHUNK_BYTES, Some(70 * 90 + 40)));
}

pub(crate) fn a_queued_list_keeps_the_tiles_that_it_was_given(stage: &mut Stage<'_>) {
    let camera = from_top_left(2, 1);
    for (letters, expected) in [("rg", ["r.", "g."]), ("rrgg", ["rr", "gg"])] {
        let (tiles, mut layer) = ([stage.lettered(letters, 2)], TileLayer::new());
        let lists = [0, 1].map(|cell| {
            layer.set(MapCell::ZERO, tile(cell));
            let mut list = DrawList::new(&stage.catalog);
            record(&mut list, &camera, &layer, &tiles);
            list
        });
        drop((layer, tiles));
        for index in [1, 0, 1, 0] {
            assert_eq!(text(&stage.play(&lists[index], camera.viewport).0), expected[index]);
        }
    }
}

pub(crate) fn a_list_that_is_used_again_follows_the_view_and_every_edit(stage: &mut Stage<'_>) {
    // The first are plain. The view passes more chunks than the index texture has slots, twice.
    for letters in ["rgb", "rgb ..."] {
        let tiles = [stage.lettered(letters, 3)];
        let (mut layer, mut list) = (TileLayer::new(), DrawList::new(&stage.catalog));
        let area = MapRect::new(MapCell::ZERO, 10_000, 2);
        layer.set_area(area, area.cells().map(|cell| Some(tile((cell.column / 5 + cell.row) as u32 % 3))));
        let mut camera = from_top_left(200, 1);
        let lefts = (0..50).chain(0..50).map(|step| step * 190);
        for (n, left) in (0..).zip(lefts.flat_map(|left| [left, left + 7])) {
            layer.set(MapCell::new(left + 100, n / 2 % 2), tile(n as u32 % 3));
            camera.center.x = left as f32 + 100.0;
            record(&mut list, &camera, &layer, &tiles);
            let row = i32::from(letters.contains(' '));
            let letter =
                |column| ['r', 'g', 'b'][layer.get(MapCell::new(column, row)).unwrap().cell().0 as usize];
            let expected: String = (left..left + 200).map(letter).collect();
            assert_eq!(text(&stage.play(&list, camera.viewport).0), expected, "frame {n}");
        }
    }
}

pub(crate) fn the_index_grows_for_a_view_of_many_chunks(stage: &mut Stage<'_>) {
    let (tiles, mut layer) = ([stage.lettered("rg", 2)], TileLayer::new());
    for cell in MapRect::new(MapCell::ZERO, 20, 20).cells() {
        layer.set(MapCell::new(cell.column * 32, cell.row * 32), tile(1));
    }
    for (side, count) in [(64, 4), (640, 400), (64, 4)] {
        let (picture, _) = stage
            .paint_through(&from_top_left(side, side), |p| p.tile_layer(&layer, squares(1), &tiles, START));
        assert_eq!(picture.pixels().filter(|pixel| pixel.g > 0).count(), count);
    }
}
