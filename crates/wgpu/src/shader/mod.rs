//! Shaders of every kind become [`Stage`]s. Ours and effects are GLSL, which naga reads; materials are WGSL.

mod clip_space;
mod code;
mod dialect;
mod gaps;
mod glsl;
mod material;
mod mend;
mod reflect;
mod stage;

use std::collections::HashMap;

use sprigg_render::RenderError;
use sprigg_render::backend::{Batch, Pool};
use sprigg_render::device::Frame;
use sprigg_shader::Geometry;

pub(crate) use self::glsl::effect;
pub use self::material::{BINDINGS_NAME, bindings};
pub(crate) use self::material::{Bindings, material};
pub(crate) use self::stage::{MOST_BLOCKS, Picture, Slot, Stage};
use crate::gpu::{Gpu, driver};

/// A material or an effect. An effect's vertex stage is ours.
#[derive(Debug)]
pub(crate) struct Shader {
    vertex: Option<Stage>,
    fragment: Stage,
}

impl Shader {
    pub(crate) const fn fragment(&self) -> &Stage {
        &self.fragment
    }
}

#[derive(Debug, Default)]
pub(crate) struct Library {
    pub(crate) programs: Pool<()>,
    pub(crate) shaders: Pool<Shader>,
    /// The stages of each kind of draw, once it has been drawn.
    /// By [variant](sprigg_shader::BuiltIn::variant).
    built_in: HashMap<usize, [Option<Stage>; 2]>,
}

impl Library {
    pub(crate) fn collect(&mut self) -> impl Iterator<Item = Shader> {
        self.programs.collect().for_each(drop);
        self.shaders.collect()
    }

    /// A batch's vertex and fragment stage.
    pub(crate) fn stages(
        &mut self,
        gpu: &Gpu,
        frame: &Frame<'_>,
        batch: &Batch<'_>,
    ) -> Result<[&Stage; 2], RenderError> {
        let custom = frame.shader_of(batch).map(|handle| self.shaders.get(handle)).transpose()?;
        if let Some(Shader { vertex: Some(vertex), fragment }) = custom {
            return Ok([vertex, fragment]);
        }
        let kind = Geometry::of(batch).program;
        let own = self.built_in.entry(kind.variant(batch)).or_default();
        if own[0].is_none() {
            *own = glsl::built_in(gpu, kind, batch)?;
        }
        let stages = own[0].as_ref().zip(custom.map(Shader::fragment).or(own[1].as_ref()));
        stages.map(<[_; 2]>::from).ok_or_else(|| driver("the draw has no shader"))
    }
}
