//! Object templates, each read once for a map.

use std::collections::BTreeMap;
use std::rc::Rc;

use sprigg_source::LimitExceeded;

use super::gids::Gids;
use super::map::Scene;
use super::syntax::Element;
use super::{Job, TiledKind};
use crate::codes;

/// About what a tag or an attribute takes in memory. `file_bytes` alone has to leave room for huge tile layers.
const BYTES_OF_A_VALUE: u64 = 64;

pub(super) struct Template {
    pub(super) object: Element,
    /// A template numbers its tiles for itself.
    pub(super) gids: Gids,
    weight: u64,
}

/// `None` stands for one that has failed, and been reported.
#[derive(Default)]
pub(super) struct Templates {
    by_name: BTreeMap<String, Option<Rc<Template>>>,
    by_path: BTreeMap<String, Option<Rc<Template>>>,
}

/// The template of `object`, if it has one that can be read.
pub(super) fn of(job: &mut Job<'_>, scene: &mut Scene<'_>, object: &Element) -> Option<Rc<Template>> {
    let named = object.filled("template")?;
    if !scene.templates.by_name.contains_key(&named.value) {
        let path = job.locate(scene.file, named, "template", Some(codes::MISSING_TEMPLATE), None);
        let template = path.and_then(|path| {
            let template =
                scene.templates.by_path.get(&path).cloned().unwrap_or_else(|| read(job, scene, &path));
            scene.templates.by_path.insert(path, template.clone());
            template
        });
        scene.templates.by_name.insert(named.value.clone(), template);
    }
    let template = scene.templates.by_name.get(&named.value)?.clone()?;
    // Many uses of a large template must not make more than one file could have said.
    let limits = job.limits;
    let check = |bytes: u64| {
        LimitExceeded::check(bytes, "bytes copied from templates", "file_bytes", limits.file_bytes)?;
        let values = bytes / BYTES_OF_A_VALUE;
        LimitExceeded::check(
            values,
            "values copied from templates",
            "document_values",
            limits.document_values,
        )
    };
    check(job.spent.copied_bytes).ok()?;
    job.spent.copied_bytes += template.weight;
    job.within(&named.place, check(job.spent.copied_bytes))?;
    Some(template)
}

fn read(job: &mut Job<'_>, scene: &mut Scene<'_>, path: &str) -> Option<Rc<Template>> {
    let root = job.open(path, TiledKind::Template)?;
    let gids = scene.tilesets.list(job, path, &root)?;
    let object =
        root.child("object").or_else(|| job.refuse(&root.place, "the template has no object"))?.clone();
    if let Some(inner) = object.filled("template") {
        job.warn(&inner.place, "a template cannot use another, so this is ignored", "remove it");
    }
    Some(Rc::new(Template { weight: object.weight(), object, gids }))
}
