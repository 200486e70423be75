//! All that is remembered of a device from frame to frame, and what it must be sent to catch up.

use sprigg_grid::{PixelRect, PixelSize};
use sprigg_material::ShaderSource;

use super::chunk_table::ChunkTable;
use super::frame_table::FrameTable;
use super::resolve::Meshes;
use crate::backend::{Handle, Portable, Shaders};
use crate::retained::LayerCopies;
use crate::{DrawList, RenderError};

/// How much of a frame's packing a device reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// None: it is given triangles.
    Meshes,
    /// Batches, where they lie in memory.
    Batches,
    /// Batches, from its own copies of the streams and tables.
    Uploads,
}

/// One thing to send to a device, before any pass of the frame.
#[derive(Clone, Copy, Debug)]
pub enum Upload<'a> {
    /// All that a buffer holds for this frame.
    Stream(Stream, &'a [u8]),
    /// A table's texture starts afresh, at this size.
    Table(Table, PixelSize),
    /// Part of a table's texture.
    Texels(Table, PixelRect, &'a [u8]),
    /// A copy of a layer needs a buffer of this many bytes, which keeps what the last one held.
    LayerRoom(usize, usize),
    /// Part of that buffer, from this byte on.
    LayerInstances(usize, usize, &'a [u8]),
    /// A copy of a layer has gone, with its buffer and its table.
    LayerGone(usize),
}

impl<'a> Upload<'a> {
    pub(super) const fn bytes(self) -> &'a [u8] {
        match self {
            Self::Stream(_, bytes) | Self::Texels(.., bytes) | Self::LayerInstances(.., bytes) => bytes,
            Self::Table(..) | Self::LayerRoom(..) | Self::LayerGone(_) => &[],
        }
    }
}

/// A buffer that each frame fills anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Of [`Instance`](crate::backend::Instance)s.
    Instances,
    /// Four floats for each instance that has an effect.
    Values,
    /// Of [`Vertex`](crate::Vertex)es.
    Vertices,
    /// Of [`ChunkInstance`](crate::backend::ChunkInstance)s.
    Chunks,
}

/// Data in a texture, since OpenGL ES 3.0 has nowhere else for it. The shaders have the same widths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    /// [`FrameQuad`](crate::backend::FrameQuad)s, 512 to a line, as texels of four floats.
    Frames,
    /// A square of chunks, as a word for each cell.
    Chunks,
    /// The [`LayerRow`](crate::backend::LayerRow)s of a copy of a layer, 1,024 to a line, as texels of four words.
    Rows(usize),
}

pub(crate) type Sender<'s> = dyn FnMut(Upload<'_>) + 's;

/// A table whose entries are `T`s, this many to a line.
pub(crate) struct Lines<T, const ACROSS: usize>(std::marker::PhantomData<T>);

impl<T: bytemuck::Pod, const ACROSS: usize> Lines<T, ACROSS> {
    const TEXELS: usize = size_of::<T>() / 16;

    /// A texture with room for so many entries, and for more where it can.
    pub(crate) fn size(entries: usize, max_side: u32, noun: &str) -> Result<PixelSize, RenderError> {
        let lines = entries.div_ceil(ACROSS).next_power_of_two().min(max_side as usize);
        if lines * ACROSS < entries {
            return Err(RenderError::Driver(format!("this driver can hold only {} {noun}", lines * ACROSS)));
        }
        Ok(PixelSize::new((ACROSS * Self::TEXELS) as u32, lines as u32))
    }

    pub(crate) fn send(table: Table, mut start: usize, mut entries: &[T], send: &mut Sender<'_>) {
        while !entries.is_empty() {
            let (line, column) = (start / ACROSS, start % ACROSS);
            let (part, rest) = entries.split_at(entries.len().min(ACROSS - column));
            let [x, width] = [column, part.len()].map(|entries| (entries * Self::TEXELS) as u32);
            send(Upload::Texels(table, PixelRect::new(x, line as u32, width, 1), bytemuck::cast_slice(part)));
            (start, entries) = (start + part.len(), rest);
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Tables {
    pub(super) frames: FrameTable,
    pub(super) chunks: ChunkTable,
    pub(super) layers: LayerCopies,
    pub(super) meshes: Meshes,
    /// What the device has made of each that has been drawn.
    portables: Vec<(&'static Portable, Handle)>,
}

impl Tables {
    /// Settles where everything goes on a device with copies of its own, and what is new to it.
    pub(super) fn plan(&mut self, list: &DrawList, max_side: u32) -> Result<(), RenderError> {
        self.frames.plan(max_side)?;
        self.chunks.plan(list, max_side)?;
        self.layers.plan(&list.layers, max_side)
    }

    pub(super) fn compile(&mut self, list: &DrawList, shaders: &mut dyn Shaders) -> Result<(), RenderError> {
        for effect in list.settings.iter().filter_map(|setting| setting.portable) {
            if self.compiled(effect).is_none() {
                self.portables.push((
                    effect,
                    shaders.create_effect(&ShaderSource::new(Portable::NAME, effect.glsl))?.0,
                ));
            }
        }
        Ok(())
    }

    pub(super) fn compiled(&self, effect: &Portable) -> Option<&Handle> {
        self.portables.iter().find(|known| known.0 == effect).map(|known| &known.1)
    }

    /// For when the device may not hold what it was sent.
    pub(super) fn forget(&mut self) {
        (self.frames, self.chunks) = Default::default();
        self.layers.forget();
    }

    pub(super) fn uploads(&self, list: &DrawList, send: &mut Sender<'_>) {
        let streams = [
            (Stream::Instances, bytemuck::cast_slice(list.instances())),
            (Stream::Values, bytemuck::cast_slice(&list.runs.values)),
            (Stream::Vertices, bytemuck::cast_slice(list.vertices())),
            (Stream::Chunks, bytemuck::cast_slice(&self.chunks.instances)),
        ];
        for (stream, bytes) in streams.into_iter().filter(|(_, bytes): &(_, &[u8])| !bytes.is_empty()) {
            send(Upload::Stream(stream, bytes));
        }
        self.frames.uploads(send);
        self.chunks.uploads(list, send);
        self.layers.uploads(&list.layers, send);
    }
}
