//! What the JSON formats share.

use sprigg_diagnostic::{Diagnostic, Text};

use crate::codes;

/// Checks the syntax of a whole file, and gives the keys of the object at its root, if that is one.
#[cfg(any(feature = "atlas-json", feature = "pixel-record"))]
pub(crate) fn root_keys(text: &Text) -> Result<Vec<String>, Diagnostic> {
    use std::collections::BTreeMap;

    use serde::de::IgnoredAny;
    use serde_json::value::RawValue;
    if !text.as_str().trim_start().starts_with('{') {
        let root = serde_json::from_str(text.as_str());
        return root.map(|IgnoredAny| Vec::new()).map_err(|error| explain(text, 0, &error));
    }
    let root: BTreeMap<String, &RawValue> =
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
    let advice = if error.is_eof() {
        "the file is empty or cut short: export it again"
    } else {
        "export the file again, or mend this place: JSON has no comments, trailing commas or `NaN`"
    };
    Diagnostic::new(codes::MALFORMED_JSON, message)
        .with_advice(advice)
        .at(text, at..text.as_str().ceil_char_boundary(at + 1))
}

/// Checks a file's depth and its number of values, without building anything.
#[cfg(any(feature = "atlas-json", feature = "two-bank-font"))]
pub(crate) fn check_size(text: &Text, limits: &sprigg_source::Limits) -> Result<(), Diagnostic> {
    check_shape(text, limits.nesting_depth, limits.document_values)
}

/// The same, for a format that counts its own values.
#[cfg(feature = "tiled")]
pub(crate) fn check_depth(text: &Text, limits: &sprigg_source::Limits) -> Result<(), Diagnostic> {
    check_shape(text, limits.nesting_depth, u64::MAX)
}

#[cfg(any(feature = "atlas-json", feature = "tiled", feature = "two-bank-font"))]
fn check_shape(text: &Text, most_depth: u64, most_values: u64) -> Result<(), Diagnostic> {
    use sprigg_source::LimitExceeded;
    let most_depth = most_depth.min(crate::DEEPEST_NESTING);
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
    Ok(())
}
