//! Each look, against the same change made to the image beforehand, as an editor would make it.

use std::array::from_fn;
use std::time::Duration;

use sprigg::grid::Grid;
use sprigg::prelude::*;
use sprigg::sheet::{Frame, PageIndex, Picture};
use sprigg::tilemap::{Projection, Tileset, TilesetIndex};

use crate::blocks::{CRISP, blocks};
use crate::compare::assert_same_picture;
use crate::stage::{FIRST, Stage, art, at, on_soft, text};

const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);
const BLUE: Color = Color::rgb(0, 0, 255);
const GROUND: Color = Color::rgb(30, 120, 90);
/// Clear pixels round the figure in the edited image.
const ROOM: u32 = 6;

/// 9 x 7, in many colours, with a notch, a hole and a translucent pixel. It reaches every side of its frame.
fn figure() -> Image {
    Image::from_fn(PixelSize::new(9, 7), |PixelPoint { x, y }| {
        let alpha = match (x, y) {
            (..=1, ..=2) | (5, 3) | (7.., 6) => 0,
            (3, 5) => 100,
            _ => 255,
        };
        Color::rgba((x * 31) as u8, (250 - y * 40) as u8, (x * y * 37 % 256) as u8, alpha)
    })
}

fn pixel(image: &Image, x: i32, y: i32) -> Color {
    image.get(PixelPoint::new(x as u32, y as u32)).unwrap_or_default()
}

fn each(image: &Image, change: impl Fn(i32, i32) -> Color) -> Image {
    Image::from_fn(image.size(), |at| change(at.x as i32, at.y as i32))
}

fn recolored(image: &Image, change: impl Fn([f64; 3]) -> [f64; 3]) -> Image {
    each(image, |x, y| {
        let Color { r, g, b, a } = pixel(image, x, y);
        let [red, green, blue] = change([r, g, b].map(f64::from)).map(|it| it.round() as u8);
        Color::rgba(red, green, blue, a)
    })
}

/// By way of hue, saturation and value, sector by sector.
fn turned([red, green, blue]: [f64; 3], degrees: f64) -> [f64; 3] {
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let sixths = match most {
        _ if most == least => 0.0,
        _ if most == red => (green - blue) / (most - least),
        _ if most == green => 2.0 + (blue - red) / (most - least),
        _ => 4.0 + (red - green) / (most - least),
    };
    let sixths = (sixths + degrees / 60.0).rem_euclid(6.0);
    let (up, down) = (least + (most - least) * sixths.fract(), most - (most - least) * sixths.fract());
    [
        [most, up, least],
        [down, most, least],
        [least, most, up],
        [least, down, most],
        [up, least, most],
        [most, least, down],
    ][sixths as usize]
}

fn saturated(color: [f64; 3], factor: f64) -> [f64; 3] {
    let grey = 0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2];
    color.map(|it| grey + (it - grey) * factor)
}

fn towards(color: [f64; 3], other: [f64; 3], share: f64) -> [f64; 3] {
    from_fn(|n| color[n] + (other[n] - color[n]) * share)
}

/// `brush` is a square of letters, in which `w` paints.
fn grown(image: &Image, brush: &str) -> Image {
    let brush = art(brush);
    let (side, half) = (brush.size().width as i32, brush.size().width as i32 / 2);
    let tips: Vec<_> =
        (0..side * side).map(|n| (n % side, n / side)).filter(|&(x, y)| pixel(&brush, x, y).a > 0).collect();
    each(image, |x, y| {
        Color::WHITE.with_alpha(
            tips.iter().map(|tip| pixel(image, x + tip.0 - half, y + tip.1 - half).a).max().unwrap(),
        )
    })
}

/// Adds so much of a colour to a pixel, where `amount` is of 255.
fn beside(own: Color, color: Color, amount: f64) -> Color {
    let (first, second) = (f64::from(own.a), amount * f64::from(color.a) / 255.0);
    let mixed =
        |a: u8, b: u8| ((f64::from(a) * first + f64::from(b) * second) / (first + second)).round() as u8;
    Color::rgba(
        mixed(own.r, color.r),
        mixed(own.g, color.g),
        mixed(own.b, color.b),
        (first + second).round() as u8,
    )
}

