//! Packing in steps, so that no more than one image need be in memory at a time: measuring each item, merging
//! equal ones, laying pages out, and painting each page.

use std::collections::BTreeMap;

use sprigg_grid::{PageIndex, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};

use crate::cutout::Cutout;
use crate::error::Cause;
use crate::layout::Layout;
use crate::options::Geometry;
use crate::paging::Pager;
use crate::shrink::shrink;
use crate::space::{Cell, Spot};
use crate::{AtlasClass, AtlasError, AtlasOptions, Item, Location};

/// All that laying out needs of an item.
#[derive(Clone, Debug)]
pub struct Measured {
    cutout: Cutout,
    fingerprint: u64,
    variety: u64,
}

/// A page that is laid out, but not painted.
#[derive(Clone, Debug)]
pub struct PagePlan {
    /// Its width and height.
    pub size: PixelSize,
    /// The class of every picture on it.
    pub class: AtlasClass,
    /// The pixels that its pictures and their borders take.
    pub used: u64,
    /// How many of its items no earlier page has.
    pub new_items: usize,
    /// Each picture, by the first of its items.
    spots: Vec<(usize, Spot)>,
}

impl PagePlan {
    /// How many pictures it stores. Merged items count once.
    pub const fn picture_count(&self) -> usize {
        self.spots.len()
    }
}

/// The steps of [`pack`](crate::pack). Where one takes `read`, that copies a part of the item with an index,
/// counted from the item's corner.
#[derive(Clone, Debug)]
pub struct Planner {
    geometry: Geometry,
    max_pixels: u64,
    cutouts: Vec<Cutout>,
    /// Everything follows this order, which the caller's has no part in.
    pictures: Vec<Picture>,
}

/// The indices of items with equal pixels.
type Picture = Vec<usize>;

impl Planner {
    /// One with no items.
    ///
    /// # Errors
    /// If the options leave no room on a page.
    pub fn new(options: &AtlasOptions) -> Result<Self, AtlasError> {
        let (geometry, max_pixels) = (options.check()?, options.max_pixels);
        Ok(Self { geometry, max_pixels, cutouts: Vec::new(), pictures: Vec::new() })
    }

    /// Trims an item, after which its image may go. Its group is not kept.
    ///
    /// # Errors
    /// If it is empty, outside its image or too large.
    pub fn measure(&self, item: &Item<'_>) -> Result<Measured, AtlasError> {
        let cutout = Cutout::new(item, &self.geometry)?;
        Ok(Measured { fingerprint: cutout.fingerprint(item), variety: item.variety, cutout })
    }

    /// Takes the items, and merges equal ones. Only those with one fingerprint are read.
    ///
    /// # Errors
    /// If `read` fails.
    pub fn set_items<E>(
        &mut self,
        items: Vec<Measured>,
        read: impl Fn(usize, PixelRect) -> Result<Image, E>,
    ) -> Result<(), E> {
        let key = |&index: &usize| {
            let Measured { cutout, fingerprint, variety } = &items[index];
            let PixelRect { width, height, .. } = cutout.content;
            (&cutout.class, cutout.alone, *fingerprint, width, height, cutout.keep_clear_color, *variety)
        };
        let (mut order, mut pictures) = ((0..items.len()).collect::<Vec<_>>(), Vec::new());
        order.sort_unstable_by_key(key);
        for alike in order.chunk_by(|a, b| key(a) == key(b)) {
            if alike.len() == 1 {
                pictures.push(alike.to_vec());
                continue;
            }
            let mut by_pixels = BTreeMap::<_, Picture>::new();
            for &index in alike {
                let cutout = &items[index].cutout;
                let pixels = cutout.cleaned(read(index, cutout.content)?).into_bytes();
                by_pixels.entry(pixels).or_default().push(index);
            }
            pictures.extend(by_pixels.into_values());
        }
        (self.cutouts, self.pictures) = (items.into_iter().map(|item| item.cutout).collect(), pictures);
        Ok(())
    }

