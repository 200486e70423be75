//! Both ways of drawing a plain layer, against known pictures and each other.

use sprigg::grid::TileFlip;
use sprigg::material::Filter;
use sprigg::render::{MapOptions, Scissor};
use sprigg::tilemap::{Orientation, Stagger};

use super::*;
use crate::compare::assert_same_picture;
use crate::stage::{on_soft, text};

const PATHS: [Path; 2] = [Path::Indexed, Path::Batched];

fn scramble(a: u32, b: u32) -> u32 {
    let mixed = (a.wrapping_mul(0x9e37_79b9) ^ b.wrapping_mul(0x85eb_ca6b)).wrapping_add(1);
    (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 7
}

pub(crate) fn flips_swap_the_axes_first_and_then_mirror(stage: &mut Stage<'_>) {
    let tiles = [stage.lettered("rg by", 1)];
    let all: Vec<_> = (-4..).zip(TileFlip::ALL).map(|(x, flip)| (x, -1, tile(0).with_flip(flip))).collect();
    let (layer, options) = (layer_of(&all), MapOptions::new(START).origin([8.0, -2.0].into()));
    for path in PATHS {
        let picture = stage
            .paint_by(path, &from_top_left(16, 2), |p| p.tile_layer(&layer, squares(2), &tiles, options));
        assert_eq!(text(&picture), "rggrbyybrbbrgyyg byybrggrgyygrbbr", "{path:?}");
    }
}

pub(crate) fn animations_turn_on_the_nanosecond_however_late_the_clock(stage: &mut Stage<'_>) {
    let image = art("rgbyc");
    let mut tileset = strip(&image, 5);
    tileset.add_animation(animation(0, [1, 2], Duration::from_millis(250)));
    tileset.add_animation(animation(1, [3, 0], Duration::from_millis(500)));
    let tiles = [stage.tiles(tileset, &image)];
    // The last two are of a cell and a tileset that do not exist.
    let layer = layer_of(&[
        (0, 0, tile(0)),
        (1, 0, tile(1)),
        (2, 0, tile(4)),
        (3, 0, tile(5)),
        (4, 0, tile_of(1, 0)),
    ]);
    for (nanoseconds, expected) in [(249_999_999, "gyc.."), (250_000_000, "byc.."), (500_000_000, "grc..")] {
        for (path, seconds) in PATHS.into_iter().flat_map(|path| [(path, 0), (path, u64::MAX)]) {
            let time = Duration::new(seconds, nanoseconds);
            let picture = stage
                .paint_by(path, &from_top_left(5, 1), |p| p.tile_layer(&layer, squares(1), &tiles, time));
            assert_eq!(text(&picture), expected, "{path:?} at {time:?}");
        }
    }
}

/// Two tilesets of noise, flipped, animated and with holes, across four chunks.
fn noise(stage: &mut Stage<'_>, path: Path, case: u32) -> Image {
    let tiles = [0, 1].map(|set| {
        let image = Image::from_fn(PixelSize::new(120, 4), |at| {
            let [r, g, b, _] = scramble(at.x, at.y + 4 * set).to_le_bytes();
            Color::rgb(r, g, b)
        });
        let mut tileset = strip(&image, 30);
        for target in (set..30).step_by(2) {
            tileset.add_animation(animation(target, [target, 29 - target], Duration::from_secs(1)));
        }
        stage.tiles(tileset, &image)
    });
    let (mut layer, area) = (TileLayer::new(), MapRect::new(MapCell::new(-20, -20), 40, 40));
    let dice = area.cells().map(|cell| scramble(cell.column as u32, cell.row as u32));
    layer.set_area(
        area,
        dice.map(|n| {
            (n % 7 != 0).then(|| {
                tile_of((n >> 3) as u16 % 2, (n >> 4) % 30).with_flip(TileFlip::from_bits((n >> 12) as u8))
            })
        }),
    );
    let mut camera = Camera::new(PixelSize::new(64, 48));
    (camera.center, camera.zoom) = (WorldPoint::new(1.25, -0.5), [1.0, 2.5, 0.5][case as usize % 3]);
    let mut sampling = Sampling::CRISP;
    if case & 1 == 1 {
        (sampling.magnification, sampling.minification) = (Filter::Linear, Filter::Linear);
    }
    let style = Style::new().sampling(sampling).alpha(if case & 2 == 0 { 1.0 } else { 0.75 });
    let tint = if case & 4 == 0 { Color::WHITE } else { Color::rgba(255, 128, 40, 200) };
    let options = MapOptions::new(Duration::from_secs((case / 6).into())).tint(tint);
    let scissor = Scissor::new([3.0, 2.0], [60.0, 41.0], [64.0, 48.0]).unwrap();
    let mut picture = stage.paint_by(path, &camera, |p| {
        p.scissored(scissor).styled(&style)?.tile_layer(&layer, squares(4), &tiles, options)
    });
    picture.map_pixels(Color::premultiply);
    picture
}

pub(crate) fn both_paths_agree_with_the_cpu_backend(stage: &mut Stage<'_>) {
    let expected: Vec<_> = (0..12).map(|case| on_soft(|stage| noise(stage, Path::Batched, case))).collect();
    for (case, expected) in (0..).zip(&expected) {
        assert!(expected.pixels().filter(|pixel| pixel.a > 0).count() > 1500);
        for path in PATHS {
            println!("case {case}, {path:?}");
            assert_same_picture(&noise(stage, path, case), expected, 3);
        }
    }
}

/// Cameras at odd zooms and scrolls about the corner of a chunk, near the origin and far from it.
fn roaming(projection: Projection, mut look: impl FnMut(&TileLayer, &Camera, MapOptions)) {
    for middle in [MapCell::ZERO, MapCell::new(4096, 4096), MapCell::new(-3_000_000, 5_000_000)] {
        let mut layer = TileLayer::new();
        layer.fill(MapRect::new(middle.checked_offset(-40, -40).unwrap(), 80, 80), tile(1));
        for step in 0..20_u8 {
            let (mut camera, n) = (Camera::new(PixelSize::new(48, 48)), f32::from(step));
            camera.zoom = 0.7 + n * 0.173;
            camera.center = projection.center(middle) + WorldVector::new(n * 0.37, n * -0.29);
            if step % 5 == 4 && matches!(projection.orientation(), Orientation::Orthogonal(_)) {
                camera.rotation = Angle::from_degrees(n * 7.0);
            }
            look(&layer, &camera, MapOptions::new(START).origin([n * 0.1, 0.3].into()));
        }
    }
}

pub(crate) fn no_seam_shows_between_tiles_or_chunks(stage: &mut Stage<'_>) {
    let tiles = [stage.lettered(&"rrrrrggggg..... ".repeat(5), 3)];
    roaming(squares(5), |layer, camera, options| {
        for (path, sampling) in
            PATHS.into_iter().flat_map(|path| [(path, Sampling::CRISP), (path, Sampling::SMOOTH)])
        {
            let mut sampling = sampling;
            sampling.mipmaps = sprigg::material::Mipmaps::None;
            let picture = stage.paint_by(path, camera, |p| {
                // Half clear, so that a pixel drawn twice shows as well as one left out.
                p.styled(&Style::new().sampling(sampling).alpha(0.4))?.tile_layer(
                    layer,
                    squares(5),
                    &tiles,
                    options,
                )
            });
            assert!(
                picture.pixels().all(|pixel| pixel == Color::rgba(0, 255, 0, 102)),
                "{path:?} {camera:?}"
            );
        }
    });
}

pub(crate) fn no_seam_shows_between_diamonds(stage: &mut Stage<'_>) {
    let tiles = [stage.lettered("...........gg... .........gggggg. .........gggggg. ...........gg...", 2)];
    for orientation in [
        Orientation::Isometric { rows: 3 },
        Orientation::Staggered(Stagger::OddRows),
        Orientation::Staggered(Stagger::EvenColumns),
    ] {
        let projection = Projection::new(orientation, PixelSize::new(8, 4)).unwrap();
        roaming(projection, |layer, camera, options| {
            let (picture, _) =
                stage.paint_through(camera, |p| p.tile_layer(layer, projection, &tiles, options));
            assert!(
                picture.pixels().all(|pixel| pixel == Color::rgb(0, 255, 0)),
                "{orientation:?} {camera:?}"
            );
        });
    }
}

pub(crate) fn a_view_in_perspective_finds_its_tiles_up_to_the_horizon(stage: &mut Stage<'_>) {
    let (tiles, mut layer) = ([stage.lettered("g", 1)], TileLayer::new());
    layer.fill(MapRect::new(MapCell::new(-100, -100), 200, 100), tile(0));
    // Looks along y from one unit above the ground, so the lower half of the picture is ground.
    let look = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0];
    let mut list = DrawList::new(&stage.catalog);
    let pass = Pass::from_matrices(look, Transform::translation([0.0, 0.5].into()).to_matrix());
    list.pass(pass).tile_layer(&layer, squares(1), &tiles, START).unwrap();
    assert_eq!(text(&stage.play(&list, PixelSize::new(4, 4)).0), ".... .... gggg gggg");
}

