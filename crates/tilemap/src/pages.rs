//! Which tiles a tileset has, and where their pixels are.

use sprigg_grid::{CellIndex, Grid, PageIndex, PixelPoint, PixelRect, PixelSize};

use crate::{Tile, Tileset, TilesetBuilder, TilesetError};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Packing {
    is_collection: bool,
    pages: Vec<PixelSize>,
    /// Sorted by cell.
    pub(crate) places: Vec<(CellIndex, PageIndex, PixelRect)>,
}

impl Packing {
    fn checked(self) -> Result<Self, TilesetError> {
        let fits =
            |page: PageIndex, rect| self.pages.get(page.0 as usize).is_some_and(|page| page.contains(rect));
        if self.places.iter().all(|&(_, page, rect)| fits(page, rect)) {
            Ok(self)
        } else {
            Err(TilesetError::BadPacking)
        }
    }

    #[inline]
    fn location(&self, cell: CellIndex) -> Option<(PageIndex, PixelRect)> {
        let search = || self.places.get(self.places.binary_search_by_key(&cell, |place| place.0).ok()?);
        let &(_, page, rect) =
            self.places.get(cell.0 as usize).filter(|place| place.0 == cell).or_else(search)?;
        Some((page, rect))
    }
}

impl Tileset {
    /// Starts a tileset whose tiles are rectangles of any size, from pages of these sizes. Their
    /// numbers may have gaps. Its grid only numbers them: one row, as long as the highest needs.
    ///
    /// # Errors
    /// If a tile is listed twice, is empty, is off its page, or is not below [`Tile::MAX_CELLS`].
    pub fn collection(
        pages: impl IntoIterator<Item = PixelSize>,
        tiles: impl IntoIterator<Item = (CellIndex, PageIndex, PixelRect)>,
    ) -> Result<TilesetBuilder, TilesetError> {
        let mut places = Vec::from_iter(tiles);
        places.sort_by_key(|place| place.0);
        let (mut largest, mut last) = (PixelSize::new(1, 1), None);
        for &(cell, _, rect) in &places {
            if last.replace(cell) == Some(cell) || rect.size().is_empty() || cell.0 >= Tile::MAX_CELLS {
                return Err(TilesetError::BadTile(cell));
            }
            largest = PixelSize::new(largest.width.max(rect.width), largest.height.max(rect.height));
        }
        let last = last.unwrap_or_default();
        let grid =
            Grid::builder(largest).columns(last.0 + 1).build().map_err(|_| TilesetError::BadTile(last))?;
        let mut builder = Self::builder(grid);
        builder.0.packing =
            Some(Packing { is_collection: true, pages: Vec::from_iter(pages), places }.checked()?);
        Ok(builder)
    }

    /// Whether it was made as a [collection](Self::collection).
    pub fn is_collection(&self) -> bool {
        self.packing.as_ref().is_some_and(|packing| packing.is_collection)
    }

    /// The tiles that it has, in order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = CellIndex> {
        let places = self.packing.as_ref().map(|packing| &packing.places);
        let count = places.map_or(self.layout.grid().cell_count() as usize, Vec::len);
        (0..count).map(move |at| places.map_or(CellIndex(at as u32), |places| places[at].0))
    }

    /// Whether it has this tile.
    #[inline]
    pub fn contains(&self, cell: CellIndex) -> bool {
        self.size_of(cell).is_some()
    }

    /// The size of a tile, if it has that tile.
    #[inline]
    pub fn size_of(&self, cell: CellIndex) -> Option<PixelSize> {
        match &self.packing {
            Some(packing) if packing.is_collection => packing.location(cell).map(|(_, rect)| rect.size()),
            _ => self.layout.grid().contains(cell).then(|| self.tile_size()),
        }
    }

    /// The same tileset with its tiles moved, as by a packer: the page and top-left pixel of each of
    /// its [`cells`](Self::cells).
    ///
    /// # Errors
    /// If there is not one place for each tile, or a tile does not lie on its page.
    pub fn repacked(
        &self,
        pages: impl IntoIterator<Item = PixelSize>,
        places: impl IntoIterator<Item = (PageIndex, PixelPoint)>,
    ) -> Result<Self, TilesetError> {
        let corners = Vec::from_iter(places);
        if corners.len() != self.cells().len() {
            return Err(TilesetError::BadPacking);
        }
        let places = self.cells().zip(corners).filter_map(|(cell, (page, at))| {
            self.size_of(cell).map(|size| (cell, page, PixelRect::new(at.x, at.y, size.width, size.height)))
        });
        let packing = Packing {
            is_collection: self.is_collection(),
            pages: Vec::from_iter(pages),
            places: places.collect(),
        };
        Ok(Self { packing: Some(packing.checked()?), ..self.clone() })
    }

    /// The size of each page, if it is a collection or has been [repacked](Self::repacked). If not,
    /// it is on any one image that holds its grid.
    pub fn pages(&self) -> Option<&[PixelSize]> {
        self.packing.as_ref().map(|packing| &packing.pages[..])
    }

    /// Where a tile's pixels are stored, or `None` if it has no such tile.
    #[inline]
    pub fn location(&self, cell: CellIndex) -> Option<(PageIndex, PixelRect)> {
        match &self.packing {
            Some(packing) => packing.location(cell),
            None => Some((PageIndex(0), self.layout.grid().cell_rect(cell)?)),
        }
    }
}
