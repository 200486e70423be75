use glow::HasContext;
use sprigg_render::RenderError;
use sprigg_render::backend::Batch;
use sprigg_shader::{BuiltIn, DrawValues, Stage};

use super::{FRAMES_UNIT, IMAGE_UNIT, INDEX_UNIT, PAGE_UNITS};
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
    pub(crate) fn link(gl: &Gl, vertex: Stage, fragment: Stage) -> Result<Self, RenderError> {
        let program = GlProgram::link(gl, vertex, fragment)?;
        let mut own = Self { program, values: None, rows: None };
        own.find_uniforms(gl);
        Ok(own)
    }

    /// Also puts the program in use, and gives its samplers their units.
    pub(crate) fn find_uniforms(&mut self, gl: &Gl) {
        let location = |name: &str| self.program.location(gl, name);
        // SAFETY: no memory of ours is involved.
        unsafe {
            gl.use_program(Some(self.program.name()));
            gl.uniform_1_i32(location("sprigg_image").as_ref(), IMAGE_UNIT as i32);
            gl.uniform_1_i32(location("sprigg_index").as_ref(), INDEX_UNIT as i32);
            gl.uniform_1_i32(location("sprigg_backdrop").as_ref(), INDEX_UNIT as i32);
            gl.uniform_1_i32(location("sprigg_frames").as_ref(), FRAMES_UNIT as i32);
            for (page, unit) in (1..).zip(PAGE_UNITS) {
                gl.uniform_1_i32(location(&format!("sprigg_page{page}")).as_ref(), unit as i32);
            }
        }
        (self.values, self.rows) = (location(DrawValues::NAME), location("sprigg_rows"));
    }
}

/// The program of each [variant](BuiltIn::variant) of draw that has no effect. Those for lights, particles and several pages are made when
/// they are first needed.
#[derive(Debug)]
pub(crate) struct BuiltIns([Option<OwnProgram>; BuiltIn::VARIANTS]);

impl BuiltIns {
    pub(crate) fn new(gl: &Gl) -> Result<Self, RenderError> {
        let mut all = Self(std::array::from_fn(|_| None));
        for kind in BuiltIn::ALL.into_iter().filter(|&kind| kind != BuiltIn::Generated) {
            let link = |fragment| OwnProgram::link(gl, kind.vertex(gl.embedded), fragment);
            all.0[kind as usize] = kind.fragment(gl.embedded).map(link).transpose()?;
        }
        Ok(all)
    }

    pub(super) fn get(
        &mut self,
        gl: &Gl,
        kind: BuiltIn,
        batch: &Batch<'_>,
    ) -> Result<&OwnProgram, RenderError> {
        let own = &mut self.0[kind.variant(batch)];
        if own.is_none()
            && let (vertex, Some(fragment)) = kind.stages(gl.embedded, batch)
        {
            *own = Some(OwnProgram::link(gl, vertex, fragment)?);
        }
        own.as_ref().ok_or(RenderError::NoShaders)
    }

    pub(crate) fn delete(self, gl: &Gl) {
        self.0.into_iter().flatten().for_each(|own| own.program.delete(gl));
    }
}
