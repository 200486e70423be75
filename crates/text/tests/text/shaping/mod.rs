//! Collections of outline fonts, and the layout of text in them.

mod awkward;
mod bidi;
mod collections;
mod corruption;
mod emoji;
mod fallback;
mod fonts;
mod harfbuzz;
mod lines;
mod search;
mod spans;
mod wrapping;

use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};
use sprigg_text::{Font, Glyph, TextLayout, TextStyle};

static DEJAVU: LazyLock<Font> = LazyLock::new(Font::fallback);

fn lay(text: &str, style: &TextStyle) -> TextLayout {
    DEJAVU.layout(text, style).unwrap()
}

fn plain(text: &str) -> TextLayout {
    lay(text, &TextStyle::new())
}

fn width_of(text: &str) -> f32 {
    plain(text).size().x
}

fn line_texts<'a>(text: &'a str, layout: &TextLayout) -> Vec<&'a str> {
    layout.lines().iter().map(|line| &text[line.bytes.clone()]).collect()
}

/// Each glyph's id and advance.
fn shapes(glyphs: &[Glyph]) -> Vec<(u32, f32)> {
    glyphs.iter().map(|glyph| (glyph.id.0, glyph.advance)).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
