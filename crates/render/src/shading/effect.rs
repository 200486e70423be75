use std::sync::Arc;

use sprigg_material::{Parameter, ShaderSource};

use crate::backend::{Handle, Resource};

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
///
/// It runs over the whole untrimmed frame. Whatever a packer trimmed away reads as clear.
///
/// Each uniform that it declares is a parameter with that name, to be given by the style or the pass.
#[derive(Clone, Debug)]
pub struct Effect(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    handle: Handle,
    parameters: Vec<Parameter>,
    /// The words of its `uniform` declarations.
    declared: Vec<String>,
}

impl Effect {
    pub(crate) fn from_handle(handle: Handle, source: &ShaderSource, parameters: Vec<Parameter>) -> Self {
        Self(Arc::new(Parts { handle, parameters, declared: declared(source.text()) }))
    }

    /// The uniforms that it reads. An array's length is that of the part that it reads.
    pub fn parameters(&self) -> &[Parameter] {
        &self.0.parameters
    }

    /// Whether the source declares `key`, or the struct that it is a member of. A driver drops a
    /// uniform that is never read, and giving that a value is no mistake.
    pub(crate) fn declares(&self, key: &str) -> bool {
        words(key).next().is_some_and(|name| self.0.declared.iter().any(|word| word == name))
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

fn declared(mut source: &str) -> Vec<String> {
    let mut code = String::new();
    while let Some((before, after)) = source.split_once('/') {
        code.extend([before, " "]);
        source = match after.split_at_checked(1) {
            Some(("/", comment)) => comment.split_once('\n').unwrap_or_default().1,
            Some(("*", comment)) => comment.split_once("*/").unwrap_or_default().1,
            _ => after,
        };
    }
    code.push_str(source);
    let names = |statement| words(statement).skip_while(|&word| word != "uniform").skip(2);
    code.split(';').flat_map(names).map(String::from).collect()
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
