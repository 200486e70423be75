//! Fonts, text layout and glyph pages. Never knows a backend: it gives images and rectangles that
//! any renderer can draw.
//!
//! ```
//! # #[cfg(feature = "fallback-font")] {
//! use sprigg_text::{Align, Font, TextStyle};
//!
//! let style = TextStyle::new().size(24.0).width(120.0).align(Align::Center);
//! let layout = Font::fallback().layout("Welcome back, Zoë", &style)?;
//! assert_eq!(layout.lines().len(), 2);
//! assert_eq!(layout.lines()[1].bytes, 8..18);
//! # }
//! # Ok::<(), sprigg_text::TextError>(())
//! ```
//!
//! Positions are in pixels with y up, from the left end of the first baseline.
//!
//! | Feature | Gives | Default |
//! |---|---|---|
//! | `shaping` | TrueType and OpenType fonts, with shaping, bidi and fallback | yes |
//! | `fallback-font` | An embedded DejaVu Sans as the last resort | yes |
//! | `bitmap-font` | Bitmap fonts, with no further dependency | yes |
//! | `ascii-font` | Baking a font file's ASCII into a bitmap font, with no shaper | |
//! | `word-dictionaries` | Wrapping between the words of Thai, Lao, Khmer and Burmese, for a few megabytes | |
//! | `system-fonts` | Finding the fonts that are installed | |

// With no kind of font, there is nothing for the shared code to call.
#![cfg_attr(
    not(any(feature = "shaping", feature = "bitmap-font")),
    allow(unused, reason = "no font can be made")
)]

#[cfg(feature = "ascii-font")]
mod ascii;
#[cfg(feature = "bitmap-font")]
mod bitmap;
#[cfg(feature = "shaping")]
mod collection;
mod decode;
#[cfg(feature = "system-fonts")]
mod discovery;
mod error;
mod font;
mod ink;
mod layout;
mod pages;
#[cfg(any(feature = "shaping", feature = "ascii-font"))]
mod raster;
#[cfg(feature = "shaping")]
mod shape;
mod span;
mod style;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_grid as grid;
pub use sprigg_pixels as pixels;

#[cfg(feature = "ascii-font")]
pub use ascii::AsciiFontCache;
#[cfg(feature = "bitmap-font")]
pub use bitmap::{BitmapFont, BitmapFontBuilder, BitmapGlyph, BitmapRules};
#[cfg(feature = "shaping")]
pub use collection::{Face, FaceMetrics, FontCollection, FontCollectionBuilder};
pub use decode::{Scalar, decode};
#[cfg(feature = "system-fonts")]
pub use discovery::{default_font_file, find_font_files, system_font_directories};
pub use error::TextError;
pub use font::Font;
pub use layout::{FaceIndex, Glyph, GlyphId, Line, TextLayout};
pub use pages::{GlyphCache, GlyphLayer, GlyphLease, GlyphQuad, PageChange, PreparedText};
pub use span::{InlinePicture, TextSpan};
pub use style::{Align, Bank, Outline, Shadow, TextDirection, TextStyle};
