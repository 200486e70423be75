use std::cmp::Reverse;

use sprigg_grid::{PageIndex, PixelPoint, PixelSize};

/// Rectangles laid in rows on square pages, tallest first.
pub(crate) struct Packing {
    /// How much of each page is used.
    pub(crate) pages: Vec<PixelSize>,
    /// The page and top left corner of each rectangle, in the order given.
    pub(crate) places: Vec<(PageIndex, PixelPoint)>,
}

impl Packing {
    /// No size may be empty, or have a side longer than `side`.
    pub(crate) fn new(sizes: impl Iterator<Item = PixelSize>, side: u32) -> Self {
        let mut order: Vec<_> = sizes.enumerate().collect();
        order.sort_by_key(|(_, size)| Reverse(size.height));
        let mut places = vec![Default::default(); order.len()];
        let (mut pages, mut used, mut at) = (Vec::new(), PixelSize::default(), PixelPoint::default());
        for (index, size) in order {
            if at.x + size.width > side {
                at = PixelPoint::new(0, used.height);
            }
            if at.y + size.height > side {
                pages.push(std::mem::take(&mut used));
                at = PixelPoint::default();
            }
            places[index] = (PageIndex(pages.len() as u32), at);
            at.x += size.width;
            used = PixelSize::new(used.width.max(at.x), used.height.max(at.y + size.height));
        }
        pages.extend(Some(used).filter(|used| !used.is_empty()));
        Self { pages, places }
    }
}
