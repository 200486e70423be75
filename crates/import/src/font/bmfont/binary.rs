//! Version 3 of the binary encoding: a signature, then blocks of a kind, a length and little-endian fields.

use sprigg_diagnostic::{Diagnostic, Span};
use sprigg_grid::PixelRect;

use super::MOST_PAGES;
use super::channels::Content;
use super::charset::{Charset, windows_1252};
use super::descriptor::{Char, Descriptor, Page};

const VERSION: u8 = 3;
const INFO: u8 = 1;
const COMMON: u8 = 2;
const PAGES: u8 = 3;
const CHARS: u8 = 4;
const KERNING: u8 = 5;

pub(super) fn parse(bytes: &[u8]) -> Result<Descriptor, Diagnostic> {
    let mut font = Descriptor::default();
    if bytes[3] != VERSION {
        let problem = font.invalid(&(3..4), format!("this is version {} of binary BMFont", bytes[3]));
        return Err(problem.with_advice("only version 3 is read: export it again, or as text"));
    }
    let mut at = 4;
    while at < bytes.len() {
        let header = bytes[at..].split_first_chunk::<5>();
        let block = header.and_then(|(header, rest)| rest.get(..dword(header, 1) as usize));
        let Some(block) = block else {
            let problem = font.invalid(&(at..at + 1), "the file ends inside a block");
            return Err(problem.with_advice("export or copy it again"));
        };
        let (kind, place) = (bytes[at], at + 5..at + 5 + block.len());
        if read_block(&mut font, kind, block, &place).is_none() {
            let message = format!("a block of kind {kind} cannot be {} bytes long", block.len());
            return Err(font.invalid(&(at..at + 1), message).with_advice("export or copy the file again"));
        }
        at = place.end;
    }
    Ok(font)
}

/// `None` if the block's length does not suit its kind.
fn read_block(font: &mut Descriptor, kind: u8, block: &[u8], place: &Span) -> Option<()> {
    match kind {
        INFO => {
            // The format counts bits from the highest, and some writers from the lowest.
            const UNICODE: u8 = 0x42;
            let (info, name) = block.split_first_chunk::<14>()?;
            font.size = signed(info, 0);
            font.charset = match info[3] {
                _ if info[2] & UNICODE != 0 => Charset::Unicode,
                number => Charset::numbered(number, place.start + 3..place.start + 4),
            };
            font.channels.lacks_outline = info[13] == 0;
            font.face = string(name);
        }
        COMMON => {
            const PACKED: u8 = 0x81;
            let common = block.first_chunk::<15>()?;
            font.line_height = Some((word(common, 0).into(), place.clone()));
            font.base = Some(signed(common, 2));
            font.set_page_size([4, 6].map(|at| word(common, at).into()));
            font.channels.is_packed = common[10] & PACKED != 0;
            font.channels.contents = [12, 13, 14, 11].map(|at| Content::from_code(common[at]));
        }
        PAGES => {
            let mut at = place.start;
            for (id, name) in (0..).zip(block.split_inclusive(|&byte| byte == 0).take(MOST_PAGES + 1)) {
                font.pages.insert(id, Page { file: string(name), place: at..at + name.len() });
                at += name.len();
            }
        }
        CHARS => {
            let (entries, []) = block.as_chunks::<20>() else { return None };
            for (at, entry) in place.clone().step_by(20).zip(entries) {
                let [x, y, width, height] = [4, 6, 8, 10].map(|at| u32::from(word(entry, at)));
                let glyph = Char {
                    rect: PixelRect::new(x, y, width, height),
                    offset: [signed(entry, 12), signed(entry, 14)],
                    advance: signed(entry, 16),
                    page: entry[18].into(),
                    channel: entry[19],
                    place: at..at + 20,
                };
                font.glyphs.insert(dword(entry, 0), glyph);
            }
        }
        KERNING => {
            let (pairs, []) = block.as_chunks::<10>() else { return None };
            font.kerning.extend(pairs.iter().map(|pair| ((dword(pair, 0), dword(pair, 4)), signed(pair, 8))));
        }
        _ => {}
    }
    Some(())
}

fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

fn signed(bytes: &[u8], at: usize) -> f32 {
    word(bytes, at).cast_signed().into()
}

fn dword(bytes: &[u8], at: usize) -> u32 {
    u32::from(word(bytes, at)) | u32::from(word(bytes, at + 2)) << 16
}

fn string(bytes: &[u8]) -> String {
    let bytes = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    str::from_utf8(bytes).map_or_else(|_| windows_1252(bytes), str::to_owned)
}
