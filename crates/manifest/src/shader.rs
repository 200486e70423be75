//! Shader documents as their files state them.

use sprigg_material::MaterialRecipe;

use crate::{GraphicsPath, Id, Name, Namespace};

/// A document of programs and materials. No two of them have the same name.
#[derive(Clone, Debug, PartialEq)]
pub struct ShaderDocument {
    pub(crate) schema: Option<String>,
    pub(crate) namespace: Namespace,
    pub(crate) programs: Vec<Program>,
    pub(crate) materials: Vec<Material>,
}

impl ShaderDocument {
    /// `$schema`, a hint for editors. It is never opened.
    pub fn schema(&self) -> Option<&str> {
        self.schema.as_deref()
    }

    /// The first half of every program's and material's id.
    pub fn namespace(&self) -> &Namespace {
        &self.namespace
    }

    /// The programs, in file order.
    pub fn programs(&self) -> &[Program] {
        &self.programs
    }

    /// The materials, in file order.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }
}

/// One of a document's `programs`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// The second half of its id.
    pub name: Name,
    /// The source of its vertex stage.
    pub vertex: GraphicsPath,
    /// The source of its fragment stage.
    pub fragment: GraphicsPath,
}

/// One of a document's `materials`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The second half of its id.
    pub name: Name,
    /// The program that it draws with, which may be in another document.
    pub program: Id,
    /// Everything else about it, with the format's defaults filled in.
    pub recipe: MaterialRecipe,
}
