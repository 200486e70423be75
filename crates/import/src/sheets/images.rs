//! Plain images: one frame, a grid of them, or a numbered sequence of files.

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::{Pivot, PixelSize};
use sprigg_pixels::Image;
use sprigg_sheet::{Frame, Sheet, SheetBuilder};

use super::pages::Gatherer;
use super::{FormatId, Imported, ImportedPage, Job, SheetOption};
use crate::codes;
use sprigg_source::paths::{file_name, without_extension};

pub(crate) fn read(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    #[cfg(any(feature = "gif", feature = "png", feature = "webp"))]
    if !job.options.sequence && job.options.grid.is_none() && job.options.regions.is_empty() {
        let header = job.measure(job.path, bytes)?;
        if header.frames > 1 {
            job.takes(&[SheetOption::Grid, SheetOption::Sequence]);
            return super::animated::read(job, bytes, header);
        }
    }
    let (image, path) = job.decode(job.path, bytes)?;
    of_picture(job, image, path)
}

/// The sheet of a file that has been taken as one picture, which is stored at `path`.
pub(super) fn of_picture(job: &mut Job<'_>, image: Image, path: Option<String>) -> Option<Imported> {
    job.takes(&[SheetOption::Grid, SheetOption::Sequence]);
    let (mut builder, pages) = match (job.options.sequence, job.options.grid) {
        (true, Some(_)) => {
            job.problem(Diagnostic::new(
                codes::INVALID_SHEET,
                "an image cannot be both a sequence and a grid",
            ));
            return None;
        }
        (true, None) => sequence(job, image)?,
        (false, grid) => {
            let builder = match grid {
                Some(grid) => super::grid::cut(job, &image, grid)?,
                None => regions(job, image.size())?,
            };
            (builder, vec![ImportedPage { path, image: Some(image) }])
        }
    };
    builder.fill_durations(job.frame_duration());
    job.sheet(builder, pages)
}

/// With none, the whole image is one.
fn regions(job: &mut Job<'_>, image: PixelSize) -> Option<SheetBuilder> {
    job.takes(&[SheetOption::Regions]);
    let (whole, listed) = ([image.into()], &job.options.regions);
    job.check_frames(listed.len() as u64)?;
    for (at, region) in listed.iter().enumerate().filter(|(_, it)| !image.contains(**it)) {
        let problem =
            Diagnostic::new(codes::INVALID_SHEET, format!("{region} is not within an image of {image}"));
        job.problem(problem.with_path(format!("regions[{at}]")));
    }
    let regions = if listed.is_empty() { &whole[..] } else { listed };
    Some(Sheet::from_rects(image, regions.iter().copied(), Pivot::default()))
}

/// A manifest's sprite, which has been read already, on the image at `path`.
pub(crate) fn defined(job: &mut Job<'_>, (sheet, path): &(Sheet, String)) -> Option<Imported> {
    let bytes = job.read(path)?;
    let (image, path) = job.decode(path, &bytes)?;
    job.format = FormatId("manifest");
    job.sheet(sheet.to_builder(), [ImportedPage { path, image: Some(image) }])
}

fn sequence(job: &mut Job<'_>, named: Image) -> Option<(SheetBuilder, Vec<ImportedPage>)> {
    // A file system that ignores letter case opens the file under a name that it does not list.
    let path = job.source.find(job.path, job.limits).unwrap_or_else(|| job.path.into());
    let Some(pattern) = Numbered::parse(&path) else {
        let problem =
            Diagnostic::new(codes::INVALID_SHEET, "the name of a sequence's file must end in a number");
        job.problem(problem.with_advice("name the frames like `walk_0.png`, `walk_1.png`"));
        return None;
    };
    let siblings = job.source.list_starting(pattern.before, job.limits);
    let mut files: Vec<_> = siblings
        .iter()
        .filter_map(|path| Numbered::parse(path))
        .filter(|file| file.is_like(&pattern) && file.path != path)
        .collect();
    files.push(pattern);
    files.sort_by_key(|file| (file.number.len(), file.number));
    job.check_frames(files.len() as u64)?;
    if let Some(pair) = files.windows(2).find(|pair| pair[0].number == pair[1].number) {
        let message =
            format!("{} and {} have the same number", quote(pair[0].file_name()), quote(pair[1].file_name()));
        job.problem(Diagnostic::new(codes::INVALID_SHEET, message).with_advice("remove or rename one"));
        return None;
    }
    for file in &files {
        job.survey.add(file.path);
    }
    let (mut builder, mut gatherer, mut named) = (Sheet::builder(), Gatherer::default(), Some(named));
    for file in files {
        let image = match named.take_if(|_| file.path == path) {
            Some(image) => Some(image),
            None if job.has_pixels_left() => job.picture(file.path),
            None => return None,
        };
        // The job fails, but the other files may have problems of their own.
        let Some(image) = image else { continue };
        let mut frame = Frame::new(gatherer.add(image), Pivot::default());
        frame.name = Some(file.file_name().into());
        builder.add_frame(frame);
    }
    let pages = gatherer.finish(&mut builder);
    job.format = FormatId::IMAGE_SEQUENCE;
    Some((builder, pages))
}

/// A path such as `run/walk_007.png`, split around the last number of its file's name.
struct Numbered<'a> {
    path: &'a str,
    before: &'a str,
    /// Without leading zeros, so that length and then text give numerical order at any size.
    number: &'a str,
    after: &'a str,
}

impl<'a> Numbered<'a> {
    fn parse(path: &'a str) -> Option<Self> {
        let stem = without_extension(path);
        // Windows numbers a renamed set as `walk (1).png`.
        let numbered = stem.strip_suffix(')').unwrap_or(stem);
        let before = numbered.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let number = numbered[before.len()..].trim_start_matches('0');
        (before.len() < numbered.len()).then_some(Self {
            path,
            before,
            number,
            after: &path[numbered.len()..],
        })
    }

    fn is_like(&self, other: &Self) -> bool {
        self.before == other.before && self.after.eq_ignore_ascii_case(other.after)
    }

    fn file_name(&self) -> &'a str {
        file_name(self.path)
    }
}
