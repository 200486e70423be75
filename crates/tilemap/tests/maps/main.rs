//! Maps: their layers, their geometry and queries on them.
#![cfg(test)]

#[path = "../../../autotile/tests/autotile/any_patterns.rs"]
mod any_patterns;
mod grids;
mod layers;
mod placement;
mod projections;
mod queries;
mod solids;
mod tile_clocks;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprigg_grid::{CellIndex, PixelSize};
use sprigg_tilemap::{Orientation, Projection, RenderOrder, Stagger, Tile, TilesetIndex};

const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
const SQUARE: Orientation = Orientation::Orthogonal(RenderOrder::RightDown);

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

fn tile(cell: u32) -> Tile {
    Tile::new(TilesetIndex(0), CellIndex(cell)).unwrap()
}

fn projection(orientation: Orientation, width: u32, height: u32) -> Projection {
    Projection::new(orientation, PixelSize::new(width, height)).unwrap()
}

fn any_projection() -> impl Strategy<Value = Projection> {
    (0..5_usize, 0..4_usize, 6..40_u32, 6..40_u32, 0..7_u32).prop_map(
        |(kind, stagger, width, height, side)| {
            let stagger = STAGGERS[stagger];
            let all = [
                SQUARE,
                Orientation::Isometric { rows: side },
                Orientation::Staggered(stagger),
                Orientation::Hexagonal { stagger, side },
                Orientation::Oblique {
                    order: RenderOrder::LeftUp,
                    skew: [side as i32 - 3, width as i32 % 7 - 3],
                },
            ];
            projection(all[kind], width, height)
        },
    )
}