fn outlined(image: &Image, color: Color, brush: &str) -> Image {
    let shape = grown(image, brush);
    each(image, |x, y| {
        beside(pixel(image, x, y), color, (pixel(&shape, x, y).a - pixel(image, x, y).a).into())
    })
}

fn shadowed(image: &Image, color: Color, [right, down]: [i32; 2]) -> Image {
    each(image, |x, y| {
        let own = pixel(image, x, y);
        beside(own, color, f64::from(pixel(image, x - right, y - down).a) * f64::from(255 - own.a) / 255.0)
    })
}

const PLUS: &str = ".w. www .w.";
const DISC: &str = ".www. wwwww wwwww wwwww .www.";

impl Stage<'_> {
    fn on_ground(&mut self, draw: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>) -> Image {
        self.paint(64, 64, |p| {
            p.fill_rect(WorldRect::new(0.0, 0.0, 64.0, 64.0), GROUND).and_then(|()| draw(p))
        })
    }

    /// The figure with a look, however it is stored, must be the edited figure with none.
    fn assert_looks_like(&mut self, look: &Look<'_>, edit: impl Fn(&Image) -> Image) {
        let (figure, size) = (figure(), PixelSize::new(9 + 2 * ROOM, 7 + 2 * ROOM));
        let mut roomy = Image::filled(size, Color::CLEAR);
        roomy.paste(PixelPoint::new(ROOM, ROOM), &figure);
        let (plain, edited) =
            (self.image(&figure, Anchor::Center), self.image(&edit(&roomy), Anchor::Center));

        // Trimmed, turned, and among other art.
        let page = Image::from_fn(PixelSize::new(9, 11), |at| {
            let (x, y) = (at.y as i32 - 1, 7 - at.x as i32);
            if (0..9).contains(&x) && (0..7).contains(&y) { pixel(&figure, x, y) } else { RED }
        });
        let mut sheet = Sheet::builder();
        sheet.add_page(page.size());
        let picture = Picture::new(PageIndex(0), PixelRect::new(1, 1, 7, 9)).turned();
        let picture = sheet.add_picture(picture.trimmed(PixelPoint::new(1, 1), PixelSize::new(11, 9)));
        sheet.add_frame(Frame::new(picture, Anchor::Center));
        let texture = self.backend.create_texture(&page, Sampling::CRISP).unwrap();
        let packed = self.catalog.add_sprite(sheet.build().unwrap(), [texture], None).unwrap();

        for placement in [at(32.0, 32.0), at(31.0, 33.0).scale(3.0).tint(Color::WHITE.with_alpha(150))] {
            let expected = self.on_ground(|p| p.sprite(edited.id(), FIRST, placement));
            for sprite in [&plain, &packed] {
                assert_same_picture(
                    &self.on_ground(|p| p.look(look).sprite(sprite.id(), FIRST, placement)),
                    &expected,
                    2,
                );
            }
        }
    }
}

pub(crate) fn a_flash_and_a_silhouette_move_every_color(stage: &mut Stage<'_>) {
    stage.assert_looks_like(&Look::new(), Image::clone);
    stage.assert_looks_like(&Look::new().flash(Color::rgb(255, 240, 0), 0.6), |it| {
        recolored(it, |it| towards(it, [255.0, 240.0, 0.0], 0.6))
    });
    stage.assert_looks_like(&Look::new().silhouette(BLUE), |it| recolored(it, |_| [0.0, 0.0, 255.0]));
    stage.assert_looks_like(&Look::new().silhouette(BLUE).flash(RED, 0.2), |it| {
        recolored(it, |_| [51.0, 0.0, 204.0])
    });
}

