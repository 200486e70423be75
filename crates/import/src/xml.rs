//! What the XML formats share. The ranges of a document's nodes and attributes are spans of its text.

use roxmltree::{Document, Error, ParsingOptions};
use sprigg_diagnostic::{Diagnostic, Span, Text};
use sprigg_source::{LimitExceeded, Limits};

use crate::codes;

/// The parser's time is quadratic in an element's attributes, and in a document's namespaces.
const MOST_ATTRIBUTES: usize = 256;

/// Parses a whole file. It reads no other file, and what it allocates is in proportion to the text.
pub(crate) fn parse<'a>(text: &'a Text, limits: &Limits) -> Result<Document<'a>, Diagnostic> {
    check_size(text, limits)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(text.as_str(), options).map_err(|error| explain(text, &error))?;
    check_depth(text, &document, limits)?;
    Ok(document)
}

/// The `<name` that opens an element, which is enough to show of it.
pub(crate) fn opening(element: roxmltree::Node<'_, '_>) -> Span {
    let start = element.range().start;
    start..start + 1 + element.tag_name().name().len()
}

fn check_size(text: &Text, limits: &Limits) -> Result<(), Diagnostic> {
    let content = text.as_str();
    let refuse = |at: usize, message: String| malformed(text, at, message);
    // A few bytes of these can stand for gigabytes.
    if let Some(at) = content.find("<!ENTITY") {
        return Err(refuse(at, "entity declarations are not read".into())
            .with_advice("write each entity's text where it is used"));
    }
    if let Some((at, _)) = content.match_indices("xmlns").nth(MOST_ATTRIBUTES) {
        return Err(refuse(at, format!("the file declares more than {MOST_ATTRIBUTES} namespaces")));
    }
    let mut values = 0;
    for (at, _) in content.match_indices('<') {
        let attributes = count_attributes(&content[at + 1..]);
        if attributes > MOST_ATTRIBUTES {
            return Err(refuse(at, format!("this element has more than {MOST_ATTRIBUTES} attributes")));
        }
        values += 1 + attributes as u64;
        LimitExceeded::check(values, "XML tags and attributes", "document_values", limits.document_values)
            .map_err(|exceeded| Diagnostic::from(exceeded).at(text, at..at + 1))?;
    }
    Ok(())
}

fn check_depth(text: &Text, document: &Document<'_>, limits: &Limits) -> Result<(), Diagnostic> {
    let (mut open_ends, most) = (Vec::new(), limits.nesting_depth.min(crate::DEEPEST_NESTING));
    for element in document.descendants().filter(roxmltree::Node::is_element) {
        let Span { start, end } = element.range();
        while open_ends.pop_if(|open_end| *open_end <= start).is_some() {}
        open_ends.push(end);
        LimitExceeded::check(open_ends.len() as u64, "levels of nesting", "nesting_depth", most)
            .map_err(|exceeded| Diagnostic::from(exceeded).at(text, opening(element)))?;
    }
    Ok(())
}

/// In the tag that `rest` starts inside.
fn count_attributes(rest: &str) -> usize {
    if rest.starts_with('!') {
        return 0;
    }
    let (mut count, mut quote) = (0, None);
    for byte in rest.bytes() {
        match (quote, byte) {
            (_, b'<') | (None, b'>') => break,
            (None, b'=') => count += 1,
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    count
}

fn explain(text: &Text, error: &Error) -> Diagnostic {
    let (content, place) = (text.as_str(), error.pos());
    let message = error.to_string().replace(&format!(" at {place}"), "");
    if matches!(error, Error::UnclosedRootNode | Error::UnexpectedEndOfStream | Error::NoRootNode) {
        return malformed(text, content.trim_end().len(), message)
            .with_advice("the file is empty or cut short: export it again");
    }
    let line: usize = content.split_inclusive('\n').take(place.row as usize - 1).map(str::len).sum();
    let column: usize = content[line..].chars().take(place.col as usize - 1).map(char::len_utf8).sum();
    malformed(text, line + column, message).with_advice(
        "export the file again, or mend this place: in a value, write `&amp;`, `&lt;` and `&quot;`",
    )
}

fn malformed(text: &Text, at: usize, message: String) -> Diagnostic {
    Diagnostic::new(codes::MALFORMED_XML, message).at(text, at..at + 1)
}
