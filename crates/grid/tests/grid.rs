//! Addressing, pivots and geometry, against the formulas of manifest 2.0.
#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprigg_grid::*;

fn spaced() -> Grid {
    let builder = Grid::builder(PixelSize::new(16, 8)).origin(PixelPoint::new(3, 5));
    builder.spacing(2, 1).rows(3).columns(4).build().unwrap()
}

#[test]
fn cells_are_row_major_and_each_axis_is_checked_alone() {
    let grid = spaced();
    assert_eq!(grid.cell(1, 2), Some(CellIndex(6)));
    assert_eq!(grid.cell(0, 4), None);
    assert_eq!(grid.cell(3, 0), None);
    assert_eq!(grid.cell_rect(CellIndex(6)), Some(PixelRect::new(39, 14, 16, 8)));
    assert_eq!(grid.cell_rect(CellIndex(12)), None);
}

#[test]
fn the_extent_has_no_gap_after_the_last_cell() {
    let grid = spaced();
    assert_eq!(grid.extent(), PixelSize::new(73, 31));
    assert!(grid.fits(PixelSize::new(73, 31)));
    assert!(!grid.fits(PixelSize::new(72, 31)));
    assert!(!grid.fits(PixelSize::new(73, 30)));
}

#[test]
fn an_empty_axis_has_no_cells_and_ends_at_its_origin() {
    let builder = Grid::builder(PixelSize::new(4, 4)).origin(PixelPoint::new(7, 9)).spacing(1, 1);
    let grid = builder.columns(0).rows(2).build().unwrap();
    assert_eq!((grid.cell_count(), grid.extent()), (0, PixelSize::new(7, 18)));
    assert_eq!(grid.cell_rect(CellIndex(0)), None);
    assert!(grid.fits(PixelSize::new(1, 1)));
}

#[test]
fn impossible_grids_are_refused() {
    let unit = Grid::builder(PixelSize::new(1, 1));
    assert_eq!(Grid::builder(PixelSize::new(0, 1)).build(), Err(GridError::EmptyCell));
    assert!(unit.columns(536_870_911).build().is_ok());
    assert_eq!(unit.columns(536_870_912).build(), Err(GridError::TooManyCells { cells: 536_870_912 }));
    assert!(matches!(unit.rows(u32::MAX).columns(u32::MAX).build(), Err(GridError::TooManyCells { .. })));
    assert!(matches!(unit.columns(2).spacing(u32::MAX, 0).build(), Err(GridError::TooLarge { .. })));
    let lone = unit.spacing(u32::MAX, u32::MAX).build().unwrap();
    assert_eq!(lone.cell_rect(CellIndex(0)), Some(PixelRect::new(0, 0, 1, 1)));
}

#[test]
fn views_count_from_their_own_corner_and_stay_inside() {
    let grid = spaced();
    let view = grid.view(1, 2, 2, 2).unwrap();
    assert_eq!(view.cell(1, 0), Some(CellIndex(10)));
    assert_eq!(view.cell(0, 2), None);
    for (row, column, rows, columns) in [(0, 0, 0, 1), (2, 0, 2, 1), (0, 3, 1, 2), (u32::MAX, 0, 2, 1)] {
        assert_eq!(grid.view(row, column, rows, columns), None);
    }
}

#[test]
fn the_nine_anchors() {
    use Anchor::*;
    let rows = [
        (0.0, [TopLeft, TopCenter, TopRight]),
        (0.5, [CenterLeft, Center, CenterRight]),
        (1.0, [BottomLeft, BottomCenter, BottomRight]),
    ];
    for (y, anchors) in rows {
        assert_eq!(anchors.map(Pivot::from), [0.0, 0.5, 1.0].map(|x| Pivot::new(x, y)));
    }
}

#[test]
fn a_quad_is_y_up_about_its_pivot_with_v_flipped() {
    let image = PixelSize::new(64, 32);
    let quad = Quad::new(PixelRect::new(16, 8, 16, 8), image, Pivot::new(0.25, 0.75)).unwrap();
    let vertex = |x, y, u, v| QuadVertex { position: [x, y, 0.0], uv: [u, v] };
    let (bl, br) = (vertex(-4.0, -2.0, 0.25, 0.5), vertex(12.0, -2.0, 0.5, 0.5));
    let (tl, tr) = (vertex(-4.0, 6.0, 0.25, 0.75), vertex(12.0, 6.0, 0.5, 0.75));
    assert_eq!(quad.strip(), [bl, br, tl, tr]);
    assert_eq!(quad.triangles(), [bl, br, tr, bl, tr, tl]);
    let rect = PixelRect::new(60, 0, 5, 1);
    assert_eq!(Quad::new(rect, image, Pivot::default()), Err(GridError::RectOutsideImage { rect, image }));
    assert!(Quad::new(PixelRect::default(), PixelSize::default(), Pivot::default()).is_err());
}

