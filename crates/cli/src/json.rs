//! Printing JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;
use sprigg::diagnostic::escape;
pub(crate) use sprigg::export::json::{Values, hex, integer, values};

use crate::console;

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
