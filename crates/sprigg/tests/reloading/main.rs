//! Hot reload, against the real file system.
#![cfg(test)]

mod bystanders;
mod definitions;
mod folders;
mod formats;
mod imports;
mod light_maps;
mod loose;
mod own_format;
mod pitfalls;
mod rig;
mod shaders;
mod tuning;
