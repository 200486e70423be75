//! A watched tree's list of files and its documents, read again only as far as a save calls for.

use std::collections::BTreeSet;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Note, Report};
use sprigg_manifest::Batch;

use crate::Loader;
use crate::watch::context::Context;
use crate::watch::reads::{Reads, prefix};

#[derive(Default)]
pub(super) struct Documents {
    pub(super) batch: Arc<Batch>,
    pub(super) report: Report,
    pub(super) reads: Reads,
}

impl Documents {
    /// Scans and reads everything. Gives the files that have come or gone.
    pub(super) fn read(&mut self, context: &Context) -> BTreeSet<String> {
        let ((batch, report), paths) = context.track(Loader::read);
        let [old, new] = [&*self.batch, &batch].map(|batch| batch.files().iter().collect::<BTreeSet<_>>());
        let came_or_went = old.symmetric_difference(&new).map(|&path| path.clone()).collect();
        *self = Self { batch: Arc::new(batch), report, reads: Reads::default() };
        self.reads.add("", paths);
        came_or_went
    }

    /// Reads only the documents among `changed`, and gives their paths. With `None`, everything must be read.
    pub(super) fn reread(
        &mut self,
        context: &Context,
        changed: &BTreeSet<String>,
    ) -> Option<BTreeSet<String>> {
        if changed.iter().any(|path| self.alters_listing(context, path)) {
            return None;
        }
        let saved: BTreeSet<_> = changed.iter().filter(|path| self.reads.touches(path)).cloned().collect();
        for path in &saved {
            let name = context.loader.source().display(path);
            if self.report.iter().flat_map(files_of).any(|file| file == name) {
                return None;
            }
            self.batch = Arc::new(context.track(|loader| self.batch.reread(loader.source(), path)).0?);
        }
        Some(saved)
    }

    fn alters_listing(&self, context: &Context, path: &str) -> bool {
        if path == ".." || path.starts_with("../") {
            return false;
        }
        let real = context.directory.path_of(path);
        if self.has_file(path) {
            !real.is_file()
        } else {
            path.is_empty() || real.exists() || self.files_at(path).next().is_some()
        }
    }

    pub(super) fn has_file(&self, path: &str) -> bool {
        self.batch.files().binary_search_by_key(&path, String::as_str).is_ok()
    }

    /// The files at or beneath a path.
    pub(super) fn files_at(&self, path: &str) -> impl Iterator<Item = &String> + use<'_> {
        let (files, start) = (self.batch.files(), prefix(path));
        let exact = files.binary_search_by_key(&path, String::as_str).ok().map(|at| &files[at]);
        let later = &files[files.partition_point(|file| *file < start)..];
        exact.into_iter().chain(later.iter().take_while(move |file| file.starts_with(&start)))
    }

    /// Those that have a part in an error, as messages name them.
    pub(super) fn faulty_files(&self) -> BTreeSet<String> {
        self.report.iter().filter(|problem| problem.is_error()).flat_map(files_of).map(String::from).collect()
    }
}

fn files_of(problem: &Diagnostic) -> impl Iterator<Item = &str> {
    problem.file().into_iter().chain(problem.notes().iter().map(Note::file))
}
