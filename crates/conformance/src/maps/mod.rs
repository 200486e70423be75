//! Maps, by the index texture and tile by tile.
#![allow(clippy::wildcard_imports, reason = "its cases share all of its helpers")]

pub(crate) mod grids;
pub(crate) mod layers;
pub(crate) mod paths;
pub(crate) mod replacing;
pub(crate) mod ties;
pub(crate) mod uploads;

use std::time::Duration;

use sprigg::animation::{Repeat, Step, Timeline};
use sprigg::grid::Grid;
use sprigg::prelude::*;
use sprigg::render::FrameStats;
use sprigg::tilemap::{Projection, Tile, TileAnimation, TileLayer, Tileset, TilesetBuilder, TilesetIndex};

use crate::stage::{Stage, art};

const START: Duration = Duration::ZERO;

fn tile(cell: u32) -> Tile {
    tile_of(0, cell)
}

fn tile_of(tileset: u16, cell: u32) -> Tile {
    Tile::new(TilesetIndex(tileset), CellIndex(cell)).unwrap()
}

fn squares(side: u32) -> Projection {
    Projection::orthogonal(PixelSize::new(side, side)).unwrap()
}

fn layer_of(tiles: &[(i32, i32, Tile)]) -> TileLayer {
    let mut layer = TileLayer::new();
    for &(column, row, tile) in tiles {
        layer.push(MapCell::new(column, row), tile);
    }
    layer
}

/// Tiles side by side in `image`.
fn strip(image: &Image, count: u32) -> TilesetBuilder {
    let size = PixelSize::new(image.size().width / count, image.size().height);
    Tileset::builder(Grid::builder(size).columns(count).build().unwrap())
}

fn animation(target: u32, frames: [u32; 2], each: Duration) -> TileAnimation {
    let timeline = Timeline::new(frames.map(|cell| Step::new(CellIndex(cell), each)), Repeat::Forever);
    TileAnimation::new(target.to_string(), CellIndex(target), timeline.unwrap())
}

/// Shows the world at 1:1 with its origin at the top left.
fn from_top_left(width: u32, height: u32) -> Camera {
    let mut camera = Camera::new(PixelSize::new(width, height));
    camera.center.y *= -1.0;
    camera
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Path {
    Indexed,
    Batched,
}

impl Stage<'_> {
    fn tiles(&mut self, tileset: TilesetBuilder, image: &Image) -> Tiles {
        let texture = self.backend.create_texture(image, Sampling::CRISP).unwrap();
        self.catalog.add_tiles(tileset.build().unwrap(), [texture], None).unwrap()
    }

    fn lettered(&mut self, letters: &str, count: u32) -> Tiles {
        let image = art(letters);
        self.tiles(strip(&image, count), &image)
    }

    /// Draws plain layers, and checks that they went the way asked.
    fn paint_by(
        &mut self,
        path: Path,
        camera: &Camera,
        draw: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>,
    ) -> Image {
        let (picture, FrameStats { chunks, sprites, .. }) = self.paint_through(camera, |p| match path {
            Path::Indexed => draw(p),
            Path::Batched => p.sorted(SortOrder::Y, draw),
        });
        assert_eq!((chunks > 0, sprites > 0), (path == Path::Indexed, path == Path::Batched));
        picture
    }
}
