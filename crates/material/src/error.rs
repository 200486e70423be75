use std::fmt;

use crate::Semantic;

/// Why a material cannot be made, or given some value. Each string is a parameter's key.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum MaterialError {
    /// A parameter's key is empty.
    EmptyKey,
    /// Two parameters have this key, or a draw gives it twice.
    RepeatedKey(String),
    /// Two parameters have this engine semantic.
    RepeatedSemantic(Semantic),
    /// A parameter lacks the type that its engine semantic needs.
    SemanticType(String, Semantic),
    /// An array is empty, or holds samplers.
    BadArray(String),
    /// No parameter has this key.
    UnknownKey(String),
    /// The renderer fills this parameter, so nothing else may.
    EngineOwned(String),
    /// A value is not of its parameter's type.
    #[non_exhaustive]
    WrongType {
        /// The parameter.
        key: String,
        /// Its type.
        expected: String,
        /// The value's type.
        found: String,
    },
    /// Sampling is given for a parameter that is not a sampler.
    NotASampler(String),
    /// A required parameter has no value.
    MissingValue(String),
    /// Depth is written, but not tested.
    DepthWriteWithoutTest,
}

impl fmt::Display for MaterialError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyKey => f.write_str("a parameter's key is empty"),
            Self::RepeatedKey(key) => write!(f, "parameter {key:?} is given twice"),
            Self::RepeatedSemantic(semantic) => write!(f, "two parameters have the semantic {semantic}"),
            Self::SemanticType(key, semantic) => {
                let needed = semantic.required_type().map_or("", |ty| ty.name());
                write!(f, "parameter {key:?} has the semantic {semantic}, so it must be {needed}")
            }
            Self::BadArray(key) => write!(f, "array {key:?} must have one or more elements, and no samplers"),
            Self::UnknownKey(key) => write!(f, "the shader has no parameter {key:?}"),
            Self::EngineOwned(key) => {
                write!(f, "parameter {key:?} is filled by the renderer, and takes no value")
            }
            Self::WrongType { key, expected, found } => {
                write!(f, "parameter {key:?} is {expected}, but its value is {found}")
            }
            Self::NotASampler(key) => {
                write!(f, "parameter {key:?} is not a sampler2d, so it takes no sampling")
            }
            Self::MissingValue(key) => write!(f, "required parameter {key:?} has no value"),
            Self::DepthWriteWithoutTest => {
                f.write_str("depth cannot be written while the depth test is disabled")
            }
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for MaterialError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for MaterialError {}
