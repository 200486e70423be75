//! JSON values that know where they are, and report their own problems.
//!
//! A value is parsed only when asked for, so unknown fields cost nothing but a skip.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use sprigg_diagnostic::{Code, Diagnostic, Report, Span, Text, quote};
use sprigg_source::{LimitExceeded, Limits};

use super::Value;
use crate::codes;

const MEND: &str = "export the file again, or mend this value";

struct File {
    text: Text,
    problems: RefCell<Report>,
    most_problems: u64,
    unlisted_errors: Cell<u64>,
    /// How many nodes have been made, and the most that may be.
    made: Cell<u64>,
    most_nodes: u64,
}

/// One value of a file whose syntax is sound. A getter that gives `None` has reported why.
#[derive(Clone)]
pub(crate) struct Node(Rc<Place>);

struct Place {
    file: Rc<File>,
    span: Span,
    within: Option<(Node, Step)>,
}

enum Step {
    Key(String),
    Index(usize),
}

/// An object's members in the file's order, repeated keys included.
#[derive(Clone)]
pub(crate) struct Object {
    pub(crate) node: Node,
    pub(crate) members: Vec<Node>,
}

impl Node {
    pub(crate) fn root(text: &Text, limits: &Limits) -> Result<Self, Diagnostic> {
        Self::new(text, limits, limits.document_values, u64::MAX)
    }

    /// For a file that is mostly cells. Only those values that become nodes count as a document's.
    pub(crate) fn root_of_cells(text: &Text, limits: &Limits) -> Result<Self, Diagnostic> {
        Self::new(text, limits, u64::MAX, limits.document_values)
    }

    fn new(text: &Text, limits: &Limits, most_values: u64, most_nodes: u64) -> Result<Self, Diagnostic> {
        let span = super::check(text, limits, most_values)?.whole_span();
        let file = File {
            text: text.clone(),
            problems: RefCell::default(),
            most_problems: limits.problems_per_file,
            unlisted_errors: Cell::new(0),
            made: Cell::new(0),
            most_nodes,
        };
        Ok(Self(Rc::new(Place { span, file: Rc::new(file), within: None })))
    }

    /// Everything reported about this value's file, from top to bottom.
    pub(crate) fn take_problems(&self) -> Report {
        let file = &self.0.file;
        let mut problems = file.problems.take();
        problems.sort();
        let found = problems.len() as u64 + file.unlisted_errors.take();
        let listed =
            LimitExceeded::check(found, "problems in one file", "problems_per_file", file.most_problems);
        problems.extend(listed.err().map(|more| Diagnostic::from(more).in_file(file.text.name())));
        problems
    }

    /// Reports a problem at this value.
    pub(crate) fn report(&self, problem: impl Into<Diagnostic>) {
        let (file, problem) = (&self.0.file, problem.into());
        let mut problems = file.problems.borrow_mut();
        if (problems.len() as u64) < file.most_problems {
            // Underlining all of a large object would bury the message.
            let first_line = self.source().bytes().take(200).take_while(|&byte| byte != b'\n').count();
            let start = self.0.span.start;
            problems.push(problem.at(&file.text, start..start + first_line).with_path(self.path()));
        } else if problem.is_error() {
            file.unlisted_errors.update(|count| count + 1);
        }
    }

    /// Reports a problem at this value, and gives up on it.
    pub(crate) fn refuse<T>(&self, code: Code, message: impl Into<String>, advice: &str) -> Option<T> {
        self.report(Diagnostic::new(code, message).with_advice(advice));
        None
    }

    /// Reports that this value should be `what`.
    pub(crate) fn expected<T>(&self, what: &str) -> Option<T> {
        let found = match self.source().as_bytes().first() {
            Some(b'{') => "an object".into(),
            Some(b'[') => "an array".into(),
            _ => quote(self.source()),
        };
        self.refuse(codes::MALFORMED_JSON, format!("expected {what}, found {found}"), MEND)
    }

    /// The value as it is written.
    pub(crate) fn source(&self) -> &str {
        &self.0.file.text.as_str()[self.0.span.clone()]
    }

    /// Its key, if it is a member of an object.
    pub(crate) fn key(&self) -> Option<&str> {
        match &self.0.within {
            Some((_, Step::Key(key))) => Some(key),
            _ => None,
        }
    }

    pub(crate) fn is_object(&self) -> bool {
        self.source().starts_with('{')
    }

    pub(crate) fn is_array(&self) -> bool {
        self.source().starts_with('[')
    }

    pub(crate) fn is_string(&self) -> bool {
        self.source().starts_with('"')
    }

    pub(crate) fn is_null(&self) -> bool {
        self.source() == "null"
    }

    pub(crate) fn object(&self) -> Option<Object> {
        let members = self.value().members().or_else(|| self.expected("an object"))?;
        let members = members.map(|(key, value)| self.child(Step::Key(self.text_of(key)?), value));
        Some(Object { node: self.clone(), members: members.collect::<Option<_>>()? })
    }

    pub(crate) fn array(&self) -> Option<Vec<Self>> {
        let items = self.value().items().or_else(|| self.expected("an array"))?;
        items.enumerate().map(|(at, item)| self.child(Step::Index(at), item)).collect()
    }

