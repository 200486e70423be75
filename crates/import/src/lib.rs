//! Turns the bytes of other tools' files into plain values. Reads only through a `Source`, and keeps no cache.
//!
//! | Feature | Gives |
//! |---|---|
//! | `png` (default) | PNG in [`decode_image`], and `encode_png` |
//! | `jpeg`, `bmp`, `gif`, `tga` | That format in [`decode_image`] |
//! | `sheet` | `read_sheet`, for plain images, grids and numbered sequences |
//! | `aseprite` | Native Aseprite files in `read_sheet` |
//! | `atlas-json` | Aseprite's and TexturePacker's JSON in `read_sheet` |
//! | `record` | Pixel records: in `read_sheet`, and to edit and write back |
//! | `csv` | `read_terrain`: terrain labels for autotiling |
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

#[cfg(any(feature = "atlas-json", feature = "record"))]
mod json;
mod picture;
#[cfg(feature = "sheet")]
mod sheet;
#[cfg(feature = "csv")]
mod terrain;

pub use picture::decode_image;
#[cfg(feature = "png")]
pub use picture::encode_png;
#[cfg(feature = "sheet")]
pub use sheet::{GridOptions, ImportedPage, ImportedSheet, SheetFormat, SheetOptions, read_sheet};
#[cfg(feature = "csv")]
pub use terrain::read_terrain;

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
        /// A sheet's parts do not fit together, or do not fit the options that it is imported with: a frame lies
        /// outside its image, say, or a tag names a frame that is not there.
        INVALID_SHEET = Error "invalid-sheet";
        /// Two tags or two slices of a sheet have one name. All are kept, but the name finds only the first.
        /// Rename the others.
        REPEATED_NAME = Warning "repeated-name";
        /// A terrain file has no values. It needs a line for each row of the map.
        EMPTY_TERRAIN = Error "empty-terrain";
        /// A value in a terrain file is not a whole number from 0 to 4294967295. Write the terrain's id, or 0
        /// for none.
        INVALID_TERRAIN_LABEL = Error "invalid-terrain-label";
        /// A row of a terrain file is longer or shorter than the first. A map is a rectangle: fill the gaps
        /// with 0.
        RAGGED_TERRAIN = Error "ragged-terrain";
    }
}
