//! What a map's size costs: in edits, in frames and in memory.
//!
//! Frames are recorded and their new chunks prepared, as for OpenGL, but no driver is timed.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use allocation_counter::measure;
use sprigg_autotile::{Preset, TerrainId};
use sprigg_grid::{CellIndex, Grid, MapCell, MapRect, PixelPoint, PixelSize, WorldVector};
use sprigg_material::Sampling;
use sprigg_pixels::{Color, Image};
use sprigg_render::backend::Tier;
use sprigg_render::device::{Device, Frame, Renderer, Textures};
use sprigg_render::{Backend, Camera, Catalog, DrawList, Output, Pass, RenderError, Tiles};
use sprigg_tilemap::{
    Orientation, Projection, TerrainLayer, TerrainOptions, Tile, TileLayer, Tileset, TilesetIndex,
};

const SIDES: [u32; 2] = [256, 4096];
const TILE: PixelSize = PixelSize::new(16, 16);
const RUNS: usize = 31;
const MOST_GROWTH: f64 = 1.25;
const MOST_BYTES: f64 = 5.0;

struct Game {
    layer: TileLayer,
    terrain: TerrainLayer,
    middle: MapCell,
    tiles: [Tiles; 1],
    list: Box<DrawList>,
    backend: Renderer<Sink>,
    ticks: u32,
}

/// Takes a GPU's uploads, and does nothing with them.
struct Sink;

impl Device for Sink {
    type Texture = ();

    fn max_texture_side(&self) -> u32 {
        4096
    }

    fn screen_size(&self) -> Option<PixelSize> {
        Some(PixelSize::new(1280, 720))
    }

    fn create_texture(&mut self, _: &Image) -> Result<(), RenderError> {
        Ok(())
    }

    fn write_texture(&mut self, (): &mut (), _: PixelPoint, _: &Image) -> Result<(), RenderError> {
        Ok(())
    }

    fn draw(&mut self, frame: &Frame<'_>, _: &mut Textures<()>) -> Result<(), RenderError> {
        frame.upload(|upload| {
            black_box(upload);
            Ok(())
        })
    }

    fn tier(&self) -> Tier {
        Tier::Uploads
    }
}

fn tile(number: u32) -> Option<Tile> {
    Tile::new(TilesetIndex(0), CellIndex(number.wrapping_mul(0x9e37_79b9) >> 24))
}

impl Game {
    /// Also gives the bytes that the plain layer takes for each tile.
    fn new(side: u32) -> Result<(Self, f64), Box<dyn Error>> {
        let (area, mut layer) = (MapRect::new(MapCell::ZERO, side, side), TileLayer::new());
        let heap = measure(|| layer.set_area(area, (0..side * side).map(tile)));
        let terrain =
            TerrainLayer::new(TilesetIndex(0), Preset::EdgesInOrder.rule(), TerrainOptions::default());
        let mut terrain = terrain?;
        terrain.fill(area, TerrainId(1));

        let (catalog, page) = (Catalog::new(), Image::filled(PixelSize::new(256, 256), Color::WHITE));
        let tileset = Tileset::builder(Grid::builder(TILE).columns(16).rows(16).build()?).build()?;
        let mut backend = Renderer::new(Sink);
        let tiles = [catalog.add_tiles(tileset, [backend.create_texture(&page, Sampling::CRISP)?], None)?];
        // Batches are made again at every 256th cell, so both views keep the same distance from those.
        let half = (side as i32 / 2) | 128;
        let (middle, list) = (MapCell::new(half, half), Box::new(DrawList::new(&catalog)));
        let game = Self { layer, terrain, middle, tiles, list, backend, ticks: 0 };
        Ok((game, heap.bytes_current as f64 / f64::from(side * side)))
    }

    /// Any of the 64 x 64 cells in the middle, and a number to go with it.
    fn next_cell(&mut self) -> (MapCell, u32) {
        self.ticks += 1;
        let dice = (self.ticks ^ self.ticks >> 7).wrapping_mul(0x85eb_ca6b);
        let [across, down] = [dice >> 26, dice >> 20].map(|bits| (bits % 64) as i32 - 32);
        (MapCell::new(self.middle.column + across, self.middle.row + down), dice >> 12)
    }

    fn set(&mut self) {
        let (cell, number) = self.next_cell();
        self.layer.set(cell, tile(number));
    }

    fn paint(&mut self) {
        let (cell, number) = self.next_cell();
        self.terrain.paint(cell, TerrainId((number & 1) as _));
    }

    fn frame(&mut self, projection: Projection, scroll: f32) {
        self.ticks += 1;
        let mut camera = Camera::new(PixelSize::new(1280, 720));
        let travelled = scroll * (self.ticks % 200).abs_diff(100) as f32;
        camera.center = projection.center(self.middle) + WorldVector::new(travelled, travelled / 2.0);
        self.list.begin();
        let mut painter = self.list.pass(Pass::new(&camera));
        painter
            .tile_layer(&self.layer, projection, &self.tiles, Duration::ZERO)
            .expect("the tiles are the list's");
        self.backend.draw(&self.list, Output::Screen).expect("it reads no target");
    }
}

/// Prints the best time of a step on each map, and gives the median of the runs' ratios.
fn compare(games: &mut [Game; 2], name: &str, steps: u32, step: impl Fn(&mut Game)) -> f64 {
    let runs = [(); RUNS].map(|()| {
        games.each_mut().map(|game| {
            let start = Instant::now();
            (0..steps).for_each(|_| step(game));
            start.elapsed().as_secs_f64() / f64::from(steps)
        })
    });
    let [small, large] = [0, 1].map(|map| runs.iter().map(|run| run[map] * 1e6).fold(f64::MAX, f64::min));
    let mut ratios = runs.map(|[small, large]| large / small);
    ratios.sort_by(f64::total_cmp);
    println!("| {name} | {small:.3} µs | {large:.3} µs | {:.2} |", ratios[RUNS / 2]);
    ratios[RUNS / 2]
}

fn main() -> Result<(), Box<dyn Error>> {
    let ((small, small_bytes), (large, large_bytes)) = (Game::new(SIDES[0])?, Game::new(SIDES[1])?);
    println!("Bytes a tile: {small_bytes:.2} and {large_bytes:.2}");
    let games = &mut [small, large];
    let plain = Projection::orthogonal(TILE)?;
    let isometric = Projection::new(Orientation::Isometric { rows: 0 }, PixelSize::new(32, 16))?;
    let ratios = [
        compare(games, "Set a tile", 20_000, Game::set),
        compare(games, "Paint terrain", 2_000, Game::paint),
        compare(games, "Plain frame, scrolling", 1_000, |game| game.frame(plain, 3.0)),
        compare(games, "Plain frame after an edit", 1_000, |game| {
            game.set();
            game.frame(plain, 0.0);
        }),
        compare(games, "Isometric frame, still", 200, |game| game.frame(isometric, 0.0)),
        compare(games, "Isometric frame, scrolling", 200, |game| game.frame(isometric, 3.0)),
        compare(games, "Isometric frame after an edit", 20, |game| {
            game.set();
            game.frame(isometric, 0.0);
        }),
    ];
    if ratios.iter().any(|&ratio| ratio > MOST_GROWTH) {
        return Err("a cost grows with the map".into());
    }
    if small_bytes.max(large_bytes) > MOST_BYTES {
        return Err("a plain layer takes too much memory".into());
    }
    Ok(())
}
