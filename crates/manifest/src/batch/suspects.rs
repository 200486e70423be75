//! Warnings about programs and materials that are legal together, but probably not what was meant.

use std::collections::BTreeSet;

use sprigg_diagnostic::{Diagnostic, Report, quote};
use sprigg_material::ParameterType;

use super::checks::at_every;
use super::shaders::{Kind, NEEDED, references};
use super::{Batch, BatchMaterial};
use crate::json::Site;
use crate::{Document, Id, codes};

/// The key under which a sprite or tileset gives a material its texture.
const IMAGE: &str = "image";

impl Batch {
    pub(super) fn warn_of_shaders(&self, report: &mut Report) {
        let references = references(&self.listed);
        for material in self.materials() {
            if let Some(sites) = references.get(&(Kind::Material, material.id))
                && (material.recipe.layout(), material.recipe.topology()) == NEEDED
            {
                report.extend(self.lacks_image(material, sites));
            }
        }
        // A program's only user may be in a document that is broken, or outside a focused load.
        if self.is_listing_complete && !report.has_errors() {
            report.extend(self.unused_programs());
        }
    }

    fn lacks_image(&self, material: BatchMaterial<'_>, sites: &[Site]) -> Option<Diagnostic> {
        let mut samplers = material.recipe.parameters().iter().filter(|it| it.ty == ParameterType::Sampler2d);
        if samplers.clone().any(|sampler| sampler.key == IMAGE) {
            return None;
        }
        let advice = match samplers.next() {
            Some(other) => format!(
                "if {} is meant to receive the texture, change its key to `{IMAGE}`",
                quote(&other.key)
            ),
            None => format!("add `{{\"key\": \"{IMAGE}\", \"type\": \"sampler2d\"}}` to its `parameters`"),
        };
        let message = format!(
            "the material {} has no `{IMAGE}` sampler to receive the texture",
            quote(material.id.as_str())
        );
        let warning = at_every(Diagnostic::new(codes::NO_IMAGE_SAMPLER, message).with_advice(advice), sites);
        Some(self.name_of(material.id)?.note(warning, "it is defined here"))
    }

    fn unused_programs(&self) -> impl Iterator<Item = Diagnostic> {
        let used: BTreeSet<&Id> = self.materials().map(|material| material.program).collect();
        // A document of programs alone is a library, for materials that are made in code.
        let mixed = self.listed.iter().filter(|listed| {
            listed
                .document
                .as_ref()
                .and_then(Document::as_shaders)
                .is_some_and(|it| !it.materials().is_empty())
        });
        let unused = mixed.flat_map(|listed| &listed.programs).filter(move |(id, _)| !used.contains(id));
        unused.filter_map(|(id, _)| {
            let message = format!("no material uses the program {}", quote(id.as_str()));
            let advice = "name it as a material's `program`, or remove it; if only code uses it, move it to a \
                          document with no materials";
            Some(self.name_of(id)?.problem(codes::UNUSED_PROGRAM, message).with_advice(advice))
        })
    }
}
