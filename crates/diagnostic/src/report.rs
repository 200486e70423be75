use std::fmt;

use crate::{Code, Diagnostic, Severity};

/// Every problem found in one pass, in order.
///
/// `Display` and `Debug` both show each problem in full, then a count if there are several.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// A report of no problems.
    pub const fn new() -> Self {
        Self { diagnostics: Vec::new() }
    }

    /// Adds a problem at the end.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// The problems, in order.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.diagnostics.iter()
    }

    /// The code of each problem, in order.
    pub fn codes(&self) -> Vec<Code> {
        self.iter().map(Diagnostic::code).collect()
    }

    /// The number of problems, warnings included.
    pub fn len(&self) -> usize {
        self.diagnostics.len()
    }

    /// Whether there is not even a warning.
    pub fn is_empty(&self) -> bool {
        self.diagnostics.is_empty()
    }

    /// Whether the input is refused.
    pub fn has_errors(&self) -> bool {
        self.iter().any(Diagnostic::is_error)
    }

    /// The number of errors.
    pub fn error_count(&self) -> usize {
        self.iter().filter(|diagnostic| diagnostic.is_error()).count()
    }

    /// The number of warnings.
    pub fn warning_count(&self) -> usize {
        self.iter().filter(|diagnostic| diagnostic.severity() == Severity::Warning).count()
    }

    /// Orders the problems by file, then by place. Those at one place keep their order.
    pub fn sort(&mut self) {
        fn key(diagnostic: &Diagnostic) -> (Option<&str>, Option<usize>) {
            (diagnostic.file(), diagnostic.span().map(|span| span.start))
        }
        self.diagnostics.sort_by(|a, b| key(a).cmp(&key(b)));
    }

    /// Displays with ANSI colours.
    pub fn styled(&self) -> impl fmt::Display + '_ {
        fmt::from_fn(|f| self.write(f, |diagnostic, f| write!(f, "{}", diagnostic.styled())))
    }

    fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        write_one: fn(&Diagnostic, &mut fmt::Formatter<'_>) -> fmt::Result,
    ) -> fmt::Result {
        match self.diagnostics.as_slice() {
            [] => f.write_str("no problems"),
            [only] => write_one(only, f),
            several => {
                for diagnostic in several {
                    write_one(diagnostic, f)?;
                    f.write_str("\n\n")?;
                }
                let counts = [(self.error_count(), "error"), (self.warning_count(), "warning")]
                    .into_iter()
                    .filter(|&(count, _)| count > 0)
                    .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
                f.write_str(&counts.collect::<Vec<_>>().join(" and "))
            }
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, fmt::Display::fmt)
    }
}

// `unwrap` and a `main` that returns an error both show `Debug`.
impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Report {}

impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

impl Extend<Diagnostic> for Report {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        self.diagnostics.extend(diagnostics);
    }
}

impl FromIterator<Diagnostic> for Report {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self { diagnostics: diagnostics.into_iter().collect() }
    }
}

impl IntoIterator for Report {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.diagnostics.into_iter()
    }
}

impl<'a> IntoIterator for &'a Report {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
