use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::prelude::*;
use sprigg_grid::*;
use sprigg_tilemap::*;

use crate::{SQUARE, projection, seeded, tile};

#[test]
fn a_tile_keeps_its_parts_in_four_bytes() {
    assert_eq!(size_of::<Option<Tile>>(), 4);
    let last = Tile::new(TilesetIndex(510), CellIndex(524_287)).unwrap();
    for flip in TileFlip::ALL {
        let tile = last.with_flip(TileFlip::HALF_TURN).with_rotation_120(true).with_flip(flip);
        assert_eq!(
            (tile.tileset().0, tile.cell().0, tile.flip(), tile.is_rotated_120()),
            (510, 524_287, flip, true)
        );
        assert_eq!(Tile::from_bits(tile.to_bits()), Some(tile));
    }
    assert_eq!(Tile::new(TilesetIndex(511), CellIndex(0)), None);
    assert_eq!(Tile::new(TilesetIndex(0), CellIndex(524_288)), None);
    assert_eq!([0, 5, 0x8000_0000].map(Tile::from_bits), [None; 3]);
}

#[test]
fn a_plain_layer_takes_at_most_five_bytes_a_tile() {
    let mut layer = TileLayer::new();
    let memory = allocation_counter::measure(|| layer.fill(MapRect::new(MapCell::ZERO, 256, 256), tile(1)));
    assert_eq!(layer.filled(), 256 * 256);
    assert!(memory.bytes_max <= 5 * 256 * 256, "{memory:?}");
}

#[test]
fn an_edit_revises_only_its_chunk_and_spares_clones() {
    let (near, far) = (MapCell::new(-1, 0), MapCell::ZERO);
    let mut layer: TileLayer = [(near, tile(1)), (far, tile(1))].into_iter().collect();
    let (before, revision) = (layer.clone(), |layer: &TileLayer, cell| layer.chunk(cell).unwrap().revision());
    layer.set(near, tile(1));
    layer.set(MapCell::new(99, 99), None);
    assert_eq!((layer.revision(), revision(&layer, near)), (before.revision(), revision(&before, near)));
    layer.set(near, tile(2));
    assert!(layer.revision() != before.revision() && revision(&layer, near) != revision(&before, near));
    assert_eq!(revision(&layer, far), revision(&before, far));
    assert_eq!(layer.chunk(near).unwrap().id(), before.chunk(near).unwrap().id());
    assert_eq!(before.get(near), Some(tile(1)));
}

#[test]
fn the_corners_of_the_plane_hold_tiles() {
    let corners = [i32::MIN, i32::MAX].map(|at| MapCell::new(at, at));
    let mut layer = TileLayer::new();
    layer.set(corners[0], tile(0));
    layer.fill(MapRect::new(corners[1], 9, 9), tile(0));
    assert!(layer.tiles().map(|(cell, _)| cell).eq(corners));
    let nearly_all = layer.bounds().unwrap();
    assert_eq!((nearly_all.origin(), nearly_all.columns()), (corners[0], u32::MAX));
    layer.fill(nearly_all, None);
    assert_eq!(layer.filled(), 1);
}

#[test]
fn an_infinite_map_extends_to_multiples_of_sixteen() {
    let mut map = Map::new(projection(SQUARE, 8, 4));
    assert_eq!(map.bounds(), WorldRect::default());
    for (column, row) in [(-1, 16), (31, 32)] {
        map.layers
            .push(Layer::new("", [(MapCell::new(column, row), tile(0))].into_iter().collect::<TileLayer>()));
    }
    assert_eq!(map.extent(), MapRect::new(MapCell::new(-16, 16), 48, 32));
    assert_eq!(map.bounds(), WorldRect::new(-128.0, -192.0, 384.0, 128.0));
}

#[test]
fn parallax_counts_from_its_origin_and_a_path_beats_a_name() {
    let (mut map, mut group) = (Map::new(projection(SQUARE, 8, 8)), Group::default());
    map.layers = vec![Layer::new("sky", TileLayer::new()); 2];
    group.name = "far".into();
    map.layers[0].groups.push(Arc::new(group));
    assert_eq!(["far/sky", "sky", "far"].map(|name| map.layer_index(name)), [Some(0), Some(1), None]);
    assert_eq!(map.layers[0].path(), "far/sky");

    map.parallax_origin = WorldPoint::new(100.0, -50.0);
    (map.layers[0].offset, map.layers[0].parallax) = (WorldVector::new(1.0, 2.0), [0.75, 0.0]);
    let offset = |x, y| map.layer_offset(&map.layers[0], WorldPoint::new(x, y));
    assert_eq!([offset(100.0, -50.0), offset(140.0, -60.0)], [[1.0, 2.0].into(), [11.0, -8.0].into()]);
}

