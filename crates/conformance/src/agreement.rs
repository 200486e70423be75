//! A backend against the CPU backend, and against plain arithmetic.

use std::array::from_fn;

use sprigg::material::{Blend, Filter, Mipmaps, Topology, Wrap};
use sprigg::prelude::*;
use sprigg::render::{RenderError, Scissor, Style, Target, Texture, Vertex};
use sprigg::sheet::{Frame, PageIndex, Picture, Sheet};

use crate::compare::assert_same_picture;
use crate::stage::{Stage, at, on_soft};

const SIZE: PixelSize = PixelSize::new(96, 72);
const BLENDS: [Blend; 4] = [Blend::StraightAlpha, Blend::PremultipliedAlpha, Blend::Additive, Blend::Opaque];

/// Gives the same numbers for a seed on every machine.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * u64::from(limit)) >> 32) as u32
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 20) as f32 / (1 << 20) as f32
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    fn coin(&mut self) -> bool {
        self.below(2) == 0
    }

    fn color(&mut self) -> Color {
        let [red, green, blue, alpha] = from_fn(|_| self.below(256) as u8);
        Color::rgba(red, green, blue, self.pick(&[0, alpha, alpha, 255, 255]))
    }

    fn point(&mut self) -> WorldPoint {
        WorldPoint::new(self.between(-8.0, 104.0), self.between(-8.0, 80.0))
    }
}

/// Three frames of noise on one page: plain, odd-sized, and both trimmed and turned.
fn noise(stage: &mut Stage<'_>, mut color: impl FnMut() -> Color) -> (Sprite, Texture) {
    let page = Image::from_fn(PixelSize::new(32, 16), |_| color());
    let mut sheet = Sheet::builder();
    sheet.add_page(page.size());
    let picture = |x, y, width, height| Picture::new(PageIndex(0), PixelRect::new(x, y, width, height));
    let packed = picture(23, 2, 8, 11).turned().trimmed(PixelPoint::new(2, 1), PixelSize::new(14, 12));
    for picture in [picture(0, 0, 16, 16), picture(16, 3, 7, 9), packed] {
        let picture = sheet.add_picture(picture);
        sheet.add_frame(Frame::new(picture, Pivot::new(0.5, 0.5)));
    }
    let texture = stage.backend.create_texture(&page, Sampling::CRISP).unwrap();
    (stage.catalog.add_sprite(sheet.build().unwrap(), [texture.clone()], None).unwrap(), texture)
}

fn draw_something(
    painter: &mut Painter<'_>,
    dice: &mut Dice,
    sprite: &Sprite,
    textures: &[&Texture],
    has_perspective: bool,
) -> Result<(), RenderError> {
    let mut sampling = Sampling::CRISP;
    [sampling.minification, sampling.magnification] =
        from_fn(|_| dice.pick(&[Filter::Nearest, Filter::Linear]));
    if has_perspective {
        // The scale then varies across a shape, and OpenGL lets a driver estimate where it passes 1.
        sampling.minification = sampling.magnification;
    }
    [sampling.wrap_u, sampling.wrap_v] =
        from_fn(|_| dice.pick(&[Wrap::ClampToEdge, Wrap::Repeat, Wrap::MirroredRepeat]));
    let style = Style::new().blend(dice.pick(&BLENDS)).sampling(sampling).alpha(dice.pick(&[1.0, 1.0, 0.6]));
    let (corner, far) = (dice.point(), dice.coin() || dice.coin());
    let (from, to) =
        if far { ([0.0; 2], [96.0, 72.0]) } else { (corner.into(), [corner.x + 50.0, corner.y + 40.0]) };
    let mut painter = painter.styled(&style)?;
    let mut painter = painter.scissored(Scissor::new(from, to, [96.0, 72.0])?);

    let (point, color, turn) = (dice.point(), dice.color(), dice.between(0.0, 360.0));
    let [x, y] = from_fn(|_| dice.between(0.4, 3.0));
    let [x, y] = dice.pick(&[[x, y], [x, y], [1.0, 1.0]]);
    let placement = Placement::at(point)
        .scale_xy(x, y)
        .rotate(Angle::from_degrees(dice.pick(&[0.0, 0.0, 90.0, turn, turn, turn])))
        .flip_x(dice.coin())
        .tint(dice.pick(&[Color::WHITE, color]));
    let (frame, texture) = (FrameIndex(dice.below(3)), dice.pick(textures));
    let (art, size) =
        ((sprite.id(), frame), WorldVector::new(dice.between(9.0, 40.0), dice.between(9.0, 40.0)));
    match dice.below(14) {
        0 => painter.image(texture, placement),
        1 => painter.cropped(art, PixelRect::new(1, 2, 5, 6), placement),
        2 => painter.nine_slice(art, PixelRect::new(2, 3, 3, 4), size, placement),
        3 => painter.tiled(art, size, placement),
        4 => painter.line(point, dice.point(), x * 2.0, color),
        5 => painter.fill_rect(WorldRect { min: point, max: point + size }, color),
        6 => painter.stroke_rect(WorldRect { min: point, max: point + size }, x, color),
        7 => painter.fill_circle(point, size.x, color),
        8 => painter.stroke_circle(point, size.x, y, color),
        9 | 10 => {
            let vertices: [_; 4] = from_fn(|_| {
                Vertex::new(dice.point(), dice.color())
                    .with_uv(dice.between(-0.6, 1.6), dice.between(-0.6, 1.6))
            });
            painter.mesh(Topology::TriangleStrip, &vertices, dice.coin().then_some(texture), at(0.0, 0.0))
        }
        _ => painter.sprite(sprite.id(), frame, placement),
    }
}

