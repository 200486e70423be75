//! The syntax of a descriptor. Any text has a reading, so nothing here fails.

use std::collections::BTreeMap;

use sprigg_diagnostic::Span;

pub(super) struct Value {
    pub(super) text: String,
    /// Where it was last set, as far as the end of that line.
    pub(super) span: Span,
}

#[derive(Default)]
pub(super) struct Section {
    pub(super) name: String,
    /// Its heading. The root has an empty one at the start.
    pub(super) span: Span,
    pub(super) values: BTreeMap<String, Value>,
}

impl Section {
    /// The value of the first of `keys` that is set.
    pub(super) fn first_of<K: AsRef<str>>(&self, keys: &[K]) -> Option<&Value> {
        keys.iter().find_map(|key| self.values.get(key.as_ref()))
    }
}

/// The root, and then the sections in the order written.
pub(super) fn parse(text: &str) -> (Section, Vec<Section>) {
    let (mut root, mut sections) = (Section::default(), Vec::new());
    let mut lines = text.split('\n').scan(0, |start, line| {
        let indent = line.len() - line.trim_start().len();
        Some((std::mem::replace(start, *start + line.len() + 1) + indent, line.trim()))
    });
    while let Some((start, first)) = lines.next() {
        let (mut joined, mut last) = (String::new(), first);
        while let Some(head) = last.strip_suffix('\\').filter(|head| head.ends_with([' ', '\t'])) {
            joined.extend([head.trim_end(), " "]);
            last = lines.next().map_or("", |(_, line)| line);
        }
        joined.push_str(last);
        let line = without_comment(&joined).trim_end();
        let span = |from: usize| start + from.min(first.len())..start + line.len().min(first.len());
        if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            sections.push(Section { name: name.trim().into(), span: span(0), values: BTreeMap::new() });
        } else if let Some((key, value)) = line.split_once('=') {
            let (value, appended) = (value.trim_start(), key.strip_suffix('+'));
            let values = &mut sections.last_mut().unwrap_or(&mut root).values;
            let key = appended.unwrap_or(key).trim();
            let mut text =
                values.remove(key).filter(|_| appended.is_some()).map(|old| old.text).unwrap_or_default();
            if !text.is_empty() && !value.is_empty() {
                text.push(' ');
            }
            text.push_str(value);
            values.insert(key.into(), Value { text, span: span(line.len() - value.len()) });
        }
    }
    (root, sections)
}

fn without_comment(line: &str) -> &str {
    let (mut is_quoted, mut is_escaped) = (false, false);
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b'"' if !is_escaped => is_quoted = !is_quoted,
            b'#' if !is_escaped && !is_quoted => return &line[..at],
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    line
}

/// Decimal, `0x` hex, `true`, `false`, or a real, which is truncated. One that is too large saturates.
pub(super) fn integer(text: &str) -> Option<i64> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    if let Some(hex) = digits.strip_prefix("0x").or_else(|| digits.strip_prefix("0X")) {
        let is_hex = !hex.is_empty() && hex.bytes().all(|digit| digit.is_ascii_hexdigit());
        return is_hex.then(|| sign * i64::from_str_radix(hex, 16).unwrap_or(i64::MAX));
    }
    let truth = ["false", "true"].iter().position(|word| text.eq_ignore_ascii_case(word));
    // Rust would also read `inf` and `NaN`.
    let real = || text.parse::<f64>().ok().filter(|_| text.bytes().any(|byte| byte.is_ascii_digit()));
    truth.map(|truth| truth as i64).or_else(|| real().map(|real| real as i64))
}
