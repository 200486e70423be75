use sprigg_pixels::Image;

use crate::{AtlasClass, Location};

/// Finished pages, and where each item lies on them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Atlas {
    pub(crate) pages: Vec<Page>,
    pub(crate) locations: Vec<Location>,
}

impl Atlas {
    /// The pages, ordered by class. A [`PageIndex`](sprigg_grid::PageIndex) counts along them.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// One location for each item, in the order that they were given.
    pub fn locations(&self) -> &[Location] {
        &self.locations
    }

    /// The pages and the locations, without a copy.
    pub fn into_parts(self) -> (Vec<Page>, Vec<Location>) {
        (self.pages, self.locations)
    }

    /// The share of all pages that pictures and their borders take, from 0 to 1.
    pub fn occupancy(&self) -> f64 {
        let used = self.pages.iter().map(|page| page.used).sum();
        share(used, self.pages.iter().map(|page| page.image.size().area()).sum())
    }
}

/// One image of an [`Atlas`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    pub(crate) image: Image,
    pub(crate) class: AtlasClass,
    pub(crate) pictures: usize,
    pub(crate) used: u64,
}

impl Page {
    /// Its pixels.
    pub const fn image(&self) -> &Image {
        &self.image
    }

    /// Its pixels, without a copy.
    pub fn into_image(self) -> Image {
        self.image
    }

    /// The class of every picture on it.
    pub const fn class(&self) -> &AtlasClass {
        &self.class
    }

    /// How many pictures it stores. Merged items count once.
    pub const fn picture_count(&self) -> usize {
        self.pictures
    }

    /// How many of its pixels the pictures and their borders take.
    pub const fn used_pixels(&self) -> u64 {
        self.used
    }

    /// The share of it that pictures and their borders take, from 0 to 1.
    pub fn occupancy(&self) -> f64 {
        share(self.used, self.image.size().area())
    }
}

pub(crate) fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}
