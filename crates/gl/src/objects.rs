use std::rc::Rc;

use sprigg_render::RenderError;
use sprigg_render::backend::Pool;

use crate::context::Gl;
use crate::draw::{Buffers, BuiltIns, OwnProgram};
use crate::sampler::Samplers;
use crate::shader::{GlProgram, Locations, Uploader};
use crate::texture::GlTexture;

/// Everything that the backend has made on its context, apart from textures.
pub(crate) struct Objects {
    pub(crate) programs: Pool<Rc<GlProgram>>,
    pub(crate) shaders: Pool<Shader>,
    pub(crate) samplers: Samplers,
    pub(crate) buffers: Buffers,
    pub(crate) built_ins: BuiltIns,
    pub(crate) uploader: Uploader,
    /// A copy of the output, once a layer has mixed with that.
    pub(crate) backdrop: Option<GlTexture>,
}

pub(crate) enum Shader {
    Material(Rc<GlProgram>, Locations),
    Effect(Box<OwnProgram>, Locations),
}

impl Objects {
    pub(crate) fn new(gl: &Gl) -> Result<Self, RenderError> {
        Ok(Self {
            built_ins: BuiltIns::new(gl)?,
            buffers: Buffers::new(gl)?,
            programs: Pool::new(),
            shaders: Pool::new(),
            samplers: Samplers::default(),
            uploader: Uploader::default(),
            backdrop: None,
        })
    }

    /// Frees what has lost its last handle.
    pub(crate) fn collect(&mut self, gl: &Gl) {
        self.shaders.collect().for_each(|shader| shader.delete(gl));
        self.programs.collect().for_each(|program| release(gl, program));
    }

    pub(crate) fn delete(mut self, gl: &Gl) {
        self.shaders.drain().for_each(|shader| shader.delete(gl));
        self.programs.drain().for_each(|program| release(gl, program));
        self.samplers.delete(gl);
        self.buffers.delete(gl);
        self.built_ins.delete(gl);
        self.backdrop.into_iter().for_each(|backdrop| backdrop.delete(gl));
    }
}

impl Shader {
    fn delete(self, gl: &Gl) {
        match self {
            Self::Material(program, _) => release(gl, program),
            Self::Effect(effect, _) => effect.program.delete(gl),
        }
    }
}

fn release(gl: &Gl, program: Rc<GlProgram>) {
    if let Some(last) = Rc::into_inner(program) {
        last.delete(gl);
    }
}
