//! Reading font files: those that a tree lists, and loose ones.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_import::codes::{INVALID_FONT, NOT_A_FONT, ODD_FONT};
use sprigg_import::{FontOptions, FormatId, Probe};
use sprigg_manifest::{BatchImport, FontImport};
use sprigg_pack::{FontFace, FontModel, OutlineFont};
use sprigg_source::Directory;
use sprigg_text::{Font, TextError};

use super::imports;
use crate::fonts::{Usable, collect};
use crate::{AssetError, Loader, PreparedFont};

/// Reads one font that is in no tree, with the images that it names: a TrueType or OpenType file, a BMFont,
/// or the JSON widths of a two-bank font. Each call reads it afresh.
///
/// For other options or limits, or the warnings, use an [`Importer`](sprigg_import::Importer).
///
/// # Errors
/// If the file has mistakes, lacks an image or needs a Cargo feature that is off.
pub fn load_font(path: impl AsRef<Path>) -> Result<Font, AssetError> {
    let (folder, name) = Directory::around(path);
    Reader::new(&Loader::new(folder)).loose(&name, &name)?.0.font()
}

impl Loader {
    /// Reads one font of this tree's imports files, for a tool that describes it. So a missing image is only
    /// a warning, and leaves a font that can lay out text but not draw it.
    ///
    /// Gives `None` if `report` has gained an error.
    #[doc(hidden)]
    pub fn inspect_font(
        &self,
        entry: &BatchImport<'_, FontImport>,
        report: &mut Report,
    ) -> Option<PreparedFont> {
        let (font, problems) = Reader { allows_missing_images: true, ..Reader::new(self) }.entry(entry);
        report.extend(problems);
        font
    }
}

/// Reads the fonts of one load.
pub(crate) struct Reader<'a> {
    loader: &'a Loader,
    allows_missing_images: bool,
    /// So that a fallback which many fonts name is in memory once.
    files: Mutex<BTreeMap<String, Arc<[u8]>>>,
}

impl<'a> Reader<'a> {
    pub(crate) const fn new(loader: &'a Loader) -> Self {
        Self { loader, allows_missing_images: false, files: Mutex::new(BTreeMap::new()) }
    }

    /// A font that no imports file lists, and its warnings.
    pub(crate) fn loose(&self, id: &str, path: &str) -> Result<(PreparedFont, Report), Report> {
        if self.is_outline(path)? {
            Ok((self.outline(id, &[(path, 0)], false)?, Report::new()))
        } else {
            self.bitmap(id, path, &FontOptions::default())
        }
    }

    /// Its problems and warnings are tied to the entry.
    pub(crate) fn entry(&self, entry: &BatchImport<'_, FontImport>) -> (Option<PreparedFont>, Report) {
        match self.read(entry) {
            Ok((font, warnings)) => (
                Some(PreparedFont { document: entry.document.into(), ..font }),
                imports::locate(entry, warnings),
            ),
            Err(problems) => (None, imports::locate(entry, problems)),
        }
    }

    fn read(&self, entry: &BatchImport<'_, FontImport>) -> Result<(PreparedFont, Report), Report> {
        let (id, path, written) = (entry.id.as_str(), entry.path, entry.written);
        let mut options = FontOptions::default();
        options.allow_missing_images = self.allows_missing_images;
        if let Some(widths) = &written.widths {
            options.image = Some(path.into());
            let (mut font, warnings) = self.bitmap(id, entry.resolve(widths), &options)?;
            font.files.sort_by_key(|file| file != path);
            return Ok((font, warnings));
        }
        if !self.is_outline(path)? {
            let (font, mut warnings) = self.bitmap(id, path, &options)?;
            warnings.extend(unused_options(written));
            return Ok((font, warnings));
        }
        let font = if let Some(height) = written.ascii_height {
            self.ascii(id, path, height.get().into())?
        } else {
            let fallbacks = written.fallbacks.iter().map(|it| (entry.resolve(&it.path), it.face));
            let faces: Vec<_> = [(path, written.face)].into_iter().chain(fallbacks).collect();
            self.outline(id, &faces, written.last_resort)?
        };
        Ok((font, Report::new()))
    }

