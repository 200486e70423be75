use std::fmt;

use sprigg_grid::PixelSize;
use sprigg_pixels::Color;

/// Why a [`Palette`](crate::Palette) or a [`ColorTable`](crate::ColorTable) could not be made.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum LookError {
    /// There are so many colours to replace, and so many to put in their place.
    UnequalPalettes(usize, usize),
    /// This colour is to be replaced by two different ones.
    TwoReplacements(Color),
    /// A palette image of this size has no row of replacements.
    NoReplacements(PixelSize),
    /// An image of this size is not a colour table.
    NotATable(PixelSize),
}

impl fmt::Display for LookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnequalPalettes(from, to) => {
                write!(f, "cannot swap {from} colours for {to}: each needs one replacement")
            }
            Self::TwoReplacements(color) => {
                write!(f, "the palette has {color:?} twice, with different replacements")
            }
            Self::NoReplacements(size) => {
                write!(
                    f,
                    "a palette image of {size} has no swap: put the art's colours in its top row, and replacements under them"
                )
            }
            Self::NotATable(size) => {
                write!(
                    f,
                    "an image of {size} is no colour table: it must be n squares of n x n pixels, such as 256 x 16, with n from 2 to 64"
                )
            }
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for LookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LookError {}
