//! Finding an asset's maps: in files beside its images, in layers, or by a bevel.

use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, quote};
use sprigg_grid::PageIndex;
use sprigg_manifest::{Batch, BatchImport, SpriteImport};
use sprigg_sheet::Picture;

use crate::sources::contents::{Contents, Draft, DraftPage};
use crate::sources::decoder::Decoder;
use crate::sources::fates::pictures;
use crate::sources::imports::locate;
use crate::sources::packing::matches;
use crate::sources::store::{Store, Stored};
use crate::{Loader, Model, codes};

/// What takes the place of the art's own extension.
const ENDINGS: [&str; 2] = [".normal.png", ".glow.png"];

fn stem(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map_or(path, |(stem, _)| stem)
}

/// The files that one of this name would be a map of.
#[cfg(feature = "reload")]
pub(crate) fn art_of<'a>(path: &'a str, files: &'a [String]) -> impl Iterator<Item = &'a String> {
    ENDINGS
        .iter()
        .filter_map(|ending| path.strip_suffix(ending))
        .flat_map(|start| files.iter().filter(move |file| stem(file) == start))
}

pub(crate) fn bevels(batch: &Batch) -> BTreeMap<String, u32> {
    batch.import_files().flat_map(|(_, imports)| imports.bevels.clone()).collect()
}

/// A pattern that matches a map also matches its own tilesets and pictures.
fn applies(pattern: &str, id: &str) -> bool {
    matches(pattern, id)
        || id.split_once(crate::kind::PART_MARK).is_some_and(|(map, _)| matches(pattern, map))
}

pub(crate) fn unmatched(loader: &Loader, batch: &Batch, contents: &Contents) -> Report {
    let patterns = batch
        .import_files()
        .flat_map(|(path, imports)| imports.bevels.keys().map(move |pattern| (path, pattern)));
    let idle = patterns
        .filter(|(_, pattern)| !contents.drafts.iter().any(|draft| applies(pattern, &draft.asset.id)));
    let warn = |(path, pattern): (&str, &String)| {
        let message = format!("the bevel for {} matches no sprite or tileset", quote(pattern));
        Diagnostic::new(codes::UNMATCHED_PATTERN, message)
            .with_advice("write a whole id, such as `game:hero` or `game:*`")
            .in_file(loader.source().display(path))
    };
    idle.map(warn).collect()
}

/// Gives each draft its bevel and the files beside its images, which join the images. `tree` is what a scan has found, if
/// there was one.
pub(crate) fn find(loader: &Loader, tree: Option<&Batch>, contents: &mut Contents, store: &Store) -> Report {
    let (bevels, mut report) = (tree.map(bevels).unwrap_or_default(), Report::new());
    let existing = |path: String| match tree.filter(|_| !path.starts_with("../")) {
        Some(tree) => tree.files().binary_search(&path).ok().map(|_| path),
        None => loader.source.find(&path, &loader.limits),
    };
    let Contents { drafts, images, .. } = contents;
    // A material reads what it likes.
    for draft in drafts.iter_mut().filter(|draft| loader.has_light_maps && draft.asset.material.is_none()) {
        let matching = bevels.iter().filter(|(pattern, _)| applies(pattern, &draft.asset.id));
        draft.light_maps.bevel =
            matching.max_by_key(|(pattern, _)| pattern.len()).map_or(0, |(_, &width)| width);
        // An atlas or a tileset often has the name of its image, and then has none of its own.
        let has_own_page = draft.pages.iter().any(|page| page.path().is_none());
        let art: Vec<String> = if has_own_page {
            draft.asset.files.clone()
        } else {
            draft.pages.iter().filter_map(DraftPage::path).map(String::from).collect()
        };
        for (kind, ending) in ENDINGS.iter().enumerate() {
            let beside = art.iter().map(|art| {
                let path = existing(format!("{}{ending}", stem(art)))?;
                if !images.contains_key(&path) {
                    images.insert(
                        path.clone(),
                        store.put(
                            loader.file(&path).read_image().map_err(|problem| report.push(problem)).ok()?,
                        ),
                    );
                }
                Some((images[&path].clone(), path))
            });
            let found: Vec<_> = beside.collect();
            let Some((_, first)) = found.iter().flatten().next() else { continue };
            if follow(draft, kind, &found, has_own_page).is_some() {
                draft.asset.files.extend(found.into_iter().flatten().map(|(_, path)| path));
            } else if report.iter().all(|known| known.file() != Some(&loader.source().display(first))) {
                let message = format!(
                    "this does not match the images of {}, so it lights nothing",
                    quote(&draft.asset.id)
                );
                let advice =
                    "give it the size of the image that it lies beside; in an Aseprite file, use a layer";
                report.push(
                    Diagnostic::new(codes::UNUSED_LIGHT_MAP, message)
                        .with_advice(advice)
                        .in_file(loader.source().display(first)),
                );
            }
        }
    }
    report
}

