//! The checked strings of the format.

use std::borrow::Borrow;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use sprigg_diagnostic::{Code, Diagnostic, escape, quote};

use crate::codes;

/// Why a string is not a [`Name`], [`Namespace`], [`Id`] or [`GraphicsPath`].
#[derive(Clone, PartialEq, Eq)]
pub struct ParseError {
    code: Code,
    message: String,
    advice: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", escape(&self.message), escape(&self.advice))
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ParseError {}

impl From<ParseError> for Diagnostic {
    fn from(error: ParseError) -> Self {
        Self::new(error.code, error.message).with_advice(error.advice)
    }
}

macro_rules! checked_string {
    ($(#[$doc:meta])+ $type:ident, $check:expr) => {
        $(#[$doc])+
        ///
        /// Made with [`str::parse`]. Clones share the text, and the order is that of its bytes.
        #[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type(Arc<str>);

        impl $type {
            /// The text, as written.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $type {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                $check(text).map(|()| Self(text.into()))
            }
        }

        impl AsRef<str> for $type {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $type {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl PartialEq<str> for $type {
            fn eq(&self, other: &str) -> bool {
                self.as_str() == other
            }
        }

        impl PartialEq<&str> for $type {
            fn eq(&self, other: &&str) -> bool {
                self.as_str() == *other
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(&self.0, f)
            }
        }
    };
}

checked_string! {
    /// The name of an entry, view, clip or the like: `[a-z0-9][a-z0-9_-]*`.
    Name, |text| check_word(text, "name", NAME_MARKS)
}

checked_string! {
    /// The first half of an [`Id`]: `[a-z0-9][a-z0-9._-]*`.
    Namespace, |text| check_word(text, "namespace", NAMESPACE_MARKS)
}

checked_string! {
    /// A qualified id, `namespace:name`.
    Id, check_id
}

checked_string! {
    /// A path from the `graphics` folder that encloses its document. It is not empty or absolute, and has no
    /// backslash, colon or `..` segment.
    GraphicsPath, check_path
}

impl Id {
    /// Joins the two halves.
    pub fn new(namespace: &Namespace, name: &Name) -> Self {
        Self(format!("{namespace}:{name}").into())
    }

    /// What comes before the colon.
    pub fn namespace(&self) -> &str {
        self.0.split_once(':').map_or("", |(namespace, _)| namespace)
    }

    /// What comes after the colon.
    pub fn name(&self) -> &str {
        self.0.split_once(':').map_or("", |(_, name)| name)
    }
}

impl GraphicsPath {
    /// The folder and file names, without empty or `.` segments.
    pub fn segments(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split('/').filter(|segment| !matches!(*segment, "" | "."))
    }
}

const NAME_MARKS: &str = "_-";
const NAMESPACE_MARKS: &str = "_-.";

fn is_plain(character: char) -> bool {
    character.is_ascii_lowercase() || character.is_ascii_digit()
}

fn is_word(text: &str, marks: &str) -> bool {
    text.starts_with(is_plain) && text.chars().all(|c| is_plain(c) || marks.contains(c))
}

/// The valid word that `text` suggests, as `bigTree` and `Big tree` suggest `big_tree`.
fn mend_word(text: &str, marks: &str) -> Option<String> {
    let mut word = String::new();
    let mut previous = ' ';
    for character in text.trim_matches(|c: char| !c.is_alphanumeric()).chars() {
        if character.is_uppercase() && previous.is_lowercase() {
            word.push('_');
        }
        let is_kept = character.is_alphanumeric() || marks.contains(character);
        word.push(if is_kept { character.to_ascii_lowercase() } else { '_' });
        previous = character;
    }
    is_word(&word, marks).then_some(word)
}

fn check_word(text: &str, noun: &str, marks: &str) -> Result<(), ParseError> {
    if is_word(text, marks) {
        return Ok(());
    }
    let dot = if marks.contains('.') { "`.`, " } else { "" };
    let rule = format!("a {noun} starts with a-z or 0-9, and may go on with those, {dot}`_` and `-`");
    let advice = match mend_word(text, marks) {
        Some(word) => format!("try {}: {rule}", quote(&word)),
        None => rule,
    };
    Err(ParseError {
        code: codes::INVALID_NAME,
        message: format!("{} is not a valid {noun}", quote(text)),
        advice,
    })
}

fn check_id(text: &str) -> Result<(), ParseError> {
    let mended = match text.split_once(':') {
        Some((namespace, name)) if is_word(namespace, NAMESPACE_MARKS) && is_word(name, NAME_MARKS) => {
            return Ok(());
        }
        Some((namespace, name)) => mend_word(namespace, NAMESPACE_MARKS).zip(mend_word(name, NAME_MARKS)),
        None => None,
    };
    let advice = match mended {
        Some((namespace, name)) => format!("try {}", quote(&format!("{namespace}:{name}"))),
        None if is_word(text, NAME_MARKS) => {
            "put its namespace first, even in its own document: an id is `namespace:name`".to_owned()
        }
        None => "write `namespace:name`, in lower case".to_owned(),
    };
    Err(ParseError {
        code: codes::INVALID_NAME,
        message: format!("{} is not a valid id", quote(text)),
        advice,
    })
}

fn check_path(text: &str) -> Result<(), ParseError> {
    let fault = if text.is_empty() {
        "be empty"
    } else if text.contains('\\') {
        "have a backslash"
    } else if text.starts_with('/') {
        "be absolute"
    } else if text.contains(':') {
        "have a colon"
    } else if text.split('/').any(|segment| segment == "..") {
        "have a `..` segment"
    } else {
        return Ok(());
    };
    let rule = "paths use forward slashes and start from the enclosing `graphics` folder";
    let advice = match mend_path(text) {
        Some(path) => format!("try {}: {rule}", quote(&path)),
        None => rule.to_owned(),
    };
    Err(ParseError { code: codes::INVALID_PATH, message: format!("a path cannot {fault}"), advice })
}

/// The valid path that a Windows, absolute or document-relative one suggests.
fn mend_path(text: &str) -> Option<String> {
    let is_relative = !text.starts_with(['/', '\\']) && !text.contains(':') && !text.contains("..");
    let mut segments = sprigg_source::paths::fold(text.split('\\'));
    let outside = segments.iter().rposition(|&name| name == ".." || (name == "graphics" && !is_relative));
    segments.drain(..outside.map_or(0, |at| at + 1));
    Some(segments.join("/")).filter(|path| !path.is_empty() && !path.contains(':'))
}
