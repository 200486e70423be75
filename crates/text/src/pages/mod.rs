//! Copies the pictures of glyphs to pages, and says where each is drawn.

mod cache;
mod cache_page;
mod composite;
mod outline;
mod picture;
mod prepared;
mod quad;
mod rows;

use std::ops::RangeInclusive;

pub use cache::{GlyphCache, GlyphLease, PageChange};
pub use prepared::PreparedText;
pub use quad::{GlyphLayer, GlyphQuad};
pub(crate) use rows::Packing;
use sprigg_pixels::Color;

use crate::TextError;

const PAGE_SIDES: RangeInclusive<u32> = 4..=4096;
const DEFAULT_PAGE_SIDE: u32 = 1024;

/// The clear texels on each side of a glyph, which keep filtering from reaching its neighbours.
pub(crate) const BORDER: u32 = 1;

/// Clear texels are white, so that filtering leaves no dark rim.
pub(crate) const BLANK: Color = Color::WHITE.with_alpha(0);

fn check_page_side(side: u32) -> Result<(), TextError> {
    if PAGE_SIDES.contains(&side) {
        return Ok(());
    }
    let (least, most) = PAGE_SIDES.into_inner();
    Err(TextError::option("page size", format!("it is {side}, but must be from {least} to {most}")))
}
