//! Giving every sheet its hit masks and silhouettes.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, quote};

use crate::cut::{Cut, Shape};
use crate::{Loader, Model, PreparedAsset, Stage, codes};

pub(crate) fn add(loader: &Loader, assets: &mut [PreparedAsset]) -> Result<(), Diagnostic> {
    if loader.hit_masks.is_none() && loader.silhouettes.is_none() {
        return Ok(());
    }
    // Pictures that were merged lie in one place, and share one job and its results.
    let (mut jobs, mut by_place, mut users) = (Vec::new(), HashMap::new(), Vec::new());
    for (owner, asset) in assets.iter().enumerate() {
        let Model::Sheet(sheet) = &asset.model else { continue };
        // A material is always given the whole quad.
        let tracing = loader.silhouettes.as_ref().filter(|_| asset.material.is_none());
        for index in sheet.all_frames().iter().map(|frame| frame.picture).collect::<BTreeSet<_>>() {
            let picture = sheet.pictures()[index.0 as usize];
            let page = &asset.pages[picture.page().0 as usize];
            let place = (Arc::as_ptr(page), picture.rect(), picture.is_turned(), tracing.is_some());
            let job = *by_place.entry(place).or_insert_with(|| {
                jobs.push((picture, &page.image, tracing));
                jobs.len() - 1
            });
            users.push((owner, index, job));
        }
    }

    let pool = loader.pool(Stage::Tracing, jobs.len());
    let shapes = pool.map(&jobs, |&(picture, page, tracing)| {
        let shape = Shape::new(&Cut::new(picture, true).pixels(page), loader.hit_masks, tracing);
        pool.finished("");
        shape
    })?;

    for (owner, picture, job) in users {
        let PreparedAsset { id, model: Model::Sheet(sheet), .. } = &mut assets[owner] else { continue };
        shapes[job].give_to(Arc::make_mut(sheet), picture).map_err(|cause| {
            Diagnostic::new(codes::CANNOT_PACK, format!("cannot trace {}: {cause}", quote(id)))
        })?;
    }
    Ok(())
}
