//! Turns the bytes of other tools' files into plain values. Reads only through a `Source`, and keeps no cache.
//!
//! | Feature | Gives |
//! |---|---|
//! | `png` (default) | PNG in [`decode_image`], and `encode_png` |
//! | `jpeg`, `bmp`, `gif`, `tga`, `webp` | That format in [`decode_image`] |
//! | `sheet` | `Formats`, `Importer` and the `Format` trait, with still and animated images, grids and numbered sequences |
//! | `aseprite` | Native Aseprite files, as sheets and in [`decode_image`] |
//! | `atlas-json` | Aseprite's and TexturePacker's JSON |
//! | `atlas-text` | The atlases of libGDX, Spine, Sparrow, Starling and cocos2d |
//! | `fofrm` | FOFRM descriptors and Fallout's FRM |
//! | `pixel-record` | Pixel records, also to edit and write back |
//! | `tiled` | Tiled's maps, tilesets, worlds and projects |
//! | `ldtk` | LDtk's projects |
//! | `bmfont` | BMFont in text, XML and binary |
//! | `two-bank-font` | The widths of a font of 16 × 16 cells |
//! | `shaping` | TrueType and OpenType. It brings in a shaper |
//! | `terrain-csv` | `read_terrain`: terrain labels for autotiling |
//!
//! ```
//! # #[cfg(feature = "png")] {
//! use sprigg_grid::PixelSize;
//! use sprigg_import::{codes, decode_image, encode_png};
//! use sprigg_pixels::{Color, Image};
//! use sprigg_source::Limits;
//!
//! let red = Image::filled(PixelSize::new(4, 4), Color::rgb(255, 0, 0));
//! let file = encode_png(&red)?;
//! assert_eq!(decode_image("red.png", &file, &Limits::default())?, red);
//!
//! let problem = decode_image("red.png", &file[..40], &Limits::default()).unwrap_err();
//! assert_eq!(problem.code(), codes::BROKEN_IMAGE);
//! # }
//! # Ok::<(), sprigg_diagnostic::Diagnostic>(())
//! ```

// The readers share helpers, and few builds have a use for them all.
#![cfg_attr(
    not(all(
        feature = "aseprite",
        feature = "atlas-json",
        feature = "atlas-text",
        feature = "bmfont",
        feature = "fofrm",
        feature = "ldtk",
        feature = "pixel-record",
        feature = "tiled",
        feature = "two-bank-font"
    )),
    allow(dead_code, unused_imports, reason = "which helpers are needed depends on the features")
)]

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "sheet")]
mod font;
#[cfg(feature = "sheet")]
mod formats;
#[cfg(feature = "sheet")]
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(feature = "sheet")]
mod locate;
mod picture;
#[cfg(feature = "pixel-record")]
mod record;
#[cfg(feature = "sheet")]
mod sheets;
#[cfg(feature = "terrain-csv")]
mod terrain;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(feature = "sheet")]
mod xml;

// The crates whose types appear in this API, so that one dependency is enough.
#[cfg(any(feature = "sheet", feature = "terrain-csv"))]
pub use sprigg_autotile as autotile;
pub use sprigg_diagnostic as diagnostic;
pub use sprigg_grid as grid;
pub use sprigg_pixels as pixels;
pub use sprigg_source as source;
#[cfg(feature = "sheet")]
pub use {sprigg_sheet as sheet, sprigg_text as text, sprigg_tilemap as tilemap};

#[cfg(feature = "aseprite")]
pub use aseprite::read_aseprite_palette;
#[cfg(feature = "png")]
pub use picture::encode_png;
pub use picture::{IMAGE_EXTENSIONS, ImageHeader, Survey, decode_as_stored, decode_image, measure_image};
#[cfg(feature = "pixel-record")]
pub use record::{PixelRecord, RecordId, UnknownFields, read_platform, read_record};
#[cfg(feature = "terrain-csv")]
pub use terrain::{read_named_terrain, read_terrain};
#[cfg(feature = "tiled")]
pub use tiled::{TiledKind, TiledOptions, read_tiled_map, read_tiled_map_with, read_tiled_tileset};
#[cfg(feature = "sheet")]
pub use {
    font::{FontFormat, FontOptions, ImportedFont, read_font},
    formats::{
        AssetKind, Format, FormatId, Formats, Imported, ImportedImage, ImportedMap, ImportedTileset,
        ImportedWangSet, ImportedWorld, Importer, Job, Missing, Probe,
    },
    sheets::detect::{Detected, counted_grid},
    sheets::{ImportedPage, ImportedSheet, read_sheet},
    sprigg_sheet::{GridOptions, SheetOption, SheetOptions},
};

