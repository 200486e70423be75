use std::borrow::Cow;
use std::cell::OnceCell;

use crate::json::Value;

/// A file whose format is being worked out. Its syntax is not checked, so a damaged one is usually still recognised.
#[derive(Debug)]
pub struct Probe<'a> {
    path: &'a str,
    bytes: &'a [u8],
    text: OnceCell<Cow<'a, str>>,
    /// The keys of the root, each with its value if that is a short string.
    members: OnceCell<Vec<(String, Option<String>)>>,
}

impl<'a> Probe<'a> {
    /// Give it the whole file: JSON may say what it is only at its end.
    pub const fn new(path: &'a str, bytes: &'a [u8]) -> Self {
        Self { path, bytes, text: OnceCell::new(), members: OnceCell::new() }
    }

    /// Its path or its name.
    pub const fn path(&self) -> &'a str {
        self.path
    }

    /// All of it.
    pub const fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// All of it as text, from its first character that is not a space.
    pub fn text(&self) -> &str {
        self.text.get_or_init(|| encoding_rs::UTF_8.decode(self.bytes).0).trim_start()
    }

    /// Whether it starts as a JSON object does.
    pub fn is_json(&self) -> bool {
        self.text().starts_with('{')
    }

    /// Whether it is a JSON object with any of these keys.
    pub fn has_key(&self, keys: &[&str]) -> bool {
        self.members().iter().any(|(key, _)| keys.contains(&key.as_str()))
    }

    /// Whether it is a JSON object whose `type` is this.
    pub fn has_type(&self, word: &str) -> bool {
        self.members().iter().any(|(key, value)| key == "type" && value.as_deref() == Some(word))
    }

    /// The name of its root element, if it is XML.
    pub fn xml_root(&self) -> Option<&str> {
        let mut rest = Some(self.text()).filter(|text| text.starts_with('<'))?;
        loop {
            rest = rest.split_once('<')?.1;
            if rest.starts_with("!--") {
                rest = rest.split_once("-->")?.1;
            } else if !rest.starts_with(['?', '!']) {
                return rest.split([' ', '\t', '\r', '\n', '/', '>']).next();
            }
        }
    }

    fn members(&self) -> &[(String, Option<String>)] {
        const MOST_KEYS: usize = 4096;
        self.members.get_or_init(|| {
            let text = if self.is_json() { self.text() } else { "" };
            let mut children = Value::at(text, 0..text.len()).children();
            let member = || {
                let key = children.next()?.string()?;
                Some((key, children.next().filter(|value| value.json.len() < 64).and_then(Value::string)))
            };
            std::iter::from_fn(member).take(MOST_KEYS).collect()
        })
    }
}
