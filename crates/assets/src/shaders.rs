//! Building a tree's shaders to see what a backend says of them.

use std::collections::BTreeMap;

use sprigg_diagnostic::Report;
use sprigg_manifest::{Batch, Id};
use sprigg_render::{Backend, RenderError};

use crate::{AssetError, SourceFile};

/// Manifests cannot list effects, so a tree's are known by how their names end.
pub(crate) const EFFECT_ENDING: &str = ".effect.glsl";

/// Builds every program, material and effect, keeps none, and gives every problem.
pub(crate) fn check(
    batch: &Batch,
    effects: impl Iterator<Item = SourceFile>,
    backend: &mut dyn Backend,
) -> Result<Report, AssetError> {
    let (mut report, mut programs) = (Report::new(), BTreeMap::new());
    for entry in batch.programs() {
        match backend.create_program(entry.recipe) {
            Ok(program) => _ = programs.insert(entry.id, program),
            Err(refusal) => report.extend(explain(batch, entry.id, refusal)?),
        }
    }
    for entry in batch.materials() {
        // A material of a broken program can still have its bindings checked.
        let outcome = match programs.get(entry.program) {
            Some(program) => backend.create_material(program, entry.recipe).map(drop),
            None => backend.check_material(entry.recipe),
        };
        if let Err(refusal) = outcome {
            report.extend(explain(batch, entry.id, refusal)?);
        }
    }
    for file in effects {
        match file.read_shader().map(|source| backend.create_effect(&source)) {
            Ok(Ok(_)) => {}
            Ok(Err(RenderError::Shader(error))) => report.extend(error.report()),
            Ok(Err(refusal)) => return Err(AssetError::upload(&file.to_string())(refusal)),
            Err(problem) => report.push(problem),
        }
    }
    Ok(report)
}

/// Places a backend's complaints about a program or material in the document that defines it.
/// A refusal that is no fault of the files comes back as the error.
pub(crate) fn explain(batch: &Batch, id: &Id, refusal: RenderError) -> Result<Report, AssetError> {
    let RenderError::Shader(error) = refusal else { return Err(AssetError::upload(id.as_str())(refusal)) };
    let placed = error.problems().iter().map(|problem| {
        let (diagnostic, keys) = (problem.diagnostic.clone(), problem.keys.iter().map(String::as_str));
        if diagnostic.file().is_some() {
            diagnostic
        } else {
            batch.locate(id, &keys.collect::<Vec<_>>(), diagnostic)
        }
    });
    Ok(placed.collect())
}
