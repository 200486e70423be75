//! Checks a material or an effect against what its program really reads.

use sprigg_diagnostic::{Code, Diagnostic, Span, Text, did_you_mean, quote};
use sprigg_material::{MaterialRecipe, Parameter, ParameterType, Semantic, VertexLayout};
use sprigg_render::{RenderError, ShaderProblem};

use super::glsl::find_declaration;
use super::stage::OUR_PREFIX;
use super::usage::Use;
use super::{ActiveUniform, BINDINGS_NAME, Bindings, GlProgram, refuse_if_any};
use crate::codes;
use crate::context::Gl;

/// Each parameter's uniform and where its value goes, in the parameters' order. An inactive one goes nowhere.
pub(crate) struct Locations(Vec<(Option<String>, Option<glow::UniformLocation>)>);

impl Locations {
    fn of<'a>(gl: &Gl, program: &GlProgram, bound: impl Iterator<Item = (&'a Parameter, &'a str)>) -> Self {
        // One that counts for nothing has not been checked, though this driver may have kept it.
        let suits = |parameter: &Parameter, uniform: &ActiveUniform| {
            uniform.ty.parameter_type() == Some(parameter.ty)
                && uniform.array.is_some() == parameter.array.is_some()
        };
        let uniforms =
            bound.map(|(parameter, name)| program.linked.uniform(name).filter(|it| suits(parameter, it)));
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
    let bindings = Bindings::read(recipe)?;
    let reflection = &program.reflection;
    let mut checker = Checker { program, problems: Vec::new() };
    let is_bound = |uniform: &ActiveUniform| {
        bindings.uniforms.iter().any(|name| reflection.uniform(name) == Some(uniform))
    };
    let mut unbound: Vec<_> = reflection.uniforms().iter().filter(|uniform| !is_bound(uniform)).collect();
    for (parameter, name) in recipe.parameters().iter().zip(&bindings.uniforms) {
        match reflection.uniform(name) {
            Some(uniform) => checker.active(parameter, uniform),
            None if parameter.required && program.usage.of_name(name) != Use::Idle => {
                checker.inactive(parameter, name, &mut unbound);
            }
            None => {}
        }
    }
    for uniform in unbound {
        let keys = ["bindings", BINDINGS_NAME, "parameters"];
        if checker.is_supported(uniform, &keys) {
            let message =
                format!("the program reads {}, but no parameter is bound to it", declaration(uniform));
            let advice = if uniform.array.is_some() {
                ARRAY_ADVICE
            } else {
                "declare a parameter for it, and bind it here"
            };
            checker.report(codes::UNBOUND_UNIFORM, message, advice, &uniform.name, &keys);
        }
    }
    checker.attributes(recipe.layout(), bindings.attributes);
    refuse_if_any(checker.problems)?;
    Ok(Locations::of(gl, program, recipe.parameters().iter().zip(bindings.uniforms)))
}

/// Makes a parameter of each uniform that an effect's author declared.
pub(crate) fn bind_effect(gl: &Gl, program: &GlProgram) -> Result<(Vec<Parameter>, Locations), RenderError> {
    let mut checker = Checker { program, problems: Vec::new() };
    let read = program.reflection.uniforms().iter().filter(|uniform| !uniform.name.starts_with(OUR_PREFIX));
    let read: Vec<_> =
        read.filter(|uniform| checker.is_supported(uniform, &[])).map(|it| (it, true)).collect();
    let idle = program.linked.uniforms().iter().filter(|it| !it.name.starts_with(OUR_PREFIX));
    let idle = idle.filter(|it| program.reflection.uniform(&it.name).is_none()).map(|it| (it, false));
    let parameters = read.into_iter().chain(idle).filter_map(|(uniform, is_required)| {
        let mut parameter = Parameter::new(&uniform.name, uniform.ty.parameter_type()?);
        (parameter.array, parameter.required) = (uniform.array, is_required);
        Some(parameter)
    });
    let parameters: Vec<_> = parameters.collect();
    refuse_if_any(checker.problems)?;
    let locations = Locations::of(gl, program, parameters.iter().map(|it| (it, it.key.as_str())));
    Ok((parameters, locations))
}

const ARRAY_ADVICE: &str = "a manifest cannot declare an array: use separate uniforms, or build the material in code with `Parameter::array_of`";

struct Checker<'a> {
    program: &'a GlProgram,
    problems: Vec<ShaderProblem>,
}

