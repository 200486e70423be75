//! What a GPU's filters would read from the pages.
#![cfg(test)]

use sprigg_atlas::{AtlasOptions, Item, pack};
use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};

use crate::support::points;

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

/// Samples a mipmap level with linear filtering and clamping, at a point given in level 0's pixels.
fn sample(page: &Image, level: u32, x: u32, y: u32) -> [f64; 4] {
    let (span, size) = (1 << level, page.size());
    let taps = |at: u32, side: u32| {
        let at = f64::from(at) / f64::from(span) - 0.5;
        let texel = |at: f64| at.clamp(0.0, f64::from(side / span - 1)) as u32 * span;
        [(texel(at.floor()), 1.0 - (at - at.floor())), (texel(at.floor() + 1.0), at - at.floor())]
    };
    let mut sum = [0.0; 4];
    for (left, across) in taps(x, size.width) {
        for (top, down) in taps(y, size.height) {
            for at in points(PixelRect::new(left, top, span, span)) {
                for (sum, channel) in sum.iter_mut().zip(<[u8; 4]>::from(page.get(at).unwrap())) {
                    *sum += f64::from(channel) * across * down / f64::from(span * span);
                }
            }
        }
    }
    sum
}

/// Whether red, among blues, is pure at every pixel corner, its edges included.
fn red_stays_pure(options: &AtlasOptions, level: u32) -> bool {
    let images = [(13, 9, RED), (21, 9, BLUE), (13, 11, BLUE), (7, 5, BLUE), (5, 19, BLUE), (13, 9, BLUE)]
        .map(|(width, height, color)| Image::filled(PixelSize::new(width, height), color));
    let atlas = pack(&images.each_ref().map(Item::new), options).unwrap();
    let (page, rect) = (atlas.pages()[0].image(), atlas.locations()[0].rect());
    points(PixelRect { width: rect.width + 1, height: rect.height + 1, ..rect })
        .all(|at| sample(page, level, at.x, at.y) == [255.0, 0.0, 0.0, 255.0])
}

#[test]
fn red_beside_blue_is_pure_at_its_edge_thanks_to_the_border() {
    assert!(red_stays_pure(&AtlasOptions::new(), 0));
    assert!(!red_stays_pure(&AtlasOptions::new().border(0), 0));
}

#[test]
fn red_is_pure_in_each_mipmap_that_was_asked_for() {
    for last in 1..=4 {
        for level in 0..=last {
            assert!(red_stays_pure(&AtlasOptions::new().mip_levels(last), level), "level {level} of {last}");
        }
    }
    assert!(!red_stays_pure(&AtlasOptions::new(), 2));
}

#[test]
fn with_a_margin_a_trimmed_edge_fades_out_in_its_own_color() {
    let mut dot = Image::filled(PixelSize::new(9, 9), Color::CLEAR);
    dot.set(PixelPoint::new(4, 4), RED);
    let atlas = pack(&[Item::new(&dot).trim(true).margin(1)], &AtlasOptions::new()).unwrap();
    let location = atlas.locations()[0];
    assert_eq!(location.content(), PixelRect::new(3, 3, 3, 3));
    let corner = location.rect().origin();
    assert_eq!(sample(atlas.pages()[0].image(), 0, corner.x + 1, corner.y + 1), [255.0, 0.0, 0.0, 63.75]);
}
