//! Moving assets' pictures onto atlas pages. Each image is read once to measure its pictures, and each page is
//! then painted on its own, so that few of either need be in memory.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;

use sprigg_atlas::{Item, Location, Measured, PagePlan, Planner};
use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::{PageIndex, PixelRect};
use sprigg_pack::{AtlasUse, Page};
use sprigg_pixels::Image;
use sprigg_source::LimitExceeded;

use crate::cut::Cut;
use crate::sources::contents::{Contents, DraftPage};
use crate::sources::fates::{Fates, pictures};
use crate::sources::grouping::Grouping;
use crate::sources::packing::Treatment;
use crate::sources::store::{Store, Stored};
use crate::{Loader, Model, Stage, codes};

/// One picture of an asset, as the packer is asked for it.
struct Piece<'a> {
    asset: usize,
    treatment: &'a Treatment,
    /// Which of its pictures.
    picture: usize,
    cut: Cut,
    page: &'a Stored,
}

impl Piece<'_> {
    /// A part of what the packer was given, counted from its corner.
    fn read(&self, part: PixelRect) -> Result<Image, Diagnostic> {
        let rect = self.cut.source().rect();
        if self.cut.is_plain() {
            return self.page.crop(PixelRect { x: rect.x + part.x, y: rect.y + part.y, ..part });
        }
        Stored::Here(self.cut.at_origin().pixels(&self.page.crop(rect)?).into()).crop(part)
    }
}

/// An asset's place among the drafts, with its new model and pages.
type Repacked = (usize, (Model, Vec<Arc<Page>>));

/// The pictures of a load, laid out on pages that have no pixels yet.
pub(crate) struct Layout<'a> {
    loader: &'a Loader,
    contents: &'a Contents,
    pieces: Vec<Piece<'a>>,
    planner: Planner,
    pages: Vec<PagePlan>,
    locations: Vec<Location>,
}

impl<'a> Layout<'a> {
    /// Gives none if nothing is to be packed.
    pub(crate) fn new(
        loader: &'a Loader,
        contents: &'a Contents,
        fates: &'a Fates,
    ) -> Result<Option<Self>, Diagnostic> {
        let mut pieces = Vec::new();
        for (asset, (draft, treatment)) in contents.drafts.iter().zip(&fates.treatments).enumerate() {
            let Some(treatment) = treatment else { continue };
            pieces.extend(pictures(&draft.asset.model).into_iter().enumerate().map(|(index, picture)| {
                let page = match &draft.pages[picture.page().0 as usize] {
                    DraftPage::File(path, _) => &contents.images[path],
                    DraftPage::Own(image) => image,
                };
                Piece { asset, treatment, picture: index, cut: Cut::new(picture, treatment.trim), page }
            }));
        }
        if pieces.is_empty() {
            return Ok(None);
        }
        let (options, margin) = loader.packing.options(loader.policy());
        let limit = loader.limits.total_pixels;
        let planner = Planner::new(&options.max_pixels(limit));
        let planner = planner.map_err(|cause| refusal(loader, contents, None, &cause))?;
        let mut layout = Self { loader, contents, pieces, planner, pages: Vec::new(), locations: Vec::new() };
        layout.report(0);
        let measured = layout.measure(margin)?;
        layout.planner.set_items(measured, |item, part| layout.pieces[item].read(part))?;

        let (drafts, maps, page) = (&contents.drafts, &contents.maps, loader.packing.page_size);
        layout.plan(Grouping::new(drafts, maps, &fates.treatments, page, margin.max(1)))?;
        let pixels = fates.whole_pixels + layout.pages.iter().map(|page| page.size.area()).sum::<u64>();
        LimitExceeded::check(pixels, "pixels in one load's textures", "total_pixels", limit)
            .map_err(|exceeded| Diagnostic::from(exceeded).in_file(loader.source().display("")))?;
        Ok(Some(layout))
    }

