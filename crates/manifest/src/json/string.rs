//! The inside of a JSON string.

use std::borrow::Cow;

/// Why the text between two quotation marks is not a string.
pub(super) enum Fault {
    /// A raw control character at this offset.
    Control(usize),
    /// A backslash at this offset that starts no escape.
    Escape(usize),
    /// A `\u` escape at this offset for half of a UTF-16 pair.
    Surrogate(usize),
}

/// How many bytes of `text` come before the closing quotation mark, if the line has one.
pub(super) fn length(text: &str, is_closing: impl Fn(char) -> bool) -> Option<usize> {
    let mut escaped = false;
    let (offset, found) = text.char_indices().find(|&(_, character)| {
        let ends = character == '\n' || (!escaped && is_closing(character));
        escaped = !escaped && character == '\\';
        ends
    })?;
    (found != '\n').then_some(offset)
}

pub(super) fn unescape(raw: &str) -> Result<Cow<'_, str>, Fault> {
    if let Some(offset) = raw.bytes().position(|byte| byte < b' ') {
        return Err(Fault::Control(offset));
    }
    if !raw.contains('\\') {
        return Ok(Cow::Borrowed(raw));
    }
    let mut string = String::with_capacity(raw.len());
    let mut rest = raw;
    while let Some(plain) = rest.find('\\') {
        string.push_str(&rest[..plain]);
        rest = &rest[plain..];
        let offset = raw.len() - rest.len();
        let (character, length) = match rest.as_bytes().get(1) {
            Some(&byte @ (b'"' | b'\\' | b'/')) => (char::from(byte), 2),
            Some(b'b') => ('\u{8}', 2),
            Some(b'f') => ('\u{c}', 2),
            Some(b'n') => ('\n', 2),
            Some(b'r') => ('\r', 2),
            Some(b't') => ('\t', 2),
            _ => {
                let first = code_unit(rest).ok_or(Fault::Escape(offset))?;
                let units = std::iter::once(first).chain(code_unit(&rest[6..]));
                let character = char::decode_utf16(units).next().and_then(Result::ok);
                let character = character.ok_or(Fault::Surrogate(offset))?;
                (character, 6 * character.len_utf16())
            }
        };
        string.push(character);
        rest = &rest[length..];
    }
    string.push_str(rest);
    Ok(Cow::Owned(string))
}

fn code_unit(text: &str) -> Option<u16> {
    let digits = text.strip_prefix("\\u")?.get(..4)?;
    u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}
