use std::hash::{Hash, Hasher};
use std::sync::Arc;

use sprigg_grid::WorldVector;
use sprigg_pixels::Color;

use crate::TextError;

/// How text is laid out and looks. Values out of range are reported when it is used.
///
/// ```
/// # use sprigg_text::{Font, Outline, TextStyle, pixels::Color};
/// let style = TextStyle::new().size(16.0).width(60.0).outline(Outline::new(1.0, Color::BLACK));
/// assert_eq!(Font::fallback().layout("Game over", &style)?.lines().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct TextStyle {
    pub(crate) size: Option<f32>,
    pub(crate) width: Option<f32>,
    pub(crate) direction: TextDirection,
    pub(crate) language: Option<Arc<str>>,
    pub(crate) align: Align,
    pub(crate) line_spacing: f32,
    pub(crate) color: Color,
    pub(crate) outline: Option<Outline>,
    pub(crate) shadow: Option<Shadow>,
    pub(crate) smooth: bool,
    pub(crate) subpixel: bool,
    pub(crate) bank: Bank,
}

/// Which way a paragraph runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextDirection {
    /// The way of its first strong character, or else left to right.
    #[default]
    Auto,
    /// Left to right.
    LeftToRight,
    /// Right to left.
    RightToLeft,
}

/// Where lines lie within the style's width or, if it has none, within the longest line.
/// A line that overflows always starts at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// At the left, but given a width, right-to-left lines lie at the right.
    #[default]
    Start,
    /// At the right, but right-to-left lines lie at the left.
    End,
    /// At the left.
    Left,
    /// In the middle.
    Center,
    /// At the right.
    Right,
}

/// Which half of a two-bank bitmap font is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Bank {
    /// The first, which is the only one that other fonts have.
    #[default]
    Main,
    /// The second.
    Alternate,
}

/// A band around each glyph. It does not change the layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    pub(crate) width: f32,
    pub(crate) color: Color,
}

impl Outline {
    /// Reaches `width` pixels beyond each glyph, from 0 to 64.
    pub const fn new(width: f32, color: Color) -> Self {
        Self { width, color }
    }
}

/// A flat copy of the text and its outline, behind them. It does not change the layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    pub(crate) offset: WorldVector,
    pub(crate) color: Color,
}

impl Shadow {
    /// Lies `offset` pixels from the text, with y up.
    pub const fn new(offset: WorldVector, color: Color) -> Self {
        Self { offset, color }
    }
}

impl TextStyle {
    /// The size of an outline font unless the style gives another.
    pub const DEFAULT_SIZE: f32 = 32.0;

    /// The largest size allowed.
    pub const MAX_SIZE: f32 = 16384.0;

    const MAX_OUTLINE: f32 = 64.0;
    const MAX_LINE_SPACING: f32 = 1000.0;

    /// White, smooth and unwrapped, at the font's usual size.
    pub const fn new() -> Self {
        Self {
            size: None,
            width: None,
            direction: TextDirection::Auto,
            language: None,
            align: Align::Start,
            line_spacing: 1.0,
            color: Color::WHITE,
            outline: None,
            shadow: None,
            smooth: true,
            subpixel: false,
            bank: Bank::Main,
        }
    }

    /// Sets the em size in pixels. A bitmap font is scaled from its own size, which is its default.
    pub const fn size(mut self, pixels: f32) -> Self {
        self.size = Some(pixels);
        self
    }

    /// Wraps lines at this width in pixels.
    pub const fn width(mut self, pixels: f32) -> Self {
        self.width = Some(pixels);
        self
    }

    /// Sets which way paragraphs run. Bitmap fonts always run left to right.
    pub const fn direction(mut self, direction: TextDirection) -> Self {
        self.direction = direction;
        self
    }

    /// Gives the shaper a BCP 47 tag such as `sr-Cyrl`, by which a font may choose local letter forms.
    pub fn language(mut self, tag: &str) -> Self {
        self.language = Some(tag.into());
        self
    }

    /// Sets where lines lie.
    pub const fn align(mut self, align: Align) -> Self {
        self.align = align;
        self
    }

    /// Sets the distance between baselines, as a multiple of the font's line height.
    pub const fn line_spacing(mut self, factor: f32) -> Self {
        self.line_spacing = factor;
        self
    }

    /// Sets the colour of the text that no [`TextSpan`](crate::TextSpan) covers.
    pub const fn color(mut self, color: Color) -> Self {
        self.color = color;
        self
    }

    /// Adds an outline.
    pub const fn outline(mut self, outline: Outline) -> Self {
        self.outline = Some(outline);
        self
    }

    /// Adds a shadow.
    pub const fn shadow(mut self, shadow: Shadow) -> Self {
        self.shadow = Some(shadow);
        self
    }

    /// With `false`, each pixel is wholly covered or clear and glyphs and lines start on whole pixels, as
    /// a pixel font needs.
    pub const fn smooth(mut self, smooth: bool) -> Self {
        self.smooth = smooth;
        self
    }

    /// With `true`, smooth glyphs of an outline font are placed to a quarter of a pixel. That spaces
    /// small text more evenly, but each glyph may need four pictures.
    pub const fn subpixel(mut self, subpixel: bool) -> Self {
        self.subpixel = subpixel;
        self
    }

    /// Chooses the bank of a two-bank font. Other fonts refuse the alternate one.
    pub const fn bank(mut self, bank: Bank) -> Self {
        self.bank = bank;
        self
    }

    pub(crate) fn check(&self) -> Result<(), TextError> {
        let positive = |option, value: Option<f32>, most: f32| match value {
            Some(value) if !(value > 0.0 && value <= most) => {
                let limit = if most == f32::MAX { "finite".into() } else { format!("at most {most}") };
                Err(TextError::option(option, format!("it is {value}, but must be above 0 and {limit}")))
            }
            _ => Ok(()),
        };
        positive("size", self.size, Self::MAX_SIZE)?;
        positive("width", self.width, f32::MAX)?;
        positive("line spacing", Some(self.line_spacing), Self::MAX_LINE_SPACING)?;
        let outline = self.outline.map(|outline| outline.width).filter(|&width| width != 0.0);
        positive("outline", outline, Self::MAX_OUTLINE)?;
        if let Some(Shadow { offset, .. }) = self.shadow
            && !(offset.x.abs() <= Self::MAX_SIZE && offset.y.abs() <= Self::MAX_SIZE)
        {
            let problem = format!("its offset must be within {} px each way", Self::MAX_SIZE);
            return Err(TextError::option("shadow", problem));
        }
        match &self.language {
            Some(tag) if !is_language_tag(tag) => {
                Err(TextError::option("language", format!("{tag:?} is not a BCP 47 tag such as \"pt-BR\"")))
            }
            _ => Ok(()),
        }
    }
}

fn is_language_tag(tag: &str) -> bool {
    let is_subtag =
        |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_alphanumeric());
    tag.split('-').all(is_subtag)
        && tag.bytes().take_while(|&it| it != b'-').all(|it| it.is_ascii_alphabetic())
}

impl Default for TextStyle {
    fn default() -> Self {
        Self::new()
    }
}

/// Equal styles hash alike, so that layouts can be cached by style.
impl Hash for TextStyle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let bits = |value: Option<f32>| value.map_or(0, |value| (value + 0.0).to_bits());
        let outline = self.outline.map(|outline| outline.width);
        [self.size, self.width, Some(self.line_spacing), outline].map(bits).hash(state);
        (self.color, self.align, self.direction, self.smooth, self.subpixel, self.bank).hash(state);
    }
}
