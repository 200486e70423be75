use std::hash::{Hash, Hasher};
use std::sync::Arc;

use sprigg_grid::WorldVector;

use crate::ink::{Ink, InkRequest};
use crate::{TextError, TextLayout, TextSpan, TextStyle};

/// Any font that text can be set in: a collection of outline fonts, or a bitmap font.
///
/// It is immutable, and any thread may use it. Clones share it, and only they are equal to it.
#[derive(Clone, Debug)]
pub struct Font(pub(crate) Arc<Kind>);

#[derive(Debug)]
pub(crate) enum Kind {
    #[cfg(feature = "shaping")]
    Collection(crate::FontCollection),
    #[cfg(feature = "bitmap-font")]
    Bitmap(crate::BitmapFont),
}

impl Font {
    /// Lays out a text, which may be malformed UTF-8.
    ///
    /// # Errors
    /// If a value of the style is out of range, or does not suit this font.
    pub fn layout(&self, text: impl AsRef<[u8]>, style: &TextStyle) -> Result<TextLayout, TextError> {
        self.layout_spans(text, &[], style)
    }

    /// Lays out a text with parts in other colours.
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
        Ok(TextLayout::new(self, style, self.arrange(text.as_ref(), style)?, spans))
    }

    /// The [size](TextLayout::size) that a text would have.
    ///
    /// # Errors
    /// As for [`layout`](Self::layout).
    pub fn measure(&self, text: impl AsRef<[u8]>, style: &TextStyle) -> Result<WorldVector, TextError> {
        Ok(self.layout(text, style)?.size())
    }

    fn arrange(&self, text: &[u8], style: &TextStyle) -> Result<crate::layout::Arrangement, TextError> {
        match *self.0 {
            #[cfg(feature = "shaping")]
            Kind::Collection(ref collection) => collection.arrange(text, style),
            #[cfg(feature = "bitmap-font")]
            Kind::Bitmap(ref font) => font.arrange(text, style),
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
