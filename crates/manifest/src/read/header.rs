//! What decides how the rest of a document is read: its version and its class.

use sprigg_diagnostic::{Code, Report, Text, quote};
use sprigg_source::Limits;

use super::{Budget, Outline, shaders, sprites};
use crate::json::{Field, Read, Reader, Reported};
use crate::{Document, Index, VERSION, codes};

#[derive(Clone, Copy)]
pub(super) enum Class {
    Sprites,
    Shader,
}

pub(super) const USUAL_VERSION: (&str, &str) = ("version", r#""2.0""#);

const CLASSES: [(&str, Class); 2] = [("sprite-tileset", Class::Sprites), ("shader", Class::Shader)];

/// Reads a definition of any class. A sprite document's repeated keys are reported under `repeated_keys`.
pub(crate) fn definition(
    text: &Text,
    repeated_keys: Code,
    budget: &mut Budget<'_>,
    report: &mut Report,
) -> (Option<Document>, Outline) {
    // This guess stands only if the document cannot be read far enough to tell.
    let hides_shaders = !text.as_str().contains("\"sprite-tileset\"");
    let mut outline = Outline { hides_shaders, ..Outline::default() };
    let document = Reader::run(text, budget.limits, report, |root| {
        admit(root)?;
        match class_of(root)? {
            Class::Sprites => {
                root.report_repeated_keys(repeated_keys);
                outline.hides_shaders = false;
                sprites::document(root, budget, &mut outline).map(Document::Sprites)
            }
            Class::Shader => {
                root.report_repeated_keys(codes::REPEATED_KEY);
                shaders::document(root, &mut outline).map(Document::Shaders)
            }
        }
    });
    (document.ok(), outline)
}

/// Whether a text says that it is a definition.
pub(crate) fn is_definition(text: &Text, limits: &Limits) -> bool {
    let declares = |root: Field<'_>| Ok(declared_class(root).is_some());
    text.as_str().contains("asset_class")
        && Reader::run(text, limits, &mut Report::new(), declares) == Ok(true)
}

/// Stops at a root that is not an object or is of another version, where any other rule might not apply.
pub(super) fn admit(root: Field<'_>) -> Read<()> {
    root.expect_object()?;
    match root.peek("version") {
        Some(field) if is_other_version(field) => version(field),
        _ => Ok(()),
    }
}

fn is_other_version(field: Field<'_>) -> bool {
    match field.as_str() {
        Some(written) => written != VERSION,
        None => field.is_number() && field.raw().parse::<f64>() != VERSION.parse(),
    }
}

pub(super) fn version(field: Field<'_>) -> Read<()> {
    if is_other_version(field) {
        let message = format!("version {} is not supported", quote(field.as_str().unwrap_or(field.raw())));
        let advice =
            format!("only version `{VERSION}` is read; convert the document and write `\"{VERSION}\"`");
        return Err(field.refuse(codes::UNSUPPORTED_VERSION, message, advice));
    }
    if field.as_str().is_none() {
        return Err(field.wrong_type("a string", Some(format!("write `\"{VERSION}\"`, with the quotes"))));
    }
    Ok(())
}

pub(super) fn class(field: Field<'_>) -> Read<Class> {
    field.choice("an asset class", &CLASSES)
}

fn declared_class(root: Field<'_>) -> Option<Class> {
    let written = root.peek("asset_class")?.as_str()?;
    CLASSES.iter().find(|&&(name, _)| name == written).map(|&(_, class)| class)
}

/// The class that a document declares or else, so that the rest can be checked, the one that it looks like.
fn class_of(root: Field<'_>) -> Read<Class> {
    let has = |keys: [&str; 2]| keys.iter().any(|key| root.peek(key).is_some());
    match declared_class(root) {
        Some(class) => Ok(class),
        None if has(["sprites", "tilesets"]) => Ok(Class::Sprites),
        None if has(["programs", "materials"]) => Ok(Class::Shader),
        None => root.peek("asset_class").ok_or_else(|| no_class(root)).and_then(class),
    }
}

fn no_class(root: Field<'_>) -> Reported {
    let advice = match root.peek("manifests") {
        Some(_) => format!("if this is an index, call it `{}` and do not list it", Index::FILE_NAME),
        None => "add `\"asset_class\": \"sprite-tileset\"` or `\"asset_class\": \"shader\"`".to_owned(),
    };
    root.refuse(codes::MISSING_KEY, "a definition needs `asset_class`", advice)
}
