//! Everything that reads a tree's own files, and not a pack.

mod arrange;
mod bake;
pub(crate) mod contents;
mod convert;
pub(crate) mod decoder;
mod fates;
pub(crate) mod fonts;
mod gather;
mod grouping;
pub(crate) mod imports;
pub(crate) mod light_maps;
mod loader;
pub(crate) mod maps;
mod packing;
pub(crate) mod path_kind;
pub(crate) mod pool;
mod repack;
pub(crate) mod settings;
mod shapes;
mod shipping;
mod single;
pub(crate) mod store;

pub use self::bake::{Baked, bake};
pub use self::convert::manifest_model;
pub use self::fonts::load_font;
pub use self::loader::Loader;
pub use self::packing::Packing;
pub use self::path_kind::PathKind;
pub use self::pool::{Progress, Stage};
pub use self::shipping::{LeftOut, Omission};
