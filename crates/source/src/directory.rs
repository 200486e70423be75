use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use sprigg_diagnostic::{Diagnostic, Report, quote};

use crate::source::same_letters;
use crate::{LimitExceeded, Limits, ReadError, Source, codes, confine, is_litter};

/// The files beneath a folder on disk.
///
/// A scan follows links to files but not links to folders, and leaves out pipes, sockets, devices and
/// [litter](is_litter).
/// Unless it is [confined](Self::confined), a path may pass through a linked folder, or start with `..`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directory {
    given: PathBuf,
    absolute: PathBuf,
    names: Vec<String>,
    is_confined: bool,
}

impl Directory {
    /// The folder at `root`, which need not exist until it is scanned. A relative path is fixed now, against
    /// the working directory, but messages show it as it was given.
    pub fn new(root: impl AsRef<Path>) -> Self {
        let given: PathBuf = root.as_ref().components().filter(|part| *part != Component::CurDir).collect();
        let absolute = absolute(&given);
        let names = absolute.components().filter_map(|part| match part {
            Component::Normal(name) => Some(name.to_string_lossy().into_owned()),
            _ => None,
        });
        Self { given, names: names.collect(), absolute, is_confined: false }
    }

    /// Keeps all reading beneath the root, for files that you do not trust, such as a mod's.
    ///
    /// A path or link that leads out gives [`ReadError::EscapesRoot`], whether or not anything is there. Links
    /// that stay inside work as before, and so does a root that is itself a link. This is no defence against
    /// hard links, or against a program that changes the folder while it is read.
    ///
    /// ```
    /// use sprigg_source::{Directory, Limits, ReadError, Source};
    ///
    /// let source = Directory::new("mods/swamp").confined();
    /// assert!(matches!(source.read("../../saves/1.png", &Limits::default()), Err(ReadError::EscapesRoot)));
    /// ```
    #[must_use]
    pub const fn confined(mut self) -> Self {
        self.is_confined = true;
        self
    }

    /// Lets paths and links lead anywhere, as those of a file that is in no tree may.
    #[must_use]
    pub const fn unconfined(mut self) -> Self {
        self.is_confined = false;
        self
    }

    /// The absolute path on disk of one of this source's paths. The empty path is the root.
    pub fn path_of(&self, path: &str) -> PathBuf {
        follow(self.absolute.clone(), path)
    }

    /// This source's path for a file on disk, if that lies beneath the root and its name is Unicode.
    pub fn relative(&self, file: impl AsRef<Path>) -> Option<String> {
        let file = absolute(file.as_ref());
        let names = file.strip_prefix(&self.absolute).ok()?.iter().map(|name| name.to_str());
        Some(names.collect::<Option<Vec<_>>>()?.join("/"))
    }

    /// What to open for a path. All that this source asks of the disk goes through here.
    fn reach(&self, path: &str) -> Result<PathBuf, ReadError> {
        let whole = self.path_of(path);
        if !self.is_confined {
            return Ok(whole);
        }
        confine::resolve(
            &self.absolute,
            whole.strip_prefix(&self.absolute).map_err(|_| ReadError::EscapesRoot)?,
        )
    }

    fn entries(&self, folder: &str) -> io::Result<fs::ReadDir> {
        fs::read_dir(self.reach(folder).map_err(|error| match error {
            ReadError::NotFound => io::ErrorKind::NotFound.into(),
            ReadError::Io(error) => error,
            other => io::Error::other(other),
        })?)
    }

    /// A link that escapes is listed whatever it leads to, so that whoever wants it is told why not.
    fn is_listed(&self, link: &str) -> bool {
        self.reach(link).map_or_else(|error| matches!(error, ReadError::EscapesRoot), |real| real.is_file())
    }

