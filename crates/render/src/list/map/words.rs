//! Text objects.

use sprigg_grid::{Pivot, Transform, WorldPoint};
use sprigg_pixels::Color;
use sprigg_text::{Align, TextStyle};
use sprigg_tilemap::{Object, Shape};

use super::MapArt;
use super::layer::faded;
use crate::{Painter, Placement, RenderError};

/// Larger text is magnified, so that no map can ask for glyphs that a page cannot hold.
const LARGEST_GLYPHS: f32 = 256.0;

impl Painter<'_> {
    pub(super) fn words(&mut self, object: &Object, art: &MapArt, tint: Color) -> Result<(), RenderError> {
        let Shape::Text { text, rect } = &object.shape else { return Ok(()) };
        let Some(font) = art.font(&text.family).filter(|_| text.size > 0.0) else { return Ok(()) };
        let (pivot, size) = (Pivot::from(text.align), rect.size());
        let align = [Align::Left, Align::Center, Align::Right][(pivot.x * 2.0) as usize];
        let scale = (text.size / LARGEST_GLYPHS).max(1.0);
        let mut style = TextStyle::new().size(text.size / scale).color(text.color).align(align);
        if text.wrap && size.x > 0.0 {
            style = style.width(size.x / scale);
        }
        let anchor = WorldPoint::new(rect.min.x + size.x * pivot.x, rect.max.y - size.y * pivot.y);
        let placement = Placement::from(
            object.transform() * Transform::translation(anchor) * Transform::scale(scale, scale),
        );
        self.text(&text.text, font, &style, placement.tint(faded(tint, object.opacity)).anchor(pivot))
    }
}
