use std::fmt;

/// Whether a problem stops its file from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Legal, but probably not what the author meant.
    Warning,
    /// The input is refused.
    Error,
}

impl Severity {
    /// `"warning"` or `"error"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A kind of problem, under a name that scripts may rely on. Declare them with [`codes!`](crate::codes!).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    name: &'static str,
    severity: Severity,
    explanation: &'static str,
}

impl Code {
    /// Makes a code.
    ///
    /// # Panics
    ///
    /// If `name` is not in kebab case. In a constant, that fails the build.
    pub const fn new(name: &'static str, severity: Severity, explanation: &'static str) -> Self {
        let mut rest = name.as_bytes();
        assert!(!rest.is_empty(), "a code needs a name");
        while let [first, others @ ..] = rest {
            assert!(matches!(first, b'a'..=b'z' | b'0'..=b'9' | b'-'), "a code's name is in kebab case");
            rest = others;
        }
        Self { name, severity, explanation: explanation.trim_ascii() }
    }

    /// The stable name, such as `unknown-key`.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The severity that a diagnostic with this code starts with.
    pub const fn severity(self) -> Severity {
        self.severity
    }

    /// One paragraph of Markdown on what the problem is and how to mend it.
    pub const fn explanation(self) -> &'static str {
        self.explanation
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", self.severity, self.name)
    }
}

/// Declares a [`Code`] constant for each entry, and `ALL`, which lists them.
///
/// An entry's doc comment is also its [explanation](Code::explanation).
///
/// ```
/// mod codes {
///     sprigg_diagnostic::codes! {
///         /// A layer has no tiles.
///         /// Remove it.
///         EMPTY_LAYER = Warning "empty-layer";
///     }
/// }
/// assert_eq!(codes::ALL, [codes::EMPTY_LAYER]);
/// assert_eq!(codes::EMPTY_LAYER.explanation(), "A layer has no tiles. Remove it.");
/// ```
#[macro_export]
macro_rules! codes {
    ($($(#[doc = $doc:literal])+ $constant:ident = $severity:ident $name:literal;)+) => {
        $(
            $(#[doc = $doc])+
            pub const $constant: $crate::Code =
                $crate::Code::new($name, $crate::Severity::$severity, concat!($($doc),+));
        )+

        /// Every code of this module.
        pub const ALL: &[$crate::Code] = &[$($constant),+];
    };
}
