//! The pixels that an item stores: trimming, comparing and extruding them.

use sprigg_grid::{PageIndex, PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};

use crate::error::{AtlasError, Cause};
use crate::options::{Geometry, MAX_SIDE};
use crate::space::{Cell, Spot};
use crate::{AtlasClass, Item, Location, Oversize};

/// An item, checked and trimmed. It does not hold the item's image.
#[derive(Clone, Debug)]
pub(crate) struct Cutout {
    /// What is kept, counted from the item's corner.
    pub content: PixelRect,
    logical_size: PixelSize,
    pub turnable: bool,
    pub keep_clear_color: bool,
    pub class: AtlasClass,
    /// Whether it is too large to share a page.
    pub alone: bool,
}

impl Cutout {
    pub(crate) fn new(item: &Item<'_>, geometry: &Geometry) -> Result<Self, AtlasError> {
        if item.area.size().is_empty() {
            return Err(Cause::Empty(item.area.size()).into());
        }
        if !item.image.size().contains(item.area) {
            return Err(Cause::Outside { area: item.area, image: item.image.size() }.into());
        }
        let area = if item.trim { trimmed(item) } else { item.area };
        let picture = area.size();
        if area.width.max(area.height) > MAX_SIDE {
            return Err(Cause::Enormous(picture).into());
        }
        let cell = Cell { size: geometry.blocks(picture, geometry.border), turnable: item.turnable };
        let alone = !cell.fits(geometry.page);
        if alone && geometry.oversize == Oversize::Refuse {
            let (cell, page) = (geometry.pixels(cell.size), geometry.pixels(geometry.page));
            return Err(Cause::TooLarge { picture, cell, page }.into());
        }
        Ok(Self {
            content: PixelRect { x: area.x - item.area.x, y: area.y - item.area.y, ..area },
            logical_size: item.area.size(),
            turnable: item.turnable,
            keep_clear_color: item.keep_clear_color,
            class: item.class.clone(),
            alone,
        })
    }

    /// The room that it needs: all of its page, if it is alone.
    pub(crate) fn cell(&self, geometry: &Geometry) -> Cell {
        let size = geometry.blocks(self.content.size(), self.border(geometry));
        if self.alone {
            Cell { size: geometry.page_around(size), turnable: false }
        } else {
            Cell { size, turnable: self.turnable }
        }
    }

    /// A hash of the pixels. It orders pictures on the page, so it is the same on every machine.
    pub(crate) fn fingerprint(&self, item: &Item<'_>) -> u64 {
        let keep = self.keep_clear_color;
        let value = move |pixel: &[u8; 4]| if keep || pixel[3] != 0 { u32::from_le_bytes(*pixel) } else { 0 };
        let mix =
            |hash: u64, pixel| (hash.rotate_left(5) ^ u64::from(pixel)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        item.image.rows(item.place_of(self.content)).flatten().map(value).fold(0, mix)
    }

    /// Its content without the colour of clear pixels, unless that matters. The colour must not survive: it
    /// would tell which of two merged items came first.
    pub(crate) fn cleaned(&self, mut content: Image) -> Image {
        if !self.keep_clear_color {
            content.map_pixels(|color| if color.a == 0 { Color::CLEAR } else { color });
        }
        content
    }

    pub(crate) fn location(&self, page: PageIndex, spot: Spot, geometry: &Geometry) -> Location {
        let PixelRect { width, height, .. } = self.content;
        let (width, height) = if spot.turned { (height, width) } else { (width, height) };
        let inside = |blocks| (blocks + self.border(geometry)) * geometry.block;
        let rect = PixelRect::new(inside(spot.rect.left), inside(spot.rect.top), width, height);
        Location { page, rect, turned: spot.turned, content: self.content, logical_size: self.logical_size }
    }

    /// The pixels of the whole spot, border included, and where they go on the page.
    pub(crate) fn patch(&self, content: Image, spot: Spot, geometry: &Geometry) -> (PixelPoint, Image) {
        let mut picture = self.cleaned(content);
        if !self.keep_clear_color {
            picture.spread_color();
        }
        if spot.turned {
            picture = picture.turned_clockwise();
        }
        let (block, size) = (geometry.block, geometry.pixels(spot.rect.size()));
        if picture.size() != size {
            picture = extrude(&picture, self.border(geometry) * block, size);
        }
        (PixelPoint::new(spot.rect.left * block, spot.rect.top * block), picture)
    }

    const fn border(&self, geometry: &Geometry) -> u32 {
        if self.alone { 0 } else { geometry.border }
    }
}

fn trimmed(&Item { image, area, margin, .. }: &Item<'_>) -> PixelRect {
    let Some(visible) = image.visible_bounds(area) else {
        return PixelRect::new(area.x, area.y, 1, 1);
    };
    let x = visible.x.saturating_sub(margin).max(area.x);
    let y = visible.y.saturating_sub(margin).max(area.y);
    let right = (visible.right() + u64::from(margin)).min(area.right()) as u32;
    let bottom = (visible.bottom() + u64::from(margin)).min(area.bottom()) as u32;
    PixelRect::new(x, y, right - x, bottom - y)
}

/// An image of `size` with `picture` set in from its top left, and the picture's edges all around.
fn extrude(picture: &Image, inset: u32, size: PixelSize) -> Image {
    let (width, height) = (picture.size().width as usize, picture.size().height as usize);
    let (source, inset) = (picture.bytes().as_chunks::<4>().0, inset as usize);
    let mut patch = Image::filled(size, Color::CLEAR);
    for (y, row) in patch.bytes_mut().as_chunks_mut().0.chunks_exact_mut(size.width as usize).enumerate() {
        let source = &source[y.saturating_sub(inset).min(height - 1) * width..][..width];
        row[..inset].fill(source[0]);
        row[inset..][..width].copy_from_slice(source);
        row[inset + width..].fill(source[width - 1]);
    }
    patch
}
