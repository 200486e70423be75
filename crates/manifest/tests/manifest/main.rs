//! Manifests, through the public API.

mod batch;
mod imports;
mod manual;
mod rules;
mod schema;
mod shader_rules;
mod shaders;
mod support;
mod syntax;
mod trees;
mod values;
mod writing;
