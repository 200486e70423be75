//! What a drawing's pixel values mean.

use sprigg_grid::PixelSize;

use crate::Color;

/// What a pixel of a [`Drawing`](crate::Drawing) holds: a packed colour or a slot's number, as its
/// [`Coloring`] decides. An empty pixel is `None`, which is not `Ink(0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ink(pub u32);

/// How four channels are packed into one [`Ink`].
///
/// ```
/// use sprigg_pixels::{ByteOrder, Color, Ink};
///
/// let green = Color::rgb(0, 255, 0);
/// assert_eq!(ByteOrder::Rgba.pack(green), Ink(0x00ff_00ff));
/// assert_eq!(ByteOrder::Abgr.pack(green), Ink(0xff00_ff00));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ByteOrder {
    /// `0xRRGGBBAA`.
    #[default]
    Rgba,
    /// `0xAABBGGRR`, as a browser's canvas reads on most machines.
    Abgr,
}

impl ByteOrder {
    /// The ink of a colour.
    pub fn pack(self, color: Color) -> Ink {
        Ink(match self {
            Self::Rgba => u32::from_be_bytes(color.into()),
            Self::Abgr => u32::from_le_bytes(color.into()),
        })
    }

    /// The colour of an ink.
    pub fn unpack(self, ink: Ink) -> Color {
        match self {
            Self::Rgba => ink.0.to_be_bytes().into(),
            Self::Abgr => ink.0.to_le_bytes().into(),
        }
    }
}

/// The two things that an [`Ink`] can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PixelEncoding {
    /// A packed colour.
    Freeform,
    /// The number of a slot, from 0.
    Indexed,
}

/// How many screen pixels across and down one stored pixel covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PixelAspect(PixelSize);

impl PixelAspect {
    /// One for one.
    pub const SQUARE: Self = Self(PixelSize::new(1, 1));
    /// Twice as wide as high.
    pub const WIDE: Self = Self(PixelSize::new(2, 1));
    /// The most that either side can be.
    pub const MAX_SIDE: u32 = 8;

    /// `None` unless both are from 1 to [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(across: u32, down: u32) -> Option<Self> {
        let fits = [across, down].iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        fits.then_some(Self(PixelSize::new(across, down)))
    }

    /// The screen pixels that one stored pixel covers.
    pub const fn size(self) -> PixelSize {
        self.0
    }
}

/// How a [`Drawing`](crate::Drawing) is shown: the colour of each [`Ink`], and the shape of a pixel.
///
/// A machine's comes from [`Platform::coloring`](crate::Platform::coloring).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coloring {
    inks: Inks,
    pixel_aspect: PixelAspect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Inks {
    Packed(ByteOrder),
    Slots(Vec<Color>),
}

impl Coloring {
    /// Each ink is a packed colour, and pixels are square.
    pub const fn freeform(order: ByteOrder) -> Self {
        Self { inks: Inks::Packed(order), pixel_aspect: PixelAspect::SQUARE }
    }

    /// Each ink is a position in `slots`, and pixels are square.
    pub fn indexed(slots: impl IntoIterator<Item = Color>) -> Self {
        Self { inks: Inks::Slots(slots.into_iter().collect()), pixel_aspect: PixelAspect::SQUARE }
    }

    /// The same colours on pixels of another shape.
    #[must_use]
    pub fn with_pixel_aspect(self, pixel_aspect: PixelAspect) -> Self {
        Self { pixel_aspect, ..self }
    }

    /// The shape of a pixel.
    pub const fn pixel_aspect(&self) -> PixelAspect {
        self.pixel_aspect
    }

    /// Each slot's colour, or `None` if this is freeform.
    pub fn slots(&self) -> Option<&[Color]> {
        match &self.inks {
            Inks::Packed(_) => None,
            Inks::Slots(slots) => Some(slots),
        }
    }

    /// An ink's colour, or `None` for a slot that is not there.
    pub fn color(&self, ink: Ink) -> Option<Color> {
        match &self.inks {
            Inks::Packed(order) => Some(order.unpack(ink)),
            Inks::Slots(slots) => slots.get(ink.0 as usize).copied(),
        }
    }
}
