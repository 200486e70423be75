//! What every reader of sheets is given, and what it gives back.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::time::Duration;

use sprigg_diagnostic::{Diagnostic, Report, did_you_mean, quote};
use sprigg_pixels::Image;
use sprigg_sheet::{Frame, Sheet, SheetBuilder, SheetError, Tag};
use sprigg_source::{LimitExceeded, Limits, Source};

use super::{ImportedPage, ImportedSheet, SheetFormat, SheetOption, SheetOptions};
use crate::picture::Survey;
use crate::{ImageHeader, codes, decode_image, measure_image};

/// One call of `read_sheet`. A reader that gives up reports why here, and returns `None`.
pub(super) struct Job<'a> {
    pub(super) source: &'a dyn Source,
    pub(super) path: &'a str,
    pub(super) options: &'a SheetOptions,
    pub(super) limits: &'a Limits,
    pub(super) report: Report,
    pub(super) survey: Survey,
    files: Vec<String>,
    pixels: u64,
    applicable: BTreeSet<SheetOption>,
}

/// A sheet before the caller's options apply.
pub(super) struct Draft {
    pub(super) format: SheetFormat,
    pub(super) builder: SheetBuilder,
    pub(super) pages: Vec<ImportedPage>,
}

impl<'a> Job<'a> {
    pub(super) fn new(
        source: &'a dyn Source,
        path: &'a str,
        options: &'a SheetOptions,
        limits: &'a Limits,
    ) -> Self {
        Self {
            source,
            path,
            options,
            limits,
            report: Report::new(),
            survey: Survey::default(),
            files: Vec::new(),
            pixels: 0,
            applicable: [SheetOption::Pivot, SheetOption::Tags, SheetOption::State, SheetOption::Action]
                .into(),
        }
    }

    /// The file, as the user knows it.
    pub(super) fn name(&self) -> String {
        self.source.display(self.path)
    }

    /// Notes options that mean something for this file.
    pub(super) fn takes(&mut self, options: &[SheetOption]) {
        self.applicable.extend(options);
    }

    /// For a frame that has no time of its own.
    pub(super) fn frame_duration(&mut self) -> Duration {
        self.takes(&[SheetOption::FrameDuration]);
        self.options.frame_duration.unwrap_or(Frame::DEFAULT_DURATION)
    }

    /// Reports a problem, in the job's file unless it names another.
    pub(super) fn problem(&mut self, problem: impl Into<Diagnostic>) {
        let problem = problem.into();
        self.report.push(if problem.file().is_some() { problem } else { problem.in_file(self.name()) });
    }

    /// Reports a failure, and turns it into `None`.
    pub(super) fn check<T>(&mut self, result: Result<T, impl Into<Diagnostic>>) -> Option<T> {
        result.map_err(|problem| self.problem(problem)).ok()
    }

