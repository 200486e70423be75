//! What the OpenGL and wgpu backends share: the built-in shaders, and the checks on an author's. Never calls a graphics
//! API. Games need only its [`codes`] and [`Reflection`], which those backends re-export.
//!
//! ```
//! let code = sprigg_shader::codes::UNBOUND_UNIFORM;
//! assert_eq!(code.name(), "unbound-uniform");
//! ```

#[doc(hidden)]
mod bindings;
#[doc(hidden)]
mod built_in;
#[doc(hidden)]
mod check;
pub mod codes;
#[doc(hidden)]
mod draw_values;
#[doc(hidden)]
mod program;
mod reflect;
#[doc(hidden)]
pub mod scan;
#[doc(hidden)]
mod stage;
mod usage;

use sprigg_diagnostic::Diagnostic;
use sprigg_render::{RenderError, ShaderError, ShaderProblem};

pub use self::reflect::{ActiveAttribute, ActiveUniform, GlslType, Reflection};
#[doc(hidden)]
pub use self::{
    bindings::BindingsReader,
    built_in::{Attribute, BuiltIn, Format, Geometry, Input},
    check::{Checker, Interface},
    draw_values::{Aim, DrawValues, literal_words},
    program::GlslProgram,
    stage::{OUR_PREFIX, Stage},
};

/// The error for mistakes that lie in a shader's own text.
#[doc(hidden)]
pub fn refusal(mistakes: impl IntoIterator<Item = Diagnostic>) -> RenderError {
    RenderError::Shader(ShaderError::new(mistakes.into_iter().map(|it| ShaderProblem::new(it, &[]))))
}

fn refuse_if_any(problems: Vec<ShaderProblem>) -> Result<(), RenderError> {
    if problems.is_empty() { Ok(()) } else { Err(RenderError::Shader(ShaderError::new(problems))) }
}
