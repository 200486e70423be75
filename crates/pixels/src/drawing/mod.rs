//! Frames of layers of pixels.

mod composite;
mod edit;
mod error;

use std::fmt;

use sprigg_grid::{PixelPoint, PixelRect, PixelSize};

pub use self::error::DrawingError;
use crate::Ink;

/// One or more frames, each of one or more layers, all of one size from 1 x 1 to 256 x 256.
///
/// It holds [`Ink`]s and no colours: a [`Coloring`](crate::Coloring) supplies those when it is shown.
/// Each frame and layer also carries an `X` of its owner's, which follows it through every edit.
/// An edit that fails changes nothing.
///
/// ```
/// use sprigg_grid::{PixelPoint, PixelSize};
/// use sprigg_pixels::{Color, Coloring, Drawing, Ink, LayerAt};
///
/// let mut drawing: Drawing = Drawing::new(PixelSize::new(8, 8))?;
/// drawing.set_pixel(LayerAt::new(0, 0), PixelPoint::ZERO, Some(Ink(1)))?;
///
/// let image = drawing.composite(0, &Coloring::indexed([Color::BLACK, Color::WHITE]))?;
/// assert_eq!(image.get(PixelPoint::ZERO), Some(Color::WHITE));
/// assert_eq!(image.get(PixelPoint::new(1, 0)), Some(Color::CLEAR));
/// # Ok::<(), sprigg_pixels::DrawingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing<X = ()> {
    size: PixelSize,
    frames: Vec<DrawingFrame<X>>,
}

/// One frame of a [`Drawing`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawingFrame<X = ()> {
    /// From back to front.
    pub layers: Vec<DrawingLayer<X>>,
    /// The owner's data.
    pub extra: X,
}

/// One layer of a [`DrawingFrame`].
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawingLayer<X = ()> {
    /// Row by row from the top left. `None` is empty.
    pub pixels: Vec<Option<Ink>>,
    /// Whether it is composited.
    pub visible: bool,
    /// The owner's data.
    pub extra: X,
}

/// The place of a layer in a [`Drawing`]. Displays as `frame 0, layer 2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LayerAt {
    /// The frame, from 0.
    pub frame: usize,
    /// The layer, from 0 at the back.
    pub layer: usize,
}

impl LayerAt {
    /// A layer of a frame.
    pub const fn new(frame: usize, layer: usize) -> Self {
        Self { frame, layer }
    }
}

impl fmt::Display for LayerAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "frame {}, layer {}", self.frame, self.layer)
    }
}

impl<X: Default> DrawingFrame<X> {
    /// A frame of these layers, from back to front.
    pub fn new(layers: Vec<DrawingLayer<X>>) -> Self {
        Self { layers, extra: X::default() }
    }

    /// A frame of one empty layer.
    pub fn blank(size: PixelSize) -> Self {
        Self::new(vec![DrawingLayer::blank(size)])
    }
}

impl<X: Default> DrawingLayer<X> {
    /// A visible layer of these pixels.
    pub fn new(pixels: Vec<Option<Ink>>) -> Self {
        Self { pixels, visible: true, extra: X::default() }
    }

    /// A visible layer of empty pixels.
    pub fn blank(size: PixelSize) -> Self {
        Self::new(vec![None; size.area() as usize])
    }
}

impl<X: fmt::Debug> fmt::Debug for DrawingLayer<X> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DrawingLayer")
            .field("pixels", &format_args!("[{} pixels]", self.pixels.len()))
            .field("visible", &self.visible)
            .field("extra", &self.extra)
            .finish()
    }
}

impl Drawing {
    /// The greatest width and height.
    pub const MAX_SIDE: u32 = 256;
}

impl<X> Drawing<X> {
    /// One frame of one empty layer.
    ///
    /// # Errors
    /// If a side is 0 or over [`MAX_SIDE`](Drawing::MAX_SIDE).
    pub fn new(size: PixelSize) -> Result<Self, DrawingError>
    where
        X: Default,
    {
        check_size(size)?;
        Ok(Self { size, frames: vec![DrawingFrame::blank(size)] })
    }

    /// A drawing of these frames.
    ///
    /// # Errors
    /// If a side is out of range, there is no frame, a frame has no layer, or a layer is not of this size.
    pub fn from_frames(size: PixelSize, frames: Vec<DrawingFrame<X>>) -> Result<Self, DrawingError> {
        check_size(size)?;
        if frames.is_empty() {
            return Err(DrawingError::NoFrames);
        }
        frames.iter().enumerate().try_for_each(|(index, frame)| check_frame(size, index, frame))?;
        Ok(Self { size, frames })
    }

    /// The width and height, in stored pixels.
    pub const fn size(&self) -> PixelSize {
        self.size
    }

    /// The frames, in playing order.
    pub fn frames(&self) -> &[DrawingFrame<X>] {
        &self.frames
    }

    /// A layer, if it is there.
    pub fn layer(&self, at: LayerAt) -> Option<&DrawingLayer<X>> {
        self.frames.get(at.frame)?.layers.get(at.layer)
    }

    /// A pixel of a layer. `None` if it is empty, or is not there.
    pub fn pixel(&self, layer: LayerAt, at: PixelPoint) -> Option<Ink> {
        self.layer(layer)?.pixels[self.index(at)?]
    }

    fn index(&self, at: PixelPoint) -> Option<usize> {
        PixelRect::from(self.size).contains(at).then(|| (at.y * self.size.width + at.x) as usize)
    }
}

fn check_size(size: PixelSize) -> Result<(), DrawingError> {
    let fits = !size.is_empty() && size.width.max(size.height) <= Drawing::MAX_SIDE;
    if fits { Ok(()) } else { Err(DrawingError::InvalidSize(size)) }
}

fn check_frame<X>(size: PixelSize, index: usize, frame: &DrawingFrame<X>) -> Result<(), DrawingError> {
    if frame.layers.is_empty() {
        return Err(DrawingError::NoLayers(index));
    }
    frame
        .layers
        .iter()
        .enumerate()
        .try_for_each(|(at, layer)| check_layer(size, LayerAt::new(index, at), layer))
}

fn check_layer<X>(size: PixelSize, at: LayerAt, layer: &DrawingLayer<X>) -> Result<(), DrawingError> {
    let found = layer.pixels.len();
    if found as u64 == size.area() {
        Ok(())
    } else {
        Err(DrawingError::WrongLength { layer: at, found, size })
    }
}
