//! Values whose keys the format leaves open, and finding a place again after reading.

use sprigg_material::Payload;

use super::tree::{Member, Value};
use super::{Field, Read, Reported, Site, every};

impl<'a> Field<'a> {
    /// The keys and values of a map that may be empty, in file order.
    pub(crate) fn pairs(self) -> Read<impl Iterator<Item = (Self, Self)>> {
        Ok(self.members()?.iter().map(move |member| (self.with(&member.key), self.with(&member.value))))
    }

    /// The text of a key. One that is not a string has been reported by the parser.
    pub(crate) fn key(self) -> Read<&'a str> {
        self.as_str().ok_or(Reported)
    }

    /// Any JSON at all, kept for a backend.
    pub(crate) fn payload(self) -> Read<Payload> {
        Ok(match &self.node.value {
            Value::Null => Payload::Null,
            Value::Bool(value) => Payload::Bool(*value),
            Value::Number(written) => match written.parse() {
                Ok(integer) => Payload::Integer(integer),
                Err(_) => Payload::Float(self.number()?),
            },
            Value::String(text) => Payload::String(text.to_string()),
            Value::Array(items) => Payload::List(every(items.iter().map(|item| self.with(item).payload()))?),
            Value::Object(_) => Payload::map(every(self.pairs()?.map(|(key, value)| {
                let value = value.payload();
                Ok((key.key()?, value?))
            }))?),
            Value::Broken => return Err(Reported),
        })
    }

    /// The item of this array whose text holds `offset`.
    pub(crate) fn item_at(self, offset: usize) -> Option<Self> {
        let Value::Array(items) = &self.node.value else { return None };
        items.iter().find(|item| item.span.contains(&offset)).map(|item| self.with(item))
    }

    /// One step down, with its place: an object's member from key to value, or an array's item by its `key`.
    pub(crate) fn descend(self, step: &str) -> Option<(Self, Site)> {
        match &self.node.value {
            Value::Object(members) => {
                let Member { key, value } = members.iter().rfind(|member| member.name() == Some(step))?;
                let site = Site { span: key.span.start..value.span.end, ..self.with(key).site() };
                Some((self.with(value), site))
            }
            Value::Array(items) => {
                let mut items = items.iter().map(|item| self.with(item));
                let item = items.find(|item| item.peek("key").and_then(Self::as_str) == Some(step))?;
                Some((item, item.site()))
            }
            _ => None,
        }
    }
}
