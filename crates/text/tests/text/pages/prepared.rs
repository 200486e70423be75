use std::collections::HashSet;

use proptest::prelude::*;
use sprigg_grid::{PixelPoint, PixelSize, WorldRect};
use sprigg_pixels::{Color, Image};
use sprigg_text::{Align, Font, PreparedText, TextError, TextSpan, TextStyle};

use super::{BLUE, RED, block, cells, font_of, seeded, sketch};

fn limited(font: &Font, text: &str, style: &TextStyle, side: u32) -> Result<PreparedText, TextError> {
    PreparedText::with_page_limit(font.layout(text, style)?, side)
}

#[test]
fn each_distinct_glyph_is_drawn_once() {
    for size in [9.0, 13.0, 32.0] {
        let text = Font::fallback().prepare("mississippi miss", &TextStyle::new().size(size)).unwrap();
        let distinct: HashSet<_> = text.quads().iter().map(|quad| (quad.page, quad.texels)).collect();
        assert_eq!((text.quads().len(), distinct.len()), (15, 4));
    }
}

#[test]
fn pages_are_white_with_coverage_in_alpha() {
    let text = Font::fallback().prepare("Привет, Zoë", &TextStyle::new().color(RED)).unwrap();
    let [page] = text.pages() else { panic!("one page") };
    assert!(page.pixels().all(|texel| texel.with_alpha(255) == Color::WHITE));
    assert!([0..=0, 1..=254, 255..=255].iter().all(|range| page.pixels().any(|it| range.contains(&it.a))));
}

#[test]
fn blank_text_has_no_pages_and_a_clear_picture() {
    for blank in ["", " \t\n ", "\u{200e}"] {
        let text = Font::fallback().prepare(blank, &TextStyle::new()).unwrap();
        assert!(text.pages().is_empty() && text.quads().is_empty() && text.ink_bounds().is_none());
        let (image, _) = text.to_image().unwrap();
        assert!(!image.size().is_empty() && image.pixels().all(|pixel| pixel.a == 0));
    }
}

#[test]
fn the_page_limit_is_from_4_to_4096() {
    let (font, style) = (font_of([block(2, 2, Color::WHITE), block(2, 3, Color::WHITE)]), TextStyle::new());
    for side in [4, 4096] {
        assert_eq!(limited(&font, "a", &style, side).unwrap().pages()[0].size(), PixelSize::new(4, 4));
    }
    for side in [0, 3, 4097, u32::MAX] {
        let error = limited(&font, "", &style, side).unwrap_err().to_string();
        assert_eq!(error, format!("bad text page size: it is {side}, but must be from 4 to 4096"));
    }
    let error = limited(&font, "ab", &style, 4).unwrap_err().to_string();
    assert_eq!(error, "glyph 98 needs 4 x 5 px, but a page is at most 4 px wide and high");
}

#[test]
fn the_default_page_limit_is_1024() {
    let font = font_of([block(1022, 1, Color::WHITE), block(1023, 1, Color::WHITE)]);
    assert_eq!(font.prepare("a", &TextStyle::new()).unwrap().pages()[0].size(), PixelSize::new(1024, 3));
    let error = font.prepare("b", &TextStyle::new()).unwrap_err();
    assert!(matches!(error, TextError::GlyphTooLarge { page_side: 1024, .. }), "{error}");
}

#[test]
fn a_huge_glyph_is_refused_before_it_is_drawn() {
    let layout = Font::fallback().layout("W", &TextStyle::new().size(TextStyle::MAX_SIZE)).unwrap();
    let counts = allocation_counter::measure(|| {
        let error = PreparedText::new(layout).unwrap_err();
        assert!(matches!(error, TextError::GlyphTooLarge { size, .. } if size.width > 15_000), "{error}");
    });
    assert!(counts.bytes_total < 1 << 20, "{counts:?}");
}

#[test]
fn a_huge_picture_is_refused() {
    let text = Font::fallback().prepare("a", &TextStyle::new().width(f32::MAX)).unwrap();
    assert!(text.to_image().unwrap_err().to_string().contains("a picture of this text would be"));
}

#[test]
fn quads_keep_the_order_of_the_text_across_pages() {
    let font = font_of([block(2, 2, RED), block(2, 2, BLUE)]);
    let text = limited(&font, "ab a", &TextStyle::new(), 4).unwrap();
    assert!(text.quads().iter().map(|quad| quad.page.0).eq([0, 1, 0]));
    let starts = text.quads().iter().map(|quad| text.layout().glyphs()[quad.glyph as usize].bytes.start);
    assert!(starts.eq([0, 1, 3]));
    assert_eq!(sketch(&text), "rr.bb.....rr rr.bb.....rr");
}

