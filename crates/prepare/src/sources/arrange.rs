//! From decoded images to the pages that are uploaded: packing most assets, and leaving the rest whole.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::sync::Arc;

use parking_lot::Mutex;
use sprigg_diagnostic::Diagnostic;
use sprigg_pack::Page;

use crate::sources::contents::{Contents, DraftPage};
use crate::sources::fates::Fates;
use crate::sources::repack::Layout;
use crate::sources::store::{Store, Stored};
use crate::{Loader, PreparedAsset, Stage};

pub(crate) struct Arranged {
    pub assets: Vec<PreparedAsset>,
    pub images: BTreeMap<String, Arc<Page>>,
}

/// Takes the drafts and the images out of `contents`.
pub(crate) fn arrange(
    loader: &Loader,
    contents: &mut Contents,
    fates: &Fates,
) -> Result<Arranged, Diagnostic> {
    let store = Store::new(room_for_pages(loader, contents));
    let packed = Layout::new(loader, contents, fates)?.map(|layout| layout.paint(&store)).transpose()?;
    let (mut drafts, mut images) = (take(&mut contents.drafts), take(&mut contents.images));
    for (index, (model, pages)) in packed.into_iter().flatten() {
        let draft = &mut drafts[index];
        (draft.asset.model, draft.asset.pages, draft.pages) = (model, pages, Vec::new());
    }
    images.retain(|path, _| !fates.consumed.contains(path));

    // A material may read data from clear texels, so its images are left exactly as they are.
    let (mut exact, mut own) = (BTreeSet::new(), Vec::new());
    for draft in &mut drafts {
        for page in &mut draft.pages {
            match page {
                DraftPage::File(path, _) => {
                    exact.extend(draft.asset.material.is_some().then(|| path.clone()));
                }
                DraftPage::Own(image) => own.push((image.take(), draft.asset.material.is_some())),
            }
        }
    }
    let files = images.iter_mut().map(|(path, image)| (image.take(), exact.contains(path)));
    let mut pages = whole_pages(loader, files.chain(own).collect(), &store)?.into_iter();
    let mut images: BTreeMap<_, _> = images.into_keys().zip(&mut pages).collect();
    let assets = drafts.into_iter().map(|mut draft| {
        let page =
            |page: &DraftPage| page.path().map_or_else(|| pages.next(), |path| images.get(path).cloned());
        draft.asset.pages.extend(draft.pages.iter().filter_map(page));
        (draft.asset, draft.light_maps)
    });
    let (mut assets, maps): (Vec<_>, Vec<_>) = assets.unzip();
    super::light_maps::paint(loader, &mut assets, &maps, &mut images, &store)?;
    Ok(Arranged { assets, images })
}

/// The images are held until the last page is painted. So the further they have gone beyond their own room, the
/// less the pages get.
fn room_for_pages(loader: &Loader, contents: &Contents) -> u64 {
    let own = contents.drafts.iter().flat_map(|draft| &draft.pages).filter(|page| page.path().is_none());
    let sizes = contents.images.values().map(Stored::size).chain(own.map(DraftPage::size));
    let (bytes, room) = (sizes.map(|size| size.area() * 4).sum::<u64>(), loader.limits.resident_bytes);
    room.saturating_sub(bytes.saturating_sub(room))
}

/// Spreads colour into the clear pixels of each image that need not be exact, as the packer does for its pages.
fn whole_pages(
    loader: &Loader,
    images: Vec<(Stored, bool)>,
    store: &Store,
) -> Result<Vec<Arc<Page>>, Diagnostic> {
    let pool = loader.pool(Stage::Packing, 0).for_images(images.iter().map(|(image, _)| image.size()));
    let jobs: Vec<_> = images.into_iter().map(|(image, is_exact)| (Mutex::new(image), is_exact)).collect();
    let pages = pool.map(&jobs, |(image, is_exact)| {
        let mut stored = image.lock().take();
        if !matches!(stored, Stored::Dropped(_)) {
            let mut image = stored.into_image()?;
            if !is_exact {
                image.spread_color();
            }
            stored = store.put(image);
        }
        Ok(Arc::new(stored.into_page()))
    })?;
    pages.into_iter().collect()
}
