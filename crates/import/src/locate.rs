//! Finds the files that an export names, which were often named on another machine.

use percent_encoding::percent_decode_str;
use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::PixelSize;
use sprigg_source::paths::{beside, without_extension};
use sprigg_source::{Limits, ReadError, Source};

use crate::{IMAGE_EXTENSIONS, ImageHeader, Job, codes, measure_image};

/// Where the file that `export` calls `named` may be, best first. None comes from an absolute path.
pub(crate) fn as_named(export: &str, named: &str) -> Vec<String> {
    let moved =
        spellings(named).map(|name| beside(export, name.rsplit(['/', ':']).next().unwrap_or_default()));
    [at_path(export, named), moved.into()].concat()
}

/// Those that follow the whole of its path.
pub(crate) fn at_path(export: &str, named: &str) -> Vec<String> {
    // A colon belongs to a drive or a URL's scheme.
    let relative = spellings(named).into_iter().filter(|name| !name.starts_with('/') && !name.contains(':'));
    let mut paths: Vec<_> = relative.map(|name| beside(export, &name)).collect();
    paths.dedup();
    paths
}

/// As a path, and as a URL.
fn spellings(named: &str) -> [String; 2] {
    let as_url = percent_decode_str(named.split(['?', '#']).next().unwrap_or_default()).decode_utf8_lossy();
    [named.trim(), as_url.trim()].map(|name| name.replace('\\', "/"))
}

/// A search for a file that an export names.
pub(crate) struct Search<'a> {
    pub(crate) source: &'a dyn Source,
    pub(crate) limits: &'a Limits,
    /// The size that the export states for an image, which any that is not at its path must have.
    pub(crate) size: Option<PixelSize>,
}

impl<'a> Job<'a> {
    /// For an image that its export says is of this `size`.
    pub(crate) const fn search(&self, size: Option<PixelSize>) -> Search<'a> {
        Search { source: self.source, limits: self.limits, size }
    }
}

impl Search<'_> {
    /// The real spelling of the first of `exact` that exists, or else of the first of `others` that may be the
    /// same file. The error has words for one that was passed over, if any was.
    pub(crate) fn run(&self, exact: &[String], others: &[String]) -> Result<String, Option<String>> {
        let Self { source, limits, size } = *self;
        if let Some(path) =
            exact.iter().filter(|path| !path.is_empty()).find_map(|path| source.find(path, limits))
        {
            return Ok(path);
        }
        let mut passed_over = None;
        let others = others.iter().filter(|path| !path.is_empty() && !exact.contains(path));
        for path in others.filter_map(|path| source.find(path, limits)) {
            match size.and_then(|size| Some((size, self.header(&path)?))) {
                Some((size, found)) if ![found.size, found.stored_size].contains(&size) => {
                    let name = quote(&source.display(&path));
                    passed_over.get_or_insert(format!(
                        "{name} is {}, not {size}, so it is another image",
                        found.size
                    ));
                }
                _ => return Ok(path),
            }
        }
        // Reading one that a confined source refuses will explain.
        exact.first().filter(|path| escapes(source, path)).cloned().ok_or(passed_over)
    }

    fn header(&self, path: &str) -> Option<ImageHeader> {
        measure_image(path, &self.source.read(path, self.limits).ok()?, self.limits).ok()
    }

    /// Finds the image of a page, and gives what is to be reported of the search.
    ///
    /// `stand_ins` serve if the export names no image. If it names one, they serve only with a warning, and only
    /// if a stated size shows that the two were renamed together.
    pub(crate) fn page(
        &self,
        export: &str,
        named: Option<&str>,
        stand_ins: &[String],
        may_be_missing: bool,
    ) -> (Option<String>, Option<Diagnostic>) {
        let Some(name) = named else {
            let found = self.run(stand_ins, &[]).ok();
            let problem = found.is_none().then(|| self.missing(None, stand_ins, may_be_missing));
            return (found, problem);
        };
        let own = as_named(export, name);
        let passed_over = match self.run(&at_path(export, name), &own) {
            Ok(path) => return (Some(path), None),
            Err(passed_over) => passed_over,
        };
        match self.run(&[], if self.size.is_some() { stand_ins } else { &[] }) {
            Ok(path) => {
                let message = format!(
                    "the image {} is taken to be {}",
                    quote(name),
                    quote(&self.source.display(&path))
                );
                let warning = Diagnostic::new(codes::STALE_PATH, message);
                (Some(path), Some(warning.with_advice("if that is right, write its name here")))
            }
            Err(other) => {
                let problem = self.missing(named, &own, may_be_missing);
                (None, Some(passed_over.or(other).into_iter().fold(problem, Diagnostic::with_label)))
            }
        }
    }

    /// The problem of a page's image that is at none of `paths`.
    pub(crate) fn missing(&self, named: Option<&str>, paths: &[String], is_allowed: bool) -> Diagnostic {
        let code = if is_allowed { codes::MISSING_IMAGE } else { sprigg_source::codes::FILE_NOT_FOUND };
        let message = named.map_or("the file names no image, and none is named after it".into(), |name| {
            format!("cannot find the image {}", quote(name))
        });
        let advice = paths.first().map_or("name the page's image".into(), |path| {
            format!("put the image at {}, or correct its name", quote(&self.source.display(path)))
        });
        Diagnostic::new(code, message).with_advice(advice)
    }
}

/// Images named after the export: for `hero.aseprite.json`, `hero.aseprite.png` and then `hero.png`.
pub(crate) fn namesakes(export: &str) -> Vec<String> {
    let stem = without_extension(export);
    let stems = [stem, without_extension(stem)];
    IMAGE_EXTENSIONS.iter().flat_map(|extension| stems.map(|stem| format!("{stem}.{extension}"))).collect()
}

/// Whether a file was not found because the source is confined. Reading it then says so.
pub(crate) fn escapes(source: &dyn Source, path: &str) -> bool {
    matches!(source.read(path, &Limits::default()), Err(ReadError::EscapesRoot))
}