    /// Gives `on_page` each page in turn, and then gives each item's location.
    ///
    /// # Errors
    /// If the pages would pass [`AtlasOptions::max_pixels`].
    pub fn plan(
        &self,
        group_of: impl Fn(usize) -> Option<u64>,
        mut on_page: impl FnMut(PagePlan),
    ) -> Result<Vec<Location>, AtlasError> {
        let (groups, locations) = (0..self.cutouts.len()).map(|item| (group_of(item), None)).unzip();
        let mut run = Run { planner: self, groups, locations, pages: 0, pixels: 0, on_page: &mut on_page };
        let kind = |picture: &Picture| (&self.cutouts[picture[0]].class, self.cutouts[picture[0]].alone);
        for pictures in self.pictures.chunk_by(|a, b| kind(a) == kind(b)) {
            if self.cutouts[pictures[0][0]].alone {
                pictures.chunks(1).try_for_each(|picture| run.place_alone(picture))?;
            } else {
                run.place_together(pictures)?;
            }
        }
        Ok(run.locations.into_iter().flatten().collect())
    }

    /// The pixels of one of its pages.
    ///
    /// # Errors
    /// If `read` fails.
    pub fn paint<E>(
        &self,
        page: &PagePlan,
        read: impl Fn(usize, PixelRect) -> Result<Image, E>,
    ) -> Result<Image, E> {
        let patch = |&(item, spot): &(usize, Spot)| {
            let cutout = &self.cutouts[item];
            Ok(cutout.patch(read(item, cutout.content)?, spot, &self.geometry))
        };
        if let [only] = &page.spots[..]
            && self.geometry.pixels(only.1.rect.size()) == page.size
        {
            return Ok(patch(only)?.1);
        }
        let mut image = Image::filled(page.size, Color::CLEAR);
        for spot in &page.spots {
            let (at, patch) = patch(spot)?;
            image.paste(at, &patch);
        }
        Ok(image)
    }
}

struct Run<'a> {
    planner: &'a Planner,
    groups: Vec<Option<u64>>,
    locations: Vec<Option<Location>>,
    pages: u32,
    pixels: u64,
    on_page: &'a mut dyn FnMut(PagePlan),
}

impl Run<'_> {
    fn place_alone(&mut self, picture: &[Picture]) -> Result<(), AtlasError> {
        let size = self.planner.cutouts[picture[0][0]].cell(&self.planner.geometry).size;
        self.add_page(size, &Layout { spots: vec![(0, Spot::whole(size))] }, picture, |_| false)
    }

    fn place_together(&mut self, pictures: &[Picture]) -> Result<(), AtlasError> {
        let Planner { cutouts, geometry, .. } = self.planner;
        let mut cells = Vec::with_capacity(pictures.len());
        let mut groups = BTreeMap::<u64, Vec<usize>>::new();
        for (index, picture) in pictures.iter().enumerate() {
            let turnable = picture.iter().all(|&item| cutouts[item].turnable);
            cells.push(Cell { turnable, ..cutouts[picture[0]].cell(geometry) });
            for group in picture.iter().filter_map(|&item| self.groups[item]) {
                groups.entry(group).or_default().push(index);
            }
        }
        let (numbers, mut groups): (Vec<_>, Vec<_>) = groups.into_iter().unzip();
        groups.iter_mut().for_each(Vec::dedup);

        for filled in Pager::new(&cells, &groups, geometry.page) {
            let layout = shrink(filled.layout, &cells, geometry);
            self.add_page(geometry.page_around(layout.extent()), &layout, pictures, |group| {
                numbers.binary_search(&group).is_ok_and(|index| filled.groups.contains(&index))
            })?;
        }
        Ok(())
    }

    /// An item takes the first copy of its picture, unless its group `is_here`.
    fn add_page(
        &mut self,
        size: PixelSize,
        layout: &Layout,
        pictures: &[Picture],
        is_here: impl Fn(u64) -> bool,
    ) -> Result<(), AtlasError> {
        let Planner { cutouts, geometry, max_pixels, .. } = self.planner;
        let (size, mut new_items) = (geometry.pixels(size), 0);
        self.pixels += size.area();
        if self.pixels > *max_pixels {
            return Err(Cause::TooManyPixels { limit: *max_pixels }.into());
        }
        for &(picture, spot) in &layout.spots {
            for &item in &pictures[picture] {
                let location = &mut self.locations[item];
                new_items += usize::from(location.is_none());
                if location.is_none() || self.groups[item].is_some_and(&is_here) {
                    *location = Some(cutouts[item].location(PageIndex(self.pages), spot, geometry));
                }
            }
        }
        self.pages += 1;
        (self.on_page)(PagePlan {
            size,
            class: cutouts[pictures[0][0]].class.clone(),
            used: layout.used() * u64::from(geometry.block).pow(2),
            new_items,
            spots: layout.spots.iter().map(|&(picture, spot)| (pictures[picture][0], spot)).collect(),
        });
        Ok(())
    }
}
