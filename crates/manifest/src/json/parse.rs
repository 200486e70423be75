use std::borrow::Cow;

use sprigg_diagnostic::{Code, Diagnostic, Span, Text, quote};
use sprigg_source::{LimitExceeded, Limits};

use super::reader::Problems;
use super::string::{self, Fault};
use super::tree::{Member, Node, Value};
use crate::codes;

/// The parser recurses, so a raised limit must not be able to exhaust the stack.
const DEEPEST: u64 = 256;

/// Parses a text. Slips whose meaning is plain go in `problems`; anything else ends the parse.
pub(super) fn parse<'a>(
    text: &'a Text,
    limits: &Limits,
    problems: &mut Problems,
) -> Result<Node<'a>, Diagnostic> {
    let mut parser = Parser { text, at: 0, values: 0, limits, problems };
    parser.skip_blanks()?;
    if parser.rest().is_empty() {
        return Err(parser.syntax(0..0, "the file is empty").with_advice("a manifest is one JSON object"));
    }
    let root = parser.value(0)?;
    parser.skip_blanks()?;
    if parser.rest().is_empty() {
        return Ok(root);
    }
    Err(parser
        .unexpected("the end of the file")
        .with_note(text, root.span.end - 1..root.span.end, "the outermost value ends here")
        .with_advice("look for a closing bracket too many, or a missing opening one"))
}

struct Parser<'a, 'p> {
    text: &'a Text,
    at: usize,
    values: u64,
    limits: &'p Limits,
    problems: &'p mut Problems,
}

