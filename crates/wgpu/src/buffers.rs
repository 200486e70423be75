//! The buffers and tables that a frame's uploads fill.

use sprigg_grid::PixelSize;
use sprigg_render::RenderError;
use sprigg_render::backend::{Stream, Table, Upload};
use wgpu::{BufferUsages, TextureFormat};

use crate::gpu::Gpu;
use crate::texture::GpuTexture;

/// Each write to the queue has a cost of its own, so neighbouring edits to a layer go together, up to this many bytes.
const JOINED_BYTES: usize = 1 << 20;

#[derive(Debug, Default)]
pub(crate) struct Buffers {
    streams: [Option<wgpu::Buffer>; 4],
    /// The values of every draw.
    pub(crate) values: Option<wgpu::Buffer>,
    frames: Option<GpuTexture>,
    chunks: Option<GpuTexture>,
    layers: Vec<LayerCopy>,
    /// Edits that wait to be written: the copy, the first byte, and the bytes.
    joined: (usize, usize, Vec<u8>),
    /// Whether something that a bind group may hold has been replaced.
    pub(crate) has_replaced: bool,
}

#[derive(Debug, Default)]
struct LayerCopy {
    instances: Option<wgpu::Buffer>,
    rows: Option<GpuTexture>,
}

/// Says whether the buffer had to be replaced.
fn fill(
    gpu: &Gpu,
    buffer: &mut Option<wgpu::Buffer>,
    usage: BufferUsages,
    bytes: &[u8],
) -> Result<bool, RenderError> {
    let (needed, most) = (bytes.len() as u64, gpu.limits.max_buffer_size);
    let is_short = buffer.as_ref().is_none_or(|buffer| buffer.size() < needed);
    if is_short {
        *buffer = Some(gpu.buffer(needed.next_power_of_two().min(most).max(needed), usage)?);
    }
    if let Some(buffer) = buffer {
        gpu.queue.write_buffer(buffer, 0, bytes);
    }
    Ok(is_short)
}

impl Buffers {
    pub(crate) fn upload(&mut self, gpu: &Gpu, upload: Upload<'_>) -> Result<(), RenderError> {
        match upload {
            Upload::Stream(stream, bytes) => {
                fill(gpu, &mut self.streams[stream as usize], BufferUsages::VERTEX, bytes)?;
            }
            Upload::Table(table, size) => self.resize(gpu, table, size)?,
            Upload::Texels(table, rect, bytes) => {
                self.table(table).iter().for_each(|it| it.write(gpu, rect, bytes));
            }
            Upload::LayerRoom(copy, bytes) => {
                let new = gpu.buffer(bytes as u64, BufferUsages::VERTEX | BufferUsages::COPY_SRC)?;
                if let Some(old) = self.layer(copy).instances.replace(new.clone()) {
                    gpu.submit(|encoder| {
                        encoder.copy_buffer_to_buffer(&old, 0, &new, 0, old.size().min(new.size()));
                    });
                }
            }
            Upload::LayerInstances(copy, at, bytes) => {
                let (last, start, waiting) = &self.joined;
                if (*last, start + waiting.len()) != (copy, at) || waiting.len() >= JOINED_BYTES {
                    self.write_edits(gpu);
                    (self.joined.0, self.joined.1) = (copy, at);
                }
                self.joined.2.extend_from_slice(bytes);
            }
            Upload::LayerGone(copy) => (*self.layer(copy), self.has_replaced) = (LayerCopy::default(), true),
        }
        Ok(())
    }

    /// Call this after a frame's last upload.
    pub(crate) fn write_edits(&mut self, gpu: &Gpu) {
        let (copy, start, waiting) = &mut self.joined;
        if let Some(buffer) =
            self.layers.get(*copy).and_then(|it| it.instances.as_ref()).filter(|_| !waiting.is_empty())
        {
            gpu.queue.write_buffer(buffer, *start as u64, waiting);
        }
        waiting.clear();
    }

    pub(crate) fn write_values(&mut self, gpu: &Gpu, bytes: &[u8]) -> Result<(), RenderError> {
        self.has_replaced |= !bytes.is_empty() && fill(gpu, &mut self.values, BufferUsages::UNIFORM, bytes)?;
        Ok(())
    }

    fn resize(&mut self, gpu: &Gpu, table: Table, size: PixelSize) -> Result<(), RenderError> {
        self.has_replaced = true;
        let (texture, format) = match table {
            Table::Frames => (&mut self.frames, TextureFormat::Rgba32Float),
            Table::Chunks => (&mut self.chunks, TextureFormat::R32Uint),
            Table::Rows(copy) => (&mut self.layer(copy).rows, TextureFormat::Rgba32Uint),
        };
        *texture = Some(GpuTexture::new(gpu, size, format)?);
        Ok(())
    }

    fn layer(&mut self, copy: usize) -> &mut LayerCopy {
        self.layers.resize_with(self.layers.len().max(copy + 1), LayerCopy::default);
        &mut self.layers[copy]
    }

    pub(crate) fn table(&self, table: Table) -> Option<&GpuTexture> {
        match table {
            Table::Frames => self.frames.as_ref(),
            Table::Chunks => self.chunks.as_ref(),
            Table::Rows(copy) => self.layers.get(copy)?.rows.as_ref(),
        }
    }

    /// A stream, or with none the instances of a copy of a layer.
    pub(crate) fn input(&self, stream: Option<Stream>, copy: Option<usize>) -> Option<&wgpu::Buffer> {
        match stream {
            Some(stream) => self.streams[stream as usize].as_ref(),
            None => self.layers.get(copy?)?.instances.as_ref(),
        }
    }
}
