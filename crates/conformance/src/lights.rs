//! Lit scopes, against what a game is told of the same lights, and against arithmetic.

use std::time::Duration;

use sprigg::grid::{Grid, TileFlip, Walls};
use sprigg::lights::{LightPicture, Outlines};
use sprigg::prelude::*;
use sprigg::render::SpriteLayer;
use sprigg::tilemap::{Projection, Tile, TileLayer, Tileset, TilesetIndex};

use crate::compare::assert_same_picture;
use crate::stage::{FIRST, Stage, art, at, text};

fn lighting<const N: usize>(lamps: [(Light, [f32; 2]); N]) -> Lighting {
    let mut lighting = Lighting::new();
    for (light, position) in lamps {
        lighting.add(&light, position.into());
    }
    lighting
}

fn ambient(level: u8) -> Lighting {
    lighting([(Light::ambient(Color::rgb(level, level, level)), [0.0; 2])])
}

fn mapped(stage: &mut Stage<'_>, image: &Image, normals: Option<&Image>, glow: Option<&Image>) -> Texture {
    let mut texture = |image: &Image| stage.backend.create_texture(image, Sampling::CRISP).unwrap();
    texture(image).with_light_maps(normals.map(&mut texture), glow.map(&mut texture)).unwrap()
}

pub(crate) fn every_pixel_is_as_lit_as_the_game_is_told_in_two_calls(stage: &mut Stage<'_>) {
    let (mut soft, mut banded, mut panes) = (
        Light::point(Color::rgb(255, 170, 60), 50.0),
        Light::spot(Color::rgb(0, 90, 255), 60.0, 200.0, 70.0),
        Light::point(Color::WHITE, 20.0),
    );
    (soft.softness, soft.intensity, banded.bands) = (3.0, 1.6, 5);
    (panes.picture, panes.direction, panes.falloff) = (Some(LightPicture::new(&art("rg. bwk"))), 30.0, 0.7);
    let mut moon = Light::directional(Color::rgb(40, 60, 40), -50.0, 12.0);
    (moon.softness, moon.shadow) = (1.5, 0.8);
    let lighting = lighting([
        (Light::ambient(Color::rgb(20, 10, 30)), [0.0; 2]),
        (soft, [20.0, 20.0]),
        (banded, [60.0, 40.0]),
        (panes, [14.0, 44.0]),
        (moon, [0.0; 2]),
    ]);
    let mut crate_ = Outlines::new();
    crate_.polygon(&[[30.0, 8.0], [38.0, 12.0], [31.0, 17.0]].map(WorldPoint::from));
    let occluder =
        (Walls::new(PixelSize::new(4, 4), |cell| (cell.column * 7 + cell.row * 3) % 23 == 0), crate_);
    let mut turned = Camera::new(PixelSize::new(64, 48));
    (turned.zoom, turned.rotation) = (1.25, Angle::from_degrees(20.0));
    for camera in [Camera::new(PixelSize::new(64, 56)), turned] {
        let (picture, stats) = stage.paint_through(&camera, |p| {
            p.lit(&lighting, &occluder, |p| {
                p.fill_rect(camera.visible().grown(2.0), Color::rgb(200, 200, 200))
            })
        });
        let expected = Image::from_fn(camera.viewport, |at| {
            let point = camera.to_world(ScreenPoint::new(at.x as f32 + 0.5, at.y as f32 + 0.5));
            let [red, green, blue] = lighting
                .at(point + WorldVector::new(0.0037, 0.0023), &occluder)
                .map(|it| (it * 200.0).round() as u8);
            Color::rgb(red, green, blue)
        });
        assert_same_picture(&picture, &expected, 1);
        assert_eq!(stats.draw_calls, 2);
    }
}