    /// Reads a file, and notes that the sheet depends on it.
    pub(super) fn read(&mut self, path: &str) -> Option<Cow<'a, [u8]>> {
        self.files.push(path.into());
        let bytes = self.source.read(path, self.limits);
        self.check(bytes.map_err(|error| error.into_diagnostic(&self.source.display(path))))
    }

    pub(super) fn measure(&mut self, path: &str, bytes: &[u8]) -> Option<ImageHeader> {
        self.check(measure_image(&self.source.display(path), bytes, self.limits))
    }

    /// Decodes a file that is to be one picture. Gives its path too, unless the picture had to be turned upright.
    pub(super) fn decode(&mut self, path: &str, bytes: &[u8]) -> Option<(Image, Option<String>)> {
        let (name, header) = (self.source.display(path), self.measure(path, bytes)?);
        let declared = header.size.area();
        let forecast = self.survey.forecast(self.pixels.saturating_add(declared), self.source, self.limits);
        self.spend_pixels(if forecast > self.limits.sheet_pixels {
            forecast - self.pixels
        } else {
            declared
        })?;
        let image = self.check(decode_image(&name, bytes, self.limits))?;
        self.report.extend(header.dropped_frames(&name));
        Some((image, header.is_upright().then(|| path.into())))
    }

    /// Counts pixels that are held or drawn against the limit for one sheet.
    pub(super) fn spend_pixels(&mut self, pixels: u64) -> Option<()> {
        self.pixels = self.pixels.saturating_add(pixels);
        self.check(LimitExceeded::check(
            self.pixels,
            "pixels in one sheet",
            "sheet_pixels",
            self.limits.sheet_pixels,
        ))
    }

    /// Once there are none, decoding another image would only repeat the problem.
    pub(super) const fn has_pixels_left(&self) -> bool {
        self.pixels <= self.limits.sheet_pixels
    }

    pub(super) fn check_frames(&mut self, frames: u64) -> Option<()> {
        self.check(LimitExceeded::check(
            frames,
            "frames in one sheet",
            "sheet_frames",
            self.limits.sheet_frames,
        ))
    }

    /// For the steps of all of a sheet's clips together, which can far outnumber its frames.
    pub(super) fn check_steps(&mut self, steps: u64) -> Option<()> {
        self.check(LimitExceeded::check(
            steps,
            "steps in one sheet's clips",
            "sheet_steps",
            self.limits.sheet_steps,
        ))
    }

    /// Reads another sheet as part of this one, within the same budget of pixels. Its problems, warnings
    /// included, are the caller's to report.
    #[cfg(feature = "fofrm")]
    pub(super) fn read_part(&mut self, path: &str, options: &SheetOptions) -> Result<ImportedSheet, Report> {
        let survey = std::mem::take(&mut self.survey);
        let mut part =
            Job { pixels: self.pixels, survey, ..Job::new(self.source, path, options, self.limits) };
        let draft = super::detect::read(&mut part);
        (self.pixels, self.survey) = (part.pixels, std::mem::take(&mut part.survey));
        self.files.append(&mut part.files);
        // They are handed to every part, whatever its format.
        part.applicable.extend(options.given());
        part.finish(draft)
    }

    pub(super) fn finish(mut self, draft: Option<Draft>) -> Result<ImportedSheet, Report> {
        let draft = draft.filter(|_| !self.report.has_errors());
        let built = draft
            .and_then(|Draft { format, builder, pages }| Some((format, self.build(builder, format)?, pages)));
        let Some((format, sheet, pages)) = built else { return Err(self.report) };
        self.warn_of_unused_options();
        self.files = crate::paths::distinct(self.files);
        let Self { files, report: warnings, applicable: applicable_options, .. } = self;
        Ok(ImportedSheet { format, sheet, pages, files, warnings, applicable_options })
    }

    fn warn_of_unused_options(&mut self) {
        for option in self.options.given() {
            if !self.applicable.contains(&option) {
                let (key, purpose, file) = (option.key(), option.purpose(), quote(&self.name()));
                let message = format!("`{key}` is for {purpose}, so it does nothing to {file}");
                self.problem(
                    Diagnostic::new(codes::UNUSED_OPTION, message).with_advice("remove it").with_path(key),
                );
            }
        }
    }

    /// The builder would stop at the first tag that does not fit.
    fn check_tags(&mut self, frames: usize) -> Option<()> {
        let tags = &self.options.tags;
        let strays = tags.iter().filter_map(|tag| {
            let last = tag.runs().map(|run| *run.end()).max()?;
            (last.0 as usize >= frames).then_some((&tag.name, last))
        });
        for (name, last) in strays.take(self.limits.problems_per_file.max(1) as usize) {
            let message =
                format!("tag {} uses frame {last}, which {} lacks", quote(name), quote(&self.name()));
            let problem = Diagnostic::new(codes::INVALID_SHEET, message).with_path(format!("tags.{name}"));
            self.problem(problem.with_advice(format!("its frames are 0 to {}", frames.saturating_sub(1))));
        }
        (!self.report.has_errors()).then_some(())?;
        self.check_steps(tags.iter().map(Tag::step_count).sum())
    }

    fn build(&mut self, mut builder: SheetBuilder, format: SheetFormat) -> Option<Sheet> {
        let SheetOptions { pivot, pivot_slice, tags, state, action, .. } = self.options;
        builder.set_role(state.clone(), action.clone());
        self.check_tags(builder.frame_count())?;
        for tag in tags {
            builder.add_tag(tag.clone());
        }
        if let Some(pivot) = *pivot {
            builder.frames_mut().iter_mut().for_each(|frame| frame.pivot = pivot);
        }
        let pivot_slice = pivot_slice.as_ref().filter(|_| self.applicable.contains(&SheetOption::PivotSlice));
        let slices: Vec<_> = builder.slices().iter().map(|slice| slice.name().to_owned()).collect();
        // A packer has given each frame its pivot already.
        let follows = pivot.is_none() && format != SheetFormat::PackerJson;
        let by_custom = slices.iter().find(|name| follows && name.eq_ignore_ascii_case("pivot"));
        if let Some(name) = pivot_slice.or(by_custom) {
            builder.follow_slice(name);
        }
        let sheet = self.check(builder.build().map_err(|error| {
            let problem = Diagnostic::new(codes::INVALID_SHEET, error.to_string());
            let SheetError::UnknownSlice(name) = &error else { return problem };
            let meant = did_you_mean(name, slices.iter().map(String::as_str));
            let advice = meant.map(|meant| format!("did you mean {}?", quote(meant)));
            advice.into_iter().fold(problem.with_path(SheetOption::PivotSlice.key()), Diagnostic::with_advice)
        }))?;
        self.warn_of_repeats("clips", sheet.clips().iter().map(sprigg_sheet::Clip::name));
        self.warn_of_repeats("slices", slices.iter().map(String::as_str));
        Some(sheet)
    }

    fn warn_of_repeats<'n>(&mut self, what: &str, names: impl Iterator<Item = &'n str>) {
        let mut names: Vec<_> = names.collect();
        names.sort_unstable();
        let repeats = names.chunk_by(|a, b| a == b).filter(|same| same.len() > 1);
        for same in repeats.take(self.limits.problems_per_file as usize) {
            let message = format!("{} {what} are named {}", same.len(), quote(same[0]));
            self.problem(
                Diagnostic::new(codes::REPEATED_NAME, message)
                    .with_advice("all are kept, and the name finds the first"),
            );
        }
    }
}
