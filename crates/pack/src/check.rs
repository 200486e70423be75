//! What must hold between a pack's parts, whether it is being written or has been read.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sprigg_diagnostic::quote;
use sprigg_grid::PixelSize;
use sprigg_tilemap::{Layer, Tileset};

use crate::wire::{Result, invalid};
use crate::{AtlasUse, FontModel, Model, OutlineFont, Pack, PackedAsset, PackedMap, Page};

pub(crate) fn pack(pack: &Pack) -> Result<()> {
    let mut ids = BTreeSet::new();
    if let Some(id) = pack
        .assets
        .keys()
        .chain(pack.fonts.keys())
        .chain(pack.maps.keys())
        .chain(pack.worlds.keys())
        .chain(pack.settings.keys())
        .find(|&id| !ids.insert(id))
    {
        return Err(invalid(format!("{} is the id of two kinds of asset", quote(id))));
    }
    for (id, font) in &pack.fonts {
        if let FontModel::Outline(OutlineFont { faces, .. }) = font
            && !(1..=OutlineFont::MAX_FACES).contains(&faces.len())
        {
            let (id, count, most) = (quote(id), faces.len(), OutlineFont::MAX_FACES);
            return Err(invalid(format!("{id} has {count} faces, but a font has from 1 to {most}")));
        }
    }
    for (id, asset) in &pack.assets {
        if !pages_suit(asset) {
            return Err(invalid(format!("{} was not laid out for the pages that it names", quote(id))));
        }
        if let Some(material) = asset.material.as_ref().filter(|id| !pack.materials.contains_key(*id)) {
            return Err(invalid(format!("{} names the missing material {}", quote(id), quote(material))));
        }
    }
    for (id, material) in &pack.materials {
        if !pack.programs.contains_key(&material.program) {
            let program = quote(&material.program);
            return Err(invalid(format!("{} names the missing program {program}", quote(id))));
        }
        if pack.programs.contains_key(id) {
            return Err(invalid(format!("{} is both a program and a material", quote(id))));
        }
    }
    for (id, world) in &pack.worlds {
        if let Some(level) = world.levels.iter().find(|level| !pack.maps.contains_key(&level.map)) {
            return Err(invalid(format!("{} names the missing map {}", quote(id), quote(&level.map))));
        }
    }
    pack.maps.iter().try_for_each(|(id, asset)| map(&pack.assets, id, asset))
}

/// The tileset that the map `user` calls `name`.
pub(crate) fn tileset<'a>(
    assets: &'a BTreeMap<String, PackedAsset>,
    user: &str,
    name: &str,
) -> Result<&'a Arc<Tileset>> {
    match assets.get(name).map(|asset| &asset.model) {
        Some(Model::Tileset(tileset)) => Ok(tileset),
        _ => Err(invalid(format!("{} names the missing tileset {}", quote(user), quote(name)))),
    }
}

fn map(assets: &BTreeMap<String, PackedAsset>, id: &str, asset: &PackedMap) -> Result<()> {
    if asset.tilesets.len() != asset.map.tilesets.len() {
        return Err(invalid(format!("{} does not give one id for each of its tilesets", quote(id))));
    }
    for (name, own) in asset.tilesets.iter().zip(&asset.map.tilesets) {
        let named = tileset(assets, id, name)?;
        if !Arc::ptr_eq(named, own) && named.layout() != own.layout() {
            return Err(invalid(format!(
                "{} has another tileset than the {} it names",
                quote(id),
                quote(name)
            )));
        }
    }
    let is_sprite = |name| assets.get(name).is_some_and(|asset| matches!(asset.model, Model::Sheet(_)));
    let mut images = asset.map.layers.iter().filter_map(Layer::image).map(|layer| layer.image.as_str());
    match images.find(|&name| !name.is_empty() && !is_sprite(name)) {
        Some(name) => Err(invalid(format!("{} names the missing sprite {}", quote(id), quote(name)))),
        None => Ok(()),
    }
}

pub(crate) fn page(size: PixelSize, atlas: Option<&AtlasUse>) -> Result<()> {
    if size.is_empty() {
        return Err(invalid(format!("a page of {size} has no pixels")));
    }
    if atlas.is_some_and(|atlas| atlas.pixels > size.area()) {
        return Err(invalid(format!("a page of {size} has more pixels in use than it has")));
    }
    Ok(())
}

pub(crate) fn light_maps(page: &Page) -> Result<()> {
    let suits = |map: &Arc<Page>| map.size() == page.size() && map.light_maps.iter().all(Option::is_none);
    if page.light_maps.iter().flatten().all(suits) {
        Ok(())
    } else {
        Err(invalid("a normal map or a glow map does not suit its page"))
    }
}

fn pages_suit(asset: &PackedAsset) -> bool {
    let mut sizes = asset.pages.iter().map(|page| page.size());
    match &asset.model {
        Model::Sheet(sheet) => sizes.eq(sheet.pages().iter().copied()),
        Model::Tileset(tileset) => match tileset.pages() {
            Some(pages) => sizes.eq(pages.iter().copied()),
            None => sizes.len() == 1 && sizes.all(|size| tileset.layout().grid().fits(size)),
        },
    }
}
