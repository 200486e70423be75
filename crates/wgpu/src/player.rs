//! Encodes a frame's passes.

use std::collections::HashMap;
use std::num::NonZeroU64;

use sprigg_grid::PixelSize;
use sprigg_material::{Blend, Depth, Mipmaps, Sampling};
use sprigg_render::backend::{Batch, Content, Table};
use sprigg_render::device::{Factor, Frame, FramePass, Textures};
use sprigg_render::{RenderError, Texture};
use sprigg_shader::{Aim, Geometry};

use crate::blit::Blit;
use crate::buffers::Buffers;
use crate::gpu::{Gpu, Serial, driver};
use crate::pipelines::{Fixed, Pipelines, begin_pass, sampler};
use crate::shader::{Library, MOST_BLOCKS, Picture, Slot, Stage};
use crate::texture::{COLOR_FORMAT, GpuTexture, View};

/// What is kept from frame to frame.
#[derive(Debug)]
pub(crate) struct Player {
    pub(crate) library: Library,
    pub(crate) blit: Blit,
    pub(crate) groups: Groups,
    pipelines: Pipelines,
    buffers: Buffers,
    /// The values of each stage of each batch in turn.
    values: Vec<u8>,
    /// A copy of the output, once a layer has mixed with that.
    backdrop: Option<GpuTexture>,
}

#[derive(Debug)]
pub(crate) struct Screen {
    pub(crate) texture: GpuTexture,
    pub(crate) source: wgpu::BindGroup,
    /// Whether a pass of the last frame cleared it, so that nothing of the caller's shows through.
    pub(crate) is_cleared: bool,
}