pub(crate) fn an_outline_reaches_beyond_the_frame_and_takes_nothing_from_its_neighbors(
    stage: &mut Stage<'_>,
) {
    let faint = Color::rgba(255, 255, 0, 140);
    stage.assert_looks_like(&Look::new().outline(Color::WHITE, 1), |it| outlined(it, Color::WHITE, PLUS));
    stage.assert_looks_like(&Look::new().outline(faint, 2), |it| outlined(it, faint, DISC));
    stage.assert_looks_like(&Look::new().outline(BLUE, 1).square_corners(), |it| {
        outlined(it, BLUE, "www www www")
    });
    let dot = stage.image(&art("r"), Anchor::BottomLeft);
    let hollow = Look::new().silhouette(Color::CLEAR).outline(GREEN, 1);
    assert_eq!(
        text(&stage.paint(3, 3, |p| p.look(&hollow).sprite(dot.id(), FIRST, at(1.0, 1.0)))),
        ".g. g.g .g."
    );
}

pub(crate) fn a_shadow_keeps_its_direction_as_the_picture_turns(stage: &mut Stage<'_>) {
    let shade = Color::BLACK.with_alpha(120);
    stage.assert_looks_like(&Look::new().shadow(shade, [3.0, -2.0]), |it| shadowed(it, shade, [3, 2]));
    stage.assert_looks_like(&Look::new().shadow(RED, [-4.0, 1.0]), |it| shadowed(it, RED, [-4, -1]));
    let (bar, look) = (stage.image(&art("rg"), Anchor::BottomLeft), Look::new().shadow(BLUE, [1.0, -1.0]));
    for (placement, expected) in [
        (at(0.0, 2.0), "rg. .bb ..."),
        (at(2.0, 2.0).flip_x(true), "gr. .bb ..."),
        (at(1.0, 1.0).rotate(Angle::from_degrees(90.0)), "g.. rb. .b."),
    ] {
        assert_eq!(text(&stage.paint(3, 3, |p| p.look(&look).sprite(bar.id(), FIRST, placement))), expected);
    }
}

pub(crate) fn a_palette_swaps_exact_colors_even_under_a_filter(stage: &mut Stage<'_>) {
    let from: Vec<_> = figure().pixels().step_by(2).collect();
    let swap = |it: Color| Color::rgb(it.b, it.r, it.g);
    let palette = Palette::new(&from, &from.iter().copied().map(swap).collect::<Vec<_>>()).unwrap();
    stage.assert_looks_like(&Look::new().palette(&palette), |image| {
        each(image, |x, y| {
            Some(pixel(image, x, y))
                .map(|it| if from.contains(&it) { swap(it).with_alpha(it.a) } else { it })
                .unwrap()
        })
    });

    let palettes = Palette::rows(&art("rgb yk.")).unwrap();
    let [before, after] =
        ["rgw wrg", "ykw wyk"].map(|it| stage.strip(&art(it), 1, Anchor::BottomLeft, Sampling::LINEAR));
    let (look, large) = (Look::new().palette(&palettes[1]), at(2.0, 2.0).scale(8.0));
    let swapped = stage.on_ground(|p| p.look(&look).sprite(before.id(), FIRST, large));
    assert_same_picture(&swapped, &stage.on_ground(|p| p.sprite(after.id(), FIRST, large)), 2);
    let row = stage.image(&art("rgbw"), Anchor::BottomLeft);
    let both = stage.paint(4, 2, |p| {
        (0_u8..).zip(&palettes).try_for_each(|(y, it)| {
            p.look(&Look::new().palette(it)).sprite(row.id(), FIRST, at(0.0, y.into()))
        })
    });
    assert_eq!(text(&both), "yk.w rgbw");
}

pub(crate) fn hue_and_saturation_follow_their_formulas(stage: &mut Stage<'_>) {
    for degrees in [40.0, 120.0, -75.0] {
        stage.assert_looks_like(&Look::new().hue(Angle::from_degrees(degrees)), |it| {
            recolored(it, |it| turned(it, degrees.into()))
        });
    }
    for factor in [0.0, 0.5, 1.7] {
        stage.assert_looks_like(&Look::new().saturation(factor), |it| {
            recolored(it, |it| saturated(it, factor.into()))
        });
    }
}

