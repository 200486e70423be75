//! Tile animations have no clock of their own.

use std::time::Duration;

use sprigg_animation::{Repeat, Step, Timeline};
use sprigg_autotile::{Sample, Seed, SelectOptions, Terrain, TerrainId, WangKind, WangRule, WangTile};
use sprigg_grid::{CellIndex, Grid, PixelSize};
use sprigg_tilemap::{TileAnimation, Tileset};

const STEP: Duration = Duration::from_millis(100);

/// Cells 0 and 1 are variants. The first shows 5 and 2 in a loop, and the second 7 and then 4 for good.
fn pond() -> Tileset {
    let mut builder = Tileset::builder(Grid::builder(PixelSize::new(4, 4)).columns(8).build().unwrap());
    for (name, target, cells, repeat) in
        [("wave", 0, [5, 2], Repeat::Forever), ("dry", 1, [7, 4], Repeat::Once)]
    {
        let timeline = Timeline::new(cells.map(|cell| Step::new(CellIndex(cell), STEP)), repeat).unwrap();
        builder.add_animation(TileAnimation::new(name, CellIndex(target), timeline));
    }
    let tiles = [0, 1].map(|cell| WangTile::new(CellIndex(cell), [0, 1, 0, 1, 0, 1, 0, 1]));
    let rule = WangRule::new(WangKind::Corner, [Terrain::new(TerrainId(1), "water")], tiles).unwrap();
    builder.add_rule("water", rule);
    builder.build().unwrap()
}

#[test]
fn time_moves_a_tile_through_its_animation_and_never_to_another_variant() {
    let pond = pond();
    let shown = |seed| {
        [0, 1, 2, 99, 0].map(|steps| {
            let options = SelectOptions::new().seed(Seed(seed));
            pond.select("water", options, STEP * steps, |_| Sample::Known(TerrainId(1))).unwrap().cell.0
        })
    };
    let histories: std::collections::BTreeSet<_> = (0..32).map(shown).collect();
    assert_eq!(histories, [[5, 2, 5, 2, 5], [7, 4, 4, 4, 7]].into());
}

#[test]
fn a_tiles_cursor_is_stepped_by_hand_and_leaves_the_tileset_alone() {
    let pond = pond();
    for (target, first, index, cell) in [(0, 5, 0, 5), (1, 7, 1, 4)] {
        let mut cursor = pond.animation_for(CellIndex(target)).unwrap().timeline().cursor();
        cursor.set_index(4);
        assert_eq!((cursor.index(), cursor.frame(), cursor.step_duration()), (index, CellIndex(cell), STEP));
        assert_eq!(pond.frame_at(CellIndex(target), Duration::ZERO), Some(CellIndex(first)));
    }
}
