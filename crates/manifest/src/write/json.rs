//! JSON laid out as a person would: small things on one line, and the rest a member to a line.

use std::collections::BTreeMap;
use std::fmt::Write;

const WIDTH: usize = 100;
const INDENT: &str = "  ";

pub(super) enum Json {
    /// A number, string or keyword, as it is written.
    Scalar(String),
    Array(Vec<Json>),
    Object(Members),
    /// An object that has a member to a line however small it is.
    Listing(Members),
}

/// An object's members in order, each key as it is written.
pub(super) struct Members(Vec<(String, Json)>);

impl Members {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn with(mut self, key: &str, value: impl Into<Json>) -> Self {
        self.0.push((quoted(key), value.into()));
        self
    }

    pub(super) fn optional(self, key: &str, value: Option<impl Into<Json>>) -> Self {
        value.into_iter().fold(self, |members, value| members.with(key, value))
    }

    /// Adds a map, unless it is empty.
    pub(super) fn optional_map<T, J: Into<Json>>(
        self,
        key: &str,
        map: &BTreeMap<impl AsRef<str>, T>,
        write: impl Fn(&T) -> J,
    ) -> Self {
        self.optional(key, (!map.is_empty()).then(|| Json::map(map, write)))
    }

    pub(super) fn description(self, description: Option<&str>) -> Self {
        self.optional("description", description.map(Json::string))
    }

    /// The text of a file that has this at its root.
    pub(super) fn into_text(self) -> String {
        let mut text = String::new();
        Json::Object(self).write(&mut text, 0, 0);
        text + "\n"
    }
}

impl Json {
    pub(super) fn null() -> Self {
        Self::Scalar("null".into())
    }

    pub(super) fn string(text: impl AsRef<str>) -> Self {
        Self::Scalar(quoted(text.as_ref()))
    }

    pub(super) fn array<T, J: Into<Self>>(
        items: impl IntoIterator<Item = T>,
        write: impl Fn(T) -> J,
    ) -> Self {
        Self::Array(items.into_iter().map(|item| write(item).into()).collect())
    }

    pub(super) fn map<K: AsRef<str>, T, J: Into<Self>>(
        pairs: impl IntoIterator<Item = (K, T)>,
        write: impl Fn(T) -> J,
    ) -> Self {
        let add = |members: Members, (key, value): (K, T)| members.with(key.as_ref(), write(value));
        pairs.into_iter().fold(Members::new(), add).into()
    }

    fn children(&self) -> Vec<(Option<&str>, &Self)> {
        match self {
            Self::Scalar(_) => Vec::new(),
            Self::Array(items) => items.iter().map(|item| (None, item)).collect(),
            Self::Object(members) | Self::Listing(members) => {
                members.0.iter().map(|(key, value)| (Some(key.as_str()), value)).collect()
            }
        }
    }

    /// Whether it has at most `levels` of brackets.
    fn is_within(&self, levels: usize) -> bool {
        matches!(self, Self::Scalar(_))
            || (levels > 0 && self.children().iter().all(|(_, child)| child.is_within(levels - 1)))
    }

    /// Writes it `depth` levels down, on a line that already has `column` bytes.
    fn write(&self, text: &mut String, depth: usize, column: usize) {
        let is_array = matches!(self, Self::Array(_));
        // The root's own lists are those that grow, and an item to a line keeps their diffs small.
        let is_listing = depth == 0 || (depth == 1 && is_array) || matches!(self, Self::Listing(_));
        if !is_listing && self.is_within(if is_array { 1 } else { 2 }) {
            let start = text.len();
            self.lay_out(text, None);
            if is_array || self.is_within(0) || column + text.len() - start < WIDTH {
                return;
            }
            text.truncate(start);
        }
        self.lay_out(text, Some(depth));
    }

    /// Writes a member to a line if given a depth, and all on one line if not.
    fn lay_out(&self, text: &mut String, depth: Option<usize>) {
        let (open, padding, close) = match self {
            Self::Scalar(written) => return text.push_str(written),
            Self::Array(_) => ('[', "", ']'),
            Self::Object(_) | Self::Listing(_) => ('{', " ", '}'),
        };
        let line = |depth| format!("\n{}", INDENT.repeat(depth));
        let children = self.children();
        text.push(open);
        for (position, &(key, child)) in children.iter().enumerate() {
            text.push_str(if position > 0 { "," } else { "" });
            let start = text.len();
            match depth {
                Some(depth) => text.push_str(&line(depth + 1)),
                None => text.push_str(if position > 0 { " " } else { padding }),
            }
            text.extend(key.into_iter().flat_map(|key| [key, ": "]));
            match depth {
                Some(depth) => child.write(text, depth + 1, text.len() - start - 1),
                None => child.lay_out(text, None),
            }
        }
        if !children.is_empty() {
            text.push_str(&depth.map_or_else(|| padding.to_owned(), line));
        }
        text.push(close);
    }
}

impl From<Members> for Json {
    fn from(members: Members) -> Self {
        Self::Object(members)
    }
}

macro_rules! displayed {
    ($($type:ty),+) => {$(
        impl From<$type> for Json {
            fn from(value: $type) -> Self {
                Self::Scalar(value.to_string())
            }
        }
    )+};
}

displayed!(bool, i32, u32, u64, i128, u128);

impl From<f64> for Json {
    fn from(number: f64) -> Self {
        Self::Scalar(format!("{number:?}").trim_end_matches(".0").to_owned())
    }
}

impl From<f32> for Json {
    fn from(number: f32) -> Self {
        // Readers round through `f64` and check the range there, which a few shortest spellings do not survive.
        let shortest = format!("{number:?}").parse::<f64>().ok();
        let survives = |&wide: &f64| wide as f32 == number && wide.abs() <= f32::MAX.into();
        shortest.filter(survives).unwrap_or(number.into()).into()
    }
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            // JSON allows some of these bare, but terminals and editors act on them.
            _ if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}' | '\u{FEFF}') => {
                _ = write!(quoted, "\\u{:04x}", u32::from(character));
            }
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
