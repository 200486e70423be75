use sprigg_grid::{PageIndex, PixelRect, PixelSize};

/// Where an item's pixels went, and how to put them back as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub(crate) page: PageIndex,
    pub(crate) rect: PixelRect,
    pub(crate) turned: bool,
    pub(crate) content: PixelRect,
    pub(crate) logical_size: PixelSize,
}

impl Location {
    /// The page that holds it.
    pub const fn page(&self) -> PageIndex {
        self.page
    }

    /// Its area on the page, without the border. A turned picture's width is its height here.
    pub const fn rect(&self) -> PixelRect {
        self.rect
    }

    /// Whether the page holds it a quarter turn clockwise.
    pub const fn is_turned(&self) -> bool {
        self.turned
    }

    /// Whether anything was cut off.
    pub fn is_trimmed(&self) -> bool {
        self.content.size() != self.logical_size
    }

    /// The part of the item that is stored: upright, and counted from the item's own corner.
    pub const fn content(&self) -> PixelRect {
        self.content
    }

    /// The item's size before trimming.
    pub const fn logical_size(&self) -> PixelSize {
        self.logical_size
    }
}
