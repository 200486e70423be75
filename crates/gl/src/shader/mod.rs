//! Programs and materials: compiling, reflecting, checking one against the other, and setting values.

mod bindings;
mod compile;
mod glsl;
mod log;
mod material;
mod reflect;
mod stage;
mod uniforms;
mod usage;

pub(crate) use self::bindings::Bindings;
pub use self::bindings::{BINDINGS_NAME, bindings};
pub(crate) use self::compile::GlProgram;
pub(crate) use self::material::{Locations, bind_effect, bind_material};
pub use self::reflect::{ActiveAttribute, ActiveUniform, GlslType, Reflection};
pub(crate) use self::stage::Stage;
pub(crate) use self::uniforms::Uploader;

use sprigg_render::{RenderError, ShaderError, ShaderProblem};

fn refuse_if_any(problems: Vec<ShaderProblem>) -> Result<(), RenderError> {
    if problems.is_empty() { Ok(()) } else { Err(RenderError::Shader(ShaderError::new(problems))) }
}
