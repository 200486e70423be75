//! The root of a shader document, and its programs.

use std::collections::BTreeMap;

use sprigg_diagnostic::quote;

use super::{Mention, Outline, ShaderOutline, ShaderRole, header, material};
use crate::json::{Field, Object, Read, Reported, Shape};
use crate::{Name, Program, ShaderDocument, codes};

pub(super) const NO_DESCRIPTION: (&str, &str) =
    ("description", "remove it: nothing in a shader document has a description");
const NO_SUCH_STAGE: &str = "remove it: a program has exactly two stages, `vertex` and `fragment`";

const ROOT: Shape =
    Shape::new("a shader document", &["asset_class", "version", "namespace", "programs", "materials"])
        .optional(&["$schema"])
        .examples(&[
            header::USUAL_VERSION,
            ("asset_class", r#""shader""#),
            ("programs", "[]"),
            ("materials", "[]"),
        ])
        .misplaced(&[NO_DESCRIPTION]);
const PROGRAM: Shape = Shape::new("a program", &["name", "stages"]).misplaced(&[NO_DESCRIPTION]);
const STAGES: Shape = Shape::new("`stages`", &["vertex", "fragment"])
    .misplaced(&[("geometry", NO_SUCH_STAGE), ("compute", NO_SUCH_STAGE)]);

pub(super) fn document(root: Field<'_>, outline: &mut Outline) -> Read<ShaderDocument> {
    let object = root.object(&ROOT)?;
    _ = object.required("asset_class", header::class);
    _ = object.required("version", header::version);
    let schema = object.optional("$schema", Field::owned_string).unwrap_or_default();
    let namespace = object.required("namespace", Field::parse);
    outline.namespace = namespace.clone().ok();

    let [programs, materials] = ["programs", "materials"].map(|key| object.required(key, Field::items));
    let is_empty = matches!((programs.as_deref(), materials.as_deref()), (Ok([]), Ok([])));
    if is_empty {
        let message = "a shader document needs a program or a material";
        object.field("programs")?.refuse(codes::EMPTY_VALUE, message, "add one to `programs` or `materials`");
    }
    outline.hides_shaders = is_empty || namespace.is_err() || programs.is_err() || materials.is_err();

    let mut names = Names { seen: BTreeMap::new(), outline };
    let programs: Vec<_> =
        programs.into_iter().flatten().flat_map(|field| program(field, &mut names)).collect();
    let materials: Vec<_> =
        materials.into_iter().flatten().flat_map(|field| material::material(field, &mut names)).collect();
    if programs.is_empty() && materials.is_empty() {
        return Err(Reported);
    }
    Ok(ShaderDocument { schema, namespace: namespace?, programs, materials })
}

/// The names that a document's programs and materials have taken so far.
pub(super) struct Names<'o, 'a> {
    seen: BTreeMap<Name, Field<'a>>,
    outline: &'o mut Outline,
}

impl<'a> Names<'_, 'a> {
    /// Opens a program or material.
    pub(super) fn open(&mut self, field: Field<'a>, shape: &Shape) -> Read<Object<'a>> {
        field.object(shape).inspect_err(|_| self.outline.hides_shaders = true)
    }

    /// Reads the `name` of a program or material, and puts that in the outline.
    pub(super) fn declare(&mut self, object: &Object<'a>, role: ShaderRole) -> Read<Name> {
        let named = object.required("name", |field| Ok((field, field.parse::<Name>()?)));
        let first = named.as_ref().ok().and_then(|(_, name)| self.seen.get(name).copied());
        self.outline.hides_shaders |= named.is_err();
        self.outline.shaders.push(ShaderOutline {
            name: named.clone().ok().map(|(_, name)| name),
            site: object.field("name").unwrap_or(object.whole()).site(),
            is_repeat: first.is_some(),
            role,
        });
        let (field, name) = named?;
        let Some(first) = first else {
            self.seen.insert(name.clone(), field);
            return Ok(name);
        };
        let message = format!("the name {} is used twice in this document", quote(name.as_str()));
        let advice = "rename one of them: programs and materials share one set of ids";
        let problem = field.problem(codes::DUPLICATE_ID, message).with_advice(advice);
        Err(field.report(first.note(problem, "it is also here")))
    }
}

fn program<'a>(field: Field<'a>, names: &mut Names<'_, 'a>) -> Read<Program> {
    let object = names.open(field, &PROGRAM)?;
    let stages = object.required("stages", |field| field.object(&STAGES));
    let stages = ["vertex", "fragment"].map(|stage| {
        let field = stages.as_ref().ok()?.field(stage).ok()?;
        Some(Mention { path: field.parse().ok()?, site: field.site() })
    });
    let [vertex, fragment] = stages.clone().map(|stage| stage.map(|stage| stage.path).ok_or(Reported));
    let name = names.declare(&object, ShaderRole::Program(stages));
    Ok(Program { name: name?, vertex: vertex?, fragment: fragment? })
}
