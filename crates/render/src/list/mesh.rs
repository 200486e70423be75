use bytemuck::{Pod, Zeroable};
use sprigg_grid::WorldPoint;
use sprigg_material::{Blend, Topology, VertexLayout};
use sprigg_pixels::Color;

use super::{Kind, TextureRef};
use crate::shading::Shading;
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
    /// has another topology or no vertex colour; or if the style has an effect.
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
            if matches!(self.style().shading, Shading::Effect(_)) {
                return Err(RenderError::BadGeometry("an effect applies to frames, not to meshes or shapes"));
            }
            self.check_built_in()?;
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
        self.push_run(kind, texture, start..self.list.vertices.len(), transform.origin.y);
        Ok(())
    }
}