impl Player {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let (library, groups, pipelines, buffers, values, backdrop) = Default::default();
        Self { library, blit: Blit::new(gpu), groups, pipelines, buffers, values, backdrop }
    }

    pub(crate) fn play(
        &mut self,
        gpu: &Gpu,
        frame: &Frame<'_>,
        textures: &mut Textures<GpuTexture>,
        screen: Option<&mut Screen>,
    ) -> Result<(), RenderError> {
        self.upload(gpu, frame)?;
        // What comes before a failure is submitted too, since textures count on their mipmaps having been made.
        gpu.submit(|encoder| self.encode(gpu, frame, textures, screen, encoder))?;
        gpu.report()
    }

    fn encode(
        &mut self,
        gpu: &Gpu,
        frame: &Frame<'_>,
        textures: &mut Textures<GpuTexture>,
        mut screen: Option<&mut Screen>,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<(), RenderError> {
        let (mut offset, mut has_begun_screen) = (0, false);
        for pass in frame.passes() {
            for (texture, _) in
                pass.batches().flat_map(|it| it.images()).filter(|it| it.1.mipmaps != Mipmaps::None)
            {
                textures[texture].make_mipmaps(gpu, &mut self.blit, encoder)?;
            }
            let mut clear = pass.clear().map(|color| {
                let [r, g, b, a] = color.to_floats().map(f64::from);
                wgpu::Color { r, g, b, a }
            });
            let (output, is_over_callers) = match (pass.target(), screen.as_deref_mut()) {
                (Some(target), _) => (&mut textures[target], false),
                (None, Some(screen)) => {
                    screen.is_cleared = clear.is_some() || (has_begun_screen && screen.is_cleared);
                    clear = clear.or((!has_begun_screen).then_some(wgpu::Color::TRANSPARENT));
                    has_begun_screen = true;
                    (&mut screen.texture, !screen.is_cleared)
                }
                (None, None) => return Err(RenderError::NoScreen),
            };
            output.will_change();
            let tests_depth = pass.batches().any(|batch| batch.state.depth != Depth::Disabled);
            let clears_depth = (tests_depth && output.give_depth(gpu)?) || clear.is_some();
            let output = pass.target().map(|it| &textures[it]).or(screen.as_deref().map(|it| &it.texture));
            let output = output.ok_or(RenderError::NoScreen)?;
            let begin = |encoder: &mut wgpu::CommandEncoder, clear, clears_depth| {
                let depth = output.depth.as_ref().map(|view| (view, clears_depth));
                let raw = begin_pass(encoder, &output.base.1, clear, depth).forget_lifetime();
                Scene { gpu, frame, has_depth: depth.is_some(), raw, textures, is_over_callers }
            };
            let mut scene = begin(encoder, clear, clears_depth);
            for batch in pass.batches() {
                let geometry = Geometry::of(&batch);
                let Some(spans) = pass.spans(&batch) else {
                    offset = self.draw(&mut scene, &pass, &batch, geometry, offset)?;
                    continue;
                };
                let start = offset;
                // A texture can be copied only between passes.
                for (span, rect) in spans {
                    drop(scene);
                    self.backdrop(gpu, pass.size())?.take_from(encoder, output, rect);
                    scene = begin(encoder, None, false);
                    self.draw(&mut scene, &pass, &batch, geometry.part(&span), start)?;
                }
                offset += self
                    .library
                    .stages(gpu, frame, &batch)?
                    .iter()
                    .map(|stage| stage.value_bytes)
                    .sum::<usize>();
            }
        }
        Ok(())
    }

    fn backdrop(&mut self, gpu: &Gpu, size: PixelSize) -> Result<&GpuTexture, RenderError> {
        let held = self.backdrop.as_ref().map(GpuTexture::size).unwrap_or_default();
        let backdrop = if let Some(kept) = self.backdrop.take().filter(|_| held.contains(size.into())) {
            kept
        } else {
            self.groups.clear();
            GpuTexture::new(
                gpu,
                PixelSize::new(size.width.max(held.width), size.height.max(held.height)),
                COLOR_FORMAT,
            )?
        };
        Ok(self.backdrop.insert(backdrop))
    }

    /// For a frame that should show on the screen, but has no pass that draws there.
    pub(crate) fn blank(gpu: &Gpu, screen: &mut Screen) {
        screen.is_cleared = false;
        gpu.submit(|it| drop(begin_pass(it, &screen.texture.base.1, Some(wgpu::Color::TRANSPARENT), None)));
    }

    fn upload(&mut self, gpu: &Gpu, frame: &Frame<'_>) -> Result<(), RenderError> {
        for shader in self.library.collect() {
            self.pipelines.forget(shader.fragment());
            self.groups.clear();
        }
        let uploaded = frame.upload(|upload| self.buffers.upload(gpu, upload));
        self.buffers.write_edits(gpu);
        uploaded?;
        self.values.clear();
        for pass in frame.passes() {
            let mut aim = aim(gpu, &pass);
            for batch in pass.batches() {
                let own = aim.values(&batch);
                for stage in self.library.stages(gpu, frame, &batch)? {
                    stage.write_values(own.as_ref(), batch.uniforms(), &mut self.values);
                }
            }
        }
        self.buffers.write_values(gpu, &self.values)?;
        if std::mem::take(&mut self.buffers.has_replaced) {
            self.groups.clear();
        }
        Ok(())
    }

    /// The batch's values start at `offset`. Gives where they end.
    fn draw(
        &mut self,
        scene: &mut Scene<'_>,
        pass: &FramePass<'_>,
        batch: &Batch<'_>,
        geometry: Geometry,
        mut offset: usize,
    ) -> Result<usize, RenderError> {
        let (gpu, size) = (scene.gpu, pass.size());
        let copy =
            if let Content::Layer(layer) = &batch.content { Some(scene.frame.copy_of(layer)) } else { None };
        let stages = self.library.stages(gpu, scene.frame, batch)?;
        let sources = Sources {
            batch,
            copy,
            textures: scene.textures,
            buffers: &self.buffers,
            backdrop: self.backdrop.as_ref(),
        };
        for (group, stage) in (0..).zip(stages) {
            let offsets = [offset as u32; MOST_BLOCKS];
            scene.raw.set_bind_group(
                group,
                self.groups.get(gpu, stage, &sources)?,
                &offsets[..stage.blocks()],
            );
            offset += stage.value_bytes;
        }
        let mut blending = batch.blending();
        if scene.is_over_callers && batch.state.blend == Blend::Additive {
            // A material's alpha would hide what the light is to be added to.
            blending.alpha = [Factor::Zero, Factor::One];
        }
        let fixed = Fixed {
            inputs: geometry.program,
            is_strip: geometry.is_strip,
            blending,
            depth: scene.has_depth.then_some((batch.state.depth, batch.state.depth_write)),
            cull: batch.state.cull,
        };
        scene.raw.set_pipeline(self.pipelines.get(gpu, stages, fixed)?);
        for ((slot, input), first) in (0..).zip(geometry.program.inputs()).zip(geometry.firsts) {
            let start = (first * input.stride) as u64;
            // A batch with nothing in it may have no buffer.
            let Some(buffer) = self.buffers.input(input.stream, copy).filter(|it| start < it.size()) else {
                return Ok(offset);
            };
            scene.raw.set_vertex_buffer(slot, buffer.slice(start..));
        }
        let ([x, y, width, height], rect) =
            (aim(gpu, pass).viewport(batch).map(|it| it as f32), batch.pixels(size));
        scene.raw.set_viewport(x, y, width, height, 0.0, 1.0);
        scene.raw.set_scissor_rect(rect.x, size.height - rect.y - rect.height, rect.width, rect.height);
        scene.raw.draw(0..geometry.vertices, 0..geometry.instances);
        Ok(offset)
    }
}

