//! Which files an asset is made of, outside a tree or in one.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, Severity};
use sprigg_import::{
    AssetKind, FontOptions, Formats, IMAGE_EXTENSIONS, ImportedFont, ImportedTileset, Importer, Missing,
};
use sprigg_source::paths::{from_top, has_extension};
use sprigg_source::{Limits, Source};

/// Reads the assets of one source.
pub(crate) struct Reader<S> {
    pub(crate) source: S,
    formats: Formats,
    limits: Limits,
    /// So that a tileset is read once for all its maps. They hold no pixels.
    tilesets: RefCell<HashMap<String, Option<Arc<ImportedTileset>>>>,
}

/// The files whose links have been followed, each by its whole path and with whether a link led to it.
pub(crate) type Followed = HashSet<(String, bool)>;

/// By its name alone, since an image is known to name no other file without being opened.
pub(crate) fn is_image(path: impl AsRef<Path>) -> bool {
    has_extension(path, IMAGE_EXTENSIONS)
}

impl<S: Source> Reader<S> {
    pub(crate) fn new(source: S, limits: &Limits) -> Self {
        Self { source, formats: Formats::new(), limits: limits.clone(), tilesets: RefCell::default() }
    }

    pub(crate) fn importer(&self) -> Importer<'_> {
        Importer::new(&self.formats, &self.source, &self.limits)
    }

    /// The files of any asset, its own first, and its warnings.
    pub(crate) fn files(
        &self,
        path: &str,
        kind: AssetKind,
        missing: Missing,
    ) -> Result<(Vec<String>, Report), Report> {
        let warnings = RefCell::new(Report::new());
        // A tileset with any fault is left for the map to read, so that its problems say where the map names it.
        let known = |path: &str| {
            let read = || {
                let mut read = self.importer().tileset(path).ok()?;
                read.images.iter_mut().for_each(|image| image.image = None);
                warnings.borrow_mut().extend(read.warnings.clone());
                Some(Arc::new(read))
            };
            self.tilesets.borrow_mut().entry(path.into()).or_insert_with(read).clone()
        };
        let read = self.importer().missing(missing).sharing(&known).read(path, Some(kind))?;
        Ok((read.files().to_vec(), warnings.take().into_iter().chain(read.warnings().clone()).collect()))
    }

    /// With `widths`, `path` is an image. Either way it is the first of the font's files.
    pub(crate) fn font(
        &self,
        path: &str,
        widths: Option<&str>,
        mut options: FontOptions,
    ) -> Result<ImportedFont, Report> {
        options.image = widths.map(|_| path.into());
        let mut font = self.importer().font_options(&options).font(widths.unwrap_or(path))?;
        if widths.is_some() {
            font.files.reverse();
        }
        Ok(font)
    }

    /// Follows the properties of `files`, and those of whatever they lead to. Gives each file that needs others,
    /// with those others.
    pub(crate) fn follow_links(
        &self,
        files: &[String],
        followed: &mut Followed,
        warnings: &mut Report,
    ) -> Vec<(String, Vec<String>)> {
        let mut waiting: Vec<_> = files.iter().map(|path| (path.clone(), false)).collect();
        let mut found = Vec::new();
        while let Some((path, is_linked)) = waiting.pop() {
            if is_image(&path) || !followed.insert((from_top(self.source.root(), &path), is_linked)) {
                continue;
            }
            let needs = if is_linked {
                waiting.push((path.clone(), false));
                self.own_files(&path)
            } else {
                Ok(self.importer().links(&path))
            };
            // What is only named is never drawn, so its faults stop nothing.
            let (needs, problems) = needs.unwrap_or_else(|problems| (Vec::new(), problems));
            warnings.extend(problems.into_iter().map(|it: Diagnostic| it.with_severity(Severity::Warning)));
            waiting.extend(needs.iter().map(|need| (need.clone(), !is_linked)));
            found.extend((!needs.is_empty()).then_some((path, needs)));
        }
        found
    }

    /// The files of one that a property names. It may be of any format, or of none that sprigg reads.
    fn own_files(&self, path: &str) -> Result<(Vec<String>, Report), Report> {
        match self
            .importer()
            .format_of(path)
            .filter(|it| it.refusal().is_none())
            .map(sprigg_import::Format::kind)
        {
            Some(AssetKind::Sheet) => {
                Ok(self.files(path, AssetKind::Sheet, Missing::Anything).unwrap_or_default())
            }
            Some(kind) => self.files(path, kind, Missing::Anything),
            None => Ok(Default::default()),
        }
    }
}
