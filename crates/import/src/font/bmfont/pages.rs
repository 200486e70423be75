//! Reads a descriptor's images, and says where each glyph is on them.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_diagnostic::Diagnostic;
use sprigg_grid::{PageIndex, PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};
use sprigg_text::BitmapFontBuilder;

use super::descriptor::{Char, Descriptor};
use super::skin::Skin;
use crate::font::Job;
use crate::{codes, locate};

/// The pages, by the ids that the descriptor gives them.
pub(super) struct Pages {
    by_id: BTreeMap<u32, Placed>,
    pub(super) paths: Vec<Option<String>>,
}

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
        let mut has_images = !font.pages.is_empty();
        for page in font.pages.values() {
            let stated = font.page_size.filter(|_| files.len() == 1);
            match job.search(stated).run(&[], &locate::as_named(job.path, &page.file)) {
                Ok(path) => job.survey.add_copy(&path),
                Err(_) => has_images = false,
            }
        }
        let skin = if has_images { None } else { Skin::beside(job) };
        let (mut by_id, mut paths) = (BTreeMap::new(), Vec::new());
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
            let (path, problem, image) = if let Some(region) = skin.as_ref().and_then(|skin| skin.page(id)) {
                job.spend_pixels(region.size().area())?;
                (None, None, Some(region))
            } else {
                let (path, problem) =
                    job.search(stated).page(job.path, named, &namesakes, job.allows_missing());
                let image = path.as_ref().and_then(|path| job.picture(path));
                (path, problem, image)
            };
            job.has_pixels_left().then(|| paths.push(path))?;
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
                job.spend_pixels(size.area() * (layers.len() as u64 - 1))?;
                job.check(
                    job.limits.check_image(size.width, size.height.saturating_mul(layers.len() as u32)),
                )?;
            }
            let index = builder.add_page(image.map(|image| stack(font, image, &layers)));
            by_id.insert(id, Placed { index, size, layers });
        }
        Some(Self { by_id, paths })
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
        let Some(Placed { index, size, layers }) = self.by_id.get(&page) else {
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
