//! Stored pixels and tiles: unpacking them, and looking them up.

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::{
    TINFL_FLAG_PARSE_ZLIB_HEADER, TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
};
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};
use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_pixels::{Color, LayerBlend};

use super::bytes::{Bytes, Parsed};
use super::document::{Depth, TileFormat, Tileset};

/// The most that deflate can shrink anything by.
const BEST_RATIO: u64 = 1032;

/// Unpacks exactly `length` bytes.
pub(crate) fn inflate(data: &Bytes<'_>, length: u64) -> Parsed<Vec<u8>> {
    let packed = data.rest();
    let Some(length) = usize::try_from(length).ok().filter(|_| length <= packed.len() as u64 * BEST_RATIO)
    else {
        return Err(data.broken(format_args!("{} compressed bytes cannot hold {length}", packed.len())));
    };
    // The spare byte shows a stream that goes on too long.
    let mut bytes = vec![0; length + 1];
    let flags = TINFL_FLAG_PARSE_ZLIB_HEADER | TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
    let (status, _, written) = decompress(&mut DecompressorOxide::new(), packed, &mut bytes, 0, flags);
    match status {
        _ if written > length => Err(data.broken(format_args!("the pixels unpack to over {length} bytes"))),
        // A stream may stop short of its checksum, so long as the pixels are all there.
        TINFLStatus::Done | TINFLStatus::FailedCannotMakeProgress if written == length => {
            bytes.truncate(length);
            Ok(bytes)
        }
        TINFLStatus::Done => {
            Err(data.broken(format_args!("the pixels unpack to {written} bytes, not {length}")))
        }
        _ => Err(data.broken("the compressed pixels are damaged")),
    }
}

/// Turns stored pixels into colours, by one frame's palette.
pub(crate) struct Colors {
    depth: Depth,
    palette: [Option<Color>; 256],
}

impl Colors {
    pub(crate) const fn new(depth: Depth) -> Self {
        Self { depth, palette: [None; 256] }
    }

    pub(crate) fn change(&mut self, changes: &[(u8, Color)]) {
        for &(index, color) in changes {
            self.palette[usize::from(index)] = Some(color);
        }
    }

    pub(crate) const fn bytes_per_pixel(&self) -> u64 {
        match self.depth {
            Depth::Indexed { .. } => 1,
            Depth::Gray => 2,
            Depth::Rgba => 4,
        }
    }

    /// What shows through a background layer: there, the transparent index is a colour like any other.
    pub(crate) fn backdrop(&self) -> Color {
        match self.depth {
            Depth::Indexed { transparent } => self.palette[usize::from(transparent)].unwrap_or(Color::CLEAR),
            Depth::Gray | Depth::Rgba => Color::CLEAR,
        }
    }

    /// `None` leaves what is beneath as it is.
    #[inline]
    pub(crate) fn get(&self, pixels: &[u8], index: usize) -> Option<Color> {
        let color = match self.depth {
            Depth::Indexed { transparent } if pixels[index] == transparent => return None,
            Depth::Indexed { .. } => return self.palette[usize::from(pixels[index])],
            Depth::Gray => {
                let [value, alpha] = pixels.as_chunks().0[index];
                Color::rgba(value, value, value, alpha)
            }
            Depth::Rgba => pixels.as_chunks::<4>().0[index].into(),
        };
        (color.a != 0).then_some(color)
    }

    /// What a layer's mode comes to when Aseprite exports at this depth. `None` is no blending: an index
    /// replaces the one beneath it.
    pub(crate) const fn blend(&self, mode: LayerBlend) -> Option<LayerBlend> {
        use LayerBlend::{Addition, Exclusion, Hue, Luminosity, Normal, Saturation};
        match (self.depth, mode) {
            (Depth::Indexed { .. }, _) => None,
            (Depth::Gray, Hue | Saturation | LayerBlend::Color | Luminosity) => Some(Normal),
            (Depth::Gray, Addition) => Some(Exclusion),
            _ => Some(mode),
        }
    }
}

/// An unpacked tilemap cel.
pub(crate) struct Tilemap<'a> {
    pub(crate) cells: &'a [u8],
    pub(crate) columns: u32,
    pub(crate) format: TileFormat,
    pub(crate) tileset: &'a Tileset<'a>,
}

impl Tilemap<'_> {
    /// Which of the tileset's pixels shows at a pixel of the cel, if any does.
    pub(crate) fn locate(&self, at: PixelPoint) -> Option<usize> {
        let (format, PixelSize { width, height }) = (self.format, self.tileset.tile);
        let index = (at.y / height) as usize * self.columns as usize + (at.x / width) as usize;
        let bytes = &self.cells[index * format.bytes..][..format.bytes];
        let cell = bytes.iter().rev().fold(0, |cell, &byte| (cell << 8) | u32::from(byte));
        let id = (cell & format.id).checked_shr(format.id.trailing_zeros()).unwrap_or(0);
        // The older empty cell has every bit set, which is past the end of any tileset.
        if id >= self.tileset.count || (id == 0 && self.tileset.zero_is_empty) {
            return None;
        }
        let flip =
            |at: u32, side: u32, mask: u32| if cell & mask == 0 { at % side } else { side - 1 - at % side };
        let (x, y) = (flip(at.x, width, format.flip_x), flip(at.y, height, format.flip_y));
        let (x, y) = if cell & format.transpose == 0 { (x, y) } else { (y, x) };
        (x < width && y < height)
            .then(|| (id as usize * height as usize + y as usize) * width as usize + x as usize)
    }
}