/// A pass through a random camera, whose picture is then moved by `shift` pixels.
fn random_pass(dice: &mut Dice, size: PixelSize, has_perspective: bool, shift: [f32; 2]) -> Pass {
    let mut camera = Camera::new(size);
    camera.center = WorldPoint::new(48.0, 36.0);
    let mut projection = camera.projection();
    if dice.below(4) == 0 {
        (camera.zoom, camera.rotation) =
            (dice.between(0.8, 2.0), Angle::from_degrees(dice.between(0.0, 360.0)));
    }
    if has_perspective {
        // A floor seen at a slant, which the near plane cuts at the bottom and the far plane at the top.
        (projection[7], projection[15]) = (1.0 / size.height as f32, 0.6);
        (projection[6], projection[14]) = (2.7 / size.height as f32, -0.8);
    }
    for column in projection.as_chunks_mut::<4>().0 {
        column[0] += column[3] * 2.0 * shift[0] / size.width as f32;
        column[1] += column[3] * 2.0 * shift[1] / size.height as f32;
    }
    Pass::from_matrices(projection, camera.view()).clear(dice.color())
}

fn random_scene(stage: &mut Stage<'_>, seed: u64, shift: [f32; 2]) -> Image {
    let (dice, has_perspective) = (&mut Dice(seed), seed.is_multiple_of(5));
    let (sprite, page) = noise(stage, || dice.color());
    let target = stage.backend.create_target(PixelSize::new(40, 24), Sampling::CRISP).unwrap();
    let mut list = DrawList::new(&stage.catalog);
    let mut painter = list.pass(random_pass(dice, target.size(), false, shift).target(&target));
    (0..6).try_for_each(|_| draw_something(&mut painter, dice, &sprite, &[&page], false)).unwrap();
    let mut painter = list.pass(random_pass(dice, SIZE, has_perspective, shift));
    (0..16)
        .try_for_each(|_| {
            draw_something(&mut painter, dice, &sprite, &[&page, target.texture()], has_perspective)
        })
        .unwrap();
    premultiplied(stage.play(&list, SIZE).0)
}

fn premultiplied(mut image: Image) -> Image {
    image.map_pixels(Color::premultiply);
    image
}

fn distance(first: Color, second: Color) -> u8 {
    let (first, second): ([u8; 4], [u8; 4]) = (first.into(), second.into());
    (0..4).map(|channel| first[channel].abs_diff(second[channel])).max().unwrap()
}

