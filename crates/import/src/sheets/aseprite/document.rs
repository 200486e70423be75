//! What a file holds. Pixels stay compressed until they are drawn, so a hidden layer costs nothing.

use std::collections::BTreeMap;

use sprigg_diagnostic::Diagnostic;
use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, LayerBlend};
use sprigg_sheet::{CanvasPoint, FrameIndex, SliceKey, Tag, UserData};

use super::bytes::Bytes;

pub(super) struct Document<'a> {
    pub(super) header: Header,
    /// From the bottom up, each group before its members.
    pub(super) layers: Vec<Layer>,
    /// Never empty.
    pub(super) frames: Vec<Frame>,
    pub(super) contents: Vec<Content<'a>>,
    pub(super) tilesets: BTreeMap<u32, Tileset<'a>>,
    /// As written: they may lack names, or reach past the last frame. So may the slices.
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
    pub(super) data: UserData,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Document<'_> {
    pub(super) const fn last_frame(&self) -> FrameIndex {
        FrameIndex(self.frames.len() as u32 - 1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) frames: u16,
    pub(super) size: PixelSize,
    pub(super) depth: Depth,
    pub(super) layers_have_opacity: bool,
    /// Whether each group is flattened by itself, and then blended like a layer.
    pub(super) groups_blend: bool,
    /// Milliseconds for each frame that has no duration of its own.
    pub(super) speed: u16,
    /// The shape of a pixel, as the smallest block of square ones.
    pub(super) pixel: PixelSize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Indexed { transparent: u8 },
    Gray,
    Rgba,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LayerIndex(pub(super) u16);

impl LayerIndex {
    pub(super) fn of<T>(self, layers: &[T]) -> &T {
        &layers[usize::from(self.0)]
    }
}

pub(super) struct Layer {
    pub(super) name: String,
    pub(super) kind: LayerKind,
    pub(super) visible: bool,
    /// The groups that it is in, outermost first.
    pub(super) groups: Vec<LayerIndex>,
    /// How many members of its own group lie beneath it.
    pub(super) rank: u16,
    pub(super) blend: LayerBlend,
    pub(super) opacity: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerKind {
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
pub(super) struct Frame {
    pub(super) milliseconds: u16,
    pub(super) cels: BTreeMap<LayerIndex, Cel>,
    /// The palette's entries that change on this frame.
    pub(super) colors: Vec<(u8, Color)>,
}

#[derive(Clone, Copy)]
pub(super) struct Cel {
    pub(super) at: CanvasPoint,
    pub(super) opacity: u8,
    pub(super) z_index: i16,
    /// Its place in [`Document::contents`].
    pub(super) content: usize,
}

/// What linked cels share.
pub(super) struct Content<'a> {
    /// In pixels, or for a tilemap in tiles.
    pub(super) size: PixelSize,
    pub(super) encoding: Encoding,
    pub(super) data: Bytes<'a>,
    pub(super) mark: Option<String>,
    /// The last frame that shows it.
    pub(super) last_use: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Raw,
    Compressed,
    Tiles(TileFormat),
}

/// The width of a tilemap's cells, and the masks of their fields.
#[derive(Clone, Copy)]
pub(super) struct TileFormat {
    pub(super) bytes: usize,
    pub(super) id: u32,
    pub(super) flip_x: u32,
    pub(super) flip_y: u32,
    pub(super) transpose: u32,
}

pub(super) struct Tileset<'a> {
    pub(super) name: String,
    pub(super) tile: PixelSize,
    pub(super) count: u32,
    pub(super) zero_is_empty: bool,
    /// The tiles, one under another. They are absent if another file has them.
    pub(super) data: Option<Bytes<'a>>,
}

pub(super) struct Slice {
    pub(super) name: String,
    pub(super) keys: Vec<SliceKey>,
    pub(super) data: UserData,
}
