//! Fonts, layout and glyph pages, through the public API.

mod decoding;
