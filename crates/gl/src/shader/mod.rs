//! Programs and materials: compiling, reflecting, binding, and setting values.

mod bindings;
mod compile;
mod log;
mod material;
mod reflect;
mod uniforms;

pub(crate) use self::bindings::Bindings;
pub use self::bindings::{BINDINGS_NAME, bindings};
pub(crate) use self::compile::GlProgram;
pub(crate) use self::material::{Locations, bind_material};
pub(crate) use self::uniforms::Uploader;
