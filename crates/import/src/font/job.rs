//! What every reader of fonts is given.

use std::borrow::Cow;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_source::{Limits, Source};
use sprigg_text::{Font, TextError};

use super::{FontFormat, FontOptions, ImportedFont};
use crate::codes;
use crate::paths::distinct;

/// One call of `read_font`. A reader that gives up reports why here, and returns `None`.
pub(super) struct Job<'a> {
    pub(super) source: &'a dyn Source,
    pub(super) path: &'a str,
    pub(super) options: &'a FontOptions,
    pub(super) limits: &'a Limits,
    pub(super) pages: Vec<Option<String>>,
    report: Report,
    has_failed: bool,
    files: Vec<String>,
}

impl<'a> Job<'a> {
    pub(super) fn new(
        source: &'a dyn Source,
        path: &'a str,
        options: &'a FontOptions,
        limits: &'a Limits,
    ) -> Self {
        let (pages, files) = (Vec::new(), Vec::new());
        Self { source, path, options, limits, pages, report: Report::new(), has_failed: false, files }
    }

    /// The file, as the user knows it.
    pub(super) fn name(&self) -> String {
        self.source.display(self.path)
    }

    /// Reports a problem, in the job's file unless it names another.
    pub(super) fn problem(&mut self, problem: impl Into<Diagnostic>) {
        let problem = problem.into();
        // However many warnings come before it, a refusal must say why.
        let is_first_error = problem.is_error() && !std::mem::replace(&mut self.has_failed, true);
        if is_first_error || (self.report.len() as u64) < self.limits.problems_per_file {
            self.report.push(if problem.file().is_some() { problem } else { problem.in_file(self.name()) });
        }
    }

    /// Reports a failure, and turns it into `None`.
    pub(super) fn check<T>(&mut self, result: Result<T, impl Into<Diagnostic>>) -> Option<T> {
        result.map_err(|problem| self.problem(problem)).ok()
    }

    /// Reports why a font could not be made of parts that were read, unless that is known already.
    pub(super) fn check_font(&mut self, font: Result<impl Into<Font>, TextError>) -> Option<Font> {
        if self.has_failed {
            return None;
        }
        self.check(
            font.map(Into::into).map_err(|error| Diagnostic::new(codes::INVALID_FONT, error.to_string())),
        )
    }

    /// Reads a file, and notes that the font depends on it.
    pub(super) fn read(&mut self, path: &str) -> Option<Cow<'a, [u8]>> {
        self.files.push(path.into());
        let bytes = self.source.read(path, self.limits);
        self.check(bytes.map_err(|error| error.into_diagnostic(&self.source.display(path))))
    }

    pub(super) fn finish(mut self, font: Option<(FontFormat, Font)>) -> Result<ImportedFont, Report> {
        self.report.sort();
        let Some((format, font)) = font else { return Err(self.report) };
        Ok(ImportedFont {
            format,
            font,
            pages: self.pages,
            files: distinct(self.files),
            warnings: self.report,
        })
    }
}
