//! JSON that is parsed a level at a time, so that a layer's cells never become values of their own.

use std::cell::Cell;
use std::fmt;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use sprigg_diagnostic::{Diagnostic, Text};
use sprigg_source::{LimitExceeded, Limits};

use super::{Place, Scalar};
use crate::{codes, json};

pub(super) struct File<'a> {
    text: &'a Text,
    limits: &'a Limits,
    values: Cell<u64>,
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    file: &'a File<'a>,
    written: &'a str,
}

impl<'a> File<'a> {
    pub(super) fn new(text: &'a Text, limits: &'a Limits) -> Self {
        Self { text, limits, values: Cell::new(0) }
    }

    /// Checks the syntax of the whole file, and its depth: each level costs a pass over all that it holds.
    pub(super) fn root(&'a self) -> Result<Value<'a>, Diagnostic> {
        json::check_depth(self.text, self.limits)?;
        let raw: &RawValue =
            serde_json::from_str(self.text.as_str()).map_err(|error| json::explain(self.text, 0, &error))?;
        Ok(Value { file: self, written: raw.get() })
    }
}

impl Value<'_> {
    pub(super) fn place(self) -> Place {
        let start = self.written.as_ptr().addr() - self.file.text.as_str().as_ptr().addr();
        Place::new(self.file.text, start..start + self.written.len())
    }

    pub(super) fn is_object(self) -> bool {
        self.written.starts_with('{')
    }

    pub(super) fn is_array(self) -> bool {
        self.written.starts_with('[')
    }

    /// What Tiled would call a property of this value, where the file does not say.
    pub(super) fn property_type(self) -> &'static str {
        match self.written.as_bytes().first() {
            Some(b'{') => "class",
            Some(b'[') => "list",
            Some(b'"') => "string",
            Some(b't' | b'f') => "bool",
            _ if self.written.parse::<i64>().is_ok() => "int",
            _ => "float",
        }
    }

    /// As XML would have it: a string without its quotes, and an array as a list with commas.
    pub(super) fn scalar(self) -> Result<Scalar, Diagnostic> {
        let mut place = self.place();
        let value = if self.written.starts_with('"') {
            serde_json::from_str(self.written).map_err(|error| self.explain(&error))?
        } else {
            if self.is_array() {
                place.span = place.span.start + 1..place.span.end - 1;
            }
            place.written().into()
        };
        Ok(Scalar { value, place })
    }

    /// An object's members, in order.
    pub(super) fn members(self) -> Result<Vec<(String, Self)>, Diagnostic> {
        if !self.is_object() {
            let problem = Diagnostic::new(codes::MALFORMED_JSON, "expected an object");
            return Err(self.place().mark(problem.with_advice("export the file again, or mend this value")));
        }
        self.entries()
    }

    /// An array's items, with empty keys, or an object's members. Those that are null are left out.
    pub(super) fn entries(self) -> Result<Vec<(String, Self)>, Diagnostic> {
        let File { limits, values, .. } = self.file;
        let room = Entries(limits.document_values.saturating_sub(values.get()));
        let (entries, count) = serde_json::Deserializer::from_str(self.written)
            .deserialize_any(room)
            .map_err(|error| self.explain(&error))?;
        values.set(values.get() + count);
        LimitExceeded::check(values.get(), "JSON values", "document_values", limits.document_values)
            .map_err(|exceeded| self.place().mark(exceeded))?;
        let entries = entries.into_iter().filter(|(_, raw)| raw.get() != "null");
        Ok(entries.map(|(key, raw)| (key, Self { written: raw.get(), ..self })).collect())
    }

    fn explain(self, error: &serde_json::Error) -> Diagnostic {
        json::explain(self.file.text, self.place().span.start, error)
    }
}

/// Keeps at most this many entries, and counts them all.
struct Entries(u64);

type Counted<'a> = (Vec<(String, &'a RawValue)>, u64);

impl Entries {
    fn collect<'a, E>(
        self,
        mut next: impl FnMut() -> Result<Option<(String, &'a RawValue)>, E>,
    ) -> Result<Counted<'a>, E> {
        let (mut kept, mut count) = (Vec::new(), 0);
        while let Some(entry) = next()? {
            count += 1;
            if count <= self.0 {
                kept.push(entry);
            }
        }
        Ok((kept, count))
    }
}

impl<'a> Visitor<'a> for Entries {
    type Value = Counted<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        self.collect(|| Ok(items.next_element()?.map(|item| (String::new(), item))))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        self.collect(|| members.next_entry())
    }
}
