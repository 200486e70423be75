use std::sync::Arc;

/// The text of a shader, and the name by which errors refer to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShaderSource {
    name: String,
    text: Arc<str>,
}

impl ShaderSource {
    /// A source called `name`, which is usually its file's path.
    pub fn new(name: impl Into<String>, text: impl Into<Arc<str>>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// What errors call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The code.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// The stages of a shader program, in memory.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ProgramRecipe {
    /// The vertex stage.
    pub vertex: ShaderSource,
    /// The fragment stage.
    pub fragment: ShaderSource,
}

impl ProgramRecipe {
    /// A program from its two stages.
    pub const fn new(vertex: ShaderSource, fragment: ShaderSource) -> Self {
        Self { vertex, fragment }
    }
}
