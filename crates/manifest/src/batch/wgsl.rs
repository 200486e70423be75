//! Reads the WGSL that materials name into their bindings, so that it is watched and baked as a program's sources are.

use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, quote};
use sprigg_material::Payload;
use sprigg_source::Source;

use super::folder::Folder;
use super::programs::read_source;
use super::{Batch, BatchMaterial};
use crate::{GraphicsPath, codes};

const BACKEND: &str = "wgpu";

impl Batch {
    /// A file that cannot be read is only a warning, since version 2.0 lets a backend's bindings hold anything.
    pub(super) fn read_wgsl(&mut self, source: &dyn Source, report: &mut Report) {
        let mut read = Vec::new();
        for BatchMaterial { id, recipe, document, .. } in self.materials() {
            let Some(Payload::Map(members)) = recipe.bindings().get(BACKEND) else { continue };
            let (Some(Payload::String(written)), None) = (members.get("source"), members.get("code")) else {
                continue;
            };
            let folder = Folder::enclosing(source.root(), document);
            let path =
                folder.zip(written.parse::<GraphicsPath>().ok()).map(|(folder, path)| folder.resolve(&path));
            let mut problems = Vec::new();
            if let Some(wgsl) = path.and_then(|path| read_source(source, &path, &self.limits, &mut problems))
            {
                let members = members.clone().into_iter().chain([("code".into(), wgsl.text().into())]);
                read.push((id.clone(), recipe.clone().with_binding(BACKEND, Payload::map(members))));
            } else {
                let cause =
                    problems.first().map_or("it is no path from the `graphics` folder", Diagnostic::message);
                let message =
                    format!("cannot read {}, so the material will not run on wgpu: {cause}", quote(written));
                let problem = Diagnostic::new(codes::UNREAD_WGSL, message);
                report.push(self.locate(id, &["bindings", BACKEND, "source"], problem));
            }
        }
        for (id, recipe) in read {
            Arc::make_mut(&mut self.listed[self.shaders[&id].0]).materials.insert(id, recipe);
        }
    }
}
