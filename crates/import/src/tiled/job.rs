//! What every part of the reader is given.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, Text, quote};
use sprigg_source::LimitExceeded;

use super::TiledKind;
use super::images::Stage;
use super::project::Project;
use super::syntax::{self, Element, Place};
use super::templates::Templates;
use crate::{Formats, ImportedTileset, Probe, codes};

/// About what a tag or an attribute takes in memory. `file_bytes` alone has to leave room for huge tile layers.
const BYTES_OF_A_VALUE: u64 = 64;

/// The reading of one world, map or tileset. A part that gives up reports why here, and returns `None`.
pub(super) struct Job<'a> {
    inner: crate::Job<'a>,
    pub(super) spent: Spent,
    pub(super) stage: Stage,
    /// What the properties of the files read so far name.
    pub(super) named_files: Vec<String>,
    /// The file from which the paths in properties are to start.
    pub(super) file: String,
    pub(super) project: Option<Rc<Project>>,
    pub(super) needs_project: bool,
    /// Those of the project's classes and enums that have been asked for.
    pub(super) types_used: BTreeSet<String>,
    /// The classes whose defaults are being read, outermost first.
    pub(super) open_classes: Vec<String>,
    pub(super) templates: Templates,
    pub(super) shared: Rc<RefCell<Shared>>,
}

/// What is read once for a job and all its parts.
#[derive(Default)]
pub(super) struct Shared {
    /// By path.
    pub(super) tilesets: BTreeMap<String, Arc<ImportedTileset>>,
    /// By folder.
    pub(super) projects: BTreeMap<String, Vec<Rc<Project>>>,
}

/// What has been counted against the limits.
#[derive(Clone, Copy, Default)]
pub(super) struct Spent {
    pub(super) pixels: u64,
    pub(super) tiles: u64,
    pub(super) cells: u64,
    pub(super) copied_bytes: u64,
}

impl<'a> Job<'a> {
    pub(super) fn new(outer: &crate::Job<'a>, stage: Stage) -> Self {
        let inner = crate::Job::new(outer.importer, outer.path);
        let (spent, named_files, file, project, needs_project, types_used, open_classes, templates, shared) =
            Default::default();
        Self {
            inner,
            spent,
            stage,
            named_files,
            file,
            project,
            needs_project,
            types_used,
            open_classes,
            templates,
            shared,
        }
    }

    /// Has `read` take the root of the file of `outer`. Gives what its properties name too.
    pub(super) fn run<T>(
        outer: &mut crate::Job<'a>,
        bytes: &[u8],
        kind: TiledKind,
        read: impl FnOnce(&mut Self, &'a str, &Element) -> Option<T>,
    ) -> Option<(T, Vec<String>)> {
        let mut job = Self::new(outer, Stage::Reading(kind));
        let made = job.parse(outer.path, bytes, kind).and_then(|root| read(&mut job, outer.path, &root));
        job.report.sort();
        outer.files.append(&mut job.files);
        outer.report.extend(job.inner.report);
        Some((made?, job.named_files))
    }

    /// Runs `read` with files and problems of its own, which it may keep, but within this job's limits.
    pub(super) fn apart<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Result<(T, Vec<String>, Report), Report> {
        let mut inner =
            Self { spent: self.spent, shared: self.shared.clone(), ..Self::new(self, self.stage) };
        inner.survey = std::mem::take(&mut self.survey);
        let made = read(&mut inner);
        if let (Ok(()), Err(exceeded)) = (self.check_pixels(), inner.check_pixels()) {
            // No later image will be decoded, so this is an error even if the part is never needed.
            let placed = inner.report.iter().find(|it| it.message() == exceeded.to_string());
            self.problem(placed.cloned().unwrap_or_else(|| exceeded.into()));
        }
        (self.spent, self.stage) = (inner.spent, inner.stage);
        self.survey = std::mem::take(&mut inner.survey);
        self.named_files.append(&mut inner.named_files);
        inner.report.sort();
        inner.inner.close(made)
    }

    pub(super) fn within(&mut self, place: &Place, limit: Result<(), LimitExceeded>) -> Option<()> {
        self.check(limit.map_err(|exceeded| place.mark(exceeded)))
    }

    /// Counts what is copied from a template, a tile or a class. Many uses of a large one must not make more than
    /// one file could have said.
    pub(super) fn copy(&mut self, place: &Place, weight: u64) -> Option<()> {
        let limits = self.limits;
        let check = |bytes: u64| {
            LimitExceeded::check(
                bytes,
                "bytes copied from templates, tiles and classes",
                "file_bytes",
                limits.file_bytes,
            )?;
            let what = "values copied from templates, tiles and classes";
            LimitExceeded::check(bytes / BYTES_OF_A_VALUE, what, "document_values", limits.document_values)
        };
        check(self.spent.copied_bytes).ok()?;
        self.spent.copied_bytes += weight;
        self.within(place, check(self.spent.copied_bytes))
    }

    /// Reports something that cannot be read.
    pub(super) fn refuse<T>(&mut self, place: &Place, message: impl Into<String>) -> Option<T> {
        let problem = Diagnostic::new(codes::INVALID_TILED, message);
        self.problem(place.mark(problem.with_advice("save the file again from Tiled, or mend this place")));
        None
    }

    /// Reports something that is read all the same. The message says how.
    pub(super) fn warn(&mut self, place: &Place, message: impl Into<String>, advice: &str) {
        self.problem(place.mark(Diagnostic::new(codes::ODD_TILED, message).with_advice(advice)));
    }

    /// Reads a file that must be of one kind.
    pub(super) fn open(&mut self, path: &str, kind: TiledKind) -> Option<Element> {
        let bytes = self.read(path)?;
        self.parse(path, &bytes, kind)
    }

    pub(super) fn parse(&mut self, path: &str, bytes: &[u8], kind: TiledKind) -> Option<Element> {
        let (name, file, formats) = (self.source.display(path), Probe::new("", bytes), Formats::new());
        let wrong = |found: Option<&str>| {
            let message = match found {
                Some(found) => format!("expected a Tiled {}, found {found}", kind.root()),
                None => format!("{} is not a Tiled {}", quote(&name), kind.root()),
            };
            let advice = format!("name a {} that Tiled saved as XML or JSON", kind.root());
            Diagnostic::new(codes::NOT_TILED, message).with_advice(advice).in_file(&name)
        };
        let format = formats.of(&file);
        let is_right = format.and_then(|it| TiledKind::of_format(it.id().0)) == Some(kind);
        if !is_right && (format.is_some() || !file.text().starts_with(['<', '{'])) {
            return self.check(Err(wrong(format.map(crate::Format::title))));
        }
        let text = self.check(Text::decode(&name, bytes))?;
        let root = syntax::parse(&text, if is_right { kind.root() } else { "" }, self.limits);
        let root = self.check(root.and_then(|root| if is_right { Ok(root) } else { Err(wrong(None)) }))?;
        self.named_files.extend(super::links::named_in(path, &root, kind));
        Some(root)
    }
}

impl<'a> Deref for Job<'a> {
    type Target = crate::Job<'a>;

    fn deref(&self) -> &Self::Target {
        &self.inner
    }
}

impl DerefMut for Job<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.inner
    }
}