impl Checker<'_> {
    fn active(&mut self, parameter: &Parameter, uniform: &ActiveUniform) {
        let (key, keys) = (quote(&parameter.key), ["parameters", &parameter.key]);
        if !self.is_supported(uniform, &keys) {
            return;
        }
        let lengths_agree = match (parameter.array, uniform.array) {
            (Some(given), Some(read)) => given >= read,
            (given, read) => given == read,
        };
        let (code, message, advice) = if uniform.array.is_some() && parameter.array.is_none() {
            (
                codes::UNSUPPORTED_UNIFORM,
                format!("{key} is bound to the array {}", declaration(uniform)),
                ARRAY_ADVICE,
            )
        } else if uniform.ty.parameter_type() != Some(parameter.ty) || !lengths_agree {
            let message =
                format!("{key} is `{}`, but it is bound to {}", parameter.type_name(), declaration(uniform));
            (codes::UNIFORM_TYPE, message, "change one of the two: nothing is converted")
        } else if !parameter.required && parameter.semantic == Semantic::Custom && parameter.default.is_none()
        {
            let message = format!("{key} is optional and the program reads it, but it has no default");
            let is_sampler = parameter.ty == ParameterType::Sampler2d;
            let advice = if is_sampler {
                "make it required"
            } else {
                "give the parameter a `default`, or make it required"
            };
            (codes::OPTIONAL_WITHOUT_DEFAULT, message, advice)
        } else {
            return;
        };
        self.report(code, message, advice, &uniform.name, &keys);
    }

    fn inactive(&mut self, parameter: &Parameter, name: &str, unbound: &mut Vec<&ActiveUniform>) {
        // A misspelt name is one mistake, not an inactive uniform and an unbound one.
        let meant = did_you_mean(name, unbound.iter().map(|uniform| uniform.name.as_str())).map(String::from);
        let meant = meant.filter(|_| self.find(name).is_none());
        unbound.retain(|uniform| Some(&uniform.name) != meant.as_ref());
        let advice = match (&meant, self.find(name)) {
            (Some(meant), _) => format!("did you mean {}?", quote(meant)),
            (None, Some(_)) => r#"it is declared but never read: use it, or set `"required": false`"#.into(),
            (None, None) => "declare and use it in a shader, or remove the parameter".into(),
        };
        let message =
            format!("{} is required, but the program does not read {}", quote(&parameter.key), quote(name));
        let keys = ["bindings", BINDINGS_NAME, "parameters", &parameter.key];
        self.report(codes::INACTIVE_UNIFORM, message, &advice, meant.as_deref().unwrap_or(name), &keys);
    }

    /// Reports a uniform that no parameter of any kind can stand for.
    fn is_supported(&mut self, uniform: &ActiveUniform, keys: &[&str]) -> bool {
        let (why, advice) = match (&uniform.block, uniform.ty.parameter_type()) {
            (Some(block), _) => {
                (format!("is in the uniform block {}", quote(block)), "declare it outside any block")
            }
            (None, None) => (
                "has a type that no parameter has".into(),
                "use `float`, `int`, `uint`, `bool`, `vec2`, `vec3`, `vec4`, `mat4` or `sampler2D`",
            ),
            (None, Some(ParameterType::Sampler2d)) if uniform.array.is_some() => {
                ("is an array of samplers".into(), "declare each sampler on its own")
            }
            _ => return true,
        };
        self.report(
            codes::UNSUPPORTED_UNIFORM,
            format!("{} {why}", declaration(uniform)),
            advice,
            &uniform.name,
            keys,
        );
        false
    }

    fn attributes(&mut self, layout: VertexLayout, names: [&str; 3]) {
        let types = [ParameterType::Vec3, ParameterType::Vec2, ParameterType::Vec4];
        let given = if layout == VertexLayout::PositionUvColor { 3 } else { 2 };
        let expected =
            |at: usize| format!("`layout(location = {at}) in {} {};`", types[at], names[at].escape_debug());
        for attribute in self.program.reflection.attributes() {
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
            let message = format!(
                "the vertex stage reads {found} at location {placed}, which the material does not give"
            );
            self.report(codes::ATTRIBUTE_MISMATCH, message, &advice, &attribute.name, keys);
        }
    }

    /// With no `keys` there is no definition to point at, so the shader is the main place.
    fn report(&mut self, code: Code, message: String, advice: &str, name: &str, keys: &[&str]) {
        let diagnostic = Diagnostic::new(code, message).with_advice(advice);
        let diagnostic = match self.find(name) {
            Some((text, span)) if keys.is_empty() => diagnostic.at(text, span),
            Some((text, span)) => diagnostic.with_note(text, span, "declared here"),
            None => diagnostic,
        };
        self.problems.push(ShaderProblem::new(diagnostic, keys));
    }

    /// Where a uniform or an attribute is declared. A member of a block is found by the block's name.
    fn find(&self, name: &str) -> Option<(&Text, Span)> {
        let block = self.program.reflection.uniform(name).and_then(|uniform| uniform.block.as_deref());
        let variable = block.unwrap_or(name).split(['[', '.']).next()?;
        let with =
            |qualifier, text| Some((text, find_declaration(Text::as_str(text), &[qualifier], variable)?));
        let stages = &self.program.stages;
        stages.iter().find_map(|stage| with("uniform", &stage.text)).or_else(|| with("in", &stages[0].text))
    }
}

fn declaration(uniform: &ActiveUniform) -> String {
    quote(&format!("{} {}", uniform.type_name(), uniform.name))
}