impl<'a> Parser<'a, '_> {
    fn rest(&self) -> &'a str {
        &self.text.as_str()[self.at..]
    }

    fn eat(&mut self, character: char) -> bool {
        let found = self.rest().starts_with(character);
        self.at += if found { character.len_utf8() } else { 0 };
        found
    }

    fn syntax(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(codes::JSON_SYNTAX, message).at(self.text, span)
    }

    fn slip(&mut self, code: Code, span: Span, message: impl Into<String>, advice: impl Into<String>) {
        self.problems.push(Diagnostic::new(code, message).at(self.text, span).with_advice(advice));
    }

    fn unexpected(&self, expected: &str) -> Diagnostic {
        let Some(found) = self.rest().chars().next() else {
            let end = self.text.as_str().trim_end().len();
            return self.syntax(end..end, format!("expected {expected}, but the file ends"));
        };
        let problem = self.syntax(self.at..self.at + 1, format!("expected {expected}, found `{found}`"));
        if self.rest().starts_with("<<<<<<<") {
            return problem.with_advice("finish resolving the merge conflict");
        }
        problem
    }

    fn skip_blanks(&mut self) -> Result<(), Diagnostic> {
        loop {
            self.at += self.rest().len() - self.rest().trim_start_matches([' ', '\t', '\n']).len();
            let (start, rest) = (self.at, self.rest());
            if rest.starts_with("//") || rest.starts_with('#') {
                self.at += rest.find('\n').unwrap_or(rest.len());
            } else if let Some(comment) = rest.strip_prefix("/*") {
                let never_closed = || self.syntax(start..start + 2, "this comment is never closed");
                self.at += comment.find("*/").ok_or_else(never_closed)? + "/**/".len();
            } else if let Some(blank) = rest.chars().next().filter(|c| c.is_whitespace()) {
                self.at += rest.len() - rest.trim_start().len();
                let message = format!("JSON does not take U+{:04X} as a blank", u32::from(blank));
                self.slip(codes::JSON_SYNTAX, start..self.at, message, "replace it with an ordinary space");
                continue;
            } else {
                return Ok(());
            }
            self.slip(codes::JSON_COMMENT, start..self.at, "JSON has no comments", "remove the comment");
        }
    }

    fn value(&mut self, depth: u64) -> Result<Node<'a>, Diagnostic> {
        let start = self.at;
        self.values += 1;
        let depth = depth + u64::from(self.rest().starts_with(['{', '[']));
        LimitExceeded::check(self.values, "values in a file", "document_values", self.limits.document_values)
            .and(LimitExceeded::check(
                depth,
                "levels of nesting",
                "nesting_depth",
                self.limits.nesting_depth.min(DEEPEST),
            ))
            .map_err(|exceeded| Diagnostic::from(exceeded).at(self.text, start..start + 1))?;
        let value = match self.rest().chars().next() {
            Some('{') => Value::Object(self.sequence('}', |parser| parser.member(depth))?),
            Some('[') => Value::Array(self.sequence(']', |parser| parser.value(depth))?),
            Some(mark) if is_quotation_mark(mark) => self.string(mark)?,
            _ => self.literal()?,
        };
        Ok(Node { span: start..self.at, value })
    }

    fn sequence<T>(
        &mut self,
        closing: char,
        mut item: impl FnMut(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>, Diagnostic> {
        let opening = self.at..self.at + 1;
        let mut items = Vec::new();
        self.at += 1;
        self.skip_blanks()?;
        let mut missing_comma = None;
        while !self.eat(closing) {
            let next = item(self);
            // If what follows is not an item after all, a bracket is more likely to be missing than a comma.
            if let Some(end) = missing_comma.take() {
                let is_broken = next.as_ref().is_err_and(|problem| problem.code() == codes::JSON_SYNTAX);
                if is_broken || self.rest().starts_with(':') {
                    let problem = self.syntax(end..end, format!("expected `,` or `{closing}` after this"));
                    return Err(problem.with_note(self.text, opening, "still open"));
                }
                self.slip(codes::JSON_SYNTAX, end..end, "a comma is missing", "add `,` here");
            }
            items.push(next?);
            let end = self.at;
            self.skip_blanks()?;
            let comma = self.at..self.at + 1;
            if self.eat(',') {
                self.skip_blanks()?;
                if self.rest().starts_with(closing) {
                    let message = format!("JSON allows no comma before `{closing}`");
                    self.slip(codes::TRAILING_COMMA, comma, message, "remove the comma");
                }
            } else if self.at > end && self.rest().starts_with(|c| starts_item(c, closing)) {
                missing_comma = Some(end);
            } else if !self.rest().starts_with(closing) {
                let problem = self.unexpected(&format!("`,` or `{closing}`"));
                return Err(problem.with_note(self.text, opening, "still open"));
            }
        }
        Ok(items)
    }

    fn member(&mut self, depth: u64) -> Result<Member<'a>, Diagnostic> {
        let start = self.at;
        let name = match self.rest().chars().next() {
            Some(mark) if is_quotation_mark(mark) => self.string(mark)?,
            _ => {
                let word = self.word().ok_or_else(|| self.unexpected("a key"))?;
                let advice = format!("write {}", quote(&format!("\"{word}\"")));
                self.slip(codes::JSON_SYNTAX, start..self.at, "a key needs double quotes", advice);
                Value::String(Cow::Borrowed(word))
            }
        };
        let key = Node { span: start..self.at, value: name };
        self.skip_blanks()?;
        if !self.eat(':') {
            return Err(self.unexpected("`:` after the key"));
        }
        self.skip_blanks()?;
        Ok(Member { key, value: self.value(depth)? })
    }

    fn string(&mut self, mark: char) -> Result<Value<'a>, Diagnostic> {
        let start = self.at;
        self.at += mark.len_utf8();
        let (inside, rest) = (self.at, self.rest());
        let is_closing = |c| if mark.is_ascii() { c == mark } else { c != '\'' && is_quotation_mark(c) };
        let length = string::length(rest, is_closing).ok_or_else(|| {
            self.syntax(start..inside + rest.len(), "this string is never closed")
                .with_advice("end it with `\"` on the same line")
        })?;
        let raw = &rest[..length];
        self.at = self.text.as_str().ceil_char_boundary(inside + length + 1);
        if mark != '"' {
            let advice = format!("write {}", quote(&format!("\"{raw}\"")));
            self.slip(codes::JSON_SYNTAX, start..self.at, "JSON strings take straight double quotes", advice);
        }
        let (offset, length, message, advice) = match string::unescape(raw) {
            Ok(string) => return Ok(Value::String(string)),
            Err(Fault::Control(offset)) => {
                let advice = format!("remove it, or write `\\u{:04x}`", raw.as_bytes()[offset]);
                (offset, 1, "a string cannot hold a raw tab or control character", advice)
            }
            Err(Fault::Escape(offset)) => {
                let fixed = quote(&raw.replace("\\\\", "/").replace('\\', "/"));
                let advice =
                    format!("a path takes forward slashes: {fixed}; in other text, double the backslash");
                (offset, 2, "this backslash starts no escape", advice)
            }
            Err(Fault::Surrogate(offset)) => {
                (offset, 6, "this escape is half of a UTF-16 pair", "write the character itself".to_owned())
            }
        };
        self.slip(codes::JSON_SYNTAX, inside + offset..inside + offset + length, message, advice);
        Ok(Value::Broken)
    }

    /// A run of the characters that numbers, keywords and forgotten strings are made of.
    fn word(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let length = rest.find(|c: char| !c.is_alphanumeric() && !"+-._$".contains(c)).unwrap_or(rest.len());
        self.at += length;
        (length > 0).then_some(&rest[..length])
    }

    fn literal(&mut self) -> Result<Value<'a>, Diagnostic> {
        let start = self.at;
        let word = self.word().ok_or_else(|| self.unexpected("a value"))?;
        let advice = match word {
            "null" => return Ok(Value::Null),
            "true" | "false" => return Ok(Value::Bool(word == "true")),
            _ if is_number(word) => return Ok(Value::Number(word)),
            "True" | "False" | "TRUE" | "FALSE" => format!("write `{}`", word.to_lowercase()),
            _ => match word.parse::<f64>() {
                Ok(number) if number.is_finite() => format!("write `{number}`"),
                _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
                    "write a plain decimal number".to_owned()
                }
                _ => format!("if this is a string, write {}", quote(&format!("\"{word}\""))),
            },
        };
        let message = format!("{} is not a JSON value", quote(word));
        // A word that runs into other text, such as an unquoted path, leaves nothing to carry on from.
        let follower = self.rest().trim_start_matches([' ', '\t']);
        if start == 0 || !(follower.is_empty() || follower.starts_with([',', '}', ']', '\n'])) {
            return Err(self.syntax(start..self.at, message).with_advice("JSON text goes in double quotes"));
        }
        self.slip(codes::JSON_SYNTAX, start..self.at, message, advice);
        Ok(Value::Broken)
    }
}

fn is_quotation_mark(character: char) -> bool {
    matches!(character, '"' | '\'' | '“' | '”')
}

fn starts_item(character: char, closing: char) -> bool {
    character == '"' || (closing == ']' && matches!(character, '{' | '[' | '-' | '0'..='9'))
}

fn is_number(word: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    is_digits(whole)
        && (whole == "0" || !whole.starts_with('0'))
        && is_digits(fraction)
        && is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
}
