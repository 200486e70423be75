//! Turns a driver's log into diagnostics in the author's own file.

use sprigg_diagnostic::{Diagnostic, Span, Text};

use crate::codes;

/// Gives at least one. Only the first error of a line is kept, since the rest follow from it.
pub(super) fn compile_errors(log: &str, text: &Text, added_lines: usize) -> Vec<Diagnostic> {
    let mut errors: Vec<_> = log.lines().filter_map(parse).collect();
    errors.dedup_by_key(|(line, _)| *line);
    let placed = errors.into_iter().map(|(line, message)| {
        let error = Diagnostic::new(codes::SHADER_COMPILE, tidy(message));
        match line.checked_sub(added_lines + 1).and_then(|index| span_in_line(text, index, quoted(message))) {
            Some(span) => error.at(text, span),
            None => error.in_file(text.name()),
        }
    });
    let mut placed: Vec<_> = placed.collect();
    if placed.is_empty() {
        let message = format!("the shader does not compile: {}", log.trim().replace('\n', "; "));
        placed.push(Diagnostic::new(codes::SHADER_COMPILE, message).in_file(text.name()));
    }
    placed
}

/// Gives at least one. A link log has no lines, but usually quotes a name that the sources have.
pub(super) fn link_errors(log: &str, vertex: &Text, fragment: &Text) -> Vec<Diagnostic> {
    let mut messages: Vec<_> =
        log.lines().map(str::trim).filter(|line| !line.is_empty() && !is_warning(line)).collect();
    if messages.is_empty() {
        messages.push("the driver gives no reason");
    }
    let place = |message: &str| {
        let message = after_error(message).unwrap_or(message);
        let error = Diagnostic::new(codes::SHADER_LINK, format!("the stages do not link: {}", tidy(message)));
        let stages = if message.starts_with("vertex") { [vertex, fragment] } else { [fragment, vertex] };
        let name = quoted(message).filter(|&name| name != "main");
        let mut places = stages.into_iter().filter_map(|text| Some((text, find_word(text.as_str(), name?)?)));
        match places.next() {
            Some((text, span)) => places.fold(error.at(text, span), |error, (text, span)| {
                error.with_note(text, span, "the other stage has it here")
            }),
            None => error.in_file(stages[0].name()),
        }
    };
    messages.into_iter().map(place).collect()
}

/// The first place where `word` stands alone, outside a line comment.
pub(super) fn find_word(source: &str, word: &str) -> Option<Span> {
    let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut spans = source.match_indices(word).map(|(start, _)| start..start + word.len());
    spans.find(|span| {
        let (before, after) = (&source[..span.start], &source[span.end..]);
        let alone = !before.ends_with(is_name) && !after.starts_with(is_name);
        alone && !before.rsplit('\n').next().is_some_and(|line| line.contains("//"))
    })
}

/// The line number and message of an error in any of the usual forms: `0:12(5): error: …` (Mesa),
/// `0(12) : error C1008: …` (NVIDIA) and `ERROR: 0:12: …` (AMD, Apple, ANGLE).
fn parse(line: &str) -> Option<(usize, &str)> {
    let flagged = line.strip_prefix("ERROR: ");
    let rest = flagged.unwrap_or(line).trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = rest.strip_prefix([':', '('])?;
    let (number, rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
    let (_, rest) = rest.split_once(':')?;
    let message = if flagged.is_some() { rest } else { after_error(rest)? };
    Some((number.parse().ok()?, message.trim()))
}

fn after_error(text: &str) -> Option<&str> {
    text.split_once(':')
        .filter(|(kind, _)| kind.to_ascii_lowercase().contains("error"))
        .map(|(_, rest)| rest.trim())
}

fn is_warning(line: &str) -> bool {
    line.to_ascii_lowercase().starts_with("warning")
}

fn quoted(message: &str) -> Option<&str> {
    message.split(['`', '\'', '"']).nth(1).filter(|name| !name.is_empty())
}

/// Mesa opens a quotation with one mark and closes it with another.
fn tidy(message: &str) -> String {
    let mut open = false;
    let closed = message.chars().map(|letter| match letter {
        '`' | '\'' if letter == '`' || open => {
            open = !open;
            '`'
        }
        other => other,
    });
    closed.collect()
}

/// Drivers count columns after preprocessing, if at all, so look for the quoted name instead.
fn span_in_line(text: &Text, index: usize, name: Option<&str>) -> Option<Span> {
    let lines = || text.as_str().split_inclusive('\n');
    // An unclosed brace is reported past the end.
    let index = index.min(lines().count().checked_sub(1)?);
    let (start, line) = (lines().take(index).map(str::len).sum::<usize>(), lines().nth(index)?);
    let indent = line.len() - line.trim_start().len();
    let span = name.and_then(|name| find_word(line, name)).unwrap_or(indent..indent + line.trim().len());
    Some(start + span.start..start + span.end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_drivers_form_leads_to_the_same_name() {
        let text = Text::new("a.frag", "void main() {\n    tinted = tint;\n}\n");
        for (log, message) in [
            (
                "0:3(2): warning: `x' unused\n0:4(9): error: `tint' undeclared\n0:4(2): error: follows",
                "`tint` undeclared",
            ),
            ("0(4) : error C1008: undefined variable \"tint\"", "undefined variable \"tint\""),
            (
                "ERROR: 0:4: 'tint' : undeclared identifier\nERROR: 1 compilation errors.",
                "'tint' : undeclared identifier",
            ),
        ] {
            let errors = compile_errors(log, &text, 2);
            let found: Vec<_> =
                errors.iter().map(|error| (error.message(), error.line(), error.column())).collect();
            assert_eq!(found, [(message, Some(2), Some(14))]);
        }
    }

    #[test]
    fn a_log_in_no_known_form_is_passed_on_whole() {
        let errors = compile_errors("it broke\nbadly\n", &Text::new("a.frag", "x"), 0);
        assert_eq!(errors[0].message(), "the shader does not compile: it broke; badly");
    }
}
