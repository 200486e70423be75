//! Prototypes from baked packs, which need no decoder.

use std::sync::Arc;

use sprigg_diagnostic::Diagnostic;
use sprigg_grid::{Anchor, PageIndex};
use sprigg_pack::{Model, Pack};
use sprigg_sheet::{PageBinding, Sheet};

use super::factory::invalid;
use super::{SheetImages, SpriteCache, codes};

impl SpriteCache {
    /// Makes loads look in a pack before earlier packs and the source: for a sprite by its id, and for a
    /// whole image by its path, with its pivot at the centre. Only what is loaded is uploaded.
    ///
    /// Prototypes and remembered failures stay as they are.
    pub fn mount(&mut self, pack: impl Into<Arc<Pack>>) {
        self.factories.packs.push(pack.into());
    }
}

/// `None` if the pack has nothing of this name.
pub(super) fn read(pack: &Pack, name: &str) -> Option<Result<SheetImages, Diagnostic>> {
    let Some(asset) = pack.assets.get(name) else {
        let page = pack.images.get(name)?;
        let size = page.size();
        let sheet = Sheet::from_rects(size, [size.into()], Anchor::Center).build().map_err(invalid);
        return Some(sheet.and_then(|sheet| SheetImages::on_pages(sheet, vec![page.clone()])));
    };
    let refusal = match (&asset.model, &asset.material) {
        (Model::Sheet(sheet), None) if is_bound(sheet) => "this sprite is bound to a part of its page",
        (Model::Sheet(sheet), None) => {
            return Some(SheetImages::on_pages(Sheet::clone(sheet), asset.pages.clone()));
        }
        (Model::Sheet(_), Some(_)) => "this sprite names a material, which may rely on its own image",
        _ => "this asset is not a sprite",
    };
    Some(Err(Diagnostic::new(codes::INVALID_SPRITE, refusal).with_advice("load it with `Assets`")))
}

/// Its pictures are then not where their rectangles say.
fn is_bound(sheet: &Sheet) -> bool {
    let mut pages = (0..).map(PageIndex).zip(sheet.pages());
    pages.any(|(page, &size)| sheet.binding(page) != PageBinding::new(size, size.into()))
}