    /// The items of a long array, which `read` takes as bare values. One that it cannot should be `what`.
    pub(crate) fn cells<T>(
        &self,
        what: &str,
        mut read: impl FnMut(Value<'_>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let items = self.value().items().or_else(|| self.expected("an array"))?;
        items
            .enumerate()
            .map(|(at, item)| read(item).or_else(|| self.child(Step::Index(at), item)?.expected(what)))
            .collect()
    }

    /// Reports here that a limit is passed.
    pub(crate) fn within(&self, limit: Result<(), LimitExceeded>) -> Option<()> {
        limit.map_err(|exceeded| self.report(exceeded)).ok()
    }

    /// A string, or a number where a script wrote a name such as `7` without quotes.
    pub(crate) fn string(&self) -> Option<String> {
        let is_fit = self.is_string() || self.source().parse::<f64>().is_ok();
        if is_fit { self.text_of(self.value()) } else { self.expected("a string") }
    }

    pub(crate) fn boolean(&self) -> Option<bool> {
        match &*self.scalar().to_ascii_lowercase() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => self.expected("`true` or `false`"),
        }
    }

    pub(crate) fn number(&self) -> Option<f64> {
        self.as_number().or_else(|| self.expected("a number"))
    }

    pub(crate) fn unsigned(&self) -> Option<u32> {
        self.as_whole().or_else(|| self.expected("a whole number from 0 to 4294967295"))
    }

    pub(crate) fn signed(&self) -> Option<i32> {
        self.as_whole().or_else(|| self.expected("a whole number from -2147483648 to 2147483647"))
    }

    /// A length that a packer may have scaled to a fraction of a pixel.
    pub(crate) fn rounded(&self) -> Option<u32> {
        let rounded = self.as_number().and_then(|number| u32::try_from(number.round() as i64).ok());
        rounded.or_else(|| self.expected("a number from 0 to 4294967295"))
    }

    fn as_whole<T: TryFrom<i64>>(&self) -> Option<T> {
        T::try_from(self.as_number().filter(|number| number.fract() == 0.0)? as i64).ok()
    }

    /// Reports nothing.
    pub(crate) fn as_number(&self) -> Option<f64> {
        self.scalar().trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The text of a value, whether or not it is in quotes.
    fn scalar(&self) -> Cow<'_, str> {
        let unquoted = self.is_string().then(|| self.value().string()).flatten();
        unquoted.map_or(Cow::Borrowed(self.source()), Cow::Owned)
    }

    fn value(&self) -> Value<'_> {
        Value::at(self.0.file.text.as_str(), self.0.span.clone())
    }

    fn text_of(&self, value: Value<'_>) -> Option<String> {
        value.scalar(&self.0.file.text).map_err(|problem| self.report(problem)).ok()
    }

    fn child(&self, step: Step, value: Value<'_>) -> Option<Self> {
        let file = Rc::clone(&self.0.file);
        // It is reported only once.
        let made = Some(file.made.replace(file.made.get() + 1)).filter(|&made| made <= file.most_nodes)?;
        self.within(LimitExceeded::check(made + 1, "JSON values", "document_values", file.most_nodes))?;
        Some(Self(Rc::new(Place { span: value.whole_span(), file, within: Some((self.clone(), step)) })))
    }

    fn path(&self) -> String {
        let is_plain = |key: &str| {
            key.len() < 100
                && key.starts_with(|letter: char| !letter.is_ascii_digit())
                && key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        };
        match &self.0.within {
            None => "$".into(),
            Some((parent, Step::Index(at))) => format!("{}[{at}]", parent.path()),
            Some((parent, Step::Key(key))) if is_plain(key) => format!("{}.{key}", parent.path()),
            Some((parent, Step::Key(key))) => {
                format!("{}[{:?}]", parent.path(), &key[..key.floor_char_boundary(240)])
            }
        }
    }
}

impl Object {
    /// The last member with this key, as in JavaScript. A null counts as absent.
    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.members.iter().rfind(|member| member.key() == Some(key)).filter(|member| !member.is_null())
    }

    pub(crate) fn need(&self, key: &str) -> Option<&Node> {
        self.get(key).or_else(|| {
            let advice = "export the file again, or add it";
            self.node.refuse(codes::MALFORMED_JSON, format!("`{key}` is missing"), advice)
        })
    }

    /// The items of an array that may be absent.
    pub(crate) fn list(&self, key: &str) -> Vec<Node> {
        let mut items = self.get(key).and_then(Node::array).unwrap_or_default();
        items.retain(|item| !item.is_null());
        items
    }

    /// A member that has a default. `None` still means that a problem was reported.
    pub(crate) fn get_or<T>(&self, key: &str, default: T, read: fn(&Node) -> Option<T>) -> Option<T> {
        self.get(key).map_or(Some(default), read)
    }

    /// Likewise, and the default also stands in for one that was reported.
    pub(crate) fn or<T>(&self, key: &str, default: T, read: fn(&Node) -> Option<T>) -> T {
        self.get(key).and_then(read).unwrap_or(default)
    }

    /// The objects of an array that may be absent.
    pub(crate) fn objects(&self, key: &str) -> impl DoubleEndedIterator<Item = Self> + use<> {
        self.list(key).into_iter().filter_map(|item| item.object())
    }

    /// `x` and `y`, which are zero if absent.
    pub(crate) fn point<T: Default>(&self, read: fn(&Node) -> Option<T>) -> Option<(T, T)> {
        self.get_or("x", T::default(), read).zip(self.get_or("y", T::default(), read))
    }

    /// `w` and `h`, which some packers spell out.
    pub(crate) fn sides<T>(&self, read: fn(&Node) -> Option<T>) -> Option<(T, T)> {
        let side =
            |short, long| self.get(short).or(self.get(long)).or_else(|| self.need(short)).and_then(read);
        side("w", "width").zip(side("h", "height"))
    }
}