pub(crate) fn looks_combine_in_their_stated_order(stage: &mut Stage<'_>) {
    let (first, shade) = (pixel(&figure(), 4, 4), Color::BLACK.with_alpha(100));
    let palette = Palette::new(&[first], &[RED]).unwrap();
    let look =
        Look::new().shadow(shade, [2.0, -1.0]).flash(Color::WHITE, 0.3).outline(BLUE, 2).saturation(0.6);
    stage.assert_looks_like(&look.hue(Angle::from_degrees(200.0)).palette(&palette), |image| {
        let image = each(image, |x, y| if pixel(image, x, y) == first { RED } else { pixel(image, x, y) });
        let image = recolored(&image, |it| towards(saturated(turned(it, 200.0), 0.6), [255.0; 3], 0.3));
        shadowed(&outlined(&image, BLUE, DISC), shade, [2, 1])
    });
}

pub(crate) fn a_dissolve_only_ever_takes_pixels_away_and_burns_those_that_go_next(stage: &mut Stage<'_>) {
    let draw = |stage: &mut Stage<'_>, look: Look<'_>| {
        let square = stage.image(&Image::filled(PixelSize::new(48, 48), Color::WHITE), Anchor::Center);
        text(&stage.paint(48, 48, |p| p.look(&look).sprite(square.id(), FIRST, at(24.0, 24.0))))
    };
    for grain in [1, 5] {
        let pictures =
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|amount| draw(stage, Look::new().dissolve(amount).grain(grain)));
        let left = pictures.each_ref().map(|it| it.matches('w').count());
        assert!(left[0] == 48 * 48 && left.is_sorted_by(|a, b| a > b) && left[4] == 0, "{left:?}");
        assert!((900..1400).contains(&left[2]), "{left:?}");
        assert!(
            pictures.windows(2).all(|pair| pair[0].chars().zip(pair[1].chars()).all(|it| it != ('.', 'w')))
        );
        assert_eq!(pictures[2], on_soft(|soft| draw(soft, Look::new().dissolve(0.5).grain(grain))));
    }
    // With an edge, the amount runs over 288 levels from -32, and the edge spans 32 of them.
    let burning = draw(stage, Look::new().dissolve(160.0 / 288.0).burn(RED));
    assert!(burning.contains('r'));
    assert_eq!(burning.replace('r', "w"), draw(stage, Look::new().dissolve(128.0 / 256.0)));
    assert_eq!(burning.replace('r', "."), draw(stage, Look::new().dissolve(160.0 / 256.0)));
    assert!(!draw(stage, Look::new().burn(RED)).contains(['r', '.']));
}

pub(crate) fn a_map_a_panel_and_a_text_each_take_a_look_as_one_thing(stage: &mut Stage<'_>) {
    let look = Look::new().outline(BLUE, 1).shadow(Color::BLACK, [1.0, 0.0]).hue(Angle::from_degrees(120.0));
    let (dot, framed) =
        (stage.backend.create_texture(&art("r"), Sampling::CRISP).unwrap(), ".bbbk. bgggbk bgggbk .bbbk.");
    let tileset =
        Tileset::builder(Grid::builder(PixelSize::new(1, 1)).columns(1).build().unwrap()).build().unwrap();
    let (tiles, mut layer) =
        ([stage.catalog.add_tiles(tileset, [dot.clone()], None).unwrap()], TileLayer::new());
    layer.fill(MapRect::new(MapCell::new(1, -3), 3, 2), Tile::new(TilesetIndex(0), CellIndex(0)).unwrap());
    let squares = Projection::orthogonal(PixelSize::new(1, 1)).unwrap();
    assert_eq!(
        text(&stage.paint(6, 4, |p| p.look(&look).tile_layer(&layer, squares, &tiles, Duration::ZERO))),
        framed
    );
    assert_eq!(text(&stage.paint(6, 4, |p| p.look(&look).tiled(&dot, [3.0, 2.0], at(1.0, 3.0)))), framed);

    let panel = stage.image(&art("rrr rrr rrr"), Anchor::TopLeft);
    let stretched = stage.paint(9, 6, |p| {
        p.look(&look).nine_slice((panel.id(), FIRST), PixelRect::new(1, 1, 1, 1), [6.0, 4.0], at(1.0, 5.0))
    });
    assert_eq!(text(&stretched), ".bbbbbbk. bggggggbk bggggggbk bggggggbk bggggggbk .bbbbbbk.");

    let words = stage.paint(7, 4, |p| p.look(&look).text("LI", &blocks(), &CRISP.color(RED), at(1.0, 1.0)));
    assert_eq!(text(&words), ".bk.bk. bgbbgbk bggbgbk .bbkbk.");
    let mut retained = SpriteLayer::new(&stage.catalog);
    retained.insert(&stage.image(&art("rrr rrr"), Anchor::BottomLeft), FIRST, at(1.0, 1.0)).unwrap();
    assert_eq!(text(&stage.paint(6, 4, |p| p.look(&look).sprite_layer(&retained, Duration::ZERO))), framed);
}

