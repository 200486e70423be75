//! Fonts whose glyphs are rectangles of images, set one after another with no shaping.

mod arrange;
mod builder;
mod items;
mod two_bank;

use std::fmt;

use sprigg_grid::{PageIndex, PixelPoint, PixelRect, WorldVector};
use sprigg_pixels::{Color, Image};

pub use self::builder::BitmapFontBuilder;
use crate::ink::{Ink, InkRequest};
use crate::{Bank, GlyphId, TextError};

/// A font of ready-made pictures: a BMFont, a baked ASCII font or a two-bank font. Its metrics are in
/// pixels of its pages. Turn it into a [`Font`](crate::Font) to lay out text.
///
/// ```
/// use sprigg_text::{BitmapFont, BitmapGlyph, Font, TextStyle};
///
/// let mut builder = BitmapFont::builder(12.0, 14.0);
/// builder.add_glyph(BitmapGlyph::new('A', 10.0));
/// builder.add_glyph(BitmapGlyph::new('V', 10.0));
/// builder.add_kerning('A', 'V', -2.0);
/// let font = Font::from(builder.build()?);
/// assert_eq!(font.measure("AVA", &TextStyle::new())?.x, 28.0);
/// assert_eq!(font.measure("AVA", &TextStyle::new().size(24.0))?.x, 56.0);
/// # Ok::<(), sprigg_text::TextError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct BitmapFont {
    name: String,
    size: f32,
    line_height: f32,
    base: f32,
    rules: BitmapRules,
    pages: Vec<Option<Image>>,
    /// In order of [`BitmapGlyph::key`].
    glyphs: Vec<BitmapGlyph>,
    /// In order of their characters.
    kerning: Vec<(char, char, f32)>,
}

/// How a [`BitmapFont`] turns text into glyphs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BitmapRules {
    /// As in BMFont: a glyph for each Unicode scalar value, which is also its [`GlyphId`].
    ///
    /// CR, LF, CRLF, VT, FF, NEL, U+2028 and U+2029 end a line, a tab is four spaces, and formatting
    /// characters draw nothing, as do controls that the font lacks. A space that it lacks is a gap of the
    /// usual width. Anything else that it lacks shows as its U+FFFD, or else its `?`, or else a gap.
    #[default]
    Unicode,
    /// Only the codes 32 to 126, each with its code less 32 as its [`GlyphId`].
    ///
    /// A space advances with no glyph, a tab is four spaces, LF ends a line and CR is ignored. Any other
    /// scalar value, and each malformed part, shows as one `?`.
    Ascii,
    /// As [`Ascii`](Self::Ascii), but each *byte* outside 32 to 126 shows as a `?`, a tab too. The
    /// alternate bank's ids are 128 higher. See [`BitmapFont::two_bank`].
    TwoBank,
}

/// One character of a [`BitmapFont`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BitmapGlyph {
    /// What it shows.
    pub character: char,
    /// Always the main one, except in a two-bank font.
    pub bank: Bank,
    /// The page that has its picture.
    pub page: PageIndex,
    /// Where on that page. An empty rectangle draws nothing.
    pub rect: PixelRect,
    /// From the pen on the baseline to the picture's top left corner, with y up.
    pub offset: WorldVector,
    /// How far it moves the pen to the right.
    pub advance: f32,
}

impl BitmapGlyph {
    /// A glyph of the main bank, with no picture.
    pub const fn new(character: char, advance: f32) -> Self {
        let (rect, offset) = (PixelRect::new(0, 0, 0, 0), WorldVector::new(0.0, 0.0));
        Self { character, bank: Bank::Main, page: PageIndex(0), rect, offset, advance }
    }

    /// Gives it a picture, whose top left corner lies `offset` from the pen, with y up.
    #[must_use]
    pub const fn with_picture(self, page: PageIndex, rect: PixelRect, offset: WorldVector) -> Self {
        Self { page, rect, offset, ..self }
    }

    /// Moves it to a bank.
    #[must_use]
    pub const fn with_bank(self, bank: Bank) -> Self {
        Self { bank, ..self }
    }

    fn key(&self) -> (bool, char) {
        (self.bank == Bank::Alternate, self.character)
    }
}

/// The first and last characters that [`BitmapRules::Ascii`] and [`BitmapRules::TwoBank`] can show.
const PRINTABLE: std::ops::RangeInclusive<char> = ' '..='~';
const BANK_CELLS: u32 = 128;

