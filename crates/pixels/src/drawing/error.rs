use std::fmt;

use sprigg_grid::{PixelPoint, PixelSize};

use super::{Drawing, LayerAt};
use crate::Ink;

/// Why a [`Drawing`] cannot be made, edited or shown.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawingError {
    /// A side is 0 or over [`Drawing::MAX_SIDE`].
    InvalidSize(PixelSize),
    /// The drawing would have no frames.
    NoFrames,
    /// This frame would have no layers.
    NoLayers(usize),
    /// There is no such frame.
    UnknownFrame(usize),
    /// There is no such layer.
    UnknownLayer(LayerAt),
    /// The pixel is outside the drawing.
    Outside(PixelPoint),
    /// A layer has too many pixels or too few.
    WrongLength {
        /// The layer.
        layer: LayerAt,
        /// How many it has.
        found: usize,
        /// The drawing's size.
        size: PixelSize,
    },
    /// A pixel of a visible layer names a slot that the colouring does not have.
    UnknownSlot {
        /// The layer.
        layer: LayerAt,
        /// The first such pixel.
        pixel: PixelPoint,
        /// What it holds.
        slot: Ink,
        /// How many slots there are.
        slots: usize,
    },
}

impl fmt::Display for DrawingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::InvalidSize(size) => {
                write!(f, "a drawing cannot be {size}: each side is from 1 to {}", Drawing::MAX_SIDE)
            }
            Self::NoFrames => f.write_str("a drawing needs at least one frame"),
            Self::NoLayers(frame) => write!(f, "frame {frame} needs at least one layer"),
            Self::UnknownFrame(frame) => write!(f, "the drawing has no frame {frame}"),
            Self::UnknownLayer(at) => write!(f, "frame {} has no layer {}", at.frame, at.layer),
            Self::Outside(at) => write!(f, "pixel ({}, {}) is outside the drawing", at.x, at.y),
            Self::WrongLength { layer, found, size } => {
                write!(f, "{layer} has a length of {found}, but {size} needs {}", size.area())
            }
            Self::UnknownSlot { layer, pixel, slot: Ink(slot), slots } => {
                write!(f, "pixel ({}, {}) of {layer} is on slot {slot}, but ", pixel.x, pixel.y)?;
                match slots.checked_sub(1) {
                    Some(last) => write!(f, "the last slot is {last}"),
                    None => f.write_str("there are no slots"),
                }
            }
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for DrawingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for DrawingError {}
