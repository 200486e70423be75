/// One Unicode scalar value, and the bytes that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scalar {
    /// The value, or U+FFFD for malformed bytes.
    pub value: char,
    /// Where its bytes start.
    pub offset: usize,
    /// How many bytes it covers.
    pub length: usize,
    /// Whether it stands for malformed bytes. A U+FFFD that was really there does not.
    pub substituted: bool,
}

/// Reads UTF-8 that may be malformed. Each longest run of bytes that could have started a sequence
/// gives one U+FFFD, as does each other bad byte. Nothing is normalised or dropped.
///
/// ```
/// let scalars: Vec<_> = sprigg_text::decode(b"\xE1\x80A").map(|it| (it.value, it.offset)).collect();
/// assert_eq!(scalars, [('\u{fffd}', 0), ('A', 2)]);
/// ```
pub fn decode(bytes: &[u8]) -> impl Iterator<Item = Scalar> {
    let pieces = bytes.utf8_chunks().flat_map(|chunk| {
        let bad = chunk.invalid().len();
        let valid = chunk.valid().chars().map(|value| (value, value.len_utf8(), false));
        valid.chain((bad > 0).then_some((char::REPLACEMENT_CHARACTER, bad, true)))
    });
    pieces.scan(0, |next, (value, length, substituted)| {
        let offset = std::mem::replace(next, *next + length);
        Some(Scalar { value, offset, length, substituted })
    })
}
