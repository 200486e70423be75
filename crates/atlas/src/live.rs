use std::collections::BTreeMap;

use sprigg_grid::{PageIndex, PixelPoint, PixelSize};
use sprigg_pixels::Image;

use crate::atlas::share;
use crate::cutout::Cutout;
use crate::options::Geometry;
use crate::space::{Cell, Fit, Rect, Score, Space, Spot};
use crate::{AtlasClass, AtlasError, AtlasOptions, Item, Location};

/// Pages that take and give back pictures one at a time, as a game runs.
///
/// It keeps no pixels: it says which textures to make, patch and delete. So it merges nothing, and
/// a picture never moves. Pages have the options' largest size, and one is opened only when no page
/// of the class has a gap that the picture fits.
///
/// ```
/// use sprigg_atlas::{Item, LiveAtlas, AtlasOptions};
/// use sprigg_grid::PixelSize;
/// use sprigg_pixels::{Color, Image};
///
/// let mut atlas = LiveAtlas::new(&AtlasOptions::new().page_size(PixelSize::new(256, 256)))?;
/// let portrait = Image::filled(PixelSize::new(40, 50), Color::rgb(90, 60, 30));
///
/// let added = atlas.add(&Item::new(&portrait))?;
/// assert_eq!(added.opened, Some(PixelSize::new(256, 256))); // Make a texture,
/// assert_eq!(added.patch.size(), PixelSize::new(42, 52)); // and upload this at `patch_origin`.
///
/// let removed = atlas.remove(added.id).expect("it was there");
/// assert!(removed.closed); // Delete the texture.
/// # Ok::<(), sprigg_atlas::AtlasError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LiveAtlas {
    geometry: Geometry,
    pages: BTreeMap<PageIndex, LivePage>,
    next_serial: u64,
}

/// A picture in a [`LiveAtlas`]. Once that is removed, its id never names another there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId {
    page: PageIndex,
    serial: u64,
}

/// A picture's place in a [`LiveAtlas`], and what to upload.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Added {
    /// What to remove it by.
    pub id: EntryId,
    /// Where it lies.
    pub location: Location,
    /// The size of its page, if that is new. A new page may take the id of a closed one.
    pub opened: Option<PixelSize>,
    /// The picture as stored, with its border.
    pub patch: Image,
    /// Where the patch's top left goes on the page.
    pub patch_origin: PixelPoint,
}

/// What came of removing a picture from a [`LiveAtlas`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Removed {
    /// The page that held it.
    pub page: PageIndex,
    /// Whether it was the last there, so that the page is given back.
    pub closed: bool,
}

impl LiveAtlas {
    /// An atlas with no pages yet.
    ///
    /// # Errors
    ///
    /// If the options leave no room on a page.
    pub fn new(options: &AtlasOptions) -> Result<Self, AtlasError> {
        Ok(Self { geometry: options.check()?, pages: BTreeMap::new(), next_serial: 0 })
    }

    /// Finds `item` a place.
    ///
    /// # Errors
    ///
    /// If it is empty, outside its image or too large. The atlas is then unchanged.
    pub fn add(&mut self, item: &Item<'_>) -> Result<Added, AtlasError> {
        let geometry = self.geometry;
        let cutout = Cutout::new(item, &geometry)?;
        let cell = cutout.cell(&geometry);
        let serial = self.next_serial;
        self.next_serial += 1;

        // The best gap on any page: taking the first would let small pictures spoil large gaps.
        let open = self.pages.iter_mut().filter(|(_, page)| !cutout.alone && page.class == item.class);
        let gaps = open.filter_map(|(&id, page)| Some((page.find(cell)?, id, page)));
        let (page, spot, opened) = if let Some(((_, spot), id, page)) = gaps.min_by_key(|gap| gap.0.0) {
            page.occupy(serial, spot);
            (id, spot, None)
        } else {
            let size = if cutout.alone { cell.size } else { geometry.page };
            let (id, spot) = self.open_page(LivePage::new(item.class.clone(), size), serial, cell);
            (id, spot, Some(geometry.pixels(size)))
        };
        let (patch_origin, patch) = cutout.patch(item.copy_of(cutout.content), spot, &geometry);
        let location = cutout.location(page, spot, &geometry);
        Ok(Added { id: EntryId { page, serial }, location, opened, patch, patch_origin })
    }

    /// Frees a picture's room for others, or gives `None` if it is gone already.
    pub fn remove(&mut self, id: EntryId) -> Option<Removed> {
        let page = self.pages.get_mut(&id.page)?;
        page.remove(id.serial)?;
        let closed = page.entries.is_empty();
        if closed {
            self.pages.remove(&id.page);
        }
        Some(Removed { page: id.page, closed })
    }

    /// The open pages, each with its class and size.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = (PageIndex, &AtlasClass, PixelSize)> {
        self.pages.iter().map(|(&id, page)| (id, &page.class, self.geometry.pixels(page.size)))
    }

    /// The share of the open pages that pictures and their borders take, from 0 to 1.
    pub fn occupancy(&self) -> f64 {
        let used = self.pages.values().map(|page| page.used).sum();
        share(used, self.pages.values().map(|page| page.size.area()).sum())
    }

    fn open_page(&mut self, mut page: LivePage, serial: u64, first: Cell) -> (PageIndex, Spot) {
        let (_, spot) = page.find(first).expect("the cell fits an empty page");
        page.occupy(serial, spot);
        let mut id = PageIndex(0);
        while self.pages.contains_key(&id) {
            id.0 += 1;
        }
        self.pages.insert(id, page);
        (id, spot)
    }
}

#[derive(Clone, Debug)]
struct LivePage {
    class: AtlasClass,
    size: PixelSize,
    entries: BTreeMap<u64, Rect>,
    used: u64,
    space: Space,
    /// Rectangles that `space` does not yet know are free. Telling it waits until room is wanted, so
    /// that unloading a level costs next to nothing.
    freed: Vec<Rect>,
}

impl LivePage {
    fn new(class: AtlasClass, size: PixelSize) -> Self {
        Self { class, size, entries: BTreeMap::new(), used: 0, space: Space::new(size, 1), freed: Vec::new() }
    }

    fn find(&mut self, cell: Cell) -> Option<(Score, Spot)> {
        if self.used + cell.size.area() > self.size.area() {
            return None;
        }
        if !self.freed.is_empty() {
            self.space.reclaim(self.size, &self.freed, self.entries.values().copied());
            self.freed.clear();
        }
        self.space.find(cell, Fit::ShortSide)
    }

    fn occupy(&mut self, serial: u64, spot: Spot) {
        self.space.occupy(spot.rect);
        self.entries.insert(serial, spot.rect);
        self.used += spot.rect.size().area();
    }

    fn remove(&mut self, serial: u64) -> Option<()> {
        let rect = self.entries.remove(&serial)?;
        self.freed.push(rect);
        self.used -= rect.size().area();
        Some(())
    }
}
