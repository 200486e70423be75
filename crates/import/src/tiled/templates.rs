//! Object templates, each read once for a map or a tileset.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::syntax::Element;
use super::{Job, TiledKind};
use crate::codes;

pub(super) struct Template {
    pub(super) path: String,
    /// It lists the tileset by which the template numbers its tiles.
    pub(super) root: Element,
    pub(super) object: Element,
    weight: u64,
}

/// `None` stands for one that has failed, and been reported.
#[derive(Default)]
pub(super) struct Templates {
    by_name: BTreeMap<String, Option<Rc<Template>>>,
    by_path: BTreeMap<String, Option<Rc<Template>>>,
}

/// The template of `object`, if it has one that can be read.
pub(super) fn of(job: &mut Job<'_>, object: &Element, may_be_missing: bool) -> Option<Rc<Template>> {
    let named = object.filled("template")?;
    if !job.templates.by_name.contains_key(&named.value) {
        let warning = may_be_missing.then_some(codes::MISSING_TEMPLATE);
        let template = job.locate(&job.file.clone(), named, "template", warning, None).and_then(|path| {
            let template = job.templates.by_path.get(&path).cloned().unwrap_or_else(|| read(job, &path));
            job.templates.by_path.insert(path, template.clone());
            template
        });
        job.templates.by_name.insert(named.value.clone(), template);
    }
    let template = job.templates.by_name.get(&named.value)?.clone()?;
    job.copy(&named.place, template.weight).map(|()| template)
}

fn read(job: &mut Job<'_>, path: &str) -> Option<Rc<Template>> {
    let root = job.open(path, TiledKind::Template)?;
    let object =
        root.child("object").or_else(|| job.refuse(&root.place, "the template has no object"))?.clone();
    if let Some(inner) = object.filled("template") {
        job.warn(&inner.place, "a template cannot use another, so this is ignored", "remove it");
    }
    Some(Rc::new(Template { path: path.into(), weight: object.weight(), object, root }))
}
