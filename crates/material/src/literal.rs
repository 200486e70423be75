use std::sync::Arc;

use crate::ParameterType;

/// A value for a parameter that is not a sampler. Rust's numbers and float arrays convert to one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Literal {
    /// `float`
    Float(f32),
    /// `int`
    Int(i32),
    /// `uint`
    Uint(u32),
    /// `bool`
    Bool(bool),
    /// `vec2`
    Vec2([f32; 2]),
    /// `vec3`
    Vec3([f32; 3]),
    /// `vec4`
    Vec4([f32; 4]),
    /// `mat4`: element `4 * c + r` is column `c`, row `r`.
    Mat4([f32; 16]),
    /// Values of one of the other types.
    Array(Arc<[Literal]>),
}

impl Literal {
    /// An array, such as the colours of a palette.
    pub fn array(elements: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::Array(elements.into_iter().map(Into::into).collect())
    }

    pub(crate) fn is(&self, ty: ParameterType, array: Option<u32>) -> bool {
        match (self, array) {
            (Self::Array(elements), Some(length)) => {
                elements.len() == length as usize && elements.iter().all(|element| element.is(ty, None))
            }
            (_, None) => self.single_type() == Some(ty),
            (_, Some(_)) => false,
        }
    }

    pub(crate) fn type_name(&self) -> String {
        let Self::Array(elements) = self else {
            return self.single_type().map_or("", ParameterType::name).into();
        };
        match elements.first().and_then(Self::single_type) {
            Some(ty) if elements.iter().all(|element| element.is(ty, None)) => {
                format!("{ty}[{}]", elements.len())
            }
            _ => "an array with no one type".into(),
        }
    }
}

macro_rules! single_types {
    ($($variant:ident($rust:ty)),+) => {
        impl Literal {
            const fn single_type(&self) -> Option<ParameterType> {
                match self {
                    $(Self::$variant(_) => Some(ParameterType::$variant),)+
                    Self::Array(_) => None,
                }
            }
        }

        $(impl From<$rust> for Literal {
            fn from(value: $rust) -> Self {
                Self::$variant(value)
            }
        })+
    };
}

single_types!(
    Float(f32),
    Int(i32),
    Uint(u32),
    Bool(bool),
    Vec2([f32; 2]),
    Vec3([f32; 3]),
    Vec4([f32; 4]),
    Mat4([f32; 16])
);
