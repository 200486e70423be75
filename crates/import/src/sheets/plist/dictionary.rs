//! A property list's `dict`, whose children are keys and values in turn.

use roxmltree::Node;
use sprigg_diagnostic::{Diagnostic, Span, Text, quote};

use crate::sheets::regions::{malformed, number};
use crate::xml;

#[derive(Clone, Copy)]
pub(super) struct Dictionary<'a> {
    pub(super) text: &'a Text,
    pub(super) node: Node<'a, 'a>,
}

impl<'a> Dictionary<'a> {
    pub(super) fn place(self) -> Span {
        xml::opening(self.node)
    }

    pub(super) fn entries(self) -> impl Iterator<Item = (&'a str, Node<'a, 'a>)> {
        let keys = self.node.children().filter(|child| child.has_tag_name("key"));
        keys.filter_map(|key| Some((key.text().unwrap_or_default(), key.next_sibling_element()?)))
    }

    pub(super) fn get(self, key: &str) -> Option<Node<'a, 'a>> {
        self.entries().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    pub(super) fn dictionary(self, key: &str) -> Option<Self> {
        Some(Self { node: self.get(key).filter(|it| it.has_tag_name("dict"))?, ..self })
    }

    pub(super) fn is_true(self, key: &str) -> bool {
        self.get(key).is_some_and(|it| it.has_tag_name("true") || matches!(it.text(), Some("true" | "1")))
    }

    /// One number, or several in a string such as `{{0,0},{8,8}}`.
    pub(super) fn numbers<const N: usize>(self, key: &str) -> Result<Option<[f64; N]>, Diagnostic> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let written = value.text().unwrap_or_default();
        let numbers = written.split(',').map(|part| number(part.trim_matches(['{', '}', ' ', '\t', '\n'])));
        let numbers = numbers.collect::<Option<Vec<_>>>().and_then(|all| all.try_into().ok());
        numbers.map(Some).ok_or_else(|| {
            let what = if N == 1 { "a number".into() } else { format!("{N} numbers in braces") };
            malformed(
                self.text,
                &xml::opening(value),
                format!("`{key}` should be {what}, not {}", quote(written)),
            )
        })
    }
}
