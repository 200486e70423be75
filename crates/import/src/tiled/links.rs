//! The files that Tiled's files name without needing them to be drawn.

use sprigg_diagnostic::{Report, quote};
use sprigg_source::{Limits, Source};

use super::syntax::{Element, Scalar};
use super::{Job, Survey, TiledKind, TiledOptions};
use crate::paths::{beside, escapes};

/// The source's paths of the files that one map, tileset or template names, other than its images, with a
/// warning for each that cannot be found. These are what its file properties name, wherever they stand, and also
/// the templates of collision shapes and the tileset of a template. None of them is opened.
///
/// JSON does not give the types of a class's members, so there any text that is a file's path counts.
///
/// ```
/// use sprigg_import::{TiledKind, read_tiled_links};
/// use sprigg_source::{Limits, Memory};
///
/// let map = r#"<map><properties><property name="sky" type="file" value="../sky.png"/></properties></map>"#;
/// let source = Memory::new().with("maps/one.tmx", map.as_bytes()).with("sky.png", Vec::new());
/// let (files, _warnings) = read_tiled_links(&source, "maps/one.tmx", TiledKind::Map, &Limits::default())?;
/// assert_eq!(files, ["sky.png"]);
/// # Ok::<(), sprigg_diagnostic::Report>(())
/// ```
///
/// # Errors
/// If the file cannot be read or parsed, or is not of this kind.
pub fn read_tiled_links(
    source: &dyn Source,
    path: &str,
    kind: TiledKind,
    limits: &Limits,
) -> Result<(Vec<String>, Report), Report> {
    let options = TiledOptions::default();
    let mut job = Job::new(source, &options, limits, Survey::Done);
    let links = job.open(path, kind).map(|root| {
        let mut links = Links { job: &mut job, file: path, kind, found: Vec::new() };
        links.visit(&root, false);
        links.found.sort_unstable();
        links.found.dedup();
        links.found
    });
    job.finish(links).map(|(links, _, warnings)| (links, warnings))
}

struct Links<'j, 'a> {
    job: &'j mut Job<'a>,
    file: &'j str,
    kind: TiledKind,
    found: Vec<String>,
}

impl Links<'_, '_> {
    fn visit(&mut self, element: &Element, is_in_class: bool) {
        let (key, must_exist) = match (&*element.name, element.string("type"), self.kind) {
            ("property" | "item", "file", _) => (Some("value"), true),
            ("property" | "item", "string", _) if is_in_class => (Some("value"), false),
            ("object", _, TiledKind::Tileset) => (Some("template"), false),
            ("tileset", _, TiledKind::Template) => (Some("source"), false),
            _ => (None, false),
        };
        if let Some(named) = key.and_then(|key| element.filled(key)) {
            self.follow(named, must_exist);
        }
        let is_class = element.name == "property" && element.string("type") == "class";
        for child in &element.children {
            self.visit(child, is_in_class || is_class);
        }
    }

    fn follow(&mut self, named: &Scalar, must_exist: bool) {
        let (source, written) = (self.job.source, named.value.trim().replace('\\', "/"));
        // A colon belongs to a drive or a URL's scheme.
        let path = (!written.starts_with('/') && !written.contains(':')).then(|| beside(self.file, &written));
        if let Some(found) = path.as_ref().and_then(|path| source.find(path, self.job.limits)) {
            return self.found.push(found);
        }
        // Tiled writes a dot for a property that was left empty.
        if must_exist && written != "." {
            let why = match path {
                None => "its path does not start from this file's folder",
                Some(path) if escapes(source, &path) => "it is outside the folders that may be read",
                Some(_) => "there is no such file",
            };
            let message = format!("this property's {} is left behind, as {why}", quote(&named.value));
            self.job.warn(&named.place, message, "choose the file again in Tiled");
        }
    }
}
