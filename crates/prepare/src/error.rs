use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

use sprigg_diagnostic::{Diagnostic, Report, did_you_mean, quote, turn_on};
use sprigg_sheet::settings::SettingError;

/// Why an asset could not be loaded or found.
#[derive(Clone)]
#[non_exhaustive]
pub enum AssetError {
    /// The files have mistakes. The report has them all.
    Invalid(Report),
    /// Nothing of the kind asked for has that name.
    #[non_exhaustive]
    NotFound {
        /// What was asked for, such as `sprite`.
        kind: &'static str,
        /// The id or path asked for.
        name: String,
        /// A name that is close to it.
        suggestion: Option<String>,
    },
    /// The name belongs to something of another kind.
    #[non_exhaustive]
    WrongKind {
        /// The id asked for.
        name: String,
        /// What was asked for, such as `sprite`.
        wanted: &'static str,
        /// What it is.
        found: &'static str,
    },
    /// Several files match a path or a file name.
    #[non_exhaustive]
    Ambiguous {
        /// What was asked for.
        name: String,
        /// The files that match.
        matches: Vec<String>,
    },
    /// An image was cut up into atlas pages or taken by a font, and not kept whole.
    #[non_exhaustive]
    Consumed {
        /// Its path from its tree's root.
        path: String,
    },
    /// A font is there, but this build cannot use it.
    #[non_exhaustive]
    MissingFeature {
        /// Its id.
        name: String,
        /// The Cargo feature that it needs.
        feature: &'static str,
    },
    /// A pack could not be written.
    #[non_exhaustive]
    Write {
        /// Where it was to go.
        path: PathBuf,
        /// Why.
        cause: Arc<io::Error>,
    },
    /// The system would not start watching files.
    #[non_exhaustive]
    Watch {
        /// What was to be watched.
        path: PathBuf,
        /// Why.
        cause: Arc<io::Error>,
    },
    /// Earlier uploads went to another backend. Clear the assets first, or make new ones.
    OtherBackend,
    /// The backend refused something.
    #[cfg(feature = "render")]
    #[non_exhaustive]
    Upload {
        /// Its id or path.
        name: String,
        /// Why.
        cause: sprigg_render::RenderError,
    },
}

impl AssetError {
    #[doc(hidden)]
    pub fn not_found<'a>(kind: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known = Vec::from_iter(known);
        // Leaving out a namespace or a folder is the commonest slip, and too large an edit to guess.
        let ends_alike = |known: &&str| known.rsplit([':', '/']).next() == name.rsplit([':', '/']).next();
        let meant =
            did_you_mean(name, known.iter().copied()).or_else(|| known.iter().copied().find(ends_alike));
        Self::NotFound { kind, name: name.into(), suggestion: meant.map(String::from) }
    }

    #[doc(hidden)]
    pub fn wrong_kind(name: &str, wanted: &'static str, found: &'static str) -> Self {
        Self::WrongKind { name: name.into(), wanted, found }
    }

    #[doc(hidden)]
    pub fn ambiguous(name: &str, matches: Vec<String>) -> Self {
        Self::Ambiguous { name: name.into(), matches }
    }

    #[doc(hidden)]
    pub fn consumed(path: &str) -> Self {
        Self::Consumed { path: path.into() }
    }

    #[cfg(feature = "render")]
    #[doc(hidden)]
    pub fn upload(name: &str) -> impl FnOnce(sprigg_render::RenderError) -> Self {
        move |cause| Self::Upload { name: name.into(), cause }
    }
}

impl fmt::Display for AssetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(report) => report.fmt(f),
            Self::NotFound { kind, name, suggestion } => {
                write!(f, "there is no {kind} {}", quote(name))?;
                suggestion.iter().try_for_each(|meant| write!(f, "; did you mean {}?", quote(meant)))
            }
            Self::WrongKind { name, wanted, found } => {
                let [found, wanted] = [found, wanted]
                    .map(|noun| format!("{} {noun}", if noun.starts_with(['e', 'i']) { "an" } else { "a" }));
                write!(f, "{} is {found}, not {wanted}", quote(name))
            }
            Self::Ambiguous { name, matches } => {
                let matches: Vec<_> = matches.iter().map(|path| quote(path)).collect();
                write!(f, "{} could be any of {}; give more of its path", quote(name), matches.join(", "))
            }
            Self::Consumed { path } => write!(
                f,
                "{} was packed into atlas pages or a font; draw the asset that has it, or load with `Packing::keep_image`",
                quote(path)
            ),
            Self::MissingFeature { name, feature } => {
                write!(f, "this build cannot use {}; {}", quote(name), turn_on(feature))
            }
            Self::Write { path, cause } => {
                write!(f, "cannot write {}: {cause}", quote(&path.to_string_lossy()))
            }
            Self::Watch { path, cause } => {
                write!(f, "cannot watch {}: {cause}", quote(&path.to_string_lossy()))
            }
            Self::OtherBackend => f.write_str("these assets were uploaded to another backend"),
            #[cfg(feature = "render")]
            Self::Upload { name, cause } => write!(f, "cannot upload {}: {cause}", quote(name)),
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for AssetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for AssetError {}

impl From<Report> for AssetError {
    fn from(report: Report) -> Self {
        Self::Invalid(report)
    }
}

impl From<Diagnostic> for AssetError {
    fn from(problem: Diagnostic) -> Self {
        Self::Invalid(problem.into())
    }
}

impl From<SettingError> for AssetError {
    fn from(error: SettingError) -> Self {
        Diagnostic::new(crate::codes::BAD_SETTING, error.to_string()).into()
    }
}
