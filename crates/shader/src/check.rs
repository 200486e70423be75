//! Checks a material's parameters against what its program really reads.

use sprigg_diagnostic::{Code, Diagnostic, Span, Text, did_you_mean, quote};
use sprigg_material::{Parameter, ParameterType, Semantic};
use sprigg_render::{RenderError, ShaderProblem};

use crate::{ActiveUniform, Reflection, codes, refuse_if_any};

/// A program in any language, as its checks see it.
pub trait Interface: std::fmt::Debug {
    fn reflection(&self) -> &Reflection;

    /// Whether a uniform is mentioned, but cannot change the picture.
    fn is_idle(&self, name: &str) -> bool;

    /// Where a uniform or an attribute is declared.
    fn find(&self, name: &str) -> Option<(&Text, Span)>;
}

const ARRAY_ADVICE: &str = "a manifest cannot declare an array: use separate uniforms, or build the material in code with `Parameter::array_of`";

#[derive(Debug)]
pub struct Checker<'a> {
    program: &'a dyn Interface,
    /// Its key in a material's `bindings`.
    backend: &'a str,
    problems: Vec<ShaderProblem>,
}

impl<'a> Checker<'a> {
    pub fn new(program: &'a dyn Interface, backend: &'a str) -> Self {
        Self { program, backend, problems: Vec::new() }
    }

    pub fn finish(self) -> Result<(), RenderError> {
        refuse_if_any(self.problems)
    }

    /// `names` has the uniform of each parameter.
    pub fn uniforms(&mut self, parameters: &[Parameter], names: &[&str]) {
        let reflection = self.program.reflection();
        let is_bound =
            |uniform: &ActiveUniform| names.iter().any(|name| reflection.uniform(name) == Some(uniform));
        let mut unbound: Vec<_> = reflection.uniforms().iter().filter(|uniform| !is_bound(uniform)).collect();
        for (parameter, name) in parameters.iter().zip(names) {
            match reflection.uniform(name) {
                Some(uniform) => self.active(parameter, uniform),
                None if parameter.required && !self.program.is_idle(name) => {
                    self.inactive(parameter, name, &mut unbound);
                }
                None => {}
            }
        }
        for uniform in unbound {
            let keys = ["bindings", self.backend, "parameters"];
            if self.is_supported(uniform, &keys) {
                let message =
                    format!("the program reads {}, but no parameter is bound to it", declaration(uniform));
                let advice = if uniform.array.is_some() {
                    ARRAY_ADVICE
                } else {
                    "declare a parameter for it, and bind it here"
                };
                self.report(codes::UNBOUND_UNIFORM, message, advice, &uniform.name, &keys);
            }
        }
    }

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
        let meant = meant.filter(|_| self.program.find(name).is_none());
        unbound.retain(|uniform| Some(&uniform.name) != meant.as_ref());
        let advice = match (&meant, self.program.find(name)) {
            (Some(meant), _) => format!("did you mean {}?", quote(meant)),
            (None, Some(_)) => r#"it is declared but never read: use it, or set `"required": false`"#.into(),
            (None, None) => "declare and use it in a shader, or remove the parameter".into(),
        };
        let message =
            format!("{} is required, but the program does not read {}", quote(&parameter.key), quote(name));
        let keys = ["bindings", self.backend, "parameters", &parameter.key];
        self.report(codes::INACTIVE_UNIFORM, message, &advice, meant.as_deref().unwrap_or(name), &keys);
    }

    /// Reports a uniform that no parameter of any kind can stand for.
    pub(crate) fn is_supported(&mut self, uniform: &ActiveUniform, keys: &[&str]) -> bool {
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

    /// With no `keys` there is no definition to point at, so the shader is the main place.
    pub fn report(&mut self, code: Code, message: String, advice: &str, name: &str, keys: &[&str]) {
        let diagnostic = Diagnostic::new(code, message).with_advice(advice);
        let diagnostic = match self.program.find(name) {
            Some((text, span)) if keys.is_empty() => diagnostic.at(text, span),
            Some((text, span)) => diagnostic.with_note(text, span, "declared here"),
            None => diagnostic,
        };
        self.problems.push(ShaderProblem::new(diagnostic, keys));
    }
}

fn declaration(uniform: &ActiveUniform) -> String {
    quote(&format!("{} {}", uniform.type_name(), uniform.name))
}
