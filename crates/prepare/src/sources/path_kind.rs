//! What a path on disk is, for whatever opens one.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use sprigg_diagnostic::Diagnostic;
use sprigg_import::{AssetKind, Formats, Probe};
use sprigg_manifest::{Imports, Index};
use sprigg_pack::Pack;
use sprigg_source::paths::has_extension;
use sprigg_source::{Directory, Limits, Source};

/// What lies at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    /// A folder.
    Tree,
    /// A baked pack.
    Pack,
    /// A tree's index.
    Index,
    /// A tree's imports file.
    Imports,
    /// A tree's definition document. A pipe is taken for one, since it can be read only once.
    Manifest,
    /// A file in one of the [`Formats`].
    Asset(AssetKind),
}

impl PathKind {
    /// Indexes and imports files go by name, as they do in a tree. The rest go by content.
    ///
    /// # Errors
    /// If the file cannot be read, or is in none of the formats or in one that is refused.
    pub fn of(path: &Path, formats: &Formats, limits: &Limits) -> Result<Self, Diagnostic> {
        const HINTS: [&str; 6] = ["namespace", "sprites", "tilesets", "programs", "materials", "manifests"];
        match path.file_name().and_then(|name| name.to_str()) {
            _ if path.is_dir() => return Ok(Self::Tree),
            _ if Self::is_pack(path) => return Ok(Self::Pack),
            Some(Index::FILE_NAME) => return Ok(Self::Index),
            Some(Imports::FILE_NAME) => return Ok(Self::Imports),
            _ if path.exists() && !path.is_file() => return Ok(Self::Manifest),
            _ => {}
        }
        let (source, name) = (Directory::new(path).unconfined(), path.to_string_lossy());
        let bytes = source.read("", limits).map_err(|cause| cause.into_diagnostic(&name))?;
        let file = Probe::new(&name, &bytes);
        let may_be_one = || file.has_key(&HINTS) || (file.is_json() && file.text().contains("asset_class"));
        if file.has_key(&["asset_class"]) || (may_be_one() && !formats.iter().any(|it| it.recognizes(&file)))
        {
            return Ok(Self::Manifest);
        }
        formats.kind_of(&file).map(Self::Asset).map_err(|problem| problem.in_file(&*name))
    }

    /// By its first bytes. Its name only decides who explains a file that is missing, or too damaged to recognise.
    pub fn is_pack(path: &Path) -> bool {
        let mut start = [0; Pack::MAGIC.len()];
        let is_read =
            path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
        (is_read && start == Pack::MAGIC) || (!path.is_dir() && has_extension(path, &[Pack::EXTENSION]))
    }
}

/// The root of the source for a path, and the file's name unless it stands for a tree. Nothing need be there.
pub(crate) fn locate(path: &Path) -> (Directory, Option<String>) {
    let (around, name) = Directory::around(path);
    match PathKind::of(path, &Formats::new(), &Limits::default()) {
        Ok(PathKind::Index | PathKind::Imports | PathKind::Manifest) => {
            // The path as it was given makes for shorter messages, but may start inside the tree.
            let tree = graphics_above(path).or_else(|| graphics_above(&around.path_of("")));
            (tree.map_or(around.confined(), Directory::new), None)
        }
        _ if path.is_dir() || (!path.exists() && path.extension().is_none()) => (Directory::new(path), None),
        _ => (around, Some(name)),
    }
}

fn graphics_above(path: &Path) -> Option<PathBuf> {
    path.ancestors().find(|folder| folder.ends_with("graphics")).map(PathBuf::from)
}
