//! Lines, rectangles, circles and polygons. Neighbouring ones share a draw call.

use std::f32::consts::TAU;

use sprigg_grid::{WorldPoint, WorldRect, WorldVector};
use sprigg_material::{Blend, Topology};
use sprigg_pixels::Color;

use super::contours::Sketch;
use super::{Stroke, Vertex};
use crate::{Painter, Placement, RenderError};

#[expect(clippy::missing_errors_doc, reason = "every shape fails as a line does")]
impl Painter<'_> {
    /// Draws a line of this width, cut square at its ends. For this and every shape, a style can ask for
    /// [smooth edges](crate::Style::smooth_edges).
    ///
    /// # Errors
    /// For every shape, if the painter has a look, or a material that does not take coloured triangles.
    pub fn line(
        &mut self,
        from: WorldPoint,
        to: WorldPoint,
        width: f32,
        color: Color,
    ) -> Result<(), RenderError> {
        self.polyline(&[from, to], width.abs(), color)
    }

    /// Draws joined lines through some points. A pixel is covered twice only where the path comes back on itself.
    pub fn polyline(
        &mut self,
        points: &[WorldPoint],
        stroke: impl Into<Stroke>,
        color: Color,
    ) -> Result<(), RenderError> {
        self.path(points, false, color, |sketch| sketch.stroke_path(stroke.into(), false))
    }

    /// The same, and on from the last point to the first.
    pub fn stroke_polygon(
        &mut self,
        points: &[WorldPoint],
        stroke: impl Into<Stroke>,
        color: Color,
    ) -> Result<(), RenderError> {
        self.path(points, true, color, |sketch| sketch.stroke_path(stroke.into(), true))
    }

    /// Fills a polygon. It may be concave and wind either way, but its sides should not cross.
    pub fn fill_polygon(&mut self, points: &[WorldPoint], color: Color) -> Result<(), RenderError> {
        self.path(points, true, color, Sketch::fill_path)
    }

    /// Fills a rectangle.
    pub fn fill_rect(&mut self, rect: WorldRect, color: Color) -> Result<(), RenderError> {
        self.fill_rounded_rect(rect, 0.0, color)
    }

    /// Draws a border of this width just inside a rectangle. No pixel is covered twice.
    pub fn stroke_rect(&mut self, rect: WorldRect, width: f32, color: Color) -> Result<(), RenderError> {
        self.stroke_rounded_rect(rect, 0.0, width, color)
    }

    /// Fills a rectangle whose corners have this radius, or as much of it as there is room for.
    pub fn fill_rounded_rect(
        &mut self,
        rect: WorldRect,
        radius: f32,
        color: Color,
    ) -> Result<(), RenderError> {
        self.stroke_rounded_rect(rect, radius, f32::INFINITY, color)
    }

    /// Draws a border of this width just inside such a rectangle.
    pub fn stroke_rounded_rect(
        &mut self,
        rect: WorldRect,
        radius: f32,
        width: f32,
        color: Color,
    ) -> Result<(), RenderError> {
        let (signed, size) = (rect.size(), WorldRect::between(rect.min, rect.max).size());
        let (start, room) =
            (WorldVector::new(signed.x.min(0.0), signed.y.min(0.0)), size.x.min(size.y) / 2.0);
        let radius = radius.max(0.0).min(room);
        self.shape(rect.min, color, |sketch| {
            let steps = if radius > 0.0 { sketch.sides_of_circle(radius).div_ceil(4) } else { 0 };
            // Counter-clockwise from the bottom left.
            let at = |point: usize, inset: f32| {
                let (corner, pull) =
                    (point / (steps + 1), if radius > 0.0 { radius.max(inset) } else { inset });
                let [x, y] = [
                    [pull, pull],
                    [size.x - pull, pull],
                    [size.x - pull, size.y - pull],
                    [pull, size.y - pull],
                ][corner];
                start + WorldVector::new(x, y) - spoke(point - corner, 4 * steps.max(1)) * (pull - inset)
            };
            if (signed.x + signed.y).is_finite() {
                sketch.border(4 * (steps + 1), room, width, at);
            }
        })
    }

    /// Fills a circle. It stays round at any zoom.
    pub fn fill_circle(&mut self, center: WorldPoint, radius: f32, color: Color) -> Result<(), RenderError> {
        self.stroke_circle(center, radius, f32::INFINITY, color)
    }

    /// Draws a border of this width just inside a circle.
    pub fn stroke_circle(
        &mut self,
        center: WorldPoint,
        radius: f32,
        width: f32,
        color: Color,
    ) -> Result<(), RenderError> {
        self.shape(center, color, |sketch| {
            let (sides, radius) = (sketch.sides_of_circle(radius), radius.max(0.0));
            sketch.border(sides, radius, width, |corner, inset| spoke(corner, sides) * (radius - inset));
        })
    }

    fn path(
        &mut self,
        points: &[WorldPoint],
        is_closed: bool,
        color: Color,
        draw: impl FnOnce(&mut Sketch),
    ) -> Result<(), RenderError> {
        let origin = points.first().copied().unwrap_or_default();
        self.shape(origin, color, |sketch| {
            sketch.trace(points, origin, is_closed);
            draw(sketch);
        })
    }

    fn shape(
        &mut self,
        origin: WorldPoint,
        color: Color,
        draw: impl FnOnce(&mut Sketch),
    ) -> Result<(), RenderError> {
        let (mut sketch, view) =
            (std::mem::take(&mut self.list.scratch.sketch), &self.list.settings[self.setting].view);
        sketch.zoom = self.style().scale.abs() * view[0].hypot(view[1]).max(view[4].hypot(view[5]));
        sketch.feather =
            if self.style().smooth_edges && self.pass().camera.is_some() { 0.5 / sketch.zoom } else { 0.0 };
        sketch.dots.clear();
        draw(&mut sketch);
        let drawn = self.emit_sketch(&sketch, origin, color);
        self.list.scratch.sketch = sketch;
        drawn
    }

    fn emit_sketch(&mut self, sketch: &Sketch, origin: WorldPoint, color: Color) -> Result<(), RenderError> {
        let blend =
            self.material_for(None).map_or(self.style().blend, |material| material.recipe().state().blend);
        let is_premultiplied = blend == Blend::PremultipliedAlpha;
        let [red, green, blue, alpha] =
            if is_premultiplied { color.premultiply() } else { color }.to_floats();
        // An effect's `uv` runs across the shape's box.
        let dots = sketch.dots.iter().take_while(|_| self.has_effect()).map(|dot| WorldPoint::ZERO + dot.0);
        let bounds = dots.map(|at| WorldRect::between(at, at)).reduce(WorldRect::union);
        let vertices = sketch.dots.iter().map(|&(WorldVector { x, y }, opacity)| {
            let uv =
                bounds.map_or([0.0; 2], |it| [(x - it.min.x) / it.size().x, (y - it.min.y) / it.size().y]);
            let dim = if is_premultiplied { opacity } else { 1.0 };
            Vertex { position: [x, y, 0.0], uv, color: [red * dim, green * dim, blue * dim, alpha * opacity] }
        });
        self.emit_mesh(Topology::Triangles, vertices, None, &Placement::at(origin))
    }
}

fn spoke(corner: usize, sides: usize) -> WorldVector {
    let (sin, cos) = (TAU * corner as f32 / sides as f32).sin_cos();
    WorldVector::new(cos, sin)
}
