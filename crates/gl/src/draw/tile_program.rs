use glow::HasContext;
use sprigg_render::RenderError;
use sprigg_render::backend::TileChunks;

use super::{BuiltIn, INDEX_UNIT};
use crate::context::Gl;

/// The program that draws chunks from the index texture.
#[derive(Debug)]
pub(super) struct TileProgram {
    pub(super) built_in: BuiltIn,
    tile_size: Option<glow::UniformLocation>,
    tint: Option<glow::UniformLocation>,
    tileset: Option<glow::UniformLocation>,
    animations: Option<glow::UniformLocation>,
}

impl TileProgram {
    pub(super) fn new(gl: &Gl) -> Result<Self, RenderError> {
        let side = format!("#define SPRIGG_CHUNK_SIDE {}", TileChunks::SIDE);
        let built_in =
            BuiltIn::plain(gl, &side, include_str!("glsl/tiles.vert"), include_str!("glsl/tiles.frag"))?;
        let location = |name| built_in.program.location(gl, name);
        // SAFETY: no memory of ours is involved. Linking left the program in use.
        unsafe { gl.uniform_1_i32(location("sprigg_index").as_ref(), INDEX_UNIT as i32) };
        Ok(Self {
            tile_size: location("sprigg_tile_size"),
            tint: location("sprigg_tint"),
            tileset: location("sprigg_tileset"),
            animations: location("sprigg_animations"),
            built_in,
        })
    }

    /// Sends a batch's values. The program must be in use.
    pub(super) fn set(&self, gl: &Gl, tiles: &TileChunks<'_>, premultiplied: bool) {
        let [red, green, blue, alpha] = tiles.tint.to_floats();
        let alpha = alpha * tiles.alpha;
        let dim = if premultiplied { alpha } else { 1.0 };
        let [numbers, shown] = tiles.animations.unwrap_or_default();
        // SAFETY: no memory of ours is involved.
        unsafe {
            gl.uniform_2_f32(
                self.tile_size.as_ref(),
                tiles.tile_size.width as f32,
                tiles.tile_size.height as f32,
            );
            gl.uniform_4_f32(self.tint.as_ref(), red * dim, green * dim, blue * dim, alpha);
            gl.uniform_3_u32(self.tileset.as_ref(), tiles.first_tile, tiles.cell_count, tiles.first_quad);
            gl.uniform_3_u32(self.animations.as_ref(), tiles.animations.is_some().into(), numbers, shown);
        }
    }
}
