use std::hash::{Hash, Hasher};
use std::sync::Arc;

use sprigg_grid::WorldVector;

use crate::ink::{Ink, InkRequest};
use crate::layout::Arrangement;
use crate::span::Voices;
use crate::{Bank, TextError, TextLayout, TextSpan, TextStyle};

/// Any font that text can be set in: a collection of outline fonts, or a bitmap font.
///
/// It is immutable, and any thread may use it. Clones share it, and only they are equal to it.
///
/// ```
/// # use sprigg_text::{Font, TextStyle};
/// let layout = Font::fallback().layout("Game over", &TextStyle::new().size(48.0))?;
/// assert_eq!((layout.lines().len(), layout.glyphs().len()), (1, 9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Font(pub(crate) Arc<Kind>);

#[derive(Debug)]
pub(crate) enum Kind {
    #[cfg(feature = "shaping")]
    Collection(crate::FontCollection),
    #[cfg(feature = "bitmap-font")]
    Bitmap(crate::BitmapFont),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Heights {
    /// From one baseline to the next, before the style's spacing.
    pub(crate) line_height: f32,
    /// From a baseline up to the top of its line.
    pub(crate) ascent: f32,
    /// From a baseline down to the bottom of its line.
    pub(crate) descent: f32,
}

impl Font {
    /// Lays out a text, which may be malformed UTF-8.
    ///
    /// # Errors
    /// If a value of the style is out of range, or does not suit this font.
    pub fn layout(&self, text: impl AsRef<[u8]>, style: &TextStyle) -> Result<TextLayout, TextError> {
        self.layout_spans(text, &[], style)
    }

    /// Lays out a text with parts in other colours, fonts or sizes, or with pictures in it.
    ///
    /// # Errors
    /// As for [`layout`](Self::layout).
    pub fn layout_spans(
        &self,
        text: impl AsRef<[u8]>,
        spans: &[TextSpan],
        style: &TextStyle,
    ) -> Result<TextLayout, TextError> {
        style.check()?;
        let voices = Voices::new(self, style, spans, text.as_ref().len())?;
        let arrangement = self.arrange(text.as_ref(), &voices, style)?;
        Ok(TextLayout::new(voices.all, style, arrangement, spans))
    }

    /// The [size](TextLayout::size) that a text would have.
    ///
    /// # Errors
    /// As for [`layout`](Self::layout).
    pub fn measure(&self, text: impl AsRef<[u8]>, style: &TextStyle) -> Result<WorldVector, TextError> {
        Ok(self.layout(text, style)?.size())
    }

    fn arrange(&self, text: &[u8], voices: &Voices, style: &TextStyle) -> Result<Arrangement, TextError> {
        if style.bank != Bank::Main && !self.has_two_banks() {
            return Err(TextError::option("bank", "only a two-bank bitmap font has an alternate bank"));
        }
        // The shaper can set runs in a bitmap font, but not the other way about.
        let shaped = voices.all.iter().map(|voice| &voice.font).find(|font| font.own_size().is_none());
        match *shaped.unwrap_or(self).0 {
            #[cfg(feature = "shaping")]
            Kind::Collection(ref collection) => collection.arrange(text, voices, style),
            #[cfg(feature = "bitmap-font")]
            Kind::Bitmap(ref font) => Ok(font.arrange(text, voices, style)),
        }
    }

    fn has_two_banks(&self) -> bool {
        match *self.0 {
            #[cfg(feature = "shaping")]
            Kind::Collection(_) => false,
            #[cfg(feature = "bitmap-font")]
            Kind::Bitmap(ref font) => font.rules() == crate::BitmapRules::TwoBank,
        }
    }

    /// The one size that its glyphs come in, if it is a bitmap font.
    #[cfg_attr(
        not(feature = "shaping"),
        allow(clippy::unnecessary_wraps, reason = "an outline font has none")
    )]
    pub(crate) fn own_size(&self) -> Option<f32> {
        match *self.0 {
            #[cfg(feature = "shaping")]
            Kind::Collection(_) => None,
            #[cfg(feature = "bitmap-font")]
            Kind::Bitmap(ref font) => Some(font.size()),
        }
    }

    pub(crate) fn heights(&self, size: f32) -> Heights {
        match *self.0 {
            #[cfg(feature = "shaping")]
            Kind::Collection(ref collection) => collection.heights(size),
            #[cfg(feature = "bitmap-font")]
            Kind::Bitmap(ref font) => font.heights(size),
        }
    }

    /// Whether a face's glyphs may have colours of their own, which the text's colour must leave alone.
    #[cfg_attr(not(feature = "shaping"), allow(unused_variables, reason = "only outline fonts have faces"))]
    pub(crate) fn has_emoji(&self, face: crate::FaceIndex) -> bool {
        match *self.0 {
            #[cfg(feature = "shaping")]
            Kind::Collection(ref collection) => collection.faces()[face.0 as usize].has_color,
            #[cfg(feature = "bitmap-font")]
            Kind::Bitmap(_) => false,
        }
    }

    /// A glyph's picture, or `None` if it draws nothing.
    pub(crate) fn ink(&self, request: InkRequest) -> Result<Option<Ink>, TextError> {
        match *self.0 {
            #[cfg(feature = "shaping")]
            Kind::Collection(ref collection) => collection.ink(request).map_err(|mut error| {
                if let TextError::BadFont { path, .. } = &mut error {
                    *path = collection.faces()[request.face.0 as usize].path().map(Into::into);
                }
                error
            }),
            #[cfg(feature = "bitmap-font")]
            Kind::Bitmap(ref font) => font.ink(request),
        }
    }
}

#[cfg(feature = "bitmap-font")]
impl Font {
    /// The bitmap font that this is, if it is one.
    pub fn as_bitmap(&self) -> Option<&crate::BitmapFont> {
        match &*self.0 {
            Kind::Bitmap(font) => Some(font),
            #[cfg(feature = "shaping")]
            Kind::Collection(_) => None,
        }
    }
}

#[cfg(feature = "bitmap-font")]
impl From<crate::BitmapFont> for Font {
    fn from(font: crate::BitmapFont) -> Self {
        Self(Arc::new(Kind::Bitmap(font)))
    }
}

#[cfg(feature = "shaping")]
impl Font {
    /// The embedded DejaVu Sans. Each call makes a new font that shares no glyphs with the last, so keep it.
    #[cfg(feature = "fallback-font")]
    pub fn fallback() -> Self {
        crate::FontCollection::fallback().into()
    }

    /// A TrueType or OpenType file, as [`FontCollection::from_bytes`](crate::FontCollection::from_bytes) reads it.
    ///
    /// # Errors
    /// If the font is corrupt, has no outlines or does not map Unicode.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, TextError> {
        crate::FontCollection::from_bytes(bytes).map(Self::from)
    }

    /// The collection that this is, if it is one.
    pub fn as_collection(&self) -> Option<&crate::FontCollection> {
        match &*self.0 {
            Kind::Collection(collection) => Some(collection),
            #[cfg(feature = "bitmap-font")]
            Kind::Bitmap(_) => None,
        }
    }
}

#[cfg(feature = "shaping")]
impl From<crate::FontCollection> for Font {
    fn from(collection: crate::FontCollection) -> Self {
        Self(Arc::new(Kind::Collection(collection)))
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Font {}

impl Hash for Font {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}
