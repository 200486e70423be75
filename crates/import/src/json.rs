//! What the JSON formats share.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use sprigg_diagnostic::{Diagnostic, Text};

use crate::codes;

/// Checks the syntax of a whole file, and gives the keys of the object at its root.
pub(crate) fn root_keys(text: &Text) -> Result<Vec<String>, Diagnostic> {
    let root: BTreeMap<String, IgnoredAny> =
        serde_json::from_str(text.as_str()).map_err(|error| explain(text, 0, &error))?;
    Ok(root.into_keys().collect())
}

/// Places serde's complaint about the JSON that starts at byte `start` of `text`.
pub(crate) fn explain(text: &Text, start: usize, error: &serde_json::Error) -> Diagnostic {
    let lines = text.as_str()[start..].split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = text
        .as_str()
        .floor_char_boundary(start + lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1));
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Diagnostic::new(codes::MALFORMED_JSON, message).at(text, at..text.as_str().ceil_char_boundary(at + 1))
}
