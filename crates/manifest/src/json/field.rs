use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use sprigg_diagnostic::{Code, Diagnostic, did_you_mean, quote};

use super::tree::{Member, Node, Value};
use super::{Read, Reader, Reported, Site};
use crate::{Name, ParseError, codes};

/// One value or key of a document. Each way of reading it either succeeds or reports why not.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(super) reader: &'a Reader<'a>,
    pub(super) node: &'a Node<'a>,
}

/// Gathers every result, going on past a failure so that the rest are checked too.
pub(crate) fn every<T>(results: impl IntoIterator<Item = Read<T>>) -> Read<Vec<T>> {
    let mut broken = false;
    let values =
        results.into_iter().filter_map(|result| result.inspect_err(|_| broken = true).ok()).collect();
    if broken { Err(Reported) } else { Ok(values) }
}

impl<'a> Field<'a> {
    pub(super) fn with(self, node: &'a Node<'a>) -> Self {
        Self { node, ..self }
    }

    pub(crate) fn site(self) -> Site {
        let span = self.node.span.clone();
        Site { text: self.reader.text.clone(), path: self.reader.root.path_to(span.start), span }
    }

    /// The JSON text, as written.
    pub(crate) fn raw(self) -> &'a str {
        &self.reader.text.as_str()[self.node.span.clone()]
    }

    pub(crate) fn place(self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.at(self.reader.text, self.node.span.clone())
    }

    pub(crate) fn problem(self, code: Code, message: impl Into<String>) -> Diagnostic {
        self.place(Diagnostic::new(code, message))
    }

    pub(crate) fn note(self, diagnostic: Diagnostic, message: impl Into<String>) -> Diagnostic {
        diagnostic.with_note(self.reader.text, self.node.span.clone(), message)
    }

    pub(crate) fn report(self, diagnostic: Diagnostic) -> Reported {
        self.reader.problems.borrow_mut().push(diagnostic);
        Reported
    }

    pub(crate) fn refuse(
        self,
        code: Code,
        message: impl Into<String>,
        advice: impl Into<String>,
    ) -> Reported {
        self.report(self.problem(code, message).with_advice(advice))
    }

    /// Whether more problems would only be counted, so that costly advice can be skipped.
    pub(crate) fn is_report_full(self) -> bool {
        self.reader.problems.borrow().is_full()
    }

    /// The string, if this is one, without reporting anything.
    pub(crate) fn as_str(self) -> Option<&'a str> {
        match &self.node.value {
            Value::String(string) => Some(string),
            _ => None,
        }
    }

    pub(crate) fn is_number(self) -> bool {
        matches!(self.node.value, Value::Number(_))
    }

    pub(crate) fn is_object(self) -> bool {
        matches!(self.node.value, Value::Object(_))
    }

    pub(crate) fn is_array(self) -> bool {
        matches!(self.node.value, Value::Array(_))
    }

    pub(crate) fn wrong_type(self, expected: &str, advice: Option<String>) -> Reported {
        let found = match self.node.value {
            Value::Null => "`null`",
            Value::Bool(_) => "a boolean",
            Value::Number(_) => "a number",
            Value::String(_) => "a string",
            Value::Array(_) => "an array",
            Value::Object(_) => "an object",
            Value::Broken => return Reported,
        };
        let advice = advice.unwrap_or_else(|| match self.node.value {
            Value::Null => format!("write {expected}, or leave the key out if it is optional"),
            _ => format!("write {expected}"),
        });
        self.refuse(codes::WRONG_TYPE, format!("expected {expected}, found {found}"), advice)
    }

    /// Advice for a value that would be a `T` but for its quotation marks.
    fn unquoted<T: FromStr>(self) -> Option<String> {
        let string = self.as_str().filter(|string| string.parse::<T>().is_ok())?;
        Some(format!("remove the quotes: {}", quote(string)))
    }

    pub(crate) fn boolean(self) -> Read<bool> {
        match self.node.value {
            Value::Bool(value) => Ok(value),
            _ => Err(self.wrong_type("`true` or `false`", self.unquoted::<bool>())),
        }
    }

    /// A string, which is never empty in this format.
    pub(crate) fn string(self) -> Read<&'a str> {
        match self.as_str() {
            Some("") => {
                let advice = "write something, or leave the key out if it is optional";
                Err(self.refuse(codes::EMPTY_VALUE, "a string cannot be empty", advice))
            }
            Some(string) => Ok(string),
            None => {
                let quoted = || format!("add quotes: {}", quote(&format!("\"{}\"", self.raw())));
                Err(self.wrong_type("a string", self.is_number().then(quoted)))
            }
        }
    }

    pub(crate) fn owned_string(self) -> Read<String> {
        self.string().map(String::from)
    }

    /// A name, namespace, id or path.
    pub(crate) fn parse<T: FromStr<Err = ParseError>>(self) -> Read<T> {
        self.string()?.parse().map_err(|error: ParseError| self.report(self.place(error.into())))
    }

    /// One of a fixed set of words.
    pub(crate) fn choice<T: Copy>(self, what: &str, choices: &[(&str, T)]) -> Read<T> {
        let words = choices.iter().map(|&(word, _)| word);
        let Some(written) = self.as_str() else {
            return Err(self.wrong_type("a string", Some(format!("write {}, in quotes", list(words, "or")))));
        };
        let chosen = choices.iter().find(|&&(word, _)| word == written);
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            let advice = match did_you_mean(written, words.clone()) {
                Some(word) => format!("did you mean `{word}`?"),
                None => format!("write {}", list(words, "or")),
            };
            self.refuse(codes::INVALID_VALUE, format!("{} is not {what}", quote(written)), advice)
        })
    }

    /// One of `all`, by its name.
    pub(crate) fn keyword<T: Copy>(self, what: &str, all: &[T], name: fn(T) -> &'static str) -> Read<T> {
        self.choice(what, &all.iter().map(|&value| (name(value), value)).collect::<Vec<_>>())
    }

    /// A finite number, in either spelling.
    pub(crate) fn number(self) -> Read<f64> {
        let Value::Number(written) = self.node.value else {
            return Err(self.wrong_type("a number", self.unquoted::<f64>()));
        };
        let number = written.parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| self.out_of_range("a number below 1e308"))
    }

    pub(crate) fn out_of_range(self, allowed: &str) -> Reported {
        self.refuse(
            codes::OUT_OF_RANGE,
            format!("{} is out of range", quote(self.raw())),
            format!("write {allowed}"),
        )
    }

    pub(crate) fn integer<T>(self, range: RangeInclusive<T>) -> Read<T>
    where
        T: TryFrom<i128> + PartialOrd + std::fmt::Display,
    {
        let Value::Number(written) = self.node.value else {
            return Err(self.wrong_type("an integer", self.unquoted::<i128>()));
        };
        if written.contains(['.', 'e', 'E']) {
            let advice = match written.parse::<f64>() {
                Ok(number) if number.fract() == 0.0 && number.abs() < 1e15 => format!("write `{number}`"),
                _ => "write a whole number, with no point or exponent".to_owned(),
            };
            let message = format!("{} is not written as an integer", quote(written));
            return Err(self.refuse(codes::NOT_AN_INTEGER, message, advice));
        }
        let value = written.parse::<i128>().ok().and_then(|value| T::try_from(value).ok());
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            let (least, most) = (range.start(), range.end());
            if written.len() < 4 {
                self.out_of_range(&format!("an integer of at least {least}"))
            } else {
                self.out_of_range(&format!("an integer from {least} to {most}"))
            }
        })
    }

    pub(crate) fn items(self) -> Read<Vec<Self>> {
        match &self.node.value {
            Value::Array(items) => Ok(items.iter().map(|item| self.with(item)).collect()),
            _ => Err(self.wrong_type("an array", None)),
        }
    }

    /// The items of an array that needs at least one `item`.
    pub(crate) fn some_items(self, item: &str) -> Read<Vec<Self>> {
        let items = self.items()?;
        if items.is_empty() {
            return Err(self.refuse(codes::EMPTY_VALUE, "this array cannot be empty", format!("add {item}")));
        }
        Ok(items)
    }

    /// Passes on the `value` that was read here, unless an earlier item of its list had it.
    pub(crate) fn distinct<T>(
        self,
        noun: &str,
        value: T,
        seen: &mut BTreeMap<T, Self>,
        advice: &str,
    ) -> Read<T>
    where
        T: Copy + Ord + std::fmt::Display,
    {
        let Some(earlier) = seen.insert(value, self) else { return Ok(value) };
        let problem = self.problem(codes::REPEATED_VALUE, format!("the {noun} `{value}` is repeated"));
        Err(self.report(earlier.note(problem, "it is also here").with_advice(advice)))
    }

    pub(crate) fn expect_object(self) -> Read<()> {
        self.members().map(|_| ())
    }

    pub(super) fn members(self) -> Read<&'a [Member<'a>]> {
        match &self.node.value {
            Value::Object(members) => Ok(members),
            _ => Err(self.wrong_type("an object", None)),
        }
    }

    /// The value of a key, if this is an object that has it, without reporting anything.
    pub(crate) fn peek(self, key: &str) -> Option<Self> {
        let Value::Object(members) = &self.node.value else { return None };
        members.iter().rfind(|member| member.name() == Some(key)).map(|member| self.with(&member.value))
    }

    /// The keys and values of a map that needs at least one `member`, in file order.
    pub(crate) fn some_pairs(self, member: &str) -> Read<Vec<(Self, Self)>> {
        let members = self.members()?;
        if members.is_empty() {
            let advice = format!("add {member}, or leave the key out if it is optional");
            return Err(self.refuse(codes::EMPTY_VALUE, "this map cannot be empty", advice));
        }
        Ok(members.iter().map(|member| (self.with(&member.key), self.with(&member.value))).collect())
    }

    /// A map of at least one name. Every name and value is checked, whatever the others are like.
    pub(crate) fn map<T>(
        self,
        member: &str,
        mut read: impl FnMut(Self) -> Read<T>,
    ) -> Read<BTreeMap<Name, T>> {
        let pairs = self.some_pairs(member)?.into_iter().map(|(key, value)| {
            let (name, value) = (key.parse(), read(value));
            Ok((name?, value?))
        });
        every(pairs).map(BTreeMap::from_iter)
    }
}

/// Words in backticks, as in "`a`, `b` or `c`".
pub(crate) fn list<'w>(words: impl IntoIterator<Item = &'w str>, conjunction: &str) -> String {
    let words: Vec<String> = words.into_iter().map(quote).collect();
    match words.as_slice() {
        [others @ .., last] if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => words.concat(),
    }
}