    fn bitmap(&self, id: &str, path: &str, options: &FontOptions) -> Result<(PreparedFont, Report), Report> {
        let read = self.loader.importer().font_options(options).font(path)?;
        if read.font.as_bitmap().is_none() {
            let message =
                format!("the format `{}` gave an outline font, which only its own file can be", read.format);
            return Err(Diagnostic::new(INVALID_FONT, message)
                .in_file(self.loader.source().display(path))
                .into());
        }
        let font = PreparedFont::new(id, Usable(Ok(read.font)), None);
        Ok((PreparedFont { files: read.files, format: Some(read.format), ..font }, read.warnings))
    }

    fn outline(&self, id: &str, faces: &[(&str, u32)], last_resort: bool) -> Result<PreparedFont, Report> {
        let main = faces[0].0;
        if !cfg!(feature = "shaping") {
            return Err(self.needs(main, "outline fonts", "shaping").into());
        }
        let (mut outline, mut files, mut problems) = (OutlineFont::new([]), Vec::new(), Report::new());
        outline.last_resort = last_resort;
        if faces.len() > OutlineFont::MAX_FACES {
            let (count, most) = (faces.len(), OutlineFont::MAX_FACES);
            let message = format!("this font has {count} faces with its fallbacks, but the most is {most}");
            return Err(Diagnostic::new(INVALID_FONT, message).into());
        }
        for &(path, index) in faces {
            match self.face(path, index) {
                Ok(face) => outline.faces.push(face),
                Err(problem) => problems.push(problem),
            }
            if !files.iter().any(|file| file == path) {
                files.push(path.to_owned());
            }
        }
        if problems.has_errors() {
            return Err(problems);
        }
        let font = PreparedFont::from_model(id, FontModel::Outline(outline));
        Ok(PreparedFont { files, format: Some(FormatId::OUTLINE), ..font.map_err(self.invalid(main))? })
    }

    /// Tries it alone, so that a problem can name its file.
    fn face(&self, path: &str, index: u32) -> Result<FontFace, Diagnostic> {
        let face = FontFace::new(self.file(path)?, index);
        collect(&OutlineFont::new([face.clone()])).map(|_| face).map_err(self.invalid(path))
    }

    #[cfg(feature = "ascii-font")]
    fn ascii(&self, id: &str, path: &str, height: f32) -> Result<PreparedFont, Diagnostic> {
        let font =
            sprigg_text::BitmapFont::bake_ascii(&self.file(path)?, height).map_err(self.invalid(path))?;
        let font = PreparedFont::new(id, Usable(Ok(font.into())), None);
        Ok(PreparedFont { files: vec![path.into()], format: Some(FormatId::OUTLINE), ..font })
    }

    #[cfg(not(feature = "ascii-font"))]
    fn ascii(&self, _: &str, path: &str, _: f32) -> Result<PreparedFont, Diagnostic> {
        Err(self.needs(path, "fonts with an `ascii_height`", "ascii-font"))
    }

    fn is_outline(&self, path: &str) -> Result<bool, Diagnostic> {
        Ok(self
            .loader
            .formats
            .of(&Probe::new(path, &self.file(path)?))
            .is_some_and(|it| it.id() == FormatId::OUTLINE))
    }

    fn file(&self, path: &str) -> Result<Arc<[u8]>, Diagnostic> {
        let mut files = self.files.lock();
        if !files.contains_key(path) {
            files.insert(path.into(), self.loader.file(path).read()?.into());
        }
        Ok(files[path].clone())
    }

    fn invalid(&self, path: &str) -> impl FnOnce(TextError) -> Diagnostic {
        move |error| {
            Diagnostic::new(INVALID_FONT, error.to_string()).in_file(self.loader.source().display(path))
        }
    }

    fn needs(&self, path: &str, what: &str, feature: &str) -> Diagnostic {
        Diagnostic::new(NOT_A_FONT, format!("this build does not read {what}"))
            .with_advice(sprigg_diagnostic::turn_on(feature))
            .in_file(self.loader.source().display(path))
    }
}

/// Warns of each option of outline fonts that a bitmap font's entry sets.
fn unused_options(written: &FontImport) -> impl Iterator<Item = Diagnostic> {
    let options = [
        ("face", written.face != 0),
        ("fallbacks", !written.fallbacks.is_empty()),
        ("last_resort", !written.last_resort),
        ("ascii_height", written.ascii_height.is_some()),
    ];
    options.into_iter().filter(|&(_, is_set)| is_set).map(|(key, _)| {
        Diagnostic::new(ODD_FONT, format!("`{key}` is ignored, because this is a bitmap font"))
            .with_advice("remove it, or use a TrueType or OpenType font")
            .with_path(key)
    })
}
