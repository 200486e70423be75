//! Checks a pack. Reading one checks all but its shaders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use sprigg::assets::Prepared;
use sprigg::diagnostic::{Diagnostic, Report, quote};
use sprigg::render::{Backend, RenderError};
use sprigg::source::Limits;

pub(super) fn check(path: &Path, backend: Option<&mut dyn Backend>) -> anyhow::Result<Report> {
    match (Prepared::open_pack(path, &Limits::default()), backend) {
        (Err(report), _) => Ok(report),
        (Ok(pack), None) => Ok(pack.warnings().clone()),
        (Ok(pack), Some(backend)) => Ok(shaders(&path.to_string_lossy(), &pack, backend)?),
    }
}

fn shaders(name: &str, pack: &Prepared, backend: &mut dyn Backend) -> Result<Report, RenderError> {
    let (mut report, mut programs, mut refusals) = (pack.warnings().clone(), BTreeMap::new(), Vec::new());
    for (id, recipe) in pack.programs() {
        match backend.create_program(recipe) {
            Ok(program) => _ = programs.insert(id, program),
            Err(refusal) => refusals.push((id.to_owned(), refusal)),
        }
    }
    for (id, material) in pack.materials() {
        let outcome = match programs.get(material.program.as_str()) {
            Some(program) => backend.create_material(program, &material.recipe).map(drop),
            None => backend.check_material(&material.recipe),
        };
        refusals.extend(outcome.err().map(|refusal| (id.to_owned(), refusal)));
    }
    for file in pack.files().filter(|file| file.path().ends_with(".effect.glsl")) {
        match file.read_shader().map(|source| backend.create_effect(&source)) {
            Ok(outcome) => refusals.extend(outcome.err().map(|refusal| (file.path().to_owned(), refusal))),
            Err(problem) => report.push(problem),
        }
    }
    for (id, refusal) in refusals {
        let RenderError::Shader(error) = refusal else { return Err(refusal) };
        report.extend(error.report().into_iter().map(|problem| place(problem, name, &id)));
    }
    report.sort();
    // Programs that share a broken source each report its mistakes.
    let mut seen = BTreeSet::new();
    Ok(report.into_iter().filter(|problem| seen.insert(problem.to_string())).collect())
}

/// A pack keeps no manifest to point into, so the id must say where to look.
fn place(problem: Diagnostic, pack: &str, id: &str) -> Diagnostic {
    if problem.file().is_some() {
        return problem;
    }
    let message = format!("in {}: {}", quote(id), problem.message());
    problem.with_message(message).in_file(pack)
}
