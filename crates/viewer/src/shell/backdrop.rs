//! What lies behind the art.

use sprigg::grid::{PixelSize, WorldPoint};
use sprigg::material::Sampling;
use sprigg::pixels::{Color, Image};
use sprigg::render::{Backend, Camera, DrawList, Pass, Placement, RenderError, Texture};

/// Each one's name, and the greys of its squares.
const CHOICES: [(&str, u8, u8); 5] =
    [("Grey", 100, 110), ("Light", 204, 222), ("White", 255, 255), ("Black", 0, 0), ("Dark", 44, 52)];
/// In points.
const SQUARE: f32 = 12.0;

pub(super) struct Backdrop {
    choice: usize,
    squares: Texture,
}

impl Backdrop {
    pub(super) fn new(backend: &mut dyn Backend) -> Result<Self, RenderError> {
        let square = |x: u32, y: u32| if (x + y).is_multiple_of(2) { Color::WHITE } else { Color::CLEAR };
        let squares = Image::from_fn(PixelSize::new(32, 32), |at| square(at.x, at.y));
        Ok(Self { choice: 0, squares: backend.create_texture(&squares, Sampling::CRISP)? })
    }

    pub(super) const fn name(&self) -> &'static str {
        CHOICES[self.choice].0
    }

    pub(super) const fn next(&mut self) {
        self.choice = (self.choice + 1) % CHOICES.len();
    }

    /// Clears the window, and patterns the canvas.
    pub(super) fn draw(
        &self,
        list: &mut DrawList,
        size: PixelSize,
        canvas: egui::Rect,
        scale: f32,
    ) -> Result<(), RenderError> {
        let ((_, ground, squares), grey) = (CHOICES[self.choice], |level| Color::rgb(level, level, level));
        let mut painter = list.pass(Pass::new(&Camera::new(size)).clear(grey(ground)));
        if ground == squares || !canvas.is_positive() {
            return Ok(());
        }
        let (canvas, pitch) = (canvas * scale, (SQUARE * scale).round().max(1.0));
        let corner = WorldPoint::new(canvas.min.x.floor(), size.height as f32 - canvas.min.y.floor());
        let count = [(canvas.width() / pitch).ceil(), (canvas.height() / pitch).ceil()];
        painter.tiled(&self.squares, count, Placement::at(corner).scale(pitch).tint(grey(squares)))
    }
}
