//! The buffers and tables that a frame's uploads fill, and the vertex arrays over them.

use glow::HasContext;
use sprigg_render::RenderError;
use sprigg_render::backend::{Instance, Table, Upload};
use sprigg_shader::{Attribute, BuiltIn, Format, Geometry, Input};

use super::expanded::Expanded;
use super::table::TableTexture;
use crate::context::Gl;

#[derive(Debug)]
pub(crate) struct Buffers {
    streams: [glow::Buffer; 4],
    /// One for each kind of draw.
    arrays: Vec<glow::VertexArray>,
    pub(super) frames: TableTexture,
    pub(super) chunks: TableTexture,
    layers: Vec<Option<LayerCopy>>,
    /// Only where instancing is slow.
    expanded: Option<Expanded>,
}

#[derive(Debug)]
pub(super) struct LayerCopy {
    /// The instances, and how many bytes there is room for.
    buffer: Option<(glow::Buffer, i32)>,
    pub(super) rows: TableTexture,
}

/// Every size and offset within such a buffer fits the `i32` that OpenGL takes.
fn within_reach(bytes: usize) -> Result<i32, RenderError> {
    bytes
        .try_into()
        .map_err(|_| RenderError::Driver("a buffer of instances or vertices must fit in 2 GiB".into()))
}

impl Buffers {
    pub(crate) fn new(gl: &Gl) -> Result<Self, RenderError> {
        // SAFETY: no memory of ours is involved.
        unsafe {
            let buffer = || gl.create_buffer().map_err(RenderError::Driver);
            let array = |kind: BuiltIn| {
                let array = gl.create_vertex_array().map_err(RenderError::Driver)?;
                gl.bind_vertex_array(Some(array));
                for input in kind.inputs() {
                    for &Attribute(location, ..) in input.attributes {
                        gl.enable_vertex_attrib_array(location);
                        gl.vertex_attrib_divisor(location, input.is_per_instance().into());
                    }
                }
                Ok(array)
            };
            Ok(Self {
                streams: [buffer()?, buffer()?, buffer()?, buffer()?],
                arrays: BuiltIn::ALL.into_iter().map(array).collect::<Result<_, RenderError>>()?,
                frames: TableTexture::new(gl)?,
                chunks: TableTexture::new(gl)?,
                layers: Vec::new(),
                expanded: gl.is_llvmpipe.then(|| Expanded::new(gl)).transpose()?,
            })
        }
    }

