//! What every reader of sheets shares: its limits, and the options that apply to any sheet.

use std::time::Duration;

use sprigg_diagnostic::{Diagnostic, Report, did_you_mean, quote};
use sprigg_sheet::{Frame, Sheet, SheetBuilder, SheetError, Tag};
use sprigg_source::LimitExceeded;

use crate::{AssetKind, Imported, ImportedPage, ImportedSheet, Job, SheetOption, SheetOptions, codes};

impl Job<'_> {
    /// Notes options that mean something for this file.
    pub fn takes(&mut self, options: &[SheetOption]) {
        self.applicable.extend(options);
    }

    /// For a frame that has no time of its own.
    pub fn frame_duration(&mut self) -> Duration {
        self.takes(&[SheetOption::FrameDuration]);
        self.options.frame_duration.unwrap_or(Frame::DEFAULT_DURATION)
    }

    /// Checks a number of frames against the limit for one sheet.
    pub fn check_frames(&mut self, frames: u64) -> Option<()> {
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
    pub(crate) fn read_part(&mut self, path: &str, options: &SheetOptions) -> Result<ImportedSheet, Report> {
        let importer = self.importer.sheet_options(options);
        let mut part =
            Job { pixels: self.pixels, survey: std::mem::take(&mut self.survey), ..Job::new(importer, path) };
        // They are handed to every part, whatever its format.
        part.applicable.extend(options.given());
        let read = part.run(Some(AssetKind::Sheet));
        (self.pixels, self.survey) = (part.pixels, std::mem::take(&mut part.survey));
        self.files.append(&mut part.files);
        if let Imported::Sheet(sheet) = part.finish(read)? { Ok(*sheet) } else { Err(Report::new()) }
    }

    /// Makes the sheet that a format gives, from its frames and the image of each of its pages.
    pub fn sheet(
        &mut self,
        builder: SheetBuilder,
        pages: impl IntoIterator<Item = ImportedPage>,
    ) -> Option<Imported> {
        self.finish_sheet(builder, pages.into_iter().collect(), false)
    }

    pub(super) fn finish_sheet(
        &mut self,
        builder: SheetBuilder,
        mut pages: Vec<ImportedPage>,
        is_atlas: bool,
    ) -> Option<Imported> {
        (!self.report.has_errors()).then_some(())?;
        let sheet = self.build(builder, is_atlas)?;
        let fits =
            |(page, size): (&ImportedPage, &_)| page.image.as_ref().is_none_or(|it| it.size() == *size);
        if pages.len() != sheet.pages().len() || !pages.iter().zip(sheet.pages()).all(fits) {
            let message = "the sheet's images are not the number and size of its pages";
            return self.check(Err(Diagnostic::new(codes::INVALID_SHEET, message)));
        }
        let sheet = super::notes::apply(self, sheet, &mut pages)?;
        self.warn_of_unused_options();
        let (format, applicable_options) = (self.format, self.applicable.clone());
        let (files, layers, warnings) = Default::default();
        Some(Imported::Sheet(Box::new(ImportedSheet {
            format,
            sheet,
            pages,
            files,
            is_atlas,
            layers,
            warnings,
            applicable_options,
        })))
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

    fn build(&mut self, mut builder: SheetBuilder, is_atlas: bool) -> Option<Sheet> {
        let SheetOptions { pivot, pivot_slice, tags, state, action, .. } = self.options;
        builder.set_role(state.clone(), action.clone());
        let are_tags_sound = self.check_tags(builder.frame_count()).is_some();
        for tag in tags.iter().filter(|_| are_tags_sound) {
            builder.add_tag(tag.clone());
        }
        if let Some(pivot) = *pivot {
            builder.frames_mut().iter_mut().for_each(|frame| frame.pivot = pivot);
        }
        // One of the options' own slices is followed once that has been made.
        let is_noted = pivot_slice.as_ref().is_some_and(|name| self.options.slices.contains_key(name));
        self.takes(if is_noted { &[SheetOption::PivotSlice] } else { &[] });
        let pivot_slice =
            pivot_slice.as_ref().filter(|_| !is_noted && self.applicable.contains(&SheetOption::PivotSlice));
        let slices: Vec<_> = builder.slices().iter().map(|slice| slice.name().to_owned()).collect();
        // A packer has given each frame its pivot already.
        let follows = pivot.is_none() && !is_atlas;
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
        self.warn_of_repeats(
            "clips",
            sheet.clips().iter().filter(|it| it.facing().is_none()).map(sprigg_sheet::Clip::name),
        );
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
