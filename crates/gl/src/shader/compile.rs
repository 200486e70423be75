use glow::HasContext;
use sprigg_diagnostic::{Diagnostic, Text};
use sprigg_material::ShaderSource;
use sprigg_render::{RenderError, ShaderProblem};

use super::{Reflection, log, refuse_if_any};
use crate::codes;
use crate::context::Gl;

const CORE_HEADER: &str = "#version 330 core\n";
const ES_HEADER: &str =
    "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";

/// A shader as its author wrote it, and as the driver gets it.
pub(crate) struct Stage {
    text: Text,
    code: String,
    /// Lines that the driver sees before the author's first. `#line` would be simpler, but drivers
    /// disagree about it by one.
    added_lines: usize,
}

impl Stage {
    /// A whole shader. GLSL 330 and 300 es are each given to the other kind of context under its
    /// own version, so one source serves both.
    pub(crate) fn whole(gl: &Gl, source: &ShaderSource) -> Self {
        let text = Text::new(source.name(), source.text());
        let (code, added_lines) = adapt(text.as_str(), gl.embedded);
        Self { text, code, added_lines }
    }

    /// `prelude` and then `source`, neither of which has a version.
    pub(crate) fn after(gl: &Gl, prelude: &str, source: &ShaderSource) -> Self {
        let text = Text::new(source.name(), source.text());
        let prelude = format!("{}{prelude}\n", header(gl.embedded));
        Self { code: format!("{prelude}{}\n", text.as_str()), added_lines: prelude.lines().count(), text }
    }

    /// Leaves the shader attached to `program`, to be deleted with it.
    fn compile(&self, gl: &Gl, kind: u32, program: glow::Program) -> Result<Vec<Diagnostic>, RenderError> {
        if self.text.as_str().trim().is_empty() {
            return Ok(vec![
                Diagnostic::new(codes::EMPTY_SHADER, "the shader is empty").in_file(self.text.name()),
            ]);
        }
        // SAFETY: glow passes the source with its length.
        unsafe {
            let shader = gl.create_shader(kind).map_err(RenderError::Driver)?;
            gl.shader_source(shader, &self.code);
            gl.compile_shader(shader);
            let failure = (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
            Ok(failure
                .map(|output| log::compile_errors(&output, &self.text, self.added_lines))
                .unwrap_or_default())
        }
    }
}

const fn header(embedded: bool) -> &'static str {
    if embedded { ES_HEADER } else { CORE_HEADER }
}

fn adapt(source: &str, embedded: bool) -> (String, usize) {
    fn version(line: &str) -> Option<&str> {
        line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("version")?.split_whitespace().next()
    }
    match source.lines().find_map(version) {
        Some(number) if number != if embedded { "330" } else { "300" } => (source.into(), 0),
        _ => {
            let lines = source.lines().map(|line| if version(line).is_some() { "" } else { line });
            let code = lines.fold(header(embedded).to_owned(), |code, line| code + line + "\n");
            (code, header(embedded).lines().count())
        }
    }
}

/// A linked program, with what the driver says of it.
#[derive(Debug)]
pub(crate) struct GlProgram {
    pub(crate) name: glow::Program,
    pub(crate) reflection: Reflection,
    /// The vertex and the fragment stage, for pointing at declarations.
    pub(super) texts: [Text; 2],
}

impl GlProgram {
    pub(crate) fn link(gl: &Gl, vertex: Stage, fragment: Stage) -> Result<Self, RenderError> {
        // SAFETY: no memory of ours is involved.
        let name = unsafe { gl.create_program() }.map_err(RenderError::Driver)?;
        let link = || {
            let mut errors = vertex.compile(gl, glow::VERTEX_SHADER, name)?;
            errors.extend(fragment.compile(gl, glow::FRAGMENT_SHADER, name)?);
            // SAFETY: no memory of ours is involved.
            unsafe {
                if errors.is_empty() {
                    gl.link_program(name);
                    if !gl.get_program_link_status(name) {
                        errors =
                            log::link_errors(&gl.get_program_info_log(name), &vertex.text, &fragment.text);
                    }
                }
            }
            refuse_if_any(errors.into_iter().map(|error| ShaderProblem::new(error, &[])).collect())
        };
        // SAFETY: on failure, the name goes no further.
        link().inspect_err(|_| unsafe { gl.delete_program(name) })?;
        Ok(Self { name, reflection: Reflection::of(gl, name), texts: [vertex.text, fragment.text] })
    }

    pub(crate) fn location(&self, gl: &Gl, uniform: &str) -> Option<glow::UniformLocation> {
        // glow panics on a name with a NUL in it, so only names that the driver gave are asked for.
        let uniform = self.reflection.uniform(uniform)?;
        // SAFETY: glow passes a terminated copy of the name.
        unsafe { gl.get_uniform_location(self.name, &uniform.name) }
    }

    pub(crate) fn delete(self, gl: &Gl) {
        // SAFETY: `self` is consumed, so the name is never used again.
        unsafe { gl.delete_program(self.name) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_other_dialects_version_or_none_is_replaced_and_lines_keep_their_order() {
        let core = "// a\n # version 330 core\nvoid main() {}";
        assert_eq!(adapt(core, false), (core.into(), 0));
        assert_eq!(adapt(core, true), (format!("{ES_HEADER}// a\n\nvoid main() {{}}\n"), 4));
        assert_eq!(adapt("#version 300 es\nx", false), (format!("{CORE_HEADER}\nx\n"), 1));
        assert_eq!(adapt("x", false), (format!("{CORE_HEADER}x\n"), 1));
        assert_eq!(adapt("#version 450\nx", true), ("#version 450\nx".into(), 0));
    }
}
