//! Everything that is printed: results on standard output, and the rest on standard error.
//!
//! `anstream` drops the colours unless the stream is a terminal that wants them.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anyhow::Context;
use clap::builder::styling::{AnsiColor, Style};
use sprigg::diagnostic::{Diagnostic, Report, escape};

/// Writes a command's result. A reader that stops early, such as `head`, is no failure.
pub(crate) fn results(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

pub(crate) fn error(error: &anyhow::Error) {
    if let Some(problems) = error.downcast_ref::<Report>() {
        report(problems);
    } else if let Some(problem) = error.downcast_ref::<Diagnostic>() {
        say(problem.styled());
    } else {
        headed("error", AnsiColor::BrightRed, &format!("{error:#}"));
    }
}

pub(crate) fn report(report: &Report) {
    if !report.is_empty() {
        say(report.styled());
    }
}

/// Shows each problem, and leaves counting them to the caller.
pub(crate) fn problems(report: &Report) {
    for problem in report {
        say(format_args!("{}\n", problem.styled()));
    }
}

/// A number with its noun, as in "1 frame" and "2 frames".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn warning(message: &str) {
    headed("warning", AnsiColor::Yellow, message);
}

pub(crate) fn note(message: &str) {
    headed("note", AnsiColor::BrightGreen, message);
}

/// How many items [`some_of`] names.
pub(crate) const SHOWN: usize = 12;

/// The first few items with commas between, and a count of the rest.
pub(crate) fn some_of(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(SHOWN).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        rest => format!("{shown} and {rest} more"),
    }
}

/// Indented rows, with their cells in columns.
pub(crate) fn table<const N: usize>(
    out: &mut dyn Write,
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    // One long cell does not push every other row's along.
    const WIDEST: usize = 48;
    let rows: Vec<_> = rows.map(|row| row.map(|cell| escape(&cell).into_owned())).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count().min(WIDEST)).max().unwrap_or(0)
    });
    for row in &rows {
        let cells = row.iter().zip(widths).filter(|&(_, width)| width > 0);
        let cells: Vec<_> = cells.map(|(cell, width)| format!("{cell:width$}")).collect();
        writeln!(out, "  {}", cells.join("  ").trim_end())?;
    }
    Ok(())
}

fn headed(heading: &str, color: AnsiColor, message: &str) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    say(format_args!("{style}{heading}{style:#}: {}", escape(message)));
}

fn say(line: impl Display) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr().lock(), "{line}");
}
