use bytemuck::{Pod, Zeroable};
use sprigg_grid::WorldPoint;
use sprigg_material::{Blend, Topology, VertexLayout};
use sprigg_pixels::Color;

use super::{Kind, TextureRef};
use crate::backend::{FrameQuad, Instance};
use crate::{Painter, Placement, RenderError, Texture};

/// A corner of your own triangles: nine packed floats, the manifest layout `position3_uv2_color4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is, before the draw's placement.
    pub position: [f32; 3],
    /// The place in the texture: u = 0 at its left edge, and v = 1 at its **top**.
    pub uv: [f32; 2],
    /// What multiplies the texel, from 0 to 1. Alpha is straight, except under
    /// [`Blend::PremultipliedAlpha`].
    pub color: [f32; 4],
}

impl Vertex {
    /// A vertex with z = 0 and no texture coordinates.
    pub fn new(position: impl Into<WorldPoint>, color: Color) -> Self {
        let WorldPoint { x, y } = position.into();
        Self { position: [x, y, 0.0], uv: [0.0; 2], color: color.to_floats() }
    }

    /// The same vertex with texture coordinates.
    #[must_use]
    pub const fn with_uv(self, u: f32, v: f32) -> Self {
        Self { uv: [u, v], ..self }
    }
}

impl Painter<'_> {
    /// Draws your own triangles, in their vertices' colours times the texture, if there is one.
    ///
    /// # Errors
    /// If there are too few vertices, or triangles do not come in threes; if the style's material
    /// has another topology or no vertex colour; or if the painter has a look.
    pub fn mesh(
        &mut self,
        topology: Topology,
        vertices: &[Vertex],
        texture: Option<&Texture>,
        placement: impl Into<Placement>,
    ) -> Result<(), RenderError> {
        let is_strip = topology == Topology::TriangleStrip;
        if vertices.len() < 3 || !(is_strip || vertices.len().is_multiple_of(3)) {
            return Err(RenderError::BadGeometry(
                "a mesh needs three or more vertices, in threes unless it is a strip",
            ));
        }
        let placement = placement.into();
        self.group(|painter| {
            let texture = texture.map(|texture| painter.list.keep(texture));
            if is_strip && painter.material_for(None).is_none() {
                // As triangles, strips share a call with their neighbours.
                let triangles = vertices.windows(3).flatten().copied();
                painter.emit_mesh(Topology::Triangles, triangles, texture, &placement)
            } else {
                painter.emit_mesh(topology, vertices.iter().copied(), texture, &placement)
            }
        })
    }

    pub(super) fn emit_mesh(
        &mut self,
        topology: Topology,
        vertices: impl Iterator<Item = Vertex>,
        texture: Option<TextureRef>,
        placement: &Placement,
    ) -> Result<(), RenderError> {
        self.list.runs.close();
        let (start, transform, tint) =
            (self.list.vertices.len(), placement.transform(), placement.tint.to_floats());
        let vertices = vertices
            .map(|vertex| Vertex { color: [0, 1, 2, 3].map(|n| vertex.color[n] * tint[n]), ..vertex });
        let (kind, texture) = if let Some(material) = self.material_for(None) {
            if (material.recipe().layout(), material.recipe().topology())
                != (VertexLayout::PositionUvColor, topology)
            {
                return Err(RenderError::BadGeometry(
                    "a mesh's material needs vertex colours and the mesh's topology",
                ));
            }
            let kind = self.resolve_packet(material.clone(), texture, placement)?;
            self.list.vertices.extend(vertices);
            (kind, None)
        } else {
            if self.is_portable() {
                return Err(RenderError::BadGeometry(
                    "a look applies to pictures and text, not to meshes or shapes",
                ));
            }
            self.check_built_in()?;
            if self.has_effect() {
                return self.emit_shaded(vertices, texture, placement);
            }
            let (scale, alpha, blend) = (self.style().scale, self.style().alpha, self.style().blend);
            let from_target = texture.is_some_and(|texture| self.list.texture(texture).is_premultiplied());
            self.list.vertices.extend(vertices.map(|Vertex { position, uv, color: [r, g, b, a] }| {
                let [x, y, z] = position.map(|coordinate| coordinate * scale);
                let placed = transform.point(WorldPoint::new(x, y));
                // Where colour is premultiplied, whatever lowers its alpha must dim it too.
                let dim = match blend {
                    Blend::PremultipliedAlpha => tint[3] * alpha,
                    _ if from_target => a * alpha,
                    _ => 1.0,
                };
                Vertex {
                    position: [placed.x, placed.y, z],
                    uv,
                    color: [r * dim, g * dim, b * dim, a * alpha],
                }
            }));
            (Kind::Triangles, texture)
        };
        if start < self.list.vertices.len() {
            self.push_run(kind, texture, start..self.list.vertices.len(), transform.origin.y);
        }
        Ok(())
    }

    /// Makes an instance of each triangle, so that an effect's one program draws sprites and meshes alike.
    fn emit_shaded(
        &mut self,
        vertices: impl Iterator<Item = Vertex>,
        texture: Option<TextureRef>,
        placement: &Placement,
    ) -> Result<(), RenderError> {
        let (first, transform) = (self.list.next_quad(), placement.transform());
        let (scale, is_premultiplied) = (self.style().scale, self.style().blend == Blend::PremultipliedAlpha);
        let (list, fade) = (&mut *self.list, placement.tint.to_floats()[3]);
        list.quads.extend(vertices.map(|Vertex { position, uv: [u, v], color: [r, g, b, a] }| {
            let [x, y, z] = position.map(|coordinate| coordinate * scale);
            let (placed, dim) = (
                transform.point(WorldPoint::new(x, y)),
                if is_premultiplied && a > 0.0 { a / fade } else { 1.0 },
            );
            FrameQuad {
                position: [placed.x, placed.y, z, 0.0],
                texels: [u, v, 0.0, 0.0],
                local: [r / dim, g / dim, b / dim, a],
            }
        }));
        list.check_room(0)
            .inspect_err(|_| list.quads.truncate(first - list.snapshot.frame_count as usize))?;
        let (start, first_value) = (list.runs.instances.len(), list.runs.values.len());
        for quad in (first..list.next_quad()).step_by(3) {
            list.runs.instances.push(Instance::new(
                Instance::frame_of(quad, Instance::TRIANGLE),
                &Placement::at(WorldPoint::ZERO).tint(Color::CLEAR),
            ));
            list.runs.values.push(placement.value);
        }
        let texture = texture.unwrap_or_else(|| list.keep_dot(0));
        let range = start..list.runs.instances.len();
        if !range.is_empty() {
            self.push_run(Kind::EffectSprites(first_value), Some(texture), range, transform.origin.y);
        }
        Ok(())
    }
}
