use std::borrow::Cow;
use std::fmt;
use std::path::{Component, Path};
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Text};
use sprigg_material::ShaderSource;
use sprigg_source::{Limits, Source, paths};

/// A file of a tree, not yet opened. Displays as the user knows it.
#[derive(Clone)]
pub struct SourceFile {
    #[doc(hidden)]
    pub source: Arc<dyn Source>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) path: String,
}

impl SourceFile {
    /// Its path from the tree's root, with forward slashes.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Reads it now.
    ///
    /// # Errors
    /// If it is gone, unreadable or over the loader's limits.
    pub fn read(&self) -> Result<Cow<'_, [u8]>, Diagnostic> {
        self.source.read(&self.path, &self.limits).map_err(|error| error.into_diagnostic(&self.to_string()))
    }

    /// Reads it now as text, in any encoding and with any line endings.
    ///
    /// # Errors
    /// If it cannot be read, or is not text.
    pub fn read_text(&self) -> Result<Text, Diagnostic> {
        self.source.read_text(&self.path, &self.limits)
    }

    /// Reads it now as shader code, such as an effect's.
    ///
    /// # Errors
    /// If it cannot be read, or is not text.
    pub fn read_shader(&self) -> Result<ShaderSource, Diagnostic> {
        self.read_text().map(|text| ShaderSource::new(text.name(), text.as_str()))
    }

    /// Reads and decodes it now as an image.
    ///
    /// # Errors
    /// If it cannot be read, or is not an image that this build decodes.
    #[cfg(feature = "sources")]
    pub fn read_image(&self) -> Result<sprigg_pixels::Image, Diagnostic> {
        sprigg_import::decode_image(&self.to_string(), &self.read()?, &self.limits)
    }

    /// Reads it now as an Aseprite file, and gives the colours of its palette.
    ///
    /// # Errors
    /// If it cannot be read, or is no such file.
    #[cfg(feature = "aseprite")]
    pub fn read_palette(&self) -> Result<Vec<sprigg_pixels::Color>, Diagnostic> {
        sprigg_import::read_aseprite_palette(&self.to_string(), &self.read()?, &self.limits)
    }
}

impl fmt::Display for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.source.display(&self.path))
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SourceFile").field(&self.to_string()).finish()
    }
}

/// One spelling for a path that a caller gives: from a source's `root`, or absolute.
pub fn full_path(root: &[String], path: &Path) -> String {
    let names = path.components().filter(|part| !matches!(part, Component::Prefix(_) | Component::RootDir));
    let names: Vec<_> = names.map(|part| part.as_os_str().to_string_lossy()).collect();
    paths::from_top(if path.has_root() { &[] } else { root }, &names.join("/"))
}
