use glow::{HasContext, PixelUnpackData};
use sprigg_render::RenderError;
use sprigg_render::backend::{FrameQuad, FrameTable, Recording};

use crate::context::Gl;
use crate::state;

/// `sprite.vert` has the same two numbers.
const QUADS_PER_ROW: usize = 512;
const TEXELS_PER_QUAD: usize = 3;

/// The frame table in a 2D float texture, since OpenGL ES 3.0 has no buffer textures.
#[derive(Debug)]
pub(crate) struct FrameTexture {
    name: glow::Texture,
    rows: usize,
    contents: FrameTable,
}

impl FrameTexture {
    pub(crate) fn new(gl: &Gl) -> Result<Self, RenderError> {
        // SAFETY: no memory of ours is involved.
        unsafe {
            let name = gl.create_texture().map_err(RenderError::Driver)?;
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(name));
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
            Ok(Self { name, rows: 0, contents: FrameTable::new() })
        }
    }

    fn bind(&self, gl: &Gl, unit: u32) {
        // SAFETY: no memory of ours is involved.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.name));
            gl.bind_sampler(unit, None);
        }
    }

    /// Binds the table to `unit`, sends what has changed, and gives the size of that in bytes.
    pub(super) fn update(
        &mut self,
        gl: &Gl,
        recording: Recording<'_>,
        unit: u32,
    ) -> Result<usize, RenderError> {
        self.bind(gl, unit);
        state::reset_transfers(gl);
        let rows = recording.frame_count().div_ceil(QUADS_PER_ROW);
        if rows > self.rows {
            self.grow(gl, rows)?;
        }
        let mut bytes = 0;
        self.contents.update(recording, |start, quads| {
            write(gl, start, quads);
            bytes += size_of_val(quads);
        });
        Ok(bytes)
    }

    pub(crate) fn delete(self, gl: &Gl) {
        // SAFETY: `self` is consumed, so the name is never used again.
        unsafe { gl.delete_texture(self.name) };
    }

    fn grow(&mut self, gl: &Gl, needed: usize) -> Result<(), RenderError> {
        let rows = needed.next_power_of_two().min(gl.max_texture_side as usize);
        if rows < needed {
            return Err(RenderError::Driver(format!(
                "this driver can hold only {} frames",
                rows * QUADS_PER_ROW
            )));
        }
        (self.rows, self.contents) = (0, FrameTable::new());
        gl.forget_errors();
        let (format, width) = (glow::RGBA32F as i32, (QUADS_PER_ROW * TEXELS_PER_QUAD) as i32);
        // SAFETY: allocates without reading anything.
        unsafe {
            let nothing = PixelUnpackData::Slice(None);
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                format,
                width,
                rows as i32,
                0,
                glow::RGBA,
                glow::FLOAT,
                nothing,
            );
        }
        gl.check("make the frame table")?;
        self.rows = rows;
        Ok(())
    }
}

fn write(gl: &Gl, mut start: usize, mut quads: &[FrameQuad]) {
    while !quads.is_empty() {
        let (row, column) = (start / QUADS_PER_ROW, start % QUADS_PER_ROW);
        let (part, rest) = quads.split_at(quads.len().min(QUADS_PER_ROW - column));
        let [x, width] = [column, part.len()].map(|quads| (quads * TEXELS_PER_QUAD) as i32);
        // SAFETY: with transfers reset, this reads four floats a texel, which is all of `part`.
        unsafe {
            let texels = PixelUnpackData::Slice(Some(bytemuck::cast_slice(part)));
            gl.tex_sub_image_2d(
                glow::TEXTURE_2D,
                0,
                x,
                row as i32,
                width,
                1,
                glow::RGBA,
                glow::FLOAT,
                texels,
            );
        }
        (start, quads) = (start + part.len(), rest);
    }
}
