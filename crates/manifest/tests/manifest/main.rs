//! Manifests, through the public API.

mod batch;
mod rules;
mod support;
mod syntax;
mod values;
