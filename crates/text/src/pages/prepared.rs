use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};

use sprigg_grid::{PageIndex, PixelPoint, PixelSize, WorldRect};
use sprigg_pixels::{Image, LayerBlend};

use super::picture::Picture;
use super::quad::{Placed, append_quads};
use super::{BLANK, DEFAULT_PAGE_SIDE, GlyphQuad, Packing, check_page_side, composite};
use crate::{Font, TextError, TextLayout, TextStyle};

/// The most texels that the glyphs of one text may have: 256 MiB of them.
const MAX_TEXELS: u64 = 1 << 26;

/// An immutable text with pages of its own, which any thread can make. For text that keeps
/// changing, use a [`GlyphCache`](crate::GlyphCache).
///
/// ```
/// # #[cfg(feature = "fallback-font")] {
/// use sprigg_text::{Font, TextStyle};
///
/// let title = Font::fallback().prepare("banana", &TextStyle::new())?;
/// let quads = title.quads();
/// assert_eq!((quads.len(), title.pages().len()), (6, 1));
/// assert_eq!(quads[1].texels, quads[3].texels); // one "a" serves for all
/// # }
/// # Ok::<(), sprigg_text::TextError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PreparedText {
    layout: TextLayout,
    quads: Vec<GlyphQuad>,
    pages: Vec<Image>,
}

impl PreparedText {
    /// Draws each distinct glyph once, on pages of at most 1024 by 1024 texels.
    ///
    /// # Errors
    /// If a glyph is corrupt or does not fit on a page, or if the glyphs would take over 256 MiB.
    pub fn new(layout: TextLayout) -> Result<Self, TextError> {
        Self::with_page_limit(layout, DEFAULT_PAGE_SIDE)
    }

    /// The same, on pages of at most `side` by `side` texels.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or if `side` is not from 4 to 4096.
    pub fn with_page_limit(layout: TextLayout, side: u32) -> Result<Self, TextError> {
        check_page_side(side)?;
        let (mut quads, mut pictures, mut known, mut texels) = (Vec::new(), Vec::new(), HashMap::new(), 0);
        // Until all are known and can be packed, each picture counts as a page.
        append_quads(&layout, 1.0, &mut quads, |font, key| {
            let entry = match known.entry((font.clone(), key)) {
                Entry::Occupied(entry) => return Ok(*entry.get()),
                Entry::Vacant(entry) => entry,
            };
            let Some(picture) = Picture::new(font, key, side)? else {
                return Ok(*entry.insert(None));
            };
            texels += picture.image.size().area();
            if texels > MAX_TEXELS {
                let problem = format!("the glyphs of this text need over {MAX_TEXELS} texels");
                return Err(TextError::option("size", problem));
            }
            let placed = Placed::new(&picture, PageIndex(pictures.len() as u32), PixelPoint::default());
            pictures.push(picture);
            Ok(*entry.insert(Some(placed)))
        })?;
        let Packing { pages, places } = Packing::new(pictures.iter().map(|it| it.image.size()), side);
        let mut pages: Vec<_> = pages.into_iter().map(|size| Image::filled(size, BLANK)).collect();
        for (picture, &(page, corner)) in pictures.iter().zip(&places) {
            pages[page.0 as usize].paste(corner, &picture.image);
        }
        for quad in &mut quads {
            let index = quad.page.0 as usize;
            let (page, corner) = places[index];
            (quad.page, quad.texels) = (page, Placed::new(&pictures[index], page, corner).texels);
        }
        Ok(Self { layout, quads, pages })
    }

    /// Its glyphs and lines.
    pub const fn layout(&self) -> &TextLayout {
        &self.layout
    }

    /// What to draw, in order: every shadow, then every outline, then every fill. A space has none.
    pub fn quads(&self) -> &[GlyphQuad] {
        &self.quads
    }

    /// The pages, in straight alpha and cropped to what is used. A plain glyph is white, with its
    /// coverage in alpha.
    pub fn pages(&self) -> &[Image] {
        &self.pages
    }

    /// The box around all the quads, or `None` if nothing is drawn.
    pub fn ink_bounds(&self) -> Option<WorldRect> {
        self.quads.iter().map(|quad| quad.bounds).reduce(composite::union)
    }

    /// Draws the text on a clear picture that holds both its [box](TextLayout::bounds) and its ink. With
    /// it comes the place of the text's origin: the top left corner of that pixel.
    ///
    /// # Errors
    /// If the picture would take over 256 MiB.
    pub fn to_image(&self) -> Result<(Image, PixelPoint), TextError> {
        let bounds = self.ink_bounds().into_iter().fold(self.layout.bounds(), composite::union);
        let (left, top) = (-bounds.min.x.floor(), bounds.max.y.ceil().max(0.0));
        let (width, height) = (left + bounds.max.x.ceil(), top - bounds.min.y.floor());
        let size = PixelSize::new((width as u32).max(1), (height as u32).max(1));
        if size.area() > MAX_TEXELS {
            let problem =
                format!("a picture of this text would be {size}, which is over {MAX_TEXELS} pixels");
            return Err(TextError::option("size", problem));
        }
        let (mut image, origin) = (Image::filled(size, BLANK), PixelPoint::new(left as u32, top as u32));
        // Glyphs that are equally faint fade as one thing, so that no outline shows through them.
        let alpha_of = |quad: &GlyphQuad| self.layout.glyphs()[quad.glyph as usize].color.a;
        for alpha in self.quads.iter().map(alpha_of).collect::<BTreeSet<_>>() {
            let mut aside = (alpha < u8::MAX).then(|| Image::filled(size, BLANK));
            for quad in self.quads.iter().filter(|quad| alpha_of(quad) == alpha) {
                let (opaque, page) = (
                    GlyphQuad { color: quad.color.with_alpha(quad.own_alpha), ..*quad },
                    &self.pages[quad.page.0 as usize],
                );
                composite::draw(
                    aside.as_mut().unwrap_or(&mut image),
                    origin,
                    &opaque,
                    page,
                    self.layout.style.smooth,
                );
            }
            for (below, above) in
                image.bytes_mut().as_chunks_mut().0.iter_mut().zip(aside.iter().flat_map(Image::pixels))
            {
                *below = LayerBlend::Normal.apply((*below).into(), above, alpha).into();
            }
        }
        image.spread_color();
        Ok((image, origin))
    }
}

impl Font {
    /// Lays out a text and gives it pages of its own.
    ///
    /// # Errors
    /// As for [`layout`](Self::layout) and [`PreparedText::new`].
    pub fn prepare(&self, text: impl AsRef<[u8]>, style: &TextStyle) -> Result<PreparedText, TextError> {
        PreparedText::new(self.layout(text, style)?)
    }
}
