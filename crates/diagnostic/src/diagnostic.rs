use std::fmt;

use crate::{Code, Position, Severity, Span, Text, render};

/// One problem: what it is, where it is and what to do about it.
///
/// It is the size of a pointer. `Display` and `Debug` both give the form that rustc has made familiar,
/// without colour and with control characters escaped; the getters give the text as it was passed in.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    code: Code,
    severity: Severity,
    message: String,
    place: Option<Place>,
    label: Option<String>,
    path: Option<String>,
    notes: Vec<Note>,
    advice: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    File(String),
    Span(Text, Span),
}

/// A second place that bears on a [`Diagnostic`], such as the first of two definitions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub(crate) text: Text,
    pub(crate) span: Span,
    message: String,
}

impl Note {
    /// What is at this place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file, as shown to the user.
    pub fn file(&self) -> &str {
        self.text.name()
    }

    /// Where the place starts.
    pub fn position(&self) -> Position {
        self.text.position(self.span.start)
    }
}

impl Diagnostic {
    /// A problem with no place yet. A message starts in lower case and has no full stop.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            code,
            severity: code.severity(),
            message,
            place: None,
            label: None,
            path: None,
            notes: Vec::new(),
            advice: None,
        }))
    }

    /// Places the problem at a span of a text, in place of any earlier place. A span that leaves the text
    /// or splits a character is moved to fit.
    #[must_use]
    pub fn at(mut self, text: &Text, span: Span) -> Self {
        self.0.place = Some(Place::Span(text.clone(), text.clamp(span)));
        self
    }

    /// Places the problem in a file as a whole, in place of any earlier place.
    #[must_use]
    pub fn in_file(mut self, file: impl Into<String>) -> Self {
        self.0.place = Some(Place::File(file.into()));
        self
    }

    /// Replaces the message, as when a caller can say more of what was being done.
    #[must_use]
    pub fn with_message(mut self, message: impl Into<String>) -> Self {
        self.0.message = message.into();
        self
    }

    /// Makes it graver or milder than its code usually is, where the task calls for that.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Sets the few words shown under the span, or as a note if there is no span.
    #[must_use]
    pub fn with_label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    /// Sets the place within the file's structure, such as `$.sprites.hero.grid.rows`.
    #[must_use]
    pub fn with_path(mut self, path: impl Into<String>) -> Self {
        self.0.path = Some(path.into());
        self
    }

    /// Adds a second place, in this file or another.
    #[must_use]
    pub fn with_note(mut self, text: &Text, span: Span, message: impl Into<String>) -> Self {
        self.0.notes.push(Note { text: text.clone(), span: text.clamp(span), message: message.into() });
        self
    }

    /// Sets what to do about the problem.
    #[must_use]
    pub fn with_advice(mut self, advice: impl Into<String>) -> Self {
        self.0.advice = Some(advice.into());
        self
    }

    /// The kind of problem.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// The code's severity, unless [another was set](Self::with_severity).
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Whether the input is refused.
    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file, as shown to the user.
    pub fn file(&self) -> Option<&str> {
        self.place().map(|place| match place {
            Place::File(name) => name,
            Place::Span(text, _) => text.name(),
        })
    }

    /// The bytes at fault, in [`Text::as_str`].
    pub fn span(&self) -> Option<Span> {
        self.located().map(|(_, span)| span.clone())
    }

    /// The line where the span starts, from 1.
    pub fn line(&self) -> Option<usize> {
        self.located().map(|(text, span)| text.position(span.start).line)
    }

    /// The column where the span starts, from 1, in characters.
    pub fn column(&self) -> Option<usize> {
        self.located().map(|(text, span)| text.position(span.start).column)
    }

    /// The words under the span.
    pub fn label(&self) -> Option<&str> {
        self.0.label.as_deref()
    }

    /// The place within the file's structure.
    pub fn path(&self) -> Option<&str> {
        self.0.path.as_deref()
    }

    /// The other places that bear on the problem.
    pub fn notes(&self) -> &[Note] {
        &self.0.notes
    }

    /// What to do about the problem.
    pub fn advice(&self) -> Option<&str> {
        self.0.advice.as_deref()
    }

    /// Displays with ANSI colours.
    pub fn styled(&self) -> impl fmt::Display + '_ {
        fmt::from_fn(|f| f.write_str(&render::styled(self)))
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    fn located(&self) -> Option<(&Text, &Span)> {
        match self.place()? {
            Place::File(_) => None,
            Place::Span(text, span) => Some((text, span)),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render::plain(self))
    }
}

// `unwrap` and a `main` that returns an error both show `Debug`.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}
