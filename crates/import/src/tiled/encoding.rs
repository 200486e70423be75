//! The ways in which a layer's cells are written.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use sprigg_diagnostic::quote;

use super::syntax::{Element, Place};
use super::{Job, values};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    Xml,
    Csv,
    Array,
    Base64,
    Zlib,
    Gzip,
    Zstd,
}

impl Encoding {
    pub(super) const fn name(self) -> &'static str {
        ["xml", "csv", "array", "base64", "base64+zlib", "base64+gzip", "base64+zstd"][self as usize]
    }
}

impl Job<'_> {
    pub(super) fn encoding(&mut self, data: &Element) -> Option<Encoding> {
        let mut unknown = |name: &str, known: &str| {
            self.refuse(
                data.place_of(name),
                format!("the {name} {} is not {known}", quote(data.string(name))),
            )
        };
        match (data.string("encoding").trim(), data.string("compression").trim()) {
            ("", _) => Some(Encoding::Xml),
            ("csv", _) => Some(Encoding::Csv),
            ("array", _) => Some(Encoding::Array),
            ("base64", "") => Some(Encoding::Base64),
            ("base64", "zlib") => Some(Encoding::Zlib),
            ("base64", "gzip") => Some(Encoding::Gzip),
            ("base64", "zstd") => Some(Encoding::Zstd),
            ("base64", _) => unknown("compression", "`zlib`, `gzip` or `zstd`"),
            _ => unknown("encoding", "`csv` or `base64`"),
        }
    }

    /// The global ids in a `data` or `chunk` element of `count` cells. The rest are empty if there are fewer.
    pub(super) fn gids(&mut self, holder: &Element, encoding: Encoding, count: usize) -> Option<Vec<u32>> {
        let content = holder.content.as_ref().filter(|content| !content.value.trim().is_empty());
        let gids = match (encoding, content) {
            (Encoding::Xml, Some(content)) if holder.children.is_empty() => {
                return self.refuse(&content.place, "the layer's data has no `encoding`");
            }
            (Encoding::Xml, _) => {
                let gid = |tile| self.parsed(tile, "gid", "a tile's global id", values::gid).unwrap_or(0);
                holder.all("tile").map(gid).collect()
            }
            (_, None) => Vec::new(),
            (Encoding::Csv | Encoding::Array, Some(list)) => self.list(&list.value, &list.place, count)?,
            (_, Some(content)) => match unpack(&content.value, encoding, count) {
                Ok(bytes) => bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect(),
                Err(cause) => {
                    let message = format!("the layer's data is not valid {}: {cause}", encoding.name());
                    return self.refuse(&holder.place, message);
                }
            },
        };
        // Tiled takes no data at all, or too few `tile` elements, for empty cells.
        let may_be_short = encoding == Encoding::Xml || content.is_none();
        if gids.len() > count {
            return self
                .refuse(&holder.place, format!("the data has more than the {count} cells of its size"));
        } else if gids.len() < count && !may_be_short {
            return self.refuse(
                &holder.place,
                format!("the data has {} cells, but its size needs {count}", gids.len()),
            );
        }
        Some(gids)
    }

    fn list(&mut self, text: &str, place: &Place, count: usize) -> Option<Vec<u32>> {
        let mut gids = Vec::with_capacity(count.min(text.len() / 2 + 1));
        for (index, item) in text.trim_end().trim_end_matches(',').split(',').enumerate() {
            // Scripts may end a row with a line break alone.
            let before = gids.len();
            let mut words = item.split_ascii_whitespace().take(count + 1 - before);
            let read = words.try_for_each(|word| values::gid(word).map(|gid| gids.push(gid)));
            if read.is_none() || gids.len() == before {
                return self
                    .refuse(&place.item(index), format!("{} is not a tile's global id", quote(item.trim())));
            } else if gids.len() > count {
                break;
            }
        }
        Some(gids)
    }
}

pub(super) fn base64(text: &str) -> io::Result<Vec<u8>> {
    let digits: Vec<u8> = text.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != b'=').collect();
    STANDARD_NO_PAD.decode(digits).map_err(|_| io::Error::other("a character is wrong or missing"))
}

/// Stops one cell after `count`, however much the data would grow to.
fn unpack(text: &str, encoding: Encoding, count: usize) -> io::Result<Vec<u8>> {
    let packed = base64(text)?;
    let reader: Box<dyn Read> = match encoding {
        // Tiled tells these two apart by their first bytes, so files that confuse them exist.
        Encoding::Zlib | Encoding::Gzip if packed.starts_with(&[0x1F, 0x8B]) => {
            Box::new(GzDecoder::new(&packed[..]))
        }
        Encoding::Zlib | Encoding::Gzip => Box::new(ZlibDecoder::new(&packed[..])),
        Encoding::Zstd => Box::new(StreamingDecoder::new(&packed[..]).map_err(io::Error::other)?),
        _ => Box::new(&packed[..]),
    };
    let mut bytes = Vec::new();
    reader.take((count as u64 + 1) * 4).read_to_end(&mut bytes)?;
    if bytes.len() % 4 == 0 { Ok(bytes) } else { Err(io::Error::other("it ends within a cell")) }
}
