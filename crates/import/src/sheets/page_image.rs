//! The image of an atlas's page, and whether its frames fit it.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::{PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};
use sprigg_source::paths::from_top;

use super::{ImportedPage, Job};
use crate::codes;

/// An image that has been looked for, but not read.
pub(super) struct PageImage {
    pub(super) path: Option<String>,
    pub(super) stated_size: Option<PixelSize>,
    pub(super) is_premultiplied: bool,
}

/// The part of an atlas's file that a problem with its image points at.
pub(super) enum Blamed {
    Size,
    Frame(usize),
}

impl PageImage {
    /// Loads the image, and checks the frames' `rects` against its size. `broken` has the images that failed for
    /// earlier pages: a failure costs time but no pixels, so no limit would stop its being repeated.
    pub(super) fn load(
        &self,
        job: &mut Job<'_>,
        rects: &[PixelRect],
        broken: &mut BTreeSet<String>,
        blame: &mut dyn FnMut(Blamed, Diagnostic),
    ) -> (PixelSize, ImportedPage) {
        let decoded = self.path.as_ref().and_then(|path| {
            let identity = from_top(job.source.root(), path);
            if broken.contains(&identity) {
                return None;
            }
            let image = job.read(path).and_then(|bytes| job.decode(path, &bytes));
            broken.extend(image.is_none().then_some(identity));
            image
        });
        let (mut image, mut stored_in) = decoded.map_or((None, None), |(image, path)| (Some(image), path));
        // With no image, nothing shows whether the frames or the stated size are wrong.
        let least = self.stated_size.unwrap_or(PixelSize::new(1, 1));
        let size =
            image.as_ref().map_or_else(|| reach(rects.iter().copied().chain([least.into()])), Image::size);
        if let Err(exceeded) = job.limits.check_image(size.width, size.height) {
            blame(Blamed::Size, exceeded.into());
        }

        let page = self.path.as_ref().map_or("the page".into(), |path| quote(&job.source.display(path)));
        let stale = self.stated_size.filter(|&stated| stated != size);
        let stated =
            stale.map(|stated| format!(", though the export is of an image of {stated}")).unwrap_or_default();
        let strays = rects.iter().enumerate().filter(|(_, rect)| !size.contains(**rect));
        let all_fit = strays.clone().next().is_none();
        for (at, rect) in strays {
            let message = format!("{rect} does not fit on {page}, which is {size}{stated}");
            let advice = "export the image and this file again together";
            blame(Blamed::Frame(at), Diagnostic::new(codes::INVALID_SHEET, message).with_advice(advice));
        }
        if let Some((image, stated)) = image.as_ref().zip(stale).filter(|_| all_fit) {
            blame(Blamed::Size, resized(&page, image, stated));
        }
        if let Some(image) = image.as_mut().filter(|_| self.is_premultiplied) {
            image.map_pixels(Color::unpremultiply);
            stored_in = None;
        }
        (size, ImportedPage { path: stored_in, image })
    }
}

/// An image that was only padded or cropped still has its frames where the export says.
fn resized(name: &str, image: &Image, stated: PixelSize) -> Diagnostic {
    let size = image.size();
    let shown = image.visible_bounds(size.into()).unwrap_or_default();
    // A packer that scales a page may round its size either way.
    let slack = PixelSize::new(stated.width.saturating_add(1), stated.height.saturating_add(1));
    let (code, effect) = if slack.contains(shown) {
        (codes::STALE_SIZE, "")
    } else {
        (codes::RESIZED_IMAGE, ", so the frames may show the wrong parts of it")
    };
    Diagnostic::new(code, format!("{name} is {size}, but the export is of an image of {stated}{effect}"))
        .with_advice(
            "export the image and this file again together; or, if the frames are right, correct `size`",
        )
}

/// The smallest size that holds every rectangle.
pub(super) fn reach(rects: impl IntoIterator<Item = PixelRect>) -> PixelSize {
    rects.into_iter().fold(PixelSize::default(), |size, rect| {
        let [right, bottom] = [rect.right(), rect.bottom()].map(|end| u32::try_from(end).unwrap_or(u32::MAX));
        PixelSize::new(size.width.max(right), size.height.max(bottom))
    })
}

/// The problem of an atlas packed by outlines, whose frames' rectangles overlap.
pub(super) fn packed_by_polygons() -> Diagnostic {
    let message = "this atlas is packed by polygons, so this frame's rectangle takes in part of another";
    Diagnostic::new(codes::INVALID_SHEET, message)
        .with_advice("pack it by rectangles: in TexturePacker, set the algorithm to MaxRects")
}

/// The index of a rectangle that overlaps a different one, found by sweeping from left to right.
pub(super) fn first_overlap(rects: &[PixelRect]) -> Option<usize> {
    let (mut seen, mut edges) = (BTreeSet::new(), Vec::new());
    for (at, rect) in rects.iter().enumerate() {
        if !rect.size().is_empty() && seen.insert([rect.x, rect.y, rect.width, rect.height]) {
            edges.extend([(u64::from(rect.x), true, at), (rect.right(), false, at)]);
        }
    }
    edges.sort_unstable();
    // The top and bottom of each rectangle under the sweep. These never overlap.
    let mut open = BTreeMap::new();
    for (_, opens, at) in edges {
        let (top, bottom) = (u64::from(rects[at].y), rects[at].bottom());
        if !opens {
            open.remove(&top);
        } else if open.range(..bottom).next_back().is_some_and(|(_, &end)| end > top) {
            return Some(at);
        } else {
            open.insert(top, bottom);
        }
    }
    None
}
