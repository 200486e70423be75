use std::fmt;

use glow::HasContext;
use sprigg_material::ParameterType;

use crate::context::Gl;

/// What a linked program really reads, as its driver says. Given by
/// [`GlBackend::reflect`](crate::GlBackend::reflect).
///
/// What a shader declares but never reads is usually absent, as are GLSL's own `gl_` variables.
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
    /// Its length, if it is an array. A driver may count only as far as the program reads.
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

    pub(super) fn of(gl: &Gl, program: glow::Program) -> Self {
        // SAFETY: the program is linked, each index is below the count that it gave, and glow sizes
        // every buffer.
        let (mut uniforms, mut attributes): (Vec<_>, Vec<_>) = unsafe {
            let uniforms = (0..gl.get_active_uniforms(program)).filter_map(|index| {
                let uniform = gl.get_active_uniform(program, index)?;
                let block = gl.get_active_uniforms_parameter(program, &[index], glow::UNIFORM_BLOCK_INDEX)[0];
                let name = stem(&uniform.name);
                Some(ActiveUniform {
                    ty: GlslType(uniform.utype),
                    array: (uniform.size > 1 || name != uniform.name).then_some(uniform.size as u32),
                    block: u32::try_from(block)
                        .ok()
                        .map(|block| gl.get_active_uniform_block_name(program, block)),
                    name: name.into(),
                })
            });
            let attributes = (0..gl.get_active_attributes(program)).filter_map(|index| {
                let glow::ActiveAttribute { name, atype, .. } = gl.get_active_attribute(program, index)?;
                // GLSL's own inputs have no location.
                Some(ActiveAttribute {
                    location: gl.get_attrib_location(program, &name)?,
                    ty: GlslType(atype),
                    name,
                })
            });
            (uniforms.filter(|uniform| !uniform.name.starts_with("gl_")).collect(), attributes.collect())
        };
        uniforms.sort_by(|a, b| a.name.cmp(&b.name));
        attributes.sort_by_key(|attribute| attribute.location);
        Self { uniforms, attributes }
    }
}

impl ActiveUniform {
    pub(super) fn type_name(&self) -> String {
        self.array.map_or_else(|| self.ty.to_string(), |length| format!("{}[{length}]", self.ty))
    }
}

pub(super) fn stem(name: &str) -> &str {
    name.strip_suffix("[0]").unwrap_or(name)
}

/// The type of a uniform or an attribute. Displays as GLSL writes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlslType(u32);

impl GlslType {
    /// OpenGL's number for it, such as that of `GL_FLOAT_VEC3`.
    pub const fn code(self) -> u32 {
        self.0
    }

    /// The type of parameter that can stand for it, if any can.
    pub const fn parameter_type(self) -> Option<ParameterType> {
        Some(match self.0 {
            glow::FLOAT => ParameterType::Float,
            glow::INT => ParameterType::Int,
            glow::UNSIGNED_INT => ParameterType::Uint,
            glow::BOOL => ParameterType::Bool,
            glow::FLOAT_VEC2 => ParameterType::Vec2,
            glow::FLOAT_VEC3 => ParameterType::Vec3,
            glow::FLOAT_VEC4 => ParameterType::Vec4,
            glow::FLOAT_MAT4 => ParameterType::Mat4,
            glow::SAMPLER_2D => ParameterType::Sampler2d,
            _ => return None,
        })
    }
}

/// The rest of the types that both dialects have.
const OTHER_TYPES: &[(u32, &str)] = &[
    (glow::INT_VEC2, "ivec2"),
    (glow::INT_VEC3, "ivec3"),
    (glow::INT_VEC4, "ivec4"),
    (glow::UNSIGNED_INT_VEC2, "uvec2"),
    (glow::UNSIGNED_INT_VEC3, "uvec3"),
    (glow::UNSIGNED_INT_VEC4, "uvec4"),
    (glow::BOOL_VEC2, "bvec2"),
    (glow::BOOL_VEC3, "bvec3"),
    (glow::BOOL_VEC4, "bvec4"),
    (glow::FLOAT_MAT2, "mat2"),
    (glow::FLOAT_MAT3, "mat3"),
    (glow::FLOAT_MAT2x3, "mat2x3"),
    (glow::FLOAT_MAT2x4, "mat2x4"),
    (glow::FLOAT_MAT3x2, "mat3x2"),
    (glow::FLOAT_MAT3x4, "mat3x4"),
    (glow::FLOAT_MAT4x2, "mat4x2"),
    (glow::FLOAT_MAT4x3, "mat4x3"),
    (glow::SAMPLER_3D, "sampler3D"),
    (glow::SAMPLER_CUBE, "samplerCube"),
    (glow::SAMPLER_2D_ARRAY, "sampler2DArray"),
    (glow::SAMPLER_2D_SHADOW, "sampler2DShadow"),
    (glow::SAMPLER_2D_ARRAY_SHADOW, "sampler2DArrayShadow"),
    (glow::SAMPLER_CUBE_SHADOW, "samplerCubeShadow"),
    (glow::INT_SAMPLER_2D, "isampler2D"),
    (glow::INT_SAMPLER_3D, "isampler3D"),
    (glow::INT_SAMPLER_CUBE, "isamplerCube"),
    (glow::INT_SAMPLER_2D_ARRAY, "isampler2DArray"),
    (glow::UNSIGNED_INT_SAMPLER_2D, "usampler2D"),
    (glow::UNSIGNED_INT_SAMPLER_3D, "usampler3D"),
    (glow::UNSIGNED_INT_SAMPLER_CUBE, "usamplerCube"),
    (glow::UNSIGNED_INT_SAMPLER_2D_ARRAY, "usampler2DArray"),
];

impl fmt::Display for GlslType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.parameter_type(), OTHER_TYPES.iter().find(|(code, _)| *code == self.0)) {
            (Some(ParameterType::Sampler2d), _) => f.pad("sampler2D"),
            (Some(ty), _) => ty.fmt(f),
            (None, Some((_, name))) => f.pad(name),
            (None, None) => write!(f, "type {:#06x}", self.0),
        }
    }
}

impl fmt::Debug for GlslType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
