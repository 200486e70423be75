//! Giving every sheet its hit masks and silhouettes.

use std::collections::{BTreeSet, HashMap};
use std::iter::repeat;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_pack::Page;

use crate::cut::{Cut, Shape};
use crate::{Loader, Model, PreparedAsset, Stage, codes};

pub(crate) fn add(loader: &Loader, assets: &mut [PreparedAsset]) -> Result<(), Diagnostic> {
    if loader.hit_masks.is_none() && loader.silhouettes.is_none() {
        return Ok(());
    }
    // Pictures that were merged lie in one place, and share one job and its results.
    let (mut pages, mut by_address) = (Vec::<(&Page, Vec<_>)>::new(), HashMap::new());
    let (mut by_place, mut users) = (HashMap::new(), Vec::new());
    for (owner, asset) in assets.iter().enumerate() {
        let Model::Sheet(sheet) = &asset.model else { continue };
        // A material is always given the whole quad.
        let tracing = loader.silhouettes.as_ref().filter(|_| asset.material.is_none());
        for index in sheet.all_frames().iter().map(|frame| frame.picture).collect::<BTreeSet<_>>() {
            let picture = sheet.pictures()[index.0 as usize];
            let page = &asset.pages[picture.page().0 as usize];
            let page = *by_address.entry(Arc::as_ptr(page)).or_insert_with(|| {
                pages.push((page, Vec::new()));
                pages.len() - 1
            });
            let place = (page, picture.rect(), picture.is_turned(), tracing.is_some());
            let job = *by_place.entry(place).or_insert_with(|| {
                pages[page].1.push((picture, tracing));
                pages[page].1.len() - 1
            });
            users.push((owner, index, (page, job)));
        }
    }

    let (pool, mut shapes) = (loader.pool(Stage::Tracing, by_place.len()), Vec::<Vec<_>>::new());
    // A few pages are read at a time, and then all threads share their pictures.
    while shapes.len() < pages.len() {
        let (rest, mut pixels) = (&pages[shapes.len()..], 0);
        let count = rest.iter().take_while(|(page, _)| {
            pixels += page.size().area();
            pixels * 4 <= loader.limits.resident_bytes / 2
        });
        let batch = &rest[..count.count().max(1)];
        let images = batch.iter().map(|(page, _)| page.read()).collect::<Result<Vec<_>, _>>()?;
        let jobs = batch.iter().zip(&images).flat_map(|((_, jobs), image)| jobs.iter().zip(repeat(image)));
        let made = pool.map(&jobs.collect::<Vec<_>>(), |&(&(picture, tracing), page)| {
            let shape = Shape::new(&Cut::new(picture, true).pixels(page), loader.hit_masks, tracing);
            pool.finished("");
            shape
        })?;
        let mut made = made.into_iter();
        shapes.extend(batch.iter().map(|(_, jobs)| made.by_ref().take(jobs.len()).collect()));
    }

    for (owner, picture, (page, job)) in users {
        let PreparedAsset { id, model: Model::Sheet(sheet), .. } = &mut assets[owner] else { continue };
        shapes[page][job].give_to(Arc::make_mut(sheet), picture).map_err(|cause| {
            Diagnostic::new(codes::CANNOT_PACK, format!("cannot trace {}: {cause}", quote(id)))
        })?;
    }
    Ok(())
}
