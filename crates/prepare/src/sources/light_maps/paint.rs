//! Painting the maps of the pages that are uploaded.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use sprigg_diagnostic::Diagnostic;
use sprigg_grid::PixelPoint;
use sprigg_pack::Page;
use sprigg_pixels::{Color, Image};
use sprigg_sheet::Picture;
use sprigg_source::LimitExceeded;

use super::{LightMaps, NORMALS};
use crate::sources::fates::pictures;
use crate::sources::store::Store;
use crate::{Loader, Model, PreparedAsset, Stage};

/// One picture of an asset, where it has come to lie.
struct Placed<'a> {
    maps: &'a LightMaps,
    index: usize,
    picture: Picture,
    is_tile: bool,
}

/// Each page that has art with maps is replaced, wherever it is held, by one with maps of its own.
pub(crate) fn paint(
    loader: &Loader,
    assets: &mut [PreparedAsset],
    maps: &[LightMaps],
    images: &mut BTreeMap<String, Arc<Page>>,
    store: &Store,
) -> Result<(), Diagnostic> {
    let (mut jobs, mut by_address) = (Vec::<(Arc<Page>, Vec<Placed<'_>>)>::new(), HashMap::new());
    for (asset, maps) in assets.iter().zip(maps).filter(|(_, maps)| maps.has(0) || maps.has(1)) {
        for (index, picture) in pictures(&asset.model).into_iter().enumerate() {
            let page = &asset.pages[picture.page().0 as usize];
            let job = *by_address.entry(Arc::as_ptr(page)).or_insert_with(|| {
                jobs.push((page.clone(), Vec::new()));
                jobs.len() - 1
            });
            jobs[job].1.push(Placed {
                maps,
                index,
                picture,
                is_tile: matches!(asset.model, Model::Tileset(_)),
            });
        }
    }
    let pixels = jobs.iter().map(|(page, placed)| {
        page.size().area()
            * (1 + (0..2).filter(|&kind| placed.iter().any(|it| it.maps.has(kind))).count() as u64)
    });
    LimitExceeded::check(
        pixels.sum(),
        "pixels in textures with light maps",
        "total_pixels",
        loader.limits.total_pixels,
    )?;
    let pool = loader.pool(Stage::Packing, 0).for_images(jobs.iter().map(|(page, _)| page.size()));
    let made = pool.map(&jobs, |(page, placed)| {
        let (art, mut page) = (page.read()?, Page::clone(page));
        for kind in (0..2).filter(|&kind| placed.iter().any(|it| it.maps.has(kind))) {
            let mut map = store.put(one_page(&art, placed, kind)?).into_page();
            map.atlas.clone_from(&page.atlas);
            page.light_maps[kind] = Some(map.into());
        }
        Ok(Arc::new(page))
    })?;
    let made = made.into_iter().collect::<Result<Vec<_>, Diagnostic>>()?;
    for page in assets.iter_mut().flat_map(|asset| &mut asset.pages).chain(images.values_mut()) {
        by_address.get(&Arc::as_ptr(page)).inspect(|&&job| *page = made[job].clone());
    }
    Ok(())
}

fn one_page(art: &Image, placed: &[Placed<'_>], kind: usize) -> Result<Image, Diagnostic> {
    let blank = if kind == NORMALS { Color::FLAT_NORMAL } else { Color::BLACK };
    let mut page = Image::filled(art.size(), blank);
    for &Placed { maps, index, picture, is_tile } in placed {
        let bevel = || {
            (kind == NORMALS && maps.bevel > 0)
                .then(|| picture.extract(art).bevel_normals(maps.bevel as f32, is_tile))
        };
        let Some(map) = maps.read(kind, index)?.filter(|map| map.pixels().any(|it| it.a > 0)).or_else(bevel)
        else {
            continue;
        };
        let (content, rect) = (picture.content(), picture.rect());
        for (x, y) in (0..content.height).flat_map(|y| (0..content.width).map(move |x| (x, y))) {
            let at = if picture.is_turned() {
                PixelPoint::new(rect.x + rect.width - 1 - y, rect.y + x)
            } else {
                PixelPoint::new(rect.x + x, rect.y + y)
            };
            let drawn = map.get(PixelPoint::new(content.x + x, content.y + y));
            let Some(drawn) = drawn.filter(|_| art.get(at).is_some_and(|it| it.a > 0)) else { continue };
            let over = |own: u8, blank: u8| {
                ((u32::from(own) * u32::from(drawn.a) + u32::from(blank) * u32::from(255 - drawn.a) + 127)
                    / 255) as u8
            };
            let [red, green, blue] = [over(drawn.r, blank.r), over(drawn.g, blank.g), over(drawn.b, blank.b)];
            // A quarter turn clockwise takes up to the right, and right down.
            let [red, green] = if kind == NORMALS && picture.is_turned() {
                [green, (255 - red).saturating_add(1)]
            } else {
                [red, green]
            };
            page.set(at, Color::rgb(red, green, blue));
        }
    }
    Ok(page)
}
