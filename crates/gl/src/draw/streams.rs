use std::mem::offset_of;
use std::ops::Range;

use glow::HasContext;
use sprigg_render::backend::{Instance, Recording, Sprites};
use sprigg_render::{RenderError, Vertex};

use super::expanded::{Expanded, point_at_instances};
use crate::context::Gl;

const VALUE_ATTRIBUTE: u32 = 4;

/// The buffers that each frame fills anew, and the vertex arrays over them.
#[derive(Debug)]
pub(crate) struct Streams {
    instances: glow::Buffer,
    values: glow::Buffer,
    vertices: glow::Buffer,
    sprite_array: glow::VertexArray,
    vertex_array: glow::VertexArray,
    /// Only where instancing is slow.
    expanded: Option<Expanded>,
}

impl Streams {
    /// How many attributes an ordinary sprite gives.
    pub(super) const ATTRIBUTES: u32 = VALUE_ATTRIBUTE + 1;

    pub(crate) fn new(gl: &Gl) -> Result<Self, RenderError> {
        // SAFETY: each pointer is an offset into the buffer that is bound.
        unsafe {
            let buffer = || gl.create_buffer().map_err(RenderError::Driver);
            let array = || gl.create_vertex_array().map_err(RenderError::Driver);
            let streams = Self {
                instances: buffer()?,
                values: buffer()?,
                vertices: buffer()?,
                sprite_array: array()?,
                vertex_array: array()?,
                expanded: gl.is_llvmpipe.then(|| Expanded::new(gl)).transpose()?,
            };
            gl.bind_vertex_array(Some(streams.sprite_array));
            (0..VALUE_ATTRIBUTE).for_each(|attribute| gl.enable_vertex_attrib_array(attribute));
            (0..=VALUE_ATTRIBUTE).for_each(|attribute| gl.vertex_attrib_divisor(attribute, 1));

            gl.bind_vertex_array(Some(streams.vertex_array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(streams.vertices));
            let fields = [
                (3, offset_of!(Vertex, position)),
                (2, offset_of!(Vertex, uv)),
                (4, offset_of!(Vertex, color)),
            ];
            for (attribute, (floats, offset)) in (0..).zip(fields) {
                gl.enable_vertex_attrib_array(attribute);
                gl.vertex_attrib_pointer_f32(
                    attribute,
                    floats,
                    glow::FLOAT,
                    false,
                    size_of::<Vertex>() as i32,
                    offset as i32,
                );
            }
            Ok(streams)
        }
    }

    /// Sends a whole frame, and gives its size in bytes.
    pub(super) fn upload(&self, gl: &Gl, recording: Recording<'_>) -> Result<usize, RenderError> {
        let streams: [(_, &[u8]); 3] = [
            (self.instances, bytemuck::cast_slice(recording.instances())),
            (self.values, bytemuck::cast_slice(recording.values())),
            (self.vertices, bytemuck::cast_slice(recording.vertices())),
        ];
        let total = streams.iter().map(|(_, bytes)| bytes.len()).sum();
        // Every size and offset from here on then fits the `i32` that OpenGL takes.
        if i32::try_from(total).is_err() {
            return Err(RenderError::Driver("a frame's instances and vertices must fit in 2 GiB".into()));
        }
        for (buffer, bytes) in streams.into_iter().filter(|(_, bytes)| !bytes.is_empty()) {
            // SAFETY: glow passes the slice with its length. New storage spares a wait for the last frame.
            unsafe {
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
            }
        }
        Ok(total)
    }

    /// Draws instances of the recording last uploaded, with their values if they have an effect.
    pub(super) fn draw_instances(&mut self, gl: &Gl, sprites: &Sprites<'_>, all: &[Instance]) {
        let (instances, first_value) =
            (&sprites.instances, sprites.effect.as_ref().map(|used| used.first_value));
        if let (Some(expanded), None, 0) = (&mut self.expanded, first_value, sprites.triangles)
            && instances.len() >= Expanded::FEWEST
        {
            return expanded.draw(gl, &all[instances.clone()]);
        }
        let (mode, vertices) = match sprites.triangles {
            0 => (glow::TRIANGLE_STRIP, 4),
            // Any quads among them take two.
            triangles => (glow::TRIANGLES, 3 * triangles.max(2) as i32),
        };
        // SAFETY: each pointer is an offset into the bound buffer, which holds the recording's ranges.
        // They move with each batch because neither dialect has a base instance.
        unsafe {
            gl.bind_vertex_array(Some(self.sprite_array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.instances));
            point_at_instances(gl, instances.start);
            if let Some(first) = first_value {
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.values));
                gl.vertex_attrib_pointer_f32(
                    VALUE_ATTRIBUTE,
                    4,
                    glow::FLOAT,
                    false,
                    0,
                    (first * size_of::<[f32; 4]>()) as i32,
                );
                gl.enable_vertex_attrib_array(VALUE_ATTRIBUTE);
            }
            gl.draw_arrays_instanced(mode, 0, vertices, instances.len() as i32);
            if first_value.is_some() {
                gl.disable_vertex_attrib_array(VALUE_ATTRIBUTE);
            }
        }
    }

    /// Draws vertices of the recording last uploaded.
    pub(super) fn draw_vertices(&self, gl: &Gl, mode: u32, vertices: &Range<usize>) {
        // SAFETY: the buffer holds the recording's ranges.
        unsafe {
            gl.bind_vertex_array(Some(self.vertex_array));
            gl.draw_arrays(mode, vertices.start as i32, vertices.len() as i32);
        }
    }

    pub(crate) fn delete(self, gl: &Gl) {
        if let Some(expanded) = self.expanded {
            expanded.delete(gl);
        }
        // SAFETY: `self` is consumed, so the names are never used again.
        unsafe {
            gl.delete_vertex_array(self.sprite_array);
            gl.delete_vertex_array(self.vertex_array);
            for buffer in [self.instances, self.values, self.vertices] {
                gl.delete_buffer(buffer);
            }
        }
    }
}
