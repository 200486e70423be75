mod decode;
#[cfg(feature = "png")]
mod encode;
mod format;

pub use decode::decode_image;
#[cfg(feature = "png")]
pub use encode::encode_png;
