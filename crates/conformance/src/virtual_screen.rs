//! The virtual screen and its effects.

use sprigg::looks::{ColorTable, Resolution, Scaling};
use sprigg::prelude::*;

use crate::compare::assert_same_picture;
use crate::stage::{Stage, art, at, text};

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

impl Stage<'_> {
    /// Shows an image whose bottom left is the world's origin, on white.
    fn through(
        &mut self,
        screen: &mut VirtualScreen,
        [width, height]: [u32; 2],
        image: &Image,
        effects: &[ScreenEffect<'_>],
    ) -> Image {
        let (texture, mut list) =
            (self.backend.create_texture(image, Sampling::CRISP).unwrap(), DrawList::new(&self.catalog));
        screen.resize(PixelSize::new(width, height));
        screen.world(&mut list, Color::WHITE).image(&texture, at(0.0, image.size().height as f32)).unwrap();
        screen.show(&mut list, effects).unwrap();
        self.play(&list, PixelSize::new(width, height)).0
    }

    /// At the image's own size.
    fn filtered(&mut self, image: &Image, effects: &[ScreenEffect<'_>]) -> Image {
        let mut screen = VirtualScreen::new(Resolution::Window);
        self.through(&mut screen, [image.size().width, image.size().height], image, effects)
    }
}

pub(crate) fn whole_scaling_leaves_bars_and_widening_shows_more(stage: &mut Stage<'_>) {
    let (image, size) = (art("rg by"), PixelSize::new(2, 2));
    assert_eq!(
        text(&stage.through(&mut VirtualScreen::new(size), [6, 5], &image, &[])),
        "kkkkkk krrggk krrggk kbbyyk kbbyyk"
    );
    let mut wide = VirtualScreen::new(Resolution::Widening(size));
    assert_eq!(text(&stage.through(&mut wide, [8, 4], &image, &[])), "wwrrggww wwrrggww wwbbyyww wwbbyyww");
    assert_eq!((wide.size(), wide.scale()), (PixelSize::new(4, 2), 2.0));
}

pub(crate) fn the_camera_glides_between_the_screens_pixels(stage: &mut Stage<'_>) {
    let mut screen = VirtualScreen::new(PixelSize::new(2, 1));
    for (x, is_stepped, row) in [
        (1.0, false, "rrrrgggg"),
        (1.25, false, "rrrggggb"),
        (1.5, false, "rrggggbb"),
        (1.75, false, "rggggbbb"),
        (1.25, true, "rrrrgggg"),
    ] {
        (screen.camera.center.x, screen.camera.pixel_perfect) = (x, is_stepped);
        assert_eq!(text(&stage.through(&mut screen, [8, 4], &art("rgb"), &[])), [row; 4].join(" "), "at {x}");
    }
    screen.camera.pixel_perfect = false;
    screen.camera.center = WorldPoint::new(1.0, 0.75);
    assert_eq!(
        text(&stage.through(&mut screen, [8, 4], &art("yy rg"), &[])),
        "yyyyyyyy rrrrgggg rrrrgggg rrrrgggg"
    );
}

pub(crate) fn fitted_pixels_stay_even_and_sharp_wherever_the_camera_is(stage: &mut Stage<'_>) {
    let stripes =
        Image::from_fn(PixelSize::new(20, 4), |at| if at.x % 2 == 0 { Color::BLACK } else { Color::WHITE });
    let mut screen = VirtualScreen::new(PixelSize::new(16, 2)).scaling(Scaling::Fit);
    for step in 0..7_u8 {
        screen.camera.center = WorldPoint::new(9.0 + f32::from(step) / 7.0, 2.0);
        let row: Vec<_> = stage
            .through(&mut screen, [54, 7], &stripes, &[])
            .pixels()
            .skip(3 * 54)
            .take(54)
            .map(|it| it.g)
            .collect();
        let white: Vec<_> = row.split(|&it| it == 0).filter(|it| !it.is_empty()).collect();
        assert!(white.len() >= 8, "{row:?}");
        // With nearest sampling each would be 3 or 4 pixels wide.
        for stripe in &white[1..white.len() - 1] {
            let width = stripe.iter().map(|&it| f32::from(it) / 255.0).sum::<f32>();
            assert!(
                (width - 3.375).abs() < 0.1
                    && stripe.iter().filter(|it| (16..240).contains(*it)).count() <= 2,
                "{stripe:?}"
            );
        }
    }
}

pub(crate) fn the_interface_is_at_the_windows_resolution_and_the_pointer_maps_back(stage: &mut Stage<'_>) {
    let (mut screen, mut list) = (VirtualScreen::new(PixelSize::new(2, 1)), DrawList::new(&stage.catalog));
    screen.camera.center = WorldPoint::new(101.25, 50.5);
    screen.resize(PixelSize::new(6, 2));
    screen.world(&mut list, RED);
    screen.show(&mut list, &[]).unwrap().fill_rect(WorldRect::new(0.5, 0.0, 0.5, 0.5), BLUE).unwrap();
    assert_eq!(text(&stage.play(&list, PixelSize::new(6, 2)).0), "krrrrk krbrrk");
    assert_eq!(screen.to_world(ScreenPoint::new(2.0, 0.5)), Some(WorldPoint::new(100.75, 50.75)));
    let is_inside = [[0.5, 1.0], [1.0, 0.0], [2.0, 2.0], [5.0, 1.0]]
        .map(|[x, y]| screen.to_world(ScreenPoint::new(x, y)).is_some());
    assert_eq!(is_inside, [false, true, false, false]);
    assert_eq!(screen.to_interface(WorldPoint::new(100.75, 50.75)), WorldPoint::new(0.5, 0.75));
}

pub(crate) fn fades_and_wipes_cover_their_share(stage: &mut Stage<'_>) {
    let white = art("wwww wwww wwww wwww");
    assert_same_picture(
        &stage.filtered(&white, &[ScreenEffect::fade(BLUE, 0.25)]),
        &Image::filled(white.size(), Color::rgb(191, 191, 255)),
        1,
    );
    let wipe = |degrees, amount| ScreenEffect::wipe(RED, Angle::from_degrees(degrees), amount);
    let iris = |amount| ScreenEffect::iris(RED, WorldPoint::new(1.0, 1.0), amount);
    for (effect, expected) in [
        (wipe(0.0, 0.25), "rwww rwww rwww rwww"),
        (wipe(270.0, 0.5), "rrrr rrrr wwww wwww"),
        (wipe(45.0, 0.3), "wwww wwww rwww rrww"),
        (wipe(200.0, 1.0), "rrrr rrrr rrrr rrrr"),
        (iris(0.75), "rrrr rrrr wwrr wwrr"),
        (iris(1.0), "rrrr rrrr rrrr rrrr"),
        (iris(0.0), "wwww wwww wwww wwww"),
    ] {
        assert_eq!(text(&stage.filtered(&white, &[effect])), expected, "{effect:?}");
    }
}

fn speckles() -> Image {
    Image::from_fn(PixelSize::new(20, 14), |PixelPoint { x, y }| {
        if (x * 3 + y * 5) % 17 == 0 {
            Color::rgb(255, 230, 120)
        } else {
            Color::rgb((x * 7) as u8, (y * 9) as u8, (x * y % 140) as u8)
        }
    })
}

/// In two dimensions at once, where the effect takes one after the other.
fn blurred(image: &Image, at: PixelPoint, radius: i32, passed: impl Fn([f64; 3]) -> [f64; 3]) -> [f64; 3] {
    let (mut sum, mut total, size) = ([0.0; 3], 0.0, image.size());
    for (right, down) in (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |y| (x, y))) {
        let weight =
            (-f64::from(right * right + down * down) / (2.0 * (f64::from(radius) / 3.0).powi(2))).exp();
        let from = PixelPoint::new(
            at.x.saturating_add_signed(right).min(size.width - 1),
            at.y.saturating_add_signed(down).min(size.height - 1),
        );
        let color = passed(numbers(image.get(from).unwrap()));
        (sum, total) = ([0, 1, 2].map(|n| sum[n] + color[n] * weight), total + weight);
    }
    sum.map(|it| it / total)
}

