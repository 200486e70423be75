//! One stage with its own bind group, and what goes into each binding of that.

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, GlobalVariable, Handle, Module, ResourceBinding, ShaderStage, TypeInner};
use sprigg_render::backend::Uniform;
use sprigg_render::{RenderError, Value};
use sprigg_shader::{DrawValues, literal_words};
use wgpu::TextureSampleType;

use super::clip_space;
use crate::gpu::{Gpu, Serial, driver};
use crate::pipelines::{layout_entry, sampled};

/// The uniform buffers that every device lets two stages have between them.
pub(crate) const MOST_BLOCKS: usize = 8;

#[derive(Debug)]
pub(crate) struct Stage {
    pub(crate) serial: Serial,
    pub(crate) module: wgpu::ShaderModule,
    pub(crate) layout: wgpu::BindGroupLayout,
    /// By binding.
    pub(crate) slots: Vec<Slot>,
    fields: Vec<Field>,
    /// The room that one draw's values take.
    pub(crate) value_bytes: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Slot {
    /// Part of the draw's values.
    Block {
        offset: usize,
        size: usize,
    },
    Texture(Picture),
    Sampler(Picture),
}

impl Slot {
    pub(crate) const fn picture(&self) -> Option<Picture> {
        match *self {
            Self::Block { .. } => None,
            Self::Texture(picture) | Self::Sampler(picture) => Some(picture),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Picture {
    /// A copy of the output.
    Backdrop,
    Frames,
    Chunks,
    Rows,
    /// The texture of the sprites, tiles or mesh.
    Own,
    /// Another page of the sprites.
    Page(usize),
    Parameter(usize),
}

/// Where a value goes within a uniform variable.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    /// With none, it is our own [`DrawValues`].
    pub(super) parameter: Option<usize>,
    pub(super) variable: Handle<GlobalVariable>,
    pub(super) offset: usize,
    pub(super) stride: usize,
    pub(super) count: usize,
}

pub(super) fn validate(
    module: &Module,
) -> Result<ModuleInfo, Box<naga::WithSpan<naga::valid::ValidationError>>> {
    // Variables are given their bindings afterwards.
    let flags = ValidationFlags::all() - ValidationFlags::BINDINGS;
    Validator::new(flags, Capabilities::default()).validate(module)
}

impl Stage {
    /// `module` has one entry point. `picture_of` says what each texture is, by its name.
    pub(super) fn new(
        gpu: &Gpu,
        mut module: Module,
        fields: &[Field],
        picture_of: &dyn Fn(&str) -> Picture,
    ) -> Result<Self, RenderError> {
        let is_vertex = module.entry_points[0].stage == ShaderStage::Vertex;
        if is_vertex {
            clip_space::convert(&mut module);
        }
        let info = validate(&module).map_err(|error| driver(super::reflect::causes(error.as_inner())))?;
        let (uses, names) = (info.get_entry_point(0), module.global_variables.clone());
        let picture = |variable: Handle<GlobalVariable>| {
            picture_of(names[variable].name.as_deref().unwrap_or_default())
        };
        let (mut slots, mut placed, mut value_bytes) = (Vec::new(), Vec::new(), 0);
        let (group, context) =
            (u32::from(!is_vertex), Module { global_variables: naga::Arena::new(), ..module.clone() });
        for (handle, variable) in module.global_variables.iter_mut().filter(|(_, it)| it.binding.is_some()) {
            if uses[handle].is_empty() {
                variable.binding = Some(ResourceBinding { group: 2, binding: handle.index() as u32 });
                continue;
            }
            variable.binding = Some(ResourceBinding { group, binding: slots.len() as u32 });
            slots.push(match (variable.space, &context.types[variable.ty].inner) {
                (AddressSpace::Uniform, inner) => {
                    let (offset, size) =
                        (value_bytes, inner.size(context.to_ctx()).next_multiple_of(16) as usize);
                    let within = fields.iter().filter(|field| field.variable == handle);
                    placed.extend(within.map(|&field| Field { offset: offset + field.offset, ..field }));
                    value_bytes +=
                        size.next_multiple_of(gpu.limits.min_uniform_buffer_offset_alignment as usize);
                    Slot::Block { offset, size }
                }
                (_, TypeInner::Sampler { .. }) => {
                    let pair = uses.sampling_set.iter().find(|pair| pair.sampler == handle);
                    Slot::Sampler(pair.map_or(Picture::Own, |pair| picture(pair.image)))
                }
                _ => Slot::Texture(picture(handle)),
            });
        }
        let code = naga::back::wgsl::write_string(&module, &info, naga::back::wgsl::WriterFlags::empty());
        // GLSL lets a texture be sampled in a branch, and browsers otherwise refuse that.
        let code = format!("diagnostic(off, derivative_uniformity);\n{}", code.map_err(driver)?);
        let visibility = if is_vertex { wgpu::ShaderStages::VERTEX } else { wgpu::ShaderStages::FRAGMENT };
        let entries: Vec<_> =
            slots.iter().enumerate().map(|(n, it)| layout_entry(n, visibility, binding_type(*it))).collect();
        gpu.attempt("build the shader", |device| Self {
            serial: Serial::new(),
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("sprigg"),
                source: wgpu::ShaderSource::Wgsl(code.into()),
            }),
            layout: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            }),
            slots,
            fields: placed,
            value_bytes,
        })
    }

    pub(crate) fn blocks(&self) -> usize {
        self.slots.iter().filter(|slot| slot.picture().is_none()).count()
    }

    /// Appends one draw's values.
    pub(crate) fn write_values(&self, own: Option<&DrawValues>, uniforms: &[Uniform], all: &mut Vec<u8>) {
        let start = all.len();
        all.resize(start + self.value_bytes, 0);
        let mut write = |at: usize, bytes: &[u8]| all[start + at..][..bytes.len()].copy_from_slice(bytes);
        for &Field { parameter, offset, stride, count, .. } in &self.fields {
            let value = uniforms.iter().find(|it| Some(it.parameter) == parameter).map(|it| &it.value);
            if let Some(Value::Literal(literal)) = value {
                for (index, words) in literal_words(literal).take(count).enumerate() {
                    write(offset + index * stride, bytemuck::cast_slice(words));
                }
            } else if let (None, Some(own)) = (parameter, own) {
                write(offset, bytemuck::bytes_of(own));
            }
        }
    }
}

const fn binding_type(slot: Slot) -> wgpu::BindingType {
    match slot {
        Slot::Block { size, .. } => wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(size as u64),
        },
        Slot::Texture(Picture::Chunks | Picture::Rows) => sampled(TextureSampleType::Uint),
        Slot::Texture(picture) => {
            sampled(TextureSampleType::Float { filterable: !matches!(picture, Picture::Frames) })
        }
        Slot::Sampler(_) => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    }
}
