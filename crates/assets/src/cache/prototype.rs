//! Moving a factory's sheet onto live pages.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use sprigg_atlas::Location;
use sprigg_diagnostic::Report;
use sprigg_pixels::Image;
use sprigg_render::{Backend, Catalog, Sprite, Texture};
use sprigg_sheet::{PageIndex, Picture, PictureIndex, Sheet, SheetError};

use super::factory::invalid;
use super::pages::{Claim, Pages};
use super::{AtlasClassOptions, SheetImages};
use crate::AssetError;
use crate::internal::{Cut, Shape};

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
    location: Location,
    shape: Shape,
}

impl Prototype {
    pub(super) fn new(
        name: &str,
        SheetImages { sheet, pages: images, warnings }: SheetImages,
        pages: &Pages,
        options: &AtlasClassOptions,
        catalog: &Catalog,
        backend: &mut dyn Backend,
    ) -> Result<Self, AssetError> {
        let (mut claim, mut textures) = (pages.claim(), Vec::<Texture>::new());
        let (mut by_area, mut by_pixels) = (HashMap::new(), HashMap::<Image, Spot>::new());
        let cuts: Vec<_> = sheet.pictures().iter().map(|&picture| Cut::new(picture, options.trim)).collect();
        let images = images.iter().map(|page| page.read()).collect::<Result<Vec<_>, _>>()?;
        for cut in &cuts {
            let Entry::Vacant(vacant) = by_area.entry(cut.source()) else { continue };
            let spot = match by_pixels.entry(cut.pixels(&images[cut.source().page().0 as usize])) {
                Entry::Occupied(equal) => equal.get().clone(),
                Entry::Vacant(new) => {
                    let (location, texture) = claim.place(name, new.key(), options, backend)?;
                    let page = textures.iter().position(|known| *known == texture).unwrap_or_else(|| {
                        textures.push(texture);
                        textures.len() - 1
                    });
                    let kept = new.key().crop(location.content()).expect("trimming keeps within the image");
                    let shape = Shape::new(&kept, options.hit_threshold, options.silhouettes.as_ref());
                    new.insert(Spot { page: PageIndex(page as u32), location, shape }).clone()
                }
            };
            vacant.insert(spot);
        }
        let sheet =
            moved(&sheet, &cuts, &textures, &by_area).map_err(|error| invalid(error).in_file(name))?;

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

fn moved(
    sheet: &Sheet,
    cuts: &[Cut],
    textures: &[Texture],
    spots: &HashMap<Picture, Spot>,
) -> Result<Sheet, SheetError> {
    let placed = || cuts.iter().map(|cut| (cut, &spots[&cut.source()]));
    let pictures = placed().map(|(cut, spot)| cut.moved(spot.page, &spot.location));
    let mut sheet = sheet.repacked(textures.iter().map(Texture::size), pictures)?;
    for (index, (_, spot)) in (0..).map(PictureIndex).zip(placed()) {
        spot.shape.give_to(&mut sheet, index)?;
    }
    Ok(sheet)
}

#[expect(clippy::needless_pass_by_value, reason = "the strong reference must go")]
fn weaken<T>(strong: Arc<T>) -> Weak<T> {
    Arc::downgrade(&strong)
}
