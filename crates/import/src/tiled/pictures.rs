//! Where a tileset's tiles are: cut from one image, or each in an image of its own.

use std::collections::BTreeMap;

use sprigg_grid::{CellIndex, Grid, PageIndex, PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::Image;
use sprigg_source::LimitExceeded;

use super::images::image_of;
use super::syntax::Element;
use super::{ImportedImage, Job};

pub(super) struct Pictures {
    pub(super) images: Vec<ImportedImage>,
    pub(super) tiles: Tiles,
}

pub(super) enum Tiles {
    Grid(Grid),
    Collection { pages: Vec<PixelSize>, places: BTreeMap<CellIndex, (PageIndex, PixelRect)> },
}

impl Pictures {
    pub(super) fn read(job: &mut Job<'_>, file: &str, tileset: &Element) -> Option<Self> {
        match image_of(tileset) {
            Some(image) => grid(job, file, tileset, image),
            None => collection(job, file, tileset),
        }
    }

    pub(super) fn has(&self, cell: CellIndex) -> bool {
        self.size_of(cell).is_some()
    }

    pub(super) fn size_of(&self, cell: CellIndex) -> Option<PixelSize> {
        match &self.tiles {
            Tiles::Grid(grid) => grid.contains(cell).then(|| grid.cell_size()),
            Tiles::Collection { places, .. } => places.get(&cell).map(|(_, rect)| rect.size()),
        }
    }
}

fn grid(job: &mut Job<'_>, file: &str, tileset: &Element, element: &Element) -> Option<Pictures> {
    let image = job.image(file, element, job.allows_missing());
    let size = job.tile_size(tileset)?;
    let [margin, spacing] = ["margin", "spacing"].map(|name| job.unsigned(tileset, name).unwrap_or(0));
    // The margin is only at the top and left.
    let fit = |side: u32, tile: u32| {
        ((u64::from(side.saturating_sub(margin)) + u64::from(spacing))
            / (u64::from(tile) + u64::from(spacing))) as u32
    };
    let cut = |image: PixelSize| (fit(image.width, size.width), fit(image.height, size.height));
    let stated = stated_size(job, element);
    let actual = image.image.as_ref().map(Image::size);
    let (columns, rows) = if let Some(image) = actual.or(stated) {
        cut(image)
    } else {
        let count = job.unsigned(tileset, "tilecount").unwrap_or(0);
        let columns = job.unsigned(tileset, "columns").filter(|&columns| columns > 0).unwrap_or(count.max(1));
        (columns, count.div_ceil(columns))
    };
    if let Some(actual) = actual {
        if columns == 0 || rows == 0 {
            let message = format!("the image is {actual}, which has no room for a tile of {size}");
            job.warn(&element.place, message, "check the tile size and margin");
        } else if let Some(stated) = stated.filter(|&stated| cut(stated) != (columns, rows)) {
            let effect = if cut(stated).0 == columns { "" } else { ", so ids may now mean other tiles" };
            let message =
                format!("the image was {stated} and is now {actual}; it is cut as it is now{effect}");
            job.warn(&element.place, message, "open the tileset and its maps in Tiled, and save them");
        }
    }
    count_cells(job, tileset, u64::from(columns) * u64::from(rows))?;
    let grid = Grid::builder(size).origin(PixelPoint::new(margin, margin)).spacing(spacing, spacing);
    match grid.columns(columns).rows(rows).build() {
        Ok(grid) => Some(Pictures { images: vec![image], tiles: Tiles::Grid(grid) }),
        Err(error) => job.refuse(&tileset.place, error.to_string()),
    }
}

fn collection(job: &mut Job<'_>, file: &str, tileset: &Element) -> Option<Pictures> {
    let (mut images, mut pages, mut places) = (Vec::new(), Vec::new(), BTreeMap::new());
    let mut by_name = BTreeMap::new();
    for tile in tileset.all("tile") {
        let Some(element) = image_of(tile) else { continue };
        let cell = CellIndex(job.unsigned(tile, "id").unwrap_or(0));
        let stated = stated_size(job, element);
        let key = (element.string("source"), element.string("trans"));
        let page = by_name.get(&key).copied().filter(|_| !key.0.is_empty()).unwrap_or(images.len());
        if page == images.len() {
            by_name.insert(key, page);
            images.push(job.image(file, element, job.allows_missing()));
            pages.push(
                images[page].image.as_ref().map(Image::size).or(stated).unwrap_or(PixelSize::new(1, 1)),
            );
        }
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|name| job.unsigned(tile, name).unwrap_or(0));
        let rect = PixelRect::new(x, y, width, height);
        let size = &mut pages[page];
        if images[page].image.is_none() {
            *size = PixelSize::new(
                size.width.max(x.saturating_add(width)),
                size.height.max(y.saturating_add(height)),
            );
        }
        let rect = if width == 0 || height == 0 { (*size).into() } else { rect };
        let clipped = PixelRect {
            width: rect.width.min(size.width.saturating_sub(rect.x)),
            height: rect.height.min(size.height.saturating_sub(rect.y)),
            ..rect
        };
        if clipped != rect {
            let message =
                format!("tile {cell} reaches outside its image of {size}, and is cut down to what is inside");
            job.warn(&tile.place, message, "mend the tile's image rectangle in Tiled");
        }
        if clipped.width > 0 && clipped.height > 0 {
            places.insert(cell, (PageIndex(page as u32), clipped));
        }
    }
    count_cells(job, tileset, places.last_key_value().map_or(0, |(cell, _)| u64::from(cell.0) + 1))?;
    Some(Pictures { images, tiles: Tiles::Collection { pages, places } })
}

/// The size that an image had when the file was saved.
pub(super) fn stated_size(job: &mut Job<'_>, image: &Element) -> Option<PixelSize> {
    let [width, height] = ["width", "height"].map(|name| job.signed(image, name).filter(|&side| side > 0));
    Some(PixelSize::new(width? as u32, height? as u32))
}

fn count_cells(job: &mut Job<'_>, tileset: &Element, cells: u64) -> Option<()> {
    let one = LimitExceeded::check(cells, "tiles in a tileset", "grid_cells", job.limits.grid_cells);
    job.within(&tileset.place, one)?;
    job.spent.tiles += cells;
    let all =
        LimitExceeded::check(job.spent.tiles, "tiles in all tilesets", "total_cells", job.limits.total_cells);
    job.within(&tileset.place, all)
}
