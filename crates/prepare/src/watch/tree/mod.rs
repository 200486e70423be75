//! A watched tree. Each asset is rebuilt on its own, when its definition or a file that it read has changed.

mod documents;
mod rebuild;
mod shelf;
mod spec;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_manifest::Batch;
use sprigg_source::paths::{file_name, has_extension};

use self::documents::Documents;
use self::spec::Spec;
use super::context::Context;
use super::reads::Reads;
use super::subject::{Listing, Subject, Update};
use crate::codes;
use crate::sources::contents::Contents;
use crate::sources::light_maps;

/// A load may take a file with one of these extensions, though nothing names it.
const LOADED: [&str; 2] = ["json", "png"];

pub(super) struct Tree {
    context: Context,
    documents: Documents,
    /// By id, as last accepted.
    specs: BTreeMap<String, Spec>,
    reads: Reads,
    /// The assets to rebuild.
    stale: BTreeSet<String>,
    /// Those that keep their last good version, even if stale, until the documents are mended.
    held: BTreeSet<String>,
    /// Paths that may have become, changed as or stopped being images that no asset uses.
    unsettled: BTreeSet<String>,
    /// What the last build of an asset had to say, by its id.
    problems: BTreeMap<String, Report>,
    /// Likewise for images that no asset uses, by path.
    broken_images: BTreeMap<String, Diagnostic>,
    /// Of the packing options, which only a build of everything can judge.
    option_warnings: Option<Report>,
    light_map_warnings: BTreeMap<String, Diagnostic>,
    /// As the assets were last built.
    bevels: BTreeMap<String, u32>,
    shelf: shelf::Shelf,
}

impl Tree {
    pub(super) fn new(context: Context) -> Self {
        Self {
            context,
            documents: Documents::default(),
            specs: BTreeMap::new(),
            reads: Reads::default(),
            stale: BTreeSet::new(),
            held: BTreeSet::new(),
            unsettled: BTreeSet::new(),
            problems: BTreeMap::new(),
            broken_images: BTreeMap::new(),
            option_warnings: None,
            light_map_warnings: BTreeMap::new(),
            bevels: BTreeMap::new(),
            shelf: shelf::Shelf::default(),
        }
    }

    /// Marks whatever has read these paths. `came_or_went` are the files that the tree has gained or lost.
    fn mark_readers(&mut self, changed: &BTreeSet<String>, came_or_went: &BTreeSet<String>) {
        let (batch, saved) = (self.documents.batch.clone(), || changed.union(came_or_went));
        for path in saved().chain(saved().flat_map(|path| light_maps::art_of(path, batch.files()))) {
            self.stale.extend(self.reads.at(path).flat_map(|(_, readers)| readers).cloned());
            self.reads.at(path).for_each(|(key, _)| self.shelf.invalidate(key));
            if came_or_went.contains(path) || !self.documents.has_file(path) {
                self.stale.extend(self.reads.listers(path).cloned());
            }
            // A project may now concern tilesets that took nothing from it, and so do not list it among their files.
            if self.reads.seekers(path).next().is_some() {
                self.shelf.forget_tilesets();
            }
        }
    }

    /// Marks the assets of `batch` whose definitions are new, and gives the ids of all that it has.
    fn compare(&mut self, batch: &Batch, saved: &BTreeSet<String>) -> BTreeSet<String> {
        let (mut seen, faulty) = (BTreeSet::new(), self.documents.faulty_files());
        for (id, spec) in spec::all(batch) {
            let known = self.specs.get(&id);
            let is_in_doubt =
                || faulty.contains(self.context.loader.source().display(&spec.document).as_str());
            if known.is_some_and(|known| *known != spec) && is_in_doubt() {
                self.held.insert(id.clone());
            // A problem points into its document, so it is found again when that has been saved.
            } else if known != Some(&spec)
                || (self.problems.contains_key(&id) && saved.contains(&spec.document))
            {
                self.specs.insert(id.clone(), spec);
                self.stale.insert(id.clone());
            }
            seen.insert(id);
        }
        seen
    }

    /// Compares every definition. Gives the ids that have gone, unless a mistake may be hiding them.
    fn compare_all(&mut self, saved: &BTreeSet<String>) -> BTreeSet<String> {
        self.held.clear();
        let seen = self.compare(&self.documents.batch.clone(), saved);
        let unseen: BTreeSet<_> = self.specs.keys().filter(|&id| !seen.contains(id)).cloned().collect();
        if self.documents.report.has_errors() {
            self.stale.extend(unseen.iter().filter_map(|id| Some(self.problems.remove_entry(id)?.0)));
            self.held.extend(unseen);
            return BTreeSet::new();
        }
        for id in &unseen {
            self.specs.remove(id);
            self.stale.remove(id);
            self.problems.remove(id);
            self.unsettled.extend(self.reads.remove(id));
            self.shelf.remove(id);
        }
        unseen
    }

