//! Where a path leads. The system tells a watcher nothing when a folder above its own is moved, or a link on
//! the way is changed, so the watcher has to look.

use std::path::{Path, PathBuf};

use file_id::FileId;
#[cfg(any(unix, windows))]
use file_id::get_file_id;

#[cfg(not(any(unix, windows)))]
fn get_file_id(_: &Path) -> std::io::Result<FileId> {
    Err(std::io::ErrorKind::Unsupported.into())
}

#[derive(PartialEq, Eq)]
pub(super) struct Place {
    pub(super) real: PathBuf,
    /// The nearest folder at or above it that exists.
    pub(super) folder: PathBuf,
    identity: Option<FileId>,
}

impl Place {
    pub(super) fn of(path: &Path) -> Self {
        let real = match (path.canonicalize(), path.read_link()) {
            (Ok(real), _) => real,
            (_, Ok(target)) => real_path(&path.with_file_name("").join(target)),
            _ => real_path(path),
        };
        let folder = real.ancestors().find(|folder| folder.is_dir()).unwrap_or(&real).to_owned();
        Self { identity: get_file_id(&folder).ok(), real, folder }
    }

    pub(super) fn is_folder(&self) -> bool {
        self.real == self.folder
    }

    /// Whether its folder has gone, or another has taken the name.
    pub(super) fn is_replaced(&self) -> bool {
        get_file_id(&self.folder).ok() != self.identity
    }
}

/// Follows the links in as much of a path as exists.
pub(super) fn real_path(path: &Path) -> PathBuf {
    let follow = |start: &Path| {
        let mut real = start.canonicalize().ok()?;
        real.extend(path.strip_prefix(start).ok()?);
        Some(real)
    };
    path.ancestors().find_map(follow).unwrap_or_else(|| path.into())
}
