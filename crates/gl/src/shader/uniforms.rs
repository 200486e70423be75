use glow::HasContext;
use sprigg_material::Literal;

use crate::context::Gl;

/// Sends literals to the program in use. It keeps its memory, so that arrays allocate only once.
#[derive(Debug, Default)]
pub(crate) struct Uploader {
    words: Vec<u32>,
}

impl Uploader {
    /// The literal has been checked to have the uniform's type, which so picks the call.
    pub(crate) fn set(&mut self, gl: &Gl, at: Option<&glow::UniformLocation>, literal: &Literal) {
        let elements =
            if let Literal::Array(elements) = literal { elements } else { std::slice::from_ref(literal) };
        self.words.clear();
        for element in elements {
            let floats: &[f32] = match element {
                Literal::Float(value) => std::slice::from_ref(value),
                Literal::Vec2(values) => values,
                Literal::Vec3(values) => values,
                Literal::Vec4(values) => values,
                Literal::Mat4(values) => values,
                _ => &[],
            };
            self.words.extend_from_slice(bytemuck::cast_slice(floats));
            self.words.extend(match *element {
                Literal::Int(value) => Some(value as u32),
                Literal::Uint(value) => Some(value),
                Literal::Bool(value) => Some(value.into()),
                _ => None,
            });
        }
        let floats = bytemuck::cast_slice(&self.words);
        // SAFETY: glow works out each count from the slice's length.
        unsafe {
            match elements.first() {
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
