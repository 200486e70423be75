use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use read_fonts::model::Blob;

#[cfg(feature = "system-fonts")]
use super::catalog::{Catalogs, Search};
use super::{Face, FontCollection};
use crate::TextError;

/// Several times the largest fonts in use.
const MAX_FILE_BYTES: u64 = 1 << 29;

/// Gathers the faces of a [`FontCollection`], in the order of the calls. A repeat is left out.
///
/// Only names, system families and automatic fonts, which need the feature `system-fonts`, look at what
/// is installed. Without them, text is laid out alike on every machine.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct FontCollectionBuilder {
    preferences: Vec<Preference>,
    omits_last_resort: bool,
    #[cfg(feature = "system-fonts")]
    search: Search,
}

#[derive(Clone, Debug)]
enum Preference {
    Bytes(Bytes, u32),
    File(PathBuf, u32),
    #[cfg(feature = "system-fonts")]
    Name(String),
    #[cfg(feature = "system-fonts")]
    SystemFamily(String),
}

#[derive(Clone)]
struct Bytes(Blob);

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.0.len())
    }
}

impl FontCollectionBuilder {
    /// Adds a face of a font file in memory. The index is 0 unless the file is a `.ttc` or `.otc`.
    pub fn bytes(mut self, bytes: impl AsRef<[u8]> + Send + Sync + 'static, index: u32) -> Self {
        self.preferences.push(Preference::Bytes(Bytes(Blob::Shared(Arc::new(bytes))), index));
        self
    }

    /// Adds a face of a font file. A file that does not exist is skipped.
    pub fn file(mut self, path: impl Into<PathBuf>, index: u32) -> Self {
        self.preferences.push(Preference::File(path.into(), index));
        self
    }

    /// Whether the embedded font of the feature `fallback-font` comes last, as it does by default.
    /// Lines are as tall as the tallest face's, so turn it off to keep a pixel font's own line height.
    pub const fn last_resort(mut self, on: bool) -> Self {
        self.omits_last_resort = !on;
        self
    }

    /// Reads the fonts.
    ///
    /// # Errors
    /// If a name is empty; if bytes or a file that exists are unreadable or corrupt, lack the face, have no
    /// outlines or do not map Unicode; or if there is no face at all, as can happen without a last resort.
    pub fn build(self) -> Result<FontCollection, TextError> {
        #[cfg(feature = "system-fonts")]
        let catalogs = Catalogs::new(&self.search);
        let mut faces = Vec::new();
        for preference in self.preferences {
            let face = match preference {
                Preference::Bytes(bytes, index) => Some(Face::new(bytes.0, index, None)?),
                Preference::File(path, index) => load(&path, index)?,
                #[cfg(feature = "system-fonts")]
                Preference::Name(name) => catalogs.named(not_empty(&name)?),
                #[cfg(feature = "system-fonts")]
                Preference::SystemFamily(name) => catalogs.system_family(not_empty(&name)?),
            };
            add(&mut faces, face);
        }
        #[cfg(feature = "system-fonts")]
        add(&mut faces, catalogs.automatic());
        #[cfg(feature = "fallback-font")]
        faces.extend((!self.omits_last_resort).then(Face::embedded));
        if faces.is_empty() {
            let off = if self.omits_last_resort { "the last resort" } else { "the feature `fallback-font`" };
            let problem = format!("none was found, and {off} is off");
            return Err(TextError::BadFont { path: None, problem });
        }
        Ok(FontCollection::new(faces))
    }
}

#[cfg(feature = "system-fonts")]
impl FontCollectionBuilder {
    /// Adds the application's font of this family or file name, or else the system's font of this family.
    /// ASCII case is ignored, and a name that is not found is skipped.
    ///
    /// Of a family's faces it prefers those that are not bold, then upright ones, then the weight nearest
    /// to 400, then the smallest path and index.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.preferences.push(Preference::Name(name.into()));
        self
    }

    /// As [`name`](Self::name), but looks only at the system's families.
    pub fn system_family(mut self, family: impl Into<String>) -> Self {
        self.preferences.push(Preference::SystemFamily(family.into()));
        self
    }

    /// Whether the preferences are followed by Arial, Segoe UI, Helvetica, Noto Sans, DejaVu Sans and
    /// Liberation Sans, wherever a face of theirs is found that is not bold. Off by default.
    pub const fn automatic(mut self, on: bool) -> Self {
        self.search.automatic = on;
        self
    }

    /// Replaces the directories of the application's fonts, which are by default just `assets`.
    pub fn application_directories(mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.search.application = Some(paths.into_iter().map(Into::into).collect());
        self
    }

    /// Replaces the [directories of the system's fonts](crate::system_font_directories).
    pub fn system_directories(mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.search.system = Some(paths.into_iter().map(Into::into).collect());
        self
    }
}

#[cfg(feature = "system-fonts")]
fn not_empty(name: &str) -> Result<&str, TextError> {
    if name.is_empty() { Err(TextError::option("font name", "it is empty")) } else { Ok(name) }
}

fn add(faces: &mut Vec<Face>, found: impl IntoIterator<Item = Face>) {
    for face in found {
        if !faces.iter().any(|known| known.index() == face.index() && *known.bytes == *face.bytes) {
            faces.push(face);
        }
    }
}

/// A face of a file, or `None` if there is no such file.
pub(super) fn load(path: &Path, index: u32) -> Result<Option<Face>, TextError> {
    let bad = |problem: String| TextError::BadFont { path: Some(path.into()), problem };
    match fs::metadata(path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Ok(file) if !file.is_file() => Err(bad("it is not a file".into())),
        Ok(file) if file.len() > MAX_FILE_BYTES => {
            Err(bad(format!("it has {} bytes, but the limit is {MAX_FILE_BYTES}", file.len())))
        }
        _ => {
            let bytes = fs::read(path).map_err(|error| bad(error.to_string()))?;
            Face::new(bytes.into(), index, Some(path)).map(Some)
        }
    }
}
