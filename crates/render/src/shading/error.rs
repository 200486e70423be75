use std::fmt;

use sprigg_diagnostic::{Diagnostic, Report};

/// Everything that a backend found wrong with a program or a material.
#[derive(Clone)]
pub struct ShaderError(Vec<ShaderProblem>);

/// One problem of a [`ShaderError`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShaderProblem {
    /// What is wrong. It has a place if that lies in a shader's source.
    pub diagnostic: Diagnostic,
    /// Otherwise, the keys that lead to the place from the material's definition, such as
    /// `bindings`, `opengl`, `parameters`.
    pub keys: Vec<String>,
}

impl ShaderProblem {
    /// A problem at these keys of a definition.
    pub fn new(diagnostic: Diagnostic, keys: &[&str]) -> Self {
        Self { diagnostic, keys: keys.iter().map(|&key| key.into()).collect() }
    }
}

impl ShaderError {
    /// An error made of these problems.
    pub fn new(problems: impl IntoIterator<Item = ShaderProblem>) -> Self {
        Self(problems.into_iter().collect())
    }

    /// The problems, in the order found.
    pub fn problems(&self) -> &[ShaderProblem] {
        &self.0
    }

    /// The diagnostics alone.
    pub fn report(&self) -> Report {
        self.0.iter().map(|problem| problem.diagnostic.clone()).collect()
    }
}

/// Errors are equal if they read the same.
impl PartialEq for ShaderError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report().fmt(f)
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for ShaderError {}
