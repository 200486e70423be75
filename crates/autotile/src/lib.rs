//! Chooses tiles from terrain, by Wang or bitmask rules. Never sees pixels, files or time.
//!
//! The result depends on the terrain and a seed alone, never on the order of edits.
//!
//! ```
//! use sprigg_autotile::{BitmaskRule, Direction::*, Neighborhood, Options, Rule, TerrainId};
//! use sprigg_grid::{CellIndex, CellMap, MapCell};
//!
//! // A sheet of sixteen road tiles, each at the index of its mask.
//! let cases = (0..16).map(|mask| (mask, CellIndex(mask.into())));
//! let roads = Rule::from(BitmaskRule::new(Neighborhood::Four, [North, East, South, West], cases)?);
//!
//! let terrain = [[0, 1, 0], [1, 1, 0], [0, 0, 0]].map(|row| row.map(TerrainId));
//! let terrain = CellMap::from_rows(terrain).unwrap();
//! let tiles = roads.select_area(&terrain, roads.area_of(&terrain), Options::new());
//!
//! assert_eq!(tiles.tile(MapCell::new(1, 1)), Some(CellIndex(9))); // joins north and west
//! assert_eq!(tiles.tile(MapCell::new(0, 0)), None); // no road here
//! # Ok::<(), sprigg_autotile::RuleError>(())
//! ```
//!
//! [`Rule::select_area`] fills a rectangle from a [`CellMap`](sprigg_grid::CellMap). If your world
//! is stored another way, [`Rule::select`] chooses one tile and asks you for the terrain around it.

mod area;
mod bitmask;
mod direction;
mod error;
mod options;
mod rule;
mod seed;
mod site;
mod terrain;
mod wang;

pub use area::Selection;
pub use bitmask::{BitmaskRule, Neighborhood};
pub use direction::Direction;
pub use error::{Failure, RuleError};
pub use options::{Diagonals, Fallback, Options};
pub use rule::{Pattern, Rule};
pub use seed::Seed;
pub use site::{Sample, Site, SiteKind};
pub use terrain::{Terrain, TerrainId};
pub use wang::{Signature, WangKind, WangRule, WangTile};
