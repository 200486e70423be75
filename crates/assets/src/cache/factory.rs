//! From a path to a sheet with its pixels, by extension.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, quote};
use sprigg_grid::Pivot;
use sprigg_pack::{Pack, Page};
use sprigg_pixels::Image;
use sprigg_sheet::{Sheet, SheetBuilder, SheetError};
use sprigg_source::{LimitExceeded, Limits, Source};

use super::{SpriteCache, codes};
use crate::internal::Cut;

/// What a [factory](SpriteCache::register) gives: a sheet, and an image for each of its pages.
#[derive(Clone, Debug)]
pub struct SheetImages {
    pub(super) sheet: Sheet,
    /// Shared, so that a pack need not copy its atlas for each sprite.
    pub(super) pages: Vec<Arc<Page>>,
    pub(super) warnings: Report,
}

impl SheetImages {
    /// Takes a sheet with its pages' images, in order and with straight alpha.
    ///
    /// # Errors
    /// If the images are not the number and size of its pages.
    pub fn new(sheet: Sheet, pages: impl IntoIterator<Item = Image>) -> Result<Self, Diagnostic> {
        Self::on_pages(sheet, pages.into_iter().map(|image| Arc::new(Page::whole(image))).collect())
    }

    pub(super) fn on_pages(sheet: Sheet, pages: Vec<Arc<Page>>) -> Result<Self, Diagnostic> {
        let wanted = sheet.pages();
        let message = if wanted.len() != pages.len() {
            format!("the sheet needs an image for each page: {}, not {}", wanted.len(), pages.len())
        } else if let Some(at) = (0..pages.len()).find(|&at| pages[at].size() != wanted[at]) {
            format!("page {at} of the sheet is {}, but its image is {}", wanted[at], pages[at].size())
        } else {
            return Ok(Self { sheet, pages, warnings: Report::new() });
        };
        Err(Diagnostic::new(codes::INVALID_SPRITE, message))
    }

    /// Like [`new`](Self::new), for a sheet that is not yet built.
    ///
    /// # Errors
    /// Also if it cannot be built.
    pub fn build(sheet: SheetBuilder, pages: impl IntoIterator<Item = Image>) -> Result<Self, Diagnostic> {
        Self::new(sheet.build().map_err(invalid)?, pages)
    }

    /// A whole image as one frame.
    ///
    /// # Errors
    /// If the image is empty, or the pivot is not finite.
    pub fn still(image: Image, pivot: impl Into<Pivot>) -> Result<Self, Diagnostic> {
        Self::build(Sheet::from_rects(image.size(), [image.size().into()], pivot), [image])
    }

    /// Sets what [`SpriteCache::warnings`] will give.
    #[must_use]
    pub fn with_warnings(self, warnings: Report) -> Self {
        Self { warnings, ..self }
    }

