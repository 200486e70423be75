//! Tells formats apart by content, since a `.fnt` file may be any of three.

use std::fmt;

use sprigg_diagnostic::Diagnostic;
use sprigg_text::Font;

use super::Job;
use crate::codes;

/// The kinds of file that [`read_font`](super::read_font) reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FontFormat {
    /// A BMFont descriptor in plain text.
    BmFontText,
    /// A BMFont descriptor in XML.
    BmFontXml,
    /// A BMFont descriptor in binary.
    BmFontBinary,
    /// A two-bank font's widths in JSON.
    TwoBankJson,
    /// A two-bank font's widths in binary.
    TwoBankBinary,
    /// A TrueType or OpenType font, or a collection of them.
    Outline,
}

/// How much of a file shows what it is. JSON widths may follow a long description.
const HEAD: usize = 16 << 10;

impl FontFormat {
    /// What kind of font a file holds, or `None` if it is something else. Only its start is looked at,
    /// and no feature need be on. Binary widths have no signature, so they are never found.
    pub fn detect(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'B', b'M', b'F', 0..=8, ..] => return Some(Self::BmFontBinary),
            // The count of tables, or a collection's version, starts with a zero byte, as no text does.
            [0, 1, 0, 0, 0, 1..=255, ..] => return Some(Self::Outline),
            [a, b, c, d, 0, ..] if [b"OTTO", b"true", b"ttcf"].contains(&&[*a, *b, *c, *d]) => {
                return Some(Self::Outline);
            }
            _ => {}
        }
        // Without its other bytes, ASCII reads the same in UTF-8 and UTF-16, with or without a mark.
        let ascii = bytes.iter().take(HEAD).filter(|byte| (1..0x80).contains(*byte));
        let head: String = ascii.map(|&byte| char::from(byte)).collect();
        let head = head.trim_start();
        if head.starts_with('{') {
            return head.contains("\"glyph_widths\"").then_some(Self::TwoBankJson);
        }
        if head.starts_with('<') {
            return root_element(head)?.eq_ignore_ascii_case("font").then_some(Self::BmFontXml);
        }
        let first =
            head.split(['\n', '\r']).find(|line| !line.trim().is_empty() && !line.starts_with('#'))?;
        let (tag, fields) = first.split_once([' ', '\t'])?;
        let has = |keys: &[&str]| keys.iter().any(|key| fields.contains(key));
        (tag == "info" && has(&["face=", "size="]) || tag == "common" && has(&["lineHeight=", "base="]))
            .then_some(Self::BmFontText)
    }

    /// A stable name for scripts, such as `bmfont-xml`.
    pub const fn name(self) -> &'static str {
        ["bmfont-text", "bmfont-xml", "bmfont-binary", "two-bank-json", "two-bank-binary", "outline"]
            [self as usize]
    }
}

impl fmt::Display for FontFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

fn root_element(mut xml: &str) -> Option<&str> {
    loop {
        xml = xml.split_once('<')?.1;
        if xml.starts_with("!--") {
            xml = xml.split_once("-->")?.1;
        } else if !xml.starts_with(['?', '!']) {
            return xml.split(|it: char| it.is_whitespace() || it == '>' || it == '/').next();
        }
    }
}

pub(super) fn read(job: &mut Job<'_>) -> Option<(FontFormat, Font)> {
    let bytes = job.read(job.path)?;
    let format = match (FontFormat::detect(&bytes), &job.options.image) {
        (Some(FontFormat::TwoBankJson), _) => FontFormat::TwoBankJson,
        // Binary widths can spell any signature, so their exact length counts for more.
        (Some(format), atlas) if atlas.is_none() || bytes.len() != 512 => format,
        (_, None) => return job.check(Err(not_a_font(&bytes))),
        _ if bytes.trim_ascii_start().starts_with(b"{") && !bytes.contains(&0) => FontFormat::TwoBankJson,
        _ => FontFormat::TwoBankBinary,
    };
    let font = match format {
        #[cfg(feature = "bmfont")]
        FontFormat::BmFontText | FontFormat::BmFontXml | FontFormat::BmFontBinary => {
            super::bmfont::read(job, format, &bytes)
        }
        #[cfg(feature = "two-bank-font")]
        FontFormat::TwoBankJson => super::two_bank::read_json(job, &bytes),
        #[cfg(feature = "two-bank-font")]
        FontFormat::TwoBankBinary => super::two_bank::read_binary(job, &bytes),
        #[cfg(feature = "shaping")]
        FontFormat::Outline => super::outline::read(job, bytes.into_owned()),
        #[cfg(not(all(feature = "bmfont", feature = "two-bank-font", feature = "shaping")))]
        _ => job.check(Err(needs_feature(format))),
    };
    Some((format, font?))
}

fn not_a_font(bytes: &[u8]) -> Diagnostic {
    let (message, advice) = match bytes {
        [] => ("the file is empty", "export or copy it again"),
        [b'w', b'O', b'F', b'F' | b'2', ..] => ("this is a WOFF web font", "convert it to TTF or OTF"),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            ("this is a Git LFS pointer, not the font itself", "run `git lfs pull`")
        }
        _ if image::guess_format(bytes).is_ok() => {
            ("this is an image", "name the file that describes its glyphs, such as a `.fnt`")
        }
        _ => (
            "the file is not a font that sprigg reads",
            "use TTF, OTF, TTC, or BMFont in text, XML or binary; if these are a two-bank font's widths, name \
             its image as the font, and this file as its `--widths` (`widths` in an imports file)",
        ),
    };
    Diagnostic::new(codes::NOT_A_FONT, message).with_advice(advice)
}

#[cfg(not(all(feature = "bmfont", feature = "two-bank-font", feature = "shaping")))]
fn needs_feature(format: FontFormat) -> Diagnostic {
    let feature = match format {
        FontFormat::BmFontText | FontFormat::BmFontXml | FontFormat::BmFontBinary => "bmfont",
        FontFormat::TwoBankJson | FontFormat::TwoBankBinary => "two-bank-font",
        FontFormat::Outline => "shaping",
    };
    Diagnostic::new(codes::NOT_A_FONT, format!("this build does not read fonts of the format {format}"))
        .with_advice(format!("turn on the Cargo feature `{feature}`"))
}
