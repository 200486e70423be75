use std::collections::BTreeMap;
use std::fmt;

use sprigg_autotile::Rule;
use sprigg_grid::{CellIndex, GridLayout, Pivot};

use crate::tile_data::Reach;
use crate::{Properties, TileAlignment, TileAnimation, TileData, Tileset};

/// A [`Tileset`] that is not yet checked. Made by [`Tileset::builder`].
#[derive(Clone, Debug)]
pub struct TilesetBuilder(pub(crate) Tileset);

impl TilesetBuilder {
    pub(crate) fn new(layout: GridLayout) -> Self {
        Self(Tileset {
            layout,
            pivot: Pivot::default(),
            packing: None,
            animations: Vec::new(),
            animations_by_name: Vec::new(),
            rules: BTreeMap::new(),
            name: String::new(),
            class: String::new(),
            properties: Properties::new(),
            alignment: TileAlignment::default(),
            tiles: BTreeMap::new(),
            reach: Reach::default(),
        })
    }

    /// Sets every tile's pivot.
    pub fn set_pivot(&mut self, pivot: impl Into<Pivot>) {
        self.0.pivot = pivot.into();
    }

    /// Sets its name.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.0.name = name.into();
    }

    /// Sets its class.
    pub fn set_class(&mut self, class: impl Into<String>) {
        self.0.class = class.into();
    }

    /// Sets its custom values.
    pub fn set_properties(&mut self, properties: Properties) {
        self.0.properties = properties;
    }

    /// Sets how its pictures sit in a map.
    pub fn set_alignment(&mut self, alignment: TileAlignment) {
        self.0.alignment = alignment;
    }

    /// Sets a tile's class, properties and collision shapes.
    pub fn set_tile_data(&mut self, cell: CellIndex, data: TileData) {
        if data == TileData::default() {
            self.0.tiles.remove(&cell);
        } else {
            self.0.tiles.insert(cell, data);
        }
    }

    /// Whether the tileset will have this tile.
    pub fn contains(&self, cell: CellIndex) -> bool {
        self.0.contains(cell)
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
    /// If the pivot or the offset is not finite, two animations share a target, or an animation, a
    /// rule or a tile's data names a cell that the tileset lacks.
    pub fn build(self) -> Result<Tileset, TilesetError> {
        let mut tileset = self.0;
        if !(tileset.pivot.x.is_finite() && tileset.pivot.y.is_finite()) {
            return Err(TilesetError::BadPivot);
        }
        if !tileset.alignment.offset.length().is_finite() {
            return Err(TilesetError::BadOffset);
        }
        tileset.animations.sort_by_key(TileAnimation::target);
        tileset.animations_by_name = (0..tileset.animations.len()).collect();
        tileset.animations_by_name.sort_by_key(|&at| tileset.animations[at].name());
        if let Some(pair) = tileset.animations.windows(2).find(|pair| pair[0].target() == pair[1].target()) {
            return Err(TilesetError::RepeatedTarget(pair[0].target()));
        }
        let check = |user: &str, cell| {
            let inside = tileset.contains(cell);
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
        tileset.tiles.keys().try_for_each(|&cell| check("tile data", cell))?;
        tileset.reach = Reach::of(&tileset);
        Ok(tileset)
    }
}

/// Why a [`TilesetBuilder`] does not make a tileset.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum TilesetError {
    /// The pivot is infinite or not a number.
    BadPivot,
    /// The offset is infinite or not a number.
    BadOffset,
    /// A collection lists this tile twice, gives it no pixels, or numbers it too high for a map.
    BadTile(CellIndex),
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
            Self::BadOffset => f.write_str("the tileset's offset is not finite"),
            Self::BadTile(cell) => {
                write!(f, "tile {cell} is listed twice, is empty, or has too high a number")
            }
            Self::RepeatedTarget(cell) => write!(f, "two animations have cell {cell} as their target"),
            Self::BadPacking => f.write_str("each tile needs one place that lies on a page"),
            Self::OutsideGrid { user, cell } => {
                write!(f, "{user:?} uses cell {cell}, which is outside the grid")
            }
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for TilesetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for TilesetError {}
