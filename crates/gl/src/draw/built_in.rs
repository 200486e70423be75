use glow::HasContext;
use sprigg_render::RenderError;
use sprigg_shader::{BuiltIn, DrawValues, Stage};

use super::{FRAMES_UNIT, IMAGE_UNIT, INDEX_UNIT};
use crate::context::Gl;
use crate::shader::GlProgram;

/// One of our own programs, or an effect, which is ours around someone's function.
#[derive(Debug)]
pub(crate) struct OwnProgram {
    pub(crate) program: GlProgram,
    pub(super) values: Option<glow::UniformLocation>,
    /// The sampler of a layer's table, if it can draw layers.
    pub(super) rows: Option<glow::UniformLocation>,
}

impl OwnProgram {
    pub(crate) fn link(gl: &Gl, kind: BuiltIn, fragment: Stage) -> Result<Self, RenderError> {
        let program = GlProgram::link(gl, kind.vertex(gl.embedded), fragment)?;
        let mut own = Self { program, values: None, rows: None };
        own.find_uniforms(gl);
        Ok(own)
    }

    /// Also puts the program in use, and gives its samplers their units.
    pub(crate) fn find_uniforms(&mut self, gl: &Gl) {
        let location = |name| self.program.location(gl, name);
        // SAFETY: no memory of ours is involved.
        unsafe {
            gl.use_program(Some(self.program.name()));
            gl.uniform_1_i32(location("sprigg_image").as_ref(), IMAGE_UNIT as i32);
            gl.uniform_1_i32(location("sprigg_index").as_ref(), INDEX_UNIT as i32);
            gl.uniform_1_i32(location("sprigg_backdrop").as_ref(), INDEX_UNIT as i32);
            gl.uniform_1_i32(location("sprigg_frames").as_ref(), FRAMES_UNIT as i32);
        }
        (self.values, self.rows) = (location(DrawValues::NAME), location("sprigg_rows"));
    }
}

/// The program of each kind of draw that has no effect, in the order of [`BuiltIn::ALL`].
#[derive(Debug)]
pub(crate) struct BuiltIns(pub(super) Vec<OwnProgram>);

impl BuiltIns {
    pub(crate) fn new(gl: &Gl) -> Result<Self, RenderError> {
        let link = |kind: BuiltIn| Some(OwnProgram::link(gl, kind, kind.fragment(gl.embedded)?));
        BuiltIn::ALL.into_iter().map_while(link).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn delete(self, gl: &Gl) {
        self.0.into_iter().for_each(|own| own.program.delete(gl));
    }
}
