//! The panels other than a sprite's, on small trees whose every tile is one known colour.

mod corpus;
mod font;
mod map;
mod meadow;
mod pages;
mod shader;
mod terrain;
mod tileset;

use egui::Key;
use sprigg::grid::PixelPoint;
use sprigg::pixels::Color;

use super::Driver;

impl Driver {
    /// What shows at a point of the canvas's world.
    fn color_at(&mut self, x: f32, y: f32) -> Color {
        let at = self.to_screen(x, y);
        self.picture().get(PixelPoint::new(at.x as u32, at.y as u32)).unwrap()
    }

    fn point_at(&mut self, x: f32, y: f32) {
        self.hover(self.to_screen(x, y));
    }

    /// Opens the first entry that a search finds.
    fn search(&mut self, words: &str) {
        self.key(Key::Slash);
        self.type_text(words);
        self.key(Key::Enter);
    }
}