fn numbers(color: Color) -> [f64; 3] {
    [color.r, color.g, color.b].map(f64::from)
}

fn color(numbers: [f64; 3]) -> Color {
    let [red, green, blue] = numbers.map(|it| it.round() as u8);
    Color::rgb(red, green, blue)
}

pub(crate) fn blur_and_bloom_are_gaussian(stage: &mut Stage<'_>) {
    let image = speckles();
    let expected = Image::from_fn(image.size(), |at| color(blurred(&image, at, 5, |it| it)));
    assert_same_picture(&stage.filtered(&image, &[ScreenEffect::blur(5.0)]), &expected, 2);

    let bright = |it: [f64; 3]| {
        let most = it.into_iter().fold(1.0, f64::max);
        it.map(|channel| channel * (most - 153.0).max(0.0) / (most * 0.4))
    };
    let expected = Image::from_fn(image.size(), |at| {
        let (own, glow) = (numbers(image.get(at).unwrap()), blurred(&image, at, 4, bright));
        color([0, 1, 2].map(|n| own[n] + 1.5 * glow[n]))
    });
    assert_same_picture(&stage.filtered(&image, &[ScreenEffect::bloom(0.6, 4.0, 1.5)]), &expected, 2);
}

pub(crate) fn a_table_grades_every_color_and_effects_run_in_order(stage: &mut Stage<'_>) {
    let image = speckles();
    let neutral = ColorTable::from_image(&ColorTable::neutral_image()).unwrap();
    assert_same_picture(&stage.filtered(&image, &[ScreenEffect::grade(&neutral, 1.0)]), &image, 0);

    // Two squares side by side: blue's absence, and then blue. Every colour becomes its negative.
    let negative = ColorTable::from_image(&Image::from_fn(PixelSize::new(4, 2), |at| {
        color([at.x % 2, at.y, at.x / 2].map(|level| f64::from(255 - 255 * level)))
    }));
    let (negative, swirl) = (negative.unwrap(), ColorTable::from_fn(|it| Color::rgb(it.g, it.b, it.r)));
    let chain = [
        ScreenEffect::grade(&swirl, 1.0),
        ScreenEffect::fade(RED, 0.2),
        ScreenEffect::blur(0.0),
        ScreenEffect::grade(&negative, 0.75),
    ];
    let expected = Image::from_fn(image.size(), |at| {
        let [red, green, blue] = numbers(image.get(at).unwrap());
        color([0.8 * green + 51.0, 0.8 * blue, 0.8 * red].map(|it| 0.25 * it + 0.75 * (255.0 - it)))
    });
    assert_same_picture(&stage.filtered(&image, &chain), &expected, 2);
}
