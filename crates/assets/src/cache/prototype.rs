//! Moving a factory's sheet onto live pages.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use sprigg_diagnostic::Report;
use sprigg_grid::{PixelPoint, PixelRect};
use sprigg_pixels::{HitMask, Image, Silhouette};
use sprigg_render::{Backend, Catalog, Sprite, Texture};
use sprigg_sheet::{PageIndex, Picture, PictureIndex, Sheet, SheetError};

use super::factory::invalid;
use super::pages::{Claim, Pages};
use super::{ClassOptions, SheetImages};
use crate::AssetError;

pub(super) struct Prototype {
    pub(super) sprite: Sprite,
    pub(super) warnings: Report,
    /// Every handle to the sprite holds this.
    sheet: Weak<Sheet>,
    /// Every sprite that was made from its pages holds this.
    claim: Weak<Claim>,
    /// How many hold each when only the cache has the sprite.
    idle: [usize; 2],
}

/// Where some pixels went, and what is known of their shape.
#[derive(Clone)]
struct Spot {
    page: PageIndex,
    rect: PixelRect,
    /// What trimming cut from the left and the top.
    cut: PixelPoint,
    mask: Option<Arc<HitMask>>,
    silhouette: Option<Arc<Silhouette>>,
}

impl Prototype {
    pub(super) fn new(
        name: &str,
        SheetImages { sheet, pages: images, warnings }: SheetImages,
        pages: &Pages,
        options: &ClassOptions,
        catalog: &Catalog,
        backend: &mut dyn Backend,
    ) -> Result<Self, AssetError> {
        let (mut claim, mut textures) = (pages.claim(), Vec::<Texture>::new());
        let (mut by_area, mut by_pixels) = (HashMap::new(), HashMap::<Image, Spot>::new());
        for area in sheet.pictures().iter().map(stored) {
            let Entry::Vacant(vacant) = by_area.entry(area) else { continue };
            let spot = match by_pixels.entry(area.extract(&images[area.page().0 as usize].image)) {
                Entry::Occupied(equal) => equal.get().clone(),
                Entry::Vacant(new) => {
                    let (placement, texture) = claim.place(name, new.key(), options, backend)?;
                    let page = textures.iter().position(|known| *known == texture).unwrap_or_else(|| {
                        textures.push(texture);
                        textures.len() - 1
                    });
                    let spot = Spot::new(PageIndex(page as u32), &placement, new.key(), options);
                    new.insert(spot).clone()
                }
            };
            vacant.insert(spot);
        }
        let sheet = moved(&sheet, &textures, &by_area).map_err(|error| invalid(error).in_file(name))?;

        let (sheet, claim) = (Arc::new(sheet), Arc::new(claim));
        let guarded: Vec<_> = textures.into_iter().map(|page| page.with_guard(claim.clone())).collect();
        let sprite = catalog.add_sprite(sheet.clone(), guarded, None).map_err(AssetError::upload(name))?;
        let (sheet, claim) = (weaken(sheet), weaken(claim));
        Ok(Self { sprite, warnings, idle: [sheet.strong_count(), claim.strong_count()], sheet, claim })
    }

    /// A draw list does not count: it keeps the pixels for itself, and cannot ask for them again.
    pub(super) fn is_in_use(&self) -> bool {
        [self.sheet.strong_count(), self.claim.strong_count()] != self.idle
    }
}

impl Spot {
    fn new(
        page: PageIndex,
        placement: &sprigg_atlas::Placement,
        image: &Image,
        options: &ClassOptions,
    ) -> Self {
        let content = placement.content();
        let kept = image.crop(content).expect("trimming keeps within the image");
        Self {
            page,
            rect: placement.rect(),
            cut: PixelPoint::new(content.x, content.y),
            mask: options.hit_threshold.map(|threshold| Arc::new(HitMask::new(&kept, threshold))),
            silhouette: options.silhouettes.and_then(|how| Silhouette::trace(&kept, &how)).map(Arc::new),
        }
    }
}

/// A picture's stored pixels, without the canvas around them.
pub(super) const fn stored(picture: &Picture) -> Picture {
    let area = Picture::new(picture.page(), picture.rect());
    if picture.is_turned() { area.turned() } else { area }
}

fn moved(sheet: &Sheet, textures: &[Texture], spots: &HashMap<Picture, Spot>) -> Result<Sheet, SheetError> {
    let pictures = || sheet.pictures().iter().map(|picture| (picture, &spots[&stored(picture)]));
    let placed = pictures().map(|(old, spot)| {
        let corner = PixelPoint::new(old.content().x + spot.cut.x, old.content().y + spot.cut.y);
        Picture::new(spot.page, spot.rect).trimmed(corner, old.logical_size())
    });
    let mut sheet = sheet.repacked(textures.iter().map(Texture::size), placed)?;
    for (index, (_, spot)) in (0..).map(PictureIndex).zip(pictures()) {
        if let Some(mask) = &spot.mask {
            sheet.set_mask(index, mask.clone())?;
        }
        if let Some(silhouette) = &spot.silhouette {
            sheet.set_silhouette(index, silhouette.clone())?;
        }
    }
    Ok(sheet)
}

#[expect(clippy::needless_pass_by_value, reason = "the strong reference must go")]
fn weaken<T>(strong: Arc<T>) -> Weak<T> {
    Arc::downgrade(&strong)
}
