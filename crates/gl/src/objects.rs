use std::rc::Rc;

use sprigg_render::RenderError;
use sprigg_render::backend::Pool;

use crate::context::Gl;
use crate::draw::{BuiltIn, BuiltIns, FrameTexture, Layers, Streams, TileIndex};
use crate::sampler::Samplers;
use crate::shader::{GlProgram, Locations, Uploader};
use crate::texture::GlTexture;

/// Everything that the backend has made on its context.
pub(crate) struct Objects {
    pub(crate) textures: Pool<GlTexture>,
    pub(crate) programs: Pool<Rc<GlProgram>>,
    pub(crate) shaders: Pool<Shader>,
    pub(crate) samplers: Samplers,
    pub(crate) frames: FrameTexture,
    pub(crate) streams: Streams,
    pub(crate) tile_index: TileIndex,
    pub(crate) layers: Layers,
    pub(crate) built_ins: BuiltIns,
    pub(crate) uploader: Uploader,
}

pub(crate) enum Shader {
    Material(Rc<GlProgram>, Locations),
    Effect(Box<BuiltIn>, Locations),
}

impl Objects {
    pub(crate) fn new(gl: &Gl) -> Result<Self, RenderError> {
        Ok(Self {
            built_ins: BuiltIns::new(gl)?,
            frames: FrameTexture::new(gl)?,
            streams: Streams::new(gl)?,
            tile_index: TileIndex::new(gl)?,
            layers: Layers::new(gl)?,
            textures: Pool::new(),
            programs: Pool::new(),
            shaders: Pool::new(),
            samplers: Samplers::default(),
            uploader: Uploader::default(),
        })
    }

    /// Frees what has lost its last handle.
    pub(crate) fn collect(&mut self, gl: &Gl) {
        self.layers.collect(gl);
        self.textures.collect().for_each(|texture| texture.delete(gl));
        self.shaders.collect().for_each(|shader| shader.delete(gl));
        self.programs.collect().for_each(|program| release(gl, program));
    }

    pub(crate) fn delete(mut self, gl: &Gl) {
        self.textures.drain().for_each(|texture| texture.delete(gl));
        self.shaders.drain().for_each(|shader| shader.delete(gl));
        self.programs.drain().for_each(|program| release(gl, program));
        self.samplers.delete(gl);
        self.frames.delete(gl);
        self.streams.delete(gl);
        self.tile_index.delete(gl);
        self.layers.delete(gl);
        self.built_ins.delete(gl);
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
