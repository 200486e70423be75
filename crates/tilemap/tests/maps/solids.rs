//! Solid cells, merged.

use proptest::prelude::*;
use sprigg_autotile::TerrainId;
use sprigg_grid::{CellMap, WorldPoint, WorldVector};
use sprigg_tilemap::{GridLayer, Layer, Solids};

use crate::seeded;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_solid_cell_is_in_one_rectangle_and_wound_round_once(rows in prop::collection::vec(any::<[bool; 7]>(), 1..7)) {
        let mut grid = GridLayer::new(4).unwrap();
        grid.values = CellMap::from_rows(rows.iter().map(|row| row.map(|it| TerrainId(it.into())))).ok();
        let mut layer = Layer::new("ground", grid);
        layer.offset = WorldVector::new(100.0, 8.0);
        let solids = Solids::of_values(&layer, |value| value == TerrainId(1)).unwrap();
        let (rects, outlines) = (solids.rects(), solids.outlines());
        let edges = || outlines.iter().flat_map(|corners| corners.iter().zip(corners.iter().cycle().skip(1)));
        for (row, cells) in rows.iter().enumerate() {
            for (column, &is_solid) in cells.iter().enumerate() {
                let middle = WorldPoint::new(102.0 + 4.0 * column as f32, 6.0 - 4.0 * row as f32);
                prop_assert_eq!(rects.iter().filter(|rect| rect.contains(middle)).count(), usize::from(is_solid));
                // Those that a ray to the right crosses.
                let crossed = edges().filter(|(from, to)| from.x > middle.x && (from.y < middle.y) != (to.y < middle.y));
                prop_assert_eq!(crossed.map(|(from, to)| if to.y > from.y { 1 } else { -1 }).sum::<i32>(), i32::from(is_solid));
            }
        }
        let runs = rows.iter().flat_map(|row| row.chunk_by(|a, b| a == b)).filter(|run| run[0]).count();
        prop_assert!(rects.len() <= 2 * runs);
    }
}
