//! The errors and warnings in the files as they are now.

use egui::{Align, Color32, Label, Layout, RichText, ScrollArea, Ui};
use sprigg::diagnostic::{Diagnostic, Report, escape};

use crate::canvas::ink;
use crate::widgets::count;

/// More would slow each frame, and nobody reads them.
const MOST_SHOWN: usize = 100;

struct Problem {
    is_error: bool,
    message: String,
    code: &'static str,
    place: String,
    /// The lines at fault, with their marks, as the command line prints them.
    excerpt: String,
    advice: Option<String>,
}

impl Problem {
    fn new(problem: &Diagnostic) -> Self {
        let mut place = escape(problem.file().unwrap_or_default()).into_owned();
        if let Some((line, column)) = problem.line().zip(problem.column()) {
            place = format!("{place}:{line}:{column}");
        }
        let printed = problem.to_string();
        let is_news = |line: &&str| {
            let line = line.trim();
            line != "|" && !line.starts_with("= help:") && line.strip_prefix("--> ") != Some(&place)
        };
        Self {
            is_error: problem.is_error(),
            message: escape(problem.message()).into(),
            code: problem.code().name(),
            excerpt: printed.lines().skip(1).filter(is_news).collect::<Vec<_>>().join("\n"),
            advice: problem.advice().map(|advice| escape(advice).into()),
            place,
        }
    }

    fn show(&self, ui: &mut Ui) {
        let (word, color) = if self.is_error { ("Error", ink::RED) } else { ("Warning", ink::YELLOW) };
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(color, word);
            ui.colored_label(Color32::WHITE, &self.message);
            ui.label(RichText::new(self.code).small().weak());
        });
        ui.indent("details", |ui| {
            if !self.place.is_empty() {
                ui.add(Label::new(RichText::new(&self.place).color(ink::BLUE)).wrap());
            }
            if !self.excerpt.is_empty() {
                ui.add(Label::new(RichText::new(&self.excerpt).monospace()).wrap());
            }
            if let Some(advice) = &self.advice {
                ui.add(Label::new(RichText::new(format!("Help: {advice}")).color(ink::GREEN)).wrap());
            }
        });
        ui.add_space(6.0);
    }
}

#[derive(Default)]
pub(super) struct Problems {
    pub(super) is_open: bool,
    /// Errors come first.
    shown: Vec<Problem>,
    errors: usize,
    warnings: usize,
}

impl Problems {
    /// Opens when errors come, and closes when the last has gone.
    pub(super) fn refill(&mut self, report: &Report) {
        let (errors, warnings): (Vec<_>, Vec<_>) = report.iter().partition(|problem| problem.is_error());
        let old_errors = self.errors;
        (self.errors, self.warnings) = (errors.len(), warnings.len());
        self.shown = errors.into_iter().chain(warnings).take(MOST_SHOWN).map(Problem::new).collect();
        self.is_open = self.errors > old_errors || (self.is_open && (self.errors > 0 || old_errors == 0));
    }

    pub(super) fn summary(&self) -> RichText {
        let (errors, warnings) = (count(self.errors, "error"), count(self.warnings, "warning"));
        match (self.errors, self.warnings) {
            (0, 0) => RichText::new("No problems"),
            (0, _) => RichText::new(warnings).color(ink::YELLOW),
            (_, 0) => RichText::new(errors).color(ink::RED),
            _ => RichText::new(format!("{errors}, {warnings}")).color(ink::RED),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label(RichText::new("PROBLEMS").size(11.0).weak().extra_letter_spacing(0.8));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.is_open &= !ui.small_button("Hide").clicked();
            });
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (at, problem) in self.shown.iter().enumerate() {
                ui.push_id(at, |ui| problem.show(ui));
            }
            match self.errors + self.warnings - self.shown.len() {
                0 if self.shown.is_empty() => _ = ui.weak("There are no errors and no warnings."),
                0 => {}
                more => _ = ui.weak(format!("And {more} more. `sprigg validate` lists them all.")),
            }
        });
    }
}
