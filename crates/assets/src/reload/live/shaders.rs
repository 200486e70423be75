//! Swapping in programs and materials. Only a backend can judge them, so they are built here and not beforehand.

use std::collections::BTreeSet;

use sprigg_diagnostic::Report;
use sprigg_material::ProgramRecipe;
use sprigg_pack::PackedMaterial;
use sprigg_render::RenderError;

use super::Application;
use crate::assets::Shader;
use crate::claims::Key;

impl Application<'_> {
    /// Builds those that differ from their last good versions. If the lists are complete, the rest are removed.
    pub(super) fn publish_shaders(
        &mut self,
        programs: Vec<(String, ProgramRecipe)>,
        materials: Vec<(String, PackedMaterial)>,
        is_complete: bool,
    ) {
        self.live.shader_problems = Report::new();
        if is_complete {
            let prepared = &mut self.live.prepared;
            let mut gone = take_unlisted(&mut prepared.programs, &programs);
            gone.extend(take_unlisted(&mut prepared.materials, &materials));
            for id in gone {
                self.disclaim(Key::Shader(id.clone()));
                self.removed.insert(id);
            }
        }
        let (builds, mut broken) = (self.backend.has_shaders(), BTreeSet::new());
        for program in programs {
            if self.live.prepared.programs.contains(&program) {
                continue;
            }
            let built = builds.then(|| self.backend.create_program(&program.1)).transpose();
            if self.insert_shader(&program.0, built.map(Shader::Program)) {
                put(&mut self.live.prepared.programs, program);
            } else {
                broken.insert(program.0);
            }
        }
        for material in materials.into_iter().filter(|(_, material)| !broken.contains(&material.program)) {
            let (id, PackedMaterial { program, recipe, .. }) = &material;
            let program = match self.assets.program(program) {
                Ok(program) => Some(program),
                // The documents' errors say why it is missing.
                Err(_) if builds => continue,
                Err(_) => None,
            };
            let linked = self.assets.material(id).ok().map(|material| material.program().clone());
            if linked == program && self.live.prepared.materials.contains(&material) {
                continue;
            }
            let built = program.map(|program| self.backend.create_material(&program, recipe)).transpose();
            if self.insert_shader(id, built.map(Shader::Material)) {
                put(&mut self.live.prepared.materials, material);
            }
        }
    }

    /// Gives whether it was built.
    fn insert_shader(&mut self, id: &str, built: Result<Shader, RenderError>) -> bool {
        match built {
            Ok(shader) => {
                self.assets.cache.write().shaders.insert(id.into(), shader);
                self.claim(Key::Shader(id.into()));
                self.changed.insert(id.into());
                true
            }
            Err(refusal) => {
                let explained = self.live.prepared.explain(id, refusal);
                let problems = explained.unwrap_or_else(|error| self.refusal(id, "", &error).into());
                self.live.shader_problems.extend(problems);
                false
            }
        }
    }
}

fn take_unlisted<T>(old: &mut Vec<(String, T)>, new: &[(String, T)]) -> Vec<String> {
    old.extract_if(.., |(id, _)| new.iter().all(|(other, _)| other != id)).map(|(id, _)| id).collect()
}

fn put<T>(all: &mut Vec<(String, T)>, item: (String, T)) {
    match all.iter_mut().find(|(id, _)| *id == item.0) {
        Some(old) => *old = item,
        None => all.push(item),
    }
}
