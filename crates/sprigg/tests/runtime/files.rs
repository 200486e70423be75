//! Small files in each format, written byte by byte from the formats' layouts.

use sprigg::assets::SpriteCache;
use sprigg::import::encode_png;
use sprigg::prelude::*;
use sprigg::source::Memory;

use crate::stage::{Stage, art, at, text};

pub(crate) fn png(letters: &str) -> Vec<u8> {
    encode_png(&art(letters)).unwrap()
}

/// Uncompressed, 32 bits, bottom row first.
pub(crate) fn tga(letters: &str) -> Vec<u8> {
    let mut image = art(letters);
    image.flip_rows();
    let PixelSize { width, height } = image.size();
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width as u8, 0, height as u8, 0, 32, 8];
    header.into_iter().chain(image.pixels().flat_map(|pixel| [pixel.b, pixel.g, pixel.r, pixel.a])).collect()
}

/// At 10 frames a second, in one direction, with an offset for every slot. Each frame is one pixel:
/// its index, and its motion.
pub(crate) fn frm(offset: [i16; 2], frames: &[(u8, [i16; 2])]) -> Vec<u8> {
    let mut bytes = vec![0, 0, 0, 4, 0, 10, 0, 0, 0, frames.len() as u8];
    bytes.extend(offset.iter().flat_map(|along| along.to_be_bytes().repeat(6)));
    bytes.extend([0; 24]);
    bytes.extend((13 * frames.len() as u32).to_be_bytes());
    for (index, motion) in frames {
        bytes.extend([0, 1, 0, 1, 0, 0, 0, 1]);
        bytes.extend(motion.iter().flat_map(|along| along.to_be_bytes()));
        bytes.push(*index);
    }
    bytes
}

/// Index n is 4 n of red.
pub(crate) fn palette() -> Vec<u8> {
    (0..=255_u8).flat_map(|index| [index % 64, 0, 0]).collect()
}

/// A pixel of each colour, as `r.png` and so on, and some descriptors.
pub(crate) fn with_dots(descriptors: &[(&str, &str)]) -> Memory {
    let mut files = Memory::new();
    for letter in ["r", "g", "b", "y", "c", "w"] {
        files.insert(&format!("{letter}.png"), png(letter));
    }
    for (path, text) in descriptors {
        files.insert(path, text.as_bytes().to_vec());
    }
    files
}

impl Stage<'_> {
    pub(crate) fn cache(&self, files: Memory) -> SpriteCache {
        SpriteCache::new(files, &self.catalog)
    }

    /// A frame with its root at `[x, y]`, on a canvas of `[width, height]`.
    pub(crate) fn show(
        &mut self,
        sprite: &Sprite,
        frame: FrameIndex,
        [x, y]: [f32; 2],
        size: [u32; 2],
    ) -> String {
        text(&self.paint(size[0], size[1], |painter| painter.sprite(sprite.id(), frame, at(x, y))))
    }

    /// The colour of a frame of one pixel, with no offset.
    pub(crate) fn dot(&mut self, sprite: &Sprite, frame: FrameIndex) -> String {
        self.show(sprite, frame, [0.0, 0.0], [1, 1])
    }
}
