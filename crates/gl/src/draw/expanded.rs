use glow::HasContext;
use sprigg_render::RenderError;
use sprigg_render::backend::Instance;
use sprigg_shader::BuiltIn;

use super::buffers::point;
use crate::context::Gl;

/// How many quads go in one call. Their corners then stay in the processor's cache.
const CHUNK: usize = 1024;

/// Draws quads without instancing, by giving each corner a copy of its instance. Mesa's software
/// rasteriser starts its whole pipeline afresh for each instance, which costs far more than the copies.
#[derive(Debug)]
pub(super) struct Expanded {
    array: glow::VertexArray,
    buffer: glow::Buffer,
    indices: glow::Buffer,
    corners: Vec<[Instance; 4]>,
}

impl Expanded {
    /// For fewer quads than this, filling a buffer costs more than it saves.
    pub(super) const FEWEST: usize = 8;

    pub(super) fn new(gl: &Gl) -> Result<Self, RenderError> {
        // The triangles that a strip of four makes.
        let order: Vec<_> =
            (0..CHUNK as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner)).collect();
        // SAFETY: glow passes the slice with its length, and the attributes' buffer is bound.
        unsafe {
            let buffer = || gl.create_buffer().map_err(RenderError::Driver);
            let array = gl.create_vertex_array().map_err(RenderError::Driver)?;
            let (buffer, indices) = (buffer()?, buffer()?);
            gl.bind_vertex_array(Some(array));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices));
            gl.buffer_data_u8_slice(
                glow::ELEMENT_ARRAY_BUFFER,
                bytemuck::cast_slice(&order),
                glow::STATIC_DRAW,
            );
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            (0..4).for_each(|attribute| gl.enable_vertex_attrib_array(attribute));
            point(gl, &BuiltIn::Sprites.inputs()[0], 0);
            Ok(Self { array, buffer, indices, corners: Vec::with_capacity(CHUNK) })
        }
    }

    pub(super) fn draw(&mut self, gl: &Gl, instances: &[Instance]) {
        for chunk in instances.chunks(CHUNK) {
            self.corners.clear();
            self.corners.extend(chunk.iter().map(|&instance| [instance; 4]));
            // SAFETY: the indices drawn name only the corners just sent.
            unsafe {
                gl.bind_vertex_array(Some(self.array));
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer));
                gl.buffer_data_u8_slice(
                    glow::ARRAY_BUFFER,
                    bytemuck::cast_slice(&self.corners),
                    glow::STREAM_DRAW,
                );
                gl.draw_elements(glow::TRIANGLES, 6 * chunk.len() as i32, glow::UNSIGNED_SHORT, 0);
            }
        }
    }

    pub(super) fn delete(self, gl: &Gl) {
        // SAFETY: `self` is consumed, so the names are never used again.
        unsafe {
            gl.delete_vertex_array(self.array);
            gl.delete_buffer(self.buffer);
            gl.delete_buffer(self.indices);
        }
    }
}
