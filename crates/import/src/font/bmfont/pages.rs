//! Reads a descriptor's images, and says where each glyph is on them.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_diagnostic::Diagnostic;
use sprigg_grid::{PageIndex, PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};
use sprigg_source::LimitExceeded;
use sprigg_text::BitmapFontBuilder;

use super::descriptor::{Char, Descriptor};
use crate::font::Job;
use crate::picture::Survey;
use crate::{codes, locate};

/// The pages, by the ids that the descriptor gives them.
pub(super) struct Pages(BTreeMap<u32, Placed>);

struct Placed {
    index: PageIndex,
    /// Of its file, if that was read.
    size: Option<PixelSize>,
    /// The channels that glyphs are read from. Their pictures are stacked in this order, so that a
    /// packed page is still one page.
    layers: Vec<Option<usize>>,
}

impl Pages {
    pub(super) fn read(
        job: &mut Job<'_>,
        font: &Descriptor,
        builder: &mut BitmapFontBuilder,
    ) -> Option<Self> {
        let drawn = font.glyphs.values().filter(|glyph| !glyph.rect.size().is_empty());
        let used: BTreeSet<_> = drawn.map(|glyph| (glyph.page, font.channels.pick(glyph.channel))).collect();
        let mut files: Vec<_> = font.pages.iter().map(|(&id, page)| (id, Some(page))).collect();
        if files.is_empty() && !used.is_empty() {
            files.push((0, None));
        }
        check_declared(job, font)?;
        let (mut pages, mut pixels) = (BTreeMap::new(), 0);
        for &(id, page) in &files {
            let named = page.map(|page| &*page.file).filter(|file| !file.trim().is_empty());
            // Exporters crop the pages of a font that has several, so the size is sure only for an only one.
            let (stated, namesakes) = if files.len() == 1 {
                (font.page_size, locate::namesakes(job.path))
            } else {
                (None, Vec::new())
            };
            let place =
                |problem| page.into_iter().fold(problem, |problem, page| font.locate(problem, &page.place));
            let (path, problem) =
                job.search(stated).page(job.path, named, &namesakes, job.options.allow_missing_images);
            let image = job.read_page(path);
            let resized = stated.zip(image.as_ref().map(Image::size)).filter(|(stated, size)| stated != size);
            let resized = resized.map(|(stated, size)| {
                let message = format!("the page is {size}, but the font was made for one of {stated}");
                Diagnostic::new(codes::STALE_SIZE, message)
                    .with_advice("export the image and the descriptor again together")
            });
            problem.into_iter().chain(resized).for_each(|problem| job.problem(place(problem)));
            let mut layers: Vec<_> = used.range((id, None)..(id + 1, None)).map(|it| it.1).collect();
            if layers.is_empty() {
                layers.push(None);
            }
            let size = image.as_ref().map(Image::size);
            if let Some(size) = size {
                pixels += size.area() * layers.len() as u64;
                let most = job.limits.sheet_pixels;
                job.check(LimitExceeded::check(pixels, "pixels in one font", "sheet_pixels", most))?;
                job.check(
                    job.limits.check_image(size.width, size.height.saturating_mul(layers.len() as u32)),
                )?;
            }
            let index = builder.add_page(image.map(|image| stack(font, image, &layers)));
            pages.insert(id, Placed { index, size, layers });
        }
        Some(Self(pages))
    }

    /// Where a glyph's picture is, or `None` if it has none.
    pub(super) fn find(
        &self,
        job: &mut Job<'_>,
        font: &Descriptor,
        glyph: &Char,
    ) -> Option<(PageIndex, PixelRect)> {
        let Char { mut rect, page, ref place, .. } = *glyph;
        if rect.size().is_empty() {
            return None;
        }
        let Some(Placed { index, size, layers }) = self.0.get(&page) else {
            return job
                .check(Err(font.invalid(place, format!("no `page` has this glyph's page id, {page}"))));
        };
        let Some(size) = *size else { return Some((*index, rect)) };
        if !size.contains(rect) {
            let advice = "check that the image and the descriptor are from the same export";
            if !PixelRect::from(size).contains(rect.origin()) {
                let message = format!("this glyph is at {rect}, outside its page of {size}");
                return job.check(Err(font.invalid(place, message).with_advice(advice)));
            }
            let message =
                format!("this glyph is at {rect}, and is cut off at the edge of its page of {size}");
            job.problem(font.odd(place, message).with_advice(advice));
            rect.width = rect.width.min(size.width - rect.x);
            rect.height = rect.height.min(size.height - rect.y);
        }
        let layer = layers.iter().position(|&layer| layer == font.channels.pick(glyph.channel))?;
        rect.y += layer as u32 * size.height;
        Some((*index, rect))
    }
}

fn stack(font: &Descriptor, image: Image, layers: &[Option<usize>]) -> Image {
    if let [only] = layers {
        return font.channels.resolve(image, *only);
    }
    let PixelSize { width, height } = image.size();
    let mut page = Image::filled(PixelSize::new(width, height * layers.len() as u32), Color::CLEAR);
    for (index, &layer) in (0..).zip(layers) {
        page.paste(PixelPoint::new(0, index * height), &font.channels.resolve(image.clone(), layer));
    }
    page
}

/// Refuses pages that are too large together before any is decoded, if there are enough of them to be.
fn check_declared(job: &mut Job<'_>, font: &Descriptor) -> Option<()> {
    let (most, mut survey) = (job.limits.sheet_pixels, Survey::default());
    if (font.pages.len() as u64).saturating_mul(job.limits.image_pixels) > most {
        let named = font.pages.values().map(|page| locate::as_named(job.path, &page.file));
        named
            .filter_map(|paths| job.search(None).run(&paths, &[]).ok())
            .for_each(|path| survey.add_copy(&path));
    }
    job.check(LimitExceeded::check(
        survey.total(job.source, job.limits),
        "pixels in one font",
        "sheet_pixels",
        most,
    ))
}
