#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sprigg_atlas::{AtlasClass, AtlasOptions, Item, Location};
use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};

pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// An opaque picture, different for each `number`.
pub(crate) fn solid(width: u32, height: u32, number: u32) -> Image {
    Image::filled(PixelSize::new(width, height), Color::rgb(number as u8, (number >> 8) as u8, 99))
}

pub(crate) fn pages_of(width: u32, height: u32) -> AtlasOptions {
    AtlasOptions::new().page_size(PixelSize::new(width, height))
}

/// A picture within a larger image, and how it is to be packed.
#[derive(Clone, Debug)]
pub(crate) struct Sprite {
    image: Image,
    area: PixelRect,
    trim: Option<u32>,
    turn: bool,
    keep_clear_color: bool,
    pub class: AtlasClass,
    pub group: Option<u64>,
}

impl Sprite {
    pub(crate) fn item(&self) -> Item<'_> {
        let item = Item::region(&self.image, self.area)
            .trim(self.trim.is_some())
            .margin(self.trim.unwrap_or(0))
            .allow_turn(self.turn)
            .keep_clear_color(self.keep_clear_color)
            .class(self.class.clone());
        if let Some(group) = self.group { item.group(group) } else { item }
    }

    /// Checks that `page` holds this picture at `location`, with its edge repeated all over `cell`.
    pub(crate) fn assert_stored(&self, page: &Image, location: &Location, cell: PixelRect) {
        let (rect, content) = (location.rect(), location.content());
        assert_eq!(location.logical_size(), self.area.size());
        assert!(self.area.size().contains(content) && page.size().contains(cell));
        assert!(self.turn || !location.is_turned());
        assert!(self.trim.is_some() || !location.is_trimmed());
        let page = |x, y| page.get(PixelPoint::new(x, y)).unwrap();
        for at in points(self.area.size().into()) {
            let source = self.image.get(PixelPoint::new(self.area.x + at.x, self.area.y + at.y)).unwrap();
            if !content.contains(at) {
                assert_eq!(source.a, 0, "a visible pixel was cut off at {at:?}");
                continue;
            }
            let (x, y) = (at.x - content.x, at.y - content.y);
            let (x, y) = if location.is_turned() { (rect.width - 1 - y, x) } else { (x, y) };
            let stored = page(rect.x + x, rect.y + y);
            let both_clear = stored.a == 0 && source.a == 0 && !self.keep_clear_color;
            assert!(stored == source || both_clear, "{source:?} at {at:?} came back as {stored:?}");
        }
        for PixelPoint { x, y } in points(cell) {
            let edge =
                page(x.clamp(rect.x, rect.x + rect.width - 1), y.clamp(rect.y, rect.y + rect.height - 1));
            assert_eq!(page(x, y), edge, "in the border at {x}, {y}");
        }
    }
}

/// Figures come from a small stock, so that many are equal but for the clear pixels around them.
pub(crate) fn sprite() -> impl Strategy<Value = Sprite> {
    let sizes =
        prop_oneof![8 => (1..14_u32, 1..14_u32), 6 => (3..5_u32, 6..8_u32), 1 => (20..70_u32, 1..30_u32)];
    let figure = (sizes, 0..3_u32, [0..3_u32, 0..3, 0..3, 0..3], any::<u8>());
    let flags = (prop::option::of(0..3_u32), any::<bool>(), prop::bool::weighted(0.1));
    let kin = (prop::sample::select(&["map", "map", "ui"][..]), prop::option::of(0..4_u64));
    (figure, flags, kin).prop_map(|(figure, (trim, turn, keep_clear_color), (class, group))| {
        let ((width, height), pattern, [left, top, right, bottom], noise) = figure;
        let area = PixelRect::new(2, 1, left + width + right, top + height + bottom);
        let figure = PixelRect::new(area.x + left, area.y + top, width, height);
        let image = Image::from_fn(PixelSize::new(area.width + 3, area.height + 2), |at| {
            let (x, y) = (at.x.wrapping_sub(figure.x), at.y.wrapping_sub(figure.y));
            if !area.contains(at) {
                Color::rgb(255, 0, 255)
            } else if figure.contains(at) && (x + y) * pattern % 5 != 0 {
                Color::rgba(x as u8, y as u8, pattern as u8, 1 + (x * y * 40 % 255) as u8)
            } else {
                Color::rgba(noise, at.x as u8, 7, 0)
            }
        });
        Sprite { image, area, trim, turn, keep_clear_color, class: class.into(), group }
    })
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    pub page_size: PixelSize,
    border: u32,
    mip_levels: u32,
    pub power_of_two: bool,
}

impl Setup {
    pub(crate) fn options(self) -> AtlasOptions {
        let options = AtlasOptions::new().page_size(self.page_size).border(self.border);
        options.mip_levels(self.mip_levels).power_of_two(self.power_of_two)
    }

    /// Whether a picture is too large to share a page.
    pub(crate) fn is_alone(self, location: &Location) -> bool {
        let fits = |side: u32, limit: u32| {
            let limit = if self.power_of_two { 1 << limit.ilog2() } else { limit };
            side.next_multiple_of(self.block()) + 2 * self.border.next_multiple_of(self.block()) <= limit
        };
        let rect = location.rect();
        !(fits(rect.width, self.page_size.width) && fits(rect.height, self.page_size.height))
    }

    /// A picture's area with its border, which must be on whole texels of the last mipmap.
    pub(crate) fn cell(self, location: &Location) -> PixelRect {
        let (rect, block) = (location.rect(), self.block());
        let border = if self.is_alone(location) { 0 } else { self.border.next_multiple_of(block) };
        assert_eq!((rect.x % block, rect.y % block), (0, 0));
        let side = |side: u32| side.next_multiple_of(block) + 2 * border;
        PixelRect::new(rect.x - border, rect.y - border, side(rect.width), side(rect.height))
    }

    fn block(self) -> u32 {
        1 << self.mip_levels
    }
}

pub(crate) fn setup() -> impl Strategy<Value = Setup> {
    (32..90_u32, 32..90_u32, 0..4_u32, 0..3_u32, any::<bool>()).prop_map(
        |(width, height, border, mip_levels, power_of_two)| Setup {
            page_size: PixelSize::new(width, height),
            border,
            mip_levels,
            power_of_two,
        },
    )
}

pub(crate) fn points(rect: PixelRect) -> impl Iterator<Item = PixelPoint> {
    let row = move |y| (rect.x..rect.x + rect.width).map(move |x| PixelPoint::new(x, y));
    (rect.y..rect.y + rect.height).flat_map(row)
}

pub(crate) fn overlap(a: PixelRect, b: PixelRect) -> bool {
    u64::from(a.x.max(b.x)) < a.right().min(b.right()) && u64::from(a.y.max(b.y)) < a.bottom().min(b.bottom())
}
