//! One writer at a time. The system frees the lock of a writer that is killed.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;
use sprigg_diagnostic::Diagnostic;
use sprigg_source::{Directory, Source};

use super::{Journal, WORK, cannot_write, missing_folders};

const LOCK: &str = "lock";

/// How often the folder may be taken from under a writer, by others that are finishing, before it has the lock.
const MOST_TRIES: u32 = 1000;

#[derive(Debug)]
pub(crate) struct Lock {
    pub(super) tree: Directory,
    /// With no link in it.
    pub(crate) root: PathBuf,
    /// The folders that were made for the tree to exist, deepest first.
    made: Vec<PathBuf>,
    held: Option<Handle>,
}

impl Lock {
    /// Waits for any other writer, and undoes what a killed one left half done.
    pub(crate) fn take(tree: &Directory) -> Result<Self, Diagnostic> {
        let take = || -> io::Result<Self> {
            let root = tree.path_of("");
            let made = missing_folders(&root).map(Path::to_owned).collect();
            let held = hold(&root.join(WORK))?;
            let lock = Self { tree: tree.clone(), root: root.canonicalize()?, made, held: Some(held) };
            Journal::recover(&lock)?;
            lock.clear()?;
            fs::write(lock.work().join(".gitignore"), "*\n")?;
            Ok(lock)
        };
        take().map_err(|cause| cannot_write(&tree.display(""), &cause))
    }

    pub(super) fn work(&self) -> PathBuf {
        self.root.join(WORK)
    }

    fn clear(&self) -> io::Result<()> {
        for entry in fs::read_dir(self.work())? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                fs::remove_dir_all(entry.path())?;
            } else if entry.file_name() != LOCK {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}

fn hold(work: &Path) -> io::Result<Handle> {
    let (path, mut tries) = (work.join(LOCK), 0);
    loop {
        if work.is_symlink() || path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other(format!("`{WORK}` in it is not sprigg's own; remove that")));
        }
        let open = || File::options().create(true).truncate(false).write(true).open(&path);
        match fs::create_dir_all(work).and_then(|()| open()) {
            Ok(file) => {
                file.lock()?;
                // The last holder deletes the file, and a lock on that one would keep nobody out.
                let held = Handle::from_file(file)?;
                if Handle::from_path(&path).is_ok_and(|current| current == held) {
                    return Ok(held);
                }
            }
            Err(cause)
                if tries < MOST_TRIES
                    && matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::AlreadyExists) =>
            {
                tries += 1;
            }
            // On Windows a deleted file may linger, and refuse to be opened, until its last handle is closed.
            Err(cause)
                if cfg!(windows) && tries < MOST_TRIES && cause.kind() == io::ErrorKind::PermissionDenied =>
            {
                tries += 1;
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
            Err(cause) => return Err(cause),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Work that could not be undone is left for the next writer. So is whatever cannot be deleted here.
        if !Journal::is_pending(self) && self.clear().is_ok() {
            let _ = fs::remove_file(self.work().join(LOCK));
            self.held = None;
            let _ = [&self.work()].into_iter().chain(&self.made).try_for_each(fs::remove_dir);
        }
    }
}