impl BitmapFont {
    /// Starts a font whose pictures were made at `size` pixels, with baselines `line_height` apart.
    pub fn builder(size: f32, line_height: f32) -> BitmapFontBuilder {
        BitmapFontBuilder::new(size, line_height)
    }

    /// The name of its face, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The [text size](crate::TextStyle::size) at which one pixel of a page is one pixel of text.
    pub const fn size(&self) -> f32 {
        self.size
    }

    /// The distance between baselines.
    pub const fn line_height(&self) -> f32 {
        self.line_height
    }

    /// From the top of a line down to its baseline.
    pub const fn base(&self) -> f32 {
        self.base
    }

    /// How it turns text into glyphs.
    pub const fn rules(&self) -> BitmapRules {
        self.rules
    }

    /// Its images, in straight alpha. Text can be laid out without them, but not drawn.
    pub fn pages(&self) -> &[Option<Image>] {
        &self.pages
    }

    /// Every glyph, in order of bank and then of character.
    pub fn glyphs(&self) -> &[BitmapGlyph] {
        &self.glyphs
    }

    /// The glyph for a character, if it has one.
    pub fn glyph(&self, character: char, bank: Bank) -> Option<&BitmapGlyph> {
        let key = (bank == Bank::Alternate, character);
        self.glyphs.binary_search_by_key(&key, BitmapGlyph::key).ok().map(|at| &self.glyphs[at])
    }

    /// Every kerning pair as its first character, second character and amount, in that order.
    pub fn kerning_pairs(&self) -> &[(char, char, f32)] {
        &self.kerning
    }

    /// What is added to the advance of `first` when `second` follows it.
    pub fn kerning(&self, first: char, second: char) -> f32 {
        let found = self.kerning.binary_search_by_key(&(first, second), |pair| (pair.0, pair.1));
        found.map_or(0.0, |at| self.kerning[at].2)
    }

    fn id_of(&self, character: char, bank: Bank) -> GlyphId {
        let code = u32::from(character);
        GlyphId(match (self.rules, bank) {
            (BitmapRules::Unicode, _) => code,
            (_, Bank::Main) => code - u32::from(b' '),
            (_, Bank::Alternate) => code - u32::from(b' ') + BANK_CELLS,
        })
    }

    fn glyph_with(&self, GlyphId(id): GlyphId) -> Option<&BitmapGlyph> {
        let (code, bank) = match self.rules {
            BitmapRules::Unicode => (id, Bank::Main),
            _ if id < BANK_CELLS => (id + u32::from(b' '), Bank::Main),
            _ => (id - BANK_CELLS + u32::from(b' '), Bank::Alternate),
        };
        self.glyph(char::from_u32(code)?, bank)
    }

    /// A glyph's picture at the font's own size, or `None` if it draws nothing.
    pub(crate) fn ink(&self, request: InkRequest) -> Result<Option<Ink>, TextError> {
        let glyph = self.glyph_with(request.glyph).filter(|glyph| !glyph.rect.size().is_empty());
        let Some(&BitmapGlyph { page, rect, offset, .. }) = glyph else { return Ok(None) };
        let Some(source) = &self.pages[page.0 as usize] else {
            return Err(bad_font(format!("the image of its page {} is missing", page.0)));
        };
        if rect.width.max(rect.height) > request.max_side {
            let (glyph, size) = (request.glyph, rect.size());
            return Err(TextError::GlyphTooLarge { glyph, size, page_side: request.max_side });
        }
        let mut image = Image::from_fn(rect.size(), |at| {
            source.get(PixelPoint::new(rect.x + at.x, rect.y + at.y)).unwrap_or(Color::CLEAR)
        });
        if !request.smooth {
            image.map_pixels(|color| color.with_alpha(if color.a < 128 { 0 } else { u8::MAX }));
        }
        let shows = image.pixels().any(|color| color.a > 0);
        Ok(shows.then_some(Ink { image, left: offset.x, top: offset.y }))
    }
}

impl fmt::Debug for BitmapFont {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BitmapFont")
            .field("name", &self.name)
            .field("size", &self.size)
            .field("line_height", &self.line_height)
            .field("base", &self.base)
            .field("rules", &self.rules)
            .field("pages", &self.pages)
            .field("glyphs", &self.glyphs.len())
            .field("kerning", &self.kerning.len())
            .finish()
    }
}

const fn bad_font(problem: String) -> TextError {
    TextError::BadFont { path: None, problem }
}
