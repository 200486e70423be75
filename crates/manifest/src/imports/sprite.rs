use sprigg_sheet::SheetOptions;
use sprigg_sheet::pixels::{ByteOrder, PixelEncoding};

use crate::{GraphicsPath, Id};

/// One of the `sprites` of [`Imports`](crate::Imports). An option that is not for its format is a warning.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteImport {
    /// The file. Its content decides the format.
    pub path: GraphicsPath,
    /// Words for people.
    pub description: Option<String>,
    /// The material that draws it.
    pub shader: Option<Id>,
    /// How it is read. Its tags are read in order of name. The two fields below take the place of its `platform` and
    /// `palette`, which have to be looked up.
    pub options: SheetOptions,
    /// For an indexed pixel record: where its colours come from.
    pub platform: Option<ImportPlatform>,
    /// For FRM: a `.pal` file, in place of the one near it.
    pub palette: Option<GraphicsPath>,
    /// For a native Aseprite file: the layer or group that is its normal map, and so is not drawn.
    pub normal_layer: Option<String>,
    /// Likewise for its glow map.
    pub glow_layer: Option<String>,
}

impl SpriteImport {
    /// A file with no options.
    pub fn new(path: GraphicsPath) -> Self {
        let options = SheetOptions::default();
        Self {
            path,
            description: None,
            shader: None,
            options,
            platform: None,
            palette: None,
            normal_layer: None,
            glow_layer: None,
        }
    }
}

/// The platform of an indexed pixel record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImportPlatform {
    /// One that comes with sprigg. The name is checked when the record is read.
    BuiltIn(String),
    /// A platform pack in the tree.
    Pack(GraphicsPath),
}

pub(crate) const fn encoding_word(encoding: PixelEncoding) -> &'static str {
    if matches!(encoding, PixelEncoding::Indexed) { "indexed" } else { "freeform" }
}

pub(crate) const fn byte_order_word(order: ByteOrder) -> &'static str {
    if matches!(order, ByteOrder::Abgr) { "abgr" } else { "rgba" }
}
