use proptest::prelude::*;
use sprigg_grid::*;
use sprigg_tilemap::*;

use crate::{SQUARE, STAGGERS, any_projection, projection, seeded, tile};

/// The canvas of a 3 x 3 map, and where the first four tiles stand on it, with y down.
fn check(orientation: Orientation, [width, height]: [u32; 2], canvas: [i16; 2], feet: [[i16; 2]; 4]) {
    let (mut map, area) =
        (Map::new(projection(orientation, width, height)), MapRect::new(MapCell::ZERO, 3, 3));
    let grid = Grid::builder(PixelSize::new(width, height)).build().unwrap();
    map.tilesets.push(Tileset::builder(grid).build().unwrap().into());
    map.area = Some(area);
    let [right, bottom] = canvas.map(f32::from);
    assert_eq!(map.bounds(), WorldRect::new(0.0, -bottom, right, bottom), "{orientation:?}");
    for (cell, [x, y]) in area.cells().zip(feet) {
        let foot = map.place_tile(cell, tile(0)).unwrap().point(WorldPoint::new(0.0, -(height as f32)));
        assert_eq!(foot, WorldPoint::new(x.into(), (-y).into()), "{orientation:?} {cell:?}");
    }
}

/// The values were measured on pictures from Tiled 1.8's rasteriser.
#[test]
fn cells_lie_where_tiled_draws_them() {
    let isometric = Orientation::Isometric { rows: 3 };
    check(isometric, [16, 8], [48, 24], [[16, 8], [24, 12], [32, 16], [8, 12]]);
    check(isometric, [15, 7], [45, 21], [[15, 8], [22, 11], [30, 15], [7, 11]]);
    let [odd_rows, even_rows, odd_columns, _] = STAGGERS.map(Orientation::Staggered);
    check(odd_rows, [15, 9], [49, 16], [[0, 8], [14, 8], [28, 8], [7, 12]]);
    check(even_rows, [15, 9], [49, 16], [[7, 8], [21, 8], [35, 8], [0, 12]]);
    check(odd_columns, [15, 9], [28, 28], [[0, 8], [7, 12], [14, 8], [0, 16]]);
    let hexagonal = STAGGERS.map(|stagger| Orientation::Hexagonal { stagger, side: 6 });
    check(hexagonal[0], [14, 12], [49, 30], [[0, 12], [14, 12], [28, 12], [7, 21]]);
    check(hexagonal[0], [15, 13], [49, 30], [[0, 12], [14, 12], [28, 12], [7, 21]]);
    check(hexagonal[1], [14, 12], [49, 30], [[7, 12], [21, 12], [35, 12], [0, 21]]);
    check(hexagonal[2], [14, 12], [34, 42], [[0, 12], [10, 18], [20, 12], [0, 24]]);
    check(hexagonal[3], [14, 12], [34, 42], [[0, 18], [10, 12], [20, 18], [0, 30]]);
}

/// By the rule of Tiled 1.10.1 and later, on maps of 5 x 4: the canvas, the feet of the first row, and of the next two rows' first.
#[test]
fn hexagons_with_an_odd_side_lie_where_tiled_draws_them() {
    use Stagger::{EvenColumns, OddColumns, OddRows};
    for (stagger, [width, height, side], [right, bottom], xs, ys) in [
        (OddColumns, [32, 32, 17], [127, 144], [0, 24, 48, 72, 96, 0, 0], [32, 48, 32, 48, 32, 64, 96]),
        (EvenColumns, [32, 32, 17], [127, 144], [0, 24, 48, 72, 96, 0, 0], [48, 32, 48, 32, 48, 80, 112]),
        (OddColumns, [17, 13, 5], [61, 54], [0, 11, 22, 33, 44, 0, 0], [12, 18, 12, 18, 12, 24, 36]),
        (OddRows, [32, 32, 17], [176, 103], [0, 32, 64, 96, 128, 16, 0], [31, 31, 31, 31, 31, 55, 79]),
        (OddRows, [17, 13, 5], [88, 40], [0, 16, 32, 48, 64, 8, 0], [13, 13, 13, 13, 13, 22, 31]),
    ] {
        let mut map = Map::new(projection(Orientation::Hexagonal { stagger, side }, width, height));
        let grid = Grid::builder(PixelSize::new(width, height)).build().unwrap();
        map.tilesets.push(Tileset::builder(grid).build().unwrap().into());
        map.area = Some(MapRect::new(MapCell::ZERO, 5, 4));
        assert_eq!(map.bounds(), WorldRect::new(0.0, -bottom as f32, right as f32, bottom as f32));
        let feet = [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (0, 1), (0, 2)].map(|(column, row)| {
            let placed = map.place_tile(MapCell::new(column, row), tile(0)).unwrap();
            placed.point(WorldPoint::new(0.0, -(height as f32)))
        });
        let expected = (xs.map(|x: i16| f32::from(x)), ys.map(|y: i16| f32::from(y)));
        assert_eq!((feet.map(|foot| foot.x), feet.map(|foot| -foot.y)), expected, "{stagger:?} {side}");
    }
}