fn aim<'a>(gpu: &Gpu, pass: &FramePass<'a>) -> Aim<'a> {
    Aim::new(pass, gpu.limits.max_texture_dimension_2d)
}

/// One pass, as it is encoded.
struct Scene<'a> {
    gpu: &'a Gpu,
    frame: &'a Frame<'a>,
    raw: wgpu::RenderPass<'static>,
    textures: &'a Textures<GpuTexture>,
    has_depth: bool,
    is_over_callers: bool,
}

/// Where one batch's stages find their textures.
struct Sources<'a> {
    batch: &'a Batch<'a>,
    copy: Option<usize>,
    textures: &'a Textures<GpuTexture>,
    buffers: &'a Buffers,
    backdrop: Option<&'a GpuTexture>,
}

impl Sources<'_> {
    fn find(&self, picture: Picture) -> Option<(&View, Sampling)> {
        let table = |table| Some((&self.buffers.table(table)?.base, Sampling::CRISP));
        let image = |(texture, sampling): (&Texture, Sampling)| {
            (self.textures[texture].view(sampling.mipmaps != Mipmaps::None), sampling)
        };
        match picture {
            Picture::Backdrop => Some((&self.backdrop?.base, Sampling::CRISP)),
            Picture::Frames => table(Table::Frames),
            Picture::Chunks => table(Table::Chunks),
            Picture::Rows => table(Table::Rows(self.copy?)),
            Picture::Own => self.batch.image().map(image),
            Picture::Page(page) => self.batch.pages().nth(page).map(image),
            Picture::Parameter(n) => {
                self.batch.uniforms().iter().find(|it| it.parameter == n)?.image().map(image)
            }
        }
    }
}

/// Bind groups, by their stage and then each texture in them. They are all dropped when anything in one has gone.
#[derive(Debug, Default)]
pub(crate) struct Groups {
    all: HashMap<Vec<(Serial, Sampling)>, wgpu::BindGroup>,
    key: Vec<(Serial, Sampling)>,
    samplers: HashMap<Sampling, wgpu::Sampler>,
    /// For a sampler that was given no image, since nothing comes of what it reads.
    blank: Option<GpuTexture>,
}

impl Groups {
    pub(crate) fn clear(&mut self) {
        self.all.clear();
    }

    fn get(
        &mut self,
        gpu: &Gpu,
        stage: &Stage,
        sources: &Sources<'_>,
    ) -> Result<&wgpu::BindGroup, RenderError> {
        let blank = match &mut self.blank {
            Some(blank) => blank,
            vacant => vacant.insert(GpuTexture::blank(gpu)?),
        };
        let find = |picture| sources.find(picture).unwrap_or((&blank.base, Sampling::CRISP));
        self.key.clear();
        self.key.push((stage.serial, Sampling::CRISP));
        self.key
            .extend(stage.slots.iter().filter_map(Slot::picture).map(find).map(|(view, how)| (view.0, how)));
        if !self.all.contains_key(&self.key) {
            for &(_, sampling) in &self.key {
                self.samplers.entry(sampling).or_insert_with(|| sampler(gpu, sampling));
            }
            let entry = |(binding, slot): (u32, &Slot)| {
                let resource = match *slot {
                    Slot::Block { offset, size } => wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                        buffer: sources.buffers.values.as_ref()?,
                        offset: offset as u64,
                        size: NonZeroU64::new(size as u64),
                    }),
                    Slot::Texture(picture) => wgpu::BindingResource::TextureView(&find(picture).0.1),
                    Slot::Sampler(picture) => {
                        wgpu::BindingResource::Sampler(&self.samplers[&find(picture).1])
                    }
                };
                Some(wgpu::BindGroupEntry { binding, resource })
            };
            let entries: Option<Vec<_>> = (0..).zip(&stage.slots).map(entry).collect();
            let entries = &entries.ok_or_else(|| driver("the draw's values were not sent"))?;
            let wanted = wgpu::BindGroupDescriptor { label: None, layout: &stage.layout, entries };
            self.all.insert(self.key.clone(), gpu.device.create_bind_group(&wanted));
        }
        Ok(&self.all[&self.key])
    }
}
