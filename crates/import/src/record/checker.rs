//! Takes typed values out of JSON, and carries on past each problem to find the rest.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use sprigg_diagnostic::{Code, Diagnostic, Report, Text, did_you_mean, quote};
use sprigg_source::{LimitExceeded, Limits};

use crate::codes;
use crate::json::Value;

/// A JSON path, which costs nothing until a problem shows it.
#[derive(Clone, Copy)]
pub(super) enum Path<'p> {
    Root,
    Key(&'p Self, &'static str),
    Item(&'p Self, usize),
}

impl Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => f.write_str("$"),
            Self::Key(parent, key) => write!(f, "{parent}.{key}"),
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

/// A value and the way to it.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) value: Value<'a>,
    pub(super) path: Path<'a>,
}

/// An object, sorted into the fields that a format has and the others.
pub(super) struct Object<'a> {
    node: Node<'a>,
    known: Vec<(&'static str, Value<'a>)>,
    pub(super) others: Vec<Other<'a>>,
}

pub(super) struct Other<'a> {
    /// How many of the format's fields, in the format's order, come before it.
    pub(super) position: usize,
    pub(super) key: Value<'a>,
    pub(super) value: Value<'a>,
}

impl Object<'_> {
    pub(super) fn get(&self, name: &'static str) -> Option<Node<'_>> {
        let &(_, value) = self.known.iter().find(|(known, _)| *known == name)?;
        Some(Node { value, path: Path::Key(&self.node.path, name) })
    }
}

/// Each method that gives `None` has reported why.
pub(super) struct Checker<'t> {
    text: &'t Text,
    pub(super) limits: &'t Limits,
    report: Report,
    values: u64,
    stopped: bool,
}

impl<'t> Checker<'t> {
    pub(super) fn run<T>(
        text: &'t Text,
        limits: &'t Limits,
        read: impl FnOnce(&mut Self, Node<'_>) -> Option<T>,
    ) -> Result<T, Report> {
        let root = Node { value: Value::root(text)?, path: Path::Root };
        let mut checker = Self { text, limits, report: Report::new(), values: 0, stopped: false };
        let value = read(&mut checker, root);
        checker.report.sort();
        value.filter(|_| checker.report.is_empty()).ok_or(checker.report)
    }

    pub(super) fn report(&mut self, node: Node<'_>, problem: Diagnostic) {
        if !self.stopped {
            self.report.push(problem.at(self.text, node.value.span()).with_path(node.path.to_string()));
            self.stopped = self.report.len() as u64 >= self.limits.problems_per_file;
        }
    }

    pub(super) fn refuse<T>(&mut self, node: Node<'_>, code: Code, message: impl Display) -> Option<T> {
        self.report(node, Diagnostic::new(code, message.to_string()));
        None
    }

    /// Gives up on the file at the first limit passed.
    pub(super) fn limit(&mut self, node: Node<'_>, check: Result<(), LimitExceeded>) -> Option<()> {
        if let Err(exceeded) = check {
            self.report(node, exceeded.into());
            self.stopped = true;
        }
        (!self.stopped).then_some(())
    }

    pub(super) fn expect<T>(&mut self, node: Node<'_>, found: Option<T>, what: impl Display) -> Option<T> {
        found.or_else(|| {
            let found = match node.value.json.as_bytes()[0] {
                b'[' => "an array".into(),
                b'{' => "an object".into(),
                _ => quote(node.value.json),
            };
            self.refuse(node, codes::MALFORMED_JSON, format_args!("expected {what}, but found {found}"))
        })
    }

    pub(super) fn whole(&mut self, node: Node<'_>, range: RangeInclusive<u32>) -> Option<u32> {
        let found = node.value.whole().filter(|number| range.contains(number));
        self.expect(node, found, format_args!("a whole number from {} to {}", range.start(), range.end()))
    }

    pub(super) fn object<'a>(&mut self, node: Node<'a>, names: &[&'static str]) -> Option<Object<'a>> {
        let (mut object, mut position) = (Object { node, known: Vec::new(), others: Vec::new() }, 0);
        for (key, value) in self.expect(node, node.value.members(), "an object")? {
            self.count(node)?;
            let Some(index) = key.string().and_then(|key| names.iter().position(|name| *name == key)) else {
                object.others.push(Other { position, key, value });
                continue;
            };
            let name = names[index];
            if object.get(name).is_some() {
                let problem = Diagnostic::new(codes::MALFORMED_JSON, format!("`{name}` is given twice"));
                self.report(Node { value: key, path: Path::Key(&node.path, name) }, problem);
            } else {
                object.known.push((name, value));
                position = position.max(index + 1);
            }
        }
        Some(object)
    }

    /// An object of one of our own formats, in which a strange field is a mistake.
    pub(super) fn closed_object<'a>(&mut self, node: Node<'a>, names: &[&'static str]) -> Option<Object<'a>> {
        let object = self.object(node, names)?;
        for other in &object.others {
            let name = other.key.string().unwrap_or_else(|| other.key.json.into());
            let advice = did_you_mean(&name, names.iter().copied()).map_or_else(
                || format!("the fields are `{}`", names.join("`, `")),
                |meant| format!("did you mean `{meant}`?"),
            );
            let problem = Diagnostic::new(codes::MALFORMED_JSON, format!("unknown field {}", quote(&name)));
            self.report(Node { value: other.key, ..node }, problem.with_advice(advice));
        }
        Some(object)
    }

    pub(super) fn required<T>(
        &mut self,
        object: &Object<'_>,
        name: &'static str,
        read: impl FnOnce(&mut Self, Node<'_>) -> Option<T>,
    ) -> Option<T> {
        match object.get(name) {
            Some(node) => read(self, node),
            None => self.refuse(object.node, codes::MALFORMED_JSON, format_args!("`{name}` is missing")),
        }
    }

    /// Visits an array, and gives its length.
    pub(super) fn each(
        &mut self,
        node: Node<'_>,
        mut visit: impl FnMut(&mut Self, usize, Node<'_>),
    ) -> Option<usize> {
        let mut length = 0;
        for value in self.expect(node, node.value.items(), "an array")? {
            visit(self, length, Node { value, path: Path::Item(&node.path, length) });
            length += 1;
            if self.stopped {
                return None;
            }
        }
        Some(length)
    }

    /// An array of at least one `what`.
    pub(super) fn list<T>(
        &mut self,
        node: Node<'_>,
        what: &str,
        mut read: impl FnMut(&mut Self, usize, Node<'_>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = Vec::new();
        let length = self.each(node, |checker, index, item| {
            items.extend(checker.count(item).and_then(|()| read(checker, index, item)));
        })?;
        if length == 0 {
            return self.refuse(node, codes::MALFORMED_JSON, format_args!("at least one {what} is needed"));
        }
        (items.len() == length).then_some(items)
    }

    fn count(&mut self, node: Node<'_>) -> Option<()> {
        self.values += 1;
        let check = LimitExceeded::check(
            self.values,
            "values in a JSON file",
            "document_values",
            self.limits.document_values,
        );
        self.limit(node, check)
    }
}
