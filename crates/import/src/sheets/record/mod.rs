//! A pixel record's frames, composited.

use sprigg_diagnostic::{Diagnostic, Text};
use sprigg_grid::Pivot;
use sprigg_pixels::DrawingError;
use sprigg_sheet::{Frame, Sheet};

use super::pages::Gatherer;
use super::{Imported, Job, SheetOption};
use crate::{codes, record};

/// Placing a pixel reads the file again, and a wrong platform would fail in every frame alike.
const FRAMES_EXPLAINED: usize = 8;

pub(crate) fn read(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let text = &job.text(bytes)?;
    let record = record::parse(text, job.limits).map_err(|report| job.report.extend(report)).ok()?;
    let is_own_mode = job.options.platform_mode.is_none();
    let coloring = record.coloring(job.options);
    let coloring = job.check(
        coloring.map_err(|problem| if is_own_mode { record::at_mode(problem, text) } else { problem }),
    )?;
    job.takes(&[SheetOption::Encoding]);
    job.takes(if record.is_freeform(job.options) {
        &[SheetOption::ByteOrder]
    } else {
        &[SheetOption::Platform, SheetOption::PlatformMode, SheetOption::IgnorePixelAspect]
    });

    let drawing = record.drawing();
    let shown = drawing.shown_size(&coloring);
    job.check(job.limits.check_image(shown.width, shown.height))?;
    let layers: u64 = drawing.frames().iter().map(|frame| frame.layers.len() as u64).sum();
    job.spend_pixels(layers * drawing.size().area() + drawing.frames().len() as u64 * shown.area())?;

    let (mut builder, mut gatherer) = (Sheet::builder(), Gatherer::default());
    for frame in 0..drawing.frames().len() {
        match drawing.composite(frame, &coloring) {
            Ok(image) => {
                builder.add_frame(Frame::new(gatherer.add(image), Pivot::default()));
            }
            Err(error) => job.problem(explain(&error, text, drawing.size().width)),
        }
        if job.report.len() >= FRAMES_EXPLAINED.min(job.limits.problems_per_file.max(1) as usize) {
            return None;
        }
    }
    builder.fill_durations(job.frame_duration());
    let pages = gatherer.finish(&mut builder);
    job.sheet(builder, pages)
}

fn explain(error: &DrawingError, text: &Text, width: u32) -> Diagnostic {
    let DrawingError::UnknownSlot { layer, pixel, .. } = *error else {
        return Diagnostic::new(codes::INVALID_SHEET, error.to_string());
    };
    let problem = Diagnostic::new(codes::UNKNOWN_SLOT, error.to_string())
        .with_advice("check the platform and the mode, or read the record as freeform if it holds colours");
    record::at_pixel(problem, text, layer, (pixel.y * width + pixel.x) as usize)
}
