//! Writes files field by field, including ones that Aseprite never would.

use sprigg_pixels::Color;

/// Little-endian fields. A chunk starts with its type, and gets its length when it is written.
#[derive(Clone, Default)]
pub(crate) struct Fields(pub(crate) Vec<u8>);

impl Fields {
    pub(crate) fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    pub(crate) fn zeros(self, count: usize) -> Self {
        self.bytes(&vec![0; count])
    }

    pub(crate) fn words(self, words: &[i32]) -> Self {
        words.iter().fold(self, |fields, word| fields.bytes(&word.to_le_bytes()[..2]))
    }

    pub(crate) fn longs(self, longs: &[i32]) -> Self {
        longs.iter().fold(self, |fields, long| fields.bytes(&long.to_le_bytes()))
    }

    pub(crate) fn text(self, text: &str) -> Self {
        self.words(&[text.len() as i32]).bytes(text.as_bytes())
    }

    fn sized(&self) -> Vec<u8> {
        Self::default().longs(&[self.0.len() as i32 + 4]).bytes(&self.0).0
    }
}

pub(crate) fn chunk(kind: i32) -> Fields {
    Fields::default().words(&[kind])
}

pub(crate) fn zlib(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

pub(crate) fn rgba(colors: &[Color]) -> Vec<u8> {
    colors.iter().flat_map(|&color| <[u8; 4]>::from(color)).collect()
}

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub(crate) size: [i32; 2],
    pub(crate) depth: i32,
    pub(crate) flags: i32,
    pub(crate) speed: i32,
    pub(crate) transparent: u8,
    /// Every frame's.
    pub(crate) milliseconds: i32,
}

pub(crate) const DOT: Header =
    Header { size: [1, 1], depth: 32, flags: 1, speed: 100, transparent: 0, milliseconds: 50 };

impl Header {
    pub(crate) fn file(self, frames: &[&[Fields]]) -> Vec<u8> {
        let header = chunk(0xa5e0).words(&[frames.len() as i32]).words(&self.size).words(&[self.depth]);
        let header =
            header.longs(&[self.flags]).words(&[self.speed]).zeros(8).bytes(&[self.transparent]).zeros(99);
        let file = frames.iter().fold(header, |file, chunks| {
            let count = chunks.len() as i32;
            let frame = chunk(0xf1fa).words(&[count.min(0xffff), self.milliseconds, 0]).longs(&[count]);
            file.bytes(&chunks.iter().fold(frame, |frame, chunk| frame.bytes(&chunk.sized())).sized())
        });
        file.sized()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Layer {
    pub(crate) flags: i32,
    pub(crate) kind: i32,
    pub(crate) level: i32,
    pub(crate) blend: i32,
    pub(crate) opacity: u8,
}

pub(crate) const LAYER: Layer = Layer { flags: 1, kind: 0, level: 0, blend: 0, opacity: 255 };
pub(crate) const HIDDEN: Layer = Layer { flags: 0, ..LAYER };
pub(crate) const GROUP: Layer = Layer { kind: 1, ..LAYER };
pub(crate) const MEMBER: Layer = Layer { level: 1, ..LAYER };

impl Layer {
    pub(crate) fn named(self, name: &str) -> Fields {
        let fields = chunk(0x2004).words(&[self.flags, self.kind, self.level, 0, 0, self.blend]);
        fields.bytes(&[self.opacity]).zeros(3).text(name)
    }
}

/// A layer that uses tileset 0.
pub(crate) fn tile_layer(name: &str) -> Fields {
    Layer { kind: 2, ..LAYER }.named(name).longs(&[0])
}

#[derive(Clone, Copy)]
pub(crate) struct Cel {
    pub(crate) layer: i32,
    pub(crate) at: [i32; 2],
    pub(crate) opacity: u8,
    pub(crate) z_index: i32,
}

pub(crate) const fn on(layer: i32) -> Cel {
    Cel { layer, at: [0, 0], opacity: 255, z_index: 0 }
}

impl Cel {
    pub(crate) fn of_type(self, kind: i32) -> Fields {
        chunk(0x2005)
            .words(&[self.layer])
            .words(&self.at)
            .bytes(&[self.opacity])
            .words(&[kind, self.z_index])
            .zeros(5)
    }

    pub(crate) fn raw(self, size: [i32; 2], pixels: &[u8]) -> Fields {
        self.of_type(0).words(&size).bytes(pixels)
    }

    pub(crate) fn packed(self, size: [i32; 2], pixels: &[u8]) -> Fields {
        self.of_type(2).words(&size).bytes(&zlib(pixels))
    }

    pub(crate) fn dot(self, color: Color) -> Fields {
        self.packed([1, 1], &rgba(&[color]))
    }

    pub(crate) fn link(self, frame: i32) -> Fields {
        self.of_type(1).words(&[frame])
    }

    /// Each cell is an id, and flips: 4 for x, 2 for y and 1 for the diagonal.
    pub(crate) fn tiles(self, size: [i32; 2], bits: i32, cells: &[(i32, i32)]) -> Fields {
        let shift = bits - 3;
        let cells = cells.iter().flat_map(|(id, flips)| {
            (id | (flips << shift)).to_le_bytes().into_iter().take(bits as usize / 8)
        });
        let masks = [(1 << shift) - 1, 4 << shift, 2 << shift, 1 << shift];
        self.of_type(3)
            .words(&size)
            .words(&[bits])
            .longs(&masks)
            .zeros(10)
            .bytes(&zlib(&cells.collect::<Vec<_>>()))
    }
}

pub(crate) fn tileset(flags: i32, count: i32, tile: [i32; 2], pixels: &[u8]) -> Fields {
    let fields = chunk(0x2023).longs(&[0, flags, count]).words(&tile).zeros(16).text("bricks");
    let (fields, pixels) = (fields.zeros(if flags & 1 == 0 { 0 } else { 8 }), zlib(pixels));
    if flags & 2 == 0 { fields } else { fields.longs(&[pixels.len() as i32]).bytes(&pixels) }
}

pub(crate) fn palette(first: i32, colors: &[Color]) -> Fields {
    let fields = chunk(0x2019).longs(&[256, first, first + colors.len() as i32 - 1]).zeros(8);
    colors.iter().fold(fields, |fields, &color| fields.words(&[1]).bytes(&rgba(&[color])).text("a name"))
}

/// Each is a name, two frames, a direction and a repeat count.
pub(crate) fn tags(tags: &[(&str, [i32; 2], u8, i32)]) -> Fields {
    tags.iter().fold(
        chunk(0x2018).words(&[tags.len() as i32]).zeros(8),
        |fields, (name, frames, direction, repeat)| {
            fields
                .words(frames)
                .bytes(&[*direction])
                .words(&[*repeat])
                .zeros(6)
                .bytes(&[1, 2, 3, 0])
                .text(name)
        },
    )
}

pub(crate) fn slice(name: &str, flags: i32, keys: &[&[i32]]) -> Fields {
    chunk(0x2022).longs(&[keys.len() as i32, flags, 0]).text(name).longs(&keys.concat())
}

pub(crate) fn note(text: &str) -> Fields {
    chunk(0x2020).longs(&[1]).text(text)
}
