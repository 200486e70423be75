//! An animated GIF, PNG or WebP, with its own timing.

use std::time::Duration;

use sprigg_grid::Pivot;
use sprigg_sheet::{Frame, FrameIndex, Sheet, Tag};

use super::pages::Gatherer;
use super::{FormatId, Imported, Job};
use crate::{ImageHeader, picture};

/// The clip of a file that plays so many times. A sheet's unnamed clip always loops.
const COUNTED_CLIP: &str = "play";
/// The shortest step of a timeline.
const SHORTEST: Duration = Duration::from_millis(1);

pub(super) fn read(job: &mut Job<'_>, bytes: &[u8], header: ImageHeader) -> Option<Imported> {
    job.check_frames(header.frames.into())?;
    job.spend_pixels(header.size.area().saturating_mul(header.frames.into()))?;
    let (mut builder, mut gatherer) = (Sheet::builder(), Gatherer::default());
    let plays = picture::animation::play(&job.name(), bytes, header, job.limits, |image, delay| {
        let duration = delay.map_or_else(|| job.frame_duration(), |delay| delay.max(SHORTEST));
        builder.add_frame(Frame::new(gatherer.add(image), Pivot::default()).with_duration(duration));
    });
    if let plays @ 1.. = job.check(plays)? {
        builder.add_tag(
            Tag::new(COUNTED_CLIP, FrameIndex(0)..=FrameIndex(header.frames - 1)).with_repeat(plays),
        );
    }
    let pages = gatherer.finish(&mut builder);
    job.format = FormatId("animated-image");
    job.sheet(builder, pages)
}
