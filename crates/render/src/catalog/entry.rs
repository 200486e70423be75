use std::sync::Arc;

use sprigg_grid::{CellIndex, Pivot, WorldRect};
use sprigg_sheet::{FrameIndex, PageIndex, Picture, Sheet};
use sprigg_tilemap::Tileset;

use super::{MAX_FRAMES, TileFacts, Variants};
use crate::backend::{FrameQuad, unique_number};
use crate::{Material, RenderError, Texture};

/// One generation of a sprite or tileset: all that drawing it needs.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) revision: u64,
    pub(crate) frames: Frames,
    /// Its part of the frame table: a quad for each frame, and then their variants.
    pub(crate) quads: Vec<FrameQuad>,
    /// For each frame, or empty if none has any.
    variants: Vec<Variants>,
    /// How far any frame's whole canvas reaches from its pivot, along either axis.
    pub(crate) radius: f32,
    pub(crate) tiles: TileFacts,
    pub(crate) pages: Vec<Texture>,
    pub(crate) material: Option<Material>,
}

#[derive(Debug)]
pub(crate) enum Frames {
    Sheet(Arc<Sheet>),
    Tileset(Arc<Tileset>),
}

impl Entry {
    pub(super) fn of_sheet(
        sheet: Arc<Sheet>,
        pages: Vec<Texture>,
        material: Option<Material>,
    ) -> Result<Self, RenderError> {
        let bindings = (0..).map_while(|page| sheet.binding(PageIndex(page)));
        if !pages.iter().map(Texture::size).eq(bindings.map(|binding| binding.texture())) {
            return Err(RenderError::WrongPages);
        }
        Self::new(Frames::Sheet(sheet), pages, material).ok_or(RenderError::CatalogFull)
    }

    pub(super) fn of_tileset(
        tileset: Arc<Tileset>,
        pages: Vec<Texture>,
        material: Option<Material>,
    ) -> Result<Self, RenderError> {
        let matches = match tileset.pages() {
            Some(sizes) => pages.iter().map(Texture::size).eq(sizes.iter().copied()),
            None => matches!(&pages[..], [only] if tileset.layout().grid().fits(only.size())),
        };
        if !matches {
            return Err(RenderError::WrongPages);
        }
        Self::new(Frames::Tileset(tileset), pages, material).ok_or(RenderError::CatalogFull)
    }

    pub(crate) const fn sheet(&self) -> Result<&Arc<Sheet>, RenderError> {
        if let Frames::Sheet(sheet) = &self.frames { Ok(sheet) } else { Err(RenderError::StaleId) }
    }

    pub(crate) const fn tileset(&self) -> Result<&Arc<Tileset>, RenderError> {
        if let Frames::Tileset(tileset) = &self.frames { Ok(tileset) } else { Err(RenderError::StaleId) }
    }

    /// `None` if no frame table could hold it.
    fn new(frames: Frames, pages: Vec<Texture>, material: Option<Material>) -> Option<Self> {
        let fits = |length: usize| (length <= MAX_FRAMES as usize).then_some(());
        fits(frames.count())?;
        let pictures = || (0..frames.count() as u32).map(|index| frames.get(index));
        let quad =
            |(picture, pivot): (Picture, _)| frames.bind(picture.page(), FrameQuad::new(&picture, pivot));
        // A gap in an image collection keeps its place, as a quad with no area.
        let mut quads: Vec<_> = pictures().map(|frame| frame.map(quad).unwrap_or_default()).collect();
        let (mut variants, mut radius) = (Vec::new(), 0.0);
        for (index, frame) in (0..).zip(pictures()) {
            let Some(frame) = frame else { continue };
            let WorldRect { min, max } = frame.1.bounds(frame.0.logical_size());
            radius = [-min.x, -min.y, max.x, max.y].into_iter().fold(radius, f32::max);
            let own = Variants::add(&mut quads, &frames, index, frame);
            if own.mesh.or(own.untrimmed).is_some() {
                fits(quads.len())?;
                variants.resize(frames.count(), Variants::default());
                variants[index as usize] = own;
            }
        }
        let tiles = match &frames {
            Frames::Tileset(tileset) => TileFacts::add(&mut quads, tileset, pages.len()),
            Frames::Sheet(_) => TileFacts::default(),
        };
        Some(Self { revision: unique_number(), frames, quads, variants, radius, tiles, pages, material })
    }

    #[inline]
    pub(crate) fn variants(&self, index: u32) -> Variants {
        self.variants.get(index as usize).copied().unwrap_or_default()
    }

    pub(super) fn has_meshes(&self) -> bool {
        self.variants.iter().any(|variants| variants.mesh.is_some())
    }

    pub(super) fn has_gaps(&self) -> bool {
        matches!(&self.frames, Frames::Tileset(tileset) if tileset.cells().len() < self.frames.count())
    }

    pub(crate) fn picture(&self, index: u32) -> Result<(Picture, Pivot), RenderError> {
        self.frames
            .get(index)
            .ok_or_else(|| RenderError::NoSuchFrame { index, count: self.frames.count() as u32 })
    }
}

impl Frames {
    fn get(&self, index: u32) -> Option<(Picture, Pivot)> {
        match self {
            Self::Sheet(sheet) => {
                Some((*sheet.picture(FrameIndex(index))?, sheet.frame(FrameIndex(index))?.pivot))
            }
            Self::Tileset(tileset) => {
                let (page, rect) = tileset.location(CellIndex(index))?;
                Some((Picture::new(page, rect), tileset.pivot()))
            }
        }
    }

    /// Moves a quad from its page to where that lies in its texture.
    pub(crate) fn bind(&self, page: PageIndex, mut quad: FrameQuad) -> FrameQuad {
        if let Self::Sheet(sheet) = self
            && let Some(binding) = sheet.binding(page)
        {
            for corner in quad.texels.as_chunks_mut().0 {
                *corner = binding.texel(sheet.pages()[page.0 as usize], *corner);
            }
        }
        quad
    }

    pub(super) fn count(&self) -> usize {
        match self {
            Self::Sheet(sheet) => sheet.all_frames().len(),
            Self::Tileset(tileset) => tileset.layout().grid().cell_count() as usize,
        }
    }
}