pub(crate) fn no_light_leaks_between_solid_tiles(stage: &mut Stage<'_>) {
    let (mut lamp, diagonal) = (
        Light::point(Color::WHITE, 99.0),
        Walls::new(PixelSize::new(2, 2), |cell| cell.column + cell.row == -1),
    );
    for softness in [0.0, 6.0] {
        (lamp.falloff, lamp.softness) = (0.0, softness);
        let lighting = lighting([(lamp.clone(), [1.5, 4.5])]);
        let picture = stage.paint(6, 6, |p| {
            p.lit(&lighting, &diagonal, |p| p.fill_rect(WorldRect::new(0.0, 0.0, 6.0, 6.0), Color::WHITE))
        });
        let rows: Vec<_> = text(&picture).split(' ').map(String::from).collect();
        assert_eq!(
            [&rows[0][..4], &rows[2][4..], &rows[3][4..], &rows[4][2..], &rows[5][2..]],
            ["wwww", "kk", "kk", "kkkk", "kkkk"]
        );
    }
}

pub(crate) fn dithering_mixes_two_bands_and_stays_on_the_worlds_pixels(stage: &mut Stage<'_>) {
    let mut half = Light::directional(Color::WHITE, 0.0, 1000.0);
    (half.bands, half.dither, half.shadow) = (1, 1.0, 0.5);
    let (lighting, mut wall, mut camera) = (
        lighting([(half, [0.0; 2])]),
        Outlines::new(),
        Camera::fit_pixels(PixelSize::new(8, 4), PixelSize::new(4, 2)),
    );
    wall.line(&[[-9.0, -99.0], [-9.0, 99.0]].map(WorldPoint::from));
    for expected in ["wwkkwwkk wwkkwwkk kkwwkkww kkwwkkww", "wkkwwkkw wkkwwkkw kwwkkwwk kwwkkwwk"] {
        let (picture, _) = stage.paint_through(&camera, |p| {
            p.lit(&lighting, &wall, |p| p.fill_rect(WorldRect::new(0.0, 0.0, 9.0, 9.0), Color::WHITE))
        });
        assert_eq!(text(&picture), expected);
        camera.center.x += 0.5;
    }
}

pub(crate) fn unlit_draws_and_glow_show_in_the_dark_unless_they_are_covered(stage: &mut Stage<'_>) {
    let house = mapped(stage, &art("bbbb"), None, Some(&art("yykk")));
    let (house, dot) = (
        stage.catalog.add_image(house, Anchor::BottomLeft, None).unwrap(),
        stage.image(&art("g"), Anchor::BottomLeft),
    );
    let [unlit, lit] = [(true, 7.5), (false, 8.5)].map(|(is_unlit, x)| {
        let mut ember = Emitter::default();
        (ember.colors, ember.unlit) = (vec![Color::rgb(255, 0, 0)], is_unlit);
        Particles::new(ember, WorldPoint::new(x, 0.5), 0).unwrap()
    });
    for (level, expected) in [(0, "ykkgggkrkwg."), (255, "wgbgcggrrwg.")] {
        let picture = stage.paint(12, 1, |p| {
            p.fill_rect(WorldRect::new(9.0, 0.0, 1.0, 1.0), Color::WHITE)?;
            p.lit(&ambient(level), &(), |p| {
                p.look(&Look::new()).sprite(house.id(), FIRST, at(0.0, 0.0))?;
                p.sprite(dot.id(), FIRST, at(1.0, 0.0))?;
                p.styled(&Style::new().unlit())?.sprite(dot.id(), FIRST, at(3.0, 0.0))?;
                p.fill_rect(WorldRect::new(4.0, 0.0, 1.0, 1.0), Color::rgb(0, 0, 255))?;
                p.styled(&Style::new().unlit().blend(Blend::Additive))?.sprite(
                    dot.id(),
                    FIRST,
                    at(4.0, 0.0),
                )?;
                p.styled(&Style::new().glowing())?.sprite(dot.id(), FIRST, at(5.0, 0.0))?;
                p.sprite(dot.id(), FIRST, at(6.0, 0.0))?;
                p.particles(&unlit, None)?;
                p.particles(&lit, None)
            })?;
            p.styled(&Style::new())?.sprite(dot.id(), FIRST, at(10.0, 0.0))
        });
        assert_eq!(text(&picture), expected);
    }
}

