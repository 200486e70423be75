//! A panel for each kind of asset.

mod emitter;
mod font;
mod image;
mod light;
mod map;
mod pages;
mod parts;
mod shader;
mod sprite;
mod terrain;
mod tileset;
mod world;

pub(crate) use self::pages::KIND as PAGES;
pub(crate) use self::shader::EFFECT_ENDING;
pub(crate) use self::terrain::KIND as TERRAIN;
use crate::panel::Kind;

/// In the order of the asset list. An id that several list opens in the first of them.
pub(crate) const KINDS: &[Kind] = &[
    sprite::KIND,
    tileset::KIND,
    TERRAIN,
    world::KIND,
    map::KIND,
    font::KIND,
    emitter::KIND,
    light::KIND,
    shader::MATERIAL,
    shader::EFFECT,
    image::KIND,
    PAGES,
];
