//! What every drawing test needs: a backend, small art, and pictures as text.

use sprigg::grid::Grid;
use sprigg::prelude::*;
use sprigg::render::{FrameStats, RenderError};
use sprigg::sheet::Sheet;
use sprigg::soft::SoftBackend;

const PALETTE: [(char, Color); 8] = [
    ('.', Color::CLEAR),
    ('r', Color::rgb(255, 0, 0)),
    ('g', Color::rgb(0, 255, 0)),
    ('b', Color::rgb(0, 0, 255)),
    ('y', Color::rgb(255, 255, 0)),
    ('c', Color::rgb(0, 255, 255)),
    ('w', Color::WHITE),
    ('k', Color::BLACK),
];

/// An image with a letter for each pixel, and blanks between rows: `"rg b."`.
pub(crate) fn art(text: &str) -> Image {
    let rows: Vec<_> = text.split_whitespace().map(str::as_bytes).collect();
    Image::from_fn(PixelSize::new(rows[0].len() as u32, rows.len() as u32), |at| {
        let letter = char::from(rows[at.y as usize][at.x as usize]);
        PALETTE.iter().find(|entry| entry.0 == letter).unwrap().1
    })
}

/// The reverse of [`art`], with `?` for a colour that has no letter.
pub(crate) fn text(image: &Image) -> String {
    let letter = |color| PALETTE.iter().find(|entry| entry.1 == color).map_or('?', |entry| entry.0);
    let letters: Vec<_> = image.pixels().map(letter).collect();
    letters.chunks(image.size().width as usize).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

pub(crate) struct Stage<'a> {
    pub(crate) backend: &'a mut dyn Backend,
    pub(crate) catalog: Catalog,
}

pub(crate) fn on_soft<T>(test: impl FnOnce(&mut Stage<'_>) -> T) -> T {
    test(&mut Stage::new(&mut SoftBackend::new()))
}

impl<'a> Stage<'a> {
    pub(crate) fn new(backend: &'a mut dyn Backend) -> Self {
        Self { backend, catalog: Catalog::new() }
    }

    pub(crate) fn image(&mut self, image: &Image, pivot: impl Into<Pivot>) -> Sprite {
        self.strip(image, 1, pivot, Sampling::CRISP)
    }

    /// A sprite of `frames` side by side.
    pub(crate) fn strip(
        &mut self,
        image: &Image,
        frames: u32,
        pivot: impl Into<Pivot>,
        sampling: Sampling,
    ) -> Sprite {
        let cell = PixelSize::new(image.size().width / frames, image.size().height);
        let sheet =
            Sheet::from_grid(image.size(), Grid::builder(cell).columns(frames).build().unwrap(), pivot);
        let texture = self.backend.create_texture(image, sampling).unwrap();
        self.catalog.add_sprite(sheet.build().unwrap(), [texture], None).unwrap()
    }

    /// Draws one pass at 1:1, with the world's origin at the bottom left.
    pub(crate) fn paint(
        &mut self,
        width: u32,
        height: u32,
        draw: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>,
    ) -> Image {
        self.paint_through(&Camera::new(PixelSize::new(width, height)), draw).0
    }

    pub(crate) fn paint_through(
        &mut self,
        camera: &Camera,
        draw: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>,
    ) -> (Image, FrameStats) {
        let mut list = DrawList::new(&self.catalog);
        draw(&mut list.pass(Pass::new(camera))).unwrap();
        self.play(&list, camera.viewport)
    }

    pub(crate) fn play(&mut self, list: &DrawList, size: PixelSize) -> (Image, FrameStats) {
        let target = self.backend.create_target(size, Sampling::CRISP).unwrap();
        let stats = match self.backend.draw(list, Output::Target(&target)) {
            // This ends the case, and is not reported as a panic.
            Err(RenderError::Lacks(ability)) => std::panic::resume_unwind(Box::new(ability)),
            drawn => drawn.unwrap(),
        };
        (self.backend.read_texture(target.texture()).unwrap(), stats)
    }
}

/// Does some work on another thread, where there are any.
pub(crate) fn elsewhere<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    if cfg!(target_family = "wasm") { work() } else { std::thread::spawn(work).join().unwrap() }
}

pub(crate) const FIRST: FrameIndex = FrameIndex(0);

pub(crate) fn at(x: f32, y: f32) -> Placement {
    Placement::at([x, y])
}
