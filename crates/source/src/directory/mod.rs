mod confine;
mod find;
mod scan;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use sprigg_diagnostic::Report;

use self::confine::Bounds;
use self::find::Spellings;
use crate::paths::folder_of;
use crate::source::starting;
use crate::{Limits, ReadError, Source};

/// The files beneath a folder on disk.
///
/// Reading stays inside that folder. A path or link that leads out gives [`ReadError::EscapesRoot`], whether or
/// not anything is there, unless you [`allow`](Self::allow) the folder that it leads to. The root itself may be
/// a link. This is no defence against hard links, or against a program that changes the folder while it is read.
///
/// ```
/// use sprigg_source::{Directory, Limits, ReadError, Source};
///
/// let source = Directory::new("mods/swamp").allow("art/common");
/// assert!(matches!(source.read("../../saves/1.png", &Limits::default()), Err(ReadError::EscapesRoot)));
/// assert!(matches!(source.read("../../art/common/1.png", &Limits::default()), Err(ReadError::NotFound)));
/// ```
///
/// A scan lists what is in a linked folder under the link's name, unless it has that folder under another name
/// already. It leaves out [litter](crate::is_litter), and reports whatever else it cannot take.
#[derive(Clone, Debug)]
pub struct Directory {
    given: PathBuf,
    absolute: PathBuf,
    names: Vec<String>,
    /// The other folders that may be reached, or `None` for any.
    allowed: Option<Vec<PathBuf>>,
    memo: Option<Arc<Memo>>,
}

/// What a directory that is [remembering](Directory::remembering) has seen.
#[derive(Debug, Default)]
struct Memo {
    bounds: OnceLock<Bounds>,
    spellings: ByFolder<Spellings>,
    files: ByFolder<Vec<String>>,
}

type ByFolder<T> = Mutex<BTreeMap<String, Arc<T>>>;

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
        Self { given, names: names.collect(), absolute, allowed: Some(Vec::new()), memo: None }
    }

    /// The [unconfined](Self::unconfined) folder of a file that is in no tree, and the file's path in that.
    pub fn around(file: impl AsRef<Path>) -> (Self, String) {
        let file = file.as_ref();
        let (folder, name) = file.parent().zip(file.file_name()).unwrap_or((file, "".as_ref()));
        (Self::new(folder).unconfined(), name.to_string_lossy().into_owned())
    }

    /// Lets paths and links reach this folder too, with all that is beneath it. A relative path starts from the
    /// working directory.
    #[must_use]
    pub fn allow(mut self, folder: impl AsRef<Path>) -> Self {
        if let Some(allowed) = &mut self.allowed {
            allowed.push(absolute(folder.as_ref()));
        }
        Self { memo: None, ..self }
    }

    /// Lets paths and links lead anywhere, as those of a file that is in no tree may.
    #[must_use]
    pub fn unconfined(self) -> Self {
        Self { allowed: None, memo: None, ..self }
    }

    /// Takes back whatever was allowed, so that all reading stays beneath the root.
    #[must_use]
    pub fn confined(self) -> Self {
        Self { allowed: Some(Vec::new()), memo: None, ..self }
    }

    /// A copy that lists each folder once and remembers it, so that many look-ups cost little more than one. It
    /// misses files that come or go later, so make one for each piece of work. Its clones share what it has seen.
    #[must_use]
    pub fn remembering(&self) -> Self {
        Self { memo: Some(Arc::default()), ..self.clone() }
    }

    /// Whether a path stays within the root and the allowed folders. Nothing need be there.
    pub fn admits(&self, path: &str) -> bool {
        !matches!(self.reach(path), Err(ReadError::EscapesRoot))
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
        match self.bounds()? {
            Some(bounds) => bounds.resolve(whole.strip_prefix(&self.absolute).unwrap_or(&whole)),
            None => Ok(whole),
        }
    }

    fn bounds(&self) -> Result<Option<Cow<'_, Bounds>>, ReadError> {
        let Some(allowed) = &self.allowed else { return Ok(None) };
        if let Some(known) = self.memo.as_ref().and_then(|memo| memo.bounds.get()) {
            return Ok(Some(Cow::Borrowed(known)));
        }
        let bounds = Bounds::new(&self.absolute, allowed)?;
        Ok(Some(match &self.memo {
            Some(memo) => Cow::Borrowed(memo.bounds.get_or_init(|| bounds)),
            None => Cow::Owned(bounds),
        }))
    }

    fn recall<T>(&self, kind: fn(&Memo) -> &ByFolder<T>, folder: &str, look: impl FnOnce() -> T) -> Arc<T> {
        let Some(memo) = &self.memo else { return Arc::new(look()) };
        let mut known = kind(memo).lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(folder.into()).or_insert_with(|| Arc::new(look())).clone()
    }

    fn files_in(&self, folder: &str, limits: &Limits) -> Arc<Vec<String>> {
        self.recall(|memo| &memo.files, folder, || scan::folder(self, folder, limits))
    }
}

impl<P: AsRef<Path>> From<P> for Directory {
    fn from(root: P) -> Self {
        Self::new(root)
    }
}

impl PartialEq for Directory {
    fn eq(&self, other: &Self) -> bool {
        (&self.given, &self.absolute, &self.allowed) == (&other.given, &other.absolute, &other.allowed)
    }
}

impl Eq for Directory {}

impl Source for Directory {
    fn list(&self, limits: &Limits, report: &mut Report) -> Vec<String> {
        scan::tree(self, limits, report)
    }

    fn list_folder(&self, folder: &str, limits: &Limits) -> Vec<String> {
        Arc::unwrap_or_clone(self.files_in(folder, limits))
    }

    fn list_starting(&self, start: &str, limits: &Limits) -> Vec<String> {
        starting(&self.files_in(folder_of(start), limits), start)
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
        match shown.display().to_string() {
            shown if shown.is_empty() => ".".into(),
            // Windows takes either slash, except in such a path, so reports can be the same on every system.
            shown if shown.starts_with(r"\\?\") => shown,
            shown => shown.replace(std::path::MAIN_SEPARATOR, "/"),
        }
    }

    fn find(&self, path: &str, _: &Limits) -> Option<String> {
        self.real_spelling(path)
    }

    fn for_one_load(&self) -> Option<Arc<dyn Source>> {
        self.memo.is_none().then(|| Arc::new(self.remembering()) as _)
    }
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
