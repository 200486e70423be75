//! What a JSON export says of a page.

use std::collections::BTreeSet;

use sprigg_grid::PixelSize;

use super::entry::Entry;
use crate::json::{Node, Object};
use crate::locate;
use crate::sheets::page_image::{Blamed, PageImage, first_overlap, packed_by_polygons};
use crate::sheets::{ImportedPage, Job};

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
    image: PageImage,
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
        Page {
            fields: self.fields.clone(),
            image: PageImage { path, stated_size, is_premultiplied },
            entries,
        }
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
    /// As [`PageImage::load`].
    pub(super) fn load(self, job: &mut Job<'_>, broken: &mut BTreeSet<String>) -> (PixelSize, ImportedPage) {
        let Self { fields, image, entries } = self;
        let rects: Vec<_> = entries.iter().map(|entry| entry.picture.rect()).collect();
        let loaded = image.load(job, &rects, broken, &mut |blamed, problem| match blamed {
            Blamed::Size => fields.get("size").unwrap_or(&fields.node).report(problem),
            Blamed::Frame(at) => entries[at].place.report(problem),
        });
        if entries.iter().any(|entry| entry.is_polygon)
            && let Some(at) = first_overlap(&rects)
        {
            entries[at].place.report(packed_by_polygons());
        }
        loaded
    }
}
