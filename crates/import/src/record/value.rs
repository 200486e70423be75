//! Walks JSON in place. No tree is built, since most of a record is pixels.

use serde::Deserialize;
use serde_json::value::RawValue;
use sprigg_diagnostic::{Diagnostic, Span, Text};

/// The exact text of one well-formed value.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub(super) json: &'a str,
    start: usize,
}

impl<'a> Value<'a> {
    /// Checks the syntax of the whole text.
    pub(super) fn root(text: &'a Text) -> Result<Self, Diagnostic> {
        let all = text.as_str();
        let raw: &RawValue =
            serde_json::from_str(all).map_err(|error| crate::json::explain(text, 0, &error))?;
        Ok(Self { json: raw.get(), start: all.len() - all.trim_start().len() })
    }

    /// Where to point: all of a scalar, or the bracket that opens anything longer.
    pub(super) fn span(self) -> Span {
        self.start..self.start + if self.json.starts_with(['[', '{']) { 1 } else { self.json.len() }
    }

    pub(super) fn is_null(self) -> bool {
        self.json == "null"
    }

    pub(super) fn boolean(self) -> Option<bool> {
        self.json.parse().ok()
    }

    pub(super) fn string(self) -> Option<String> {
        serde_json::from_str(self.json).ok()
    }

    /// Also `2.0` and `2e0`, which are the same number to JSON.
    pub(super) fn whole(self) -> Option<u32> {
        self.json.parse().ok().or_else(|| {
            let number: f64 = self.json.parse().ok()?;
            (f64::from(number as u32) == number).then_some(number as u32)
        })
    }

    pub(super) fn items(self) -> Option<impl Iterator<Item = Self>> {
        self.json.starts_with('[').then(|| self.children())
    }

    /// An object's keys and values, in order.
    pub(super) fn members(self) -> Option<impl Iterator<Item = (Self, Self)>> {
        let mut children = self.json.starts_with('{').then(|| self.children())?;
        Some(std::iter::from_fn(move || Some((children.next()?, children.next()?))))
    }

    pub(super) fn member(self, name: &str) -> Option<Self> {
        self.members()?.find(|(key, _)| key.string().is_some_and(|key| key == name)).map(|(_, value)| value)
    }

    fn children(self) -> impl Iterator<Item = Self> {
        let mut rest = &self.json[1..self.json.len() - 1];
        let end = self.start + self.json.len() - 1;
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches([' ', '\t', '\n', ',', ':']);
            let length = match rest.as_bytes().first()? {
                b'[' | b'{' | b'"' => {
                    <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest)).ok()?.get().len()
                }
                _ => rest.find([' ', '\t', '\n', ',']).unwrap_or(rest.len()),
            };
            let child = Self { json: &rest[..length], start: end - rest.len() };
            rest = &rest[length..];
            Some(child)
        })
    }
}
