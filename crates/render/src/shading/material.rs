use std::sync::Arc;

use sprigg_material::MaterialRecipe;

use super::resolve;
use crate::backend::{Handle, Resource};
use crate::{RenderError, Values};

/// A linked shader program. Made by [`Backend::create_program`](crate::Backend::create_program).
///
/// Clones share it, and the last may be dropped on any thread.
#[derive(Clone, Debug, PartialEq)]
pub struct Program(Handle);

impl Program {
    pub(crate) const fn from_handle(handle: Handle) -> Self {
        Self(handle)
    }
}

/// A program with its parameters, state and sampling, checked against each other. Made by
/// [`Backend::create_material`](crate::Backend::create_material).
///
/// It never changes, and keeps its program alive. Clones share it, and compare equal.
#[derive(Clone, Debug)]
pub struct Material(Arc<Parts>, Values);

#[derive(Debug)]
struct Parts {
    handle: Handle,
    program: Program,
    recipe: MaterialRecipe,
}

impl Material {
    pub(crate) fn from_handle(handle: Handle, program: Program, recipe: MaterialRecipe) -> Self {
        Self(Arc::new(Parts { handle, program, recipe }), Values::new())
    }

    /// The program that it was built on.
    pub fn program(&self) -> &Program {
        &self.0.program
    }

    /// A material that shares this one's pipeline, with `values` over its recipe's defaults. Unlike
    /// those, they may include images.
    ///
    /// # Errors
    /// If a value has no custom parameter of its type.
    pub fn with_values(&self, values: Values) -> Result<Self, RenderError> {
        resolve::check_layer(self.recipe().parameters(), &values)?;
        Ok(Self(self.0.clone(), values))
    }

    pub(crate) const fn values(&self) -> &Values {
        &self.1
    }

    /// What it was built from.
    pub fn recipe(&self) -> &MaterialRecipe {
        &self.0.recipe
    }
}

impl PartialEq for Material {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

impl Resource for Program {
    fn handle(&self) -> &Handle {
        &self.0
    }
}

impl Resource for Material {
    fn handle(&self) -> &Handle {
        &self.0.handle
    }
}
