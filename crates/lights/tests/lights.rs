//! Shadows against a plain ray caster, and the rest against arithmetic.
#![cfg(test)]

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sprigg_grid::{
    Anchor, Angle, CellIndex, MapCell, PixelSize, Transform, Walls, WorldPoint, WorldRect, WorldVector,
};
use sprigg_lights::{Light, LightPicture, Lighting, Moved, Occluder, Outlines, Table};
use sprigg_pixels::{Color, HitMask, Image};
use sprigg_sheet::{FrameIndex, PictureIndex, Property, Sheet};
use sprigg_tilemap::{
    Layer, Map, Object, ObjectLayer, ObjectOrder, Projection, Shape, Tile, TileLayer, TilesetIndex,
};

const fn at(x: f32, y: f32) -> WorldPoint {
    WorldPoint::new(x, y)
}

fn alone(light: &Light, position: WorldPoint) -> Lighting {
    let mut lighting = Lighting::new();
    lighting.add(light, position);
    lighting
}

fn even(softness: f32) -> Light {
    let mut light = Light::point(Color::WHITE, 400.0);
    (light.falloff, light.softness) = (0.0, softness);
    light
}

/// Walks from the light in small steps, and says whether it never came out of anything.
fn cast(is_solid: &dyn Fn(f64, f64) -> bool, from: WorldPoint, to: WorldPoint) -> bool {
    let along =
        |step: u32, from: f32, to: f32| f64::from(from) + f64::from(to - from) * f64::from(step) / 4000.0;
    let mut inside = (0..=4000).map(|step| is_solid(along(step, from.x, to.x), along(step, from.y, to.y)));
    !(inside.any(|it| it) && inside.any(|it| !it))
}

/// The caster's answer, unless a hair's breadth would change it.
fn surely(is_solid: &dyn Fn(f64, f64) -> bool, from: WorldPoint, to: WorldPoint) -> Option<bool> {
    let answers = [[0.1, 0.1], [-0.1, 0.1], [0.1, -0.1], [-0.1, -0.1]]
        .map(WorldVector::from)
        .map(|by| cast(is_solid, from + by, to + by));
    (answers == [answers[0]; 4] && cast(is_solid, from, to) == answers[0]).then_some(answers[0])
}

/// What a draw would give, by way of the table's tiles and bins.
fn drawn(lighting: &Lighting, occluder: &dyn Occluder) -> impl Fn(WorldPoint) -> f32 + use<> {
    let (mut table, view) = (Table::default(), WorldRect::new(-8.0, -72.0, 80.0, 80.0));
    table.fill(lighting, occluder, view, &mut |_| 0.0);
    move |point| Table::shade(&table.numbers, &[], point - view.min, [0.0, 0.0, 1.0])[0]
}

fn board(cells: u64) -> impl Fn(MapCell) -> bool + Copy {
    move |cell| {
        (0..8).contains(&cell.column)
            && (0..8).contains(&cell.row)
            && cells >> (cell.row * 8 + cell.column) & 1 == 1
    }
}

