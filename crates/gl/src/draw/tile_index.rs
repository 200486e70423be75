use bytemuck::{Pod, Zeroable};
use glow::{HasContext, PixelUnpackData};
use sprigg_render::RenderError;
use sprigg_render::backend::{ChunkTable, Recording, TileChunks};

use super::INDEX_UNIT;
use crate::context::Gl;
use crate::state;

const SIDE: usize = TileChunks::SIDE;
/// Chunks along each side of the smallest texture, which takes 1 MiB.
const LEAST_ACROSS: usize = 16;

/// One chunk of one batch, as the vertex shader reads it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct ChunkInstance {
    corner: [f32; 2],
    /// The texel of the chunk's top-left cell.
    slot: [i16; 2],
}

/// The index texture: a square of slots that hold the chunks drawn lately, one texel a cell.
#[derive(Debug)]
pub(crate) struct TileIndex {
    texture: glow::Texture,
    buffer: glow::Buffer,
    array: glow::VertexArray,
    /// Slots along each side. It is zero until a map is drawn.
    across: usize,
    contents: ChunkTable,
    instances: Vec<ChunkInstance>,
}

impl TileIndex {
    pub(crate) fn new(gl: &Gl) -> Result<Self, RenderError> {
        // SAFETY: no memory of ours is involved.
        unsafe {
            let index = Self {
                texture: gl.create_texture().map_err(RenderError::Driver)?,
                buffer: gl.create_buffer().map_err(RenderError::Driver)?,
                array: gl.create_vertex_array().map_err(RenderError::Driver)?,
                across: 0,
                contents: ChunkTable::new(0),
                instances: Vec::new(),
            };
            index.bind(gl, 0);
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(index.buffer));
            gl.bind_vertex_array(Some(index.array));
            for attribute in 0..2 {
                gl.enable_vertex_attrib_array(attribute);
                gl.vertex_attrib_divisor(attribute, 1);
            }
            Ok(index)
        }
    }

    /// Sends the chunks that the texture lacks and where each is drawn, and gives the size of that in bytes.
    pub(super) fn update(&mut self, gl: &Gl, recording: Recording<'_>) -> Result<usize, RenderError> {
        let needed = recording.chunk_count();
        if needed == 0 {
            return Ok(0);
        }
        self.bind(gl, 0);
        state::reset_transfers(gl);
        if needed > self.across.pow(2) {
            self.grow(gl, needed)?;
        }
        let (across, mut bytes) = (self.across, 0);
        let texel_of = |slot: usize| [slot % across, slot / across].map(|place| (place * SIDE) as i16);
        self.contents.update(recording, |slot, words| {
            let ([x, y], side) = (texel_of(slot).map(i32::from), SIDE as i32);
            let (format, ty) = (glow::RED_INTEGER, glow::UNSIGNED_INT);
            let texels = PixelUnpackData::Slice(Some(bytemuck::cast_slice(words)));
            // SAFETY: with transfers reset, this reads a word for each cell of a chunk, which `words` has.
            unsafe { gl.tex_sub_image_2d(glow::TEXTURE_2D, 0, x, y, side, side, format, ty, texels) };
            bytes += size_of_val(words);
        });
        self.instances.clear();
        // Room for a chunk in each slot, so that scrolling more into view allocates nothing.
        self.instances.reserve(across.pow(2));
        self.instances.extend(recording.placed_chunks().iter().map(|placed| ChunkInstance {
            corner: placed.corner,
            slot: texel_of(self.contents.slot(placed)),
        }));
        let instances = bytemuck::cast_slice(&self.instances);
        // SAFETY: glow passes the slice with its length.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, instances, glow::STREAM_DRAW);
        }
        Ok(bytes + instances.len())
    }

    /// Draws chunks of the recording last sent.
    pub(super) fn draw(&self, gl: &Gl, tiles: &TileChunks<'_>) {
        const STRIDE: i32 = size_of::<ChunkInstance>() as i32;
        self.bind(gl, INDEX_UNIT);
        let start = tiles.chunks.start as i32 * STRIDE;
        // SAFETY: each pointer is an offset into the bound buffer, which holds the recording's ranges.
        unsafe {
            gl.bind_vertex_array(Some(self.array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer));
            gl.vertex_attrib_pointer_f32(0, 2, glow::FLOAT, false, STRIDE, start);
            let slot = std::mem::offset_of!(ChunkInstance, slot) as i32;
            gl.vertex_attrib_pointer_i32(1, 2, glow::SHORT, STRIDE, start + slot);
            gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, tiles.chunks.len() as i32);
        }
    }

    pub(crate) fn delete(self, gl: &Gl) {
        // SAFETY: `self` is consumed, so the names are never used again.
        unsafe {
            gl.delete_vertex_array(self.array);
            gl.delete_buffer(self.buffer);
            gl.delete_texture(self.texture);
        }
    }

    fn bind(&self, gl: &Gl, unit: u32) {
        // SAFETY: no memory of ours is involved.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.texture));
        }
    }

    fn grow(&mut self, gl: &Gl, needed: usize) -> Result<(), RenderError> {
        let most = (gl.max_texture_side as usize).min(i16::MAX as usize) / SIDE;
        // Half as much again, so that a view that grows slowly seldom starts afresh.
        let across = ((needed + needed / 2).isqrt() + 1).max(LEAST_ACROSS).min(most);
        if across * across < needed {
            let most = most * most;
            return Err(RenderError::Driver(format!("this driver can draw only {most} chunks at once")));
        }
        (self.across, self.contents) = (0, ChunkTable::new(0));
        gl.forget_errors();
        let (side, stored) = ((across * SIDE) as i32, glow::R32UI as i32);
        let (format, ty, nothing) = (glow::RED_INTEGER, glow::UNSIGNED_INT, PixelUnpackData::Slice(None));
        // SAFETY: allocates without reading anything.
        unsafe { gl.tex_image_2d(glow::TEXTURE_2D, 0, stored, side, side, 0, format, ty, nothing) };
        gl.check("make the tile index")?;
        (self.across, self.contents) = (across, ChunkTable::new(across * across));
        Ok(())
    }
}
