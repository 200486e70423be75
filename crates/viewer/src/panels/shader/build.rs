//! Builds the material or effect that is shown.

use std::error::Error;

use sprigg::assets::Prepared;
use sprigg::diagnostic::escape;
use sprigg::material::{Literal, Parameter, ParameterType, Semantic};
use sprigg::render::{Backend, Effect, Material, RenderError, Style};

use crate::panel::Outcome;

pub(crate) const EFFECT_ENDING: &str = ".effect.glsl";
const NO_SHADERS: &str = "Shaders need OpenGL, and the viewer is drawing on the CPU.";
const MOST_ERRORS: usize = 5;

/// A failure in words that can wrap, which a compiler's excerpts cannot.
pub(super) fn plainly(error: &(dyn Error + 'static)) -> String {
    let Some(RenderError::Shader(error)) = error.downcast_ref() else { return error.to_string() };
    let lines = error.problems().iter().take(MOST_ERRORS).map(|problem| {
        let problem = &problem.diagnostic;
        let file = problem.file().and_then(|path| path.rsplit(['/', '\\']).next());
        let line = problem.line().map(|line| format!(", line {line}")).unwrap_or_default();
        let place = file.map(|file| format!("{file}{line}: ")).unwrap_or_default();
        let advice = problem.advice().map(|advice| format!("; {advice}")).unwrap_or_default();
        escape(&format!("{place}{}{advice}", problem.message())).into_owned()
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[derive(Clone)]
pub(super) enum Shader {
    Material(Material),
    Effect(Effect),
}

impl Shader {
    /// From the sources, so that a failure is this shader's own, with its line.
    pub(super) fn new(id: &str, prepared: &Prepared, backend: &mut dyn Backend) -> Outcome<Self> {
        if !backend.has_shaders() {
            return Err(NO_SHADERS.into());
        }
        if let Some((_, material)) = prepared.materials().find(|&(other, _)| other == id) {
            let program = prepared.programs().find(|&(other, _)| other == material.program);
            let program = backend.create_program(program.ok_or("Its program is gone.")?.1)?;
            return Ok(Self::Material(backend.create_material(&program, &material.recipe)?));
        }
        let file = prepared.files().find(|file| file.path() == id).ok_or("It is gone.")?;
        Ok(Self::Effect(backend.create_effect(&file.read_shader()?)?))
    }

    /// Draws with it, giving it the art that is drawn.
    pub(super) fn style(&self) -> Style {
        match (self, self.image_key()) {
            (Self::Effect(effect), _) => Style::new().effect(effect),
            (Self::Material(material), Some(key)) => Style::new().material(material).image_as(key, 0),
            (Self::Material(material), None) => Style::new().material(material).without_image(),
        }
    }

    /// The parameters that are the user's to set.
    pub(super) fn inputs(&self) -> impl Iterator<Item = &Parameter> {
        let image = self.image_key();
        self.parameters()
            .iter()
            .filter(move |it| it.semantic == Semantic::Custom && Some(it.key.as_str()) != image)
    }

    /// Whether the style's alpha or scale has any effect.
    pub(super) fn heeds(&self, semantic: Semantic) -> bool {
        matches!(self, Self::Effect(_)) || self.parameters().iter().any(|it| it.semantic == semantic)
    }

    /// The value that the files give a parameter.
    pub(super) fn default_of(&self, parameter: &Parameter) -> Option<Literal> {
        let Self::Material(material) = self else { return None };
        material.recipe().defaults().get(&parameter.key).or(parameter.default.as_ref()).cloned()
    }

    fn parameters(&self) -> &[Parameter] {
        match self {
            Self::Material(material) => material.recipe().parameters(),
            Self::Effect(effect) => effect.parameters(),
        }
    }

    /// The sampler of a material that is named `image`, or else its first.
    fn image_key(&self) -> Option<&str> {
        let samplers = self.parameters().iter().filter(|it| it.ty == ParameterType::Sampler2d);
        let key = samplers.map(|it| it.key.as_str()).min_by_key(|&key| key != "image");
        key.filter(|_| matches!(self, Self::Material(_)))
    }
}