    /// Transfers must have been reset.
    pub(super) fn upload(&mut self, gl: &Gl, upload: Upload<'_>) -> Result<(), RenderError> {
        match upload {
            // SAFETY: glow passes the slice with its length. New storage spares a wait for the last frame.
            Upload::Stream(stream, bytes) => unsafe {
                within_reach(bytes.len())?;
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.streams[stream as usize]));
                gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
            },
            Upload::Table(table, size) => self.table(gl, table)?.resize(gl, table, size)?,
            Upload::Texels(table, rect, bytes) => self.table(gl, table)?.write(gl, table, rect, bytes),
            Upload::LayerRoom(copy, bytes) => self.layer(gl, copy)?.grow(gl, within_reach(bytes)?)?,
            // SAFETY: glow passes the slice with its length.
            Upload::LayerInstances(copy, at, bytes) => unsafe {
                gl.bind_buffer(glow::ARRAY_BUFFER, self.layer(gl, copy)?.buffer.map(|it| it.0));
                gl.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, at as i32, bytes);
            },
            Upload::LayerGone(copy) => {
                self.layers.get_mut(copy).and_then(Option::take).into_iter().for_each(|copy| copy.delete(gl));
            }
        }
        Ok(())
    }

    fn table(&mut self, gl: &Gl, table: Table) -> Result<&TableTexture, RenderError> {
        Ok(match table {
            Table::Frames => &self.frames,
            Table::Chunks => &self.chunks,
            Table::Rows(copy) => &self.layer(gl, copy)?.rows,
        })
    }

    pub(super) fn layer(&mut self, gl: &Gl, copy: usize) -> Result<&mut LayerCopy, RenderError> {
        self.layers.resize_with(self.layers.len().max(copy + 1), || None);
        Ok(match &mut self.layers[copy] {
            Some(layer) => layer,
            vacant => vacant.insert(LayerCopy { buffer: None, rows: TableTexture::new(gl)? }),
        })
    }

    /// Draws from the last frame's uploads. `instances` are that frame's, and `copy` is the batch's layer.
    pub(super) fn draw(&mut self, gl: &Gl, geometry: Geometry, instances: &[Instance], copy: Option<usize>) {
        let Geometry { program, firsts, is_strip, vertices, instances: count } = geometry;
        if let (Some(expanded), BuiltIn::Sprites) = (&mut self.expanded, program)
            && count as usize >= Expanded::FEWEST
        {
            return expanded.draw(gl, &instances[firsts[0]..][..count as usize]);
        }
        let layer = copy.and_then(|copy| self.layers[copy].as_ref()?.buffer).map(|it| it.0);
        let mode = if is_strip { glow::TRIANGLE_STRIP } else { glow::TRIANGLES };
        // SAFETY: each pointer is an offset into the bound buffer, which holds the batch's range.
        unsafe {
            gl.bind_vertex_array(Some(self.arrays[program as usize]));
            for (input, first) in program.inputs().iter().zip(firsts) {
                gl.bind_buffer(
                    glow::ARRAY_BUFFER,
                    input.stream.map(|it| self.streams[it as usize]).or(layer),
                );
                point(gl, input, first);
            }
            gl.draw_arrays_instanced(mode, 0, vertices as i32, count as i32);
        }
    }

    pub(crate) fn delete(self, gl: &Gl) {
        self.expanded.into_iter().for_each(|expanded| expanded.delete(gl));
        self.layers.into_iter().flatten().for_each(|copy| copy.delete(gl));
        self.frames.delete(gl);
        self.chunks.delete(gl);
        // SAFETY: `self` is consumed, so the names are never used again.
        unsafe {
            self.arrays.into_iter().for_each(|array| gl.delete_vertex_array(array));
            self.streams.into_iter().for_each(|buffer| gl.delete_buffer(buffer));
        }
    }
}

impl LayerCopy {
    /// The driver carries the old instances over, so they are not sent again.
    fn grow(&mut self, gl: &Gl, room: i32) -> Result<(), RenderError> {
        gl.forget_errors();
        // SAFETY: allocates without reading anything. A name that is deleted is not kept.
        unsafe {
            let buffer = gl.create_buffer().map_err(RenderError::Driver)?;
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            gl.buffer_data_size(glow::ARRAY_BUFFER, room, glow::DYNAMIC_DRAW);
            gl.check("make room for a sprite layer").inspect_err(|_| gl.delete_buffer(buffer))?;
            if let Some((old, bytes)) = self.buffer.replace((buffer, room)) {
                gl.bind_buffer(glow::COPY_READ_BUFFER, Some(old));
                gl.copy_buffer_sub_data(glow::COPY_READ_BUFFER, glow::ARRAY_BUFFER, 0, 0, bytes.min(room));
                gl.delete_buffer(old);
            }
        }
        Ok(())
    }

    fn delete(self, gl: &Gl) {
        self.rows.delete(gl);
        // SAFETY: `self` is consumed, so the name is never used again.
        self.buffer.into_iter().for_each(|(buffer, _)| unsafe { gl.delete_buffer(buffer) });
    }
}

/// Points the bound vertex array at an input's entries, from number `first`.
///
/// # Safety
/// An array buffer is bound, so that the pointers are offsets into it.
pub(super) unsafe fn point(gl: &Gl, input: &Input, first: usize) {
    for &Attribute(location, format, offset) in input.attributes {
        let (stride, at) = (input.stride as i32, (first * input.stride + offset) as i32);
        // SAFETY: as the caller promises.
        unsafe {
            match format {
                Format::Floats(n) => {
                    gl.vertex_attrib_pointer_f32(location, n.into(), glow::FLOAT, false, stride, at);
                }
                Format::Fractions => {
                    gl.vertex_attrib_pointer_f32(location, 4, glow::UNSIGNED_BYTE, true, stride, at);
                }
                Format::Words(n) => {
                    gl.vertex_attrib_pointer_i32(location, n.into(), glow::UNSIGNED_INT, stride, at);
                }
                Format::Shorts => gl.vertex_attrib_pointer_i32(location, 2, glow::SHORT, stride, at),
            }
        }
    }
}
