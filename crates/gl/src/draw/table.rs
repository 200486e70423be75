use glow::{HasContext, PixelUnpackData};
use sprigg_grid::{PixelRect, PixelSize};
use sprigg_render::RenderError;
use sprigg_render::backend::Table;

use crate::context::Gl;

/// The texture of one table. Transfers must be reset before it is changed, and changes go through unit 0.
#[derive(Debug)]
pub(super) struct TableTexture(glow::Texture);

/// How it is stored, and the format and type of its texels.
const fn formats(table: Table) -> [u32; 3] {
    match table {
        Table::Frames => [glow::RGBA32F, glow::RGBA, glow::FLOAT],
        Table::Chunks => [glow::R32UI, glow::RED_INTEGER, glow::UNSIGNED_INT],
        Table::Rows(_) => [glow::RGBA32UI, glow::RGBA_INTEGER, glow::UNSIGNED_INT],
    }
}

impl TableTexture {
    pub(super) fn new(gl: &Gl) -> Result<Self, RenderError> {
        // SAFETY: no memory of ours is involved.
        unsafe {
            let texture = Self(gl.create_texture().map_err(RenderError::Driver)?);
            texture.bind(gl, 0);
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
            Ok(texture)
        }
    }

    pub(super) fn bind(&self, gl: &Gl, unit: u32) {
        // SAFETY: no memory of ours is involved.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.0));
            gl.bind_sampler(unit, None);
        }
    }

    pub(super) fn resize(&self, gl: &Gl, table: Table, size: PixelSize) -> Result<(), RenderError> {
        let ([stored, format, ty], nothing) = (formats(table), PixelUnpackData::Slice(None));
        let (width, height) = (size.width as i32, size.height as i32);
        self.bind(gl, 0);
        gl.forget_errors();
        // SAFETY: allocates without reading anything.
        unsafe { gl.tex_image_2d(glow::TEXTURE_2D, 0, stored as i32, width, height, 0, format, ty, nothing) };
        gl.check("make a table")
    }

    pub(super) fn write(&self, gl: &Gl, table: Table, rect: PixelRect, bytes: &[u8]) {
        let ([_, format, ty], texels) = (formats(table), PixelUnpackData::Slice(Some(bytes)));
        let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(|it| it as i32);
        self.bind(gl, 0);
        // SAFETY: with transfers reset, this reads each texel of `rect` once, and an upload has exactly those.
        unsafe { gl.tex_sub_image_2d(glow::TEXTURE_2D, 0, x, y, width, height, format, ty, texels) };
    }

    pub(super) fn delete(self, gl: &Gl) {
        // SAFETY: `self` is consumed, so the name is never used again.
        unsafe { gl.delete_texture(self.0) };
    }
}
