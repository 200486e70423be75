//! Strict JSON with spans, and typed reading that reports every problem and carries on.
//!
//! The parser is our own because it must both refuse the common slips (a comment, a stray comma, a Windows
//! path) and read past them, which neither a strict nor a lenient parser does.

mod field;
mod object;
mod open;
mod parse;
mod reader;
mod string;
mod tree;

pub(crate) use field::{Field, every, list};
pub(crate) use object::{Object, Shape};
pub(crate) use reader::{Read, Reader, Reported, Site};
