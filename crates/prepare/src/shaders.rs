//! Building shaders to see what a backend says of them, and placing what it says.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_diagnostic::{Report, quote};
use sprigg_material::{MaterialRecipe, ProgramRecipe};
use sprigg_render::{Backend, RenderError};

use crate::{AssetError, Prepared, SourceFile};

/// Manifests cannot list effects, so they are known by how their names end.
const EFFECT_ENDING: &str = ".effect.glsl";

impl Prepared {
    /// Has `backend` build every program and material, and every file whose name ends in `.effect.glsl`.
    /// Gives their problems and the [warnings](Self::warnings). Nothing is kept.
    ///
    /// # Errors
    /// If the backend runs no custom shaders, or fails through no fault of the files.
    pub fn validate_with(&self, backend: &mut dyn Backend) -> Result<Report, AssetError> {
        let materials = self.materials().map(|(id, it)| (id, it.program.as_str(), &it.recipe));
        self.origin().check(self.programs(), materials, self.files(), self.warnings.clone(), backend)
    }

    /// See [`Origin::explain`].
    #[doc(hidden)]
    pub fn explain(&self, id: &str, refusal: RenderError) -> Result<Report, AssetError> {
        self.origin().explain(id, refusal)
    }

    fn origin(&self) -> Origin<'_> {
        Origin {
            name: &self.name,
            #[cfg(feature = "sources")]
            batch: &self.batch,
        }
    }
}

#[cfg(feature = "sources")]
impl crate::Loader {
    /// Like [`validate`](Self::validate), but also has `backend` build every program and material,
    /// and in a full load every file whose name ends in `.effect.glsl`. Nothing is kept.
    ///
    /// # Errors
    /// If the backend runs no custom shaders, or fails through no fault of the files.
    pub fn validate_with(&self, backend: &mut dyn Backend) -> Result<Report, AssetError> {
        let (batch, report) = self.check();
        let programs = batch.programs().map(|entry| (entry.id.as_str(), entry.recipe));
        let materials =
            batch.materials().map(|entry| (entry.id.as_str(), entry.program.as_str(), entry.recipe));
        let files = batch.files().iter().filter(|_| self.is_full()).map(|path| self.file(path));
        Origin { name: &self.source.display(""), batch: &batch }
            .check(programs, materials, files, report, backend)
    }
}

/// The tree or pack that shaders came from.
struct Origin<'a> {
    name: &'a str,
    #[cfg(feature = "sources")]
    batch: &'a sprigg_manifest::Batch,
}

impl Origin<'_> {
    /// Builds the programs, the materials (each with its program's id) and the effects among `files`, keeps
    /// none, and adds every problem to `report`.
    fn check<'a>(
        &self,
        programs: impl Iterator<Item = (&'a str, &'a ProgramRecipe)>,
        materials: impl Iterator<Item = (&'a str, &'a str, &'a MaterialRecipe)>,
        files: impl Iterator<Item = SourceFile>,
        mut report: Report,
        backend: &mut dyn Backend,
    ) -> Result<Report, AssetError> {
        let mut built = BTreeMap::new();
        for (id, recipe) in programs {
            match backend.create_program(recipe) {
                Ok(program) => _ = built.insert(id, program),
                Err(refusal) => report.extend(self.explain(id, refusal)?),
            }
        }
        for (id, program, recipe) in materials {
            // A material of a broken program can still have its bindings checked.
            let outcome = match built.get(program) {
                Some(program) => backend.create_material(program, recipe).map(drop),
                None => backend.check_material(recipe),
            };
            if let Err(refusal) = outcome {
                report.extend(self.explain(id, refusal)?);
            }
        }
        for file in files.filter(|file| file.path().ends_with(EFFECT_ENDING)) {
            match file.read_shader().map(|source| backend.create_effect(&source)) {
                Ok(Ok(_)) => {}
                Ok(Err(refusal @ RenderError::Shader(_))) => {
                    report.extend(self.explain(file.path(), refusal)?);
                }
                Ok(Err(refusal)) => return Err(AssetError::upload(&file.to_string())(refusal)),
                Err(problem) => report.push(problem),
            }
        }
        report.sort();
        // Programs that share a broken source each report its mistakes.
        let mut seen = BTreeSet::new();
        Ok(report.into_iter().filter(|problem| seen.insert(problem.to_string())).collect())
    }

    /// Places a backend's complaints about `id` in the document that defines it or, from a pack, in that.
    /// A refusal that is no fault of the files comes back as the error.
    fn explain(&self, id: &str, refusal: RenderError) -> Result<Report, AssetError> {
        let RenderError::Shader(error) = refusal else { return Err(AssetError::upload(id)(refusal)) };
        #[cfg(feature = "sources")]
        let defined = (self.batch.programs().map(|entry| entry.id))
            .chain(self.batch.materials().map(|entry| entry.id))
            .find(|known| known.as_str() == id);
        let placed = error.problems().iter().map(|problem| {
            let diagnostic = problem.diagnostic.clone();
            if diagnostic.file().is_some() {
                return diagnostic;
            }
            #[cfg(feature = "sources")]
            if let Some(id) = defined {
                let keys: Vec<_> = problem.keys.iter().map(String::as_str).collect();
                return self.batch.locate(id, &keys, diagnostic);
            }
            // A pack keeps no manifest to point into, so the id must say where to look.
            let message = format!("in {}: {}", quote(id), diagnostic.message());
            diagnostic.with_message(message).in_file(self.name)
        });
        Ok(placed.collect())
    }
}
