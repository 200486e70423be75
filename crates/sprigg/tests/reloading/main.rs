//! Hot reload, against the real file system.
#![cfg(test)]

mod definitions;
mod folders;
mod imports;
mod loose;
mod pitfalls;
mod rig;
mod shaders;
