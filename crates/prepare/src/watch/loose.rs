//! A plain folder of files in any formats, which is no tree.

use std::collections::BTreeSet;

use sprigg_diagnostic::{Diagnostic, Report, Severity};
use sprigg_import::{IMAGE_EXTENSIONS, Probe, SheetOptions};
use sprigg_source::LimitExceeded;
use sprigg_source::paths::has_extension;

use crate::Loader;
use crate::sources::contents::Contents;

impl Loader {
    /// Reads each of a plain folder's files that is in a known format, under its path. One that fails spoils no other.
    pub(super) fn read_loose_files(&self) -> (Contents, Report) {
        let (mut all, mut report) = (Contents::default(), Report::new());
        let mut paths = self.source.list(&self.limits, &mut report);
        paths.retain(|path| {
            !path.split('/').any(|name| name.starts_with('.')) && self.formats.named(path).is_some()
        });
        // An image comes after whatever may use it, and a world before its maps.
        paths.sort_by_key(|path| (has_extension(path, IMAGE_EXTENSIONS), !has_extension(path, &["world"])));
        let (mut used, mut pixels) = (BTreeSet::new(), 0);
        for path in &paths {
            // Most JSON and XML is no art, so only a file that is recognised can be wrong.
            let (file, is_vague) = (self.file(path), has_extension(path, &["json", "xml", "plist"]));
            let is_known = || {
                file.read().is_ok_and(|it| {
                    self.formats.iter().any(|format| format.recognizes(&Probe::new(path, &it)))
                })
            };
            let Some(kind) =
                self.kind_of(path).ok().filter(|_| !used.contains(path) && (!is_vague || is_known()))
            else {
                continue;
            };
            match self.read_file(path, path, kind, &SheetOptions::default()) {
                Ok((contents, warnings)) => {
                    let files = (contents.drafts.iter().map(|it| &it.asset.files))
                        .chain(contents.fonts.iter().map(|it| &it.files));
                    used.extend(files.chain(contents.worlds.iter().map(|it| &it.files)).flatten().cloned());
                    pixels += contents
                        .drafts
                        .iter()
                        .flat_map(|it| &it.pages)
                        .map(|page| page.size().area())
                        .sum::<u64>();
                    if let Err(exceeded) = LimitExceeded::check(
                        pixels,
                        "pixels in one load",
                        "total_pixels",
                        self.limits.total_pixels,
                    ) {
                        report.push(Diagnostic::from(exceeded).in_file(file.to_string()));
                        break;
                    }
                    report.extend(warnings);
                    all.images.extend(contents.images);
                    all.drafts.extend(contents.drafts);
                    all.maps.extend(contents.maps);
                    all.worlds.extend(contents.worlds);
                    all.fonts.extend(contents.fonts);
                }
                Err(problems) => report.extend(problems),
            }
        }
        (all, report.into_iter().map(|it| it.with_severity(Severity::Warning)).collect())
    }
}
