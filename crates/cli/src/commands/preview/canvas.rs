//! A straight-alpha picture to paint on. Whatever falls outside it is cut off.

use anyhow::ensure;
use sprigg::grid::{PixelPoint, PixelSize};
use sprigg::pixels::{Color, Image};

/// The most pixels in a preview, which then takes 256 MiB.
pub(super) const MOST_PIXELS: i64 = 1 << 26;
/// The longest side that a GIF can have, and that viewers of the other formats can be trusted with.
const LONGEST_SIDE: i64 = u16::MAX as i64;
pub(super) const ADVICE: &str = "lower `--scale`, or choose less with `--clip`";

/// A rectangle of output pixels, wide enough for any layout to be measured before it is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) width: i64,
    pub(super) height: i64,
}

impl Area {
    pub(super) const fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self { x, y, width, height }
    }

    pub(super) const fn moved(self, x: i64, y: i64) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    pub(super) const fn grown(self, by: i64) -> Self {
        Self::new(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)
    }

    pub(super) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub(super) fn within(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (width, height) = (self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        (width > 0 && height > 0).then_some(Self::new(x, y, width, height))
    }

    /// The top, bottom, left and right lines of pixels just inside it.
    pub(super) const fn edges(self) -> [Self; 4] {
        [
            Self::new(self.x, self.y, self.width, 1),
            Self::new(self.x, self.bottom() - 1, self.width, 1),
            Self::new(self.x, self.y + 1, 1, self.height - 2),
            Self::new(self.right() - 1, self.y + 1, 1, self.height - 2),
        ]
    }

    pub(super) const fn right(self) -> i64 {
        self.x + self.width
    }

    pub(super) const fn bottom(self) -> i64 {
        self.y + self.height
    }
}

/// The size of a preview, if it is within the limits.
pub(super) fn checked_size(width: i64, height: i64) -> anyhow::Result<PixelSize> {
    ensure!(
        width.max(height) <= LONGEST_SIDE && width * height <= MOST_PIXELS,
        "the preview would be {width} x {height}, over the limit of {MOST_PIXELS} pixels and \
         {LONGEST_SIDE} a side; {ADVICE}"
    );
    Ok(PixelSize::new(width as u32, height as u32))
}

pub(super) struct Canvas(pub(super) Image);

impl Canvas {
    pub(super) fn fill(&mut self, area: Area, color: Color) {
        let size = self.0.size();
        let whole = Area::new(0, 0, size.width.into(), size.height.into());
        let Some(area) = area.within(whole).filter(|_| color.a > 0) else { return };
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                let at = PixelPoint::new(x as u32, y as u32);
                self.0.set(at, self.0.get(at).map_or(color, |below| over(color, below)));
            }
        }
    }

    pub(super) fn image(&mut self, x: i64, y: i64, image: &Image, scale: i64) {
        let width = i64::from(image.size().width);
        for (index, color) in (0..).zip(image.pixels()).filter(|(_, color)| color.a > 0) {
            self.fill(Area::new(x + index % width * scale, y + index / width * scale, scale, scale), color);
        }
    }
}

/// Over a clear pixel, `top` is kept exactly.
fn over(top: Color, below: Color) -> Color {
    if top.a == u8::MAX || below.a == 0 {
        return top;
    }
    let (upper, lower) = (u32::from(top.a) * 255, u32::from(below.a) * u32::from(255 - top.a));
    let total = upper + lower;
    let mix = |a: u8, b: u8| ((u32::from(a) * upper + u32::from(b) * lower + total / 2) / total) as u8;
    Color::rgba(mix(top.r, below.r), mix(top.g, below.g), mix(top.b, below.b), ((total + 127) / 255) as u8)
}
