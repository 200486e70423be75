use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use sprigg_autotile::{Choice, Failure, Rule, Sample, SelectOptions, Site};
use sprigg_grid::{CellIndex, GridLayout, Pivot, PixelSize};

use crate::pages::Packing;
use crate::tile_data::Reach;
use crate::{Properties, TileAlignment, TileAnimation, TileData, TilesetBuilder};

/// A grid or a [collection](Self::collection) of tiles, with their animations, rules and data. It has
/// every cell that those name.
///
/// A tile's picture stands on the bottom-left corner of its cell's bounds, so a large one reaches up and to the right, however
/// it is flipped. On a hexagonal map the diagonal flip is a turn of 60°. [`Map::place_tile`](crate::Map::place_tile) gives
/// all of that as one transform.
///
/// ```
/// # use sprigg_tilemap::{Tileset, grid::{Grid, PixelSize}};
/// let tileset = Tileset::builder(Grid::builder(PixelSize::new(16, 16)).columns(8).build()?).build()?;
/// assert_eq!(tileset.tile_size(), PixelSize::new(16, 16));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    pub(crate) layout: GridLayout,
    pub(crate) pivot: Pivot,
    /// The size of each page and the place of each tile, once they have left the grid.
    pub(crate) packing: Option<Packing>,
    /// Sorted by target.
    pub(crate) animations: Vec<TileAnimation>,
    /// Indices of `animations`, sorted by name.
    pub(crate) animations_by_name: Vec<usize>,
    pub(crate) rules: BTreeMap<String, Rule>,
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) properties: Properties,
    pub(crate) alignment: TileAlignment,
    pub(crate) tiles: BTreeMap<CellIndex, TileData>,
    pub(crate) reach: Reach,
}

impl Tileset {
    /// Starts a tileset on a grid, with a centred pivot.
    pub fn builder(layout: impl Into<GridLayout>) -> TilesetBuilder {
        TilesetBuilder::new(layout.into())
    }

    /// The grid, views and orientations.
    pub const fn layout(&self) -> &GridLayout {
        &self.layout
    }

    /// The size of each tile, or in a collection the greatest width and height.
    pub const fn tile_size(&self) -> PixelSize {
        self.layout.grid().cell_size()
    }

    /// The point of a tile that lands on its position when it is drawn alone.
    pub const fn pivot(&self) -> Pivot {
        self.pivot
    }

    /// The name that its author gave it, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What kind of tileset it is to the game.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its custom values.
    pub const fn properties(&self) -> &Properties {
        &self.properties
    }

    /// How its pictures sit in a map.
    pub const fn alignment(&self) -> TileAlignment {
        self.alignment
    }

    /// A tile's class, properties and collision shapes, if it has any.
    pub fn tile_data(&self, cell: CellIndex) -> Option<&TileData> {
        self.tiles.get(&cell)
    }

    /// Every tile that has data, in order.
    pub fn all_tile_data(&self) -> impl ExactSizeIterator<Item = (CellIndex, &TileData)> {
        self.tiles.iter().map(|(&cell, data)| (cell, data))
    }

    /// The animations, in order of their targets.
    pub fn animations(&self) -> &[TileAnimation] {
        &self.animations
    }

    /// The animation of this name.
    pub fn animation(&self, name: &str) -> Option<&TileAnimation> {
        let start = self.animations_by_name.partition_point(|&at| self.animations[at].name() < name);
        Some(&self.animations[*self.animations_by_name.get(start)?])
            .filter(|animation| animation.name() == name)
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

    /// The cell that shows for `target` at a time on the caller's clock, or `None` if the tileset
    /// has no such cell.
    ///
    /// An animation is substituted once: a frame that is itself a target does not move again.
    #[inline]
    pub fn frame_at(&self, target: CellIndex, elapsed: Duration) -> Option<CellIndex> {
        self.contains(target).then(|| self.substitute(target, elapsed))
    }

    /// Chooses a tile by a named rule, then substitutes its animation.
    ///
    /// Time never changes which variant is chosen. To choose once and draw many times, use
    /// [`Rule::select`] and then [`frame_at`](Self::frame_at).
    ///
    /// # Errors
    /// If there is no such rule, or it chooses nothing.
    pub fn select(
        &self,
        rule: &str,
        options: SelectOptions,
        elapsed: Duration,
        sampler: impl FnMut(Site) -> Sample,
    ) -> Result<Choice, SelectError> {
        let rule = self.rule(rule).ok_or_else(|| SelectError::UnknownRule(rule.into()))?;
        let choice = rule.select(options, sampler).map_err(SelectError::Failed)?;
        Ok(Choice { cell: self.substitute(choice.cell, elapsed), ..choice })
    }

    #[inline]
    fn substitute(&self, target: CellIndex, elapsed: Duration) -> CellIndex {
        self.animation_for(target).map_or(target, |animation| animation.timeline().frame_at(elapsed))
    }
}

/// Why [`Tileset::select`] gave no tile.
#[derive(Clone, PartialEq, Eq)]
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

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for SelectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for SelectError {}
