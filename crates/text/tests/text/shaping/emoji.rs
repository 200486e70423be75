//! Coloured glyphs, in fonts that are made here.

use sprigg_grid::PixelPoint;
use sprigg_pixels::{Color, Image};
use sprigg_text::{Font, Outline, TextStyle};

use super::fonts::{Variant, font_of, words};
use super::plain;

const ORANGE: Color = Color::rgb(255, 128, 0);
const TEAL: Color = Color::rgb(0, 128, 128);

fn id(text: &str) -> u16 {
    plain(&format!("{text}.")).glyphs()[0].id.0 as u16
}

/// Has a grin, a heart and a digit, all on a glyph with no outline, and a `b` that shows.
fn blank() -> Variant {
    Variant::new().mapping([
        ('😀', id(" ").into()),
        ('❤', id(" ").into()),
        ('1', id(" ").into()),
        ('b', id("b").into()),
    ])
}

/// An orange block, with a bar over its lower half in the palette's entry `second`.
fn layered(second: u16) -> Variant {
    let mut font = blank();
    font.0.insert(*b"COLR", words(&[0, 1, 0, 14, 0, 20, 2, id(" "), 0, 2, id("█"), 0, id("▄"), second]));
    font.0.insert(
        *b"CPAL",
        [words(&[0, 2, 1, 2, 0, 14, 0]), vec![0, 128, 255, 255, 128, 128, 0, 255]].concat(),
    );
    font
}

/// No outlines, and one strike for 16 px whose picture is given.
fn bitmaps(png: &[u8]) -> Variant {
    let mut font = blank().without("glyf").without("loca");
    let count = u32::from(u16::from_be_bytes([font.0[b"maxp"][4], font.0[b"maxp"][5]]));
    let (start, record) = (4 + 4 * (count + 1), [&words(&[0, 0])[..], b"png ", png].concat());
    let offsets = (0..=count).flat_map(|glyph| {
        (start + if glyph > id(" ").into() { record.len() as u32 } else { 0 }).to_be_bytes()
    });
    font.0.insert(*b"sbix", [words(&[1, 1, 0, 1, 0, 12, 16, 72]), offsets.collect(), record].concat());
    font
}

/// The colours a little above the baseline and well above it, near the pen.
fn low_and_high(font: &Font, style: &TextStyle) -> [Color; 2] {
    let (image, origin): (Image, _) = font.prepare("😀", style).unwrap().to_image().unwrap();
    [3, 24].map(|up| image.get(PixelPoint::new(origin.x + 8, origin.y - up)).unwrap())
}

#[test]
fn layers_keep_their_colors_whatever_the_texts_is() {
    let black = TextStyle::new().color(Color::BLACK).outline(Outline::new(2.0, Color::WHITE));
    assert_eq!(low_and_high(&font_of(&[layered(1)]), &black), [TEAL, ORANGE]);
    assert_eq!(low_and_high(&font_of(&[layered(0xffff)]), &black), [Color::BLACK, ORANGE]);
    let faint = TextStyle::new().color(Color::BLACK.with_alpha(100));
    assert_eq!(low_and_high(&font_of(&[layered(1)]), &faint), [TEAL.with_alpha(100), ORANGE.with_alpha(100)]);
    let (letter, _) =
        font_of(&[layered(1)]).prepare("b", &TextStyle::new().color(TEAL)).unwrap().to_image().unwrap();
    assert_eq!(letter.pixels().find(|it| it.a == 255), Some(TEAL));
}

#[test]
fn a_bitmap_is_scaled_to_the_size_with_no_dark_rim() {
    let font = font_of(&[bitmaps(&sprigg_testing::png(16, 16, |x, y| {
        if x >= 11 {
            Color::CLEAR
        } else if y < 8 {
            ORANGE
        } else {
            TEAL
        }
    }))]);
    assert_eq!(low_and_high(&font, &TextStyle::new().color(Color::BLACK)), [TEAL, ORANGE]);
    let small = font.prepare("😀", &TextStyle::new().size(8.0)).unwrap();
    let (image, origin) = small.to_image().unwrap();
    assert_eq!(small.ink_bounds().unwrap().size(), [8.0, 8.0].into());
    assert_eq!(image.get(PixelPoint::new(origin.x + 5, origin.y - 1)), Some(TEAL.with_alpha(128)));
}

#[test]
fn a_damaged_bitmap_falls_back_and_one_that_claims_to_be_huge_is_refused() {
    let sound = sprigg_testing::png(4, 4, |_, _| TEAL);
    let mut damaged = layered(1).without("COLR");
    damaged.0.insert(*b"sbix", bitmaps(&sound[..40]).0[b"sbix"].clone());
    assert_eq!(font_of(&[damaged]).layout("😀", &TextStyle::new()).unwrap().glyphs()[0].face.0, 1);
    for table in [b"sbix", b"CBDT"] {
        let mut huge = bitmaps(&sound);
        huge.0.insert(*table, [&sound[..16], &[0, 16, 0, 0, 0, 16, 0, 0], &sound[24..]].concat());
        let error = Font::from_bytes(huge.bytes()).unwrap_err().to_string();
        assert!(error.contains("claims a side of 1048576 pixels"), "{error}");
    }
}

#[test]
fn a_glyph_that_cannot_be_drawn_falls_back_or_is_marked() {
    let mut newer = blank().mapping([('😀', id(" ").into()), ('🦊', id(" ").into()), ('b', id("b").into())]);
    newer.0.insert(*b"COLR", words(&[1, 0, 0, 0, 0, 0, 0]));
    let layout = font_of(&[newer]).layout("b😀🦊", &TextStyle::new()).unwrap();
    assert_eq!(
        layout.glyphs().iter().map(|it| (it.face.0, it.missing)).collect::<Vec<_>>(),
        [(0, false), (1, false), (1, true)]
    );
}

#[test]
fn digits_come_from_a_font_of_letters_and_a_selector_asks_for_color() {
    let faces = |font: Font, text: &str| {
        font.layout(text, &TextStyle::new()).unwrap().glyphs().iter().map(|it| it.face.0).collect::<Vec<_>>()
    };
    assert_eq!(faces(font_of(&[layered(1)]), "1❤"), [1, 0]);
    assert_eq!(faces(font_of(&[Variant::new(), layered(1)]), "❤❤\u{fe0f}"), [0, 1]);
}
