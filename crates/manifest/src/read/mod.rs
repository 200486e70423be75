//! From JSON to values: every rule that one document can break.
//!
//! Each function reads all of its fields before it uses `?` on any, so that one broken field hides no other.

mod autotile;
mod budget;
mod clip;
mod entry;
mod grid;
mod header;
mod imports;
mod index;
mod material;
mod outline;
mod parameter;
mod profile;
mod shaders;
mod sprites;
mod wang;

pub(crate) use budget::Budget;
pub(crate) use header::{definition, is_definition};
pub(crate) use imports::imports;
pub(crate) use index::index;
pub(crate) use outline::{
    EntryOutline, ImportOutline, Mention, Outline, Reference, ShaderOutline, ShaderRole,
};
