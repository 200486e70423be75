//! Finds and reads the colours of an FRM, which has none of its own.

use sprigg_diagnostic::{Diagnostic, Severity, quote};
use sprigg_pixels::Color;

use crate::codes;
use crate::sheets::Job;
use sprigg_source::paths::{beside, from_top, without_extension};

pub(super) type Palette = [Color; 256];

/// `None` comes with a problem, which is an error unless images may be missing.
pub(super) fn load(job: &mut Job<'_>) -> Option<Palette> {
    let path = find(job)?;
    let (name, bytes) = (job.source.display(&path), job.read(&path)?);
    let is_other_kind = bytes.starts_with(b"JASC-PAL") || bytes.starts_with(b"RIFF");
    let Some(triples) = bytes.as_chunks::<3>().0.first_chunk::<256>().filter(|_| !is_other_kind) else {
        let what =
            if is_other_kind { "is a JASC or RIFF one, which sprigg does not read" } else { "is cut short" };
        let problem = Diagnostic::new(codes::BROKEN_FRM, format!("the palette {what}")).in_file(name);
        job.problem(
            problem.with_advice("use a raw palette: 768 bytes of red, green and blue, each from 0 to 63"),
        );
        return None;
    };
    // 255 stands in entries that are not in use, so it is no sign of a wider range.
    let is_wide = triples[1..].as_flattened().iter().any(|level| (64..255).contains(level));
    if is_wide {
        let message = "the palette has levels above 63, so all are read as running from 0 to 255";
        job.problem(Diagnostic::new(codes::ODD_FRM, message).in_file(name));
    }
    let mut palette = triples.map(|triple| {
        let [r, g, b] = triple.map(|level| if is_wide { level } else { level << 2 });
        Color::rgb(r, g, b)
    });
    palette[0] = Color::CLEAR;
    Some(palette)
}

fn find(job: &mut Job<'_>) -> Option<String> {
    if let Some(given) = &job.options.palette {
        let path = beside("", given);
        return Some(job.source.find(&path, job.limits).unwrap_or(path));
    }
    let namesake = format!("{}.pal", without_extension(job.path));
    // The search goes on above the root, which for a loose file is only its own folder.
    let levels = from_top(job.source.root(), job.path).matches('/').count();
    let mut shared = (0..=levels).map(|up| beside(job.path, &format!("{}color.pal", "../".repeat(up))));
    let found = job
        .source
        .find(&namesake, job.limits)
        .or_else(|| shared.find_map(|path| job.source.find(&path, job.limits)));
    if found.is_none() {
        let severity = if job.allows_missing() { Severity::Warning } else { Severity::Error };
        let advice = format!(
            "name one with the `palette` option, put one at {}, or put the game's `color.pal` beside the FRM",
            quote(&job.source.display(&namesake))
        );
        let problem = Diagnostic::new(codes::MISSING_PALETTE, "cannot find a palette for the FRM");
        job.problem(problem.with_severity(severity).with_advice(advice));
    }
    found
}
