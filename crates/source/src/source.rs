use std::borrow::Cow;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, Text};

use crate::paths::{folder_of, from_top, has_extension};
use crate::{Limits, ReadError, fold_name, same_but_for_composition};

/// A tree of files.
///
/// Paths are relative to the root, with forward slashes and no empty or `.` segment. One that leads above
/// the root starts with `..` segments; a source that has nothing there answers [`ReadError::NotFound`],
/// and one that will not look there [`ReadError::EscapesRoot`].
pub trait Source: Send + Sync {
    /// Scans afresh for every file beneath the root, in ascending byte order, leaving out
    /// [litter](crate::is_litter). What cannot be scanned goes in `report`.
    fn list(&self, limits: &Limits, report: &mut Report) -> Vec<String>;

    /// The files directly in one folder, in ascending byte order. The empty path is the root.
    ///
    /// Override this if it can be done without a whole [`list`](Self::list).
    fn list_folder(&self, folder: &str, limits: &Limits) -> Vec<String> {
        let mut files = self.list(limits, &mut Report::new());
        files.retain(|file| folder_of(file) == folder);
        files
    }

    /// The files of one folder whose paths start with this text, such as `hero/walk_`, in ascending byte order.
    ///
    /// Override this if it can be done without a whole [`list_folder`](Self::list_folder).
    fn list_starting(&self, start: &str, limits: &Limits) -> Vec<String> {
        starting(&self.list_folder(folder_of(start), limits), start)
    }

    /// The files of one folder that have this extension, in ascending byte order. A source that follows what is
    /// asked of it then knows that no other file there matters.
    fn list_ending(&self, folder: &str, extension: &str, limits: &Limits) -> Vec<String> {
        let mut files = self.list_folder(folder, limits);
        files.retain(|file| has_extension(file, &[extension]));
        files
    }

    /// Reads a whole file.
    ///
    /// # Errors
    ///
    /// If the file is missing, unreadable or over [`Limits::file_bytes`].
    fn read(&self, path: &str, limits: &Limits) -> Result<Cow<'_, [u8]>, ReadError>;

    /// The names of the folders that lead to the root, outermost first and ending with its own. A format
    /// whose paths start from a folder of a certain name looks for that folder here too.
    fn root(&self) -> &[String];

    /// How a path is shown to the user. The empty path is the root.
    fn display(&self, path: &str) -> String {
        from_top(self.root(), path)
    }

    /// The real spelling of the file at `path`, ignoring letter case and the composition of accents unless
    /// there is an exact match.
    ///
    /// Override this if there are files that can be read but are not listed.
    fn find(&self, path: &str, limits: &Limits) -> Option<String> {
        let files = self.list(limits, &mut Report::new());
        let folded = fold_name(path);
        closest(files.iter().filter(|file| fold_name(file) == folded), path)
    }

    /// A stand-in for the length of one load, which may remember what its folders hold so that look-ups are quick.
    /// With `None`, the load uses this source itself.
    fn for_one_load(&self) -> Option<Arc<dyn Source>> {
        None
    }
}

// As a method of the trait, this would put every decoder's tables in games that never read text.
impl dyn Source + '_ {
    /// Reads a file and decodes it as text, named as the user knows it.
    ///
    /// # Errors
    ///
    /// If the file cannot be [read](Source::read), or is neither UTF-8 nor UTF-16.
    pub fn read_text(&self, path: &str, limits: &Limits) -> Result<Text, Diagnostic> {
        let name = self.display(path);
        let bytes = self.read(path, limits).map_err(|error| error.into_diagnostic(&name))?;
        Text::decode(name, &bytes)
    }
}

pub(crate) fn starting(sorted: &[String], start: &str) -> Vec<String> {
    let later = &sorted[sorted.partition_point(|file| file.as_str() < start)..];
    later.iter().take_while(|file| file.starts_with(start)).cloned().collect()
}

/// Chooses among files whose paths fold as `path` does.
pub(crate) fn closest<'a>(spellings: impl Iterator<Item = &'a String>, path: &str) -> Option<String> {
    spellings.min_by_key(|file| (*file != path, !same_but_for_composition(file, path))).cloned()
}
