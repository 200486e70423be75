//! The ids of a batch's programs and materials, and the references to them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, did_you_mean, quote};
use sprigg_material::{Topology, VertexLayout};

use super::Listed;
use super::checks::at_every;
use crate::json::Site;
use crate::read::{Reference, ShaderOutline, ShaderRole};
use crate::{Id, codes};

/// Each suggestion compares every id, and nobody reads this far down a report.
const MOST_SUGGESTIONS: usize = 200;

/// What a material needs in order to draw the cells of a grid.
pub(super) const NEEDED: (VertexLayout, Topology) = (VertexLayout::PositionUv, Topology::TriangleStrip);

/// Where each id is first defined: a position among the documents, and one in that document's outline.
pub(super) type Definitions = BTreeMap<Id, (usize, usize)>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Program,
    Material,
}

impl Kind {
    fn of(shader: &ShaderOutline) -> Self {
        if matches!(shader.role, ShaderRole::Program(_)) { Self::Program } else { Self::Material }
    }

    fn other(self) -> Self {
        if self == Self::Program { Self::Material } else { Self::Program }
    }

    fn noun(self) -> &'static str {
        if self == Self::Program { "program" } else { "material" }
    }
}

struct Resolver<'a> {
    /// An id that is both a program and a material is here as both, so that naming it is no new error.
    known: BTreeMap<(Kind, Id), &'a ShaderOutline>,
    /// Whether some mistake may be hiding the very id that is looked for.
    is_in_doubt: bool,
    suggestions: usize,
}

/// Reports duplicate ids, and references that lead nowhere or to the wrong thing.
pub(super) fn check_shaders(
    documents: &[Arc<Listed>],
    is_any_missing: bool,
    report: &mut Report,
) -> Definitions {
    let is_in_doubt = is_any_missing || documents.iter().any(|listed| listed.outline.hides_shaders);
    let mut resolver = Resolver { known: BTreeMap::new(), is_in_doubt, suggestions: 0 };
    let mut definitions = Definitions::new();
    for (document, Listed { outline, .. }) in documents.iter().map(Arc::as_ref).enumerate() {
        for (position, shader) in outline.shaders.iter().enumerate() {
            let (Some(namespace), Some(name)) = (&outline.namespace, &shader.name) else { continue };
            let id = Id::new(namespace, name);
            resolver.known.entry((Kind::of(shader), id.clone())).or_insert(shader);
            let first = *definitions.entry(id.clone()).or_insert((document, position));
            if first != (document, position) && !shader.is_repeat {
                let message = format!("the id {} is defined twice", quote(id.as_str()));
                let advice =
                    "rename one of them: programs and materials share one set of ids across all documents";
                let problem = shader.site.problem(codes::DUPLICATE_ID, message).with_advice(advice);
                report.push(
                    documents[first.0].outline.shaders[first.1].site.note(problem, "first defined here"),
                );
            }
        }
    }

    for ((kind, id), sites) in references(documents) {
        let problem = match resolver.known.get(&(kind, id.clone())) {
            Some(shader) => unsuitable(id, shader, &sites),
            None => resolver.unknown(kind, id, &sites),
        };
        report.extend(problem);
    }
    definitions
}

/// The places that name each id, so that one that is missing is blamed once.
pub(super) fn references(documents: &[Arc<Listed>]) -> BTreeMap<(Kind, &Id), Vec<Site>> {
    let mut all = BTreeMap::<_, Vec<Site>>::new();
    for Listed { outline, .. } in documents.iter().map(Arc::as_ref) {
        let programs = outline.shaders.iter().filter_map(|shader| match &shader.role {
            ShaderRole::Material { program, .. } => Some((Kind::Program, program.as_ref()?)),
            ShaderRole::Program(_) => None,
        });
        // A document's `shader` that every entry overrides is never looked up.
        let used: BTreeSet<usize> = outline.entries.iter().filter_map(|entry| entry.material).collect();
        let materials = used.into_iter().map(|index| (Kind::Material, &outline.materials[index]));
        for (kind, Reference { id, site }) in programs.chain(materials) {
            all.entry((kind, id)).or_default().push(site.clone());
        }
    }
    all
}

