//! Pixel rectangles, sprite grids, pivots and quad geometry. Never sees an image.
//!
//! ```
//! use sprigg_grid::{Anchor, CellIndex, Grid, PixelRect, PixelSize, Quad};
//!
//! // Two rows of four 16 x 24 frames, with a pixel between neighbours.
//! let grid = Grid::builder(PixelSize::new(16, 24)).rows(2).columns(4).spacing(1, 1).build()?;
//! let rect = grid.cell_rect(CellIndex(5)).unwrap();
//! assert_eq!(rect, PixelRect::new(17, 25, 16, 24));
//!
//! // The same frame standing on its feet, ready for any renderer.
//! let quad = Quad::new(rect, grid.extent(), Anchor::BottomCenter).unwrap();
//! assert_eq!(quad.strip()[0].position, [-8.0, 0.0, 0.0]);
//! # Ok::<(), sprigg_grid::GridError>(())
//! ```
//!
//! # Spaces
//!
//! Each space has its own types, so that mixing two fails to compile.
//!
//! | Space | Types | Unit | Origin | Y grows |
//! |---|---|---|---|---|
//! | Image | [`PixelPoint`], [`PixelSize`], [`PixelRect`] | whole pixel | top left | down |
//! | Sheet | [`CellIndex`] | cell, row by row | top left | down |
//! | Map | [`MapCell`], [`MapRect`] | tile, may be negative | top left | down |
//! | World | [`WorldPoint`], [`WorldVector`], [`WorldRect`] | one image pixel at scale 1 | yours | up |

mod cell_map;
mod flip;
#[cfg(any(feature = "glam-0_34", feature = "mint-0_5"))]
mod foreign;
mod grid;
mod layout;
mod map;
mod pivot;
mod pixel;
mod quad;
mod transform;
mod trigonometry;
mod walls;
mod world;

pub use cell_map::CellMap;
pub use flip::TileFlip;
pub use grid::{CellIndex, Grid, GridBuilder, GridError, View};
pub use layout::GridLayout;
pub use map::{MapCell, MapRect};
pub use pivot::{Anchor, Pivot};
pub use pixel::{PageIndex, PixelPoint, PixelRect, PixelSize};
pub use quad::{Quad, QuadVertex};
pub use transform::{Angle, Transform};
pub use walls::Walls;
pub use world::{WorldPoint, WorldRect, WorldVector};
