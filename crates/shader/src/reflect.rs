use std::fmt;

use sprigg_material::ParameterType;

use crate::usage::{Usage, Use};

/// What a linked program reads. Given by `GlBackend::reflect`.
///
/// Drivers' optimisers differ in what they drop, so the source decides: something is read if its value can reach the
/// picture. Only where the preprocessor hides that is it left to the driver. GLSL's own `gl_` variables are absent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reflection {
    uniforms: Vec<ActiveUniform>,
    attributes: Vec<ActiveAttribute>,
}

/// A uniform that a program reads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActiveUniform {
    /// Its name, without an array's final `[0]`. A struct comes member by member, as in `lights[1].color`.
    pub name: String,
    /// Its type, or that of each element.
    pub ty: GlslType,
    /// Its length, if it is an array. If every index is a plain number, it counts only as far as those go.
    pub array: Option<u32>,
    /// The uniform block that it is a member of, if any.
    pub block: Option<String>,
}

/// An input that a program's vertex stage reads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActiveAttribute {
    /// Its name.
    pub name: String,
    /// Its type.
    pub ty: GlslType,
    /// Its location.
    pub location: u32,
}

impl Reflection {
    /// The uniforms, by name.
    pub fn uniforms(&self) -> &[ActiveUniform] {
        &self.uniforms
    }

    /// The uniform of this name. An array answers to both `palette` and `palette[0]`.
    pub fn uniform(&self, name: &str) -> Option<&ActiveUniform> {
        self.uniforms
            .iter()
            .find(|uniform| uniform.name == name || (uniform.array.is_some() && uniform.name == stem(name)))
    }

    /// The attributes, by location.
    pub fn attributes(&self) -> &[ActiveAttribute] {
        &self.attributes
    }

    #[doc(hidden)]
    pub fn new(mut uniforms: Vec<ActiveUniform>, mut attributes: Vec<ActiveAttribute>) -> Self {
        uniforms.sort_by(|a, b| a.name.cmp(&b.name));
        uniforms.dedup_by(|a, b| a.name == b.name);
        attributes.sort_by_key(|attribute| attribute.location);
        Self { uniforms, attributes }
    }

    /// What the driver said, without what the source shows to count for nothing, and with what it shows to count.
    pub(crate) fn settled_by(&self, usage: &Usage) -> Self {
        let counts = |name: &str| usage.of_name(name) > Use::Idle;
        let mut uniforms: Vec<_> = self.uniforms.iter().filter(|it| counts(&it.name)).cloned().collect();
        let dropped = usage.needed_uniforms().filter(|it| self.uniform(&it.name).is_none());
        uniforms.extend(dropped.filter_map(|it| {
            Some(ActiveUniform {
                name: it.name.clone(),
                ty: GlslType::named(&it.ty)?,
                array: it.array,
                block: None,
            })
        }));
        for uniform in &mut uniforms {
            uniform.array =
                uniform.array.map(|length| usage.length_read(&uniform.name).unwrap_or(length).min(length));
        }
        Self::new(uniforms, self.attributes.iter().filter(|it| counts(&it.name)).cloned().collect())
    }
}

impl ActiveAttribute {
    #[doc(hidden)]
    pub const fn new(name: String, ty: GlslType, location: u32) -> Self {
        Self { name, ty, location }
    }
}

impl ActiveUniform {
    /// A name that ends in `[0]` is an array's, even if `length` is 1.
    #[doc(hidden)]
    pub fn new(name: &str, ty: GlslType, length: u32, block: Option<String>) -> Self {
        Self {
            name: stem(name).into(),
            ty,
            array: (length > 1 || stem(name) != name).then_some(length),
            block,
        }
    }

    pub(crate) fn type_name(&self) -> String {
        self.array.map_or_else(|| self.ty.to_string(), |length| format!("{}[{length}]", self.ty))
    }
}

pub(crate) fn stem(name: &str) -> &str {
    name.strip_suffix("[0]").unwrap_or(name)
}

/// The type of a uniform or an attribute. Displays as GLSL writes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlslType(u32);

impl GlslType {
    #[doc(hidden)]
    pub const fn from_code(code: u32) -> Self {
        Self(code)
    }

    #[doc(hidden)]
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|it| it.1 == name).map(|it| Self(it.0))
    }

    /// OpenGL's number for it, such as that of `GL_FLOAT_VEC3`.
    pub const fn code(self) -> u32 {
        self.0
    }

    /// The type of parameter that can stand for it, if any can.
    pub const fn parameter_type(self) -> Option<ParameterType> {
        Some(match self.0 {
            0x1406 => ParameterType::Float,
            0x1404 => ParameterType::Int,
            0x1405 => ParameterType::Uint,
            0x8B56 => ParameterType::Bool,
            0x8B50 => ParameterType::Vec2,
            0x8B51 => ParameterType::Vec3,
            0x8B52 => ParameterType::Vec4,
            0x8B5C => ParameterType::Mat4,
            0x8B5E => ParameterType::Sampler2d,
            _ => return None,
        })
    }
}

/// The types that both dialects of GLSL have, by OpenGL's numbers.
const NAMES: &[(u32, &str)] = &[
    (0x1406, "float"),
    (0x1404, "int"),
    (0x1405, "uint"),
    (0x8B56, "bool"),
    (0x8B50, "vec2"),
    (0x8B51, "vec3"),
    (0x8B52, "vec4"),
    (0x8B5C, "mat4"),
    (0x8B5E, "sampler2D"),
    (0x8B53, "ivec2"),
    (0x8B54, "ivec3"),
    (0x8B55, "ivec4"),
    (0x8DC6, "uvec2"),
    (0x8DC7, "uvec3"),
    (0x8DC8, "uvec4"),
    (0x8B57, "bvec2"),
    (0x8B58, "bvec3"),
    (0x8B59, "bvec4"),
    (0x8B5A, "mat2"),
    (0x8B5B, "mat3"),
    (0x8B65, "mat2x3"),
    (0x8B66, "mat2x4"),
    (0x8B67, "mat3x2"),
    (0x8B68, "mat3x4"),
    (0x8B69, "mat4x2"),
    (0x8B6A, "mat4x3"),
    (0x8B5F, "sampler3D"),
    (0x8B60, "samplerCube"),
    (0x8DC1, "sampler2DArray"),
    (0x8B62, "sampler2DShadow"),
    (0x8DC4, "sampler2DArrayShadow"),
    (0x8DC5, "samplerCubeShadow"),
    (0x8DCA, "isampler2D"),
    (0x8DCB, "isampler3D"),
    (0x8DCC, "isamplerCube"),
    (0x8DCF, "isampler2DArray"),
    (0x8DD2, "usampler2D"),
    (0x8DD3, "usampler3D"),
    (0x8DD4, "usamplerCube"),
    (0x8DD7, "usampler2DArray"),
];

impl fmt::Display for GlslType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMES.iter().find(|(code, _)| *code == self.0) {
            Some((_, name)) => f.pad(name),
            None => write!(f, "type {:#06x}", self.0),
        }
    }
}

impl fmt::Debug for GlslType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