/// Why the entries at `sites` cannot draw with `shader`, if it is a material and they cannot.
fn unsuitable(id: &Id, shader: &ShaderOutline, sites: &[Site]) -> Option<Diagnostic> {
    let ShaderRole::Material { layout, topology, .. } = &shader.role else { return None };
    let layout =
        layout.iter().filter(|(it, _)| *it != NEEDED.0).map(|(it, site)| ("layout", it.name(), site));
    let topology =
        topology.iter().filter(|(it, _)| *it != NEEDED.1).map(|(it, site)| ("topology", it.name(), site));
    let mut faults = layout.chain(topology).peekable();
    faults.peek()?;
    let message = format!("a sprite or tileset cannot draw with the material {}", quote(id.as_str()));
    let advice = format!(
        "use a material whose `vertex_layout` is `{}` and whose `topology` is `{}`",
        NEEDED.0, NEEDED.1
    );
    let problem = at_every(Diagnostic::new(codes::UNSUITABLE_MATERIAL, message).with_advice(advice), sites);
    Some(
        faults.fold(problem, |problem, (noun, found, site)| {
            site.note(problem, format!("its {noun} is `{found}`"))
        }),
    )
}

impl Resolver<'_> {
    fn unknown(&mut self, kind: Kind, id: &Id, sites: &[Site]) -> Option<Diagnostic> {
        let code = if kind == Kind::Program { codes::UNKNOWN_PROGRAM } else { codes::UNKNOWN_MATERIAL };
        let (noun, quoted) = (kind.noun(), quote(id.as_str()));
        self.suggestions += 1;
        let effort = if self.suggestions <= MOST_SUGGESTIONS { usize::MAX } else { 0 };
        let mut candidates = self.known.iter().take(effort).filter(|((other, _), _)| *other == kind);

        if let Some(shader) = self.known.get(&(kind.other(), id.clone())) {
            let meant = match &shader.role {
                ShaderRole::Material { program, .. } => {
                    program.as_ref().map(|it| &it.id).filter(|it| *it != id)
                }
                ShaderRole::Program(_) => {
                    candidates.find(|(_, it)| draws_cells_with(it, id)).map(|((_, id), _)| id)
                }
            };
            let advice = match meant {
                Some(meant) => format!("name a {noun}, such as {}", quote(meant.as_str())),
                None => format!("name one of the `{noun}s` of a shader document"),
            };
            let message = format!("{quoted} is a {}, not a {noun}", kind.other().noun());
            let problem = at_every(Diagnostic::new(code, message).with_advice(advice), sites);
            return Some(shader.site.note(problem, "it is defined here"));
        }

        let ids = candidates.map(|((_, id), _)| id);
        let beside = || ids.clone().filter(|other| other.namespace() == id.namespace());
        let similar = did_you_mean(id.name(), beside().map(Id::name));
        let meant = beside().find(|other| Some(other.name()) == similar);
        let advice = match meant.or_else(|| ids.clone().find(|other| other.name() == id.name())) {
            Some(meant) => format!("did you mean {}?", quote(meant.as_str())),
            None if self.is_in_doubt => return None,
            None => format!("add it to the `{noun}s` of a shader document that an index of this load lists"),
        };
        Some(at_every(
            Diagnostic::new(code, format!("there is no {noun} {quoted}")).with_advice(advice),
            sites,
        ))
    }
}

fn draws_cells_with(material: &ShaderOutline, id: &Id) -> bool {
    let ShaderRole::Material { program: Some(program), layout: Some(layout), topology: Some(topology) } =
        &material.role
    else {
        return false;
    };
    program.id == *id && (layout.0, topology.0) == NEEDED
}
