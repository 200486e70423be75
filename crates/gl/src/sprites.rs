use std::mem::offset_of;

use glow::HasContext;
use sprigg_grid::PixelSize;
use sprigg_material::Filter;
use sprigg_render::RenderError;
use sprigg_render::backend::{Instance, RecordedPass, SpriteBatch};

use crate::context::Gl;
use crate::program;

pub(crate) const IMAGE_UNIT: u32 = 0;
pub(crate) const FRAMES_UNIT: u32 = 1;

/// Pixels by which nearest-sampled quads move up and left. An odd-sized sprite about its centre
/// would otherwise put every texel border on a pixel centre, and rounding would pick the texels.
const NUDGE: f32 = 1.0 / 64.0;

/// Draws instanced quads.
#[derive(Debug)]
pub(crate) struct SpritePipeline {
    program: glow::Program,
    vertex_array: glow::VertexArray,
    instances: glow::Buffer,
    projection: Option<glow::UniformLocation>,
    view: Option<glow::UniformLocation>,
    image_size: Option<glow::UniformLocation>,
    nudge: Option<glow::UniformLocation>,
}

impl SpritePipeline {
    pub(crate) fn new(gl: &Gl) -> Result<Self, RenderError> {
        let program = program::link_built_in(
            gl,
            include_str!("shaders/sprite.vert"),
            include_str!("shaders/sprite.frag"),
        )?;
        // SAFETY: no memory of ours is involved.
        unsafe {
            let location = |name| gl.get_uniform_location(program, name);
            gl.use_program(Some(program));
            gl.uniform_1_i32(location("u_image").as_ref(), IMAGE_UNIT as i32);
            gl.uniform_1_i32(location("u_frames").as_ref(), FRAMES_UNIT as i32);
            let vertex_array = gl.create_vertex_array().map_err(RenderError::Driver)?;
            gl.bind_vertex_array(Some(vertex_array));
            for attribute in 0..4 {
                gl.enable_vertex_attrib_array(attribute);
                gl.vertex_attrib_divisor(attribute, 1);
            }
            Ok(Self {
                program,
                vertex_array,
                instances: gl.create_buffer().map_err(RenderError::Driver)?,
                projection: location("u_projection"),
                view: location("u_view"),
                image_size: location("u_image_size"),
                nudge: location("u_nudge"),
            })
        }
    }

    pub(crate) fn upload(&self, gl: &Gl, instances: &[Instance]) {
        // SAFETY: glow passes the slice with its length. New storage spares a wait for the last frame.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.instances));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(instances), glow::STREAM_DRAW);
        }
    }

    pub(crate) fn begin(&self, gl: &Gl, pass: &RecordedPass<'_>) {
        // SAFETY: each matrix is sixteen floats.
        unsafe {
            gl.use_program(Some(self.program));
            gl.bind_vertex_array(Some(self.vertex_array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.instances));
            gl.uniform_matrix_4_f32_slice(self.projection.as_ref(), false, pass.projection());
            gl.uniform_matrix_4_f32_slice(self.view.as_ref(), false, pass.view());
            gl.enable(glow::BLEND);
            gl.blend_func_separate(
                glow::SRC_ALPHA,
                glow::ONE_MINUS_SRC_ALPHA,
                glow::ONE,
                glow::ONE_MINUS_SRC_ALPHA,
            );
        }
    }

    /// Draws a batch of the list last uploaded, whose texture is bound.
    pub(crate) fn draw(
        &self,
        gl: &Gl,
        batch: &SpriteBatch<'_>,
        output: PixelSize,
    ) -> Result<(), RenderError> {
        const STRIDE: i32 = size_of::<Instance>() as i32;
        if i32::try_from(batch.instances.end * size_of::<Instance>()).is_err() {
            return Err(RenderError::Driver("a frame's instances must fit in 2 GiB".into()));
        }
        let at = |field: usize| (batch.instances.start * size_of::<Instance>() + field) as i32;
        let size = batch.texture.size();
        let nudge = if batch.texture.sampling().magnification == Filter::Nearest { 2.0 * NUDGE } else { 0.0 };
        // SAFETY: the pointers are offsets into the bound buffer, which holds the batch's range.
        // They move with each batch because neither dialect has a base instance.
        unsafe {
            gl.uniform_2_f32(self.image_size.as_ref(), size.width as f32, size.height as f32);
            gl.uniform_2_f32(self.nudge.as_ref(), -nudge / output.width as f32, nudge / output.height as f32);
            gl.vertex_attrib_pointer_f32(0, 4, glow::FLOAT, false, STRIDE, at(offset_of!(Instance, axes)));
            gl.vertex_attrib_pointer_f32(
                1,
                2,
                glow::FLOAT,
                false,
                STRIDE,
                at(offset_of!(Instance, position)),
            );
            gl.vertex_attrib_pointer_i32(2, 1, glow::UNSIGNED_INT, STRIDE, at(offset_of!(Instance, frame)));
            gl.vertex_attrib_pointer_f32(
                3,
                4,
                glow::UNSIGNED_BYTE,
                true,
                STRIDE,
                at(offset_of!(Instance, tint)),
            );
            gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, batch.instances.len() as i32);
        }
        Ok(())
    }

    pub(crate) fn delete(self, gl: &Gl) {
        // SAFETY: `self` is consumed, so the names are never used again.
        unsafe {
            gl.use_program(None);
            gl.delete_program(self.program);
            gl.delete_vertex_array(self.vertex_array);
            gl.delete_buffer(self.instances);
        }
    }
}
