//! From a manifest's entries to the models that every format shares.

use std::error::Error;
use std::sync::Arc;

use sprigg_diagnostic::Diagnostic;
use sprigg_grid::{GridLayout, PixelSize};
use sprigg_manifest::{Asset, Definition};
use sprigg_sheet::{Clip, FrameIndex, Sheet};
use sprigg_tilemap::{TileAnimation, Tileset};

use crate::Model;

/// The model of a manifest's entry, made without its image. A sheet's page is just large enough for its grid.
///
/// # Errors
/// Only for an entry that its document's checks would have refused.
#[doc(hidden)]
pub fn manifest_model(asset: Asset<'_>) -> Result<Model, Diagnostic> {
    model(asset, asset.grid().extent())
        .map_err(|cause| Diagnostic::new(sprigg_manifest::codes::GRID_OUTSIDE_IMAGE, cause.to_string()))
}

/// Fails only for an entry that its batch's checks would have refused.
pub(crate) fn model(asset: Asset<'_>, image: PixelSize) -> Result<Model, Box<dyn Error>> {
    let mut layout = GridLayout::new(asset.grid());
    for (name, view) in &asset.entry().views {
        layout.add_view(name.as_str(), view.view)?;
    }
    for (name, &cell) in &asset.entry().orientations {
        layout.add_orientation(name.as_str(), cell)?;
    }
    match asset.definition() {
        Definition::Sprite(_) => {
            let mut sheet = Sheet::from_grid(image, layout, asset.pivot());
            for clip in asset.clips() {
                let faceless = Clip::new(clip.name.as_str(), clip.timeline.map(FrameIndex::from));
                sheet.add_clip(match clip.facing {
                    Some(facing) => faceless.with_facing(facing.as_str()),
                    None => faceless,
                });
            }
            Ok(Model::Sheet(Arc::new(sheet.build()?)))
        }
        Definition::Tileset(definition) => {
            let mut tileset = Tileset::builder(layout);
            tileset.set_pivot(asset.pivot());
            for (name, tile) in &definition.animations {
                tileset.add_animation(TileAnimation::new(
                    name.as_str(),
                    tile.target,
                    tile.clip.timeline().clone(),
                ));
            }
            for (name, autotile) in &definition.autotiles {
                tileset.add_rule(name.as_str(), autotile.rule.clone());
            }
            Ok(Model::Tileset(Arc::new(tileset.build()?)))
        }
    }
}
