//! A pack, a file that is in no tree, or with the empty path a plain folder. Each is rebuilt whole.

use std::collections::BTreeSet;
use std::sync::Arc;

use sprigg_diagnostic::Report;
use sprigg_import::SheetOptions;
use sprigg_pack::Pack;
use sprigg_source::is_litter;
use sprigg_source::paths::has_extension;

use super::context::Context;
use super::reads::Reads;
use super::subject::{Listing, Subject, Update};
use crate::sources::contents::is_png;
use crate::{Loader, Prepared};

pub(super) struct Single {
    context: Context,
    path: String,
    id: String,
    options: SheetOptions,
    reads: Reads,
    /// What the last good version had.
    ids: BTreeSet<String>,
    images: BTreeSet<String>,
}

impl Single {
    pub(super) fn new(context: Context, path: String, id: Option<String>, options: SheetOptions) -> Self {
        let (id, reads) = (id.unwrap_or_else(|| path.clone()), Reads::default());
        Self { context, path, id, options, reads, ids: BTreeSet::new(), images: BTreeSet::new() }
    }

    /// Goes by the content. The name only decides who explains a file that is too damaged to recognise.
    fn prepare(&self, loader: &Loader) -> Result<Prepared, Report> {
        if self.path.is_empty() {
            let (contents, warnings) = loader.read_loose_files();
            return self.context.loader.finish(Arc::default(), contents, warnings);
        }
        let (path, file) = (self.path.as_str(), loader.file(&self.path));
        let bytes = file.read()?;
        if bytes.starts_with(&Pack::MAGIC) || has_extension(path, &[Pack::EXTENSION]) {
            return Prepared::from_pack(&file.to_string(), &bytes, &loader.limits);
        }
        let (contents, warnings) = loader.read_file(&self.id, path, loader.kind_of(path)?, &self.options)?;
        self.context.loader.finish(Arc::default(), contents, warnings)
    }
}

impl Subject for Single {
    fn cares(&self, path: &str) -> bool {
        self.reads.touches(path)
            || (!is_litter(path) && (self.path.is_empty() || self.reads.is_concerned(path)))
    }

    fn is_input(&self, path: &str) -> bool {
        self.reads.touches(path) || is_png(path)
    }

    fn knows(&self, path: &str) -> bool {
        self.reads.touches(path)
    }

    fn build(&mut self, changed: &BTreeSet<String>) -> Option<Update> {
        self.context.look_afresh();
        let (outcome, paths) = self.context.track(|loader| self.prepare(loader));
        self.reads = Reads::default();
        self.reads.add(&self.id, paths);
        let files = changed.iter().filter(|path| self.reads.has(path)).cloned().collect();
        let prepared = match outcome {
            Ok(prepared) => prepared,
            Err(report) => return Some(Update { files, report, ..Update::default() }),
        };
        let ids = prepared.ids().map(|(id, _)| id.to_owned()).collect();
        let images = prepared.images.keys().chain(&prepared.consumed).cloned().collect();
        let (removed, removed_images) = (&self.ids - &ids, &self.images - &images);
        (self.ids, self.images) = (ids, images);
        let report = prepared.warnings.clone();
        Some(Update {
            built: Some(prepared),
            listing: Listing::Complete,
            removed,
            removed_images,
            files,
            report,
        })
    }
}
