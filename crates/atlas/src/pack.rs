use std::collections::BTreeMap;

use sprigg_grid::{PageIndex, PixelSize};
use sprigg_pixels::{Color, Image};

use crate::cutout::Cutout;
use crate::error::Cause;
use crate::layout::Layout;
use crate::options::Geometry;
use crate::paging::Pager;
use crate::shrink::shrink;
use crate::space::{Cell, Spot};
use crate::{Atlas, AtlasError, AtlasOptions, Item, Location, Page};

/// How far packing has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The items on finished pages.
    pub done: usize,
    /// All the items.
    pub total: usize,
}

/// Packs `items` on as little page area as it can find.
///
/// Items of one class that are equal after trimming share their pixels, which are turned only if
/// they all allow it. Groups on different pages each get a copy of a picture that they share.
///
/// # Errors
///
/// If the options leave no room on a page, an item is empty, outside its image or too large, or the pages
/// would pass [`AtlasOptions::max_pixels`].
pub fn pack(items: &[Item<'_>], options: &AtlasOptions) -> Result<Atlas, AtlasError> {
    pack_with_progress(items, options, |_| {})
}

/// Does what [`pack`] does, and calls `progress` at the start and after each page.
///
/// # Errors
///
/// As for [`pack`].
pub fn pack_with_progress(
    items: &[Item<'_>],
    options: &AtlasOptions,
    mut progress: impl FnMut(Progress),
) -> Result<Atlas, AtlasError> {
    let geometry = &options.check()?;
    progress(Progress { done: 0, total: items.len() });
    let cut = |(index, item)| Cutout::new(item, geometry).map_err(|error| error.of_item(index));
    let cutouts = &items.iter().enumerate().map(cut).collect::<Result<Vec<_>, _>>()?;

    // From here on, everything follows this order, which the caller's has no part in.
    let fingerprints: Vec<_> = cutouts.iter().map(Cutout::fingerprint).collect();
    let compare = |&a: &usize, &b: &usize| {
        let key = |index: usize| (&items[index].class, cutouts[index].alone, fingerprints[index]);
        key(a).cmp(&key(b)).then_with(|| cutouts[a].compare(&cutouts[b]))
    };
    let mut order: Vec<_> = (0..items.len()).collect();
    order.sort_unstable_by(compare);
    let pictures: Vec<_> = order.chunk_by(|a, b| compare(a, b).is_eq()).collect();

    let locations = vec![None; items.len()];
    let (progress, max_pixels) = (&mut progress, options.max_pixels);
    let mut packer =
        Packer { geometry, cutouts, pages: Vec::new(), pixels: 0, max_pixels, locations, done: 0, progress };
    let kind = |picture: &Picture| (&items[picture[0]].class, cutouts[picture[0]].alone);
    for pictures in pictures.chunk_by(|a, b| kind(a) == kind(b)) {
        if cutouts[pictures[0][0]].alone {
            for picture in pictures {
                packer.pack_alone(picture)?;
            }
        } else {
            packer.pack_together(pictures)?;
        }
    }
    Ok(Atlas { pages: packer.pages, locations: packer.locations.into_iter().flatten().collect() })
}

/// The indices of items with equal pixels.
type Picture = [usize];

struct Packer<'a> {
    geometry: &'a Geometry,
    cutouts: &'a [Cutout<'a>],
    pages: Vec<Page>,
    pixels: u64,
    max_pixels: u64,
    locations: Vec<Option<Location>>,
    done: usize,
    progress: &'a mut dyn FnMut(Progress),
}

impl Packer<'_> {
    fn pack_alone(&mut self, picture: &Picture) -> Result<(), AtlasError> {
        let size = self.cutouts[picture[0]].cell().size;
        self.add_page(size, &Layout { spots: vec![(0, Spot::whole(size))] }, &[picture], |_| false)
    }

    fn pack_together(&mut self, pictures: &[&Picture]) -> Result<(), AtlasError> {
        let cutouts = self.cutouts;
        let mut cells = Vec::with_capacity(pictures.len());
        let mut groups = BTreeMap::<u64, Vec<usize>>::new();
        for (index, picture) in pictures.iter().enumerate() {
            let items = picture.iter().map(|&item| cutouts[item].item);
            let turnable = items.clone().all(|item| item.turnable);
            cells.push(Cell { turnable, ..cutouts[picture[0]].cell() });
            for group in items.filter_map(|item| item.group) {
                groups.entry(group).or_default().push(index);
            }
        }
        let (numbers, mut groups): (Vec<_>, Vec<_>) = groups.into_iter().unzip();
        groups.iter_mut().for_each(Vec::dedup);

        for filled in Pager::new(&cells, &groups, self.geometry.page) {
            let layout = shrink(filled.layout, &cells, self.geometry);
            self.add_page(self.geometry.page_around(layout.extent()), &layout, pictures, |group| {
                numbers.binary_search(&group).is_ok_and(|index| filled.groups.contains(&index))
            })?;
        }
        Ok(())
    }

    /// Paints a page. An item takes the first copy of its picture, unless its group `is_here`.
    fn add_page(
        &mut self,
        size: PixelSize,
        layout: &Layout,
        pictures: &[&Picture],
        is_here: impl Fn(u64) -> bool,
    ) -> Result<(), AtlasError> {
        let size = self.geometry.pixels(size);
        self.pixels += size.area();
        if self.pixels > self.max_pixels {
            return Err(Cause::TooManyPixels { limit: self.max_pixels }.into());
        }
        let id = PageIndex(self.pages.len() as u32);
        let mut image = Image::filled(size, Color::CLEAR);
        for &(picture, spot) in &layout.spots {
            let (at, patch) = self.cutouts[pictures[picture][0]].patch(spot);
            image.paste(at, &patch);
            for &item in pictures[picture] {
                let (cutout, location) = (&self.cutouts[item], &mut self.locations[item]);
                self.done += usize::from(location.is_none());
                if location.is_none() || cutout.item.group.is_some_and(&is_here) {
                    *location = Some(cutout.location(id, spot));
                }
            }
        }
        let class = self.cutouts[pictures[0][0]].item.class.clone();
        let used = layout.used() * u64::from(self.geometry.block).pow(2);
        self.pages.push(Page { image, class, pictures: layout.spots.len(), used });
        (self.progress)(Progress { done: self.done, total: self.locations.len() });
        Ok(())
    }
}