    /// Pictures may overlap on their page, so a small image can ask for any amount of atlas.
    pub(super) fn check(&self, trim: bool, limits: &Limits) -> Result<(), LimitExceeded> {
        let areas: HashSet<_> = self.sheet.pictures().iter().map(|&it| Cut::new(it, trim).source()).collect();
        let pixels = areas.iter().map(|area| area.logical_size().area()).fold(0, u64::saturating_add);
        LimitExceeded::check(pixels, "pixels in one sheet", "sheet_pixels", limits.sheet_pixels)
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
pub(super) fn invalid(error: SheetError) -> Diagnostic {
    Diagnostic::new(codes::INVALID_SPRITE, error.to_string())
}

type Factory = dyn Fn(&dyn Source, &str, &Limits) -> Result<SheetImages, Report> + Send + Sync;

#[derive(Default)]
pub(super) struct Factories {
    /// In lower case.
    by_extension: BTreeMap<String, Box<Factory>>,
    pub(super) packs: Vec<Arc<Pack>>,
    #[cfg(feature = "sources")]
    formats: crate::import::Formats,
}

impl SpriteCache {
    /// Makes `factory` read the files with an extension, in any letter case, in place of any earlier one.
    ///
    /// It is given the source, the path and the limits. A problem that names no file is put down to
    /// that path. Prototypes and remembered failures stay as they are.
    pub fn register(
        &mut self,
        extension: &str,
        factory: impl Fn(&dyn Source, &str, &Limits) -> Result<SheetImages, Report> + Send + Sync + 'static,
    ) {
        self.factories
            .by_extension
            .insert(extension.trim_start_matches('.').to_lowercase(), Box::new(factory));
    }

    /// The extensions that have a factory, in lower case and in order.
    pub fn extensions(&self) -> impl ExactSizeIterator<Item = &str> {
        self.factories.by_extension.keys().map(String::as_str)
    }
}

#[cfg(feature = "sources")]
impl SpriteCache {
    /// Reads files in these formats: each extension of a format of sheets is [registered](Self::register) afresh.
    #[must_use]
    pub fn formats(mut self, formats: &crate::import::Formats) -> Self {
        self.factories.formats = formats.clone();
        let sheets = formats.iter().filter(|it| it.kind() == crate::import::AssetKind::Sheet);
        for extension in
            sheets.filter(|it| it.refusal().is_none()).flat_map(crate::import::Format::extensions)
        {
            self.register_built_in(extension, sprigg_sheet::SheetOptions::default());
        }
        self
    }

    /// [Registers](Self::register) the cache's [formats](Self::formats) with your options, such as a pivot or a palette.
    pub fn register_built_in(&mut self, extension: &str, mut options: sprigg_sheet::SheetOptions) {
        options.allow_missing_images = false;
        let formats = self.factories.formats.clone();
        self.register(extension, move |source, path, limits| {
            let read =
                crate::import::Importer::new(&formats, source, limits).sheet_options(&options).sheet(path)?;
            let pages = read.pages.into_iter().filter_map(|page| page.image);
            Ok(SheetImages::new(read.sheet, pages)?.with_warnings(read.warnings))
        });
    }
}

impl Factories {
    pub(super) fn read(
        &self,
        source: &dyn Source,
        path: &str,
        limits: &Limits,
    ) -> Result<SheetImages, Report> {
        let locate = |problem: Diagnostic| match problem.file() {
            Some(_) => problem,
            None => problem.in_file(source.display(path)),
        };
        let read =
            if let Some(baked) = self.packs.iter().rev().find_map(|pack| super::packs::read(pack, path)) {
                baked.map_err(Report::from)
            } else {
                let real = (!path.is_ascii()).then(|| source.find(path, limits)).flatten();
                let real = real.filter(|real| sprigg_source::same_but_for_composition(real, path));
                self.find(path).map_err(locate)?(source, real.as_deref().unwrap_or(path), limits)
            };
        let mut read = read.map_err(|report| {
            let silent = Diagnostic::new(codes::INVALID_SPRITE, "the factory refused the file");
            let silent = (!report.has_errors()).then_some(silent);
            report.into_iter().chain(silent).map(locate).collect::<Report>()
        })?;
        read.check(true, limits).map_err(|exceeded| locate(exceeded.into()))?;
        read.warnings = read.warnings.into_iter().map(locate).collect();
        Ok(read)
    }

    fn find(&self, path: &str) -> Result<&Factory, Diagnostic> {
        let name = sprigg_source::paths::file_name(path);
        let Some((_, extension)) = name.rsplit_once('.').filter(|(_, end)| !end.is_empty()) else {
            return Err(Diagnostic::new(codes::NO_FACTORY, "the path has no extension")
                .with_advice("give the file's whole name: its extension chooses the factory"));
        };
        let extension = extension.to_lowercase();
        self.by_extension.get(&extension).map(|factory| &**factory).ok_or_else(|| {
            let message = format!("no factory is registered for the extension {}", quote(&extension));
            let problem = Diagnostic::new(codes::NO_FACTORY, message);
            #[cfg(feature = "sources")]
            if let Some(refusal) = self.formats.named(path).and_then(crate::import::Format::refusal) {
                return problem.with_advice(format!(
                    "{}: {}",
                    refusal.message(),
                    refusal.advice().unwrap_or_default()
                ));
            }
            let first = if matches!(&*extension, "fr1" | "fr2" | "fr3" | "fr4" | "fr5") {
                "load the `.fr0` file, which brings in the other five"
            } else if cfg!(feature = "sources") {
                "check the path"
            } else {
                "turn on the Cargo feature `sources`"
            };
            problem.with_advice(format!("{first}, or register a custom factory with `SpriteCache::register`"))
        })
    }
}
