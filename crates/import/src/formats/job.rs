use std::borrow::Cow;
use std::collections::BTreeSet;

use sprigg_diagnostic::{Diagnostic, Report, Text};
use sprigg_pixels::Image;
use sprigg_source::{LimitExceeded, Limits, Source};

use crate::{
    AssetKind, FormatId, ImageHeader, Imported, Importer, Missing, Probe, SheetOption, SheetOptions, Survey,
    codes, decode_image, measure_image,
};

/// The reading of one file, and of those that it names. A method that gives `None` has reported why.
pub struct Job<'a> {
    /// Where the files are. To open one, use [`read`](Self::read).
    pub source: &'a dyn Source,
    /// The source's path of the file.
    pub path: &'a str,
    /// The most that the files may ask for.
    pub limits: &'a Limits,
    /// The caller's options, if the file is a sheet. Say which you heed with [`takes`](Self::takes).
    pub options: &'a SheetOptions,
    /// What the file is taken to be. A format with dialects may change it.
    pub format: FormatId,
    pub(crate) importer: Importer<'a>,
    pub(crate) report: Report,
    pub(crate) files: Vec<String>,
    pub(crate) survey: Survey,
    pub(crate) pixels: u64,
    pub(crate) is_font: bool,
    pub(crate) applicable: BTreeSet<SheetOption>,
}

impl<'a> Job<'a> {
    pub(crate) fn new(importer: Importer<'a>, path: &'a str) -> Self {
        let Importer { source, limits, sheet: options, .. } = importer;
        let (format, (report, files, survey, pixels, is_font)) = (FormatId::IMAGE, Default::default());
        let applicable = {
            use SheetOption::{Action, Borders, Clips, Frames, Pivot, Properties, Slices, State, Tags};
            [Pivot, Tags, Frames, Clips, Slices, Borders, Properties, State, Action].into()
        };
        Self {
            source,
            path,
            limits,
            options,
            format,
            importer,
            report,
            files,
            survey,
            pixels,
            is_font,
            applicable,
        }
    }

    /// The file, as the user knows it.
    pub fn name(&self) -> String {
        self.source.display(self.path)
    }

    /// Whether an image that the file names may be missing.
    pub fn allows_missing(&self) -> bool {
        let Importer { missing, sheet, font, .. } = self.importer;
        missing == Missing::Anything || sheet.allow_missing_images || font.allow_missing_images
    }

    /// Whether the picture of an image layer, or a map of a world, may be missing.
    pub fn allows_missing_scenery(&self) -> bool {
        self.importer.missing >= Missing::Scenery
    }

    /// Reports an error or a warning, in the job's file unless it names another.
    pub fn problem(&mut self, problem: impl Into<Diagnostic>) {
        let problem = problem.into();
        let problem = if problem.file().is_some() { problem } else { problem.in_file(self.name()) };
        // However many warnings come before it, a refusal must say why.
        let is_first_error = problem.is_error() && !self.report.has_errors();
        let has_room = (self.report.len() as u64) < self.limits.problems_per_file;
        // Each use of a shared part finds the same fault in it.
        let is_same = |known: &Diagnostic| known.span() == problem.span() && *known == problem;
        if is_first_error || (has_room && !self.report.iter().any(is_same)) {
            self.report.push(problem);
        }
    }

    /// Reports each of these.
    pub fn problems(&mut self, report: Report) {
        report.into_iter().for_each(|problem| self.problem(problem));
    }

    /// Reports a failure, and turns it into `None`.
    pub fn check<T>(&mut self, result: Result<T, impl Into<Diagnostic>>) -> Option<T> {
        result.map_err(|problem| self.problem(problem)).ok()
    }

    /// Reads a file by the source's path, and notes that the asset needs it.
    pub fn read(&mut self, path: &str) -> Option<Cow<'a, [u8]>> {
        self.files.push(path.into());
        let bytes = self.source.read(path, self.limits);
        self.check(bytes.map_err(|error| error.into_diagnostic(&self.source.display(path))))
    }

    /// The job's own `bytes` as text, into which a problem can [point](Diagnostic::at).
    pub fn text(&mut self, bytes: &[u8]) -> Option<Text> {
        self.check(Text::decode(self.name(), bytes))
    }

    /// Reads and decodes an image, within the limit for one sheet.
    pub fn picture(&mut self, path: &str) -> Option<Image> {
        let bytes = self.read(path)?;
        self.decode(path, &bytes).map(|(image, _)| image)
    }

    /// Counts pixels that are held or drawn against the limit for one sheet. Do so before making them.
    pub fn spend_pixels(&mut self, pixels: u64) -> Option<()> {
        self.pixels = self.pixels.saturating_add(pixels);
        let most = self.limits.sheet_pixels;
        let what = if self.is_font { "pixels in one font" } else { "pixels in one sheet" };
        self.check(LimitExceeded::check(self.pixels, what, "sheet_pixels", most))
    }

    pub(crate) fn measure(&mut self, path: &str, bytes: &[u8]) -> Option<ImageHeader> {
        self.check(measure_image(&self.source.display(path), bytes, self.limits))
    }

    /// Decodes a file that is to be one picture. Gives its path too, unless the picture had to be turned upright.
    pub(crate) fn decode(&mut self, path: &str, bytes: &[u8]) -> Option<(Image, Option<String>)> {
        let (name, header, most) =
            (self.source.display(path), self.measure(path, bytes)?, self.limits.sheet_pixels);
        let is_due = Survey::is_due(self.pixels.saturating_add(header.size.area()), most);
        let total = if is_due { self.survey.total(most, self.source, self.limits) } else { 0 };
        self.spend_pixels(if total > most { total.saturating_sub(self.pixels) } else { header.size.area() })?;
        let image = self.check(decode_image(&name, bytes, self.limits))?;
        self.problems(header.dropped_frames(&name).into_iter().collect());
        Some((image, header.is_upright().then(|| path.into())))
    }

    /// Once there are none, decoding another image would only repeat the problem.
    pub(crate) const fn has_pixels_left(&self) -> bool {
        self.pixels <= self.limits.sheet_pixels
    }

    pub(crate) fn run(&mut self, wanted: Option<AssetKind>) -> Option<Imported> {
        let bytes = self.read(self.path)?;
        if let Some(defined) = &self.options.defined {
            return crate::sheets::images::defined(self, defined);
        }
        let format = self.check(self.importer.choose(&Probe::new(&self.name(), &bytes), wanted))?;
        (self.format, self.is_font) = (format.id(), format.kind() == AssetKind::Font);
        format.read(self, &bytes)
    }

    /// What was made, with the files read and the warnings.
    pub(crate) fn close<T>(mut self, made: Option<T>) -> Result<(T, Vec<String>, Report), Report> {
        let Some(made) = made.filter(|_| !self.report.has_errors()) else { return Err(self.report) };
        let mut seen = BTreeSet::new();
        self.files.retain(|path| seen.insert(path.clone()));
        Ok((made, self.files, self.report))
    }

    pub(crate) fn finish(mut self, imported: Option<Imported>) -> Result<Imported, Report> {
        if imported.is_none() && !self.report.has_errors() {
            let message = format!("the format `{}` refused the file", self.format);
            self.problem(Diagnostic::new(codes::UNSUPPORTED_FORMAT, message));
        }
        let id = self.format;
        let (mut imported, read, problems) = self.close(imported)?;
        let (format, files, warnings) = imported.origin();
        (*format, *files, *warnings) = (id, read, problems);
        Ok(imported)
    }
}

impl std::fmt::Debug for Job<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Job").field(&self.name()).finish()
    }
}