pub(crate) fn rows_run_down_from_the_origin_whatever_the_pivot_or_the_spacing(stage: &mut Stage<'_>) {
    for pivot in [Anchor::Center, Anchor::BottomLeft, Anchor::TopRight] {
        let size = PixelSize::new(2, 1);
        let mut tileset = Tileset::builder(Grid::builder(size).columns(3).spacing(1, 0).build().unwrap());
        tileset.set_pivot(pivot);
        let tiles = [stage.tiles(tileset, &art("rrwggwbb"))];
        let (layer, cells) =
            (layer_of(&[(-1, 0, tile(0)), (0, 1, tile(1))]), Projection::orthogonal(size).unwrap());
        let options = MapOptions::new(START).origin([2.0, 0.0].into());
        for path in PATHS {
            let picture =
                stage.paint_by(path, &from_top_left(4, 2), |p| p.tile_layer(&layer, cells, &tiles, options));
            assert_eq!(text(&picture), "rr.. ..gg", "{pivot:?} {path:?}");
        }
    }
}

pub(crate) fn a_lone_tile_stands_on_its_pivot_and_a_missing_one_is_an_error(stage: &mut Stage<'_>) {
    let tiles = stage.lettered("rrgg", 2);
    let picture = stage.paint(4, 1, |p| {
        assert!(p.tile(tiles.id(), CellIndex(2), Placement::at([1.0, 0.5])).is_err());
        p.tile(tiles.id(), CellIndex(1), Placement::at([3.0, 0.5]))
    });
    assert_eq!(text(&picture), "..gg");
}
