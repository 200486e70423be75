mod decode;
#[cfg(feature = "png")]
mod encode;
mod format;
#[cfg(any(feature = "sheet", feature = "bmfont"))]
mod survey;

#[cfg(any(feature = "sheet", feature = "bmfont", feature = "tiled"))]
pub(crate) use decode::declared_pixels;
pub use decode::decode_image;
#[cfg(feature = "png")]
pub use encode::encode_png;
#[cfg(any(feature = "sheet", feature = "bmfont"))]
pub(crate) use survey::Survey;

/// A survey reads each image a second time, so an import has one only past this part of its limit.
#[cfg(any(feature = "sheet", feature = "tiled"))]
pub(crate) const SURVEY_SHARE: u64 = 16;