/// A pixel is on an edge, of a shape or of a sharp texel, if the backend's own answer for it changes by more
/// than the tolerance when the scene moves by 1/128 of a pixel: two steps of the grid that corners snap to.
///
/// Rounding adds up over filtered layers: across more seeds, about two pixels in a million differ by 3. Of these
/// scenes' 414,720, one does so in Chromium.
pub(crate) fn random_scenes_agree_away_from_edges(stage: &mut Stage<'_>) {
    const TOLERANCE: u8 = 2;
    const SHIFTS: [[f32; 2]; 4] = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
    let soft: Vec<_> = on_soft(|stage| (0..60).map(|seed| random_scene(stage, seed, [0.0; 2])).collect());
    let mut may_differ_by_3 = cfg!(target_family = "wasm");
    for (seed, soft) in (0..).zip(&soft) {
        let drawn = random_scene(stage, seed, [0.0; 2]);
        let moved = SHIFTS.map(|shift| random_scene(stage, seed, shift.map(|sign| sign / 128.0)));
        let (mut edges, mut wrong) = (0, Vec::new());
        for (n, (drawn, soft)) in (0..).zip(drawn.pixels().zip(soft.pixels())) {
            let at = PixelPoint::new(n % SIZE.width, n / SIZE.width);
            if moved.iter().any(|moved| distance(moved.get(at).unwrap(), drawn) > TOLERANCE) {
                edges += 1;
            } else if distance(drawn, soft) == 3 && may_differ_by_3 {
                may_differ_by_3 = false;
            } else if distance(drawn, soft) > TOLERANCE {
                wrong.push((at.x, at.y, drawn, soft));
            }
        }
        assert!(wrong.is_empty(), "seed {seed}: x, y, its colour and soft's are {wrong:?}");
        assert!(edges * 10 < SIZE.width * SIZE.height, "seed {seed}: {edges} pixels are on edges");
    }
}

