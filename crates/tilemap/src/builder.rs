use std::collections::BTreeMap;
use std::fmt;

use sprigg_autotile::Rule;
use sprigg_grid::{CellIndex, Layout, Pivot};

use crate::{TileAnimation, Tileset};

/// A [`Tileset`] that is not yet checked. Made by [`Tileset::builder`].
#[derive(Clone, Debug)]
pub struct TilesetBuilder(Tileset);

impl TilesetBuilder {
    pub(crate) fn new(layout: Layout) -> Self {
        Self(Tileset {
            layout,
            pivot: Pivot::default(),
            packing: None,
            animations: Vec::new(),
            rules: BTreeMap::new(),
        })
    }

    /// Sets every tile's pivot.
    pub fn set_pivot(&mut self, pivot: impl Into<Pivot>) {
        self.0.pivot = pivot.into();
    }

    /// Adds an animation.
    pub fn add_animation(&mut self, animation: TileAnimation) {
        self.0.animations.push(animation);
    }

    /// Adds a rule, replacing any of that name.
    pub fn add_rule(&mut self, name: impl Into<String>, rule: impl Into<Rule>) {
        self.0.rules.insert(name.into(), rule.into());
    }

    /// Checks the tileset.
    ///
    /// # Errors
    /// If the pivot is not finite, two animations share a target, or an animation or a rule names a
    /// cell outside the grid.
    pub fn build(self) -> Result<Tileset, TilesetError> {
        let mut tileset = self.0;
        if !(tileset.pivot.x.is_finite() && tileset.pivot.y.is_finite()) {
            return Err(TilesetError::BadPivot);
        }
        tileset.animations.sort_by_key(TileAnimation::target);
        if let Some(pair) = tileset.animations.windows(2).find(|pair| pair[0].target() == pair[1].target()) {
            return Err(TilesetError::RepeatedTarget(pair[0].target()));
        }
        let check = |user: &str, cell| {
            let inside = tileset.layout.grid().contains(cell);
            if inside { Ok(()) } else { Err(TilesetError::OutsideGrid { user: user.into(), cell }) }
        };
        for animation in &tileset.animations {
            check(animation.name(), animation.target())?;
            animation.timeline().steps().try_for_each(|step| check(animation.name(), step.frame))?;
        }
        for (name, rule) in &tileset.rules {
            rule.cells().try_for_each(|cell| check(name, cell))?;
            if let Rule::Wang(rule) = rule {
                let mut shown = rule.terrains().iter().filter_map(|terrain| terrain.representative);
                shown.try_for_each(|cell| check(name, cell))?;
            }
        }
        Ok(tileset)
    }
}

/// Why a [`TilesetBuilder`] does not make a tileset.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TilesetError {
    /// The pivot is infinite or not a number.
    BadPivot,
    /// Two animations replace this tile.
    RepeatedTarget(CellIndex),
    /// A repacking lacks a tile, or puts one off its page.
    BadPacking,
    /// An animation or a rule names a cell that the grid lacks.
    OutsideGrid {
        /// The name of the animation or rule.
        user: String,
        /// The cell.
        cell: CellIndex,
    },
}

impl fmt::Display for TilesetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadPivot => f.write_str("the tileset's pivot is not finite"),
            Self::RepeatedTarget(cell) => write!(f, "two animations have cell {cell} as their target"),
            Self::BadPacking => f.write_str("each tile needs one place that lies on a page"),
            Self::OutsideGrid { user, cell } => {
                write!(f, "{user:?} uses cell {cell}, which is outside the grid")
            }
        }
    }
}

impl std::error::Error for TilesetError {}