#[test]
fn an_image_repeats_only_along_the_axes_asked_for() {
    let (mut image, view) =
        (ImageLayer::new("sky", PixelSize::new(10, 4)), WorldRect::new(-5.0, -6.0, 15.0, 8.0));
    let copy = |left| WorldRect::new(left, -4.0, 10.0, 4.0);
    assert!(image.copies_in(view).eq([copy(0.0)]));
    assert_eq!(image.copies_in(copy(10.0)).count(), 0);
    image.repeat_x = true;
    assert!(image.copies_in(view).eq([copy(-10.0), copy(0.0)]));
    image.repeat_y = true;
    assert_eq!(image.copies_in(view).count(), 6);
    assert_eq!(ImageLayer::default().copies_in(view).count(), 0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn a_layer_is_a_plain_table_of_stacks(
        edits in prop::collection::vec((0..6_u8, -3..3, 30..34, 0..40_u32, 0..3_u32), 0..40),
    ) {
        let (mut layer, mut table) = (TileLayer::new(), BTreeMap::<_, Vec<_>>::new());
        for (kind, column, row, number, rows) in edits {
            let (cell, held) = (MapCell::new(column, row), (number % 3 > 0).then(|| tile(number)));
            let (area, stack) = (MapRect::new(cell, number, rows), table.entry((row, column)).or_default());
            match kind {
                0 => {
                    layer.set(cell, held);
                    *stack = Vec::from_iter(held);
                }
                1 => prop_assert_eq!(layer.pop(cell), stack.pop()),
                2 => {
                    layer.fill(area, held);
                    table.extend(area.cells().map(|at| ((at.row, at.column), Vec::from_iter(held))));
                }
                3 => {
                    let tiles = (0..50).map(|at| (at % 4 > 0).then(|| tile(at)));
                    layer.set_area(area, tiles.clone());
                    table.extend(area.cells().zip(tiles).map(|(at, held)| ((at.row, at.column), Vec::from_iter(held))));
                }
                _ => {
                    layer.push(cell, tile(number));
                    stack.push(tile(number));
                }
            }
        }
        table.retain(|_, stack| !stack.is_empty());
        let stacks = table.iter().map(|(&(row, column), stack)| (MapCell::new(column, row), stack));
        let expected: Vec<_> = stacks.flat_map(|(cell, stack)| stack.iter().map(move |&tile| (cell, tile))).collect();
        let mut found: Vec<_> = layer.tiles_in(MapRect::new(MapCell::new(-9999, -9999), 20_000, 20_000)).collect();
        found.sort_by_key(|(cell, _)| (cell.row, cell.column));
        prop_assert_eq!(&found, &expected);
        prop_assert_eq!(layer.filled(), table.len());
        let window = MapRect::new(MapCell::new(-1, 31), 3, 2);
        prop_assert_eq!(layer.tiles_in(window).count(), expected.iter().filter(|it| window.contains(it.0)).count());
        let last = table.keys().map(|key| key.1).max();
        prop_assert_eq!(layer.bounds().map(|area| area.origin().column + area.columns() as i32 - 1), last);
        prop_assert_eq!(layer, expected.into_iter().collect::<TileLayer>());
    }
}

/// Aseprite's arithmetic is a second implementation, in whole numbers.
#[test]
fn modes_mix_as_a_paint_program_does() {
    use sprigg_tilemap::pixels::{Color, LayerBlend::*};
    let theirs = [
        Normal, Addition, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight,
        SoftLight, Difference, Exclusion,
    ];
    for (mode, blend) in LayerMode::ALL.iter().zip(theirs) {
        for (below, above) in
            (0..=255).step_by(5).flat_map(|below| (0..=255).step_by(5).map(move |above| (below, above)))
        {
            let expected = blend.apply(Color::rgb(below, 0, 0), Color::rgb(above, 0, 0), 255).r;
            let mixed = mode.mix(f32::from(below) / 255.0, f32::from(above) / 255.0) * 255.0;
            assert!((mixed - f32::from(expected)).abs() < 1.5, "{mode:?} of {below} and {above}: {mixed}");
        }
    }
}
