use sprigg_pixels::{Color, Image};

use crate::{FaceIndex, GlyphId};

/// Which picture of a glyph is wanted from a font.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct InkRequest {
    pub(crate) face: FaceIndex,
    pub(crate) glyph: GlyphId,
    /// The em size in pixels. A bitmap font ignores it: its quads are scaled instead.
    pub(crate) size: f32,
    /// How far right of a whole pixel the pen is, from 0 to 1.
    pub(crate) shift: f32,
    pub(crate) smooth: bool,
    /// For a face of coloured glyphs, the opaque colour of whatever has none of its own. Without it, all is white.
    pub(crate) foreground: Option<Color>,
    /// A picture with a longer side is refused before it is made.
    pub(crate) max_side: u32,
}

/// One glyph's picture, in straight alpha. A plain glyph is white, with its coverage in alpha.
#[derive(Clone, Debug)]
pub(crate) struct Ink {
    pub(crate) image: Image,
    /// From the pen to the image's left edge.
    pub(crate) left: f32,
    /// From the baseline up to the image's top edge.
    pub(crate) top: f32,
}
