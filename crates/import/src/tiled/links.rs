//! The files that Tiled's files name without needing them to be drawn.

use sprigg_diagnostic::quote;
use sprigg_source::paths::beside;

use super::syntax::{Element, Scalar};
use super::{Job, TiledKind};
use crate::locate::escapes;

/// What file properties name, wherever they stand and in the classes that the file uses, and also the tileset of a
/// template. JSON does not give the types of a class's members, so there any text that is a file's path counts.
pub(crate) fn links(outer: &mut crate::Job<'_>, format: &str, bytes: &[u8]) -> Option<Vec<String>> {
    let (kind, mut found) =
        (TiledKind::of_format(format).filter(|kind| *kind != TiledKind::Project)?, Vec::new());
    Job::run(outer, bytes, kind, |job, path, root| {
        visit(root, kind, false, &mut |named, must_exist| found.extend(follow(job, path, named, must_exist)));
        job.enter(path);
        found.extend(through_classes(job, root));
        Some(())
    })?;
    found.sort_unstable();
    found.dedup();
    Some(found)
}

/// What the defaults of the classes in `root` name. The project's other classes are no concern of this file.
fn through_classes(job: &mut Job<'_>, root: &Element) -> Vec<String> {
    fn names_in(element: &Element, names: &mut Vec<String>) {
        let own = [element.string("class"), element.string("type"), element.type_name()];
        names.extend(own.into_iter().filter(|name| !name.is_empty()).map(String::from));
        element.children.iter().for_each(|child| names_in(child, names));
    }
    let (mut waiting, mut found) = (Vec::new(), Vec::new());
    let Some(project) = job.project.clone() else { return found };
    names_in(root, &mut waiting);
    while let Some(name) = waiting.pop() {
        let Some(class) = (!job.types_used.contains(&name)).then(|| job.class(&name)).flatten() else {
            continue;
        };
        for member in class.members.values() {
            names_in(member, &mut waiting);
            visit(member, TiledKind::Project, false, &mut |named, must_exist| {
                found.extend(follow(job, &project.path, named, must_exist));
            });
        }
    }
    found
}

/// The paths that `file` seems to name, whether or not anything is there.
pub(super) fn named_in(file: &str, root: &Element, kind: TiledKind) -> Vec<String> {
    let mut paths = Vec::new();
    visit(root, kind, false, &mut |named, _| paths.extend(path_of(file, named)));
    paths
}

/// Gives `take` each value that may be a path, and whether it must be one.
fn visit(element: &Element, kind: TiledKind, is_in_class: bool, take: &mut dyn FnMut(&Scalar, bool)) {
    let (key, must_exist) = match (&*element.name, element.string("type"), kind) {
        ("property" | "item", "file", _) => (Some("value"), true),
        ("property" | "item", "string", _) if is_in_class => (Some("value"), false),
        ("tileset", _, TiledKind::Template) => (Some("source"), false),
        _ => (None, false),
    };
    // Tiled writes a dot for a property that was left empty.
    if let Some(named) = key.and_then(|key| element.filled(key)).filter(|it| it.value.trim() != ".") {
        take(named, must_exist);
    }
    let is_class = element.name == "property" && element.string("type") == "class";
    for child in &element.children {
        visit(child, kind, is_in_class || is_class, take);
    }
}

fn path_of(file: &str, named: &Scalar) -> Option<String> {
    let written = named.value.trim().replace('\\', "/");
    // A colon belongs to a drive or a URL's scheme.
    (!written.starts_with('/') && !written.contains(':')).then(|| beside(file, &written))
}

fn follow(job: &mut Job<'_>, file: &str, named: &Scalar, must_exist: bool) -> Option<String> {
    let path = path_of(file, named);
    let found = path.as_ref().and_then(|path| job.source.find(path, job.limits));
    if found.is_none() && must_exist {
        let why = match path {
            None => "its path does not start from this file's folder",
            Some(path) if escapes(job.source, &path) => "it is outside the folders that may be read",
            Some(_) => "there is no such file",
        };
        let message = format!("this property's {} is left behind, as {why}", quote(&named.value));
        job.warn(&named.place, message, "choose the file again in Tiled");
    }
    found
}
