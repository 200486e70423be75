use std::cell::Cell;

use glow::HasContext;
use sprigg_diagnostic::Diagnostic;
use sprigg_render::RenderError;
use sprigg_shader::{GlslProgram, Stage, refusal};

use super::bindings::ATTRIBUTES;
use super::log;
use super::reflect::reflect;
use crate::context::Gl;

/// Leaves the shader attached to `program`, to be deleted with it.
fn compile(
    gl: &Gl,
    stage: &Stage,
    kind: u32,
    program: glow::Program,
) -> Result<Vec<Diagnostic>, RenderError> {
    if !stage.mistakes.is_empty() {
        return Ok(stage.mistakes.clone());
    }
    // SAFETY: glow passes the source with its length.
    unsafe {
        let shader = gl.create_shader(kind).map_err(RenderError::Driver)?;
        gl.shader_source(shader, &stage.code);
        gl.compile_shader(shader);
        let failure = (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
        gl.attach_shader(program, shader);
        gl.delete_shader(shader);
        Ok(failure.map(|output| log::compile_errors(&output, stage)).unwrap_or_default())
    }
}

/// A linked program, with what it reads.
#[derive(Debug)]
pub(crate) struct GlProgram {
    name: Cell<glow::Program>,
    pub(crate) glsl: GlslProgram,
}

impl GlProgram {
    pub(crate) fn link(gl: &Gl, vertex: Stage, fragment: Stage) -> Result<Self, RenderError> {
        let name = Self::build(gl, &vertex, &fragment)?;
        Ok(Self { name: name.into(), glsl: GlslProgram::new([vertex, fragment], reflect(gl, name)) })
    }

    /// Makes it again, on a context that has none of its names.
    #[cfg(all(target_family = "wasm", feature = "glow-0_18"))]
    pub(crate) fn relink(&self, gl: &Gl) -> Result<(), RenderError> {
        Self::build(gl, &self.glsl.stages[0], &self.glsl.stages[1]).map(|name| self.name.set(name))
    }

    pub(crate) fn name(&self) -> glow::Program {
        self.name.get()
    }

    fn build(gl: &Gl, vertex: &Stage, fragment: &Stage) -> Result<glow::Program, RenderError> {
        // SAFETY: no memory of ours is involved.
        let name = unsafe { gl.create_program() }.map_err(RenderError::Driver)?;
        let link = || {
            let mut errors = compile(gl, vertex, glow::VERTEX_SHADER, name)?;
            errors.extend(compile(gl, fragment, glow::FRAGMENT_SHADER, name)?);
            if errors.is_empty() {
                errors = fragment.unfed_inputs(vertex);
            }
            // SAFETY: no memory of ours is involved.
            unsafe {
                if errors.is_empty() {
                    // Else a shader with no `layout` would suit a material only by the driver's whim.
                    for (location, (_, attribute)) in (0..).zip(ATTRIBUTES) {
                        gl.bind_attrib_location(name, location, attribute);
                    }
                    gl.link_program(name);
                    if !gl.get_program_link_status(name) {
                        errors = log::link_errors(&gl.get_program_info_log(name), vertex, fragment);
                    }
                }
            }
            if errors.is_empty() { Ok(()) } else { Err(refusal(errors)) }
        };
        // SAFETY: on failure, the name goes no further.
        link().inspect_err(|_| unsafe { gl.delete_program(name) })?;
        Ok(name)
    }

    pub(crate) fn location(&self, gl: &Gl, uniform: &str) -> Option<glow::UniformLocation> {
        // glow panics on a name with a NUL in it, so only names that the driver gave are asked for.
        let uniform = self.glsl.linked.uniform(uniform)?;
        // SAFETY: glow passes a terminated copy of the name.
        unsafe { gl.get_uniform_location(self.name(), &uniform.name) }
    }

    pub(crate) fn delete(self, gl: &Gl) {
        // SAFETY: `self` is consumed, so the name is never used again.
        unsafe { gl.delete_program(self.name()) };
    }
}
