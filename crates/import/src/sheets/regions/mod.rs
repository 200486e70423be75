//! What the atlases that are not JSON share. A reader lists each page's regions, and this makes the sheet.

mod region;
mod upright;

use std::collections::{BTreeSet, HashMap};

use sprigg_diagnostic::{Diagnostic, Span, Text};
use sprigg_grid::PixelSize;
use sprigg_sheet::{Frame, FrameIndex, PictureIndex, Sheet, SheetBuilder};

pub(super) use self::region::Region;
use super::page_image::{Blamed, PageImage, first_overlap, packed_by_polygons};
use super::pages::Gatherer;
pub(super) use super::series::numbered;
use super::{Imported, Job};
use crate::{codes, locate};

/// One image, and what lies on it.
#[derive(Default)]
pub(super) struct Page {
    pub(super) place: Span,
    pub(super) image: Option<String>,
    pub(super) size: Option<PixelSize>,
    pub(super) is_premultiplied: bool,
    pub(super) is_polygons: bool,
    pub(super) regions: Vec<Region>,
}

/// The problem of a value that cannot be read.
pub(super) fn malformed(text: &Text, place: &Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(codes::MALFORMED_ATLAS, message)
        .with_advice("export the atlas again, or mend this place")
        .at(text, place.clone())
}

/// A number that may have a fraction, and is small enough to add to others.
pub(super) fn number(word: &str) -> Option<f64> {
    word.trim().parse().ok().filter(|value: &f64| value.abs() < 1e9)
}

pub(super) fn sheet(job: &mut Job<'_>, text: &Text, pages: &[Page]) -> Option<Imported> {
    let regions = || pages.iter().flat_map(|page| &page.regions);
    job.check_frames(regions().count().max(pages.len()) as u64)?;
    if regions().next().is_none() && !job.report.has_errors() {
        job.problem(malformed(text, &(0..0), "the atlas has no frames"));
    }
    let images: Vec<_> = pages.iter().map(|page| page.locate(job, text, pages.len() == 1)).collect();

    let (mut builder, mut loaded, mut broken) = (Sheet::builder(), Vec::new(), BTreeSet::new());
    let (mut known, mut spares, mut on_spares) = (HashMap::new(), Gatherer::default(), Vec::new());
    for (page, image) in pages.iter().zip(images) {
        let (rects, mut problems) = (page.regions.iter().map(|it| it.rect).collect::<Vec<_>>(), Vec::new());
        let (size, mut image) = image.load(job, &rects, &mut broken, &mut |blamed, problem| {
            let place = if let Blamed::Frame(at) = blamed { &page.regions[at].place } else { &page.place };
            problems.push(problem.at(text, place.clone()));
        });
        let overlap = first_overlap(&rects).filter(|_| page.is_polygons);
        problems.extend(overlap.map(|at| packed_by_polygons().at(text, page.regions[at].place.clone())));
        job.problems(problems.into_iter().collect());
        job.has_pixels_left().then_some(())?;
        if job.report.has_errors() {
            continue;
        }

        let (index, is_mended) = (builder.add_page(size), upright::mend(&mut image, &page.regions));
        for region in &page.regions {
            let (picture, pivot) = region.on_canvas(index);
            let canvas = picture.logical_size();
            let fits = job.limits.check_image(canvas.width, canvas.height);
            job.check(fits.map_err(|it| Diagnostic::from(it).at(text, region.place.clone())))?;
            let at = FrameIndex(builder.frame_count() as u32);
            let picture = if region.rect.size().is_empty() || (region.is_mirrored() && !is_mended) {
                job.spend_pixels(canvas.area())?;
                on_spares.push(at);
                spares.add(upright::copy(&image, region, picture))
            } else {
                *known.entry(picture).or_insert_with(|| builder.add_picture(picture))
            };
            let mut frame = Frame::new(picture, pivot).with_duration(job.frame_duration());
            frame.name = Some(region.name.clone());
            builder.add_frame(frame);
        }
        loaded.push(image);
    }
    (!job.report.has_errors()).then_some(())?;
    for at in on_spares {
        let picture = &mut builder.frames_mut()[at.0 as usize].picture;
        *picture = PictureIndex(picture.0 + known.len() as u32);
    }
    loaded.extend(spares.finish(&mut builder));
    annotate(job, text, &mut builder, &regions().collect::<Vec<_>>());
    job.finish_sheet(builder, loaded, true)
}

impl Page {
    fn locate(&self, job: &mut Job<'_>, text: &Text, is_only_page: bool) -> PageImage {
        // People add regions by hand and leave the size, which the engines never check.
        let holds_all =
            |size: &PixelSize| !size.is_empty() && self.regions.iter().all(|it| size.contains(it.rect));
        let stated_size = self.size.filter(holds_all);
        let namesakes = if is_only_page { locate::namesakes(job.path) } else { Vec::new() };
        let named = self.image.as_deref().filter(|name| !name.trim().is_empty());
        let (path, problem) = job.search(stated_size).page(job.path, named, &namesakes, job.allows_missing());
        job.problems(problem.into_iter().map(|it| it.at(text, self.place.clone())).collect());
        if let Some(path) = &path {
            job.survey.add_copy(path);
        }
        PageImage { path, stated_size, is_premultiplied: self.is_premultiplied }
    }
}

/// Adds the clips and the nine-slices.
fn annotate(job: &mut Job<'_>, text: &Text, builder: &mut SheetBuilder, regions: &[&Region]) {
    for (at, region) in (0..).map(FrameIndex).zip(regions) {
        let is_last = at.0 as usize + 1 == regions.len();
        match region.slice(at, is_last) {
            Some(slice) => builder.add_slice(slice),
            None if region.borders.is_none() => {}
            None => job.problem(
                Diagnostic::new(codes::SKIPPED_PART, "this frame's borders overlap, so they are left out")
                    .with_advice("make them narrower")
                    .at(text, region.place.clone()),
            ),
        }
    }
    let steps =
        (0..).map(FrameIndex).zip(regions).filter_map(|(at, region)| Some((at, region.step.clone()?)));
    super::series::add_clips(job, builder, steps);
}
