//! Joins a material's or an effect's parameters to a program's uniforms.

use sprigg_diagnostic::quote;
use sprigg_material::{MaterialRecipe, Parameter, ParameterType, VertexLayout};
use sprigg_render::RenderError;
use sprigg_shader::{ActiveUniform, Checker, Reflection, codes};

use super::{BINDINGS_NAME, Bindings, GlProgram};
use crate::context::Gl;

/// Each parameter's uniform and where its value goes, in the parameters' order. An inactive one goes nowhere.
pub(crate) struct Locations(Vec<(Option<String>, Option<glow::UniformLocation>)>);

impl Locations {
    pub(crate) fn of<'a>(
        gl: &Gl,
        program: &GlProgram,
        bound: impl Iterator<Item = (&'a Parameter, &'a str)>,
    ) -> Self {
        // One that counts for nothing has not been checked, though this driver may have kept it.
        let suits = |parameter: &Parameter, uniform: &ActiveUniform| {
            uniform.ty.parameter_type() == Some(parameter.ty)
                && uniform.array.is_some() == parameter.array.is_some()
        };
        let uniforms = bound
            .map(|(parameter, name)| program.glsl.linked.uniform(name).filter(|it| suits(parameter, it)));
        let mut locations = Self(uniforms.map(|uniform| (uniform.map(|it| it.name.clone()), None)).collect());
        locations.find(gl, program);
        locations
    }

    pub(crate) fn find(&mut self, gl: &Gl, program: &GlProgram) {
        for (name, location) in &mut self.0 {
            *location = name.as_ref().and_then(|name| program.location(gl, name));
        }
    }

    pub(crate) fn get(&self, parameter: usize) -> Option<&glow::UniformLocation> {
        self.0.get(parameter)?.1.as_ref()
    }
}

pub(crate) fn bind_material(
    gl: &Gl,
    program: &GlProgram,
    recipe: &MaterialRecipe,
) -> Result<Locations, RenderError> {
    let (bindings, mut checker) = (Bindings::read(recipe)?, Checker::new(&program.glsl, BINDINGS_NAME));
    checker.uniforms(recipe.parameters(), &bindings.uniforms);
    check_attributes(&mut checker, &program.glsl.reflection, recipe.layout(), bindings.attributes);
    checker.finish()?;
    Ok(Locations::of(gl, program, recipe.parameters().iter().zip(bindings.uniforms)))
}

fn check_attributes(
    checker: &mut Checker<'_>,
    reflection: &Reflection,
    layout: VertexLayout,
    names: [&str; 3],
) {
    let types = [ParameterType::Vec3, ParameterType::Vec2, ParameterType::Vec4];
    let given = if layout == VertexLayout::PositionUvColor { 3 } else { 2 };
    let expected =
        |at: usize| format!("`layout(location = {at}) in {} {};`", types[at], names[at].escape_debug());
    for attribute in reflection.attributes() {
        let (role, placed) =
            (names.iter().position(|&name| name == attribute.name), attribute.location as usize);
        let (advice, keys) = match role {
            Some(at) if at >= given => {
                (format!("use the layout `{}`", VertexLayout::PositionUvColor), &["vertex_layout"][..])
            }
            Some(at) if at == placed && attribute.ty.parameter_type() == Some(types[at]) => continue,
            Some(at) => (format!("declare it as {}", expected(at)), &["vertex_layout"][..]),
            None => {
                let all = (0..given).map(expected).collect::<Vec<_>>().join(" ");
                (
                    format!("rename it, or set its name in `attributes`; the material gives {all}"),
                    &["bindings", BINDINGS_NAME, "attributes"][..],
                )
            }
        };
        let found = quote(&format!("{} {}", attribute.ty, attribute.name));
        let message =
            format!("the vertex stage reads {found} at location {placed}, which the material does not give");
        checker.report(codes::ATTRIBUTE_MISMATCH, message, &advice, &attribute.name, keys);
    }
}
