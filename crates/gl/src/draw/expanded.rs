use std::mem::offset_of;

use glow::HasContext;
use sprigg_render::RenderError;
use sprigg_render::backend::Instance;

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
            point_at_instances(gl, 0);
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

/// Points the bound vertex array's first four attributes at instances, from number `first`.
///
/// # Safety
/// An array buffer is bound, so that the pointers are offsets into it.
pub(super) unsafe fn point_at_instances(gl: &Gl, first: usize) {
    const STRIDE: i32 = size_of::<Instance>() as i32;
    let at = |field: usize| (first * size_of::<Instance>() + field) as i32;
    // SAFETY: as the caller promises.
    unsafe {
        gl.vertex_attrib_pointer_f32(0, 4, glow::FLOAT, false, STRIDE, at(offset_of!(Instance, axes)));
        gl.vertex_attrib_pointer_f32(1, 2, glow::FLOAT, false, STRIDE, at(offset_of!(Instance, position)));
        gl.vertex_attrib_pointer_i32(2, 1, glow::UNSIGNED_INT, STRIDE, at(offset_of!(Instance, frame)));
        gl.vertex_attrib_pointer_f32(3, 4, glow::UNSIGNED_BYTE, true, STRIDE, at(offset_of!(Instance, tint)));
    }
}
