//! Fallout's FRM: indexed frames in one or six directions, in one file or in a file for each.

mod cycling;
mod file;
mod palette;

use std::borrow::Cow;
use std::num::NonZeroU16;

use sprigg_animation::Shift;
use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_pixels::Image;

use self::cycling::Cycle;
use self::file::{DIRECTIONS, File, Stored, broken};
use self::palette::Palette;
use super::cels::{self, Cel, Direction};
use super::pages::Gatherer;
use super::{Imported, Job, SheetOption};
use crate::codes;
use sprigg_source::paths::without_extension;

/// The direction of a hexagonal map that stands in for each of a square one's.
const ON_SQUARE_MAP: [usize; 8] = [0, 1, 2, 2, 3, 4, 5, 5];

/// One direction's offset and frames.
type Track<'a> = (Shift, Vec<Stored<'a>>);

pub(crate) fn read(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    if job.path.ends_with(['1', '2', '3', '4', '5']) {
        let first = quote(&job.source.display(&sibling(job.path, 0)));
        let problem = Diagnostic::new(codes::NOT_A_SHEET, "this is only one direction of a split FRM");
        job.problem(problem.with_advice(format!("open {first}, which brings in the others")));
        return None;
    }
    let first = job.check(File::open(bytes))?;
    if first.frame_count() == 0 {
        job.problem(broken("the FRM has no frames"));
        return None;
    }
    let siblings;
    let mut tracks = if job.path.ends_with('0') {
        siblings = read_siblings(job)?;
        split_tracks(job, &first, &siblings)?
    } else {
        job.check(whole_tracks(job, &first))?
    };
    let order = direction_order(job, tracks.len())?;
    tracks.truncate(order.len());

    let stored = usize::from(first.frame_count());
    if stored == 1 {
        job.takes(&[SheetOption::CycleColors]);
    }
    let cycle =
        (job.options.cycle_colors && stored == 1).then(|| Cycle::of(tracks[0].1[0].indices)).flatten();
    let frames = cycle.map_or(stored, |cycle| cycle.frames);
    job.check_frames((frames * order.len()) as u64)?;
    let step = cycle.map(|cycle| cycle.step_millis).or_else(|| 1000u64.checked_div(first.rate().into()));
    let total = step.map(|step| step * frames as u64);
    if let Some(warning) = cels::too_fast(codes::ODD_FRM, total, frames) {
        job.problem(warning);
    }
    let (action, palette) = (action_frame(job, &first), palette::load(job));

    let (mut gatherer, mut directions) = (Gatherer::default(), Vec::new());
    for (offset, track) in tracks {
        let mut cels = Vec::new();
        for (at, frame) in track.iter().cycle().take(frames).enumerate() {
            job.spend_pixels(frame.size.area())?;
            let colors =
                palette.map(|palette| if cycle.is_some() { cycling::turned(palette, at) } else { palette });
            let picture = colors.and_then(|colors| paint(frame, &colors)).map(|image| gatherer.add(image));
            // Motion adds up, so the copies that a cycle makes must not repeat it.
            let motion = if at < stored { frame.motion } else { Shift::ZERO };
            cels.push(Cel { picture, size: frame.size, motion, is_action: action == Some(at) });
        }
        directions.push(Direction { offset, cels });
    }
    let directions: Vec<_> = order.iter().map(|&at| directions[at].clone()).collect();
    cels::sheet(job, gatherer, &directions, total)
}

fn whole_tracks<'a>(job: &Job<'_>, file: &File<'a>) -> Result<Vec<Track<'a>>, Diagnostic> {
    let track = |slot| {
        if slot > 0 && file.start(slot) == 0 {
            return Err(broken(format!("the FRM has several directions, but no direction {slot}")));
        }
        Ok((file.offset(slot), file.frames(slot, file.frame_count(), job.limits)?))
    };
    (0..if file.start(1) == 0 { 1 } else { DIRECTIONS }).map(track).collect()
}

fn sibling(path: &str, slot: usize) -> String {
    format!("{}.fr{slot}", without_extension(path))
}

/// The paths and bytes of FR1 to FR5, or nothing if there is one direction.
fn read_siblings<'a>(job: &mut Job<'a>) -> Option<Vec<(String, Cow<'a, [u8]>)>> {
    if job.options.directions == Some(NonZeroU16::MIN) {
        return Some(Vec::new());
    }
    let found: Vec<_> =
        (1..DIRECTIONS).map(|slot| job.source.find(&sibling(job.path, slot), job.limits)).collect();
    let name = |job: &Job<'_>, slot| quote(&job.source.display(&sibling(job.path, slot)));
    if found[0].is_none() {
        if found.iter().any(Option::is_some) {
            let message = format!("there is no {}, so the later directions are not read", name(job, 1));
            job.problem(Diagnostic::new(codes::ODD_FRM, message));
        }
        return Some(Vec::new());
    }
    let read = |(slot, path): (usize, Option<String>)| {
        let Some(path) = path else {
            let message = format!("cannot find {}, which holds direction {slot}", name(job, slot));
            job.problem(
                Diagnostic::new(codes::BROKEN_FRM, message).with_advice("keep all six files together"),
            );
            return None;
        };
        job.read(&path).map(|bytes| (path, bytes))
    };
    let files: Vec<_> = (1..).zip(found).map(read).collect();
    files.into_iter().collect()
}

fn split_tracks<'a>(
    job: &mut Job<'_>,
    first: &File<'a>,
    siblings: &'a [(String, Cow<'_, [u8]>)],
) -> Option<Vec<Track<'a>>> {
    let limits = job.limits;
    let track = |file: &File<'a>, slot| {
        // Some tools write every file's offset in the first slot.
        let offset = file.offset(if file.offset(slot) == Shift::ZERO { 0 } else { slot });
        file.frames(slot, first.frame_count(), limits).map(|frames| (offset, frames))
    };
    let mut tracks = vec![job.check(track(first, 0))];
    for (slot, (path, bytes)) in (1..).zip(siblings) {
        let read = File::open(bytes).and_then(|file| track(&file, slot));
        tracks.push(job.check(read.map_err(|problem| problem.in_file(job.source.display(path)))));
    }
    tracks.into_iter().collect()
}

/// The stored direction that each of the sheet's shows.
fn direction_order(job: &mut Job<'_>, stored: usize) -> Option<Vec<usize>> {
    match job.options.directions.map(NonZeroU16::get).filter(|_| stored > 1) {
        None | Some(6) => Some((0..stored).collect()),
        Some(1) => Some(vec![0]),
        Some(8) => Some(ON_SQUARE_MAP.into()),
        Some(count) => {
            let message = format!("the six directions of an FRM cannot be made into {count}");
            job.problem(Diagnostic::new(codes::INVALID_SHEET, message).with_advice("ask for 1, 6 or 8"));
            None
        }
    }
}

/// Files with no action store 0, so that frame is never marked.
fn action_frame(job: &mut Job<'_>, file: &File<'_>) -> Option<usize> {
    let action = file.action_frame();
    if action >= file.frame_count() {
        let message = format!("the action frame, {action}, is past the last frame and is not marked");
        job.problem(Diagnostic::new(codes::ODD_FRM, message));
    }
    (1..file.frame_count()).contains(&action).then_some(action.into())
}

fn paint(frame: &Stored<'_>, palette: &Palette) -> Option<Image> {
    let colors = frame.indices.iter().map(|&index| palette[usize::from(index)]);
    Image::from_bytes(frame.size, colors.flat_map(|color| [color.r, color.g, color.b, color.a]).collect())
}
