//! Makes a sheet from directions of frames with offsets and motions, as FOFRM and FRM both hold.

use std::collections::HashMap;
use std::time::Duration;

use sprigg_animation::Shift;
use sprigg_diagnostic::{Code, Diagnostic};
use sprigg_grid::{Pivot, PixelSize};
use sprigg_sheet::{Frame, Picture, PictureIndex, Sheet};

use super::pages::Gatherer;
use super::{Imported, ImportedPage, Job, SheetOption};

/// The mark on the frame where a hit or shot lands.
pub(super) const ACTION_MARK: &str = "action";

/// A frame before it has a place or a time.
#[derive(Clone, Copy)]
pub(super) struct Cel {
    /// None if its image or palette is missing.
    pub(super) picture: Option<PictureIndex>,
    pub(super) size: PixelSize,
    pub(super) motion: Shift,
    pub(super) is_action: bool,
}

#[derive(Clone)]
pub(super) struct Direction {
    pub(super) offset: Shift,
    pub(super) cels: Vec<Cel>,
}

/// The warning for a total of milliseconds that [`draft`] has to stretch.
pub(super) fn too_fast(code: Code, total: Option<u64>, frames: usize) -> Option<Diagnostic> {
    let total = total.filter(|&total| total < frames as u64)?;
    let message = format!("{total} ms is too short for {frames} frames, so each shows for 1 ms");
    Some(Diagnostic::new(code, message).with_advice("lower the frame rate"))
}

/// The directions must be of one length, which `total` milliseconds are shared over.
pub(super) fn sheet(
    job: &mut Job<'_>,
    gatherer: Gatherer,
    directions: &[Direction],
    total: Option<u64>,
) -> Option<Imported> {
    job.takes(&[SheetOption::Directions, SheetOption::Palette]);
    if total.is_none() {
        job.takes(&[SheetOption::FrameDuration]);
    }
    let mut builder = Sheet::builder();
    let mut pages = gatherer.finish(&mut builder);
    // Frames without pixels overlap on one absent page, so that the others can still be drawn.
    let absent = directions.iter().flat_map(|direction| &direction.cels).filter(|cel| cel.picture.is_none());
    let reach = absent
        .map(|cel| cel.size)
        .reduce(|a, b| PixelSize::new(a.width.max(b.width), a.height.max(b.height)));
    let (mut absent_page, mut stand_ins) = (None, HashMap::new());
    for Direction { offset, cels } in directions {
        let count = cels.len() as u64;
        for (at, cel) in (0..).zip(cels) {
            let picture = cel.picture.unwrap_or_else(|| {
                let page = *absent_page.get_or_insert_with(|| builder.add_page(reach.unwrap_or(cel.size)));
                *stand_ins
                    .entry(cel.size)
                    .or_insert_with(|| builder.add_picture(Picture::new(page, cel.size.into())))
            });
            let mut frame = Frame::new(picture, Pivot::default());
            frame.set_offset(cel.size, *offset);
            frame.motion = cel.motion;
            frame.marks.extend(cel.is_action.then(|| ACTION_MARK.into()));
            frame.duration = total.map_or(job.options.frame_duration, |total| {
                let start = |at: u64| at * total.max(count) / count;
                Some(Duration::from_millis(start(at + 1) - start(at)))
            });
            builder.add_frame(frame);
        }
    }
    pages.extend(absent_page.map(|_| ImportedPage { path: None, image: None }));
    builder.set_direction_count(directions.len() as u16);
    job.sheet(builder, pages)
}
