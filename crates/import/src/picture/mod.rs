#[cfg(all(feature = "sheet", any(feature = "gif", feature = "png")))]
mod animation;
mod decode;
#[cfg(feature = "png")]
mod encode;
mod format;
mod header;
#[cfg(any(feature = "sheet", feature = "bmfont"))]
mod survey;
mod tga;

#[cfg(all(feature = "sheet", any(feature = "gif", feature = "png")))]
pub(crate) use animation::play;
pub use decode::{decode_as_stored, decode_image};
#[cfg(feature = "png")]
pub use encode::encode_png;
pub use header::{ImageHeader, measure_image};
#[cfg(any(feature = "sheet", feature = "bmfont"))]
pub(crate) use survey::Survey;

/// A survey reads each image a second time, so an import has one only past this part of its limit.
#[cfg(any(feature = "sheet", feature = "tiled"))]
pub(crate) const SURVEY_SHARE: u64 = 16;
