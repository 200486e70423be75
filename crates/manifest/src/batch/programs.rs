//! A batch's programs with their sources, its materials, and where they stand in their files.

use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, Text};
use sprigg_material::{MaterialRecipe, ProgramRecipe, ShaderSource};
use sprigg_source::{Limits, Source};

use super::checks::at_every;
use super::finder::{Finder, Found, Wanted};
use super::folder::Folder;
use super::{Batch, Listed};
use crate::json::{Reader, Reported, Site};
use crate::read::{Mention, ShaderRole};
use crate::{Document, Id, codes};

/// A program of a [`Batch`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BatchProgram<'a> {
    /// `namespace:name`
    pub id: &'a Id,
    /// Its sources, each named as [`Source::display`] shows its file.
    pub recipe: &'a ProgramRecipe,
    /// The source's path of the document that defines it.
    pub document: &'a str,
}

/// A material of a [`Batch`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BatchMaterial<'a> {
    /// `namespace:name`
    pub id: &'a Id,
    /// The program that it draws with. If the batch has no errors, that is one of its own.
    pub program: &'a Id,
    /// Everything else about it.
    pub recipe: &'a MaterialRecipe,
    /// The source's path of the document that defines it.
    pub document: &'a str,
}

impl Batch {
    /// Each document's programs, in file order, with their sources in memory.
    ///
    /// A program is left out if it or a source is unreadable, or an earlier program or material has its id.
    /// Each of those is an error in the report.
    pub fn programs(&self) -> impl Iterator<Item = BatchProgram<'_>> {
        self.listed.iter().flat_map(|listed| {
            listed.programs.iter().map(|(id, recipe)| BatchProgram { id, recipe, document: &listed.path })
        })
    }

    /// Each document's materials, in file order. Their `bindings` are left for a backend to check.
    ///
    /// A material is left out if it is unreadable, or an earlier program or material has its id. Each of those
    /// is an error in the report.
    pub fn materials(&self) -> impl Iterator<Item = BatchMaterial<'_>> {
        self.listed.iter().enumerate().flat_map(move |(position, listed)| {
            let shaders = listed.document.as_ref().and_then(Document::as_shaders);
            shaders.into_iter().flat_map(move |shaders| {
                shaders.materials().iter().filter_map(move |material| {
                    let id = Id::new(shaders.namespace(), &material.name);
                    let (id, _) = self.shaders.get_key_value(&id).filter(|(_, first)| first.0 == position)?;
                    let (program, recipe) =
                        (&material.program, listed.materials.get(id).unwrap_or(&material.recipe));
                    Some(BatchMaterial { id, program, recipe, document: &listed.path })
                })
            })
        })
    }

    /// Places a problem that is found later, by a backend say, in the definition of a program or material.
    ///
    /// `path` is the keys that lead down from it, such as `["bindings", "opengl", "attributes"]`; the step after
    /// `"parameters"` is a parameter's key. It is followed as far as it exists, and if that is nowhere the
    /// name is marked. A problem that already has a span, in a shader's source say, keeps it and gains this
    /// place as a note. With an id that the batch does not have, the problem is returned as it is.
    #[doc(hidden)]
    pub fn locate(&self, id: &Id, path: &[&str], problem: Diagnostic) -> Diagnostic {
        let Some(name) = self.name_of(id) else { return problem };
        // Parsing again spares every load from keeping a tree of spans that is seldom asked for.
        let deepest = Reader::run(&name.text, &self.limits, &mut Report::new(), |root| {
            let holder = |array| root.peek(array)?.item_at(name.span.start);
            let start = holder("programs").or_else(|| holder("materials")).ok_or(Reported)?;
            path.iter()
                .scan(start, |field, key| {
                    let (below, site) = field.descend(key)?;
                    *field = below;
                    Some(site)
                })
                .last()
                .ok_or(Reported)
        });
        let site = deepest.as_ref().unwrap_or(name);
        match problem.span() {
            Some(_) => site.note(problem, format!("in `{id}`")),
            None => site.place(problem),
        }
    }

    /// Where a program or material is given its name.
    pub(super) fn name_of(&self, id: &Id) -> Option<&Site> {
        let &(document, position) = self.shaders.get(id)?;
        Some(&self.listed[document].outline.shaders[position].site)
    }

    /// Reads each shader source once, however many programs name it.
    pub(super) fn read_sources(&mut self, source: &dyn Source, finder: &mut Finder<'_>, report: &mut Report) {
        let mut files = BTreeMap::<String, (Option<ShaderSource>, Vec<Diagnostic>, Vec<Site>)>::new();
        for (document, Listed { path, outline, programs, .. }) in
            self.listed.iter_mut().map(Arc::make_mut).enumerate()
        {
            let Some(folder) = Folder::enclosing(source.root(), path) else { continue };
            for (position, shader) in outline.shaders.iter().enumerate() {
                let ShaderRole::Program(stages) = &shader.role else { continue };
                let stages = stages.each_ref().map(|stage| {
                    let Mention { path, site } = stage.as_ref()?;
                    let (text, _, sites) = files.entry(folder.resolve(path)).or_insert_with_key(|path| {
                        let wanted =
                            Wanted { noun: "shader source", path, folder: &folder, raw: site.unquoted() };
                        let Found { path, problem } = finder.scanned(wanted);
                        let mut problems = Vec::from_iter(problem);
                        let text =
                            path.and_then(|path| read_source(source, &path, &self.limits, &mut problems));
                        (text, problems, Vec::new())
                    });
                    sites.push(site.clone());
                    text.clone()
                });
                let id = outline.namespace.as_ref().zip(shader.name.as_ref()).map(|it| Id::new(it.0, it.1));
                if let (Some(id), [Some(vertex), Some(fragment)]) = (id, stages)
                    && self.shaders.get(&id) == Some(&(document, position))
                {
                    programs.push((id, ProgramRecipe::new(vertex, fragment)));
                }
            }
        }
        for (_, problems, sites) in files.into_values() {
            report.extend(
                problems.into_iter().map(|it| if it.span().is_some() { it } else { at_every(it, &sites) }),
            );
        }
        self.read_wgsl(source, report);
    }
}

pub(super) fn read_source(
    source: &dyn Source,
    path: &str,
    limits: &Limits,
    problems: &mut Vec<Diagnostic>,
) -> Option<ShaderSource> {
    let name = source.display(path);
    let bytes = source.read(path, limits).map_err(|error| error.into_diagnostic(&name));
    let text =
        bytes.and_then(|bytes| decode(&name, &bytes)).map_err(|problem| problems.push(problem)).ok()?;
    if text.as_str().trim().is_empty() {
        let warning = Diagnostic::new(codes::EMPTY_SOURCE, "this shader source is empty");
        problems.push(warning.with_advice("write the shader: no backend can build a program from this"));
    }
    Some(ShaderSource::new(name, text.as_str()))
}

/// GLSL has only ASCII outside its comments, so bytes of an older code page can be given up without loss.
fn decode(name: &str, bytes: &[u8]) -> Result<Text, Diagnostic> {
    Text::decode(name, bytes).or_else(|problem| {
        let is_eight_bit_text = !bytes.contains(&0);
        let replaced = || String::from_utf8_lossy(bytes).replace(char::REPLACEMENT_CHARACTER, "?");
        is_eight_bit_text.then(|| Text::new(name, replaced())).ok_or(problem)
    })
}
