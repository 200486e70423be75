//! Marks the pictures that sprigg writes, so that a later run can tell them from an artist's.
//!
//! The mark is a comment just before the file's end. It holds a checksum of all that comes before it, since an
//! editor may keep comments when it saves.

const PNG_END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";
const GIF_END: &[u8] = b";";

/// A PNG, an APNG or a GIF with its mark.
pub(crate) fn add(mut file: Vec<u8>) -> Vec<u8> {
    let Some(format) = Format::of(&file) else { return file };
    file.truncate(file.len() - format.end().len());
    let ending = format.marked_end(&file);
    file.extend(ending);
    file
}

/// Whether sprigg wrote this picture, and nothing has changed it since.
pub(crate) fn is_on(file: &[u8]) -> bool {
    Format::of(file).is_some_and(|format| {
        let (body, ending) = file.split_at(file.len().saturating_sub(format.marked_end(&[]).len()));
        ending == format.marked_end(body)
    })
}

#[derive(Clone, Copy)]
enum Format {
    Png,
    Gif,
}

impl Format {
    fn of(file: &[u8]) -> Option<Self> {
        let starts = [(Self::Png, b"\x89PNG"), (Self::Gif, b"GIF8")];
        let found =
            starts.into_iter().find(|(it, start)| file.starts_with(*start) && file.ends_with(it.end()));
        found.map(|(format, _)| format)
    }

    const fn end(self) -> &'static [u8] {
        match self {
            Self::Png => PNG_END,
            Self::Gif => GIF_END,
        }
    }

    fn marked_end(self, body: &[u8]) -> Vec<u8> {
        let text = format!("sprigg {:08x}", crc32fast::hash(body)).into_bytes();
        match self {
            Self::Png => {
                let data = [b"Software\0", &*text].concat();
                let chunk = [b"tEXt", &*data].concat();
                let [length, checksum] = [data.len() as u32, crc32fast::hash(&chunk)].map(u32::to_be_bytes);
                [&length, &*chunk, &checksum, PNG_END].concat()
            }
            Self::Gif => [&[0x21, 0xfe, text.len() as u8], &*text, &[0], GIF_END].concat(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use sprigg::grid::PixelSize;
    use sprigg::pixels::{Color, Image};

    use super::*;

    fn png() -> Vec<u8> {
        sprigg::import::encode_png(&Image::filled(PixelSize::new(2, 2), Color::WHITE)).unwrap()
    }

    fn gif() -> Vec<u8> {
        let mut encoder = gif::Encoder::new(Vec::new(), 1, 1, &[0; 6]).unwrap();
        encoder.write_frame(&gif::Frame::from_indexed_pixels(1, 1, [1], None)).unwrap();
        encoder.into_inner().unwrap()
    }

    #[test]
    fn a_change_to_any_byte_or_a_cut_undoes_the_mark() {
        for plain in [png(), gif()] {
            assert!(!is_on(&plain));
            let marked = add(plain);
            assert!(is_on(&marked));
            for place in 0..marked.len() {
                let mut changed = marked.clone();
                changed[place] ^= 1;
                assert!(!is_on(&changed) && !is_on(&marked[..place]), "{place}");
            }
        }
    }

    #[test]
    fn decoders_take_the_mark_for_a_comment() {
        let mut reader = png::Decoder::new(Cursor::new(add(png()))).read_info().unwrap();
        reader.next_frame(&mut [0; 16]).unwrap();
        reader.finish().unwrap();
        let comment = &reader.info().uncompressed_latin1_text[0];
        assert!(comment.keyword == "Software" && comment.text.starts_with("sprigg "));

        let mut reader = gif::Decoder::new(Cursor::new(add(gif()))).unwrap();
        assert_eq!(*reader.read_next_frame().unwrap().unwrap().buffer, [1]);
        assert!(reader.read_next_frame().unwrap().is_none());
    }
}