#[test]
fn spans_colour_quads_without_more_pictures() {
    let font = font_of([block(1, 1, Color::WHITE)]);
    let layout =
        font.layout_spans("aaa", &[TextSpan::new(1..2, RED)], &TextStyle::new().color(BLUE)).unwrap();
    let text = PreparedText::new(layout).unwrap();
    assert_eq!((sketch(&text).as_str(), text.pages()[0].size()), ("b.r.b", PixelSize::new(3, 3)));
}

#[test]
fn a_picture_says_where_its_origin_is() {
    let text = font_of([block(2, 3, RED)]).prepare("a\n a", &TextStyle::new()).unwrap();
    assert_eq!(text.ink_bounds(), Some(WorldRect::new(0.0, -8.0, 6.0, 11.0)));
    let (image, origin) = text.to_image().unwrap();
    assert_eq!((image.size(), origin), (PixelSize::new(7, 16), PixelPoint::new(0, 8)));
    let alphas = [(0, 4), (0, 5), (0, 7), (0, 8), (4, 15)].map(|(x, y)| image.get(PixelPoint::new(x, y)));
    assert_eq!(alphas.map(|pixel| pixel.unwrap().a), [0, 255, 255, 0, 255]);
}

#[test]
fn a_scaled_bitmap_font_scales_its_quads_and_not_its_pages() {
    let checks = Image::from_fn(PixelSize::new(2, 2), |at| if at.x == at.y { RED } else { BLUE });
    let font = font_of([checks]);
    let doubled = font.prepare("a", &TextStyle::new().size(16.0)).unwrap();
    assert_eq!(doubled.pages()[0].size(), PixelSize::new(4, 4));
    assert_eq!(sketch(&doubled), "rrbb rrbb bbrr bbrr");
    let (halved, _) = font.prepare("a", &TextStyle::new().size(4.0)).unwrap().to_image().unwrap();
    assert_eq!(halved.get(PixelPoint::new(0, 3)), Some(Color::rgb(128, 0, 128)));
}

#[test]
fn quads_lie_on_whole_pixels() {
    for size in [7.3, 13.0, 40.5] {
        let style = TextStyle::new().size(size).width(201.0).align(Align::Center).line_spacing(1.13);
        for quad in Font::fallback().prepare("AVATAR office\nsecond line", &style).unwrap().quads() {
            let (corner, size) = (quad.bounds.min, quad.bounds.size());
            assert_eq!((corner.x.fract(), corner.y.fract()), (0.0, 0.0));
            assert_eq!((size.x, size.y), (quad.texels.width as f32, quad.texels.height as f32));
        }
    }
}

#[test]
fn prepared_text_outlives_its_font_and_crosses_threads() {
    let prepare = || font_of([block(2, 1, RED)]).prepare("aa", &TextStyle::new()).unwrap();
    assert_eq!(sketch(&std::thread::spawn(prepare).join().unwrap()), "rr.rr");
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn glyphs_are_whole_bordered_and_on_cropped_pages(
        sizes in prop::collection::vec((1..12u32, 1..12u32), 1..26),
        side in 13..50u32,
    ) {
        let pictures: Vec<_> =
            sizes.iter().zip(1..).map(|(&(w, h), alpha)| block(w, h, Color::WHITE.with_alpha(alpha))).collect();
        let letters: String = ('a'..).take(sizes.len()).collect();
        let text = limited(&font_of(pictures.clone()), &letters, &TextStyle::new(), side).unwrap();
        let bordered = pictures.iter().map(|picture| {
            let size = picture.size();
            let mut cell = block(size.width + 2, size.height + 2, Color::WHITE.with_alpha(0));
            cell.paste(PixelPoint::new(1, 1), picture);
            cell
        });
        prop_assert!(bordered.eq(cells(&text)));
        for page in text.pages() {
            let (size, ink) = (page.size(), page.visible_bounds(page.size().into()).unwrap());
            prop_assert!(size.width <= side && size.height <= side);
            prop_assert_eq!((ink.x, ink.y, ink.width + 2, ink.height + 2), (1, 1, size.width, size.height));
        }
    }
}

#[test]
fn a_picture_of_translucent_text_shows_no_outline_through_it() {
    let style = TextStyle::new().size(64.0).outline(sprigg_text::Outline::new(3.0, Color::BLACK));
    let faint = Color::WHITE.with_alpha(128);
    let (image, origin) = Font::fallback().prepare("H", &style.color(faint)).unwrap().to_image().unwrap();
    assert_eq!(image.get(PixelPoint::new(origin.x + 9, origin.y - 10)), Some(faint));
}
