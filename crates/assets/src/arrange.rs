//! From decoded images to the pages that are uploaded: packing most assets, and leaving the rest whole.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::sync::Arc;

use parking_lot::Mutex;
use sprigg_atlas::{Item, Location};
use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::PageIndex;
use sprigg_pack::{AtlasUse, Page};
use sprigg_pixels::Image;
use sprigg_sheet::Picture;
use sprigg_source::LimitExceeded;

use crate::cut::Cut;
use crate::decode::{Draft, DraftPage};
use crate::grouping::Grouping;
use crate::packing::Treatment;
use crate::{Loader, Model, PreparedAsset, PreparedMap, Stage, codes};

type Pages = Vec<Arc<Page>>;

pub(crate) struct Arranged {
    pub assets: Vec<PreparedAsset>,
    pub images: BTreeMap<String, Arc<Page>>,
    pub consumed: BTreeSet<String>,
}

pub(crate) fn arrange(
    loader: &Loader,
    mut drafts: Vec<Draft>,
    maps: &[PreparedMap],
    mut images: BTreeMap<String, Image>,
) -> Result<Arranged, Diagnostic> {
    let treatment = |Draft { asset, .. }: &Draft| {
        let is_empty = matches!(&asset.model, Model::Tileset(tileset) if tileset.cells().len() == 0);
        loader.packing.treatment(&asset.id).filter(|_| !is_empty && asset.material.is_none())
    };
    let treatments: Vec<_> = drafts.iter().map(treatment).collect();
    check_work(loader, &drafts, &treatments)?;
    if treatments.iter().any(Option::is_some) {
        pack(loader, &mut drafts, maps, &treatments, &images)?;
    }

    let (mut consumed, mut needed) = (BTreeSet::new(), BTreeSet::new());
    for (draft, treatment) in drafts.iter_mut().zip(&treatments) {
        let files = draft
            .asset
            .files
            .iter()
            .map(String::as_str)
            .chain(draft.pages.iter().filter_map(DraftPage::path));
        (if treatment.is_some() { &mut consumed } else { &mut needed }).extend(files.map(String::from));
        if treatment.is_some() {
            draft.pages.clear();
        }
    }
    consumed.retain(|path| {
        !needed.contains(path) && !loader.packing.keeps(path) && images.remove(path).is_some()
    });
    spread_color(loader, &mut drafts, &mut images)?;

    let images: BTreeMap<_, _> =
        images.into_iter().map(|(path, image)| (path, Arc::new(Page::whole(image)))).collect();
    let finish = |Draft { mut asset, pages }| {
        asset.pages.extend(pages.into_iter().map(|page| match page {
            DraftPage::File(path) => images[&path].clone(),
            DraftPage::Own(image) => Arc::new(Page::whole(image)),
        }));
        asset
    };
    Ok(Arranged { assets: drafts.into_iter().map(finish).collect(), images, consumed })
}

/// Frames may overlap on their image, so cutting them out can take far more than decoding did.
fn check_work(
    loader: &Loader,
    drafts: &[Draft],
    treatments: &[Option<Treatment>],
) -> Result<(), LimitExceeded> {
    let has_shapes = loader.hit_masks.is_some() || loader.silhouettes.is_some();
    let pixels = drafts.iter().zip(treatments).filter(|(_, treatment)| has_shapes || treatment.is_some());
    let pixels = pixels.flat_map(|(draft, treatment)| {
        let trim = treatment.as_ref().is_none_or(|treatment| treatment.trim);
        let size = move |picture| Cut::new(picture, trim).source().logical_size();
        pictures(&draft.asset.model).into_iter().map(move |picture| size(picture).area())
    });
    let limit = loader.limits.total_pixels;
    LimitExceeded::check(
        pixels.fold(0, u64::saturating_add),
        "pixels in one load's frames",
        "total_pixels",
        limit,
    )
}

fn pictures(model: &Model) -> Vec<Picture> {
    match model {
        Model::Sheet(sheet) => sheet.pictures().to_vec(),
        Model::Tileset(tileset) => {
            let places = tileset.cells().filter_map(|cell| tileset.location(cell));
            places.map(|(page, rect)| Picture::new(page, rect)).collect()
        }
        _ => unreachable!("a loader makes only sheets and tilesets"),
    }
}

/// One picture of an asset, as the packer is asked for it.
struct Piece<'a> {
    asset: usize,
    treatment: &'a Treatment,
    cut: Cut,
    page: &'a Image,
    /// The pixels, if the page does not hold them as they are wanted.
    copy: Option<Image>,
}

impl<'a> Piece<'a> {
    fn new(asset: usize, treatment: &'a Treatment, picture: Picture, page: &'a Image) -> Self {
        let cut = Cut::new(picture, treatment.trim);
        Self { asset, treatment, cut, page, copy: (!cut.is_plain()).then(|| cut.pixels(page)) }
    }

    fn item(&self, group: u64, is_tile: bool, margin: u32) -> Item<'_> {
        let Treatment { class, trim, turn } = self.treatment;
        let in_place = || Item::region(self.page, self.cut.source().rect());
        let item = self.copy.as_ref().map_or_else(in_place, Item::new);
        let item = item.class(class.clone()).group(group);
        if is_tile { item } else { item.trim(*trim).margin(margin).allow_turn(*turn) }
    }
}

