//! Colours on the command line.

use sprigg::pixels::Color;

/// Reads `RRGGBB` or `RRGGBBAA`, with or without a `#`.
pub(crate) fn parse(text: &str) -> Result<Color, &'static str> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
    let [r, g, b, a] = match (value, digits.len()) {
        (Some(value), 6) => (value << 8 | 0xff).to_be_bytes(),
        (Some(value), 8) => value.to_be_bytes(),
        _ => return Err("write six hexadecimal digits, such as 5a7d9a, or eight with alpha"),
    };
    Ok(Color::rgba(r, g, b, a))
}

/// Reads `RRGGBB`.
pub(crate) fn parse_opaque(text: &str) -> Result<Color, &'static str> {
    let color = parse(text).ok().filter(|color| color.a == u8::MAX);
    color.ok_or("write six hexadecimal digits, such as 5a7d9a")
}
