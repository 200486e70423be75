//! Copying one texture over all of another: for mipmaps, and for the screen.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use sprigg_render::RenderError;
use wgpu::TextureFormat;

use crate::Attachments;
use crate::gpu::Gpu;
use crate::pipelines::{begin_pass, layout_entry, pipeline_layout, sampled};
use crate::texture::COLOR_FORMAT;

#[derive(Debug)]
pub(crate) struct Blit {
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// By entry point, and whether it blends.
    pipelines: HashMap<(&'static str, bool, Attachments), wgpu::RenderPipeline>,
}

impl Blit {
    pub(crate) fn new(Gpu { device, .. }: &Gpu) -> Self {
        let types = [
            sampled(wgpu::TextureSampleType::Float { filterable: true }),
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        let entries = &[0, 1].map(|n| layout_entry(n, wgpu::ShaderStages::FRAGMENT, types[n]));
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        Self {
            module: device.create_shader_module(wgpu::include_wgsl!("blit.wgsl")),
            layout: device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries }),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter,
                min_filter,
                ..Default::default()
            }),
            pipelines: HashMap::new(),
        }
    }

    pub(crate) fn source(&self, gpu: &Gpu, view: &wgpu::TextureView) -> wgpu::BindGroup {
        let entries = &[
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(view) },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&self.sampler) },
        ];
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries,
        })
    }

    pub(crate) fn halve(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        larger: &wgpu::BindGroup,
        smaller: &wgpu::TextureView,
    ) -> Result<(), RenderError> {
        let pass = &mut begin_pass(encoder, smaller, Some(wgpu::Color::TRANSPARENT), None);
        self.draw(gpu, pass, larger, ("halve", false, Attachments::new(COLOR_FORMAT)))
    }

    /// Lays the screen over a pass, or with no `blends` puts it in place of what is there.
    pub(crate) fn show(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        screen: &wgpu::BindGroup,
        blends: bool,
        attachments: Attachments,
    ) -> Result<(), RenderError> {
        let format = attachments.format;
        let holds_light = format.has_srgb_suffix()
            || matches!(
                format,
                TextureFormat::Rgba16Float | TextureFormat::Rgba32Float | TextureFormat::Rg11b10Ufloat
            );
        let entry = match (holds_light, blends) {
            (false, _) => "plain",
            (true, false) => "light_in_place",
            (true, true) => "light_over",
        };
        self.draw(gpu, pass, screen, (entry, blends, attachments))
    }

    fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        source: &wgpu::BindGroup,
        key: (&'static str, bool, Attachments),
    ) -> Result<(), RenderError> {
        let (entry, blends, Attachments { format, samples, depth }) = key;
        let create = |device: &wgpu::Device| {
            let blend = blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("sprigg"),
                layout: Some(&pipeline_layout(device, &[Some(&self.layout)])),
                vertex: wgpu::VertexState {
                    module: &self.module,
                    entry_point: None,
                    compilation_options: wgpu::PipelineCompilationOptions::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &self.module,
                    entry_point: Some(entry),
                    compilation_options: wgpu::PipelineCompilationOptions::default(),
                    targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
                }),
                primitive: wgpu::PrimitiveState::default(),
                depth_stencil: depth.map(|format| wgpu::DepthStencilState {
                    format,
                    depth_write_enabled: format.has_depth_aspect().then_some(false),
                    depth_compare: None,
                    stencil: wgpu::StencilState::default(),
                    bias: wgpu::DepthBiasState::default(),
                }),
                multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
                multiview_mask: None,
                cache: None,
            })
        };
        pass.set_pipeline(match self.pipelines.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(gpu.attempt("draw into such a pass", create)?),
        });
        pass.set_bind_group(0, source, &[]);
        pass.draw(0..3, 0..1);
        Ok(())
    }
}
