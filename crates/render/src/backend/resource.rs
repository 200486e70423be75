//! Between a backend's handles and the types that games hold, which so need no methods for backends.

use sprigg_grid::PixelSize;
use sprigg_material::{MaterialRecipe, Parameter, Sampling, ShaderSource};

use super::Handle;
use crate::{Effect, Material, Program, Target, Texture};

/// A texture, program, material or effect, as the backend that made it sees it. Only sprigg implements this.
pub trait Resource: sealed::Sealed {
    /// The key to the object in its [`Pool`](super::Pool).
    fn handle(&self) -> &Handle;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for crate::Effect {}
    impl Sealed for crate::Material {}
    impl Sealed for crate::Program {}
    impl Sealed for crate::Texture {}
}

impl Handle {
    /// Describes the object as a straight-alpha texture.
    pub const fn into_texture(self, size: PixelSize, sampling: Sampling) -> Texture {
        Texture::from_handle(self, size, sampling)
    }

    /// Describes the object as a texture that can be drawn into.
    pub fn into_target(self, size: PixelSize, sampling: Sampling) -> Target {
        Target::from_texture(self.into_texture(size, sampling))
    }

    /// Points `texture` at this object, which is a copy of its own.
    pub fn replace_in(self, texture: &mut Texture) {
        texture.set_handle(self);
    }

    /// Describes the object as a linked program.
    pub const fn into_program(self) -> Program {
        Program::from_handle(self)
    }

    /// Describes the object as a material built from these.
    pub fn into_material(self, program: &Program, recipe: &MaterialRecipe) -> Material {
        Material::from_handle(self, program.clone(), recipe.clone())
    }

    /// Describes the object as an effect that reads these uniforms.
    pub fn into_effect(self, source: &ShaderSource, parameters: Vec<Parameter>) -> Effect {
        Effect::from_handle(self, source, parameters)
    }
}