    /// Paints the pages into `store`, and gives each packed asset as it lies on them.
    pub(crate) fn paint(&self, store: &Store) -> Result<Vec<Repacked>, Diagnostic> {
        let painted = parking_lot::Mutex::new(0);
        let pool = self.loader.pool(Stage::Packing, 0).for_images(self.pages.iter().map(|page| page.size));
        let pages = pool.map(&self.pages, |plan| {
            let image = self.planner.paint(plan, |item, part| self.pieces[item].read(part))?;
            let mut page = store.put(image).into_page();
            page.atlas = Some(AtlasUse::new(plan.class.name(), plan.picture_count() as u32, plan.used));
            let mut painted = painted.lock();
            *painted += plan.new_items;
            self.report(self.pieces.len() + *painted);
            Ok(Arc::new(page))
        })?;
        let pages = pages.into_iter().collect::<Result<Vec<_>, Diagnostic>>()?;

        let placed: Vec<_> = self.pieces.iter().zip(&self.locations).collect();
        let assets = placed.chunk_by(|(a, _), (b, _)| a.asset == b.asset).map(|placed| {
            let asset = placed[0].0.asset;
            let moved = repacked(&self.contents.drafts[asset].asset.model, placed, &pages);
            Ok((asset, moved.map_err(|cause| refusal(self.loader, self.contents, Some(asset), &*cause))?))
        });
        assets.collect()
    }

    /// Each picture is two steps: one when it is laid out, and one when it is painted.
    fn report(&self, steps: usize) {
        self.loader.report(Stage::Packing, steps / 2, self.pieces.len());
    }

    fn measure(&self, margin: u32) -> Result<Vec<Measured>, Diagnostic> {
        let (mut places, mut jobs) = (BTreeMap::new(), Vec::new());
        for (index, piece) in self.pieces.iter().enumerate() {
            let place = *places.entry(std::ptr::from_ref(piece.page)).or_insert(jobs.len());
            jobs.extend((place == jobs.len()).then(|| (piece.page, Vec::new())));
            jobs[place].1.push(index);
        }
        let pool = self.loader.pool(Stage::Packing, 0).for_images(jobs.iter().map(|(page, _)| page.size()));
        let outcomes = pool.map(&jobs, |(page, pieces)| {
            let page = page.read()?;
            pieces.iter().map(|&at| Ok((at, self.measure_one(&self.pieces[at], &page, margin)?))).collect()
        })?;
        let outcomes = outcomes.into_iter().collect::<Result<Vec<Vec<_>>, Diagnostic>>()?;
        let mut measured: Vec<_> = outcomes.into_iter().flatten().collect();
        measured.sort_by_key(|(index, _)| *index);
        Ok(measured.into_iter().map(|(_, measured)| measured).collect())
    }

    fn measure_one(&self, piece: &Piece<'_>, page: &Image, margin: u32) -> Result<Measured, Diagnostic> {
        let Piece { asset, cut, treatment: Treatment { class, trim, turn }, .. } = piece;
        let copy = (!cut.is_plain()).then(|| cut.pixels(page));
        let item = copy.as_ref().map_or_else(|| Item::region(page, cut.source().rect()), Item::new);
        let is_tile = matches!(self.contents.drafts[*asset].asset.model, Model::Tileset(_));
        let item = if is_tile { item } else { item.trim(*trim).margin(margin).allow_turn(*turn) };
        let variety = self.contents.drafts[*asset].light_maps.fingerprint(piece.picture, is_tile)?;
        let measured = self.planner.measure(&item.class(class.clone()).variety(variety));
        measured.map_err(|cause| refusal(self.loader, self.contents, Some(*asset), &cause))
    }

    fn plan(&mut self, mut grouping: Grouping) -> Result<(), Diagnostic> {
        loop {
            let (mut pages, mut placed) = (Vec::new(), 0);
            let locations = self.planner.plan(
                |item| Some(grouping.of(self.pieces[item].asset)),
                |page| {
                    placed += page.new_items;
                    self.report(placed);
                    pages.push(page);
                },
            );
            self.locations = locations.map_err(|cause| refusal(self.loader, self.contents, None, &cause))?;
            self.pages = pages;
            let homes = self.pieces.iter().zip(&self.locations).map(|(piece, at)| (piece.asset, at.page()));
            if !grouping.part_scattered(homes) {
                return Ok(());
            }
        }
    }
}

fn refusal(loader: &Loader, contents: &Contents, asset: Option<usize>, cause: &dyn Error) -> Diagnostic {
    let asset = asset.map(|index| &contents.drafts[index].asset);
    let (name, file) = asset.map_or(("the tree".into(), ""), |asset| (quote(&asset.id), &asset.document));
    Diagnostic::new(codes::CANNOT_PACK, format!("cannot pack {name}: {cause}"))
        .in_file(loader.source().display(file))
}

type Pages = Vec<Arc<Page>>;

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
    let sizes = pages.iter().map(|page| page.size());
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
