use sprigg_grid::{PixelPoint, PixelSize, WorldVector};
use sprigg_pixels::{Color, Image};

use super::quad::PHASES;
use super::{BLANK, BORDER, outline};
use crate::ink::{Ink, InkRequest};
use crate::{FaceIndex, Font, GlyphId, TextError};

/// Everything that decides one of a font's pictures. Floats are kept as their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PictureKey {
    pub(super) face: FaceIndex,
    pub(super) glyph: GlyphId,
    pub(super) size: u32,
    pub(super) phase: u8,
    pub(super) smooth: bool,
    pub(super) foreground: Option<Color>,
    pub(super) look: Look,
}

/// What is done to a glyph's ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Look {
    Plain,
    /// Made white, for the shadow of a coloured glyph.
    Flat,
    /// Made white, enlarged `zoom` times and then grown by `radius` texels.
    Outlined {
        zoom: u32,
        radius: u32,
    },
}

/// In texels. An outline needs more only round a bitmap font that is shrunk, where its picture would
/// otherwise grow without end as the text dwindles.
const MAX_RADIUS: f32 = 128.0;

impl Look {
    /// An outline `width` pixels wide, around ink that is drawn at `scale`.
    pub(super) fn outlined(width: f32, scale: f32) -> Self {
        // An enlarged bitmap font's outline may be thinner than one of its texels.
        let zoom = scale.ceil().max(1.0);
        Self::Outlined { zoom: zoom as u32, radius: (width * zoom / scale).min(MAX_RADIUS).to_bits() }
    }

    pub(super) const fn zoom(self) -> u32 {
        match self {
            Self::Plain | Self::Flat => 1,
            Self::Outlined { zoom, .. } => zoom,
        }
    }

    const fn radius(self) -> f32 {
        match self {
            Self::Plain | Self::Flat => 0.0,
            Self::Outlined { radius, .. } => f32::from_bits(radius),
        }
    }
}

/// What is copied to a page.
pub(super) struct Picture {
    /// With its border.
    pub(super) image: Image,
    /// From the pen to the top left corner inside the border, in texels.
    pub(super) offset: WorldVector,
    pub(super) colored: bool,
}

impl Picture {
    /// Gives `None` for a glyph that draws nothing. One that would not fit on a page is not drawn.
    pub(super) fn new(font: &Font, key: PictureKey, page_side: u32) -> Result<Option<Self>, TextError> {
        let PictureKey { face, glyph, smooth, foreground, look, .. } = key;
        let (zoom, reach) = (look.zoom(), look.radius().ceil() as u32);
        let margins = reach.saturating_add(BORDER).saturating_mul(2);
        let room = |ink: PixelSize| {
            let side = |side: u32| side.saturating_mul(zoom).saturating_add(margins);
            PixelSize::new(side(ink.width), side(ink.height))
        };
        let too_large = |ink| TextError::GlyphTooLarge { glyph, size: room(ink), page_side };

        let max_side = page_side.saturating_sub(margins) / zoom;
        let (size, shift) = (f32::from_bits(key.size), f32::from(key.phase) / f32::from(PHASES));
        let Ink { image: mut ink, left, top } =
            match font.ink(InkRequest { face, glyph, size, shift, smooth, foreground, max_side }) {
                Ok(Some(ink)) if !ink.image.size().is_empty() => ink,
                Ok(_) => return Ok(None),
                Err(TextError::GlyphTooLarge { size, .. }) => return Err(too_large(size)),
                Err(error) => return Err(error),
            };
        if ink.size().width.max(ink.size().height) > max_side {
            return Err(too_large(ink.size()));
        }

        let mut image = Image::filled(room(ink.size()), BLANK);
        let colored =
            look == Look::Plain && ink.pixels().any(|it| it.a > 0 && it.with_alpha(255) != Color::WHITE);
        ink.map_pixels(|it| {
            let alpha = if smooth { it.a } else { harden(it.a) };
            if colored { it.with_alpha(alpha) } else { BLANK.with_alpha(alpha) }
        });
        if zoom > 1 {
            ink = enlarge(&ink, zoom);
        }
        image.paste(PixelPoint::new(reach + BORDER, reach + BORDER), &ink);
        if reach > 0 {
            outline::grow(&mut image, look.radius());
            if !smooth {
                image.map_pixels(|it| it.with_alpha(harden(it.a)));
            }
        }
        if colored {
            image.spread_color();
        }
        let offset = WorldVector::new(left * zoom as f32 - reach as f32, top * zoom as f32 + reach as f32);
        Ok(Some(Self { image, offset, colored }))
    }
}

const fn harden(alpha: u8) -> u8 {
    if alpha >= 128 { 255 } else { 0 }
}

fn enlarge(image: &Image, zoom: u32) -> Image {
    let size = PixelSize::new(image.size().width * zoom, image.size().height * zoom);
    Image::from_fn(size, |at| image.get(PixelPoint::new(at.x / zoom, at.y / zoom)).unwrap_or(BLANK))
}
