use std::{fmt, io};

use sprigg_diagnostic::{Diagnostic, quote};

use crate::{LimitExceeded, codes};

/// Why a file could not be read. It does not name the file: [`into_diagnostic`](Self::into_diagnostic) does.
#[non_exhaustive]
pub enum ReadError {
    /// Nothing has that path.
    NotFound,
    /// The path leads to a folder, pipe, socket or device.
    NotAFile,
    /// The path, or a link in it, leads out of the root and the folders that are [allowed](crate::Directory::allow).
    EscapesRoot,
    /// The caller has asked for the file to be left out.
    Excluded,
    /// The file is over [`Limits::file_bytes`](crate::Limits::file_bytes).
    TooLarge(LimitExceeded),
    /// The system refused or failed.
    Io(io::Error),
}

impl ReadError {
    /// The problem, for the file that the user knows as `file`.
    pub fn into_diagnostic(self, file: &str) -> Diagnostic {
        let message = format!("cannot read {}: {self}", quote(file));
        let diagnostic = match self {
            Self::NotFound => Diagnostic::new(codes::FILE_NOT_FOUND, message),
            Self::NotAFile | Self::Io(_) => Diagnostic::new(codes::UNREADABLE_FILE, message),
            Self::EscapesRoot => Diagnostic::new(codes::ESCAPES_ROOT, message).with_advice(
                "use a copy inside the root, or allow its folder: pass `--allow DIR`, or in Rust call `Directory::allow`",
            ),
            Self::Excluded => Diagnostic::new(codes::EXCLUDED_FILE, message)
                .with_advice("stop excluding the file, or remove what needs it"),
            Self::TooLarge(exceeded) => exceeded.into(),
        };
        diagnostic.in_file(file)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound => f.write_str("it does not exist"),
            Self::NotAFile => f.write_str("it is not a regular file"),
            Self::EscapesRoot => f.write_str("it leads out of the root folder"),
            Self::Excluded => f.write_str("it is excluded"),
            Self::TooLarge(exceeded) => exceeded.fmt(f),
            Self::Io(error) => error.fmt(f),
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::NotFound } else { Self::Io(error) }
    }
}

impl From<LimitExceeded> for ReadError {
    fn from(exceeded: LimitExceeded) -> Self {
        Self::TooLarge(exceeded)
    }
}
