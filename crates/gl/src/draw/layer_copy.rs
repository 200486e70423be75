//! One retained layer on the GPU: its instances in a buffer, and its table in a texture.

use std::mem::offset_of;
use std::ops::Range;

use glow::{HasContext, PixelUnpackData};
use sprigg_render::RenderError;
use sprigg_render::backend::{LayerInstance, LayerMirror, LayerRow, LayerSprites};

use crate::context::Gl;

/// `layer.glsl` has the same two numbers.
const ROWS_PER_LINE: usize = 1024;
const TEXELS_PER_ROW: usize = 2;
const STRIDE: usize = size_of::<LayerInstance>();

/// The size, type and offset of the attribute at each location.
pub(super) const ATTRIBUTES: [(i32, u32, usize); 7] = [
    (4, glow::FLOAT, offset_of!(LayerInstance, axes)),
    (2, glow::FLOAT, offset_of!(LayerInstance, position)),
    (1, glow::UNSIGNED_INT, offset_of!(LayerInstance, cue)),
    (4, glow::UNSIGNED_BYTE, offset_of!(LayerInstance, tint)),
    (4, glow::FLOAT, offset_of!(LayerInstance, value)),
    (4, glow::UNSIGNED_INT, offset_of!(LayerInstance, since)),
    (1, glow::UNSIGNED_INT, offset_of!(LayerInstance, speed)),
];

#[derive(Debug)]
pub(super) struct LayerCopy {
    pub(super) contents: LayerMirror,
    buffer: Option<glow::Buffer>,
    /// How many instances the buffer has room for.
    room: usize,
    texture: glow::Texture,
    lines: usize,
}

impl LayerCopy {
    pub(super) fn new(gl: &Gl, batch: &LayerSprites<'_>) -> Result<Self, RenderError> {
        // SAFETY: no memory of ours is involved.
        let texture = unsafe { gl.create_texture() }.map_err(RenderError::Driver)?;
        Ok(Self { contents: LayerMirror::new(batch), buffer: None, room: 0, texture, lines: 0 })
    }

    /// Binds the buffer and, to `unit`, the texture. Sends what has changed, and gives the size of that in bytes.
    /// Transfers must have been reset.
    pub(super) fn update(
        &mut self,
        gl: &Gl,
        batch: &LayerSprites<'_>,
        unit: u32,
    ) -> Result<usize, RenderError> {
        if batch.instance_room() > self.room {
            self.grow_buffer(gl, batch.instance_room())?;
        }
        // SAFETY: no memory of ours is involved.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, self.buffer);
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.texture));
        }
        if batch.row_room() > self.lines * ROWS_PER_LINE {
            self.grow_texture(gl, batch.row_room())?;
        }
        let (mut instance_bytes, mut row_bytes) = (0, 0);
        self.contents.update(
            batch,
            |start, instances| {
                let (at, bytes) = ((start * STRIDE) as i32, bytemuck::cast_slice(instances));
                // SAFETY: glow passes the slice with its length.
                unsafe { gl.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, at, bytes) };
                instance_bytes += bytes.len();
            },
            |start, rows| {
                write_rows(gl, start, rows);
                row_bytes += size_of_val(rows);
            },
        );
        Ok(instance_bytes + row_bytes)
    }

    /// Draws instances of the copy last updated, through the vertex array that is bound.
    pub(super) fn draw(gl: &Gl, instances: &Range<usize>) {
        // SAFETY: each pointer is an offset into the bound buffer, which holds the batch's range.
        unsafe {
            for (location, (size, ty, offset)) in (0..).zip(ATTRIBUTES) {
                let at = (instances.start * STRIDE + offset) as i32;
                if ty == glow::UNSIGNED_INT {
                    gl.vertex_attrib_pointer_i32(location, size, ty, STRIDE as i32, at);
                } else {
                    gl.vertex_attrib_pointer_f32(location, size, ty, ty != glow::FLOAT, STRIDE as i32, at);
                }
            }
            gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, instances.len() as i32);
        }
    }

    pub(super) fn delete(self, gl: &Gl) {
        // SAFETY: `self` is consumed, so the names are never used again.
        unsafe {
            gl.delete_texture(self.texture);
            self.buffer.into_iter().for_each(|buffer| gl.delete_buffer(buffer));
        }
    }

    /// The driver carries the old instances over, so they are not sent again.
    fn grow_buffer(&mut self, gl: &Gl, needed: usize) -> Result<(), RenderError> {
        let room = needed + needed / 2;
        gl.forget_errors();
        // SAFETY: allocates without reading anything. A name that is deleted is not kept.
        unsafe {
            let buffer = gl.create_buffer().map_err(RenderError::Driver)?;
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            gl.buffer_data_size(glow::ARRAY_BUFFER, (room * STRIDE) as i32, glow::DYNAMIC_DRAW);
            gl.check("make room for a sprite layer").inspect_err(|_| gl.delete_buffer(buffer))?;
            if let Some(old) = self.buffer.replace(buffer) {
                let bytes = (self.room * STRIDE) as i32;
                gl.bind_buffer(glow::COPY_READ_BUFFER, Some(old));
                gl.copy_buffer_sub_data(glow::COPY_READ_BUFFER, glow::ARRAY_BUFFER, 0, 0, bytes);
                gl.delete_buffer(old);
            }
        }
        self.room = room;
        Ok(())
    }

    fn grow_texture(&mut self, gl: &Gl, needed: usize) -> Result<(), RenderError> {
        let lines = needed.div_ceil(ROWS_PER_LINE).next_power_of_two();
        self.lines = 0;
        self.contents.forget_rows();
        gl.forget_errors();
        let (stored, width) = (glow::RGBA32UI as i32, (ROWS_PER_LINE * TEXELS_PER_ROW) as i32);
        let (format, ty, nothing) = (glow::RGBA_INTEGER, glow::UNSIGNED_INT, PixelUnpackData::Slice(None));
        // SAFETY: allocates without reading anything.
        unsafe {
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
            gl.tex_image_2d(glow::TEXTURE_2D, 0, stored, width, lines as i32, 0, format, ty, nothing);
        }
        gl.check("make a sprite layer's table")?;
        self.lines = lines;
        Ok(())
    }
}

fn write_rows(gl: &Gl, mut start: usize, mut rows: &[LayerRow]) {
    while !rows.is_empty() {
        let (line, column) = ((start / ROWS_PER_LINE) as i32, start % ROWS_PER_LINE);
        let (part, rest) = rows.split_at(rows.len().min(ROWS_PER_LINE - column));
        let [x, width] = [column, part.len()].map(|rows| (rows * TEXELS_PER_ROW) as i32);
        let (format, ty) = (glow::RGBA_INTEGER, glow::UNSIGNED_INT);
        let texels = PixelUnpackData::Slice(Some(bytemuck::cast_slice(part)));
        // SAFETY: with transfers reset, this reads four words a texel, which is all of `part`.
        unsafe { gl.tex_sub_image_2d(glow::TEXTURE_2D, 0, x, line, width, 1, format, ty, texels) };
        (start, rows) = (start + part.len(), rest);
    }
}