fn point() -> impl Strategy<Value = WorldPoint> {
    (0.0..64.0_f32, -64.0..0.0_f32).prop_map(|(x, y)| at(x, y))
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..Config::default() })]

    #[test]
    fn hard_shadows_of_cells_and_sight_agree_with_a_ray_caster(bits: [u64; 2], lamp in point(), points in prop::collection::vec(point(), 12)) {
        let cells = board(bits[0] & bits[1]);
        let (walls, is_solid) = (Walls::new(PixelSize::new(8, 8), cells), |x: f64, y: f64| cells(MapCell::new((x / 8.0).floor() as i32, (-y / 8.0).floor() as i32)));
        let (lighting, sun) = (alone(&even(0.0), lamp), alone(&Light::directional(Color::WHITE, lamp.x * 6.0, 20.0), lamp));
        let (by_lamp, by_sun) = (drawn(&lighting, &walls), drawn(&sun, &walls));
        for point in points {
            let own_cell = |x: f64, y: f64| [(x, lamp.x), (y, lamp.y)].iter().all(|&(at, lamp)| (at / 8.0).floor() == f64::from(lamp / 8.0).floor());
            if let Some(is_lit) = surely(&|x, y| is_solid(x, y) && !own_cell(x, y), lamp, point) {
                prop_assert_eq!((lighting.at(point, &walls)[0], by_lamp(point), walls.sees(lamp, point)), (is_lit.into(), is_lit.into(), is_lit));
            }
            if let Some(is_lit) = surely(&is_solid, point - WorldVector::from_angle(Angle::from_degrees(lamp.x * 6.0)) * 20.0, point) {
                prop_assert_eq!((sun.at(point, &walls)[0], by_sun(point)), (is_lit.into(), is_lit.into()));
            }
        }
    }

    #[test]
    fn a_soft_shadow_is_the_share_of_rays_that_arrive(corners in prop::array::uniform3(point()), softness in 1.0..7.0_f32, points in prop::collection::vec(point(), 3)) {
        let (lamp, mut triangle) = (at(-8.0, -30.0), Outlines::new());
        // The caster would step over a sliver.
        prop_assume!((corners[1] - corners[0]).cross(corners[2] - corners[0]).abs() > 100.0);
        triangle.polygon(&corners);
        let side = |n: usize, x: f64, y: f64| (corners[(n + 1) % 3] - corners[n]).cross(at(x as f32, y as f32) - corners[n]) > 0.0;
        let is_solid = |x, y| side(0, x, y) == side(1, x, y) && side(1, x, y) == side(2, x, y);
        let lighting = alone(&even(softness), lamp);
        for point in points {
            let across = (lamp - point).normalized().perpendicular() * softness;
            let arrive = (0..32_u8).filter(|&ray| cast(&is_solid, lamp + across * ((f32::from(ray) - 15.5) / 16.0), point)).count();
            for found in [lighting.at(point, &triangle)[0], drawn(&lighting, &triangle)(point)] {
                prop_assert!((found * 32.0 - arrive as f32).abs() < 1.01, "{found} against {arrive} of 32");
            }
        }
    }

    #[test]
    fn a_sprite_hides_what_its_mask_does_however_it_is_placed(bits: u64, degrees in 0.0..360.0_f32, flips: bool, points in prop::collection::vec(point(), 8)) {
        let (size, lamp, mut outlines) = (PixelSize::new(8, 8), at(-6.0, 5.0), Outlines::new());
        let image = Image::from_fn(size, |at| Color::WHITE.with_alpha(255 * u8::from(board(bits)(MapCell::new(at.x as i32, at.y as i32)))));
        let mut sheet = Sheet::from_rects(size, [size.into()], Anchor::BottomCenter).build().unwrap();
        sheet.set_mask(PictureIndex(0), HitMask::new(&image, 127)).unwrap();
        let placed = Transform { origin: at(30.0, -30.0), ..Transform::rotation(Angle::from_degrees(degrees)) } * Transform::scale(if flips { -3.0 } else { 3.0 }, 3.0);
        outlines.sprite(&sheet, FrameIndex(0), placed);
        for point in points {
            if let Some(is_lit) = surely(&|x, y| sheet.hit(FrameIndex(0), placed, at(x as f32, y as f32)), lamp, point) {
                prop_assert_eq!(drawn(&alone(&even(0.0), lamp), &outlines)(point), f32::from(is_lit));
            }
        }
    }
}

