#[cfg(all(feature = "sheet", any(feature = "gif", feature = "png", feature = "webp")))]
pub(crate) mod animation;
mod decode;
#[cfg(feature = "png")]
mod encode;
pub(crate) mod format;
mod header;
mod survey;
mod tga;

pub use decode::{decode_as_stored, decode_image};
#[cfg(feature = "png")]
pub use encode::encode_png;
pub use format::IMAGE_EXTENSIONS;
pub use header::{ImageHeader, measure_image};
pub use survey::Survey;
