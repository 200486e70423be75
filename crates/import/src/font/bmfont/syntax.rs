//! The text and XML encodings, which both come down to tags with named values.

use sprigg_diagnostic::{Diagnostic, Span, Text};
use sprigg_source::Limits;

use super::charset::windows_1252;
use crate::xml;

/// A line of text, or an element.
pub(super) struct Record<'a> {
    pub(super) tag: &'a str,
    pub(super) place: Span,
    pub(super) fields: Vec<Field<'a>>,
}

pub(super) struct Field<'a> {
    pub(super) key: &'a str,
    pub(super) value: &'a str,
    pub(super) place: Span,
}

/// Far more than any tag has. The rest of a longer line is not read.
const MOST_FIELDS: usize = 256;

/// Tools on Windows write the names of faces and files in its own code page.
pub(super) fn decode(name: String, bytes: &[u8]) -> Result<Text, Diagnostic> {
    Text::decode(name.clone(), bytes).or_else(|problem| {
        if bytes.contains(&0) {
            return Err(problem);
        }
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        Ok(Text::new(name, windows_1252(bytes)))
    })
}

pub(super) fn each_line(text: &Text, mut take: impl FnMut(&Record<'_>)) {
    let mut start = 0;
    for line in text.as_str().split('\n') {
        let (end, line) = (start + line.len(), line.trim_start());
        let (tag, rest) = line.split_at(line.find(is_gap).unwrap_or(line.len()));
        take(&Record { tag, place: end - line.len()..end - rest.len(), fields: fields(rest, end) });
        start = end + 1;
    }
}

const fn is_gap(character: char) -> bool {
    character.is_ascii_whitespace()
}

/// The `key=value`s of the rest of a line that stops at byte `end`.
fn fields(mut rest: &str, end: usize) -> Vec<Field<'_>> {
    let mut fields = Vec::new();
    while fields.len() < MOST_FIELDS
        && let Some((before, after)) = rest.split_once('=')
    {
        let key = before.trim_end().rsplit(is_gap).next().unwrap_or_default();
        let quoted = after.strip_prefix('"');
        let from = quoted.unwrap_or(after);
        let length = quoted.map_or_else(|| bare_length(key, from), quoted_length);
        let start = end - from.len();
        fields.push(Field { key, value: &from[..length], place: start..start + length });
        rest = &from[length..];
    }
    fields
}

/// Nothing is escaped, so a quote closes a value only before a gap: `letter="""` is a quote.
fn quoted_length(rest: &str) -> usize {
    let mut quotes = rest.match_indices('"').map(|(at, _)| at);
    quotes.find(|at| rest[at + 1..].chars().next().is_none_or(is_gap)).unwrap_or(rest.len())
}

/// A name with no quotes may have spaces, and runs up to the next key.
fn bare_length(key: &str, rest: &str) -> usize {
    if !matches!(key, "face" | "file") {
        return rest.find(is_gap).unwrap_or(rest.len());
    }
    let next_key = rest.find('=').and_then(|at| rest[..at].rfind(is_gap));
    rest[..next_key.unwrap_or(rest.len())].trim_end().len()
}

/// Blanks what exporters get wrong and we never read, moving nothing: a glyph's letter that is not
/// escaped, and a declaration that does not come first.
pub(super) fn mend_xml(text: &Text) -> Text {
    let mut content = text.as_str().to_owned();
    for key in [" letter", " char"] {
        for letter in ['"', '&', '<'] {
            content = content.replace(&format!("{key}=\"{letter}\""), &format!("{key}=\"_\""));
        }
    }
    if content.starts_with(is_gap) {
        content = content.replacen("<?xml", "<?___", 1);
    }
    Text::new(text.name(), content)
}

pub(super) fn each_element(
    text: &Text,
    limits: &Limits,
    mut take: impl FnMut(&Record<'_>),
) -> Result<(), Diagnostic> {
    let document = xml::parse(text, limits)?;
    for element in document.descendants().filter(roxmltree::Node::is_element) {
        let fields = element.attributes().map(|it| Field {
            key: it.name(),
            value: it.value(),
            place: it.range_value(),
        });
        take(&Record {
            tag: element.tag_name().name(),
            place: xml::opening(element),
            fields: fields.collect(),
        });
    }
    Ok(())
}
