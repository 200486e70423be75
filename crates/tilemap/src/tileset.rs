use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use sprigg_autotile::{Failure, Options, Rule, Sample, Site};
use sprigg_grid::{CellIndex, Layout, PageIndex, Pivot, PixelPoint, PixelRect, PixelSize};

use crate::{TileAnimation, TilesetBuilder, TilesetError};

/// A grid of tiles with its animations and rules. Every cell that they name is in the grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    pub(crate) layout: Layout,
    pub(crate) pivot: Pivot,
    /// The size of each page and the place of each tile, once they have left the grid.
    pub(crate) packing: Option<Packing>,
    /// Sorted by target.
    pub(crate) animations: Vec<TileAnimation>,
    pub(crate) rules: BTreeMap<String, Rule>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Packing {
    pages: Vec<PixelSize>,
    places: Vec<(PageIndex, PixelPoint)>,
}

impl Tileset {
    /// Starts a tileset on a grid, with a centred pivot.
    pub fn builder(layout: impl Into<Layout>) -> TilesetBuilder {
        TilesetBuilder::new(layout.into())
    }

    /// The grid, views and orientations.
    pub const fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The size of each tile.
    pub const fn tile_size(&self) -> PixelSize {
        self.layout.grid().cell_size()
    }

    /// The same tileset with its tiles moved, as by a packer: the page and top-left pixel of each, in order.
    ///
    /// # Errors
    /// If there is not one place for each cell, or a tile does not lie on its page.
    pub fn repacked(
        &self,
        pages: impl IntoIterator<Item = PixelSize>,
        places: impl IntoIterator<Item = (PageIndex, PixelPoint)>,
    ) -> Result<Self, TilesetError> {
        let (pages, places, size) = (Vec::from_iter(pages), Vec::from_iter(places), self.tile_size());
        let fits = |&(page, at): &(PageIndex, PixelPoint)| {
            pages
                .get(page.0 as usize)
                .is_some_and(|page| page.contains(PixelRect::new(at.x, at.y, size.width, size.height)))
        };
        if places.len() != self.layout.grid().cell_count() as usize || !places.iter().all(fits) {
            return Err(TilesetError::BadPacking);
        }
        Ok(Self { packing: Some(Packing { pages, places }), ..self.clone() })
    }

    /// The size of each page, if it has been [repacked](Self::repacked). If not, it is on any one
    /// image that holds its grid.
    pub fn pages(&self) -> Option<&[PixelSize]> {
        self.packing.as_ref().map(|packing| &packing.pages[..])
    }

    /// Where a tile's pixels are stored, or `None` if the grid has no such cell.
    pub fn place(&self, cell: CellIndex) -> Option<(PageIndex, PixelRect)> {
        let rect = self.layout.grid().cell_rect(cell)?;
        let (page, at) = self
            .packing
            .as_ref()
            .map_or((PageIndex(0), rect.origin()), |packing| packing.places[cell.0 as usize]);
        Some((page, PixelRect { x: at.x, y: at.y, ..rect }))
    }

    /// The point of a tile that lands on its position when it is drawn alone.
    pub const fn pivot(&self) -> Pivot {
        self.pivot
    }

    /// The animations, in order of their targets.
    pub fn animations(&self) -> &[TileAnimation] {
        &self.animations
    }

    /// The animation of this name.
    pub fn animation(&self, name: &str) -> Option<&TileAnimation> {
        self.animations.iter().find(|animation| animation.name() == name)
    }

    /// The animation that replaces `target`, if any does.
    #[inline]
    pub fn animation_for(&self, target: CellIndex) -> Option<&TileAnimation> {
        self.animations
            .binary_search_by_key(&target, TileAnimation::target)
            .ok()
            .map(|at| &self.animations[at])
    }

    /// Every rule, by name.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = (&str, &Rule)> {
        self.rules.iter().map(|(name, rule)| (name.as_str(), rule))
    }

    /// The rule of this name.
    pub fn rule(&self, name: &str) -> Option<&Rule> {
        self.rules.get(name)
    }

    /// The cell that shows for `target` at a time on the caller's clock, or `None` if the grid
    /// has no such cell.
    ///
    /// An animation is substituted once: a frame that is itself a target does not move again.
    #[inline]
    pub fn cell_at(&self, target: CellIndex, elapsed: Duration) -> Option<CellIndex> {
        self.layout.grid().contains(target).then(|| self.substitute(target, elapsed))
    }

    /// Chooses a tile by a named rule, then substitutes its animation.
    ///
    /// Time never changes which variant is chosen. To choose once and draw many times, use
    /// [`Rule::select`] and then [`cell_at`](Self::cell_at).
    ///
    /// # Errors
    /// If there is no such rule, or it chooses nothing.
    pub fn select(
        &self,
        rule: &str,
        options: Options,
        elapsed: Duration,
        sampler: impl FnMut(Site) -> Sample,
    ) -> Result<CellIndex, SelectError> {
        let rule = self.rule(rule).ok_or_else(|| SelectError::UnknownRule(rule.into()))?;
        Ok(self.substitute(rule.select(options, sampler).map_err(SelectError::Failed)?, elapsed))
    }

    #[inline]
    fn substitute(&self, target: CellIndex, elapsed: Duration) -> CellIndex {
        self.animation_for(target).map_or(target, |animation| animation.timeline().frame_at(elapsed))
    }
}

/// Why [`Tileset::select`] gave no tile.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SelectError {
    /// The tileset has no rule of this name.
    UnknownRule(String),
    /// The rule chose nothing.
    Failed(Failure),
}

impl fmt::Display for SelectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownRule(name) => write!(f, "the tileset has no rule {name:?}"),
            Self::Failed(failure) => failure.fmt(f),
        }
    }
}

impl std::error::Error for SelectError {}
