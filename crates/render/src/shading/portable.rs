//! Shading that is written twice, in GLSL and in Rust, so that it runs on each of sprigg's own devices. `sprigg-looks`
//! is made of it. A game that uses none links none.

use std::sync::Arc;

use sprigg_grid::WorldVector;

use crate::backend::FrameQuad;

/// An effect that needs no backend to be made. Its numbers travel in the frame table, so all its draws can share a call.
#[derive(Debug)]
pub struct Portable {
    /// Defines `effect`, with the help of `portable.glsl`.
    pub glsl: &'static str,
    /// Gives the same straight colour on the CPU.
    pub shade: fn(&Fragment<'_>) -> [f32; 4],
}

impl Portable {
    /// The name of its source, as a device is given that.
    pub const NAME: &str = "sprigg's built-in effect";
}

impl PartialEq for Portable {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Numbers that many draws share, such as a palette. A list copies them to its frame table once.
pub type SharedNumbers = Arc<[[f32; 4]]>;

/// How far beyond a picture a portable effect draws, in the picture's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reach {
    /// All round it.
    pub outline: f32,
    /// How far a copy of both lies from it. This grows with the picture, but neither turns nor flips.
    pub shadow: Option<WorldVector>,
}

impl Reach {
    pub(crate) fn length(self) -> f32 {
        self.outline + self.shadow.map_or(0.0, WorldVector::length)
    }
}

/// Which part of a portable effect is drawn. A thing made of many pictures gets one coat after another, so that no piece's
/// shadow or outline covers its neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Coat {
    #[default]
    Whole,
    Shadow,
    Outline,
    Body,
}

/// One pixel of a draw, as [`Portable::shade`] sees it. `portable.glsl` has the same things.
#[expect(missing_debug_implementations, reason = "it lives for one pixel")]
pub struct Fragment<'a> {
    /// Straight.
    pub tint: [f32; 4],
    /// Pixels of the picture, right and down. Texels meet on whole numbers.
    pub place: [f32; 2],
    /// The frame table.
    pub table: &'a [[f32; 4]],
    /// The entry after the draw's quad.
    pub stored: &'a FrameQuad,
    /// The stored pixel at the same place in the draw's second image, if it has one.
    pub beside: [f32; 4],
    /// What it reads.
    pub picture: &'a dyn Texels,
}

/// A picture around one pixel. Colours are straight, and offsets are in texels right and down.
pub trait Texels {
    /// The colour there as the draw's sampling gives it, or clear outside the picture.
    fn at(&self, offset: [f32; 2]) -> [f32; 4];
    /// The same, with the picture's edge drawn out for ever.
    fn clamped(&self, offset: [f32; 2]) -> [f32; 4];
    /// Whether the pixel is filtered.
    fn is_smooth(&self) -> bool;
    /// The four texels around it, and the share of each.
    fn unmixed(&self) -> [([f32; 4], f32); 4];
}

impl Fragment<'_> {
    /// The numbers that the painter was given, and then the rest of the table.
    #[inline]
    pub fn numbers(&self) -> &[[f32; 4]] {
        &self.table[self.stored.local[0] as usize..]
    }

    /// Whether this draw includes a coat.
    #[inline]
    pub fn paints(&self, coat: Coat) -> bool {
        [Coat::Whole, coat].map(|it| f32::from(it as u8)).contains(&self.stored.local[1])
    }

    /// The shadow's offset, in pixels of the picture right and down.
    #[inline]
    pub const fn drift(&self) -> [f32; 2] {
        [self.stored.position[0], self.stored.position[1]]
    }

    /// The fewest texels in a pixel of the picture.
    #[inline]
    pub const fn density(&self) -> f32 {
        self.stored.position[2].min(self.stored.position[3])
    }

    /// The colour so many pixels of the picture right and down, however many texels that is.
    #[inline]
    pub fn near(&self, [x, y]: [f32; 2]) -> [f32; 4] {
        self.picture.at([x * self.stored.position[2], y * self.stored.position[3]])
    }
}
