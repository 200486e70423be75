//! Turns the bytes of other tools' files into plain values. Never opens a file and keeps no cache.
//!
//! | Feature | Gives |
//! |---|---|
//! | `png` (default) | PNG in [`decode_image`], and `encode_png` |
//! | `jpeg`, `bmp`, `gif`, `tga` | That format in [`decode_image`] |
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

mod picture;
#[cfg(feature = "csv")]
mod terrain;

pub use picture::decode_image;
#[cfg(feature = "png")]
pub use picture::encode_png;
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
