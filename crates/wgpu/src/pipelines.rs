//! Pipelines and samplers, made when they are first needed.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use sprigg_material::{Anisotropy, Cull, Depth, Filter, Mipmaps, Sampling, Wrap};
use sprigg_render::RenderError;
use sprigg_render::device::{Blending, Factor};
use sprigg_shader::{Attribute, BuiltIn, Format, Input};
use wgpu::VertexFormat;

use crate::gpu::{Gpu, Serial};
use crate::shader::Stage;
use crate::texture::{COLOR_FORMAT, DEPTH_FORMAT};

/// All of a pipeline but its stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fixed {
    pub(crate) inputs: BuiltIn,
    pub(crate) is_strip: bool,
    pub(crate) blending: Blending,
    /// The test and whether it writes, if the pass has a depth buffer.
    pub(crate) depth: Option<(Depth, bool)>,
    pub(crate) cull: Cull,
}

#[derive(Debug, Default)]
pub(crate) struct Pipelines(HashMap<([Serial; 2], Fixed), wgpu::RenderPipeline>);

impl Pipelines {
    pub(crate) fn get(
        &mut self,
        gpu: &Gpu,
        stages: [&Stage; 2],
        fixed: Fixed,
    ) -> Result<&wgpu::RenderPipeline, RenderError> {
        Ok(match self.0.entry((stages.map(|stage| stage.serial), fixed)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(create(gpu, stages, fixed)?),
        })
    }

    pub(crate) fn forget(&mut self, fragment: &Stage) {
        self.0.retain(|([_, serial], _), _| *serial != fragment.serial);
    }
}

pub(crate) fn create(
    gpu: &Gpu,
    [vertex, fragment]: [&Stage; 2],
    fixed: Fixed,
) -> Result<wgpu::RenderPipeline, RenderError> {
    let inputs = fixed.inputs.inputs();
    let attributes: Vec<Vec<_>> =
        inputs.iter().map(|it| it.attributes.iter().map(attribute).collect()).collect();
    let layout = |(input, attributes): (&Input, _)| {
        let step_mode = if input.is_per_instance() {
            wgpu::VertexStepMode::Instance
        } else {
            wgpu::VertexStepMode::Vertex
        };
        Some(wgpu::VertexBufferLayout { array_stride: input.stride as u64, step_mode, attributes })
    };
    let buffers: Vec<_> = inputs.iter().zip(attributes.iter().map(Vec::as_slice)).map(layout).collect();
    let [color, alpha] =
        [fixed.blending.color, fixed.blending.alpha].map(|[drawn, there]| wgpu::BlendComponent {
            src_factor: factor(drawn),
            dst_factor: factor(there),
            operation: wgpu::BlendOperation::Add,
        });
    let blend = (fixed.blending != Blending::REPLACE).then_some(wgpu::BlendState { color, alpha });
    let primitive = wgpu::PrimitiveState {
        topology: if fixed.is_strip {
            wgpu::PrimitiveTopology::TriangleStrip
        } else {
            wgpu::PrimitiveTopology::TriangleList
        },
        // Everything is drawn upside down.
        front_face: wgpu::FrontFace::Cw,
        cull_mode: match fixed.cull {
            Cull::Front => Some(wgpu::Face::Front),
            Cull::Back => Some(wgpu::Face::Back),
            _ => None,
        },
        ..Default::default()
    };
    let depth_stencil = fixed.depth.map(|(test, writes)| wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes),
        depth_compare: Some(match test {
            Depth::Disabled => wgpu::CompareFunction::Always,
            Depth::Less => wgpu::CompareFunction::Less,
            _ => wgpu::CompareFunction::LessEqual,
        }),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    });
    gpu.attempt("make a pipeline", |device| {
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("sprigg"),
            layout: Some(&pipeline_layout(device, &[Some(&vertex.layout), Some(&fragment.layout)])),
            vertex: wgpu::VertexState {
                module: &vertex.module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                buffers: &buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: &fragment.module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..COLOR_FORMAT.into() })],
            }),
            primitive,
            depth_stencil,
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        })
    })
}

const fn factor(factor: Factor) -> wgpu::BlendFactor {
    match factor {
        Factor::One => wgpu::BlendFactor::One,
        Factor::Alpha => wgpu::BlendFactor::SrcAlpha,
        Factor::OneMinusAlpha => wgpu::BlendFactor::OneMinusSrcAlpha,
        Factor::There => wgpu::BlendFactor::Dst,
        Factor::OneMinusColor => wgpu::BlendFactor::OneMinusSrc,
        _ => wgpu::BlendFactor::Zero,
    }
}

const fn attribute(&Attribute(shader_location, format, offset): &Attribute) -> wgpu::VertexAttribute {
    let format = match format {
        Format::Floats(2) => VertexFormat::Float32x2,
        Format::Floats(3) => VertexFormat::Float32x3,
        Format::Floats(_) => VertexFormat::Float32x4,
        Format::Words(1) => VertexFormat::Uint32,
        Format::Words(_) => VertexFormat::Uint32x4,
        Format::Fractions => VertexFormat::Unorm8x4,
        Format::Shorts => VertexFormat::Sint16x2,
    };
    wgpu::VertexAttribute { format, offset: offset as u64, shader_location }
}

pub(crate) fn pipeline_layout(
    device: &wgpu::Device,
    bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
) -> wgpu::PipelineLayout {
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts,
        immediate_size: 0,
    })
}

pub(crate) const fn layout_entry(
    binding: usize,
    visibility: wgpu::ShaderStages,
    ty: wgpu::BindingType,
) -> wgpu::BindGroupLayoutEntry {
    wgpu::BindGroupLayoutEntry { binding: binding as u32, visibility, ty, count: None }
}

pub(crate) const fn sampled(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    }
}

/// `depth` says also whether to clear it.
pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<wgpu::Color>,
    depth: Option<(&wgpu::TextureView, bool)>,
) -> wgpu::RenderPass<'a> {
    fn operations<T>(clear: Option<T>) -> wgpu::Operations<T> {
        wgpu::Operations {
            load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
            store: wgpu::StoreOp::Store,
        }
    }
    let color = wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: operations(clear),
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("sprigg"),
        color_attachments: &[Some(color)],
        depth_stencil_attachment: depth.map(|(view, clears)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(operations(clears.then_some(1.0))),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

pub(crate) fn sampler(gpu: &Gpu, sampling: Sampling) -> wgpu::Sampler {
    let [mag_filter, min_filter] = [sampling.magnification, sampling.minification].map(|filter| {
        if filter == Filter::Nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear }
    });
    let [address_mode_u, address_mode_v] = [sampling.wrap_u, sampling.wrap_v].map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::MirroredRepeat => wgpu::AddressMode::MirrorRepeat,
        _ => wgpu::AddressMode::ClampToEdge,
    });
    let mixes_levels = sampling.mipmaps != Mipmaps::Nearest;
    // With anisotropy, Mesa's software driver (seen in 22.3) fetches texels from far across the texture.
    let is_anisotropic = sampling.anisotropy == Anisotropy::MaximumSupported
        && [mag_filter, min_filter] == [wgpu::FilterMode::Linear; 2]
        && mixes_levels
        && !gpu.device.adapter_info().name.contains("llvmpipe");
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter,
        min_filter,
        mipmap_filter: if mixes_levels {
            wgpu::MipmapFilterMode::Linear
        } else {
            wgpu::MipmapFilterMode::Nearest
        },
        anisotropy_clamp: if is_anisotropic { 16 } else { 1 },
        ..Default::default()
    })
}
