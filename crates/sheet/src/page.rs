use sprigg_grid::{PixelRect, PixelSize};

/// Where a page's whole image lies in a texture, as after packing it with others.
///
/// The page is scaled to fill the region, never cropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PageBinding {
    texture: PixelSize,
    region: PixelRect,
}

impl PageBinding {
    /// A region of a texture, or `None` if it is empty or reaches outside.
    pub fn new(texture: PixelSize, region: PixelRect) -> Option<Self> {
        (!region.size().is_empty() && texture.contains(region)).then_some(Self { texture, region })
    }

    /// The size of the texture.
    pub const fn texture(&self) -> PixelSize {
        self.texture
    }

    /// The part of it that the page fills.
    pub const fn region(&self) -> PixelRect {
        self.region
    }

    /// The place in the texture, in texels from its top left, of a place on a page of this size.
    pub fn texel(&self, page: PixelSize, [x, y]: [f32; 2]) -> [f32; 2] {
        let along = |at: f32, page: u32, start: u32, length: u32| {
            (f64::from(start) + f64::from(at) * f64::from(length) / f64::from(page)) as f32
        };
        let region = self.region;
        [along(x, page.width, region.x, region.width), along(y, page.height, region.y, region.height)]
    }

    /// Unbound: the page is the texture.
    pub(crate) fn whole(page: PixelSize) -> Self {
        Self { texture: page, region: page.into() }
    }
}
