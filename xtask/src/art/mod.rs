//! Draws the demo art in `graphics/` and the `dig` example's, and writes the definitions that depend on its layout.
//!
//! Characters and props are pixel maps, a letter to a colour; terrain, trees and buildings are procedures.
//! Only arithmetic that rounds alike everywhere is used, so every machine draws the same pixels.
//! The index, `definitions/ui.json` and the island's CSV maps are ordinary files, edited directly.

mod aseprite;
mod buildings;
mod burrow;
mod canvas;
mod characters;
mod cove;
mod json;
mod knight;
mod palette;
mod props;
mod sheet;
mod terrain;
#[cfg(test)]
mod tests;
mod tilesets;
mod trees;
mod ui;
mod wildlife;

use std::fs;
use std::path::Path;

use anyhow::Context;
use image::RgbaImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

enum Content {
    Bytes(Vec<u8>),
    Image(RgbaImage),
    Text(String),
}

impl Content {
    /// Images are compared by their pixels, since a PNG's bytes change with the encoder.
    fn is_at(&self, path: &Path) -> bool {
        match self {
            Self::Bytes(bytes) => fs::read(path).is_ok_and(|found| found == *bytes),
            Self::Image(image) => image::open(path).is_ok_and(|found| found.into_rgba8() == *image),
            Self::Text(text) => fs::read_to_string(path).is_ok_and(|found| found == *text),
        }
    }

    fn save(&self, path: &Path) -> anyhow::Result<()> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        match self {
            Self::Bytes(bytes) => fs::write(path, bytes)?,
            Self::Image(image) => {
                let file = fs::File::create(path)?;
                let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::NoFilter);
                image.write_with_encoder(encoder)?;
            }
            Self::Text(text) => fs::write(path, text)?,
        }
        Ok(())
    }
}

/// Rewrites whichever generated files in `root`'s `graphics/` are out of date.
pub(crate) fn write(root: &Path) -> anyhow::Result<()> {
    for (name, content) in generate()? {
        let path = root.join("graphics").join(name);
        if !content.is_at(&path) {
            content.save(&path).with_context(|| format!("cannot write {}", path.display()))?;
            println!("wrote graphics/{name}");
        }
    }
    Ok(())
}

fn generate() -> anyhow::Result<Vec<(&'static str, Content)>> {
    let (ground_texture, ground) = tilesets::ground();
    let (paths_texture, paths) = tilesets::paths();
    let scenery = [trees::all(), buildings::all(), props::all(), wildlife::all()].into_iter().flatten();
    let ([sprites_texture, glow], [characters, props]) = sheet::pack(&[characters::all(), scenery.collect()]);

    let shared_texture = || json::text("texture", "textures/sprites.png");
    let tileset = |entry| json::document([json::member("tilesets", json::object([entry]))]);
    let documents = [
        (
            "definitions/characters.json",
            json::document([shared_texture(), characters::profiles(), characters]),
        ),
        ("definitions/ground.json", tileset(ground)),
        ("definitions/paths.json", tileset(paths)),
        ("definitions/props.json", json::document([shared_texture(), props])),
    ];
    let [_, (_, ground), (_, paths), (_, props)] = &documents;
    let cove = cove::files(ground, paths, props)?;
    let images = [
        ("textures/ground.png", ground_texture),
        ("textures/paths.png", paths_texture),
        ("textures/sprites.png", sprites_texture),
        ("textures/sprites.glow.png", glow),
        ("ui/heart.png", ui::heart()),
        ("ui/logo.png", ui::logo()),
        ("ui/panel.png", ui::panel()),
    ];
    let documents = documents.into_iter().chain(cove).map(|(name, text)| (name, Content::Text(text)));
    let images = images.map(|(name, canvas)| (name, Content::Image(canvas.into_image())));
    let knight = ("aseprite/knight.aseprite", Content::Bytes(knight::drawing().encode()));
    Ok(documents.chain(images).chain([knight]).chain(burrow::files()?).collect())
}
