use std::borrow::Cow;

/// Spells out the characters that would steer a terminal or reorder a line, as in `\u{1b}`.
///
/// Diagnostics do this themselves when they are rendered. Use it for users' text printed any other way.
pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        if is_unprintable(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    Cow::Owned(escaped)
}

/// Puts a user's text in backticks for a message, leaving out the middle of a very long one.
///
/// ```
/// assert_eq!(sprigg_diagnostic::quote("hero"), "`hero`");
/// assert!(sprigg_diagnostic::quote(&"x".repeat(1 << 20)).len() < 300);
/// ```
pub fn quote(text: &str) -> String {
    const KEPT: usize = 120;
    if text.len() <= 2 * KEPT {
        return format!("`{text}`");
    }
    let (head, tail) = (text.floor_char_boundary(KEPT), text.ceil_char_boundary(text.len() - KEPT));
    format!("`{}...{}`", &text[..head], &text[tail..])
}

fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}