    fn scan(&self, folder: &str, scan: &mut Scan, limits: &Limits, report: &mut Report) -> io::Result<()> {
        for entry in self.entries(folder)? {
            let entry = entry?;
            scan.seen += 1;
            if scan.seen > limits.files {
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
                report.push(warning.in_file(self.display(&path)));
                continue;
            }
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => scan.folders.push(path),
                Ok(kind) if kind.is_file() || self.is_listed(&path) => scan.files.push(path),
                // Also a file that went away during the scan, as an editor's temporary files do.
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether a file is known to have this very path without listing its folders, which for each of a
    /// folder's files in turn would take quadratic time.
    fn is_spelled_exactly(&self, path: &str) -> bool {
        let mut folder = String::new();
        let is_exact = |name: &str| {
            let is_exact = self.is_named_exactly(&folder, name);
            folder = child(&folder, name);
            is_exact
        };
        self.reach(path).is_ok_and(|real| real.is_file()) && path.split('/').all(is_exact)
    }

    /// For a name that is known to open.
    fn is_named_exactly(&self, folder: &str, name: &str) -> bool {
        let reach = |name: &str| self.reach(&child(folder, name)).ok();
        let mut others = [name.to_ascii_uppercase(), name.to_ascii_lowercase()].into_iter();
        let Some(other) = others.find(|other| other != name) else {
            return name.is_ascii() && !matches!(name, "" | ".");
        };
        if reach(&other).is_some_and(|real| !real.exists()) {
            return true;
        }
        // The file system may ignore case. These two give a name as it is stored.
        cfg!(any(windows, target_os = "macos"))
            && reach(name).and_then(|real| real.canonicalize().ok()).is_some_and(|real| real.ends_with(name))
    }

    /// The entries of `folder` that `name` could mean, the exact one first.
    fn spellings(&self, folder: &str, name: &str) -> Vec<String> {
        let path = child(folder, name);
        // A path may leave the root and come back, though the folders on that way cannot be listed.
        if self.is_confined && self.absolute.starts_with(self.path_of(&path)) {
            return vec![path];
        }
        let entries = self.entries(folder).into_iter().flatten().map_while(Result::ok);
        let mut names: Vec<String> = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|real| same_letters(real, name))
            .collect();
        names.sort_by_cached_key(|real| (real != name, real.clone()));
        // Not every name that opens is listed so: `..`, or an accent that the file system stores decomposed.
        if names.is_empty() && self.reach(&path).is_ok_and(|real| real.exists()) {
            names.push(name.to_owned());
        }
        names.iter().map(|real| child(folder, real)).collect()
    }
}

#[derive(Default)]
struct Scan {
    files: Vec<String>,
    folders: Vec<String>,
    seen: u64,
}

impl Source for Directory {
    fn list(&self, limits: &Limits, report: &mut Report) -> Vec<String> {
        let mut scan = Scan { folders: vec![String::new()], ..Scan::default() };
        let mut problems = Report::new();
        while let Some(folder) = scan.folders.pop() {
            match self.scan(&folder, &mut scan, limits, &mut problems) {
                Err(error) if error.kind() != io::ErrorKind::NotFound || folder.is_empty() => {
                    problems.push(unscannable(&self.display(&folder), &error));
                }
                _ => {}
            }
            if let Err(exceeded) = LimitExceeded::check(scan.seen, "files and folders", "files", limits.files)
            {
                problems.push(Diagnostic::from(exceeded).in_file(self.display("")));
                // Which files came first is up to the file system, so a part would differ from run to run.
                scan.files.clear();
                break;
            }
        }
        problems.sort();
        report.extend(problems);
        scan.files.sort_unstable();
        scan.files
    }

    fn list_folder(&self, folder: &str, limits: &Limits) -> Vec<String> {
        let mut scan = Scan::default();
        // A folder that cannot be read has nothing to offer, and reading its files says why.
        let _ = self.scan(folder, &mut scan, limits, &mut Report::new());
        scan.files.sort_unstable();
        scan.files
    }

    fn read(&self, path: &str, limits: &Limits) -> Result<Cow<'_, [u8]>, ReadError> {
        let path = self.reach(path)?;
        // Ask before opening: opening a pipe waits for a writer.
        let metadata = fs::metadata(&path)?;
        if !metadata.is_file() {
            return Err(ReadError::NotAFile);
        }
        limits.check_file(metadata.len())?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(metadata.len() as usize).map_err(io::Error::from)?;
        // The file may grow while it is read.
        File::open(&path)?.take(limits.file_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
        limits.check_file(bytes.len() as u64)?;
        Ok(Cow::Owned(bytes))
    }

    fn root(&self) -> &[String] {
        &self.names
    }

    fn display(&self, path: &str) -> String {
        let shown = follow(self.given.clone(), path);
        if shown.as_os_str().is_empty() { ".".to_owned() } else { shown.display().to_string() }
    }

    fn find(&self, path: &str, _: &Limits) -> Option<String> {
        // Links that differ only in case could otherwise double the candidates at every segment.
        const MOST_CANDIDATES: usize = 8;
        if self.is_spelled_exactly(path) {
            return Some(path.into());
        }
        let mut candidates = vec![String::new()];
        for name in path.split('/') {
            let next = candidates.iter().flat_map(|folder| self.spellings(folder, name));
            candidates = next.take(MOST_CANDIDATES).collect();
        }
        candidates.into_iter().find(|candidate| self.reach(candidate).is_ok_and(|real| real.is_file()))
    }
}

fn unscannable(folder: &str, error: &io::Error) -> Diagnostic {
    let name = quote(folder);
    let (code, message) = match error.kind() {
        io::ErrorKind::NotFound => (codes::FILE_NOT_FOUND, format!("the folder {name} does not exist")),
        io::ErrorKind::NotADirectory => (codes::UNREADABLE_FILE, format!("{name} is not a folder")),
        _ => (codes::UNREADABLE_FILE, format!("cannot read the folder {name}: {error}")),
    };
    Diagnostic::new(code, message).in_file(folder)
}

fn child(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// Follows a source's path from `start` by its text, so that `..` undoes a name even if that is a link.
fn follow(mut start: PathBuf, path: &str) -> PathBuf {
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." if start.file_name().is_some() => drop(start.pop()),
            _ => start.push(segment),
        }
    }
    start
}

/// An absolute path with no `.` or `..` that keeps the names of links, so a link called `graphics` counts.
fn absolute(path: &Path) -> PathBuf {
    let whole = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let mut result = PathBuf::new();
    for part in whole.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => {
                // As in a shell command, this leads to the parent of a link's target.
                if result.is_symlink() {
                    result = fs::canonicalize(&result).unwrap_or(result);
                }
                result.pop();
            }
            _ => result.push(part),
        }
    }
    result
}
