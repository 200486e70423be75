//! Decoding a tree's fonts, its imported sprites, tilesets and maps, and then its images. An image that an
//! import has read is not decoded again.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_manifest::Batch;
use sprigg_source::LimitExceeded;

use super::contents::{Contents, is_png, pixels_of};
use super::decoder::Decoder;
use super::store::Store;
use super::{fonts, maps};
use crate::{Loader, PreparedFont, Stage};

/// Decodes all that a load takes, and checks the grids against their images.
pub(crate) fn all(loader: &Loader, batch: &Batch, store: &Store, report: &mut Report) -> Contents {
    within_limits(loader, batch, store, report).unwrap_or_else(|exceeded| {
        report.push(Diagnostic::from(exceeded).in_file(loader.source().display("")));
        Contents::default()
    })
}

fn within_limits(
    loader: &Loader,
    batch: &Batch,
    store: &Store,
    report: &mut Report,
) -> Result<Contents, LimitExceeded> {
    let fonts = read_fonts(loader, batch, report)?;
    // A font has its own copy of its pages, so they are not loose images.
    let taken: BTreeSet<_> = fonts.iter().flat_map(|font| &font.files).collect();
    let others = batch.files().iter().filter(|&path| {
        is_png(path) && if taken.contains(path) { loader.packing.keeps(path) } else { loader.is_full() }
    });
    let wanted: BTreeSet<_> = batch.textures().chain(others.map(String::as_str)).collect();
    let imports =
        batch.imported_sprites().count() + batch.imported_tilesets().count() + batch.imported_maps().count();
    let pool = loader.pool(Stage::Reading, wanted.len() + imports);
    pool.spend(fonts.iter().map(pixels_of).sum());
    let decoder = Decoder::new(loader, pool, store);
    for path in &wanted {
        decoder.survey.lock().add(path);
    }
    Ok(Contents { fonts, ..run(&decoder, batch, &wanted, report)? })
}

/// They report no progress, since how many images there are to read depends on them.
fn read_fonts(
    loader: &Loader,
    batch: &Batch,
    report: &mut Report,
) -> Result<Vec<PreparedFont>, LimitExceeded> {
    let (reader, pool) = (fonts::Reader::new(loader), loader.pool(Stage::Reading, 0));
    let outcomes = pool.map(&batch.imported_fonts().collect::<Vec<_>>(), |entry| {
        let (font, problems) = reader.entry(entry);
        pool.spend(font.as_ref().map_or(0, pixels_of));
        (font, problems)
    })?;
    let (fonts, problems): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
    report.extend(problems.into_iter().flatten());
    Ok(fonts.into_iter().flatten().collect())
}

fn run(
    decoder: &Decoder<'_>,
    batch: &Batch,
    wanted: &BTreeSet<&str>,
    report: &mut Report,
) -> Result<Contents, LimitExceeded> {
    let (entries, mut imported) = (batch.imported_sprites().collect::<Vec<_>>(), Vec::new());
    for (asset, problems) in decoder.pool.map(&entries, |entry| decoder.sprite(entry))? {
        imported.extend(asset);
        report.extend(problems);
    }
    let maps::parts::Parts { drafts, maps, worlds, .. } = maps::read_listed(decoder, batch, report)?;
    imported.extend(drafts);

    let mut paths: Vec<_> =
        decoder.pages.lock().keys().filter(|path| !wanted.contains(path.as_str())).cloned().collect();
    paths.extend(wanted.iter().map(|&path| path.to_owned()));
    let results = decoder.pool.map(&paths, |path| {
        let result = decoder.image(path);
        if wanted.contains(path.as_str()) {
            decoder.pool.finished(path);
        }
        result
    })?;
    let (mut images, mut broken) = (BTreeMap::new(), BTreeMap::new());
    for (path, result) in paths.into_iter().zip(results) {
        match result {
            Ok(image) => _ = images.insert(path, image),
            Err(problem) => _ = broken.insert(path, problem),
        }
    }
    // A broken texture is reported where it is named, and so is a file that an import has failed on.
    report
        .extend(batch.check_images(|path| broken.remove(path).map_or_else(|| Ok(images[path].size()), Err)));
    let key = |problem: &Diagnostic| (problem.file().map(String::from), problem.message().to_owned());
    let known: BTreeSet<_> = report.iter().map(key).collect();
    report.extend(broken.into_values().filter(|problem| !known.contains(&key(problem))));
    Ok(Contents { images, drafts: imported, maps, worlds, ..Contents::default() })
}
