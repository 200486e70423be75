//! Prepared text, the glyph cache, outlines and shadows, and the baked ASCII font.

mod ascii;
mod cache;
mod effects;
mod prepared;
mod raster;

use sprigg_grid::{PixelPoint, PixelRect, PixelSize, WorldVector};
use sprigg_pixels::{Color, Image};
use sprigg_text::{BitmapFont, BitmapGlyph, Font, GlyphQuad, PreparedText};

const DEJAVU: &[u8] = include_bytes!("../../../fonts/DejaVuSans.ttf");

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

/// A font of size 8 whose letters, from `a`, stand on the baseline and are a pixel apart.
fn font_of(pictures: impl IntoIterator<Item = Image>) -> Font {
    let mut builder = BitmapFont::builder(8.0, 8.0);
    builder.add_glyph(BitmapGlyph::new(' ', 4.0));
    for (picture, letter) in pictures.into_iter().zip('a'..) {
        let size = picture.size();
        let (page, corner) = (builder.add_page(picture), WorldVector::new(0.0, size.height as f32));
        let glyph = BitmapGlyph::new(letter, size.width as f32 + 1.0);
        builder.add_glyph(glyph.with_picture(page, size.into(), corner));
    }
    builder.build().expect("a valid font").into()
}

fn block(width: u32, height: u32, color: Color) -> Image {
    Image::filled(PixelSize::new(width, height), color)
}

/// What a quad reads, with the border around it.
fn cell(quad: &GlyphQuad, page: &Image) -> Image {
    let PixelRect { x, y, width, height } = quad.texels;
    page.crop(PixelRect::new(x - 1, y - 1, width + 2, height + 2)).expect("a quad within its page")
}

fn cells(text: &PreparedText) -> Vec<Image> {
    text.quads().iter().map(|quad| cell(quad, &text.pages()[quad.page.0 as usize])).collect()
}

/// The visible part of a text's picture, a word for each row: white is `#`, red `r` and blue `b`.
fn sketch(text: &PreparedText) -> String {
    let (image, _) = text.to_image().expect("a small picture");
    let area = image.visible_bounds(image.size().into()).expect("some ink");
    let letter = |x, y| match image.get(PixelPoint::new(area.x + x, area.y + y)) {
        Some(Color { a: 0, .. }) => '.',
        Some(Color::WHITE) => '#',
        Some(RED) => 'r',
        Some(BLUE) => 'b',
        _ => '?',
    };
    let rows = (0..area.height).map(|y| (0..area.width).map(|x| letter(x, y)).collect::<String>());
    rows.collect::<Vec<_>>().join(" ")
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Where one of the tables of [`DEJAVU`] lies.
fn table(tag: &[u8]) -> std::ops::Range<usize> {
    let (words, _) = DEJAVU[12..].as_chunks::<4>();
    let record = words.chunks(4).find(|record| record[0] == tag).expect("a table of the font");
    let [start, length] = [record[2], record[3]].map(|word| u32::from_be_bytes(word) as usize);
    start..start + length
}
