//! Fonts, layout and glyph pages, through the public API.
#![cfg(test)]

mod bitmap;
mod bitmap_rules;
mod decoding;
mod pages;
mod shaping;
