//! Walks JSON in place. No tree is built, since most of a large file is pixels or cells.

use serde_json::value::RawValue;
use sprigg_diagnostic::{Diagnostic, Span, Text};

/// The exact text of one value.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub(crate) json: &'a str,
    pub(crate) start: usize,
}

impl<'a> Value<'a> {
    /// Checks the syntax of the whole text.
    pub(crate) fn root(text: &'a Text) -> Result<Self, Diagnostic> {
        let all = text.as_str();
        let raw: &RawValue = serde_json::from_str(all).map_err(|error| super::explain(text, 0, &error))?;
        Ok(Self { json: raw.get(), start: all.len() - all.trim_start().len() })
    }

    /// The value at this place in a text. If the syntax is not sound, its members end at the first that is damaged.
    pub(crate) fn at(text: &'a str, span: Span) -> Self {
        Self { start: span.start, json: &text[span] }
    }

    pub(crate) const fn whole_span(self) -> Span {
        self.start..self.start + self.json.len()
    }

    pub(crate) fn is_object(self) -> bool {
        self.json.starts_with('{')
    }

    pub(crate) fn is_array(self) -> bool {
        self.json.starts_with('[')
    }

    /// Where to point: all of a scalar, or the bracket that opens anything longer.
    pub(crate) fn span(self) -> Span {
        self.start..self.start + if self.json.starts_with(['[', '{']) { 1 } else { self.json.len() }
    }

    pub(crate) fn is_null(self) -> bool {
        self.json == "null"
    }

    pub(crate) fn boolean(self) -> Option<bool> {
        self.json.parse().ok()
    }

    pub(crate) fn string(self) -> Option<String> {
        serde_json::from_str(self.json).ok()
    }

    /// A string without its quotes, or anything else as it is written. `text` is what it lies in.
    pub(crate) fn scalar(self, text: &Text) -> Result<String, Diagnostic> {
        if !self.json.starts_with('"') {
            return Ok(self.json.into());
        }
        // The first pass does not check that escapes spell whole characters.
        serde_json::from_str(self.json).map_err(|error| super::explain(text, self.start, &error))
    }

    /// Also `2.0` and `2e0`, which are the same number to JSON.
    pub(crate) fn whole(self) -> Option<u32> {
        self.json.parse().ok().or_else(|| {
            let number: f64 = self.json.parse().ok()?;
            (f64::from(number as u32) == number).then_some(number as u32)
        })
    }

    pub(crate) fn items(self) -> Option<impl Iterator<Item = Self>> {
        self.is_array().then(|| self.children())
    }

    /// An object's keys and values, in order.
    pub(crate) fn members(self) -> Option<impl Iterator<Item = (Self, Self)>> {
        let mut children = self.is_object().then(|| self.children())?;
        Some(std::iter::from_fn(move || Some((children.next()?, children.next()?))))
    }

    pub(crate) fn member(self, name: &str) -> Option<Self> {
        self.members()?.find(|(key, _)| key.string().is_some_and(|key| key == name)).map(|(_, value)| value)
    }

    /// An array's items, or an object's keys and values in turn.
    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        let (mut rest, end) = (self.json.get(1..).unwrap_or_default(), self.whole_span().end);
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches([' ', '\t', '\r', '\n', ',', ':']);
            let length = match rest.as_bytes().first()? {
                b']' | b'}' => return None,
                b'[' | b'{' | b'"' => serde_json::Deserializer::from_str(rest)
                    .into_iter::<&RawValue>()
                    .next()?
                    .ok()?
                    .get()
                    .len(),
                _ => rest.find([' ', '\t', '\r', '\n', ',', ']', '}']).unwrap_or(rest.len()),
            };
            let child = Self { json: &rest[..length], start: end - rest.len() };
            rest = &rest[length..];
            Some(child)
        })
    }
}
