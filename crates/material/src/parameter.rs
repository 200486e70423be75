use crate::keyword::keywords;
use crate::{Literal, MaterialError};

keywords! {
    /// The type of a parameter, named as in GLSL. Nothing converts between types.
    ParameterType {
        /// One `f32`.
        Float = "float",
        /// One `i32`.
        Int = "int",
        /// One `u32`.
        Uint = "uint",
        /// True or false.
        Bool = "bool",
        /// Two floats.
        Vec2 = "vec2",
        /// Three floats.
        Vec3 = "vec3",
        /// Four floats.
        Vec4 = "vec4",
        /// Sixteen floats, column by column.
        Mat4 = "mat4",
        /// An image. It has no literal.
        Sampler2d = "sampler2d",
    }
}

keywords! {
    /// Who gives a parameter its value. The spelling of its key implies nothing.
    Semantic {
        /// You do: through its default, the pass, the material or the draw, weakest first.
        Custom = "custom",
        /// The pass's projection matrix.
        Projection = "projection",
        /// The pass's view matrix.
        View = "view",
        /// The draw's model matrix.
        Model = "model",
        /// The draw's opacity.
        Alpha = "alpha",
        /// The draw's scale, which applies to vertices before the model matrix.
        Scale = "scale",
    }
}

impl Semantic {
    /// The type that an engine semantic must have. [`Custom`](Self::Custom) may have any.
    pub const fn required_type(self) -> Option<ParameterType> {
        match self {
            Self::Custom => None,
            Self::Projection | Self::View | Self::Model => Some(ParameterType::Mat4),
            Self::Alpha | Self::Scale => Some(ParameterType::Float),
        }
    }
}

/// One input of a material.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// The name by which values are given.
    pub key: String,
    /// Its type, or that of each element.
    pub ty: ParameterType,
    /// Its length, if it is an array. Manifests cannot declare one.
    pub array: Option<u32>,
    /// Whether the program must use it, and every draw have a value for it.
    pub required: bool,
    /// Who gives it its value.
    pub semantic: Semantic,
    /// The weakest of its values: even a pass overrides it.
    pub default: Option<Literal>,
}

impl Parameter {
    /// A required custom parameter with no default.
    pub fn new(key: impl Into<String>, ty: ParameterType) -> Self {
        Self { key: key.into(), ty, array: None, required: true, semantic: Semantic::Custom, default: None }
    }

    /// A required parameter that the renderer fills, with the type that `semantic` needs.
    pub fn engine(key: impl Into<String>, semantic: Semantic) -> Self {
        Self { semantic, ..Self::new(key, semantic.required_type().unwrap_or(ParameterType::Float)) }
    }

    /// The same parameter as an array of `length`.
    #[must_use]
    pub fn array_of(self, length: u32) -> Self {
        Self { array: Some(length), ..self }
    }

    /// The same parameter, which the program need not use and a draw need not give.
    #[must_use]
    pub fn optional(self) -> Self {
        Self { required: false, ..self }
    }

    /// The same parameter with a default.
    #[must_use]
    pub fn with_default(self, value: impl Into<Literal>) -> Self {
        Self { default: Some(value.into()), ..self }
    }

    /// Checks that a default, a pass, a material or a draw may give this parameter `value`.
    ///
    /// # Errors
    /// If the renderer fills this parameter, or the value has another type or length.
    pub fn check(&self, value: &Literal) -> Result<(), MaterialError> {
        if self.semantic != Semantic::Custom {
            Err(MaterialError::EngineOwned(self.key.clone()))
        } else if value.is(self.ty, self.array) {
            Ok(())
        } else {
            Err(self.wrong_type(value.type_name()))
        }
    }

    /// The error for giving this parameter a value of the type called `found`.
    #[doc(hidden)]
    pub fn wrong_type(&self, found: impl Into<String>) -> MaterialError {
        MaterialError::WrongType { key: self.key.clone(), expected: self.type_name(), found: found.into() }
    }

    /// Its type as GLSL writes it, such as `vec4[8]`.
    pub fn type_name(&self) -> String {
        self.array.map_or_else(|| self.ty.to_string(), |length| format!("{}[{length}]", self.ty))
    }
}