#[test]
fn a_wrapped_sprite_casts_the_same_shadow_but_none_on_itself() {
    let size = PixelSize::new(9, 9);
    let tree =
        Image::from_fn(
            size,
            |at| if at.y < 4 || at.x == 4 || at.y == 8 { Color::WHITE } else { Color::CLEAR },
        );
    let mut sheet = Sheet::from_rects(size, [size.into()], Anchor::BottomCenter).build().unwrap();
    sheet.set_mask(PictureIndex(0), HitMask::new(&tree, 127)).unwrap();
    let (mut plain, mut wrapped, placed) =
        (Outlines::new(), Outlines::new(), Transform::translation(at(0.0, 0.0)));
    plain.sprite(&sheet, FrameIndex(0), placed);
    wrapped.wrapped_sprite(&sheet, FrameIndex(0), placed);
    let (fire, crown) = (at(0.0, -20.0), at(3.0, 7.0));
    assert!(wrapped.sees(fire, crown) && !plain.sees(fire, crown));
    let behind =
        |outlines: &Outlines| [-12.0, -8.0, 0.5, 8.0, 12.0].map(|x| outlines.sees(fire, at(x, 20.0)));
    assert_eq!([behind(&plain), behind(&wrapped)], [[true, false, false, false, true]; 2]);
}

#[test]
fn a_light_on_a_floors_face_or_corner_shines_above_it_and_not_below() {
    let floor = Walls::new(PixelSize::new(8, 8), |cell| cell.row == 4 || cell == MapCell::new(0, 3));
    for (lamp, softness) in [(at(28.0, -32.0), 0.0), (at(28.0, -32.0), 3.0), (at(8.0, -32.0), 0.0)] {
        let shade = drawn(&alone(&even(softness), lamp), &floor);
        for (x, y) in (9..60_u8).flat_map(|x| [5.3, 20.1, 31.0, 41.0, 60.7].map(|y| (f32::from(x) + 0.3, y)))
        {
            let (point, is_above) = (at(x, -y), y < 32.0);
            assert_eq!(
                (shade(point), floor.sees(lamp, point)),
                (is_above.into(), is_above),
                "{lamp:?} {point:?}"
            );
        }
    }
}

#[test]
fn nothing_leaks_between_cells_that_share_a_side_or_only_a_corner() {
    let square = |cell: MapCell| (cell.column - 3).abs().max((cell.row - 3).abs()) - 2;
    let diamond = |cell: MapCell| (cell.column - 3).abs() + (cell.row - 3).abs() - 2;
    for ring in [square as fn(MapCell) -> i32, diamond] {
        let walls = Walls::new(PixelSize::new(8, 8), |cell| ring(cell) == 0);
        // Whole numbers, so that many rays go exactly through corners.
        for (lamp, softness) in
            [(at(28.0, -28.0), 0.0), (at(24.0, -24.0), 0.0), (at(28.0, -28.0), 40.0), (at(28.0, -16.5), 9.0)]
        {
            let shade = drawn(&alone(&even(softness), lamp), &walls);
            for (x, y) in
                (-8..72).flat_map(|x| (-8..72).map(move |y| (x, y))).filter(|(x, y)| x % 8 != 0 && y % 8 != 0)
            {
                let (point, cell) =
                    (at(x as f32, -y as f32), MapCell::new(i32::div_euclid(x, 8), i32::div_euclid(y, 8)));
                assert!(
                    ring(cell) <= 0 || (shade(point) == 0.0 && !walls.sees(lamp, point)),
                    "{point:?} from {lamp:?}, {softness}"
                );
            }
            assert_eq!(shade(at(27.0, -26.0)), 1.0);
        }
    }
}

