//! Decides which files a command may replace: unasked, only those that sprigg made and no tree holds.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use crate::input::shown;
use crate::{mark, tree};

/// More than the file of any picture that a command draws.
const MOST_BYTES: u64 = 1 << 31;

#[derive(clap::Args)]
pub(crate) struct Overwrite {
    /// Replace a file even if it is not from an earlier run
    #[arg(long)]
    force: bool,
    /// Whether each folder is in a tree, which may take a search of the tree to tell.
    #[arg(skip)]
    folders: RefCell<BTreeMap<PathBuf, bool>>,
}

impl Overwrite {
    /// Refuses to put a picture in the place of anything but one of sprigg's.
    pub(crate) fn check(&self, out: &Path) -> anyhow::Result<()> {
        self.check_outside_trees(out)?;
        self.check_unless(out, "a picture as sprigg wrote it", || is_marked(out))
    }

    /// Refuses to replace a tree's art. Whoever drew it, it is a source now.
    pub(crate) fn check_outside_trees(&self, out: &Path) -> anyhow::Result<()> {
        self.check_unless(out, "to be replaced unasked, since a graphics tree holds it", || {
            !self.is_in_tree(out)
        })
    }

    /// Whether removing a picture would lose nobody's work.
    pub(crate) fn is_disposable(&self, picture: &Path) -> bool {
        !self.is_in_tree(picture) && (!holds_something(picture) || is_marked(picture))
    }

    /// By the path as it is written, or with its links followed.
    fn is_in_tree(&self, file: &Path) -> bool {
        let (real, mut folders) = (file.canonicalize().ok(), self.folders.borrow_mut());
        let mut parents = [Some(file), real.as_deref()].into_iter().filter_map(|path| path?.parent());
        parents.any(|folder| *folders.entry(folder.into()).or_insert_with(|| tree::includes(folder)))
    }

    /// Refuses to replace a file that holds something, unless it `is_ours`, which `ours` puts in words.
    pub(crate) fn check_unless(
        &self,
        out: &Path,
        ours: &str,
        is_ours: impl FnOnce() -> bool,
    ) -> anyhow::Result<()> {
        ensure!(
            self.force || !holds_something(out) || is_ours(),
            "{} exists and is not {ours}; choose another `--out`, or replace it with `--force`",
            shown(out)
        );
        Ok(())
    }
}

fn holds_something(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
}

fn is_marked(picture: &Path) -> bool {
    mark::is_on(&start_of(picture, MOST_BYTES))
}

/// Up to `length` bytes of a regular file, or none if it cannot be read.
pub(crate) fn start_of(path: &Path, length: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    let is_read =
        path.is_file() && File::open(path).and_then(|file| file.take(length).read_to_end(&mut bytes)).is_ok();
    if is_read { bytes } else { Vec::new() }
}
