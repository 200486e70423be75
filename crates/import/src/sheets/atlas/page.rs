//! A page's image, and whether its frames fit it.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::PixelSize;

use super::entry::{self, Entry};
use super::node::{Node, Object};
use crate::paths::from_top;
use crate::sheets::{ImportedPage, Job};
use crate::{codes, locate};

/// What an export says of one page.
pub(super) struct Description<'a> {
    /// The export's own path.
    pub(super) export: &'a str,
    /// The object with `image` and `size`.
    pub(super) fields: &'a Object,
    /// Only then can an image named after the export be taken for this page's.
    pub(super) is_only_page: bool,
}

/// A page whose image has been found, but not read.
pub(super) struct Page {
    fields: Object,
    path: Option<String>,
    entries: Vec<Entry>,
}

impl Description<'_> {
    /// Finds the image, and adds it to the job's survey.
    pub(super) fn locate(&self, job: &mut Job<'_>, entries: Vec<Entry>) -> Page {
        let path = self.find_image(job);
        if let Some(path) = &path {
            job.survey.add_copy(path);
        }
        Page { fields: self.fields.clone(), path, entries }
    }

    fn find_image(&self, job: &Job<'_>) -> Option<String> {
        let place = self.fields.get("image");
        let named = place.and_then(Node::string).filter(|name| !name.trim().is_empty());
        let mut paths = named.as_ref().map(|name| locate::as_named(self.export, name)).unwrap_or_default();
        if self.is_only_page {
            paths.extend(locate::namesakes(self.export));
        }
        let found = locate::first(job.source, &paths, job.limits);
        if found.is_none() {
            let code = if job.options.allow_missing_images {
                codes::MISSING_IMAGE
            } else {
                sprigg_source::codes::FILE_NOT_FOUND
            };
            let message = named
                .map_or("the export names no image, and none is named after it".into(), |name| {
                    format!("cannot find the image {}", quote(&name))
                });
            let advice = paths.first().map_or("name the page's file in `image`".into(), |path| {
                format!("put the image at {}, or correct `image`", quote(&job.source.display(path)))
            });
            place.unwrap_or(&self.fields.node).report(Diagnostic::new(code, message).with_advice(advice));
        }
        found
    }
}

impl Page {
    /// Loads the image, and checks the entries against its size. `broken` has the images that failed for
    /// earlier pages: a failure costs time but no pixels, so no limit would stop its being repeated.
    pub(super) fn load(self, job: &mut Job<'_>, broken: &mut BTreeSet<String>) -> (PixelSize, ImportedPage) {
        let Self { path, entries, .. } = &self;
        let image = path.as_ref().and_then(|path| {
            let identity = from_top(job.source, path);
            if broken.contains(&identity) {
                return None;
            }
            let image = job.read(path).and_then(|bytes| job.decode(path, &bytes));
            broken.extend(image.is_none().then_some(identity));
            image
        });
        let size = match &image {
            Some(image) => image.size(),
            None => self.size_without_image(job),
        };
        for entry in entries.iter().filter(|entry| !size.contains(entry.picture.rect())) {
            let page = path.as_ref().map_or("the page".into(), |path| quote(&job.source.display(path)));
            let message = format!("{} does not fit on {page}, which is {size}", entry.picture.rect());
            let advice = "export the image and the JSON again together";
            entry.place.report(Diagnostic::new(codes::INVALID_SHEET, message).with_advice(advice));
        }
        if entries.iter().any(|entry| entry.is_polygon)
            && let Some(entry) = first_overlap(entries)
        {
            let message =
                "this atlas is packed by polygons, so this frame's rectangle takes in part of another";
            let advice = "pack it by rectangles: in TexturePacker, set the algorithm to MaxRects";
            entry.place.report(Diagnostic::new(codes::INVALID_SHEET, message).with_advice(advice));
        }
        (size, ImportedPage { path: self.path, image })
    }

    /// The stated size, grown to hold the frames: with no image, nothing shows which of them is wrong.
    fn size_without_image(&self, job: &Job<'_>) -> PixelSize {
        let place = self.fields.get("size");
        let (width, height) = place.and_then(|node| node.object()?.sides(Node::rounded)).unwrap_or_default();
        let rects = self.entries.iter().map(|entry| entry.picture.rect());
        let size = entry::reach(rects.chain([PixelSize::new(width.max(1), height.max(1)).into()]));
        if let Err(exceeded) = job.limits.check_image(size.width, size.height) {
            place.unwrap_or(&self.fields.node).report(exceeded);
        }
        size
    }
}

/// A frame whose rectangle overlaps a different one, found by sweeping from left to right.
fn first_overlap(entries: &[Entry]) -> Option<&Entry> {
    let (mut seen, mut edges) = (BTreeSet::new(), Vec::new());
    for entry in entries {
        let rect = entry.picture.rect();
        if seen.insert([rect.x, rect.y, rect.width, rect.height]) {
            edges.extend([(u64::from(rect.x), true, entry), (rect.right(), false, entry)]);
        }
    }
    edges.sort_by_key(|&(x, opens, _)| (x, opens));
    // The top and bottom of each rectangle under the sweep. These never overlap.
    let mut open = BTreeMap::new();
    for (_, opens, entry) in edges {
        let (top, bottom) = (u64::from(entry.picture.rect().y), entry.picture.rect().bottom());
        if !opens {
            open.remove(&top);
        } else if open.range(..bottom).next_back().is_some_and(|(_, &end)| end > top) {
            return Some(entry);
        } else {
            open.insert(top, bottom);
        }
    }
    None
}
