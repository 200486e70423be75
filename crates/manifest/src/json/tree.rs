use std::borrow::Cow;
use std::fmt::Write;

use sprigg_diagnostic::Span;

#[derive(Debug)]
pub(super) struct Node<'a> {
    pub(super) span: Span,
    pub(super) value: Value<'a>,
}

#[derive(Debug)]
pub(super) enum Value<'a> {
    Null,
    Bool(bool),
    /// As written, since `16` and `16.0` differ here.
    Number(&'a str),
    String(Cow<'a, str>),
    Array(Vec<Node<'a>>),
    /// In file order, with repeated keys kept.
    Object(Vec<Member<'a>>),
    /// Something that the parser has already reported.
    Broken,
}

#[derive(Debug)]
pub(super) struct Member<'a> {
    pub(super) key: Node<'a>,
    pub(super) value: Node<'a>,
}

impl Member<'_> {
    /// The key, unless it is broken.
    pub(super) fn name(&self) -> Option<&str> {
        match &self.key.value {
            Value::String(name) => Some(name),
            _ => None,
        }
    }
}

impl Node<'_> {
    /// The JSON path of the innermost value whose text, or key, holds `offset`. Finding it on demand spares
    /// a valid document from building any.
    pub(super) fn path_to(&self, offset: usize) -> String {
        let mut path = String::from("$");
        let mut node = self;
        loop {
            match &node.value {
                Value::Array(items) => {
                    let index = items.partition_point(|item| item.span.end <= offset);
                    let Some(item) = items.get(index).filter(|item| item.span.start <= offset) else { break };
                    _ = write!(path, "[{index}]");
                    node = item;
                }
                Value::Object(members) => {
                    let index = members.partition_point(|member| member.value.span.end <= offset);
                    let member = members.get(index).filter(|member| member.key.span.start <= offset);
                    let Some((member, name)) = member.zip(member.and_then(Member::name)) else { break };
                    push_key(&mut path, name);
                    node = &member.value;
                }
                _ => break,
            }
        }
        path
    }
}

fn push_key(path: &mut String, key: &str) {
    const LONGEST: usize = 120;
    let shown = &key[..key.floor_char_boundary(LONGEST)];
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-$".contains(c);
    _ = if shown.len() < key.len() {
        write!(path, "[{shown:?}...]")
    } else if !key.is_empty() && key.chars().all(is_plain) {
        write!(path, ".{key}")
    } else {
        write!(path, "[{key:?}]")
    };
}
