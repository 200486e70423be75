//! Chooses tiles from terrain, by Wang, bitmask or pattern rules. Never sees pixels, files or time.
//!
//! The result depends on the terrain and a seed alone, never on the order of edits.
//!
//! ```
//! use sprigg_autotile::{BitmaskRule, Direction::*, Neighborhood, SelectOptions, Rule, TerrainId};
//! use sprigg_autotile::grid::{CellIndex, CellMap, MapCell};
//!
//! // A sheet of sixteen road tiles, each at the index of its mask.
//! let cases = (0..16).map(|mask| (mask, CellIndex(mask.into())));
//! let roads = Rule::from(BitmaskRule::new(Neighborhood::Four, [North, East, South, West], cases)?);
//!
//! let terrain = [[0, 1, 0], [1, 1, 0], [0, 0, 0]].map(|row| row.map(TerrainId));
//! let terrain = CellMap::from_rows(terrain).unwrap();
//! let tiles = roads.select_area(&terrain, roads.area_of(&terrain), SelectOptions::new());
//!
//! assert_eq!(tiles.tile(MapCell::new(1, 1)), Some(CellIndex(9).into())); // joins north and west
//! assert_eq!(tiles.tile(MapCell::new(0, 0)), None); // no road here
//! # Ok::<(), sprigg_autotile::RuleError>(())
//! ```
//!
//! [`Rule::select_area`] fills a rectangle from a [`CellMap`](sprigg_grid::CellMap). If your world
//! is stored another way, [`Rule::select`] chooses one tile and asks you for the terrain around it.
//! [`Rule::reselect`] follows an edit, [`Preset`] has rules for the common sheets, and
//! [`Rule::coverage`] says which tiles a set lacks. A [`PatternSet`] looks farther than those rules, and places any
//! number of tiles for a cell.

mod area;
mod bitmask;
mod border;
mod choice;
mod codes;
mod coverage;
mod direction;
mod error;
mod options;
mod patterns;
mod preset;
mod rule;
mod seed;
mod selection;
mod signature;
mod site;
mod table;
mod terrain;
mod transformations;
mod variants;
mod vectors;
mod wang;

// The crates whose types appear in this API, so that one dependency is enough.
pub use sprigg_grid as grid;

pub use bitmask::{BitmaskRule, Neighborhood};
pub use border::Border;
pub use choice::Choice;
pub use coverage::Coverage;
pub use direction::Direction;
pub use error::{Failure, RuleError};
pub use options::{Diagonals, Fallback, SelectOptions};
pub use patterns::{
    CellTest, Checker, Noise, PatternGroup, PatternOptions, PatternRule, PatternSet, PatternTile, Quirks,
    StampTile,
};
pub use preset::Preset;
pub use rule::{Pattern, Rule};
pub use seed::Seed;
pub use selection::Selection;
pub use signature::Signature;
pub use site::{Sample, Site, SiteKind};
pub use terrain::{Terrain, TerrainId};
pub use transformations::Transformations;
pub use wang::{WangKind, WangRule, WangTile};
