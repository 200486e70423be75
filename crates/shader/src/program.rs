//! What a GLSL program reads, on any driver.

use sprigg_diagnostic::{Span, Text};
use sprigg_material::Parameter;
use sprigg_render::RenderError;
use sprigg_render::backend::EffectInputs;

use crate::scan::{find_declaration, without_comments, words};
use crate::usage::{Usage, Use};
use crate::{ActiveUniform, Checker, Interface, OUR_PREFIX, Reflection, Stage};

#[derive(Debug)]
pub struct GlslProgram {
    /// The vertex and the fragment stage.
    pub stages: [Stage; 2],
    /// What this compiler's optimiser has left.
    pub linked: Reflection,
    /// What it reads on any driver, which is what a material is checked against.
    pub reflection: Reflection,
    usage: Usage,
}

impl GlslProgram {
    pub fn new(stages: [Stage; 2], linked: Reflection) -> Self {
        let usage = Usage::of(&stages[0].code, &stages[1].code);
        Self { reflection: linked.settled_by(&usage), stages, linked, usage }
    }

    /// Makes a parameter of each uniform that an effect's author declared.
    pub fn effect_inputs(&self) -> Result<EffectInputs, RenderError> {
        let mut checker = Checker::new(self, "");
        let is_theirs = |uniform: &&ActiveUniform| !uniform.name.starts_with(OUR_PREFIX);
        let read = self.reflection.uniforms().iter().filter(is_theirs);
        let read = read.filter(|uniform| checker.is_supported(uniform, &[])).map(|it| (it, true));
        let idle = self.linked.uniforms().iter().filter(is_theirs);
        let idle = idle.filter(|it| self.reflection.uniform(&it.name).is_none()).map(|it| (it, false));
        let parameters = read.chain(idle).filter_map(|(uniform, is_required)| {
            let mut parameter = Parameter::new(&uniform.name, uniform.ty.parameter_type()?);
            (parameter.array, parameter.required) = (uniform.array, is_required);
            Some(parameter)
        });
        let parameters = parameters.collect();
        checker.finish().map(|()| EffectInputs { parameters, declared: Some(self.stages[1].uniform_words()) })
    }
}

impl Stage {
    /// Every word after the type, in each of its author's `uniform` declarations.
    fn uniform_words(&self) -> Vec<String> {
        let names = |statement| words(statement).skip_while(|&(word, _)| word != "uniform").skip(2);
        without_comments(self.text.as_str()).split(';').flat_map(names).map(|(word, _)| word.into()).collect()
    }
}

impl Interface for GlslProgram {
    fn reflection(&self) -> &Reflection {
        &self.reflection
    }

    fn is_idle(&self, name: &str) -> bool {
        self.usage.of_name(name) == Use::Idle
    }

    /// A member of a block is found by the block's name.
    fn find(&self, name: &str) -> Option<(&Text, Span)> {
        let block = self.reflection.uniform(name).and_then(|uniform| uniform.block.as_deref());
        let variable = block.unwrap_or(name).split(['[', '.']).next()?;
        let with =
            |qualifier, text| Some((text, find_declaration(Text::as_str(text), &[qualifier], variable)?));
        let stages = &self.stages;
        stages.iter().find_map(|stage| with("uniform", &stage.text)).or_else(|| with("in", &stages[0].text))
    }
}
