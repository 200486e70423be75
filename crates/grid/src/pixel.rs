use std::fmt;

/// A pixel of an image, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelPoint {
    /// Pixels from the left edge.
    pub x: u32,
    /// Pixels from the top edge.
    pub y: u32,
}

impl PixelPoint {
    /// The top-left pixel.
    pub const ZERO: Self = Self::new(0, 0);

    /// The pixel `x` from the left and `y` from the top.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }
}

/// A width and a height in whole pixels. Displays as `16 x 24`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelSize {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl PixelSize {
    /// A size from its two sides.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of pixels.
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Whether either side is zero.
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Whether `rect` lies wholly in an image of this size. It may touch the edges.
    pub const fn contains(self, rect: PixelRect) -> bool {
        rect.right() <= self.width as u64 && rect.bottom() <= self.height as u64
    }
}

impl fmt::Display for PixelSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.width, self.height)
    }
}

/// A rectangle of an image's pixels. Displays as `16 x 24 at 32, 0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl PixelRect {
    /// A rectangle from its top-left pixel and its sides.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The top-left pixel.
    pub const fn origin(self) -> PixelPoint {
        PixelPoint::new(self.x, self.y)
    }

    /// The width and height.
    pub const fn size(self) -> PixelSize {
        PixelSize::new(self.width, self.height)
    }

    /// One past the last column, widened so that it cannot overflow.
    pub const fn right(self) -> u64 {
        self.x as u64 + self.width as u64
    }

    /// One past the last row, widened so that it cannot overflow.
    pub const fn bottom(self) -> u64 {
        self.y as u64 + self.height as u64
    }

    /// Whether `point` is one of the rectangle's pixels.
    pub const fn contains(self, point: PixelPoint) -> bool {
        point.x >= self.x
            && point.y >= self.y
            && point.x - self.x < self.width
            && point.y - self.y < self.height
    }
}

/// The whole of an image of this size.
impl From<PixelSize> for PixelRect {
    fn from(size: PixelSize) -> Self {
        Self::new(0, 0, size.width, size.height)
    }
}

impl fmt::Display for PixelRect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}, {}", self.size(), self.x, self.y)
    }
}

/// One of the images that a sheet or a tileset is stored on, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PageIndex(pub u32);
