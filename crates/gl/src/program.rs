use glow::HasContext;
use sprigg_render::RenderError;

use crate::context::Gl;

/// Links one of our own programs, whose sources leave out `#version` to suit both dialects.
pub(crate) fn link_built_in(gl: &Gl, vertex: &str, fragment: &str) -> Result<glow::Program, RenderError> {
    let header = if gl.embedded {
        "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
    } else {
        "#version 330 core\n"
    };
    // SAFETY: glow passes each source with its length. Shaders live on until their program goes.
    unsafe {
        let program = gl.create_program().map_err(RenderError::Driver)?;
        let mut log = String::new();
        for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
            let Ok(shader) = gl.create_shader(stage) else { continue };
            gl.shader_source(shader, &format!("{header}{source}"));
            gl.compile_shader(shader);
            log += &gl.get_shader_info_log(shader);
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            log += &gl.get_program_info_log(program);
            gl.delete_program(program);
            return Err(RenderError::Driver(format!("the driver refused a built-in shader: {log}")));
        }
        Ok(program)
    }
}
