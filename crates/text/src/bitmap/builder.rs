use std::collections::BTreeMap;
use std::fmt::Display;

use sprigg_grid::PageIndex;
use sprigg_pixels::Image;

use super::{BitmapFont, BitmapGlyph, BitmapRules, PRINTABLE, bad_font};
use crate::{Bank, TextError};

/// Bounds on metrics, so that no scaled sum of them is infinite.
const LARGEST: f32 = 1e6;
const SMALLEST: f32 = 1e-3;

/// Gathers the parts of a [`BitmapFont`]. Made by [`BitmapFont::builder`].
#[derive(Clone, Debug)]
pub struct BitmapFontBuilder {
    font: BitmapFont,
    glyphs: BTreeMap<(bool, char), BitmapGlyph>,
    kerning: BTreeMap<(char, char), f32>,
}

impl BitmapFontBuilder {
    pub(super) fn new(size: f32, line_height: f32) -> Self {
        let font = BitmapFont {
            name: String::new(),
            size,
            line_height,
            base: line_height,
            rules: BitmapRules::default(),
            pages: Vec::new(),
            glyphs: Vec::new(),
            kerning: Vec::new(),
        };
        Self { font, glyphs: BTreeMap::new(), kerning: BTreeMap::new() }
    }

    /// Names the face.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.font.name = name.into();
    }

    /// Sets how far the baseline is below the top of a line. The default is the line height.
    pub const fn set_base(&mut self, base: f32) {
        self.font.base = base;
    }

    /// Sets how text becomes glyphs. The default is [`BitmapRules::Unicode`].
    pub const fn set_rules(&mut self, rules: BitmapRules) {
        self.font.rules = rules;
    }

    /// Adds an image in straight alpha, or `None` for one that is missing. Text's colour multiplies it,
    /// so plain glyphs should be white.
    pub fn add_page(&mut self, image: impl Into<Option<Image>>) -> PageIndex {
        self.font.pages.push(image.into());
        PageIndex(self.font.pages.len() as u32 - 1)
    }

    /// Adds a glyph, in place of any for the same character and bank.
    pub fn add_glyph(&mut self, glyph: BitmapGlyph) {
        self.glyphs.insert(glyph.key(), glyph);
    }

    /// Adds `amount` to the advance of `first` when `second` follows it, in place of any earlier amount.
    pub fn add_kerning(&mut self, first: char, second: char, amount: f32) {
        self.kerning.insert((first, second), amount);
    }

    /// Checks the parts and makes the font.
    ///
    /// # Errors
    /// If the size or line height is not positive, a metric is beyond a million pixels, a picture is
    /// not within a page, or the rules cannot reach a glyph.
    pub fn build(self) -> Result<BitmapFont, TextError> {
        let Self { mut font, glyphs, kerning } = self;
        check("its size", font.size, SMALLEST)?;
        check("its line height", font.line_height, SMALLEST)?;
        check("its base", font.base, -LARGEST)?;
        for glyph in glyphs.values() {
            check_glyph(&font, glyph)?;
        }
        for (&(first, second), &amount) in &kerning {
            check(format_args!("the kerning of {first:?} and {second:?}"), amount, -LARGEST)?;
        }
        font.glyphs = glyphs.into_values().collect();
        font.kerning = kerning.into_iter().map(|((first, second), amount)| (first, second, amount)).collect();
        Ok(font)
    }
}

fn check(what: impl Display, value: f32, least: f32) -> Result<(), TextError> {
    if (least..=LARGEST).contains(&value) {
        return Ok(());
    }
    Err(bad_font(format!("{what} is {value}, but must be from {least} to {LARGEST}")))
}

fn check_glyph(font: &BitmapFont, glyph: &BitmapGlyph) -> Result<(), TextError> {
    let BitmapGlyph { character, bank, page: PageIndex(page), rect, offset, advance } = *glyph;
    for (what, value) in [("advance", advance), ("x offset", offset.x), ("y offset", offset.y)] {
        check(format_args!("the {what} of {character:?}"), value, -LARGEST)?;
    }
    let problem = match font.pages.get(page as usize) {
        _ if bank != Bank::Main && font.rules != BitmapRules::TwoBank => {
            "is in the alternate bank, which only a two-bank font has".into()
        }
        _ if font.rules != BitmapRules::Unicode && !PRINTABLE.contains(&character) => {
            "is not printable ASCII, so these rules cannot show it".into()
        }
        _ if rect.size().is_empty() => return Ok(()),
        None => format!("is on page {page}, but the number of pages is {}", font.pages.len()),
        Some(Some(image)) if !image.size().contains(rect) => {
            format!("is at {rect}, outside its page of {}", image.size())
        }
        Some(_) => return Ok(()),
    };
    Err(bad_font(format!("the glyph for {character:?} {problem}")))
}
