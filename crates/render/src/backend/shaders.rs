use sprigg_material::{MaterialRecipe, Parameter, ProgramRecipe, ShaderSource};

use super::Handle;
use crate::RenderError;

/// A device's custom shaders, which it keeps in [`Pool`](super::Pool)s. Each method is as [`Backend`](crate::Backend)
/// describes it.
#[expect(clippy::missing_errors_doc, reason = "`Backend` has them")]
#[expect(missing_docs, reason = "likewise")]
pub trait Shaders {
    fn check_material(&self, recipe: &MaterialRecipe) -> Result<(), RenderError>;

    fn create_program(&mut self, recipe: &ProgramRecipe) -> Result<Handle, RenderError>;

    fn create_material(&mut self, program: &Handle, recipe: &MaterialRecipe) -> Result<Handle, RenderError>;

    fn create_effect(&mut self, source: &ShaderSource) -> Result<(Handle, EffectInputs), RenderError>;

    /// Refuses a material or an effect that is not its own.
    fn check_handle(&self, shader: &Handle) -> Result<(), RenderError>;
}

/// What an effect can be given.
#[derive(Debug, Default)]
pub struct EffectInputs {
    /// The uniforms that it reads.
    pub parameters: Vec<Parameter>,
    /// The names of all that it declares. Giving a value to one that is never read is no mistake. With no list, any
    /// name will do.
    pub declared: Option<Vec<String>>,
}