/// `found` has a file for each page, or if a page is the draft's own, for each file that it was read from.
fn follow(
    draft: &mut Draft,
    kind: usize,
    found: &[Option<(Stored, String)>],
    has_own_page: bool,
) -> Option<()> {
    let images: Vec<_> = found.iter().map(|it| it.as_ref().map(|it| &it.0)).collect();
    if draft.light_maps.drawn[kind].iter().any(Option::is_some) {
        return None;
    }
    if let (Model::Sheet(sheet), true) = (&draft.asset.model, has_own_page)
        && sheet.all_frames().len() == images.len()
    {
        let sizes =
            sheet.all_frames().iter().map(|frame| sheet.pictures()[frame.picture.0 as usize].logical_size());
        images
            .iter()
            .zip(sizes)
            .all(|(image, size)| image.is_none_or(|image| image.size() == size))
            .then_some(())?;
        let whole = |image: &Stored| (image.clone(), Picture::new(PageIndex(0), image.size().into()));
        return set_by_frame(draft, kind, images.iter().map(|image| image.map(whole)).collect());
    }
    let by_page = if has_own_page { vec![images.into_iter().flatten().next()] } else { images };
    let suits = by_page.len() == draft.pages.len()
        && by_page
            .iter()
            .zip(&draft.pages)
            .all(|(image, page)| image.is_none_or(|it| it.size() == page.size()));
    let source = |picture: Picture| Some((by_page[picture.page().0 as usize]?.clone(), picture));
    suits.then(|| {
        draft.light_maps.drawn[kind] = pictures(&draft.asset.model).into_iter().map(source).collect();
    })
}

/// Frames that look alike may glow differently, so each first gets a picture of its own. The packer merges them again.
fn set_by_frame(draft: &mut Draft, kind: usize, by_frame: Vec<Option<(Stored, Picture)>>) -> Option<()> {
    let Model::Sheet(sheet) = &mut draft.asset.model else { return None };
    let (mut builder, mut is_taken) = (sheet.to_builder(), vec![false; sheet.pictures().len()]);
    let drawn = &mut draft.light_maps.drawn;
    for all in &mut *drawn {
        all.resize(sheet.pictures().len(), None);
    }
    for (index, (frame, source)) in sheet.all_frames().iter().zip(by_frame).enumerate() {
        let mut picture = frame.picture;
        if std::mem::replace(&mut is_taken[picture.0 as usize], true) {
            for all in &mut *drawn {
                all.push(all[picture.0 as usize].clone());
            }
            picture = builder.add_picture(sheet.pictures()[picture.0 as usize]);
            builder.frames_mut()[index].picture = picture;
        }
        drawn[kind][picture.0 as usize] = source;
    }
    builder.build().ok().map(|built| *sheet = Arc::new(built))
}

impl Decoder<'_> {
    /// Reads an Aseprite file again for each layer that its entry names as a map.
    pub(crate) fn add_layers(
        &self,
        draft: &mut Draft,
        entry: &BatchImport<'_, SpriteImport>,
    ) -> Result<(), Report> {
        let layers =
            [("normal_layer", &entry.written.normal_layer), ("glow_layer", &entry.written.glow_layer)];
        for (kind, (key, layer)) in layers.into_iter().enumerate().filter(|_| self.loader.has_light_maps) {
            let Some(layer) = layer else { continue };
            let unfit = || {
                entry.locate(
                    Diagnostic::new(
                        sprigg_manifest::codes::INVALID_VALUE,
                        format!("`{key}` is for native Aseprite files"),
                    )
                    .with_path(key),
                )
            };
            if draft.asset.layers.is_empty() {
                return Err(unfit().into());
            }
            let mut options = entry.written.options.clone();
            options.exclude_layers.retain(|name| name != layer);
            options.layers = Some(vec![layer.clone()]);
            let read = self
                .loader
                .importer()
                .sheet_options(&options)
                .sheet(entry.path)
                .map_err(|report| locate(entry, report))?;
            let pages: Vec<_> =
                read.pages.into_iter().map(|page| self.page(None, page.image?).into_own()).collect();
            let places =
                read.sheet.all_frames().iter().map(|frame| read.sheet.pictures()[frame.picture.0 as usize]);
            let by_frame =
                places.map(|place| Some((pages[place.page().0 as usize].clone()?, place))).collect();
            set_by_frame(draft, kind, by_frame).ok_or_else(unfit)?;
        }
        Ok(())
    }
}
