use glow::HasContext;
use sprigg_material::Literal;
use sprigg_shader::literal_words;

use crate::context::Gl;

/// Sends literals to the program in use. It keeps its memory, so that arrays allocate only once.
#[derive(Debug, Default)]
pub(crate) struct Uploader {
    words: Vec<u32>,
}

impl Uploader {
    /// The literal has been checked to have the uniform's type, which so picks the call.
    pub(crate) fn set(&mut self, gl: &Gl, at: Option<&glow::UniformLocation>, literal: &Literal) {
        let first = if let Literal::Array(elements) = literal { elements.first() } else { Some(literal) };
        self.words.clear();
        self.words.extend(literal_words(literal).flatten());
        let floats = bytemuck::cast_slice(&self.words);
        // SAFETY: glow works out each count from the slice's length.
        unsafe {
            match first {
                Some(Literal::Float(_)) => gl.uniform_1_f32_slice(at, floats),
                Some(Literal::Vec2(_)) => gl.uniform_2_f32_slice(at, floats),
                Some(Literal::Vec3(_)) => gl.uniform_3_f32_slice(at, floats),
                Some(Literal::Vec4(_)) => gl.uniform_4_f32_slice(at, floats),
                Some(Literal::Mat4(_)) => gl.uniform_matrix_4_f32_slice(at, false, floats),
                Some(Literal::Uint(_)) => gl.uniform_1_u32_slice(at, &self.words),
                Some(Literal::Int(_) | Literal::Bool(_)) => {
                    gl.uniform_1_i32_slice(at, bytemuck::cast_slice(&self.words));
                }
                _ => {}
            }
        }
    }
}