pub(crate) fn smooth_and_turned_looks_agree_with_the_cpu_backends(stage: &mut Stage<'_>) {
    let draw = |stage: &mut Stage<'_>| {
        let mut image = figure();
        image.spread_color();
        let (sprite, glow) =
            (stage.strip(&image, 1, Anchor::Center, Sampling::LINEAR), Style::new().blend(Blend::Screen));
        let look = Look::new()
            .outline(Color::WHITE, 2)
            .shadow(Color::BLACK.with_alpha(128), [1.5, -2.0])
            .flash(RED, 0.3);
        stage.on_ground(|p| {
            p.look(&look).sprite(
                sprite.id(),
                FIRST,
                at(20.3, 40.1).scale(2.0).rotate(Angle::from_degrees(25.0)),
            )?;
            p.look(&look).styled(&glow)?.sprite(sprite.id(), FIRST, at(48.0, 14.0).scale(1.5))
        })
    };
    assert_same_picture(&draw(stage), &on_soft(draw), 2);
}

pub(crate) fn ten_thousand_sprites_with_looks_of_their_own_are_one_call(stage: &mut Stage<'_>) {
    let dot = stage.image(&art("r"), Anchor::BottomLeft);
    let own = |n: u32, shift: u32| Color::rgb((n >> shift) as u8, (n % 251) as u8, (n * 7 % 256) as u8);
    let palettes: Vec<_> = (0..10_000).map(|n| Palette::new(&[RED], &[own(n, 0)]).unwrap()).collect();
    let (picture, stats) = stage.paint_through(&Camera::new(PixelSize::new(300, 300)), |p| {
        (0..10_000).try_for_each(|n| {
            let look = Look::new()
                .palette(&palettes[n as usize])
                .outline(own(n, 6), 1)
                .flash(Color::WHITE, (n % 3) as f32 / 2.0);
            p.look(&look).sprite(dot.id(), FIRST, at((n % 100 * 3 + 1) as f32, (298 - n / 100 * 3) as f32))
        })
    });
    let expected = each(&picture, |x, y| {
        let n = (y / 3 * 100 + x / 3) as u32;
        match (x % 3 - 1).abs() + (y % 3 - 1).abs() {
            0 => {
                beside(own(n, 0).with_alpha((2 - n % 3) as u8 * 100), Color::WHITE, f64::from(n % 3) * 100.0)
                    .with_alpha(255)
            }
            1 => own(n, 6),
            _ => Color::CLEAR,
        }
    });
    assert_eq!((stats.draw_calls, stats.sprites), (1, 10_000));
    assert_same_picture(&picture, &expected, 1);
}

