//! As much reading of GLSL as it takes to point at a name.

use sprigg_diagnostic::Span;

/// The source with a blank for each byte of a comment, so that offsets and lines stay as they are.
/// A comment that never ends is left for the driver to report.
pub fn without_comments(source: &str) -> String {
    let (mut code, mut rest) = (String::with_capacity(source.len()), source);
    while let Some(first) = rest.chars().next() {
        let comment = match rest.as_bytes() {
            [b'/', b'/', ..] => Some(rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] => match rest[2..].find("*/") {
                Some(end) => Some(end + 4),
                None => return code + rest,
            },
            _ => None,
        };
        match comment {
            Some(end) => code.extend(rest[..end].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' })),
            None => code.push(first),
        }
        rest = &source[code.len()..];
    }
    code
}

/// Each name, keyword and number of code that has no comments.
pub fn words(code: &str) -> impl Iterator<Item = (&str, Span)> {
    let pieces = code.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    pieces.filter(|word| !word.is_empty()).map(|word| {
        let start = word.as_ptr().addr() - code.as_ptr().addr();
        (word, start..start + word.len())
    })
}

/// The names, the numbers and each other mark of code that has no comments.
pub fn tokens(mut code: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        code = code.trim_start();
        let is_number = code.trim_start_matches('.').starts_with(|first: char| first.is_ascii_digit());
        let is_within =
            |letter: char| letter.is_ascii_alphanumeric() || letter == '_' || (is_number && letter == '.');
        let length = code.find(|letter| !is_within(letter)).unwrap_or(code.len());
        let (token, rest) = code.split_at(length.max(code.chars().next()?.len_utf8()));
        code = rest;
        Some(token)
    })
}

/// The first use of `name` outside comments.
pub fn find_word(source: &str, name: &str) -> Option<Span> {
    words(&without_comments(source)).find_map(|(word, span)| (word == name).then_some(span))
}

/// Where `name` is declared with one of `qualifiers`, such as `uniform`.
pub fn find_declaration(source: &str, qualifiers: &[&str], name: &str) -> Option<Span> {
    let code = without_comments(source);
    let is_declared = |span: &Span| {
        let statement = code[..span.start].rsplit(';').next().unwrap_or_default();
        words(statement).any(|(word, _)| qualifiers.contains(&word))
    };
    words(&code).filter_map(|(word, span)| (word == name).then_some(span)).find(is_declared)
}

/// Where the function `name` is first declared or called.
pub fn find_function(source: &str, name: &str) -> Option<Span> {
    let code = without_comments(source);
    let found =
        words(&code).find(|(word, span)| *word == name && code[span.end..].trim_start().starts_with('('));
    found.map(|(_, span)| span)
}

/// The variables of each plain declaration such as `flat in vec2 a, b;`, in code that has no comments.
pub fn inputs(code: &str) -> impl Iterator<Item = &str> {
    let statements = code.split([';', '}']).filter(|statement| !statement.contains(['(', '{', '[']));
    statements.flat_map(|statement| {
        let after = words(statement).map(|(word, _)| word).skip_while(|&word| word != "in");
        after.filter(|word| !matches!(*word, "lowp" | "mediump" | "highp")).skip(2)
    })
}

/// The words of a preprocessor line, without its `#`.
pub fn directive(line: &str) -> Option<impl Iterator<Item = &str>> {
    Some(words(line.trim_start().strip_prefix('#')?).map(|(word, _)| word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_become_blanks_of_the_same_length() {
        assert_eq!(
            without_comments("a // é /*\nb /* //\n*/ c / d /*/ e"),
            "a         \nb      \n   c / d /*/ e"
        );
    }

    #[test]
    fn a_declaration_is_told_from_a_comment_and_a_local() {
        let source = "/* uniform a */ void f() { float a; } uniform vec2 b, a;";
        assert_eq!(find_word(source, "a"), Some(33..34));
        assert_eq!(find_declaration(source, &["uniform"], "a"), Some(54..55));
    }
}
