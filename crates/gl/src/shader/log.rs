//! Turns a driver's log into diagnostics in the author's own file.

use sprigg_diagnostic::{Diagnostic, Span};
use sprigg_shader::scan::{find_declaration, find_function, find_word, without_comments, words};
use sprigg_shader::{Stage, codes};

/// Gives at least one. Only the first error of a line is kept, since the rest follow from it.
pub(super) fn compile_errors(log: &str, stage: &Stage) -> Vec<Diagnostic> {
    let mut errors: Vec<_> =
        log.lines().filter_map(parse).map(|(line, it)| (line, in_mesas_form(it))).collect();
    let is_signature = |(line, message): &(usize, String)| {
        let code = stage.code.lines().nth(line.wrapping_sub(1)).unwrap_or_default();
        (quoted(message) == Some("effect") && message.contains("prototype"))
            || (message.contains("same return type") && find_function(code, "effect").is_some())
    };
    if stage.is_effect && (errors.iter().any(is_signature) || log.contains("Function effect() called")) {
        return vec![stage.wrong_signature()];
    }
    errors.dedup_by_key(|(line, _)| *line);
    let mut placed: Vec<_> =
        errors.into_iter().map(|(line, message)| compile_error(stage, line, &message)).collect();
    if placed.is_empty() {
        let message = format!("the shader does not compile: {}", log.trim().replace('\n', "; "));
        placed.push(Diagnostic::new(codes::SHADER_COMPILE, message).in_file(stage.text.name()));
    }
    placed
}

fn compile_error(stage: &Stage, line: usize, message: &str) -> Diagnostic {
    // Drivers differ in which word of a line they blame for its syntax.
    let (text, name) = (&stage.text, quoted(message).filter(|_| !message.contains("syntax error")));
    let error = Diagnostic::new(codes::SHADER_COMPILE, tidy(message));
    // An unclosed brace is reported past the end.
    let origin = stage.origins.get(line.wrapping_sub(1)).copied().unwrap_or(Some(usize::MAX));
    let Some(line) = origin.and_then(|index| stage.line(index)) else { return error.in_file(text.name()) };
    // Drivers count columns after preprocessing, if at all, so look for the quoted name instead.
    let code = without_comments(text.as_str());
    let word = name.and_then(|name| find_word(&code[line.clone()], name));
    let error =
        error.at(text, word.map_or(line.clone(), |word| line.start + word.start..line.start + word.end));

    let before = code[..line.start].trim_end();
    let mentions = |name| words(message).any(|(word, _)| word == name);
    if message.contains("unexpected end of file") {
        error.with_advice("look for a `{` or `(` that is never closed")
    } else if message.contains("syntax error") && is_unfinished(before) {
        error.with_note(text, before.len() - 1..before.len(), "a `;` may be missing after this")
    } else if stage.embedded && (mentions("implicitly") || (mentions("int") && mentions("float"))) {
        error.with_advice("OpenGL ES never turns an `int` into a `float`: write `2.0` for `2`, or `float(n)`")
    } else {
        error
    }
}

fn is_unfinished(code: &str) -> bool {
    let is_directive = code.lines().next_back().is_some_and(|line| line.trim_start().starts_with('#'));
    !is_directive && code.ends_with(|last: char| last.is_ascii_alphanumeric() || "_.)]".contains(last))
}

/// Gives at least one. A link log has no lines, but usually quotes a name that the sources have.
pub(super) fn link_errors(log: &str, vertex: &Stage, fragment: &Stage) -> Vec<Diagnostic> {
    let mut messages: Vec<_> =
        log.lines().map(str::trim).filter(|line| !line.is_empty() && !is_warning(line)).collect();
    if messages.is_empty() {
        messages.push("the driver gives no reason");
    }
    let place = |message: &str| {
        let message = after_error(message).unwrap_or(message);
        if fragment.is_effect && words(message).any(|(word, _)| word == "effect") {
            return fragment.wrong_signature();
        }
        let (task, stages) = if fragment.is_effect {
            ("the effect does not link", &[fragment][..])
        } else {
            ("the stages do not link", &[fragment, vertex][..])
        };
        let error = Diagnostic::new(codes::SHADER_LINK, format!("{task}: {}", tidy(message)));
        let name = quoted(message).filter(|&name| name != "main");
        let mut places = stages.iter().filter_map(|stage| Some((&stage.text, find_shared(stage, name?)?)));
        match places.next() {
            Some((text, span)) => places.fold(error.at(text, span), |error, (text, span)| {
                error.with_note(text, span, "the other stage has it here")
            }),
            None if message.starts_with("vertex") && !fragment.is_effect => error.in_file(vertex.text.name()),
            None => error.in_file(fragment.text.name()),
        }
    };
    messages.into_iter().map(place).collect()
}

/// Where a stage has something of this name that the linker sees.
fn find_shared(stage: &Stage, name: &str) -> Option<Span> {
    let source = stage.text.as_str();
    find_declaration(source, &["in", "out", "uniform"], name).or_else(|| find_function(source, name))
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

/// ANGLE and Apple write `'name' : what`, with no name at the end of the file.
fn in_mesas_form(message: &str) -> String {
    match message.strip_prefix('\'').and_then(|rest| rest.split_once("' : ")) {
        Some(("", "syntax error")) => "syntax error, unexpected end of file".into(),
        Some(("", what)) => what.trim().into(),
        Some((name, what)) => format!("`{name}': {what}"),
        None => message.into(),
    }
}

fn after_error(text: &str) -> Option<&str> {
    text.split_once(':')
        .filter(|(kind, _)| kind.to_ascii_lowercase().contains("error"))
        .map(|(_, rest)| rest.trim())
}

fn is_warning(line: &str) -> bool {
    line.to_ascii_lowercase().starts_with("warning")
}

/// The name that a message is about: not what was expected in its place, nor a call's arguments.
fn quoted(message: &str) -> Option<&str> {
    let quotation = message.split("expecting").next()?.split(['`', '\'', '"']).nth(1)?;
    words(quotation).next().map(|(word, _)| word)
}

/// Mesa opens a quotation with one mark and closes it with another.
fn tidy(message: &str) -> String {
    // Only a line's first message is kept, so the list that this announces never comes.
    let message = message.trim_end_matches("; candidates are:");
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

#[cfg(test)]
mod tests {
    use sprigg_material::ShaderSource;

    use super::*;

    #[test]
    fn each_drivers_form_leads_to_the_same_name() {
        let stage =
            Stage::new(true, "", &ShaderSource::new("a.frag", "void main() {\n    tinted = tint;\n}\n"));
        for (log, message) in [
            (
                "0:3(2): warning: `x' unused\n0:4(9): error: `tint' undeclared\n0:4(2): error: follows",
                "`tint` undeclared",
            ),
            ("0(4) : error C1008: undefined variable \"tint\"", "undefined variable \"tint\""),
            (
                "ERROR: 0:4: 'tint' : undeclared identifier\nERROR: 1 compilation errors.",
                "`tint`: undeclared identifier",
            ),
        ] {
            let errors = compile_errors(log, &stage);
            let found: Vec<_> =
                errors.iter().map(|error| (error.message(), error.line(), error.column())).collect();
            assert_eq!(found, [(message, Some(2), Some(14))]);
        }
    }

    #[test]
    fn a_log_in_no_known_form_is_passed_on_whole() {
        let errors =
            compile_errors("it broke\nbadly\n", &Stage::new(false, "", &ShaderSource::new("a.frag", "x")));
        assert_eq!(errors[0].message(), "the shader does not compile: it broke; badly");
    }
}
