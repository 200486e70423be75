//! What a load has read, before any of it is packed.

use std::collections::BTreeMap;

use sprigg_grid::PixelSize;
use sprigg_source::paths::has_extension;
use sprigg_text::{BitmapFont, Font};

use super::light_maps::LightMaps;
use super::store::Stored;
use crate::{PreparedAsset, PreparedFont, PreparedMap, PreparedSettings, PreparedWorld};

/// An asset that is still on the images that it was drawn on.
pub(crate) struct Draft {
    pub(crate) asset: PreparedAsset,
    pub(crate) pages: Vec<DraftPage>,
    pub(crate) light_maps: LightMaps,
}

impl Draft {
    pub(crate) fn new(asset: PreparedAsset, pages: Vec<DraftPage>) -> Self {
        Self { asset, pages, light_maps: LightMaps::default() }
    }

    /// The files that it was read from or is drawn on. Some come twice.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        self.asset.files.iter().map(String::as_str).chain(self.pages.iter().filter_map(DraftPage::path))
    }
}

#[derive(Clone)]
pub(crate) enum DraftPage {
    /// One of the tree's images, which others may share.
    File(String, PixelSize),
    /// Put together from layers or from several files, or changed by a colour key.
    Own(Stored),
}

impl DraftPage {
    pub(crate) fn path(&self) -> Option<&str> {
        if let Self::File(path, _) = self { Some(path) } else { None }
    }

    pub(crate) fn into_own(self) -> Option<Stored> {
        if let Self::Own(image) = self { Some(image) } else { None }
    }

    pub(crate) fn size(&self) -> PixelSize {
        match self {
            Self::File(_, size) => *size,
            Self::Own(image) => image.size(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) images: BTreeMap<String, Stored>,
    pub(crate) drafts: Vec<Draft>,
    pub(crate) maps: Vec<PreparedMap>,
    pub(crate) worlds: Vec<PreparedWorld>,
    pub(crate) fonts: Vec<PreparedFont>,
    pub(crate) settings: Vec<PreparedSettings>,
}

pub(crate) fn is_png(path: &str) -> bool {
    has_extension(path, &["png"])
}

pub(crate) fn is_jpeg(path: &str) -> bool {
    has_extension(path, &["jpg", "jpeg"])
}

pub(crate) fn pixels_of(font: &PreparedFont) -> u64 {
    let font = font.font().ok();
    let pages = font.iter().filter_map(Font::as_bitmap).flat_map(BitmapFont::pages);
    pages.flatten().map(|page| page.size().area()).sum()
}
