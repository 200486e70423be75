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
