use std::collections::BTreeMap;

use sprigg_diagnostic::{Code, did_you_mean, quote};

use super::field::list;
use super::{Field, Read, Reported};
use crate::{Name, codes};

/// The keys of one kind of object.
pub(crate) struct Shape {
    /// With its article, as in "a grid".
    noun: &'static str,
    required: &'static [&'static str],
    optional: &'static [&'static str],
    /// Keys that belong to a similar object, each with advice.
    misplaced: &'static [(&'static str, &'static str)],
    /// Required keys that have a usual value, each with its JSON.
    examples: &'static [(&'static str, &'static str)],
}

impl Shape {
    pub(crate) const fn new(noun: &'static str, required: &'static [&'static str]) -> Self {
        Self { noun, required, optional: &[], misplaced: &[], examples: &[] }
    }

    pub(crate) const fn optional(self, optional: &'static [&'static str]) -> Self {
        Self { optional, ..self }
    }

    pub(crate) const fn misplaced(self, misplaced: &'static [(&'static str, &'static str)]) -> Self {
        Self { misplaced, ..self }
    }

    pub(crate) const fn examples(self, examples: &'static [(&'static str, &'static str)]) -> Self {
        Self { examples, ..self }
    }

    /// A key as it might be added: with its usual value, if it has one.
    fn sample(&self, key: &str) -> String {
        let example = self.examples.iter().find(|&&(name, _)| name == key);
        example.map_or_else(|| key.to_owned(), |(_, value)| format!("\"{key}\": {value}"))
    }

    fn keys(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.required.iter().chain(self.optional).copied()
    }
}

/// An object whose keys have been checked against a [`Shape`].
pub(crate) struct Object<'a> {
    whole: Field<'a>,
    has_stray_keys: bool,
    /// A misspelt key is here under its right name, so that it is not also missed.
    fields: Vec<(&'static str, Read<Field<'a>>)>,
}

impl<'a> Field<'a> {
    /// Reports unknown and missing keys, and gives the fields that there are.
    pub(crate) fn object(self, shape: &Shape) -> Read<Object<'a>> {
        let mut object = Object { whole: self, has_stray_keys: false, fields: Vec::new() };
        let mut unknown = Vec::new();
        for member in self.members()? {
            let Some(name) = member.name() else {
                object.has_stray_keys = true;
                continue;
            };
            let value = self.with(&member.value);
            match shape.keys().find(|&key| key == name) {
                Some(key) => {
                    object.fields.retain(|&(other, _)| other != key);
                    object.fields.push((key, Ok(value)));
                }
                None => unknown.push((name, self.with(&member.key), value)),
            }
        }
        for (name, key, value) in unknown {
            let advice = object.adopt(shape, name, value);
            key.refuse(codes::UNKNOWN_KEY, format!("unknown key {} in {}", quote(name), shape.noun), advice);
        }
        let missing: Vec<&str> = shape.required.iter().copied().filter(|key| !object.has(key)).collect();
        if !missing.is_empty() {
            let samples: Vec<String> = missing.iter().map(|key| shape.sample(key)).collect();
            let advice = format!("add {}", list(samples.iter().map(String::as_str), "and"));
            let keys = list(missing, "and");
            self.refuse(codes::MISSING_KEY, format!("{} needs {keys}", shape.noun), advice);
        }
        Ok(object)
    }
}

impl<'a> Object<'a> {
    /// Files an unknown key under the absent key that it was meant for, if any, and says what to do.
    fn adopt(&mut self, shape: &Shape, name: &str, value: Field<'a>) -> String {
        if let Some(&(_, advice)) = shape.misplaced.iter().find(|&&(key, _)| key == name) {
            return advice.to_owned();
        }
        let mut absent = shape.keys().filter(|key| !self.has(key));
        let close = did_you_mean(name, absent.clone()).map(|key| (key, Ok(value)));
        // A looser guess: the value may be of another kind, so it is not held to this key's rules.
        let loose = || {
            absent
                .find(|key| abbreviates(name, key) || abbreviates(key, name))
                .map(|key| (key, Err(Reported)))
        };
        let Some((meant, value)) = close.or_else(loose) else {
            self.has_stray_keys = true;
            return format!("{} takes {}", shape.noun, list(shape.keys(), "and"));
        };
        self.fields.push((meant, value));
        format!("did you mean `{meant}`?")
    }

    pub(crate) fn whole(&self) -> Field<'a> {
        self.whole
    }

    fn get(&self, key: &str) -> Option<Read<Field<'a>>> {
        self.fields.iter().find(|&&(name, _)| name == key).map(|&(_, field)| field)
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = (&'static str, Field<'a>)> {
        self.fields.iter().filter_map(|&(key, field)| Some((key, field.ok()?)))
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// A key that the shape requires; if it is absent, that has been reported.
    pub(crate) fn field(&self, key: &str) -> Read<Field<'a>> {
        self.get(key).unwrap_or(Err(Reported))
    }

    pub(crate) fn required<T>(&self, key: &str, read: impl FnOnce(Field<'a>) -> Read<T>) -> Read<T> {
        self.field(key).and_then(read)
    }

    pub(crate) fn optional<T>(&self, key: &str, read: impl FnOnce(Field<'a>) -> Read<T>) -> Read<Option<T>> {
        self.get(key).map(|field| field.and_then(read)).transpose()
    }

    /// A map of names that may be left out, but may not be empty.
    pub(crate) fn optional_map<T>(
        &self,
        key: &str,
        member: &str,
        read: impl FnMut(Field<'a>) -> Read<T>,
    ) -> Read<BTreeMap<Name, T>> {
        self.optional(key, |field| field.map(member, read)).map(Option::unwrap_or_default)
    }

    /// Whether a key has been refused that may have been meant for any other.
    pub(crate) fn has_stray_keys(&self) -> bool {
        self.has_stray_keys
    }

    /// Reports a refusal by the value's own constructor.
    pub(crate) fn refuse(&self, code: Code, error: &dyn std::error::Error) -> Reported {
        self.whole.report(self.whole.problem(code, error.to_string()))
    }

    pub(crate) fn description(&self) -> Read<Option<String>> {
        self.optional("description", Field::owned_string)
    }
}

/// Whether `short` is `long` with letters left out after the first, as `cols` is of `columns`.
fn abbreviates(short: &str, long: &str) -> bool {
    let mut letters = long.chars();
    short.chars().next() == long.chars().next() && short.chars().all(|letter| letters.any(|c| c == letter))
}
