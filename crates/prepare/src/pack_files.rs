//! A pack as a file on disk, and the files that a pack holds.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use sprigg_diagnostic::Report;
use sprigg_pack::{Deferred, Storage};
use sprigg_source::{Limits, Memory, ReadError, Source};

pub(crate) struct PackFile {
    file: Mutex<File>,
    size: u64,
}

impl PackFile {
    pub(crate) fn new(file: File) -> io::Result<Self> {
        Ok(Self { size: file.metadata()?.len(), file: Mutex::new(file) })
    }

    /// A small pack is read whole, so that nothing can happen to it later.
    pub(crate) fn open(path: &Path, limits: &Limits) -> Result<Arc<dyn Storage>, ReadError> {
        // Ask before opening: opening a pipe waits for a writer.
        if !fs::metadata(path)?.is_file() {
            return Err(ReadError::NotAFile);
        }
        let file = Self::new(File::open(path)?)?;
        if file.size > limits.resident_bytes.min(limits.pack_bytes) {
            return Ok(Arc::new(file));
        }
        Ok(Arc::new(file.read(0, file.size as usize)?.into_owned()))
    }
}

impl Storage for PackFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read(&self, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>> {
        let (mut file, mut bytes) = (self.file.lock(), Vec::new());
        bytes.try_reserve_exact(length)?;
        file.seek(SeekFrom::Start(offset))?;
        if file.by_ref().take(length as u64).read_to_end(&mut bytes)? < length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(bytes.into())
    }
}

pub(crate) struct PlainFiles {
    /// Has every path, with no bytes.
    names: Memory,
    files: BTreeMap<String, Deferred<Vec<u8>>>,
}

impl PlainFiles {
    pub(crate) fn new(root: &str, files: BTreeMap<String, Deferred<Vec<u8>>>) -> Self {
        let mut names = Memory::rooted_at(root);
        names.extend(files.keys().map(|path| (path, Vec::new())));
        Self { names, files }
    }
}

impl Source for PlainFiles {
    fn list(&self, limits: &Limits, report: &mut Report) -> Vec<String> {
        self.names.list(limits, report)
    }

    fn read(&self, path: &str, _: &Limits) -> Result<Cow<'_, [u8]>, ReadError> {
        let bytes = self.files.get(path).ok_or(ReadError::NotFound)?.read();
        Ok(match bytes.map_err(|problem| io::Error::other(problem.message().to_owned()))? {
            Cow::Borrowed(bytes) => bytes.into(),
            Cow::Owned(bytes) => bytes.into(),
        })
    }

    fn root(&self) -> &[String] {
        self.names.root()
    }

    fn display(&self, path: &str) -> String {
        self.names.display(path)
    }
}
