use std::sync::Arc;

use sprigg_material::{Parameter, ShaderSource};

use crate::backend::Handle;

/// A fragment function that recolours sprites and keeps them instanced. Made by
/// [`Backend::create_effect`](crate::Backend::create_effect), and used through a [`Style`](crate::Style).
///
/// Its source is GLSL with no `#version` line, and defines this function:
///
/// ```glsl
/// vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) {
///     return vec4(mix(texel.rgb, value.rgb, value.a), texel.a) * tint;
/// }
/// ```
///
/// | Name | Is |
/// |---|---|
/// | `texel`, `tint`, the result | straight-alpha colours |
/// | `uv` | the place in the untrimmed frame, from 0, 0 at its top left to 1, 1 |
/// | `value` | the draw's [`Placement::value`](crate::Placement::value) |
/// | `texel_at(vec2 offset)` | the texel so many pixels right and down, or clear outside the frame |
///
/// Each uniform that it declares is a parameter with that name, to be given by the style or the pass.
#[derive(Clone, Debug)]
pub struct Effect(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    handle: Handle,
    parameters: Vec<Parameter>,
    source: ShaderSource,
}

impl Effect {
    /// For backends: describes an object in a [`Pool`](crate::backend::Pool).
    pub fn from_handle(handle: Handle, source: ShaderSource, parameters: Vec<Parameter>) -> Self {
        Self(Arc::new(Parts { handle, parameters, source }))
    }

    /// For backends: the key to the object in its pool.
    pub fn handle(&self) -> &Handle {
        &self.0.handle
    }

    /// The uniforms that it reads. An array's length is that of the part that it reads.
    pub fn parameters(&self) -> &[Parameter] {
        &self.0.parameters
    }

    /// Whether `key` is a word of the source. A driver drops a uniform that is never read, and
    /// giving that a value is no mistake.
    pub(crate) fn mentions(&self, key: &str) -> bool {
        let is_break = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let name = key.split(is_break).next();
        self.0.source.text().split(is_break).any(|word| !word.is_empty() && Some(word) == name)
    }
}

impl PartialEq for Effect {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
