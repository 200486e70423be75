//! Shader documents as their files state them.

use sprigg_material::MaterialRecipe;

use crate::{GraphicsPath, Id, Name, Namespace, write};

/// A document of programs and materials. It has at least one, and no two have the same name.
///
/// [`ShaderDraft`](crate::ShaderDraft) makes and edits one.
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

    /// The text of its file, which reads back equal.
    pub fn to_json(&self) -> String {
        write::shaders(self)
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

impl Program {
    /// A program from the sources of its two stages.
    pub fn new(name: Name, vertex: GraphicsPath, fragment: GraphicsPath) -> Self {
        Self { name, vertex, fragment }
    }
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

impl Material {
    /// A material that draws with `program`.
    pub fn new(name: Name, program: Id, recipe: MaterialRecipe) -> Self {
        Self { name, program, recipe }
    }
}
