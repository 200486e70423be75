//! Looks for the files that documents name, and explains those that are not there.

use sprigg_diagnostic::{Diagnostic, did_you_mean, quote};
use sprigg_source::codes::FILE_NOT_FOUND;
use sprigg_source::{Limits, ReadError, Source, same_but_for_composition};

use sprigg_source::paths::{file_name, shortest};

use super::folder::Folder;
use crate::codes;

/// Each suggestion compares every file, and nobody reads this far down a report.
const MOST_SUGGESTIONS: usize = 200;

pub(super) struct Finder<'a> {
    source: &'a dyn Source,
    files: &'a [String],
    limits: &'a Limits,
    suggestions: usize,
}

/// What came of looking for a file. A wrongly cased path has both: a problem, and a file to go on with.
pub(super) struct Found {
    pub(super) path: Option<String>,
    pub(super) problem: Option<Diagnostic>,
}

/// A file that is wanted.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    /// What it is to the user, such as "texture".
    pub(super) noun: &'a str,
    /// The source's path.
    pub(super) path: &'a str,
    /// Where the path as written starts from.
    pub(super) folder: &'a Folder<'a>,
    /// The path as written, with any JSON escapes.
    pub(super) raw: &'a str,
}

impl<'a> Finder<'a> {
    pub(super) fn new(source: &'a dyn Source, files: &'a [String], limits: &'a Limits) -> Self {
        Self { source, files, limits, suggestions: 0 }
    }

    fn is_scanned(&self, path: &str) -> bool {
        self.files.binary_search_by(|file| file.as_str().cmp(path)).is_ok()
    }

    /// Whether a file was not found because its path leads out of the tree.
    fn escapes(&self, path: &str) -> bool {
        matches!(self.source.read(path, self.limits), Err(ReadError::EscapesRoot))
    }

    /// Finds a file that is simply opened, wherever it is.
    pub(super) fn any(&mut self, wanted: Wanted<'_>) -> Found {
        let real = match wanted.path {
            path if self.is_scanned(path) => Some(path.to_owned()),
            path if path.ends_with('/') => None,
            path => self.source.find(path, self.limits).map(|real| shortest(self.source.root(), &real)),
        };
        let problem = match &real {
            Some(real) if real == wanted.path => None,
            Some(real) if same_but_for_composition(real, wanted.path) => {
                let spelling = wanted.folder.express(real).unwrap_or_else(|| real.clone());
                let message = format!(
                    "the path of this {} differs from the file's only in how its accents are stored: composed with \
                     their letters, or as separate marks",
                    wanted.noun
                );
                let advice =
                    format!("type the file's name afresh to rename it, or write `{}`", escaped(&spelling));
                Some(Diagnostic::new(codes::WRONG_CASE, message).with_advice(advice))
            }
            Some(real) => {
                let spelling = wanted.folder.express(real).unwrap_or_else(|| real.clone());
                let message =
                    format!("the path of this {} differs from the file's in letter case", wanted.noun);
                let advice = format!("write {}, so that it loads on every system", quote(&spelling));
                Some(Diagnostic::new(codes::WRONG_CASE, message).with_advice(advice))
            }
            None if self.escapes(wanted.path) => {
                Some(ReadError::EscapesRoot.into_diagnostic(&self.source.display(wanted.path)))
            }
            None => {
                let message = format!(
                    "the {} {} does not exist",
                    wanted.noun,
                    quote(&self.source.display(wanted.path))
                );
                Some(Diagnostic::new(FILE_NOT_FOUND, message).with_advice(self.advise(wanted)))
            }
        };
        Found { path: real, problem }
    }

    /// Finds a file that the scan must have reached.
    pub(super) fn scanned(&mut self, wanted: Wanted<'_>) -> Found {
        let found = self.any(wanted);
        match &found.path {
            Some(path) if !self.is_scanned(path) => {
                let [file, root] = [path, ""].map(|path| quote(&self.source.display(path)));
                let message = format!("the {} {file} is not among the files beneath {root}", wanted.noun);
                let advice =
                    "load from a folder that holds it, and name it by its own path and not through a link";
                Found {
                    path: None,
                    problem: Some(Diagnostic::new(codes::OUTSIDE_ROOT, message).with_advice(advice)),
                }
            }
            _ => found,
        }
    }

    fn advise(&mut self, wanted: Wanted<'_>) -> String {
        // `art\tiles.png` is valid JSON, with a tab in it.
        if wanted.path.contains(char::is_control) && wanted.raw.contains('\\') && !wanted.raw.contains("\\u")
        {
            return format!(
                "a backslash starts an escape in JSON; write {}",
                quote(&wanted.raw.replace('\\', "/"))
            );
        }
        self.suggestions += 1;
        let meant = (self.suggestions <= MOST_SUGGESTIONS).then(|| self.likely_meant(wanted)).flatten();
        match meant {
            Some(path) => format!("did you mean {}?", quote(&path)),
            None => format!(
                "add the file, or mend the path, which starts from {}",
                quote(&self.source.display(&wanted.folder.path()))
            ),
        }
    }

    /// The file of that name in another folder, or else one with another extension or a similar name beside it.
    fn likely_meant(&self, wanted: Wanted<'_>) -> Option<String> {
        let path = wanted.path.trim_end_matches('/');
        let (folder, stem, extension) = split(path);
        let files = || self.files.iter().map(String::as_str);
        let namesakes = || files().filter(|file| file_name(file).eq_ignore_ascii_case(file_name(path)));
        let neighbors = || files().map(|file| (file, split(file))).filter(|(_, parts)| parts.0 == folder);
        let similar = || {
            let alike = || neighbors().filter(|(_, parts)| parts.2.eq_ignore_ascii_case(extension));
            let meant = did_you_mean(stem, alike().map(|(_, parts)| parts.1))?;
            alike().find(|(_, parts)| parts.1 == meant)
        };
        let renamed = || {
            neighbors()
                .find(|(_, parts)| parts.1.eq_ignore_ascii_case(stem) && role(parts.2) == role(extension))
        };
        let nearest_namesake = did_you_mean(path, namesakes()).into_iter().chain(namesakes());
        let mut candidates = nearest_namesake.chain(renamed().or_else(similar).map(|(file, _)| file));
        candidates.find_map(|file| wanted.folder.express(file))
    }
}

/// As JSON can write a path, with what is not ASCII made visible.
fn escaped(path: &str) -> String {
    let unit = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_graphic() || byte == b' ' => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    path.encode_utf16().map(unit).collect()
}

/// What an extension says that a file is for. An image and its definition often share a stem, as do the two
/// stages of a program, but one is never a slip for the other.
fn role(extension: &str) -> &'static str {
    match extension.to_ascii_lowercase().as_str() {
        "json" => "definition",
        "vert" | "vs" | "vsh" => "vertex",
        "frag" | "fs" | "fsh" => "fragment",
        _ => "other",
    }
}

/// A path's folder, stem and extension.
fn split(path: &str) -> (&str, &str, &str) {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (folder, stem, extension)
}