#[test]
fn strength_follows_distance_cone_bands_time_and_picture() {
    let near = |light: &Light, point, expected: [f32; 3], seconds| {
        let mut lighting = alone(light, WorldPoint::ZERO);
        lighting.time = Duration::from_secs(seconds);
        let found = lighting.at(point, &());
        assert!((0..3).all(|n| (found[n] - expected[n]).abs() < 1e-3), "{found:?}, not {expected:?}");
    };
    let mut light = Light::point(Color::rgb(255, 51, 0), 100.0);
    near(&light, at(30.0, 40.0), [0.5625, 0.1125, 0.0], 0);
    near(&light, at(100.0, 0.0), [0.0; 3], 0);
    (light.bands, light.intensity) = (4, 2.0);
    near(&light, at(30.0, 40.0), [1.0, 0.2, 0.0], 0);
    near(&Light::ambient(Color::rgb(51, 0, 255)), at(9e6, 0.0), [0.2, 0.0, 1.0], 0);

    let mut spot = Light::spot(Color::WHITE, 100.0, 90.0, 60.0);
    (spot.falloff, spot.spin) = (0.0, 45.0);
    near(&spot, at(10.0, 50.0), [1.0; 3], 0);
    near(&spot, at(30.0, 50.0), [0.0; 3], 0);
    near(&spot, at(-50.0, 0.0), [1.0; 3], 2);

    let mut panes = even(0.0);
    let colors = [Color::rgb(255, 0, 0), Color::rgb(0, 255, 0), Color::CLEAR, Color::rgb(0, 0, 255)];
    panes.picture = Some(LightPicture::new(&Image::from_fn(PixelSize::new(300, 2), |at| {
        colors[(at.x / 150 + 2 * at.y) as usize]
    })));
    near(&panes, at(-200.0, 200.0), [1.0, 0.0, 0.0], 0);
    panes.direction = 90.0;
    near(&panes, at(-200.0, 200.0), [0.0, 1.0, 0.0], 0);
}

#[test]
fn a_light_shines_out_of_a_shape_and_a_line_stops_it_from_either_side() {
    let mut outlines = Outlines::new();
    outlines.polygon(&WorldRect::new(-2.0, -2.0, 4.0, 4.0).corners());
    outlines.line(&[at(10.0, -5.0), at(10.0, 5.0)]);
    let sights = [(0.0, 8.0), (0.0, 12.0), (12.0, 8.0), (8.0, -8.0), (8.0, 1.0)]
        .map(|(from, to)| outlines.sees(at(from, 0.0), at(to, 0.0)));
    assert_eq!(sights, [true, false, false, false, true]);
    assert!(Moved(&outlines, WorldVector::new(0.0, 9.0)).sees(at(0.0, 0.0), at(12.0, 0.0)));
}

#[test]
fn a_map_gives_its_lights_and_its_shadows_follow_an_edit() {
    let (mut map, mut rock) =
        (Map::new(Projection::orthogonal(PixelSize::new(8, 8)).unwrap()), TileLayer::new());
    rock.set(MapCell::new(3, 0), Tile::new(TilesetIndex(0), CellIndex(0)));
    let mut object = Object::new(at(-36.0, 36.0), Shape::Ellipse(WorldRect::new(0.0, -80.0, 80.0, 80.0)));
    object.class = "Light".into();
    object.properties = [
        ("light", Property::String("a:red".into())),
        ("Falloff", Property::Integer(0)),
        ("hp", Property::Null),
        ("color", Property::Color(Color::CLEAR)),
    ]
    .map(|(key, it)| (key.into(), it))
    .into();
    map.layers = vec![
        Layer::new("rock", rock),
        Layer::new("lamps", ObjectLayer::new(ObjectOrder::default(), [object])),
    ];
    map.properties.insert(
        "shadows".into(),
        Property::List(["rock,", " lamps"].map(|it| Property::String(it.into())).into()),
    );

    let lighting = Lighting::of_map(&map, |_| Some(Light::point(Color::rgb(255, 0, 0), 1.0))).unwrap();
    assert_eq!((lighting.lamps[0].position, lighting.lamps[0].light.radius), (at(4.0, -4.0), 40.0));
    assert_eq!(lighting.at(at(36.0, -4.0), &map), [0.0; 3]);
    map.layers[0].tiles_mut().unwrap().set(MapCell::new(3, 0), None);
    assert_eq!(lighting.at(at(36.0, -4.0), &map), [1.0, 0.0, 0.0]);

    let said = Lighting::of_map(&map, |_| None).unwrap_err().to_string();
    assert_eq!(
        said,
        r#"bad `light` for this light: there is no light "a:red" (at -36, -36 in the layer "lamps")"#
    );
    map.layers.remove(0);
    assert_eq!(Lighting::of_map(&map, |_| None).unwrap_err().key, "shadows");
}
