//! A picture lies on its page either upright or turned clockwise. This brings a region that lies any other way to
//! one of those.

use std::collections::HashMap;

use sprigg_grid::{PixelPoint, PixelRect};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::Picture;

use super::Region;
use crate::sheets::ImportedPage;
use crate::sheets::page_image::first_overlap;

/// Mirrors the regions where they lie, unless they share pixels that must then go two ways. Says whether all is well.
pub(super) fn mend(page: &mut ImportedPage, regions: &[Region]) -> bool {
    let Some(image) = page.image.as_mut().filter(|_| regions.iter().any(Region::is_mirrored)) else {
        return true;
    };
    let mut ways = HashMap::new();
    let agree =
        regions.iter().all(|region| *ways.entry(region.rect).or_insert(region.mirror) == region.mirror);
    if !agree || first_overlap(&regions.iter().map(|it| it.rect).collect::<Vec<_>>()).is_some() {
        return false;
    }
    for (rect, mirror) in ways.into_iter().filter(|(_, mirror)| mirror.contains(&true)) {
        image.paste(rect.origin(), &mirrored(image, rect, mirror));
    }
    page.path = None;
    true
}

/// The whole canvas of a region that cannot stay on its page.
pub(super) fn copy(page: &ImportedPage, region: &Region, picture: Picture) -> Image {
    let mut canvas = Image::filled(picture.logical_size(), Color::CLEAR);
    if let Some(image) = page.image.as_ref().filter(|_| !region.rect.size().is_empty()) {
        let whole = Picture::new(picture.page(), region.rect.size().into());
        let whole = if region.is_turned { whole.turned() } else { whole };
        canvas
            .paste(picture.content().origin(), &whole.extract(&mirrored(image, region.rect, region.mirror)));
    }
    canvas
}

fn mirrored(page: &Image, rect: PixelRect, [across, down]: [bool; 2]) -> Image {
    let along = |at: u32, length: u32, is_mirrored| if is_mirrored { length - 1 - at } else { at };
    Image::from_fn(rect.size(), |at| {
        let (x, y) = (along(at.x, rect.width, across), along(at.y, rect.height, down));
        page.get(PixelPoint::new(rect.x + x, rect.y + y)).unwrap_or(Color::CLEAR)
    })
}