/// Gives each asset that has a treatment its new model and pages.
fn pack(
    loader: &Loader,
    drafts: &mut [Draft],
    maps: &[PreparedMap],
    treatments: &[Option<Treatment>],
    images: &BTreeMap<String, Image>,
) -> Result<(), Diagnostic> {
    let mut pieces = Vec::new();
    for (index, (draft, treatment)) in drafts.iter().zip(treatments).enumerate() {
        let Some(treatment) = treatment else { continue };
        pieces.extend(pictures(&draft.asset.model).into_iter().map(|picture| {
            let page = match &draft.pages[picture.page().0 as usize] {
                DraftPage::File(path) => &images[path],
                DraftPage::Own(image) => image,
            };
            Piece::new(index, treatment, picture, page)
        }));
    }
    let refuse = |asset: Option<usize>, cause: &dyn Error| {
        let asset = asset.map(|index| &drafts[index].asset);
        let (name, file) = asset.map_or(("the tree".into(), ""), |asset| (quote(&asset.id), &asset.document));
        Diagnostic::new(codes::CANNOT_PACK, format!("cannot pack {name}: {cause}"))
            .in_file(loader.source().display(file))
    };

    let (options, margin) = loader.packing.options(loader.policy());
    let options = options.max_pixels(loader.limits.total_pixels);
    let is_tile = |piece: &Piece<'_>| matches!(drafts[piece.asset].asset.model, Model::Tileset(_));
    let mut grouping = Grouping::new(drafts, maps, treatments, loader.packing.page_size, margin.max(1));
    let (pages, locations) = loop {
        let items: Vec<_> =
            pieces.iter().map(|piece| piece.item(grouping.of(piece.asset), is_tile(piece), margin)).collect();
        let atlas = sprigg_atlas::pack_with_progress(&items, &options, |at| {
            loader.report(Stage::Packing, at.done, at.total);
        });
        let (pages, locations) =
            atlas.map_err(|error| refuse(error.item().map(|item| pieces[item].asset), &error))?.into_parts();
        if !grouping.part_scattered(pieces.iter().zip(&locations).map(|(piece, at)| (piece.asset, at.page())))
        {
            break (pages, locations);
        }
    };
    let pages: Vec<_> = pages.into_iter().map(shared_page).collect();

    let (placed, mut packed) = (pieces.iter().zip(&locations).collect::<Vec<_>>(), Vec::new());
    for placed in placed.chunk_by(|(a, _), (b, _)| a.asset == b.asset) {
        let index = placed[0].0.asset;
        let moved = repacked(&drafts[index].asset.model, placed, &pages);
        packed.push((index, moved.map_err(|cause| refuse(Some(index), &*cause))?));
    }
    for (index, (model, pages)) in packed {
        (drafts[index].asset.model, drafts[index].asset.pages) = (model, pages);
    }
    Ok(())
}

fn shared_page(page: sprigg_atlas::Page) -> Arc<Page> {
    let atlas = AtlasUse::new(page.class().name(), page.picture_count() as u32, page.used_pixels());
    Arc::new(Page::packed(page.into_image(), atlas))
}

/// An asset holds only the pages that it has pictures on.
fn repacked(
    model: &Model,
    placed: &[(&Piece<'_>, &Location)],
    all_pages: &[Arc<Page>],
) -> Result<(Model, Pages), Box<dyn Error>> {
    let mut used: Vec<PageIndex> = placed.iter().map(|(_, location)| location.page()).collect();
    used.sort_unstable();
    used.dedup();
    let pages: Vec<_> = used.iter().map(|id| all_pages[id.0 as usize].clone()).collect();
    let sizes = pages.iter().map(|page| page.image.size());
    let own_index = |id| PageIndex(used.partition_point(|&other| other < id) as u32);
    let pictures =
        placed.iter().map(|(piece, location)| piece.cut.moved(own_index(location.page()), location));
    let model = match model {
        Model::Sheet(sheet) => Model::Sheet(sheet.repacked(sizes, pictures)?.into()),
        Model::Tileset(tileset) => {
            let corners = pictures.map(|tile| (tile.page(), tile.rect().origin()));
            Model::Tileset(tileset.repacked(sizes, corners)?.into())
        }
        _ => unreachable!("a loader makes only sheets and tilesets"),
    };
    Ok((model, pages))
}

/// The packer does this for its own pages. A material may read data from clear texels, so its images are left alone.
fn spread_color(
    loader: &Loader,
    drafts: &mut [Draft],
    images: &mut BTreeMap<String, Image>,
) -> Result<(), LimitExceeded> {
    let (mut exact, mut jobs) = (BTreeSet::new(), Vec::new());
    for Draft { asset, pages } in drafts {
        for page in pages {
            match (page, asset.material.is_some()) {
                (DraftPage::File(path), true) => _ = exact.insert(&*path),
                (DraftPage::Own(image), false) => jobs.push(Mutex::new(image)),
                _ => {}
            }
        }
    }
    jobs.extend(
        images.iter_mut().filter(|(path, _)| !exact.contains(path)).map(|(_, image)| Mutex::new(image)),
    );
    loader.pool(Stage::Packing, 0).map(&jobs, |image| image.lock().spread_color()).map(drop)
}
