//! Turns the bytes of a text file into a string, whichever way an editor saved it.

/// Where decoding stopped.
pub(crate) struct Undecodable {
    /// The text ahead of the fault.
    pub(crate) before: String,
    /// The text behind it, as far as it can be made out.
    pub(crate) after: String,
    pub(crate) cause: String,
}

pub(crate) fn decode(bytes: &[u8]) -> Result<String, Undecodable> {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            Err(Undecodable { before: String::new(), after: String::new(), cause: "this is UTF-32".into() })
        }
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ if mostly_zero_at(bytes, 1) => utf16(bytes, u16::from_le_bytes),
        _ if mostly_zero_at(bytes, 0) => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }
}

/// Text never holds a zero byte in UTF-8, while in UTF-16 every ASCII character has one, on the same side.
fn mostly_zero_at(bytes: &[u8], side: usize) -> bool {
    let pairs = bytes.chunks_exact(2).take(256);
    let sampled = pairs.len();
    pairs.filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count() * 3 > sampled
}

fn utf8(bytes: &[u8]) -> Result<String, Undecodable> {
    let Some(chunk) = bytes.utf8_chunks().next() else { return Ok(String::new()) };
    let before = chunk.valid().to_owned();
    let Some(byte) = chunk.invalid().first() else { return Ok(before) };
    let rest = &bytes[before.len() + chunk.invalid().len()..];
    let after = String::from_utf8_lossy(&rest[..rest.len().min(256)]).into_owned();
    Err(Undecodable { before, after, cause: format!("the byte 0x{byte:02X} is not valid UTF-8 here") })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Undecodable> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    let mut characters = char::decode_utf16(pairs.iter().copied().map(unit));
    while let Some(character) = characters.next() {
        match character {
            Ok(character) => text.push(character),
            Err(error) => {
                let after = characters.take(256).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
                let cause = format!("0x{:04X} is half of a UTF-16 pair", error.unpaired_surrogate());
                return Err(Undecodable { before: text, after, cause });
            }
        }
    }
    if odd.is_empty() {
        return Ok(text);
    }
    Err(Undecodable {
        before: text,
        after: String::new(),
        cause: "the last UTF-16 character is cut off".into(),
    })
}
