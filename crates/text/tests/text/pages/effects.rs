use proptest::prelude::*;
use sprigg_grid::{PixelPoint, PixelSize, WorldVector};
use sprigg_pixels::{Color, Image};
use sprigg_text::{Font, GlyphLayer, Outline, PreparedText, Shadow, TextError, TextStyle};

use super::{BLUE, RED, block, cells, font_of, seeded, sketch};

const SHADOW: Shadow = Shadow::new(WorldVector::new(1.0, -1.0), BLUE);

fn outlined(width: f32) -> TextStyle {
    TextStyle::new().outline(Outline::new(width, RED))
}

fn dots(text: &str, style: &TextStyle) -> PreparedText {
    font_of([block(1, 1, Color::WHITE)]).prepare(text, style).expect("small glyphs")
}

#[test]
fn shadows_come_first_then_outlines_then_fills() {
    use GlyphLayer::{Fill, Outline, Shadow};
    let text = Font::fallback().prepare("ab", &outlined(2.0).shadow(SHADOW)).unwrap();
    let order: Vec<_> = text.quads().iter().map(|quad| (quad.layer, quad.glyph)).collect();
    assert_eq!(order, [(Shadow, 0), (Shadow, 1), (Outline, 0), (Outline, 1), (Fill, 0), (Fill, 1)]);
    assert!(text.quads().iter().map(|quad| quad.color).eq([
        BLUE,
        BLUE,
        RED,
        RED,
        Color::WHITE,
        Color::WHITE
    ]));
}

#[test]
fn outlines_are_round_and_never_cover_a_neighbour() {
    assert_eq!(sketch(&dots("aa", &outlined(1.0).smooth(false))), "rrrrr r#r#r rrrrr");
    assert_eq!(sketch(&dots("aa", &outlined(2.0).smooth(false))), ".rrrrr. rrrrrrr rr#r#rr rrrrrrr .rrrrr.");
    assert_eq!(sketch(&dots("a", &outlined(1.0))), "?r? r#r ?r?");
    assert_eq!(dots("a", &outlined(0.0)).quads().len(), 1);
}

#[test]
fn a_shadow_is_of_the_outline_too_and_shares_its_picture() {
    let plain = dots("a", &TextStyle::new().shadow(SHADOW));
    let both = dots("a", &outlined(1.0).smooth(false).shadow(SHADOW));
    assert_eq!([sketch(&plain), sketch(&both)], ["#. .b", "rrr. r#rb rrrb .bbb"]);
    for text in [plain, both] {
        assert_eq!(text.quads()[0].texels, text.quads()[1].texels);
    }
}

#[test]
fn coloured_glyphs_keep_their_colours_but_cast_flat_shadows_and_outlines() {
    let font = font_of([Image::from_fn(PixelSize::new(2, 1), |at| [RED, BLUE][at.x as usize])]);
    let shadow = TextStyle::new().shadow(Shadow::new(WorldVector::new(0.0, -1.0), Color::WHITE));
    assert_eq!(sketch(&font.prepare("a", &shadow).unwrap()), "rb ##");
    let outline = TextStyle::new().smooth(false).outline(Outline::new(1.0, Color::WHITE));
    assert_eq!(sketch(&font.prepare("a", &outline).unwrap()), "#### #rb# ####");
}

#[test]
fn the_border_of_a_coloured_glyph_is_its_own_colour() {
    let text = font_of([block(1, 1, RED)]).prepare("a", &TextStyle::new()).unwrap();
    assert!(text.pages()[0].pixels().all(|texel| texel.with_alpha(255) == RED));
}

#[test]
fn an_enlarged_bitmap_font_has_an_outline_in_pixels_of_the_text() {
    let style = outlined(1.0).smooth(false).size(24.0);
    assert_eq!(sketch(&dots("a", &style)), "rrrrr r###r r###r r###r rrrrr");
}

#[test]
fn outlines_and_shadows_fade_with_their_glyph() {
    let style = outlined(1.0).shadow(SHADOW).color(Color::WHITE.with_alpha(51));
    assert!(dots("a", &style).quads().iter().map(|quad| quad.color.a).eq([51; 3]));
}

#[test]
fn an_outline_counts_towards_the_page_limit() {
    let font = font_of([block(2, 2, Color::WHITE)]);
    let prepare = |style, side| PreparedText::with_page_limit(font.layout("a", &style).unwrap(), side);
    assert!(prepare(outlined(2.5), 10).is_ok());
    let error = prepare(outlined(2.5), 9).unwrap_err().to_string();
    assert_eq!(error, "glyph 97 needs 10 x 10 px, but a page is at most 9 px wide and high");
    for (size, side) in [(f32::MIN_POSITIVE, 259), (0.001, 259), (TextStyle::MAX_SIZE, 4096)] {
        assert!(matches!(prepare(outlined(64.0).size(size), side), Err(TextError::GlyphTooLarge { .. })));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// The reference tries every pair of texels.
    #[test]
    fn an_outline_reaches_its_width_from_the_nearest_ink(letter in "[a-zA-Z@&]", width in 0.3..6.0f32) {
        let text = Font::fallback().prepare(&letter, &outlined(width).size(24.0)).unwrap();
        let [outline, fill] = &cells(&text)[..] else { panic!("two quads") };
        let points = |size: PixelSize| {
            (0..size.height).flat_map(move |y| (0..size.width).map(move |x| PixelPoint::new(x, y)))
        };
        let ink: Vec<_> = points(fill.size()).zip(fill.pixels()).filter(|(_, it)| it.a > 0).collect();
        for (at, texel) in points(outline.size()).zip(outline.pixels()) {
            let from = |(source, color): &(PixelPoint, Color)| {
                let apart = |to: u32, from: u32| to as f32 - from as f32 - width.ceil();
                width - apart(at.x, source.x).hypot(apart(at.y, source.y)) + f32::from(color.a) / 255.0
            };
            let expected = ink.iter().map(from).fold(0.0, f32::max).min(1.0);
            prop_assert!((f32::from(texel.a) / 255.0 - expected).abs() < 0.1, "{at:?}: {texel:?}, {expected}");
        }
    }
}

#[test]
fn the_outline_of_a_dwindling_bitmap_font_stops_at_128_texels() {
    for (size, side) in [(0.25, 129), (0.125, 257), (0.01, 257), (f32::MIN_POSITIVE, 257)] {
        let text = dots("a", &outlined(2.0).size(size));
        assert_eq!(text.quads()[0].texels.size(), PixelSize::new(side, side), "{size}");
    }
}
