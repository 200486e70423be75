//! Orders an edit's writes so that a reader finds the old tree until the lists are written, and then the new.
//!
//! A new file is harmless until a list names it. A file that is replaced is not, so the assets that use it are first
//! pointed at copies of their old files, and are pointed back when all their new ones are in place.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_diagnostic::Report;
use sprigg_manifest::{GraphicsPath, Imports};

use crate::Entry;
use crate::disk::{STAND_INS, Step};
use crate::draft::{Draft, is_list};
use crate::paths::{listed, split};
use crate::stage::{Bytes, Stage};
use crate::survey::Survey;

/// The steps, and the files that need stand-ins.
pub(super) fn of(draft: &Draft, stage: &Stage) -> Result<(Vec<Step>, BTreeSet<String>), Report> {
    let changes = stage.changes().filter(|step| step.old != step.new).cloned();
    // A new manifest is like any new file until the index lists it.
    let (documents, files): (Vec<_>, Vec<_>) = changes.partition(|step| {
        is_list(split(&step.path).1) || (step.old.is_some() && draft.manifests.contains(&step.path))
    });
    let mut documents: BTreeMap<_, _> = documents.into_iter().map(|step| (step.path.clone(), step)).collect();
    let (mut steps, mut stand_ins) = (Vec::new(), BTreeSet::new());
    if files.iter().any(|step| step.old.is_some()) && files.len() + documents.len() > 1 {
        for (path, detour) in detours(draft, &mut stand_ins)? {
            let last = documents.entry(path.clone()).or_insert_with(|| {
                let same = draft.stage.bytes(&path).map(Bytes::from);
                Step { path: path.clone(), old: same.clone(), new: same }
            });
            steps.push(Step { path, old: last.old.replace(detour.clone()), new: Some(detour) });
        }
    }
    let mut documents: Vec<_> = documents.into_values().collect();
    // An id that moves between the lists leaves one before it joins the other, as having it twice is an error.
    let leaves_imports =
        |old: &Imports| Entry::ids(old).any(|id| Entry::get(&draft.imports.value, id).is_none());
    let is_imports_first = draft.imports.original().is_some_and(leaves_imports);
    documents.sort_by_key(|step| (step.path == draft.imports.path) != is_imports_first);
    steps.extend(files.into_iter().chain(documents));
    Ok((steps, stand_ins))
}

/// Each document that has a replaced asset, as it would be with that asset on its stand-ins.
fn detours(draft: &Draft, stand_ins: &mut BTreeSet<String>) -> Result<Vec<(String, Bytes)>, Report> {
    let (tree, limits) = (&draft.stage.tree, &draft.stage.limits);
    let mut survey = Survey::new(tree.clone(), limits);
    let members = (0..survey.members.len()).filter(|&at| draft.replaced.contains(&survey.members[at].id));
    let used = survey.used_by(members.collect::<Vec<_>>());
    stand_ins.extend(used.into_iter().filter(|path| listed(path).is_ok() && tree.path_of(path).is_file()));

    let stand_in = |path: &GraphicsPath| listed(&format!("{STAND_INS}{path}"));
    let (mut detours, mut imports) = (Vec::new(), draft.imports.original().cloned().unwrap_or_default());
    for id in &draft.replaced {
        if let Some(mut entry) = Entry::take(&mut imports, id) {
            for path in entry.paths_mut() {
                *path = stand_in(path)?;
            }
            entry.put(&mut imports, id.clone());
        } else if let Some((member, manifest)) = survey.lone_tilesets.remove(id) {
            let mut manifest = manifest.into_draft();
            let own = manifest.tilesets.values_mut().filter_map(|it| it.entry.texture.as_mut());
            for path in own.chain(&mut manifest.texture) {
                *path = stand_in(path)?;
            }
            let text = manifest.build(limits)?.to_json();
            detours.push((survey.members[member].document.clone(), text.into_bytes().into()));
        }
    }
    if draft.imports.original().is_some_and(|old| *old != imports) {
        detours.push((draft.imports.path.clone(), draft.imports.bytes_for(&imports)?.into()));
    }
    Ok(detours)
}