#[test]
fn cells_are_drawn_in_their_orientations_order() {
    let order = |orientation| {
        let (projection, mut cells) = (projection(orientation, 8, 8), [0, 1, 2, 3, 4, 5]);
        cells.sort_by_key(|at| projection.draw_key(MapCell::new(at % 3, at / 3)));
        cells
    };
    assert_eq!(order(SQUARE), [0, 1, 2, 3, 4, 5]);
    assert_eq!(order(Orientation::Orthogonal(RenderOrder::RightUp)), [3, 4, 5, 0, 1, 2]);
    assert_eq!(order(Orientation::Orthogonal(RenderOrder::LeftDown)), [2, 1, 0, 5, 4, 3]);
    assert_eq!(order(Orientation::Orthogonal(RenderOrder::LeftUp)), [5, 4, 3, 2, 1, 0]);
    assert_eq!(order(Orientation::Isometric { rows: 2 }), [0, 3, 1, 4, 2, 5]);
    assert_eq!(order(Orientation::Staggered(Stagger::EvenRows)), [0, 1, 2, 3, 4, 5]);
    assert_eq!(order(Orientation::Staggered(Stagger::OddColumns)), [0, 2, 1, 3, 5, 4]);
    assert_eq!(order(Orientation::Staggered(Stagger::EvenColumns)), [1, 0, 2, 4, 3, 5]);
}

#[test]
fn isometric_ground_is_measured_in_cell_heights() {
    let projection = projection(Orientation::Isometric { rows: 5 }, 64, 32);
    let middle = WorldPoint::new(2.5 * 32.0, -1.5 * 32.0);
    assert_eq!(projection.ground().point(middle), projection.center(MapCell::new(2, 1)));
}

#[test]
fn cells_need_a_size() {
    assert_eq!(
        Projection::orthogonal(PixelSize::new(0, 8)),
        Err(MapError::BadCellSize(PixelSize::new(0, 8)))
    );
    assert_eq!(
        Projection::orthogonal(PixelSize::new(8, 65_536)),
        Err(MapError::BadCellSize(PixelSize::new(8, 65_536)))
    );
    assert_eq!(
        Projection::new(Orientation::Staggered(Stagger::OddRows), PixelSize::new(8, 1)),
        Err(MapError::BadCellSize(PixelSize::new(8, 1)))
    );
}

/// Below 1 inside the cell's outline, and above 1 outside.
fn reach(projection: &Projection, cell: MapCell, point: WorldPoint) -> f32 {
    let (from, size) = (point - projection.center(cell), projection.cell_bounds(cell).size());
    let (x, y) = (2.0 * from.x.abs() / size.x, 2.0 * from.y.abs() / size.y);
    let hexagon = |across: f32, along: f32, flat: f32| along.max(across + along * (1.0 - flat));
    match projection.orientation() {
        Orientation::Orthogonal(_) => x.max(y),
        Orientation::Oblique { .. } => {
            let (flat, size) = (projection.ground().inverse().unwrap().vector(from), projection.cell_size());
            2.0 * (flat.x.abs() / size.width as f32).max(flat.y.abs() / size.height as f32)
        }
        Orientation::Hexagonal { stagger: Stagger::OddRows | Stagger::EvenRows, side } => {
            hexagon(y, x, side as f32 / size.y)
        }
        Orientation::Hexagonal { side, .. } => hexagon(x, y, side as f32 / size.x),
        _ => x + y,
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_cells_center_is_in_that_cell(projection in any_projection(), column in -9999..9999, row in -9999..9999) {
        let cell = MapCell::new(column, row);
        prop_assert_eq!(projection.cell_at(projection.center(cell)), cell);
    }

    #[test]
    fn a_point_is_inside_the_outline_of_its_cell(projection in any_projection(), x in -300.0..300_f32, y in -300.0..300_f32) {
        let point = WorldPoint::new(x, y);
        prop_assert!(reach(&projection, projection.cell_at(point), point) < 1.0001);
    }

    #[test]
    fn the_cells_in_a_rectangle_are_those_that_overlap_it(
        projection in any_projection(),
        (x, y, width, height) in (-30..10_i16, -30..10_i16, 0..30_i16, 0..30_i16),
    ) {
        let rect = WorldRect::new(x.into(), y.into(), width.into(), height.into());
        let all = MapRect::new(MapCell::new(-20, -20), 40, 40).cells();
        let expected: Vec<_> = all.filter(|&cell| projection.cell_bounds(cell).overlaps(rect)).collect();
        prop_assert_eq!(projection.cells_in(rect).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn wild_rectangles_and_points_do_not_panic(projection in any_projection(), edges in [prop::num::f32::ANY; 4]) {
        let rect = WorldRect { min: [edges[0], edges[1]].into(), max: [edges[2], edges[3]].into() };
        projection.cell_at(rect.min);
        prop_assert!(rect.overlaps(rect) || projection.area_in(rect).cell_count() == 0);
        projection.area_bounds(projection.area_in(rect));
    }
}
