use sprigg_grid::PixelSize;

use crate::error::{AtlasError, Cause};

pub(crate) const MAX_SIDE: u32 = 1 << 15;

/// What becomes of a picture that, with its border, is larger than a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Oversize {
    /// It gets a page to itself, as large as it needs. It lies upright in the corner with no
    /// border, since a sampler that clamps to the page's edge does the same job.
    #[default]
    OwnPage,
    /// Packing fails.
    Refuse,
}

/// The shape of pages, and the room around each picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct AtlasOptions {
    page_size: PixelSize,
    border: u32,
    mip_levels: u32,
    power_of_two: bool,
    oversize: Oversize,
    pub(crate) max_pixels: u64,
}

impl AtlasOptions {
    /// Pages of any size up to 2048 x 2048, and a border of one pixel.
    pub const fn new() -> Self {
        Self {
            page_size: PixelSize::new(2048, 2048),
            border: 1,
            mip_levels: 0,
            power_of_two: false,
            oversize: Oversize::OwnPage,
            max_pixels: u64::MAX,
        }
    }

    /// The largest page, with sides from 1 to 32,768. It is rounded down to suit
    /// [`mip_levels`](Self::mip_levels) and [`power_of_two`](Self::power_of_two).
    pub const fn page_size(self, page_size: PixelSize) -> Self {
        Self { page_size, ..self }
    }

    /// How many pixels each picture's edge is repeated outwards, corners too.
    pub const fn border(self, border: u32) -> Self {
        Self { border, ..self }
    }

    /// Keeps pictures apart in mipmaps down to this level, where one texel spans 2<sup>level</sup>
    /// pixels. Pictures start on whole texels of that level, and the border is rounded up to them.
    pub const fn mip_levels(self, mip_levels: u32) -> Self {
        Self { mip_levels, ..self }
    }

    /// Whether each side of a page must be a power of two.
    pub const fn power_of_two(self, power_of_two: bool) -> Self {
        Self { power_of_two, ..self }
    }

    /// What becomes of a picture that is too large for a page.
    pub const fn oversize(self, oversize: Oversize) -> Self {
        Self { oversize, ..self }
    }

    /// The most pixels that the pages of one [`pack`](crate::pack) may have together, since borders can make
    /// small pictures many times larger. By default, and in a live atlas, there is no limit.
    pub const fn max_pixels(self, max_pixels: u64) -> Self {
        Self { max_pixels, ..self }
    }

    pub(crate) fn check(&self) -> Result<Geometry, AtlasError> {
        let PixelSize { width, height } = self.page_size;
        if self.page_size.is_empty() || width.max(height) > MAX_SIDE {
            return Err(Cause::PageSize(self.page_size).into());
        }
        if self.mip_levels > width.min(height).ilog2() {
            return Err(Cause::MipLevels { levels: self.mip_levels, page: self.page_size }.into());
        }
        let block = 1 << self.mip_levels;
        let blocks = |side: u32| if self.power_of_two { 1 << side.ilog2() } else { side } / block;
        let (page, border) = (PixelSize::new(blocks(width), blocks(height)), self.border.div_ceil(block));
        if border.saturating_mul(2) >= page.width.min(page.height) {
            let border = border.saturating_mul(block);
            return Err(Cause::Border { border, page: self.page_size }.into());
        }
        Ok(Geometry { block, border, page, power_of_two: self.power_of_two, oversize: self.oversize })
    }
}

impl Default for AtlasOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Checked options. Layout counts in square *blocks*, each a texel of the smallest mipmap, so that
/// whatever it decides is aligned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    /// Pixels along a block.
    pub block: u32,
    /// In blocks.
    pub border: u32,
    /// The largest page, in blocks.
    pub page: PixelSize,
    pub power_of_two: bool,
    pub oversize: Oversize,
}

impl Geometry {
    pub(crate) fn pixels(&self, blocks: PixelSize) -> PixelSize {
        PixelSize::new(blocks.width * self.block, blocks.height * self.block)
    }

    /// The blocks that a picture takes, with `border` blocks around it.
    pub(crate) fn blocks(&self, picture: PixelSize, border: u32) -> PixelSize {
        let side = |pixels: u32| pixels.div_ceil(self.block) + 2 * border;
        PixelSize::new(side(picture.width), side(picture.height))
    }

    /// The smallest permitted page that holds `used`.
    pub(crate) fn page_around(&self, used: PixelSize) -> PixelSize {
        if self.power_of_two {
            PixelSize::new(used.width.next_power_of_two(), used.height.next_power_of_two())
        } else {
            used
        }
    }
}
