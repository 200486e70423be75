//! FOFRM: a text descriptor that assembles other files into directions of frames.

mod descriptor;
mod ini;
mod references;

use std::num::NonZeroU16;

use sprigg_diagnostic::{Diagnostic, Text};

use self::references::Resolver;
use super::cels::{self, Direction};
use super::{Imported, Job, SheetOption};
use crate::codes;

pub(crate) fn read(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    job.takes(&[SheetOption::CycleColors]);
    let draft = assemble(job, bytes);
    job.report.sort();
    draft
}

fn assemble(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let (path, text) = (job.path, decode(job, job.path, bytes)?);
    let descriptor = descriptor::read(job, &text, job.options.directions.map(NonZeroU16::get))?;
    let mut resolver = Resolver::new(job);
    let flattened: Vec<_> =
        descriptor.directions.iter().map(|listing| resolver.flatten(path, &text, listing)).collect();
    let gatherer = resolver.finish();
    let frames = flattened.first()?.as_ref()?.len();
    let mut directions = Vec::new();
    for (listing, cels) in descriptor.directions.iter().zip(flattened) {
        match cels {
            Some(cels) if cels.len() == frames => directions.push(Direction { offset: listing.offset, cels }),
            Some(cels) if (job.report.error_count() as u64) <= job.limits.problems_per_file => {
                let message =
                    format!("this direction comes to {} frames, and the first to {frames}", cels.len());
                let advice =
                    "every frame of an animated file counts, and all directions need the same number";
                let problem = Diagnostic::new(codes::INVALID_FOFRM, message).with_advice(advice);
                job.problem(problem.at(&text, listing.span.clone()));
            }
            _ => {}
        }
    }
    job.check_frames((frames * directions.len()) as u64)?;
    if let Some(warning) = cels::too_fast(codes::ODD_FOFRM, descriptor.total, frames) {
        job.problem(warning.at(&text, descriptor.rate_span));
    }
    cels::sheet(job, gatherer, &directions, descriptor.total)
}

/// Old descriptors have comments in Windows code pages, which need not be understood.
fn decode(job: &mut Job<'_>, path: &str, bytes: &[u8]) -> Option<Text> {
    let name = job.source.display(path);
    match Text::decode(&name, bytes) {
        Err(_) if !bytes.contains(&0) => Some(Text::new(name, String::from_utf8_lossy(bytes))),
        text => job.check(text),
    }
}
