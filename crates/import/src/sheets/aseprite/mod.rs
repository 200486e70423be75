//! A native Aseprite file as a sheet.

mod choice;
mod timeline;

use sprigg_diagnostic::Diagnostic;
use sprigg_grid::{Pivot, PixelSize};
use sprigg_sheet::{Frame, Sheet};

use super::pages::Gatherer;
use super::{Imported, ImportedSheet, Job, SheetOption};
use crate::aseprite::paint::{Budget, Painter};
use crate::aseprite::{parse, stretch};
use crate::codes;

pub(crate) fn read(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    job.takes(&[
        SheetOption::Layers,
        SheetOption::ExcludeLayers,
        SheetOption::PivotSlice,
        SheetOption::IgnorePixelAspect,
    ]);
    let mut document = job.check(parse::document(bytes, job.limits))?;
    let frames = document.frames.len() as u64;
    job.check_frames(frames)?;
    let pixel = if job.options.ignore_pixel_aspect { PixelSize::new(1, 1) } else { document.header.pixel };
    let shown = stretch::size(document.header.size, pixel);
    job.check(job.limits.check_image(shown.width, shown.height))?;
    job.spend_pixels(frames * shown.area())?;
    let roles = choice::roles(job, &document.layers)?;
    choice::warn_of_lost_blending(job, &document, &roles);

    let layers = choice::listed(&document.layers, &roles);
    let with_layers = |read| match read {
        Imported::Sheet(read) => Imported::Sheet(ImportedSheet { layers, ..*read }.into()),
        other => other,
    };
    let paint = |job: &mut Job<'_>, painter: &mut Painter<'_>, index| {
        let mut budget = Budget { spent: job.pixels, most: job.limits.sheet_pixels };
        let image = painter.paint(&mut budget, index);
        job.pixels = budget.spent;
        Some(stretch::image(job.check(image)?, pixel))
    };
    // A file of one frame may stand for an image. One of several has been cut already.
    if frames == 1 && (job.options.grid.is_some() || job.options.sequence || !job.options.regions.is_empty())
    {
        let image = paint(job, &mut Painter::new(&document, &roles), 0)?;
        return super::images::of_picture(job, image, None).map(with_layers);
    }

    let mut builder = Sheet::builder();
    let tags = timeline::tags(job, &mut document)?;
    let durations = timeline::durations(job, &document);
    let marks = timeline::marks(&document, &roles, &tags);
    let (mut painter, mut gatherer) = (Painter::new(&document, &roles), Gatherer::default());
    for (index, (duration, marks)) in durations.into_iter().zip(marks).enumerate() {
        let picture = gatherer.add(paint(job, &mut painter, index)?);
        let mut frame = Frame::new(picture, Pivot::default()).with_duration(duration);
        frame.marks = marks;
        builder.add_frame(frame);
    }
    for tag in tags {
        builder.add_tag(tag);
    }
    document.slices.iter_mut().flat_map(|slice| &mut slice.keys).for_each(|key| stretch::key(key, pixel));
    for slice in timeline::slices(job, &mut document) {
        builder.add_slice(slice);
    }
    builder.set_data(document.data);
    for warning in document.warnings {
        job.problem(warning);
    }
    let pages = gatherer.finish(&mut builder);
    job.sheet(builder, pages).map(with_layers)
}

/// Reports something that Aseprite itself would put up with, and what was done about it.
fn warn(job: &mut Job<'_>, message: String) {
    job.problem(Diagnostic::new(codes::ODD_ASEPRITE, message));
}
