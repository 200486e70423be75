//! What a file holds. Pixels stay compressed until they are drawn, so a hidden layer costs nothing.

use std::collections::BTreeMap;

use sprigg_diagnostic::Diagnostic;
use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, LayerBlend};
use sprigg_sheet::{CanvasPoint, FrameIndex, SliceKey, Tag, UserData};

use super::bytes::Bytes;

pub(crate) struct Document<'a> {
    pub(crate) header: Header,
    /// From the bottom up, each group before its members.
    pub(crate) layers: Vec<Layer>,
    /// Never empty.
    pub(crate) frames: Vec<Frame>,
    pub(crate) contents: Vec<Content<'a>>,
    pub(crate) tilesets: BTreeMap<u32, Tileset<'a>>,
    /// As written: they may lack names, or reach past the last frame. So may the slices.
    pub(crate) tags: Vec<Tag>,
    pub(crate) slices: Vec<Slice>,
    pub(crate) data: UserData,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Document<'_> {
    pub(crate) const fn last_frame(&self) -> FrameIndex {
        FrameIndex(self.frames.len() as u32 - 1)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub(crate) frames: u16,
    pub(crate) size: PixelSize,
    pub(crate) depth: Depth,
    pub(crate) layers_have_opacity: bool,
    /// Whether each group is flattened by itself, and then blended like a layer.
    pub(crate) groups_blend: bool,
    /// Milliseconds for each frame that has no duration of its own.
    pub(crate) speed: u16,
    /// The shape of a pixel, as the smallest block of square ones.
    pub(crate) pixel: PixelSize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Indexed { transparent: u8 },
    Gray,
    Rgba,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LayerIndex(pub(crate) u16);

impl LayerIndex {
    pub(crate) fn of<T>(self, layers: &[T]) -> &T {
        &layers[usize::from(self.0)]
    }
}

pub(crate) struct Layer {
    pub(crate) name: String,
    pub(crate) kind: LayerKind,
    pub(crate) visible: bool,
    /// The groups that it is in, outermost first.
    pub(crate) groups: Vec<LayerIndex>,
    /// How many members of its own group lie beneath it.
    pub(crate) rank: u16,
    pub(crate) blend: LayerBlend,
    pub(crate) opacity: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LayerKind {
    Image,
    Background,
    Tilemap {
        tileset: u32,
    },
    Group,
    /// A picture to trace over, or a kind from a later version.
    Ignored,
}

#[derive(Default)]
pub(crate) struct Frame {
    pub(crate) milliseconds: u16,
    pub(crate) cels: BTreeMap<LayerIndex, Cel>,
    /// The palette's entries that change on this frame.
    pub(crate) colors: Vec<(u8, Color)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Cel {
    pub(crate) at: CanvasPoint,
    pub(crate) opacity: u8,
    pub(crate) z_index: i16,
    /// Its place in [`Document::contents`].
    pub(crate) content: usize,
}

/// What linked cels share.
pub(crate) struct Content<'a> {
    /// In pixels, or for a tilemap in tiles.
    pub(crate) size: PixelSize,
    pub(crate) encoding: Encoding,
    pub(crate) data: Bytes<'a>,
    pub(crate) mark: Option<String>,
    /// The last frame that shows it.
    pub(crate) last_use: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Raw,
    Compressed,
    Tiles(TileFormat),
}

/// The width of a tilemap's cells, and the masks of their fields.
#[derive(Clone, Copy)]
pub(crate) struct TileFormat {
    pub(crate) bytes: usize,
    pub(crate) id: u32,
    pub(crate) flip_x: u32,
    pub(crate) flip_y: u32,
    pub(crate) transpose: u32,
}

pub(crate) struct Tileset<'a> {
    pub(crate) name: String,
    pub(crate) tile: PixelSize,
    pub(crate) count: u32,
    pub(crate) zero_is_empty: bool,
    /// The tiles, one under another. They are absent if another file has them.
    pub(crate) data: Option<Bytes<'a>>,
}

pub(crate) struct Slice {
    pub(crate) name: String,
    pub(crate) keys: Vec<SliceKey>,
    pub(crate) data: UserData,
}
