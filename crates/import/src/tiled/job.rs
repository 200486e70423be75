//! What every part of the reader is given.

use std::borrow::Cow;

use sprigg_diagnostic::{Diagnostic, Report, Text, quote};
use sprigg_source::{LimitExceeded, Limits, Source};

use super::syntax::{self, Element, Place};
use super::{Survey, TiledKind, TiledOptions};
use crate::codes;

/// The reading of one map or tileset. A part that gives up reports why here, and returns `None`.
pub(super) struct Job<'a> {
    pub(super) source: &'a dyn Source,
    pub(super) options: &'a TiledOptions,
    pub(super) limits: &'a Limits,
    pub(super) spent: Spent,
    pub(super) survey: Survey<'a>,
    /// Every file read so far.
    pub(super) files: Vec<String>,
    /// What their properties name.
    pub(super) named_files: Vec<String>,
    report: Report,
    has_failed: bool,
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
    pub(super) fn new(
        source: &'a dyn Source,
        options: &'a TiledOptions,
        limits: &'a Limits,
        survey: Survey<'a>,
    ) -> Self {
        let (spent, files, named_files, report) = Default::default();
        Self { source, options, limits, spent, survey, files, named_files, report, has_failed: false }
    }

    /// Runs `read` with files and problems of its own, which it may keep, but within this job's limits.
    pub(super) fn apart<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Result<(T, Vec<String>, Report), Report> {
        let mut inner =
            Self { spent: self.spent, ..Self::new(self.source, self.options, self.limits, self.survey) };
        let made = read(&mut inner);
        if let (Ok(()), Err(exceeded)) = (self.check_pixels(), inner.check_pixels()) {
            // No later image will be decoded, so this is an error even if the part is never needed.
            let placed = inner.report.iter().find(|it| it.message() == exceeded.to_string());
            self.problem(placed.cloned().unwrap_or_else(|| exceeded.into()));
        }
        (self.spent, self.survey) = (inner.spent, inner.survey);
        self.named_files.append(&mut inner.named_files);
        inner.finish(made)
    }

    pub(super) fn problems(&mut self, report: Report) {
        for problem in report {
            self.problem(problem);
        }
    }

    pub(super) fn problem(&mut self, problem: Diagnostic) {
        // However many warnings come before it, a refusal must say why.
        let is_first_error = problem.is_error() && !std::mem::replace(&mut self.has_failed, true);
        let has_room = (self.report.len() as u64) < self.limits.problems_per_file;
        // Each use of a template finds the same fault in it.
        let is_same = |known: &Diagnostic| known.span() == problem.span() && *known == problem;
        if is_first_error || (has_room && !self.report.iter().any(is_same)) {
            self.report.push(problem);
        }
    }

    /// Reports a failure, and turns it into `None`.
    pub(super) fn check<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|problem| self.problem(problem)).ok()
    }

    pub(super) fn within(&mut self, place: &Place, limit: Result<(), LimitExceeded>) -> Option<()> {
        self.check(limit.map_err(|exceeded| place.mark(exceeded)))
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

    pub(super) fn depend_on(&mut self, path: &str) {
        self.files.push(path.into());
    }

    pub(super) fn read(&mut self, path: &str) -> Option<Cow<'a, [u8]>> {
        self.depend_on(path);
        let bytes = self.source.read(path, self.limits);
        self.check(bytes.map_err(|error| error.into_diagnostic(&self.source.display(path))))
    }

    /// Reads a file that must be of one kind.
    pub(super) fn open(&mut self, path: &str, kind: TiledKind) -> Option<Element> {
        let (bytes, name) = (self.read(path)?, self.source.display(path));
        let wrong = |found: Option<TiledKind>| {
            let message = match found {
                Some(found) => format!("expected a {kind}, found a {found}"),
                None => format!("{} is not a {kind}", quote(&name)),
            };
            let advice = format!("name a {} that Tiled saved as XML or JSON", kind.root());
            Diagnostic::new(codes::NOT_TILED, message).with_advice(advice).in_file(&name)
        };
        let first = bytes.iter().find(|byte| byte.is_ascii_graphic());
        if !matches!(first, Some(b'<' | b'{')) {
            return self.check(Err(wrong(None)));
        }
        let text = self.check(Text::decode(&name, &bytes))?;
        let root = self.check(syntax::parse(&text, self.limits))?;
        let found = TiledKind::of_root(&root.name);
        self.named_files.extend(super::links::named_in(path, &root, kind));
        self.check(if found == Some(kind) { Ok(root) } else { Err(wrong(found)) })
    }

    /// What was made, with the files read and the warnings.
    pub(super) fn finish<T>(mut self, made: Option<T>) -> Result<(T, Vec<String>, Report), Report> {
        self.report.sort();
        match made {
            Some(made) if !self.has_failed => Ok((made, crate::paths::distinct(self.files), self.report)),
            _ => Err(self.report),
        }
    }
}
