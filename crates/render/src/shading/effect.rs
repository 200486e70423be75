use std::sync::Arc;

use sprigg_material::Parameter;

use crate::backend::{EffectInputs, Handle, Resource};

/// A fragment function that recolours sprites and keeps them instanced. Made by
/// [`Backend::create_effect`](crate::Backend::create_effect), and used through a [`Style`](crate::Style).
///
/// Its source is GLSL that suits both version 330 and 300 es. It needs no `#version` line, has no
/// `main` and no name that starts with `sprigg_`, and defines this function:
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
/// | `texture_at(sampler, vec2 uv)` | a sampler's texel, with 0, 0 at its top left as in `uv` |
///
/// It runs over the whole untrimmed frame. Whatever a packer trimmed away reads as clear.
///
/// Each uniform that it declares is a parameter with that name, to be given by the style or the pass.
#[derive(Clone, Debug)]
pub struct Effect(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    handle: Handle,
    inputs: EffectInputs,
}

impl Effect {
    pub(crate) fn from_handle(handle: Handle, inputs: EffectInputs) -> Self {
        Self(Arc::new(Parts { handle, inputs }))
    }

    /// The uniforms that it reads. An array's length is that of the part that it reads.
    pub fn parameters(&self) -> &[Parameter] {
        &self.0.inputs.parameters
    }

    /// Whether the source declares `key`, or the struct or array that it is part of.
    pub(crate) fn declares(&self, key: &str) -> bool {
        let name = key.split(['.', '[']).next();
        self.0.inputs.declared.as_ref().is_none_or(|all| all.iter().any(|it| Some(it.as_str()) == name))
    }
}

impl PartialEq for Effect {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Resource for Effect {
    fn handle(&self) -> &Handle {
        &self.0.handle
    }
}