fn assert_agree(
    stage: &mut Stage<'_>,
    seeds: u64,
    tolerance: u8,
    scene: impl Fn(&mut Stage<'_>, &mut Dice) -> Image,
) {
    let soft: Vec<_> = on_soft(|stage| (0..seeds).map(|seed| scene(stage, &mut Dice(seed))).collect());
    for (seed, soft) in (0..).zip(&soft) {
        println!("seed {seed}");
        assert_same_picture(soft, &scene(stage, &mut Dice(seed)), tolerance);
    }
}

pub(crate) fn unrotated_opaque_pixel_art_agrees_exactly(stage: &mut Stage<'_>) {
    assert_agree(stage, 40, 0, |stage, dice| {
        let (sprite, _) = noise(stage, || dice.color().with_alpha(dice.pick(&[0, 255, 255])));
        stage.paint(SIZE.width, SIZE.height, |painter| {
            (0..40).try_for_each(|_| {
                // Between the steps of 1/32 lie the ties, where the nudge puts a texel's border on a pixel's centre.
                let steps = dice.pick(&[1.0, 2.0, 32.0]);
                let [x, y] = <[f32; 2]>::from(dice.point()).map(|value| (value * steps).round() / steps);
                let placement = at(x, y).scale(dice.pick(&[1.0, 1.0, 2.0, 3.0])).flip_x(dice.coin());
                painter.sprite(sprite.id(), FrameIndex(dice.below(3)), placement.flip_y(dice.coin()))
            })
        })
    });
}

pub(crate) fn a_pixel_center_on_an_edge_goes_to_the_same_shape(stage: &mut Stage<'_>) {
    assert_agree(stage, 20, 0, |stage, dice| {
        let texture =
            stage.backend.create_texture(&Image::filled(SIZE, Color::WHITE), Sampling::LINEAR).unwrap();
        // A smooth texture is not nudged, so these corners are exactly on centres.
        let vertices: [_; 30] = from_fn(|n| {
            let color = Color::rgb(n as u8 / 3 * 25, 255, 0);
            Vertex::new([dice.below(8), dice.below(8)].map(|step| step as f32 * 4.0 + 0.5), color)
        });
        stage.paint(32, 32, |painter| {
            painter.mesh(Topology::Triangles, &vertices, Some(&texture), at(0.0, 0.0))
        })
    });
}

/// Drivers may estimate the level between powers of two, so those scales are left out.
pub(crate) fn mipmaps_agree(stage: &mut Stage<'_>) {
    assert_agree(stage, 24, 2, |stage, dice| {
        let mut sampling = dice.pick(&[Sampling::CRISP, Sampling::LINEAR]);
        sampling.mipmaps = dice.pick(&[Mipmaps::Nearest, Mipmaps::Linear]);
        let image = Image::from_fn(PixelSize::new(64, 32), |_| dice.color().with_alpha(255));
        let sprite = stage.strip(&image, 1, Anchor::BottomLeft, sampling);
        let placement = at(dice.below(4) as f32, dice.below(4) as f32).scale(dice.pick(&[0.5, 0.25, 0.125]));
        stage.paint(40, 24, |painter| painter.sprite(sprite.id(), FrameIndex(0), placement))
    });
}

/// The source and destination factors of each mode, applied to numbers from 0 to 1.
fn blend(mode: Blend, is_premultiplied: bool, source: [f64; 4], below: [f64; 4]) -> [f64; 4] {
    let alpha = source[3];
    from_fn(|channel| {
        let weight = if is_premultiplied || channel == 3 { 1.0 } else { alpha };
        let (of_source, of_below) = match mode {
            Blend::Opaque => (1.0, 0.0),
            Blend::Additive | Blend::Multiply | Blend::Screen if channel == 3 => (0.0, 1.0),
            Blend::Additive => (weight, 1.0),
            Blend::Multiply => (weight * below[channel], 1.0 - alpha),
            Blend::Screen => (weight * (1.0 - below[channel]), 1.0),
            _ => (weight, 1.0 - alpha),
        };
        (source[channel] * of_source + below[channel] * of_below).min(1.0)
    })
}

fn target_holding(stage: &mut Stage<'_>, texture: &Texture) -> Target {
    let target = stage.backend.create_target(texture.size(), Sampling::CRISP).unwrap();
    let mut list = DrawList::new(&stage.catalog);
    list.pass(Pass::new(&Camera::new(texture.size()))).image(texture, at(0.0, 16.0)).unwrap();
    stage.backend.draw(&list, Output::Target(&target)).unwrap();
    target
}

pub(crate) fn every_blend_mode_matches_its_factors_from_textures_and_from_targets(stage: &mut Stage<'_>) {
    const TINT: Color = Color::rgba(255, 200, 90, 220);
    let (size, dice) = (PixelSize::new(16, 16), &mut Dice(7));
    let image = Image::from_fn(size, |_| dice.color());
    let numbers = |color: Color| color.to_floats().map(f64::from);
    let dimmed = |[red, green, blue, alpha]: [f64; 4], by: f64| [red * by, green * by, blue * by, alpha];
    let texture = stage.backend.create_texture(&image, Sampling::CRISP).unwrap();
    let target = target_holding(stage, &texture);
    let cases = [(Color::rgb(40, 90, 200), Color::WHITE, 1.0), (Color::rgba(200, 30, 99, 140), TINT, 0.75)];
    for (mode, (clear, tint, alpha)) in Blend::ALL.iter().flat_map(|&mode| cases.map(|case| (mode, case))) {
        for (source, is_target) in [(&texture, false), (target.texture(), true)] {
            println!("{mode} over {clear:?}, from a target: {is_target}");
            let is_premultiplied = is_target || mode == Blend::PremultipliedAlpha;
            let mut factors = numbers(tint);
            factors[3] *= f64::from(alpha);
            let factors = dimmed(factors, if is_premultiplied { factors[3] } else { 1.0 });
            let expected = Image::from_fn(size, |at| {
                let (texel, below) = (numbers(image.get(at).unwrap()), numbers(clear));
                let texel = dimmed(texel, if is_target { texel[3] } else { 1.0 });
                let drawn = from_fn(|channel| texel[channel] * factors[channel]);
                let result = blend(mode, is_premultiplied, drawn, dimmed(below, below[3]));
                // Reading back gives straight alpha, which must rise to hold a colour above it.
                let color = Color::from(result.map(|channel| (channel * 255.0).round() as u8));
                color.with_alpha(color.a.max(color.r).max(color.g).max(color.b))
            });

            let mut list = DrawList::new(&stage.catalog);
            let mut painter = list.pass(Pass::new(&Camera::new(size)).clear(clear));
            let mut painter = painter.styled(&Style::new().blend(mode).alpha(alpha)).unwrap();
            painter.image(source, at(0.0, 16.0).tint(tint)).unwrap();
            assert_same_picture(&premultiplied(stage.play(&list, size).0), &expected, 2);
        }
    }
}
