//! What becomes of each asset and image of a load, and whether the result will be within the limits. None of it
//! takes a pixel, so validating does it too.

use std::collections::BTreeSet;

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::PixelSize;
use sprigg_sheet::Picture;
use sprigg_source::LimitExceeded;

use crate::cut::Cut;
use crate::sources::contents::{Contents, Draft, DraftPage, is_jpeg, pixels_of};
use crate::sources::packing::Treatment;
use crate::{Loader, Model, PackForm, codes};

/// The longest side of a texture on the CPU backend, and on most desktop drivers.
pub(crate) const TEXTURE_SIDE: u32 = 16_384;

pub(crate) fn fits_a_texture(size: PixelSize) -> bool {
    size.width.max(size.height) <= TEXTURE_SIDE
}

pub(crate) struct Fates {
    /// How each draft is packed, if it is.
    pub treatments: Vec<Option<Treatment>>,
    /// The images that will live on only in atlas pages.
    pub consumed: BTreeSet<String>,
    /// The pixels of the textures that are not atlas pages, and of the fonts.
    pub whole_pixels: u64,
    /// The pixels of the pictures to pack, with their borders, before any is trimmed or merged.
    pub packed_pixels: u64,
    pub warnings: Vec<Diagnostic>,
}

impl Fates {
    pub(crate) fn of(loader: &Loader, contents: &Contents) -> Result<Self, Diagnostic> {
        let Contents { images, drafts, fonts, .. } = contents;
        let treatments: Vec<_> = drafts.iter().map(|draft| treatment(loader, draft)).collect();
        let (mut consumed, mut needed) = (BTreeSet::new(), BTreeSet::new());
        for (draft, treatment) in drafts.iter().zip(&treatments) {
            (if treatment.is_some() { &mut consumed } else { &mut needed }).extend(draft.files());
        }
        // A game may look up any image that a property names.
        let named = (drafts.iter().map(|it| &it.asset.named_files))
            .chain(contents.maps.iter().map(|it| &it.named_files))
            .chain(contents.worlds.iter().map(|it| &it.named_files));
        needed.extend(named.flatten().map(String::as_str));
        consumed.retain(|&path| {
            !needed.contains(path) && !loader.packing.keeps(path) && images.contains_key(path)
        });

        let mut fates = Self {
            consumed: consumed.iter().map(|&path| path.into()).collect(),
            whole_pixels: fonts.iter().map(pixels_of).sum(),
            packed_pixels: 0,
            treatments,
            warnings: Vec::new(),
        };
        for (path, image) in images.iter().filter(|(path, _)| !consumed.contains(path.as_str())) {
            fates.whole_pixels += image.size().area();
            let warning = too_long("this image", [image.size()]);
            fates.warnings.extend(warning.map(|warning| warning.in_file(loader.source().display(path))));
        }
        let counted = fates.count_frames(loader, drafts).and_then(|()| check_the_rest(loader, contents));
        counted.map_err(|exceeded| Diagnostic::from(exceeded).in_file(loader.source().display("")))?;
        Ok(fates)
    }

    /// Frames may overlap on their image, so cutting them out can take far more than decoding did.
    fn count_frames(&mut self, loader: &Loader, drafts: &[Draft]) -> Result<(), LimitExceeded> {
        let has_shapes = loader.hit_masks.is_some() || loader.silhouettes.is_some();
        // A border on each side, and rounding up to the smallest mipmap's texels.
        let spare = 3 * u64::from(loader.packing.options(loader.policy()).1.max(1));
        let padded =
            |it: &PixelSize| (u64::from(it.width) + spare).saturating_mul(u64::from(it.height) + spare);
        let mut cut = 0_u64;
        for (draft, treatment) in drafts.iter().zip(&self.treatments) {
            let mut sizes = Vec::new();
            if has_shapes || treatment.is_some() {
                let trim = treatment.as_ref().is_none_or(|treatment| treatment.trim);
                let size = |picture| Cut::new(picture, trim).source().logical_size();
                sizes.extend(pictures(&draft.asset.model).into_iter().map(size));
                cut = sizes.iter().map(|size| size.area()).fold(cut, u64::saturating_add);
            }
            if treatment.is_some() {
                self.packed_pixels = sizes.iter().map(padded).fold(self.packed_pixels, u64::saturating_add);
            } else {
                let own = draft.pages.iter().filter(|page| page.path().is_none());
                sizes = own.map(DraftPage::size).collect();
                self.whole_pixels += sizes.iter().map(|size| size.area()).sum::<u64>();
            }
            let file = || loader.source().display(draft.asset.files.first().unwrap_or(&draft.asset.document));
            let warning = too_long(format_args!("a picture of {}", quote(&draft.asset.id)), sizes);
            self.warnings.extend(warning.map(|warning| warning.in_file(file())));
        }
        LimitExceeded::check(cut, "pixels in one load's frames", "total_pixels", loader.limits.total_pixels)
    }
}

/// How a draft is packed, if it is.
pub(crate) fn treatment(loader: &Loader, Draft { asset, pages, .. }: &Draft) -> Option<Treatment> {
    let is_empty = matches!(&asset.model, Model::Tileset(tileset) if tileset.cells().len() == 0);
    let is_too_long = !pages.iter().map(DraftPage::size).all(fits_a_texture);
    let stays_a_jpeg = loader.form == PackForm::Small
        && !is_too_long
        && pages.iter().filter_map(DraftPage::path).any(is_jpeg);
    let stays = is_empty || asset.material.is_some() || stays_a_jpeg;
    loader.packing.treatment(&asset.id, is_too_long).filter(|_| !stays)
}

pub(crate) fn pictures(model: &Model) -> Vec<Picture> {
    match model {
        Model::Sheet(sheet) => sheet.pictures().to_vec(),
        Model::Tileset(tileset) => {
            let places = tileset.cells().filter_map(|cell| tileset.location(cell));
            places.map(|(page, rect)| Picture::new(page, rect)).collect()
        }
        _ => unreachable!("a loader makes only sheets and tilesets"),
    }
}

fn too_long(what: impl std::fmt::Display, sizes: impl IntoIterator<Item = PixelSize>) -> Option<Diagnostic> {
    let size = sizes.into_iter().find(|&size| !fits_a_texture(size))?;
    let message =
        format!("{what} is {size}, and most backends refuse a texture with a side over {TEXTURE_SIDE}");
    let advice = "list it as a sprite or tileset with a grid of smaller frames, and let those be packed";
    Some(Diagnostic::new(codes::TOO_LONG_FOR_A_TEXTURE, message).with_advice(advice))
}

/// What a pack's reader adds up over all its sections, where each importer has seen only its own part.
fn check_the_rest(loader: &Loader, contents: &Contents) -> Result<(), LimitExceeded> {
    let cells = contents.drafts.iter().map(|draft| match &draft.asset.model {
        Model::Tileset(tileset) => u64::from(tileset.layout().grid().cell_count()),
        _ => 0,
    });
    LimitExceeded::check(cells.sum(), "tiles in one load", "total_cells", loader.limits.total_cells)?;
    let faces = contents.fonts.iter().filter_map(|font| font.outline()).flat_map(|font| &font.faces);
    let files: BTreeSet<_> = faces.map(|face| &face.file).collect();
    let bytes = files.into_iter().map(|file| file.len() as u64).sum();
    LimitExceeded::check(bytes, "bytes of font files", "file_bytes", loader.limits.file_bytes)
}