#[test]
fn a_grid_gives_a_quad_for_each_cell_only_if_it_fits() {
    let (grid, pivot, image) = (spaced(), Pivot::default(), PixelSize::new(80, 32));
    let quads: Vec<_> = grid.quads(image, pivot).unwrap().collect();
    assert_eq!(quads.len(), 12);
    assert_eq!(Ok(quads[6]), Quad::new(PixelRect::new(39, 14, 16, 8), image, pivot));
    let error = grid.quads(PixelSize::new(64, 32), pivot).err().unwrap();
    assert_eq!(error.to_string(), "the grid needs an image of 73 x 31 pixels, but the image is 64 x 32");
}

#[test]
fn map_rectangles_stop_where_coordinates_end() {
    let area = MapRect::new(MapCell::new(i32::MAX - 1, i32::MIN), 5, 1);
    assert!(area.cells().eq([i32::MAX - 1, i32::MAX].map(|column| MapCell::new(column, i32::MIN))));
    assert!(!area.contains(MapCell::new(i32::MIN, i32::MIN)));
    assert_eq!(CellMap::from_rows([vec![1, 2], vec![3], vec![4, 5, 6]]), Err(GridError::RaggedRow(1)));
    let area = MapRect::new(MapCell::ZERO, 2, 2);
    assert_eq!(CellMap::from_vec(area, vec![1, 2, 3]), Err(GridError::WrongCount { values: 3, cells: 4 }));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn cells_are_disjoint_and_end_at_the_extent(
        (width, height, rows, columns) in (1..9_u32, 1..9_u32, 1..5_u32, 1..5_u32),
        (x, y, gap_x, gap_y) in (0..5_u32, 0..5_u32, 0..3_u32, 0..3_u32),
    ) {
        let builder = Grid::builder(PixelSize::new(width, height)).origin(PixelPoint::new(x, y));
        let grid = builder.spacing(gap_x, gap_y).rows(rows).columns(columns).build().unwrap();
        for rect in grid.rects() {
            prop_assert_eq!(grid.rects().filter(|other| other.contains(rect.origin())).count(), 1);
        }
        let (last, extent) = (grid.rects().last().unwrap(), grid.extent());
        prop_assert_eq!((last.right(), last.bottom()), (extent.width.into(), extent.height.into()));
    }

    #[test]
    fn a_cell_map_holds_exactly_its_area(column in -4..4, row in -4..4, columns in 0..5_u32, rows in 0..5_u32) {
        let map = CellMap::from_fn(MapRect::new(MapCell::new(column, row), columns, rows), |cell| cell);
        for cell in MapRect::new(MapCell::new(-6, -6), 16, 16).cells() {
            let inside = (column..column + columns as i32).contains(&cell.column)
                && (row..row + rows as i32).contains(&cell.row);
            prop_assert_eq!(map.get(cell), inside.then_some(&cell));
        }
    }
}

#[test]
fn a_rectangle_that_is_not_a_number_overlaps_nothing() {
    let unit = WorldRect::new(0.0, 0.0, 1.0, 1.0);
    for lost in [[f32::NAN, f32::NAN], [0.0, f32::NAN], [f32::NAN, 0.0]] {
        let lost = WorldRect::new(lost[0], lost[1], 1.0, 1.0);
        assert!(!unit.overlaps(lost) && !lost.overlaps(unit));
    }
    assert!(!unit.overlaps(WorldRect::new(0.5, 0.5, 0.0, 0.1)));
}

#[test]
fn a_far_edge_does_not_move_the_near_edge_of_bounds() {
    let rest = WorldRect::new(10.0, 3.0, 1e9, 1e9);
    assert_eq!(Transform::IDENTITY.bounds(rest), rest);
    assert_eq!(Transform::scale(-2.0, 1.0).bounds(rest).max.x, -20.0);
}

#[test]
fn an_area_with_no_columns_has_no_rows_to_walk() {
    assert_eq!(MapRect::new(MapCell::ZERO, 0, u32::MAX).cells().size_hint(), (0, Some(0)));
}
