//! What must hold between a pack's parts, whether it is being written or has been read.

use std::collections::BTreeSet;

use sprigg_diagnostic::quote;

use crate::wire::{Result, invalid};
use crate::{Asset, FontModel, Model, OutlineFont, Pack, Page};

pub(crate) fn pack(pack: &Pack) -> Result<()> {
    let mut ids = BTreeSet::new();
    if let Some(id) = pack.assets.keys().chain(pack.fonts.keys()).find(|&id| !ids.insert(id)) {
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
    Ok(())
}

pub(crate) fn page(page: &Page) -> Result<()> {
    let size = page.image.size();
    if size.is_empty() {
        return Err(invalid(format!("a page of {size} has no pixels")));
    }
    if page.atlas.as_ref().is_some_and(|atlas| atlas.pixels > size.area()) {
        return Err(invalid(format!("a page of {size} has more pixels in use than it has")));
    }
    Ok(())
}

fn pages_suit(asset: &Asset) -> bool {
    let mut sizes = asset.pages.iter().map(|page| page.image.size());
    match &asset.model {
        Model::Sheet(sheet) => sizes.eq(sheet.pages().iter().copied()),
        Model::Tileset(tileset) => match tileset.pages() {
            Some(pages) => sizes.eq(pages.iter().copied()),
            None => sizes.len() == 1 && sizes.all(|size| tileset.layout().grid().fits(size)),
        },
    }
}
