//! A page's image, and whether its frames fit it.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Image};

use super::entry::{self, Entry};
use super::node::{Node, Object};
use crate::sheets::{ImportedPage, Job};
use crate::{codes, locate};
use sprigg_source::paths::from_top;

/// What an export says of one page.
pub(super) struct Description<'a> {
    /// The export's own path.
    pub(super) export: &'a str,
    /// The object with `image` and `size`.
    pub(super) fields: &'a Object,
    /// Only then can an image named after the export be taken for this page's.
    pub(super) is_only_page: bool,
    /// Whether the file says so of all its pages.
    pub(super) is_premultiplied: bool,
}

/// A page whose image has been found, but not read.
pub(super) struct Page {
    fields: Object,
    path: Option<String>,
    stated_size: Option<PixelSize>,
    is_premultiplied: bool,
    entries: Vec<Entry>,
}

impl Description<'_> {
    /// Finds the image, and adds it to the job's survey.
    pub(super) fn locate(&self, job: &mut Job<'_>, entries: Vec<Entry>) -> Page {
        let place = self.fields.get("image");
        let named = place.and_then(Node::string).filter(|name| !name.trim().is_empty());
        let stated_size = self.stated_size();
        let namesakes = if self.is_only_page { locate::namesakes(self.export) } else { Vec::new() };
        let search = job.search(stated_size);
        let (path, problem) = search.page(self.export, named.as_deref(), &namesakes, job.allows_missing());
        if let Some(problem) = problem {
            place.unwrap_or(&self.fields.node).report(problem);
        }
        if let Some(path) = &path {
            job.survey.add_copy(path);
        }
        let is_premultiplied = premultiplied(self.fields).unwrap_or(self.is_premultiplied);
        Page { fields: self.fields.clone(), path, stated_size, is_premultiplied, entries }
    }

    /// The image has the last word, so a size that cannot be read is no problem.
    fn stated_size(&self) -> Option<PixelSize> {
        let size = self.fields.get("size").filter(|size| size.is_object())?.object()?;
        let read = |short, long| Some(size.get(short).or(size.get(long))?.as_number()?.round() as u32);
        Some(PixelSize::new(read("w", "width")?, read("h", "height")?)).filter(|size| !size.is_empty())
    }
}

/// What these fields say of premultiplied alpha, under any of the names that exporters give it.
pub(super) fn premultiplied(fields: &Object) -> Option<bool> {
    const NAMES: [&str; 5] =
        ["premultipliedalpha", "premultiplyalpha", "premultiplied", "premultiply", "pma"];
    let says_so = |member: &&Node| {
        member.key().is_some_and(|key| NAMES.contains(&&*key.replace(['_', '-'], "").to_ascii_lowercase()))
            && !member.is_null()
    };
    fields.members.iter().rfind(says_so)?.boolean()
}

impl Page {
    /// Loads the image, and checks the entries against its size. `broken` has the images that failed for
    /// earlier pages: a failure costs time but no pixels, so no limit would stop its being repeated.
    pub(super) fn load(self, job: &mut Job<'_>, broken: &mut BTreeSet<String>) -> (PixelSize, ImportedPage) {
        let Self { path, entries, .. } = &self;
        let decoded = path.as_ref().and_then(|path| {
            let identity = from_top(job.source.root(), path);
            if broken.contains(&identity) {
                return None;
            }
            let image = job.read(path).and_then(|bytes| job.decode(path, &bytes));
            broken.extend(image.is_none().then_some(identity));
            image
        });
        let (mut image, mut stored_in) = decoded.map_or((None, None), |(image, path)| (Some(image), path));
        let size = match &image {
            Some(image) => image.size(),
            None => self.size_without_image(job),
        };
        let stated = self.stated_size.filter(|&stated| stated != size);
        let stated = stated
            .map(|stated| format!(", though the export is of an image of {stated}"))
            .unwrap_or_default();
        for entry in entries.iter().filter(|entry| !size.contains(entry.picture.rect())) {
            let page = path.as_ref().map_or("the page".into(), |path| quote(&job.source.display(path)));
            let message = format!("{} does not fit on {page}, which is {size}{stated}", entry.picture.rect());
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
        if let Some(image) =
            image.as_ref().filter(|_| entries.iter().all(|it| size.contains(it.picture.rect())))
        {
            self.check_size(job, image);
        }
        if let Some(image) = image.as_mut().filter(|_| self.is_premultiplied) {
            image.map_pixels(Color::unpremultiply);
            stored_in = None;
        }
        (size, ImportedPage { path: stored_in, image })
    }

    /// An image that was only padded or cropped still has its frames where the export says.
    fn check_size(&self, job: &Job<'_>, image: &Image) {
        let size = image.size();
        let Some((stated, path)) = self.stated_size.filter(|&stated| stated != size).zip(self.path.as_ref())
        else {
            return;
        };
        let shown = image.visible_bounds(size.into()).unwrap_or_default();
        // A packer that scales a page may round its size either way.
        let slack = PixelSize::new(stated.width.saturating_add(1), stated.height.saturating_add(1));
        let (code, effect) = if slack.contains(shown) {
            (codes::STALE_SIZE, "")
        } else {
            (codes::RESIZED_IMAGE, ", so the frames may show the wrong parts of it")
        };
        let message = format!(
            "{} is {size}, but the export is of an image of {stated}{effect}",
            quote(&job.source.display(path))
        );
        let advice =
            "export the image and the JSON again together; or, if the frames are right, correct `size`";
        self.fields
            .get("size")
            .unwrap_or(&self.fields.node)
            .report(Diagnostic::new(code, message).with_advice(advice));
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
