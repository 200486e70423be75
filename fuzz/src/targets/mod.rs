pub(crate) mod fonts;
pub(crate) mod glsl;
pub(crate) mod manifests;
pub(crate) mod others;
pub(crate) mod sheets;
pub(crate) mod tiled;
