use std::time::Duration;

use sprigg::animation::{Repeat, Step, Timeline};
use sprigg::grid::Grid;
use sprigg::prelude::*;
use sprigg::tilemap::{TileAnimation, Tileset};

use crate::stage::{Stage, art, at, on_each_backend, text};

const SECOND: Duration = Duration::from_secs(1);

/// Red, green and blue tiles of 2 x 1, a white pixel apart. Green turns blue after a second.
fn tiles(stage: &mut Stage<'_>, pivot: Anchor) -> Tiles {
    let mut tileset =
        Tileset::builder(Grid::builder(PixelSize::new(2, 1)).columns(3).spacing(1, 0).build().unwrap());
    let timeline = Timeline::new([1, 2].map(|cell| Step::new(CellIndex(cell), SECOND)), Repeat::Forever);
    tileset.add_animation(TileAnimation::new("tide", CellIndex(1), timeline.unwrap()));
    tileset.set_pivot(pivot);
    let texture = stage.backend.create_texture(&art("rrwggwbb"), Sampling::CRISP).unwrap();
    stage.catalog.add_tiles(tileset.build().unwrap(), [texture], None).unwrap()
}

fn cells(cells: &[(i32, i32, u32)]) -> impl Iterator<Item = (MapCell, CellIndex)> {
    cells.iter().map(|&(column, row, cell)| (MapCell::new(column, row), CellIndex(cell)))
}

#[test]
fn a_grid_runs_down_from_its_origin_whatever_the_pivot() {
    on_each_backend(|stage| {
        for pivot in [Anchor::Center, Anchor::BottomLeft, Anchor::TopRight] {
            let tiles = tiles(stage, pivot);
            for (time, expected) in [(Duration::ZERO, "rr.. ..gg"), (SECOND, "rr.. ..bb")] {
                let map = cells(&[(-1, 0, 0), (0, 1, 1)]);
                assert_eq!(
                    text(&stage.paint(4, 2, |p| p.tile_grid(tiles.id(), map, at(2.0, 2.0), time))),
                    expected
                );
            }
        }
    });
}

#[test]
fn one_bad_cell_leaves_the_whole_grid_undrawn() {
    on_each_backend(|stage| {
        let tiles = tiles(stage, Anchor::BottomLeft);
        let picture = stage.paint(4, 1, |p| {
            assert!(p.tile_grid(tiles.id(), cells(&[(0, 0, 0), (1, 0, 3)]), at(0.0, 1.0), SECOND).is_err());
            p.tile(tiles.id(), CellIndex(1), at(2.0, 0.0))
        });
        assert_eq!(text(&picture), "..gg");
    });
}

#[test]
fn no_seam_shows_at_any_zoom() {
    on_each_backend(|stage| {
        let tiles = tiles(stage, Anchor::Center);
        let mut camera = Camera::new(PixelSize::new(32, 32));
        for step in 0..40_u8 {
            camera.zoom = 1.0 + f32::from(step) * 0.125;
            camera.center = WorldPoint::new(f32::from(step) * 0.37, f32::from(step) * -0.25);
            let map = MapRect::new(MapCell::new(-20, -40), 40, 80).cells().map(|cell| (cell, CellIndex(1)));
            let (picture, _) =
                stage.paint_through(&camera, |p| p.tile_grid(tiles.id(), map, at(0.0, 0.0), Duration::ZERO));
            assert!(picture.pixels().all(|pixel| pixel == Color::rgb(0, 255, 0)), "{camera:?}");
        }
    });
}
