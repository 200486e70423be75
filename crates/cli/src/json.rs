//! Printing JSON, and the forms that values take in it.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;
use serde_json::{Map, Number, Serializer, Value};
use sprigg::diagnostic::escape;
use sprigg::pixels::Color;
use sprigg::sheet::Property;

use crate::console;

pub(crate) type Values = Map<String, Value>;

/// Prints a value on one line.
pub(crate) fn print(value: &impl Serialize) -> anyhow::Result<()> {
    console::results(|out| {
        value.serialize(&mut Serializer::with_formatter(&mut *out, Printable))?;
        writeln!(out)
    })
}

/// Also escapes the characters that JSON allows raw but a terminal would obey.
struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        text.split_inclusive(|_| true).try_for_each(|character| {
            if escape(character) == character {
                out.write_all(character.as_bytes())
            } else {
                character.encode_utf16().try_for_each(|unit| write!(out, "\\u{unit:04x}"))
            }
        })
    }
}

pub(crate) fn values(properties: &BTreeMap<String, Property>) -> Values {
    properties.iter().map(entry).collect()
}

/// `#RRGGBB`, or `#RRGGBBAA` unless it is opaque.
pub(crate) fn hex(Color { r, g, b, a }: Color) -> String {
    let alpha = if a == u8::MAX { String::new() } else { format!("{a:02x}") };
    format!("#{r:02x}{g:02x}{b:02x}{alpha}")
}

/// One that does not fit in 64 bits is a string, which loses no digit.
pub(crate) fn integer(whole: i128) -> Value {
    Number::from_i128(whole).map_or_else(|| whole.to_string().into(), Value::Number)
}

fn entry((name, property): (&String, &Property)) -> (String, Value) {
    (name.clone(), value(property))
}

fn value(property: &Property) -> Value {
    match property {
        Property::Bool(flag) => (*flag).into(),
        Property::Integer(whole) => integer(*whole),
        Property::Float(number) => (*number).into(),
        Property::String(text) | Property::File(text) => text.as_str().into(),
        Property::Color(color) => hex(*color).into(),
        Property::Object(id) => (*id).into(),
        Property::List(items) => items.iter().map(value).collect(),
        Property::Map(entries) => Value::Object(entries.iter().map(entry).collect()),
        _ => Value::Null,
    }
}
