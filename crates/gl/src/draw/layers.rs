//! Draws retained layers, keeping a copy of each for as long as it lives.

use glow::HasContext;
use sprigg_render::backend::{LayerSprites, Sprites};
use sprigg_render::{RenderError, Value};

use super::layer_copy::{ATTRIBUTES, LayerCopy};
use super::{BuiltIn, IMAGE_UNIT, Streams};
use crate::context::Gl;

#[derive(Debug)]
pub(crate) struct Layers {
    array: glow::VertexArray,
    copies: Vec<LayerCopy>,
}

impl Layers {
    pub(crate) fn new(gl: &Gl) -> Result<Self, RenderError> {
        // SAFETY: no memory of ours is involved.
        unsafe {
            let array = gl.create_vertex_array().map_err(RenderError::Driver)?;
            gl.bind_vertex_array(Some(array));
            for location in 0..ATTRIBUTES.len() as u32 {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_divisor(location, 1);
            }
            Ok(Self { array, copies: Vec::new() })
        }
    }

    /// If the program in use can draw layers, gives their table a unit that a batch's images do not use.
    /// An effect needs that even with no layer, since samplers of two types may not share a unit.
    pub(super) fn choose_unit(gl: &Gl, program: &BuiltIn, sprites: &Sprites<'_>) -> Option<u32> {
        let rows = program.uniforms.rows.as_ref()?;
        let uniforms = sprites.effect.iter().flat_map(|effect| effect.uniforms);
        let used = uniforms.fold(1_u32 << IMAGE_UNIT, |used, uniform| match &uniform.value {
            Value::Image(image) => used | 1 << image.unit,
            _ => used,
        });
        let unit = used.trailing_ones();
        // SAFETY: no memory of ours is involved.
        unsafe { gl.uniform_1_i32(Some(rows), unit as i32) };
        Some(unit)
    }

    /// For an effect on ordinary sprites. It reads nothing of a layer's, but WebGL refuses the draw unless the
    /// table's unit and the layer's attributes hold nothing of another type.
    pub(super) fn stand_aside(gl: &Gl, unit: u32) {
        // SAFETY: no memory of ours is involved.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, None);
            for location in Streams::ATTRIBUTES..ATTRIBUTES.len() as u32 {
                gl.vertex_attrib_4_u32(location, 0, 0, 0, 0);
            }
        }
    }

    /// Draws with `program`, which must be in use, and gives the number of bytes that it had to send.
    pub(super) fn draw(
        &mut self,
        gl: &Gl,
        program: &BuiltIn,
        batch: &LayerSprites<'_>,
        unit: u32,
    ) -> Result<usize, RenderError> {
        let known = self.copies.iter().position(|copy| copy.contents.mirrors(batch));
        if known.is_none() {
            self.copies.push(LayerCopy::new(gl, batch)?);
        }
        let index = known.unwrap_or(self.copies.len() - 1);
        let bytes = self.copies[index].update(gl, batch, unit)?;
        // SAFETY: no memory of ours is involved.
        unsafe {
            gl.bind_vertex_array(Some(self.array));
            gl.uniform_1_f32(program.uniforms.layer_scale.as_ref(), batch.scale);
            gl.uniform_3_u32(
                program.uniforms.clock.as_ref(),
                batch.clock as u32,
                (batch.clock >> 32) as u32,
                1,
            );
            LayerCopy::draw(gl, &batch.sprites.instances);
            // An effect's next draw may be of ordinary sprites.
            gl.uniform_3_u32(program.uniforms.clock.as_ref(), 0, 0, 0);
        }
        Ok(bytes)
    }

    /// Frees the copies of layers that have gone.
    pub(crate) fn collect(&mut self, gl: &Gl) {
        self.copies.extract_if(.., |copy| copy.contents.is_orphaned()).for_each(|copy| copy.delete(gl));
    }

    pub(crate) fn delete(self, gl: &Gl) {
        self.copies.into_iter().for_each(|copy| copy.delete(gl));
        // SAFETY: `self` is consumed, so the name is never used again.
        unsafe { gl.delete_vertex_array(self.array) };
    }
}