pub(crate) fn every_kind_of_draw_can_multiply_and_screen(stage: &mut Stage<'_>) {
    let (color, size) = (Color::rgba(200, 60, 255, 180), PixelSize::new(1, 1));
    let texture = stage.backend.create_texture(&Image::filled(size, color), Sampling::CRISP).unwrap();
    let sprite = stage.catalog.add_image(texture.clone(), Anchor::BottomLeft, None).unwrap();
    let tileset = Tileset::builder(Grid::builder(size).columns(1).build().unwrap()).build().unwrap();
    let (tiles, mut cells) = ([stage.catalog.add_tiles(tileset, [texture], None).unwrap()], TileLayer::new());
    cells.push(MapCell::new(1, -1), Tile::new(TilesetIndex(0), CellIndex(0)).unwrap());
    let mut retained = SpriteLayer::new(&stage.catalog);
    retained.insert(&sprite, FIRST, at(2.0, 0.0)).unwrap();
    for blend in [Blend::Multiply, Blend::Screen] {
        let picture = stage.paint(5, 1, |p| {
            p.fill_rect(WorldRect::new(0.0, 0.0, 5.0, 1.0), GROUND)?;
            let mut p = p.styled(&Style::new().blend(blend))?;
            p.sprite(sprite.id(), FIRST, at(0.0, 0.0))?;
            p.tile_layer(&cells, Projection::orthogonal(size).unwrap(), &tiles, Duration::ZERO)?;
            p.sprite_layer(&retained, Duration::ZERO)?;
            p.fill_rect(WorldRect::new(3.0, 0.0, 1.0, 1.0), color)?;
            p.text("I", &blocks(), &CRISP.color(color), at(4.0, 0.0))
        });
        let expected = recolored(&Image::filled(picture.size(), GROUND), |below| {
            let product: [f64; 3] = from_fn(|n| below[n] * [200.0, 60.0, 255.0][n] / 255.0);
            let screened = from_fn(|n| below[n] + [200.0, 60.0, 255.0][n] - product[n]);
            towards(below, if blend == Blend::Multiply { product } else { screened }, 180.0 / 255.0)
        });
        assert_same_picture(&picture, &expected, 2);
    }
}

pub(crate) fn a_layers_look_holds_when_it_is_sorted_or_partly_out_of_view(stage: &mut Stage<'_>) {
    let dot = stage.backend.create_texture(&art("r"), Sampling::CRISP).unwrap();
    let tileset = Tileset::builder(Grid::builder(dot.size()).columns(1).build().unwrap()).build().unwrap();
    let (tiles, mut layer) =
        ([stage.catalog.add_tiles(tileset, [dot.clone()], None).unwrap()], TileLayer::new());
    layer.fill(MapRect::new(MapCell::new(1, -3), 3, 2), Tile::new(TilesetIndex(0), CellIndex(0)).unwrap());
    let mut draw = |look: Look<'_>, left: f32| {
        let options = MapOptions::new(Duration::ZERO).origin(WorldPoint::new(left, 0.0));
        stage.paint(5, 4, |p| {
            p.look(&look).sorted(SortOrder::Y, |p| {
                p.tile_layer(&layer, Projection::orthogonal(dot.size()).unwrap(), &tiles, options)
            })
        })
    };
    let outlined = Look::new().outline(BLUE, 1);
    assert_eq!(text(&draw(outlined, 0.0)), ".bbb. brrrb brrrb .bbb.");
    assert_eq!(text(&draw(Look::new().shadow(BLUE, [20.0, 0.0]), -20.0)), "..... .bbb. .bbb. .....");
    let faint = draw(outlined.shadow(Color::BLACK.with_alpha(100), [20.0, 0.0]), -20.0);
    assert!(faint.pixels().filter(|it| it.a > 0).map(|it| it.a).eq([100; 6]));
}

pub(crate) fn an_outline_round_enlarged_or_wide_text_is_one_band(stage: &mut Stage<'_>) {
    let (font, look) = (Font::fallback(), Look::new().outline(RED, 1));
    let dot = stage.paint(32, 32, |p| {
        p.look(&look).text(".", &font, &TextStyle::new().size(8.0), at(8.0, 12.0).scale(6.0))
    });
    let places = || (0..32 * 32).map(|n| (n % 32, n / 32));
    let ink: Vec<_> = places().filter(|&(x, y)| pixel(&dot, x, y).g > 200).collect();
    for (x, y) in places() {
        // One pixel of the text is six of the picture.
        match ink.iter().map(|it| (it.0 - x).pow(2) + (it.1 - y).pow(2)).min().unwrap() {
            ..=25 => assert!(pixel(&dot, x, y).a > 200, "a gap at {x}, {y}"),
            64.. => assert!(pixel(&dot, x, y).a < 50, "a smear at {x}, {y}"),
            _ => {}
        }
    }

    let bar = stage.paint(2048, 8, |p| {
        p.look(&look).text("█".repeat(120), &font, &TextStyle::new().size(24.0), at(-40.0, -4.0))
    });
    assert!(bar.pixels().all(|it| it.g > 150), "no outline crosses it");
}