/// The problems met in other tools' files.
pub mod codes {
    sprigg_diagnostic::codes! {
        /// A file that should be an image is empty or holds something else, such as a web page or a Git LFS
        /// pointer. Export or fetch it again.
        NOT_AN_IMAGE = Error "not-an-image";
        /// An image is in a format that sprigg does not read, or whose Cargo feature is off. Save it as PNG,
        /// or turn on the feature that the message names.
        UNSUPPORTED_IMAGE = Error "unsupported-image";
        /// An image file is cut short or damaged. Export it again, and check that nothing has treated it as
        /// text and changed its line endings.
        BROKEN_IMAGE = Error "broken-image";
        /// An image cannot be written in the format asked for, as when it has no pixels.
        UNWRITABLE_IMAGE = Error "unwritable-image";
        /// A file is not in any format of sprite sheet that sprigg reads, or is in one whose Cargo feature is off.
        NOT_A_SHEET = Error "not-a-sheet";
        /// Another tool's JSON file has a syntax error, lacks something that its format needs, or has a value of
        /// the wrong kind. Export it again, or mend the place shown.
        MALFORMED_JSON = Error "malformed-json";
        /// An atlas of libGDX, Spine, Sparrow or cocos2d has no frames, lacks something that its format needs, or has
        /// a value of the wrong kind. Export it again, or mend the place shown.
        MALFORMED_ATLAS = Error "malformed-atlas";
        /// A sheet's parts do not fit together, or do not fit the options that it is imported with: a frame lies
        /// outside its image, say, or a tag names a frame that is not there.
        INVALID_SHEET = Error "invalid-sheet";
        /// An image's grid leaves visible pixels out at its right or bottom. Choose a grid that fits, or give its
        /// `count` to say that this is meant. A tree that has such a grid still loads, but importing one is refused.
        GRID_REMAINDER = Warning "grid-remainder";
        /// An animation is used where one picture is needed, such as under a grid, so only its first frame
        /// shows. Import it by itself to play it, or save the picture that you mean as a still image.
        DROPPED_FRAMES = Warning "dropped-frames";
        /// An atlas's image has visible pixels outside the size that its export states, so it was scaled or packed
        /// again, and the frames may show the wrong parts. Export both again. A tree that has one still loads, but
        /// importing one is refused.
        RESIZED_IMAGE = Warning "resized-image";
        /// The image of an atlas or a font is not the size that its export states, though its parts all lie on it.
        /// Export both again, or correct the size.
        STALE_SIZE = Warning "stale-size";
        /// An Aseprite export's tags, slices or marks count frames that it does not have as they were drawn, as with
        /// "Ignore Empty" or split layers, and the frames' names do not settle which are meant. Export one sprite with
        /// all its frames, or import the Aseprite file itself.
        UNCLEAR_FRAMES = Error "unclear-frames";
        /// An option does not apply to the file that it is given for, such as `layers` for a PNG. Remove it.
        UNUSED_OPTION = Warning "unused-option";
        /// Two tags or two slices of a sheet have one name. All are kept, but the name finds only the first.
        /// Rename the others.
        REPEATED_NAME = Warning "repeated-name";
        /// The image that an export names is not there, and the import allows that. The sheet, font or image layer
        /// can be inspected but not drawn. Put the image beside the export.
        MISSING_IMAGE = Warning "missing-image";
        /// Part of an export can never be used and is left out: a tag with no name, say, or a slice's key on a
        /// frame that was not exported. Mend or delete it in the tool that made it.
        SKIPPED_PART = Warning "skipped-part";
        /// A layer of a pixel record does not list `w` times `h` pixels. Write null for each empty one.
        WRONG_PIXEL_COUNT = Error "wrong-pixel-count";
        /// An indexed pixel record's mode is not one of its platform's, or of any built-in platform's. Choose
        /// a platform or a mode for it, or read it as freeform.
        UNKNOWN_MODE = Error "unknown-mode";
        /// A pixel of an indexed record is on a slot that its mode does not have. The record is probably for
        /// another platform or mode, or is freeform.
        UNKNOWN_SLOT = Error "unknown-slot";
        /// A platform pack has two modes of one name, or a slot that points past the end of its colours.
        INVALID_PLATFORM = Error "invalid-platform";
        /// A native Aseprite file is cut short or damaged, or is some other kind of file. Save it again, and check
        /// that nothing has treated it as text and changed its line endings.
        BROKEN_ASEPRITE = Error "broken-aseprite";
        /// A native Aseprite file needs something that sprigg does not read, such as a tileset kept in another
        /// file. Change that in Aseprite, leave the layer out, or export a sheet.
        UNSUPPORTED_ASEPRITE = Error "unsupported-aseprite";
        /// Part of a native Aseprite file cannot be used as it stands, such as a tag that runs past the last frame.
        /// The message says what was done about it.
        ODD_ASEPRITE = Warning "odd-aseprite";
        /// The options choose or exclude a layer that the file does not have. Give its name, or its path as
        /// `group/name`.
        UNKNOWN_LAYER = Error "unknown-layer";
        /// A FOFRM descriptor lacks a reference or a direction, has a number out of range, or has directions of
        /// different lengths. Mend the place shown.
        INVALID_FOFRM = Error "invalid-fofrm";
        /// Part of a FOFRM descriptor does not do what it seems to, such as a section that is never read or a number
        /// that reads as 0. The message says what was done about it.
        ODD_FOFRM = Warning "odd-fofrm";
        /// A FOFRM descriptor refers to itself, directly or through others. Remove one of the references shown.
        REFERENCE_CYCLE = Error "reference-cycle";
        /// A file is in a format that sprigg knows of but does not read, such as a Spine skeleton or the newer dialect
        /// of FOFRM. Convert it, or add a format of your own for it.
        UNSUPPORTED_FORMAT = Error "unsupported-format";
        /// An FRM file or its palette is cut short or damaged, or a set of FR0 to FR5 files is incomplete. Extract
        /// the files again.
        BROKEN_FRM = Error "broken-frm";
        /// Part of an FRM file or its palette cannot be used as it stands, such as an action frame past the last
        /// frame. The message says what was done about it.
        ODD_FRM = Warning "odd-frm";
        /// An FRM file holds only colour numbers, and no palette was found for it. Name one, or put the game's
        /// `color.pal` beside it or in a folder above.
        MISSING_PALETTE = Error "missing-palette";
        /// A terrain file has no values. It needs a line for each row of the map.
        EMPTY_TERRAIN = Error "empty-terrain";
        /// A value in a terrain file is not a whole number from 0 to 4294967295, nor the name of one terrain.
        /// Write the terrain's id, or 0 for none.
        INVALID_TERRAIN_LABEL = Error "invalid-terrain-label";
        /// A row of a terrain file is longer or shorter than the first. A map is a rectangle: fill the gaps
        /// with 0.
        RAGGED_TERRAIN = Error "ragged-terrain";
        /// Another tool's XML file has a syntax error or is cut short. Export it again, or mend the place shown.
        MALFORMED_XML = Error "malformed-xml";
        /// A file is not in any format of font that sprigg reads, or is in one whose Cargo feature is off.
        NOT_A_FONT = Error "not-a-font";
        /// A font is cut short or damaged, lacks something that its format needs, or has a glyph that is not on
        /// any of its pages. Export it again, or mend the place shown.
        INVALID_FONT = Error "invalid-font";
        /// Part of a bitmap font cannot be used as it stands, such as a glyph that runs off its
        /// page. The message says what was done about it.
        ODD_FONT = Warning "odd-font";
        /// A file is not the map, tileset, template or world of Tiled's that it should be.
        NOT_TILED = Error "not-tiled";
        /// A Tiled file lacks something that its format needs, has a value of the wrong kind, or has a layer whose
        /// data is damaged. Save it again from Tiled, or mend the place shown.
        INVALID_TILED = Error "invalid-tiled";
        /// Part of a Tiled file cannot be used as it stands, such as a cell whose tile is in no tileset, or an image
        /// whose size has changed. The message says what was done about it.
        ODD_TILED = Warning "odd-tiled";
        /// An LDtk project refers to a definition that it lacks, has a number out of range, or has a level whose
        /// own file is not a level. Save it again from LDtk, or mend the place shown.
        INVALID_LDTK = Error "invalid-ldtk";
        /// Part of an LDtk project cannot be used as it stands, such as a layer that is drawn with the editor's own
        /// icons. The message says what was done about it.
        ODD_LDTK = Warning "odd-ldtk";
        /// A file is not where another says, but what seems to be the same file is near by, and is used. Mend the
        /// path in the tool that wrote it.
        STALE_PATH = Warning "stale-path";
        /// The template of a Tiled object is not there, and the import allows that. The object has only what the
        /// map itself says of it.
        MISSING_TEMPLATE = Warning "missing-template";
        /// A map of a world is not there or cannot be read, and the import allows that. The world is shown without it.
        MISSING_MAP = Warning "missing-map";
    }
}

/// The cap on `Limits::nesting_depth`, since each level takes stack wherever a document is walked.
const DEEPEST_NESTING: u64 = 256;
