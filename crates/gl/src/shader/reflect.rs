use std::fmt;

use glow::HasContext;
use sprigg_material::ParameterType;

use super::usage::{Usage, Use};
use crate::context::Gl;

/// What a linked program reads. Given by
/// [`GlBackend::reflect`](crate::GlBackend::reflect).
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

    pub(super) fn of(gl: &Gl, program: glow::Program) -> Self {
        // SAFETY: the program is linked, each index is below the count that it gave, and glow sizes
        // every buffer.
        let (mut uniforms, mut attributes): (Vec<_>, Vec<_>) = unsafe {
            // WebGL cannot be asked for one uniform's block.
            let blocks =
                (0..gl.get_program_parameter_i32(program, glow::ACTIVE_UNIFORM_BLOCKS) as u32).map(|block| {
                    let count = gl.get_active_uniform_block_parameter_i32(
                        program,
                        block,
                        glow::UNIFORM_BLOCK_ACTIVE_UNIFORMS,
                    );
                    let (mut members, wanted) =
                        (vec![0; count as usize], glow::UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES);
                    gl.get_active_uniform_block_parameter_i32_slice(program, block, wanted, &mut members);
                    (gl.get_active_uniform_block_name(program, block), members)
                });
            let blocks: Vec<_> = blocks.collect();
            let uniforms = (0..gl.get_active_uniforms(program)).filter_map(|index| {
                let uniform = gl.get_active_uniform(program, index)?;
                let block = blocks.iter().find(|(_, members)| members.contains(&(index as i32)));
                let name = stem(&uniform.name);
                Some(ActiveUniform {
                    ty: GlslType(uniform.utype),
                    array: (uniform.size > 1 || name != uniform.name).then_some(uniform.size as u32),
                    block: block.map(|(name, _)| name.clone()),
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

    /// What the driver said, without what the source shows to count for nothing, and with what it shows to count.
    pub(super) fn settled_by(&self, usage: &Usage) -> Self {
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
        uniforms.sort_by(|a, b| a.name.cmp(&b.name));
        uniforms.dedup_by(|a, b| a.name == b.name);
        Self { uniforms, attributes: self.attributes.iter().filter(|it| counts(&it.name)).cloned().collect() }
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
    fn named(name: &str) -> Option<Self> {
        use glow::{
            BOOL, FLOAT, FLOAT_MAT4, FLOAT_VEC2, FLOAT_VEC3, FLOAT_VEC4, INT, SAMPLER_2D, UNSIGNED_INT,
        };
        let usual =
            [FLOAT, INT, UNSIGNED_INT, BOOL, FLOAT_VEC2, FLOAT_VEC3, FLOAT_VEC4, FLOAT_MAT4, SAMPLER_2D];
        usual.into_iter().chain(OTHER_TYPES.iter().map(|it| it.0)).map(Self).find(|it| it.to_string() == name)
    }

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
