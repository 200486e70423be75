//! Listing the files beneath a folder, and saying what cannot be taken.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use sprigg_diagnostic::{Diagnostic, Report, quote};

use super::{Directory, child};
use crate::{LimitExceeded, Limits, ReadError, Source, codes, is_hidden, is_litter};

pub(super) fn tree(directory: &Directory, limits: &Limits, report: &mut Report) -> Vec<String> {
    let mut scan = Scan::new(directory, limits);
    // A folder is listed under its own name before any link's, and a link's before a later link's.
    scan.linked.insert(String::new());
    let mut trees = BTreeSet::<PathBuf>::new();
    while let Some(link) = scan.linked.pop_first() {
        let real = directory.path_of(&link).canonicalize().unwrap_or_default();
        if real.ancestors().any(|folder| trees.contains(folder)) {
            continue;
        }
        if let Err(exceeded) = scan.beneath(&link, &real, &trees) {
            scan.problems.push(Diagnostic::from(exceeded).in_file(directory.display("")));
            // Which files came first is up to the file system, so a part would differ from run to run.
            scan.files.clear();
            break;
        }
        trees.insert(real);
    }
    scan.problems.sort();
    report.extend(scan.problems);
    scan.files.sort_unstable();
    scan.files
}

pub(super) fn folder(directory: &Directory, folder: &str, limits: &Limits) -> Vec<String> {
    let mut scan = Scan::new(directory, limits);
    // A folder that cannot be read has nothing to offer, and reading its files says why.
    let _ = scan.within(folder);
    scan.files.sort_unstable();
    scan.files
}

struct Scan<'a> {
    directory: &'a Directory,
    limits: &'a Limits,
    files: Vec<String>,
    folders: Vec<String>,
    linked: BTreeSet<String>,
    problems: Report,
    seen: u64,
}

impl<'a> Scan<'a> {
    fn new(directory: &'a Directory, limits: &'a Limits) -> Self {
        let (files, folders, linked, problems) = Default::default();
        Self { directory, limits, files, folders, linked, problems, seen: 0 }
    }

    /// Scans `top`, which really is at `real`, except for the trees in it that are `done`.
    fn beneath(&mut self, top: &str, real: &Path, done: &BTreeSet<PathBuf>) -> Result<(), LimitExceeded> {
        self.folders.push(top.into());
        while let Some(folder) = self.folders.pop() {
            if done.contains(&real.join(folder[top.len()..].trim_start_matches('/'))) {
                continue;
            }
            match self.within(&folder) {
                Err(ReadError::NotFound) if !folder.is_empty() => {}
                Err(error) => self.problems.push(unscannable(&self.directory.display(&folder), &error)),
                Ok(()) => {}
            }
            LimitExceeded::check(self.seen, "files and folders", "files", self.limits.files)?;
        }
        Ok(())
    }

    fn within(&mut self, folder: &str) -> Result<(), ReadError> {
        for entry in fs::read_dir(self.directory.reach(folder)?)? {
            let entry = entry?;
            self.seen += 1;
            if self.seen > self.limits.files {
                break;
            }
            let name = entry.file_name();
            if is_litter(&name.to_string_lossy()) {
                continue;
            }
            let path = child(folder, &name.to_string_lossy());
            if name.to_str().is_none() {
                let message = "this is left out, as its name is not Unicode";
                let warning = Diagnostic::new(codes::NON_UNICODE_NAME, message).with_advice("rename it");
                self.problems.push(warning.in_file(self.directory.display(&path)));
                continue;
            }
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => self.folders.push(path),
                Ok(kind) if kind.is_file() => self.files.push(path),
                Ok(kind) if kind.is_symlink() => self.link(path, &entry.path()),
                Ok(_) => self.skip(&path, "it is not a regular file"),
                // It went away during the scan, as an editor's temporary files do.
                Err(_) => {}
            }
        }
        Ok(())
    }

    fn link(&mut self, path: String, on_disk: &Path) {
        let target = || quote(&on_disk.read_link().unwrap_or_default().to_string_lossy());
        match self.directory.reach(&path) {
            Ok(real) if real.is_file() => self.files.push(path),
            Ok(real) if real.is_dir() => _ = self.linked.insert(path),
            // It is listed whatever it leads to, so that whoever wants it is told why not.
            Err(error @ ReadError::EscapesRoot) => {
                if !is_hidden(&path) {
                    let problem = error.into_diagnostic(&self.directory.display(&path));
                    let advice =
                        format!("it is a link to {}; {}", target(), problem.advice().unwrap_or_default());
                    self.problems.push(problem.with_advice(advice));
                }
                self.files.push(path);
            }
            _ => self.skip(&path, &format!("it is a link to {}, where there is no file", target())),
        }
    }

    /// What is hidden belongs to other tools, unless an asset names it, and then reading it explains.
    fn skip(&mut self, path: &str, reason: &str) {
        if !is_hidden(path) {
            let warning = Diagnostic::new(codes::SKIPPED_FILE, format!("this is left out, as {reason}"));
            self.problems
                .push(warning.with_advice("mend it or remove it").in_file(self.directory.display(path)));
        }
    }
}

fn unscannable(folder: &str, error: &ReadError) -> Diagnostic {
    let name = quote(folder);
    let (code, message) = match error {
        ReadError::NotFound => (codes::FILE_NOT_FOUND, format!("the folder {name} does not exist")),
        ReadError::Io(error) if error.kind() == io::ErrorKind::NotADirectory => {
            (codes::UNREADABLE_FILE, format!("{name} is not a folder"))
        }
        _ => (codes::UNREADABLE_FILE, format!("cannot read the folder {name}: {error}")),
    };
    Diagnostic::new(code, message).in_file(folder)
}
