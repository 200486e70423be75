//! Steps that are all taken, or all undone.
//!
//! Everything is first written in the work folder, so each step is one rename. The edit has happened once the last
//! step has. Before that, this writer undoes the steps if one fails, and the next writer does if this one is killed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_source::Source;

use super::{Lock, STAND_INS, cannot_write, inside, missing_folders};
use crate::codes::CHANGED_MEANWHILE;
use crate::stage::Bytes;

const JOURNAL: &str = "journal";

/// What one file holds before and after. `None` is no file.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) path: String,
    pub(crate) old: Option<Bytes>,
    pub(crate) new: Option<Bytes>,
}

/// A step as it is stored: its path, whether there was a file, and the checksum of the new one.
type Record = (String, bool, Option<u32>);

pub(crate) struct Journal<'a> {
    lock: &'a Lock,
    /// The folders to make, each after its parent.
    folders: BTreeSet<String>,
    records: Vec<Record>,
}

impl<'a> Journal<'a> {
    /// Writes all that the steps need, and a stand-in for each of `stand_ins`. Nothing shows in the tree yet.
    pub(crate) fn prepare(
        lock: &'a Lock,
        steps: &[Step],
        stand_ins: &BTreeSet<String>,
    ) -> Result<Self, Diagnostic> {
        let mut journal = Self { lock, folders: BTreeSet::new(), records: Vec::new() };
        for path in stand_ins {
            let copy = || {
                let copy = inside(&lock.root, &format!("{STAND_INS}{path}"))?;
                copy.parent().map_or(Ok(()), fs::create_dir_all)?;
                write(&copy, &fs::read(lock.tree.path_of(path))?, None)
            };
            copy().map_err(|cause| journal.failure(path, &cause))?;
        }
        for step in steps {
            journal.add(step).map_err(|cause| journal.failure(&step.path, &cause))?;
        }
        let mut seen = BTreeSet::new();
        for step in steps.iter().filter(|step| seen.insert(&step.path)) {
            if fs::read(lock.tree.path_of(&step.path)).ok().as_deref() != step.old.as_deref() {
                let message = format!("{} has changed meanwhile", quote(&lock.tree.display(&step.path)));
                return Err(Diagnostic::new(CHANGED_MEANWHILE, message).with_advice("try again"));
            }
        }
        let begin = || {
            let text = serde_json::to_vec(&(&journal.folders, &journal.records))?;
            replace(lock, &lock.work().join(JOURNAL), &text)?;
            journal.folders.iter().try_for_each(|folder| fs::create_dir(inside(&lock.root, folder)?))
        };
        match begin() {
            Ok(()) => Ok(journal),
            Err(cause) => Err(journal.abandon("", &cause)),
        }
    }

    pub(crate) fn commit(self) -> Result<(), Diagnostic> {
        for (step, (path, ..)) in self.records.iter().enumerate() {
            self.take(step).map_err(|cause| self.abandon(path, &cause))?;
        }
        // If this fails, the next writer sees that every step was taken.
        let _ = fs::remove_file(self.lock.work().join(JOURNAL));
        Ok(())
    }

    pub(crate) fn take(&self, step: usize) -> io::Result<()> {
        let (path, _, checksum) = &self.records[step];
        let (file, new) = (inside(&self.lock.root, path)?, self.spare(step, "new"));
        if checksum.is_some() { fs::rename(new, file) } else { fs::rename(file, new) }
    }

    pub(super) fn is_pending(lock: &Lock) -> bool {
        lock.work().join(JOURNAL).symlink_metadata().is_ok_and(|found| found.is_file())
    }

    /// Undoes the steps of an edit that did not reach its last.
    pub(super) fn recover(lock: &'a Lock) -> io::Result<()> {
        if !Self::is_pending(lock) {
            return Ok(());
        }
        let file = lock.work().join(JOURNAL);
        let (folders, records) = serde_json::from_slice(&fs::read(&file)?).unwrap_or_default();
        let journal = Self { lock, folders, records };
        let mut steps = (0..journal.records.len()).rev().peekable();
        if steps.peek().is_some_and(|&last| !journal.is_taken(last)) {
            steps.filter(|&step| journal.is_taken(step)).try_for_each(|step| journal.undo(step))?;
            for folder in journal.folders.iter().rev() {
                // Someone may have put a file there since.
                let _ = inside(&lock.root, folder).and_then(fs::remove_dir);
            }
        }
        fs::remove_file(file)
    }

    fn add(&mut self, Step { path, old, new }: &Step) -> io::Result<()> {
        let (step, file) = (self.records.len(), inside(&self.lock.root, path)?);
        let permissions = file.metadata().ok().map(|found| found.permissions());
        for (bytes, role) in [(old, "old"), (new, "new")] {
            if let Some(bytes) = bytes {
                write(&self.spare(step, role), bytes, permissions.clone())?;
            }
        }
        let (tree, whole) = (&self.lock.tree, self.lock.tree.path_of(path));
        self.folders.extend(missing_folders(&whole).skip(1).filter_map(|folder| tree.relative(folder)));
        self.records.push((path.clone(), old.is_some(), new.as_deref().map(crc32fast::hash)));
        Ok(())
    }

    fn spare(&self, step: usize, role: &str) -> PathBuf {
        self.lock.work().join(format!("{step}.{role}"))
    }

    fn is_taken(&self, step: usize) -> bool {
        self.spare(step, "new").exists() != self.records[step].2.is_some()
    }

    /// May be repeated, since whoever undoes a step may be killed too.
    fn undo(&self, step: usize) -> io::Result<()> {
        let (path, had_old, checksum) = &self.records[step];
        let Ok(file) = inside(&self.lock.root, path) else { return Ok(()) };
        let (now, old) = (file.is_file().then(|| fs::read(&file)).transpose()?, self.spare(step, "old"));
        if now.as_deref().map(crc32fast::hash) != *checksum {
            // Someone has changed it since, and their work stays. But the stand-ins are about to go.
            let text =
                now.and_then(|bytes| String::from_utf8(bytes).ok()).filter(|it| it.contains(STAND_INS));
            text.map_or(Ok(()), |text| replace(self.lock, &file, text.replace(STAND_INS, "").as_bytes()))
        } else if old.exists() {
            fs::rename(old, file)
        } else if !had_old && now.is_some() {
            fs::remove_file(file)
        } else {
            Ok(())
        }
    }

    fn abandon(&self, path: &str, cause: &io::Error) -> Diagnostic {
        // The first failure is the one to report.
        let _ = Self::recover(self.lock);
        self.failure(path, cause)
    }

    fn failure(&self, path: &str, cause: &io::Error) -> Diagnostic {
        cannot_write(&self.lock.tree.display(path), cause)
    }
}

fn write(path: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
    file.sync_all()
}

fn replace(lock: &Lock, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = lock.work().join("draft");
    // A killed writer may have left one.
    let _ = fs::remove_file(&draft);
    write(&draft, bytes, None)?;
    fs::rename(draft, path)
}
