use std::collections::BTreeMap;
use std::num::{NonZeroU16, NonZeroU32};
use std::ops::RangeInclusive;
use std::time::Duration;

use sprigg_grid::{Pivot, PixelSize};

use crate::{GraphicsPath, Id, Name};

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
    /// Every frame's pivot, in place of the file's own.
    pub pivot: Option<Pivot>,
    /// A slice for the pivots to follow.
    pub pivot_slice: Option<String>,
    /// How long frames show in a format that stores no timing. It is a whole number of milliseconds.
    pub frame_duration: Option<Duration>,
    /// Clips to add after the file's own.
    pub tags: BTreeMap<Name, ImportTag>,
    /// For a native Aseprite file: the only layers and groups to draw.
    pub layers: Option<Vec<String>>,
    /// For a native Aseprite file: layers and groups to leave out.
    pub exclude_layers: Vec<String>,
    /// For an image: how to cut it into frames.
    pub grid: Option<ImportGrid>,
    /// For an image: whether the numbered files beside it are its other frames.
    pub sequence: bool,
    /// For a pixel record: what its pixels hold.
    pub encoding: Option<ImportEncoding>,
    /// For a freeform pixel record: how its colours are packed.
    pub byte_order: Option<ImportByteOrder>,
    /// For an indexed pixel record: where its colours come from.
    pub platform: Option<ImportPlatform>,
    /// For a pixel record: a mode of its platform, in place of the one that it names.
    pub platform_mode: Option<String>,
    /// For a native Aseprite file or a pixel record: whether pixels that are not square are left unstretched.
    pub ignore_pixel_aspect: bool,
    /// For FOFRM and FRM: how many directions a sheet with several must have.
    pub directions: Option<NonZeroU16>,
    /// For FRM: a `.pal` file, in place of the one near it.
    pub palette: Option<GraphicsPath>,
    /// For an FRM of one frame: whether its cycling colours become frames.
    pub cycle_colors: bool,
    /// The state that it shows, such as `armed`.
    pub state: Option<String>,
    /// The action that it shows, such as `run`.
    pub action: Option<String>,
}

impl SpriteImport {
    /// The file, with no options.
    pub fn new(path: GraphicsPath) -> Self {
        Self {
            path,
            description: None,
            shader: None,
            pivot: None,
            pivot_slice: None,
            frame_duration: None,
            tags: BTreeMap::new(),
            layers: None,
            exclude_layers: Vec::new(),
            grid: None,
            sequence: false,
            encoding: None,
            byte_order: None,
            platform: None,
            platform_mode: None,
            ignore_pixel_aspect: false,
            directions: None,
            palette: None,
            cycle_colors: false,
            state: None,
            action: None,
        }
    }
}

/// How an imported image is cut into frames, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportGrid {
    /// The size of each frame.
    pub frame: PixelSize,
    /// Pixels around the grid.
    pub margin: u32,
    /// Pixels between frames.
    pub spacing: u32,
    /// How many frames there are. The default is every whole cell that fits.
    pub count: Option<u32>,
}

impl ImportGrid {
    /// Frames of this size with nothing between them.
    pub const fn new(frame: PixelSize) -> Self {
        Self { frame, margin: 0, spacing: 0, count: None }
    }
}

/// A run of an imported sprite's frames, or a list of runs, which becomes a clip.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportTag {
    /// The first frame, counting from 0.
    pub from: u32,
    /// The last frame, which is included.
    pub to: u32,
    /// The runs that follow, if its frames do not lie together. The file then lists them all as `frames`.
    pub rest: Vec<RangeInclusive<u32>>,
    /// How they are walked.
    pub order: ImportOrder,
    /// How many times they play, or `None` to loop.
    pub repeat: Option<NonZeroU32>,
}

impl ImportTag {
    /// A tag that loops forward.
    pub const fn new(from: u32, to: u32) -> Self {
        Self { from, to, rest: Vec::new(), order: ImportOrder::Forward, repeat: None }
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

macro_rules! keywords {
    ($(#[$doc:meta])+ $type:ident { $($(#[$about:meta])+ $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$about])+ $variant,)+
        }

        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its word in the file.
            pub const fn name(self) -> &'static str {
                [$($word),+][self as usize]
            }
        }
    };
}

keywords! {
    /// How an [`ImportTag`] walks its frames.
    ImportOrder {
        /// 0, 1, 2
        Forward = "forward",
        /// 2, 1, 0
        Reverse = "reverse",
        /// 0, 1, 2, 1
        PingPong = "pingpong",
        /// 2, 1, 0, 1
        PingPongReverse = "pingpong_reverse",
    }
}

keywords! {
    /// What the pixels of a pixel record hold.
    ImportEncoding {
        /// Packed colours.
        Freeform = "freeform",
        /// Slots of a platform's palette.
        Indexed = "indexed",
    }
}

keywords! {
    /// The channels of a packed colour, from its highest byte to its lowest.
    ImportByteOrder {
        /// `0xRRGGBBAA`
        Rgba = "rgba",
        /// `0xAABBGGRR`
        Abgr = "abgr",
    }
}
