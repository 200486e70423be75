//! What the JSON formats share.

mod node;
mod value;

use sprigg_diagnostic::{Diagnostic, Text};
use sprigg_source::{LimitExceeded, Limits};

pub(crate) use self::node::{Node, Object};
pub(crate) use self::value::Value;
use crate::codes;

/// Places serde's complaint about the JSON that starts at byte `start` of `text`.
pub(crate) fn explain(text: &Text, start: usize, error: &serde_json::Error) -> Diagnostic {
    let lines = text.as_str()[start..].split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = text
        .as_str()
        .floor_char_boundary(start + lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1));
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let advice = if error.is_eof() {
        "the file is empty or cut short: export it again"
    } else {
        "export the file again, or mend this place: JSON has no comments, trailing commas or `NaN`"
    };
    Diagnostic::new(codes::MALFORMED_JSON, message)
        .with_advice(advice)
        .at(text, at..text.as_str().ceil_char_boundary(at + 1))
}

/// Checks a file's syntax, its depth and its number of values, without building anything. Each level of it costs
/// whoever walks it a pass over all that it holds.
pub(crate) fn check<'a>(text: &'a Text, limits: &Limits, most_values: u64) -> Result<Value<'a>, Diagnostic> {
    let most_depth = limits.nesting_depth.min(crate::DEEPEST_NESTING);
    let (mut depth, mut values, mut in_string) = (0_u64, 1, false);
    let mut bytes = text.as_str().bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (in_string, byte) {
            (_, b'"') => in_string = !in_string,
            (true, b'\\') => drop(bytes.next()),
            (false, b']' | b'}') => depth = depth.saturating_sub(1),
            (false, b'[' | b'{' | b',') => {
                // Each value but the root follows one of these.
                values += 1;
                depth += u64::from(byte != b',');
                LimitExceeded::check(depth, "levels of JSON", "nesting_depth", most_depth)
                    .and(LimitExceeded::check(values, "JSON values", "document_values", most_values))
                    .map_err(|exceeded| Diagnostic::from(exceeded).at(text, at..at + 1))?;
            }
            _ => {}
        }
    }
    Value::root(text)
}
