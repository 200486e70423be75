//! From values to JSON.
//!
//! Nothing is checked here. What the format cannot say is written so that reading refuses it, which makes the
//! reader the one judge of documents built in code too.

mod imports;
mod json;
mod notes;
mod shaders;
mod sprites;

pub(crate) use imports::imports;
use json::{Json, Members};
pub(crate) use shaders::shaders;
pub(crate) use sprites::sprites;

use crate::{Index, VERSION};

pub(crate) fn index(index: &Index) -> String {
    Members::new()
        .optional("$schema", index.schema.as_ref().map(Json::string))
        .with("version", Json::string(VERSION))
        .with("manifests", Json::array(&index.manifests, Json::string))
        .into_text()
}

fn header(schema: Option<&str>, class: &str, namespace: &crate::Namespace) -> Members {
    Members::new()
        .optional("$schema", schema.map(Json::string))
        .with("asset_class", Json::string(class))
        .with("version", Json::string(VERSION))
        .with("namespace", Json::string(namespace))
}
