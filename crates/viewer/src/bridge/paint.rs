//! Draws egui's meshes with sprigg.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::epaint::{ImageDelta, Primitive};
use egui::{ClippedPrimitive, ImageData, Mesh, PaintCallback, Pos2, Rect, Shape, TextureFilter, TextureId};
use sprigg::grid::{PixelPoint, PixelSize, WorldPoint, WorldRect};
use sprigg::material::{Blend, Sampling, Topology};
use sprigg::pixels::{Color, Image};
use sprigg::render::{Backend, Camera, DrawList, Painter, Pass, RenderError, Style, Texture, Vertex};

type Draw = dyn Fn(&mut Painter<'_>, WorldRect) -> Result<(), RenderError> + Send + Sync;

/// A drawing of sprigg's among egui's shapes. It is given its rectangle, in a world of physical pixels.
pub(crate) struct Inset(Box<Draw>);

impl Inset {
    pub(crate) fn shape(
        rect: Rect,
        draw: impl Fn(&mut Painter<'_>, WorldRect) -> Result<(), RenderError> + Send + Sync + 'static,
    ) -> Shape {
        Shape::Callback(PaintCallback { rect, callback: Arc::new(Self(Box::new(draw))) })
    }
}

/// egui's textures hold premultiplied colour, and lie top row first in the images that they are made from.
#[derive(Default)]
pub(crate) struct Paint {
    textures: BTreeMap<TextureId, Texture>,
    vertices: Vec<Vertex>,
}

impl Paint {
    /// Adds a pass to `list`, for an output of `size`.
    pub(crate) fn record(
        &mut self,
        context: &egui::Context,
        mut output: egui::FullOutput,
        size: PixelSize,
        list: &mut DrawList,
        backend: &mut dyn Backend,
    ) -> Result<(), RenderError> {
        let changes: BTreeMap<_, _> = std::mem::take(&mut output.textures_delta.set).into_iter().collect();
        let freed = std::mem::take(&mut output.textures_delta.free);
        for (id, changes) in changes {
            changes.iter().try_for_each(|change| self.change(id, change, backend))?;
        }
        let (camera, scale) = (Camera::new(size), output.pixels_per_point);
        let world = |at: Pos2| WorldPoint::new(at.x * scale, size.height as f32 - at.y * scale);
        let area = |rect: Rect| WorldRect { min: world(rect.left_bottom()), max: world(rect.right_top()) };
        let screen = Rect::from_min_max(Pos2::ZERO, Pos2::new(size.width as f32, size.height as f32) / scale);
        let style = Style::new().blend(Blend::PremultipliedAlpha);
        let mut painter = list.pass(Pass::new(&camera));
        for ClippedPrimitive { clip_rect, primitive } in context.tessellate(output.shapes, scale) {
            let clip = clip_rect.intersect(screen);
            if !clip.is_positive() {
                continue;
            }
            let mut painter = painter.scissored(camera.scissor(area(clip))?);
            match primitive {
                Primitive::Mesh(mesh) => self.mesh(&mesh, world, &mut painter.styled(&style)?)?,
                Primitive::Callback(PaintCallback { rect, callback }) => {
                    if let Some(Inset(draw)) = callback.downcast_ref() {
                        // The canvas draws the same art, and says why if it cannot.
                        let _ = draw(&mut painter, area(rect));
                    }
                }
                // This cuts a hole for another program's view, and the viewer embeds none.
                Primitive::Clear(_) => {}
            }
        }
        self.textures.retain(|id, _| !freed.contains(id));
        Ok(())
    }

    fn change(
        &mut self,
        id: TextureId,
        change: &ImageDelta,
        backend: &mut dyn Backend,
    ) -> Result<(), RenderError> {
        let ImageData::Color(source) = &change.image;
        let size = PixelSize::new(source.width() as u32, source.height() as u32);
        let image = Image::from_fn(size, |at| Color::from(source[(at.x as usize, at.y as usize)].to_array()));
        if let Some(([x, y], texture)) = change.pos.zip(self.textures.get(&id)) {
            return backend.write_texture(texture, PixelPoint::new(x as u32, y as u32), &image);
        }
        let is_crisp = change.options.magnification == TextureFilter::Nearest;
        let sampling = if is_crisp { Sampling::CRISP } else { Sampling::LINEAR };
        self.textures.insert(id, backend.create_texture(&image, sampling)?);
        Ok(())
    }

    fn mesh(
        &mut self,
        mesh: &Mesh,
        world: impl Fn(Pos2) -> WorldPoint,
        painter: &mut Painter<'_>,
    ) -> Result<(), RenderError> {
        let corner = |index: &u32| &mesh.vertices[*index as usize];
        // Most of the area is plain colour, which the CPU fills far faster without a texture.
        let is_plain = |triangle: &[u32; 3]| {
            mesh.texture_id == TextureId::default()
                && triangle.iter().all(|index| corner(index).uv == egui::epaint::WHITE_UV)
        };
        for run in mesh.indices.as_chunks().0.chunk_by(|a, b| is_plain(a) == is_plain(b)) {
            self.vertices.clear();
            self.vertices.extend(run.as_flattened().iter().map(corner).map(|vertex| {
                Vertex::new(world(vertex.pos), vertex.color.to_array().into())
                    .with_uv(vertex.uv.x, 1.0 - vertex.uv.y)
            }));
            let texture = self.textures.get(&mesh.texture_id).filter(|_| !is_plain(&run[0]));
            painter.mesh(Topology::Triangles, &self.vertices, texture, WorldPoint::ZERO)?;
        }
        Ok(())
    }
}
