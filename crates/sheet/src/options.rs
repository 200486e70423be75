use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::time::Duration;

use sprigg_grid::{Pivot, PixelRect, PixelSize};
use sprigg_pixels::{ByteOrder, PixelEncoding, Platform};

use crate::{ClipNote, FrameNote, KeyNote, Property, Sheet, Tag};

/// What a sheet's file does not say, or should not be believed about. Importers, imports files and the command line all
/// take these. One that does not apply to the file is a warning.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "the options are independent")]
pub struct SheetOptions {
    /// Every frame's pivot, in place of the file's own. Where a file has none, the default is the centre.
    pub pivot: Option<Pivot>,
    /// A slice for the pivots to follow. With neither this nor `pivot`, they follow a slice called
    /// `pivot`, in any letter case, if there is one.
    pub pivot_slice: Option<String>,
    /// How long frames show in a file that stores no timing. The default is 100 ms, except that FOFRM and
    /// FRM with a rate of 0 stay untimed.
    pub frame_duration: Option<Duration>,
    /// Clips to add after the file's own.
    pub tags: Vec<Tag>,
    /// Names, pivots in pixels, times and marks for frames. A later one lies over an earlier.
    pub frames: Vec<FrameNote>,
    /// Clips by name, which can say more than tags do.
    pub clips: BTreeMap<String, ClipNote>,
    /// Slices by name. Each key lies over the earlier ones, and over the file's own slice of that name.
    pub slices: BTreeMap<String, Vec<KeyNote>>,
    /// Nine-slice borders in pixels: left, top, right and bottom. They make the slice [`BORDERS`](Self::BORDERS), which
    /// covers each frame.
    pub borders: Option<[u32; 4]>,
    /// Values to add to the sheet's [data](Sheet::data).
    pub properties: BTreeMap<String, Property>,
    /// For an image: its frames, wherever they lie.
    pub regions: Vec<PixelRect>,
    /// The sheet that the file defines and the source's path of its image, if the file is a manifest.
    #[doc(hidden)]
    pub defined: Option<Box<(Sheet, String)>>,
    /// For a native Aseprite file: draw only these layers and groups, even hidden ones, each by its
    /// name or as `group/name`. The default is every visible layer.
    pub layers: Option<Vec<String>>,
    /// For a native Aseprite file: layers and groups to leave out.
    pub exclude_layers: Vec<String>,
    /// For an image: cut it into equal frames. The default is one frame.
    pub grid: Option<GridOptions>,
    /// For an image whose name ends in a number: also take the files beside it that differ only in
    /// that number, as frames in numerical order.
    pub sequence: bool,
    /// Whether an image that a file names, or an FRM's palette, may be missing. That is then only a warning.
    pub allow_missing_images: bool,
    /// For a freeform pixel record: how its colours are packed. The default, `0xRRGGBBAA`, is unconfirmed.
    pub byte_order: ByteOrder,
    /// For an indexed pixel record: whose colours its slots show. The default is the first built-in
    /// platform that has its mode.
    pub platform: Option<Platform>,
    /// For a pixel record: a mode to use in place of the one that it names. An indexed record with
    /// neither takes its platform's first.
    pub platform_mode: Option<String>,
    /// For a pixel record: what its pixels are. The default is indexed if there is a mode, else freeform.
    pub encoding: Option<PixelEncoding>,
    /// For a native Aseprite file or a pixel record: keep one image pixel for each stored one. The default repeats pixels that
    /// are not square, so a 12 x 21 Multicolour sprite gives frames of 24 x 21.
    pub ignore_pixel_aspect: bool,
    /// For FOFRM and FRM: how many directions a sheet with several must have. Any more are left out, and 8
    /// spreads an FRM's six over a square map. The default is as many as the file has.
    pub directions: Option<NonZeroU16>,
    /// For FRM: the source's path of a `.pal` file. The default is the one named after the FRM, else the
    /// nearest `color.pal` in its folder or one above.
    pub palette: Option<String>,
    /// For an FRM of one frame: turn Fallout's cycling colours, such as fire and slime, into frames.
    pub cycle_colors: bool,
    /// The sheet's [state](crate::Sheet::state), such as `armed`.
    pub state: Option<String>,
    /// The sheet's [action](crate::Sheet::action), such as `run`.
    pub action: Option<String>,
}

impl SheetOptions {
    /// The name of the slice that [`borders`](Self::borders) make.
    pub const BORDERS: &str = "borders";
}

macro_rules! options {
    ($($variant:ident $field:ident $key:literal $purpose:literal,)+) => {
        /// Names one of the [`SheetOptions`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum SheetOption {
            $(#[doc = concat!("[`SheetOptions::", stringify!($field), "`]")] $variant,)+
        }

        impl SheetOption {
            /// Its key in an imports file, such as `exclude_layers`.
            pub const fn key(self) -> &'static str {
                [$($key),+][self as usize]
            }

            /// The files that it is for, in words that may follow "is for".
            pub const fn purpose(self) -> &'static str {
                [$($purpose),+][self as usize]
            }
        }

        impl SheetOptions {
            /// Those that differ from their defaults. `allow_missing_images` suits every file, so it is never one.
            pub fn given(&self) -> impl Iterator<Item = SheetOption> + use<> {
                let default = Self::default();
                [$((self.$field != default.$field).then_some(SheetOption::$variant)),+].into_iter().flatten()
            }

            /// Sets those that `keep` refuses back to their defaults.
            pub fn retain(&mut self, keep: impl Fn(SheetOption) -> bool) {
                $(if !keep(SheetOption::$variant) {
                    self.$field = Default::default();
                })+
            }
        }
    };
}

options! {
    Pivot pivot "pivot" "sheets",
    PivotSlice pivot_slice "pivot_slice" "Aseprite files and atlases",
    FrameDuration frame_duration "frame_duration_ms" "sheets that store no timing",
    Tags tags "tags" "sheets",
    Frames frames "frames" "sheets",
    Clips clips "clips" "sheets",
    Slices slices "slices" "sheets",
    Borders borders "borders" "sheets",
    Properties properties "properties" "sheets",
    Regions regions "regions" "images",
    Layers layers "layers" "native Aseprite files",
    ExcludeLayers exclude_layers "exclude_layers" "native Aseprite files",
    Grid grid "grid" "images",
    Sequence sequence "sequence" "images",
    ByteOrder byte_order "byte_order" "freeform pixel records",
    Platform platform "platform" "indexed pixel records",
    PlatformMode platform_mode "platform_mode" "indexed pixel records",
    Encoding encoding "encoding" "pixel records",
    IgnorePixelAspect ignore_pixel_aspect "ignore_pixel_aspect" "native Aseprite files and indexed pixel records",
    Directions directions "directions" "FOFRM and FRM files",
    Palette palette "palette" "FOFRM and FRM files",
    CycleColors cycle_colors "cycle_colors" "FOFRM files and FRM files of one frame",
    State state "state" "sheets",
    Action action "action" "sheets",
}

/// How an image is cut into frames, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridOptions {
    /// The size of each frame.
    pub frame: PixelSize,
    /// Pixels around the grid.
    pub margin: u32,
    /// Pixels between frames.
    pub spacing: u32,
    /// How many frames there are. The default is every whole cell that fits, with a warning
    /// if that leaves visible pixels out.
    pub count: Option<u32>,
}

impl GridOptions {
    /// Frames of this size with nothing between them.
    pub const fn new(frame: PixelSize) -> Self {
        Self { frame, margin: 0, spacing: 0, count: None }
    }
}