/// However a ball is flipped or turned, it is the same ball.
pub(crate) fn a_flipped_or_turned_picture_is_lit_from_the_right_side(stage: &mut Stage<'_>) {
    let size = PixelSize::new(8, 8);
    let grey = Image::filled(size, Color::rgb(100, 100, 100));
    let texture = mapped(stage, &grey, Some(&grey.bevel_normals(4.0, false)), None);
    let ball = stage.catalog.add_image(texture.clone(), Anchor::Center, None).unwrap();
    let tiles = [stage
        .catalog
        .add_tiles(Tileset::builder(Grid::builder(size).build().unwrap()).build().unwrap(), [texture], None)
        .unwrap()];
    let mut sun = Light::directional(Color::WHITE, 200.0, 30.0);
    sun.height = 10.0;
    let lighting = lighting([(sun, [0.0; 2])]);
    let catalog = stage.catalog.clone();
    let mut lit = |draw: &dyn Fn(&mut Painter<'_>) -> Result<(), RenderError>| {
        stage.paint(8, 8, |p| p.lit(&lighting, &(), draw))
    };
    let plain = lit(&|p| p.sprite(ball.id(), FIRST, at(4.0, 4.0)));
    let level = |x, y| plain.get(PixelPoint::new(x, y)).unwrap().r;
    assert!(
        level(7, 3) > 150 && level(0, 3) < 30 && level(3, 0) > level(3, 7),
        "the sun is to the right, and a little above"
    );
    for bits in 0..8_u8 {
        let [across, down, diagonal] = [1, 2, 4].map(|bit| bits & bit != 0);
        let placement =
            at(4.0, 4.0).flip_x(across).flip_y(down).rotate(Angle::from_degrees(90.0 * f32::from(diagonal)));
        let (mut cells, mut kept) = (TileLayer::new(), SpriteLayer::new(&catalog));
        cells.set(
            MapCell::new(0, -1),
            Tile::new(TilesetIndex(0), CellIndex(0))
                .unwrap()
                .with_flip(TileFlip::new(across, down, diagonal)),
        );
        kept.insert(&ball, FIRST, placement).unwrap();
        assert_same_picture(&lit(&|p| p.sprite(ball.id(), FIRST, placement)), &plain, 2);
        assert_same_picture(&lit(&|p| p.look(&Look::new()).sprite(ball.id(), FIRST, placement)), &plain, 2);
        assert_same_picture(&lit(&|p| p.sprite_layer(&kept, Duration::ZERO)), &plain, 2);
        assert_same_picture(
            &lit(&|p| p.tile_layer(&cells, Projection::orthogonal(size).unwrap(), &tiles, Duration::ZERO)),
            &plain,
            2,
        );
    }
    let mut upside_down = Camera::new(size);
    upside_down.rotation = Angle::from_degrees(180.0);
    let (seen, _) = stage
        .paint_through(&upside_down, |p| p.lit(&lighting, &(), |p| p.sprite(ball.id(), FIRST, at(4.0, 4.0))));
    assert_same_picture(&seen.turned_clockwise().turned_clockwise(), &plain, 2);
}

pub(crate) fn a_lit_scope_that_fails_or_is_misplaced_leaves_nothing(stage: &mut Stage<'_>) {
    let (dark, bar) =
        (ambient(0), |p: &mut Painter<'_>, x| p.fill_rect(WorldRect::new(x, 0.0, 1.0, 1.0), Color::WHITE));
    let picture = stage.paint(3, 1, |p| {
        bar(p, 0.0)?;
        assert!(
            p.lit(&dark, &(), |p| bar(p, 1.0).and_then(|()| p.lit(&dark, &(), |p| bar(p, 1.0)))).is_err()
        );
        assert!(p.sorted(SortOrder::Y, |p| p.lit(&dark, &(), |p| bar(p, 1.0))).is_err());
        bar(p, 2.0)
    });
    assert_eq!(text(&picture), "w.w");
}
