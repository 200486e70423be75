//! Puts right the lengths, checksums and compression that a mutation breaks, so that it reaches what they guard.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use sprigg::pack::Pack;

/// The most pixel data that is made up.
const MOST_BYTES: usize = 1 << 14;

const SECTIONS: [&[u8]; 13] = [
    b"PLCY", b"PAGE", b"PROG", b"MATL", b"SHET", b"TILE", b"TMAP", b"FDAT", b"OFNT", b"BFNT", b"IMAG",
    b"FILE", b"gone",
];

/// A sound pack of the input's sections, which are found by their kinds and not by their lengths.
pub(crate) fn pack(input: &[u8]) -> Vec<u8> {
    let kinds = input.windows(4).enumerate().filter(|(_, kind)| SECTIONS.contains(kind));
    let bounds: Vec<_> = kinds.map(|(at, _)| at).chain([input.len().saturating_sub(8)]).collect();
    let sections = bounds.windows(2).filter_map(|pair| input.get(pair[0]..pair[1]));
    let sections: Vec<_> = sections.filter(|section| section.len() >= 16).collect();

    let mut file =
        [&Pack::MAGIC[..], &Pack::VERSION.to_le_bytes(), &(sections.len() as u32).to_le_bytes()].concat();
    let mut covered = file.clone();
    for section in sections {
        let (kind, body) = (&section[..4], &section[12..section.len() - 4]);
        let mended = if kind == b"PAGE" { page(body) } else { None };
        let body = mended.as_deref().unwrap_or(body);
        let section = [kind, &(body.len() as u64).to_le_bytes(), body].concat();
        let checksum = crc32fast::hash(&section).to_le_bytes();
        file.extend(section.into_iter().chain(checksum));
        covered.extend(checksum);
    }
    [&file[..], &crc32fast::hash(&covered).to_le_bytes(), b"END."].concat()
}

/// The page with as many pixels as its size asks for, uncompressed.
fn page(body: &[u8]) -> Option<Vec<u8>> {
    let length = number::<4>(body, 0)?.checked_mul(number::<4>(body, 4)?)?.checked_mul(4)?;
    let blob = if number::<1>(body, 8)? == 0 { 9 } else { 25 + number::<4>(body, 9)? };
    let pixels = repeated(body.get(blob + 9..)?, length)?;
    Some([&body[..blob], &[0], &(length as u64).to_le_bytes(), &pixels].concat())
}

/// The Aseprite file with true lengths. Where a cel's or a tileset's data does not inflate, it is taken as plain
/// pixels and compressed.
pub(crate) fn aseprite(input: &[u8]) -> Option<Vec<u8>> {
    let (header, mut rest) = input.split_at_checked(128)?;
    let (mut file, depth) = (header.to_vec(), number::<2>(header, 12)? / 8);
    while let Some(heading) = rest.split_off(..16) {
        let mut frame = heading.to_vec();
        let mut count = 0_u16;
        // A frame's heading has its magic number where a chunk has its type.
        while number::<2>(rest, 4).is_some_and(|kind| kind != 0xf1fa) {
            let chunk = rest.split_off(..number::<4>(rest, 0)?.clamp(6, rest.len()))?;
            frame.extend(sized(compressed(chunk, depth).unwrap_or_else(|| chunk.to_vec())));
            count = count.saturating_add(1);
        }
        frame[6..8].copy_from_slice(&count.to_le_bytes());
        frame[12..].first_chunk_mut::<4>()?.clone_from(&u32::from(count).to_le_bytes());
        file.extend(sized(frame));
    }
    Some(sized(file))
}

fn compressed(chunk: &[u8], depth: usize) -> Option<Vec<u8>> {
    let word = |at| number::<2>(chunk, at);
    let deflated = |start: usize, length| {
        let data = chunk.get(start..)?;
        let plain = decompress_to_vec_zlib_with_limit(data, MOST_BYTES).ok();
        plain.is_none().then(|| repeated(data, length))?.map(|plain| compress_to_vec_zlib(&plain, 0))
    };
    let (start, data) = match (word(4)?, word(13)?) {
        (0x2005, 2) => (26, deflated(26, word(22)? * word(24)? * depth)?),
        (0x2005, 3) => (54, deflated(54, word(22)? * word(24)? * (word(26)? / 8))?),
        (0x2023, _) => {
            let start = 40 + word(38)? + 8 * (word(10)? & 1);
            let length = (word(18)? * word(20)? * depth).checked_mul(number::<4>(chunk, 14)?)?;
            let data = deflated(start + 4, length)?;
            (start, [&(data.len() as u32).to_le_bytes(), &data[..]].concat())
        }
        _ => return None,
    };
    Some([&chunk[..start], &data].concat())
}

fn sized(mut part: Vec<u8>) -> Vec<u8> {
    let length = part.len() as u32;
    part[..4].copy_from_slice(&length.to_le_bytes());
    part
}

fn repeated(bytes: &[u8], length: usize) -> Option<Vec<u8>> {
    (length <= MOST_BYTES && !bytes.is_empty()).then(|| {
        let mut all = bytes.repeat(length.div_ceil(bytes.len()));
        all.truncate(length);
        all
    })
}

/// Of `N` bytes, lowest first.
fn number<const N: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    let bytes = bytes.get(at..)?.first_chunk::<N>()?;
    Some(bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}
