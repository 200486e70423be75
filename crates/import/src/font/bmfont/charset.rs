//! What the ids of a font's glyphs are, where they are not Unicode.

use encoding_rs::{self as pages, Encoding};
use sprigg_diagnostic::Span;

#[derive(Clone, Default)]
pub(super) enum Charset {
    #[default]
    Unicode,
    CodePage(&'static Encoding),
    /// One that depends on the machine, such as `OEM`, or is no text, such as `SYMBOL`. It is named here.
    Unknown(Span),
}

/// Windows's character sets, by the names of text descriptors and the numbers of binary ones.
const KNOWN: [(&str, u8, &Encoding); 15] = [
    ("ANSI", 0, pages::WINDOWS_1252),
    ("MAC", 77, pages::MACINTOSH),
    ("SHIFTJIS", 128, pages::SHIFT_JIS),
    ("HANGUL", 129, pages::EUC_KR),
    ("GB2312", 134, pages::GBK),
    ("CHINESEBIG5", 136, pages::BIG5),
    ("GREEK", 161, pages::WINDOWS_1253),
    ("TURKISH", 162, pages::WINDOWS_1254),
    ("VIETNAMESE", 163, pages::WINDOWS_1258),
    ("HEBREW", 177, pages::WINDOWS_1255),
    ("ARABIC", 178, pages::WINDOWS_1256),
    ("BALTIC", 186, pages::WINDOWS_1257),
    ("RUSSIAN", 204, pages::WINDOWS_1251),
    ("THAI", 222, pages::WINDOWS_874),
    ("EASTEUROPE", 238, pages::WINDOWS_1250),
];

impl Charset {
    pub(super) fn named(name: &str, place: Span) -> Self {
        let known = KNOWN.iter().find(|known| known.0.eq_ignore_ascii_case(name)).map(|known| known.2);
        match known.or_else(|| Encoding::for_label(name.as_bytes())) {
            Some(encoding) if encoding.output_encoding() == pages::UTF_8 => Self::Unicode,
            encoding => encoding.map_or(Self::Unknown(place), Self::CodePage),
        }
    }

    pub(super) fn numbered(number: u8, place: Span) -> Self {
        KNOWN
            .iter()
            .find(|known| known.1 == number)
            .map_or(Self::Unknown(place), |known| Self::CodePage(known.2))
    }

    /// The character that an id means, if any. An id too large for one byte can only be Unicode.
    pub(super) fn character(&self, id: u32) -> Option<char> {
        match (self, u8::try_from(id)) {
            (Self::CodePage(page), Ok(byte)) => {
                page.decode_without_bom_handling_and_without_replacement(&[byte])?.chars().next()
            }
            _ => char::from_u32(id),
        }
    }
}

/// Text that is not UTF-8.
pub(super) fn windows_1252(bytes: &[u8]) -> String {
    pages::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
}