    fn report(&self) -> Report {
        let mut report = self.documents.report.clone();
        report.extend(self.problems.values().flatten().chain(self.broken_images.values()).cloned());
        report.extend(self.option_warnings.iter().flatten().chain(self.light_map_warnings.values()).cloned());
        report.extend(self.shelf.warnings().iter().cloned());
        report
    }

    /// Adds the stale assets to `update`. If they cannot be packed, they stay stale.
    fn finish(&mut self, update: &mut Update) -> Result<(), Report> {
        let (due, unsettled) = (&self.stale - &self.held, take(&mut self.unsettled));
        let (loader, batch) = (self.context.loader.clone(), self.documents.batch.clone());
        // The lists of files and shaders are as long as the tree is large, so they go only when they are new.
        let listed = if update.listing == Listing::Unchanged { Arc::default() } else { batch.clone() };
        let mut rebuild = rebuild::Rebuild::new(self, &due, unsettled);
        let outcome =
            rebuild.read().and_then(|contents| loader.finish(listed.clone(), contents, Report::new()));
        let (built, failure) = match outcome {
            Ok(built) => {
                rebuild.commit(update);
                self.stale.retain(|id| !due.contains(id));
                let is_sound = !self.documents.report.has_errors() && self.problems.is_empty();
                let warnings =
                    built.warnings.iter().filter(|it| is_sound && it.code() == codes::UNMATCHED_PATTERN);
                self.option_warnings.get_or_insert_with(|| warnings.cloned().collect());
                (built, None)
            }
            Err(report) => {
                rebuild.abandon();
                (loader.finish(listed, Contents::default(), Report::new())?, Some(report))
            }
        };
        update.built = Some(crate::Prepared { batch, ..built });
        failure.map_or(Ok(()), Err)
    }
}

impl Subject for Tree {
    fn cares(&self, path: &str) -> bool {
        let is_inside = path != ".." && !path.starts_with("../");
        (is_inside && !is_litter(path))
            || self.reads.touches(path)
            || self.documents.reads.touches(path)
            || (!is_litter(path) && self.reads.is_concerned(path))
    }

    fn is_input(&self, path: &str) -> bool {
        self.reads.touches(path) || self.documents.reads.touches(path) || has_extension(path, &LOADED)
    }

    fn knows(&self, path: &str) -> bool {
        self.documents.files_at(path).next().is_some() || self.reads.touches(path)
    }

    fn build(&mut self, changed: &BTreeSet<String>) -> Option<Update> {
        self.context.look_afresh();
        self.context.disk.lock().follow_root();
        let is_first = changed.is_empty();
        let before = self.documents.report.clone();
        let reread = if is_first { None } else { self.documents.reread(&self.context, changed) };
        let came_or_went =
            if reread.is_some() { BTreeSet::new() } else { self.documents.read(&self.context) };
        self.mark_readers(changed, &came_or_went);

        let mut update = Update { files: came_or_went, ..Update::default() };
        for path in changed {
            update.files.extend(self.documents.files_at(path).cloned());
            update.files.extend(self.reads.has(path).then(|| path.clone()));
        }
        self.unsettled.extend(update.files.iter().cloned());
        if let Some(saved) = reread {
            self.compare(&self.documents.batch.select(|path| saved.contains(path)), &saved);
        } else {
            update.removed = self.compare_all(&update.files);
            update.listing =
                if self.documents.report.has_errors() { Listing::InDoubt } else { Listing::Complete };
        }
        let bevels = light_maps::bevels(&self.documents.batch);
        if !self.documents.report.has_errors() && std::mem::replace(&mut self.bevels, bevels) != self.bevels {
            self.stale.extend(self.specs.keys().cloned());
            self.shelf.forget_tilesets();
        }
        // As when an editor's temporary file has come and gone.
        let is_as_before =
            update.files.is_empty() && update.removed.is_empty() && before == self.documents.report;
        if is_as_before && !is_first && self.stale.is_subset(&self.held) {
            return None;
        }
        let failure = self.finish(&mut update).err();
        update.report = self.report();
        update.report.extend(failure.into_iter().flatten());
        update.files.retain(|path| !is_first && !is_litter(path));
        Some(update)
    }
}

/// What a scan leaves out, and the scratch files of editors, which it lists but nothing loads.
fn is_litter(path: &str) -> bool {
    let name = file_name(path);
    let is_scratch = (name.starts_with(['.', '#']) && name != "..")
        || name.ends_with('~')
        || has_extension(name, &["swp", "tmp"]);
    (is_scratch && !has_extension(name, &LOADED)) || sprigg_source::is_litter(path)
}
