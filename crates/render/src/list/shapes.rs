//! Lines, rectangles and circles. Neighbouring ones share a draw call.

use std::f32::consts::{PI, TAU};

use sprigg_grid::{WorldPoint, WorldRect, WorldVector};
use sprigg_material::{Blend, Topology};
use sprigg_pixels::Color;

use super::Vertex;
use crate::{Painter, Placement, RenderError};

impl Painter<'_> {
    /// Draws a line of this width, cut square at its ends.
    ///
    /// # Errors
    /// If the style has an effect, or a material that does not take coloured triangles.
    pub fn line(
        &mut self,
        from: WorldPoint,
        to: WorldPoint,
        width: f32,
        color: Color,
    ) -> Result<(), RenderError> {
        let along = to - from;
        let side = WorldVector::new(-along.y, along.x) * (width / 2.0 / along.length().max(1e-12));
        self.shape(from, quad([-side, along - side, along + side, side]), color)
    }

    /// Fills a rectangle.
    ///
    /// # Errors
    /// As for [`line`](Self::line).
    pub fn fill_rect(&mut self, rect: WorldRect, color: Color) -> Result<(), RenderError> {
        self.shape(rect.min, quad(corners(rect.size(), 0.0)), color)
    }

    /// Draws a border of this width just inside a rectangle. No pixel is covered twice.
    ///
    /// # Errors
    /// As for [`line`](Self::line).
    pub fn stroke_rect(&mut self, rect: WorldRect, width: f32, color: Color) -> Result<(), RenderError> {
        let size = rect.size();
        // With no width, the one side that is finite vanishes with the rest.
        let room = if size.x.is_finite() && size.y.is_finite() { size.x.min(size.y) / 2.0 } else { 0.0 };
        let (outer, inner) = (corners(size, 0.0), corners(size, width.max(0.0).min(room.max(0.0))));
        self.shape(rect.min, ring(4, |corner| (outer[corner], inner[corner])), color)
    }

    /// Fills a circle. It stays round at any zoom.
    ///
    /// # Errors
    /// As for [`line`](Self::line).
    pub fn fill_circle(&mut self, center: WorldPoint, radius: f32, color: Color) -> Result<(), RenderError> {
        let sides = self.sides_of_circle(radius);
        let rim = move |corner: usize| spoke(corner % sides, sides) * radius.max(0.0);
        self.shape(
            center,
            (0..sides).flat_map(|corner| [WorldVector::ZERO, rim(corner), rim(corner + 1)]),
            color,
        )
    }

    /// Draws a border of this width just inside a circle.
    ///
    /// # Errors
    /// As for [`line`](Self::line).
    pub fn stroke_circle(
        &mut self,
        center: WorldPoint,
        radius: f32,
        width: f32,
        color: Color,
    ) -> Result<(), RenderError> {
        let sides = self.sides_of_circle(radius);
        let (outer, inner) = (radius.max(0.0), (radius - width.max(0.0)).max(0.0));
        self.shape(
            center,
            ring(sides, |corner| (spoke(corner, sides) * outer, spoke(corner, sides) * inner)),
            color,
        )
    }

    fn shape(
        &mut self,
        origin: WorldPoint,
        triangles: impl IntoIterator<Item = WorldVector>,
        color: Color,
    ) -> Result<(), RenderError> {
        let blend =
            self.material_for(None).map_or(self.style().blend, |material| material.recipe().state().blend);
        let color = if blend == Blend::PremultipliedAlpha { color.premultiply() } else { color };
        let vertices = triangles.into_iter().map(|offset| Vertex::new(WorldPoint::ZERO + offset, color));
        self.emit_mesh(Topology::Triangles, vertices, None, &Placement::at(origin))
    }

    /// Enough that no side strays a tenth of a pixel from the true circle.
    fn sides_of_circle(&self, radius: f32) -> usize {
        let view = &self.list.settings[self.setting].view;
        let pixels = radius * self.style().scale.abs() * view[0].hypot(view[1]).max(view[4].hypot(view[5]));
        // A side of a regular n-gon strays by about r (π / n)² / 2.
        ((PI * (pixels / 0.2).sqrt()).ceil() as usize).clamp(16, 1024)
    }
}

fn spoke(corner: usize, sides: usize) -> WorldVector {
    let (sin, cos) = (TAU * corner as f32 / sides as f32).sin_cos();
    WorldVector::new(cos, sin)
}

/// Counter-clockwise from the bottom left.
fn corners(size: WorldVector, inset: f32) -> [WorldVector; 4] {
    let (right, top) = (size.x - inset, size.y - inset);
    [[inset, inset], [right, inset], [right, top], [inset, top]].map(WorldVector::from)
}

fn quad(corners: [WorldVector; 4]) -> [WorldVector; 6] {
    [0, 1, 2, 0, 2, 3].map(|corner| corners[corner])
}

/// The band between two closed outlines, given the outer and inner point of each corner.
fn ring(
    corners: usize,
    corner: impl Fn(usize) -> (WorldVector, WorldVector),
) -> impl Iterator<Item = WorldVector> {
    (0..corners).flat_map(move |index| {
        let ((outer, inner), (next_outer, next_inner)) = (corner(index), corner((index + 1) % corners));
        quad([outer, next_outer, next_inner, inner])
    })
}
