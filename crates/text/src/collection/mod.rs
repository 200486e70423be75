//! Ordered sets of outline fonts.

mod builder;
#[cfg(feature = "system-fonts")]
mod catalog;
mod face;

use std::fmt;
use std::sync::Arc;

pub use builder::FontCollectionBuilder;
pub use face::{Face, FaceMetrics};

use crate::font::Heights;
use crate::ink::{Ink, InkRequest};
use crate::layout::Arrangement;
use crate::shape::Workspaces;
use crate::span::Voices;
use crate::{TextError, TextStyle};

/// TrueType and OpenType faces in order of preference. Each grapheme is set in the first that covers
/// all of it. With the feature `fallback-font`, the last is by default an embedded DejaVu Sans.
///
/// It holds the fonts' bytes, so later changes to their files do not affect it. Clones share them.
/// To lay out text, turn it into a [`Font`](crate::Font).
///
/// ```no_run
/// use sprigg_text::{Font, FontCollection};
///
/// let fonts = FontCollection::builder().file("assets/title.ttf", 0).file("assets/cjk.ttc", 2).build()?;
/// let font = Font::from(fonts);
/// # Ok::<(), sprigg_text::TextError>(())
/// ```
///
/// Lines are as tall as the tallest face's, and the embedded one counts.
///
/// Layout uses parley's analyser and the `harfrust` shaper directly. Parley itself does not shape a line again after wrapping
/// it, so kerning and joining would reach across the break.
#[derive(Clone)]
pub struct FontCollection {
    /// Never empty.
    faces: Arc<[Face]>,
    workspaces: Arc<Workspaces>,
}

impl FontCollection {
    /// Starts with no preferences, and with automatic fonts off.
    pub fn builder() -> FontCollectionBuilder {
        FontCollectionBuilder::default()
    }

    /// The first face of a font file, and then the embedded one. The bytes are not copied.
    ///
    /// # Errors
    /// If the font is corrupt, has no outlines or does not map Unicode.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, TextError> {
        Self::builder().bytes(bytes, 0).build()
    }

    /// The embedded DejaVu Sans alone. It covers Latin, Greek, Cyrillic, Hebrew and Arabic.
    #[cfg(feature = "fallback-font")]
    pub fn fallback() -> Self {
        Self::new(vec![Face::embedded()])
    }

    fn new(faces: Vec<Face>) -> Self {
        Self { faces: faces.into(), workspaces: Arc::default() }
    }

    /// The faces, as a [`FaceIndex`](crate::FaceIndex) counts them. There is at least one.
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    pub(crate) fn arrange(
        &self,
        text: &[u8],
        voices: &Voices,
        style: &TextStyle,
    ) -> Result<Arrangement, TextError> {
        self.workspaces.arrange(voices, text, style)
    }

    pub(crate) fn heights(&self, size: f32) -> Heights {
        let largest = |metric: fn(FaceMetrics) -> f32| {
            self.faces.iter().map(|face| metric(face.metrics(size))).fold(0.0, f32::max)
        };
        Heights {
            line_height: largest(|it| it.line_height),
            ascent: largest(|it| it.ascent),
            descent: largest(|it| it.descent),
        }
    }

    pub(crate) fn ink(&self, request: InkRequest) -> Result<Option<Ink>, TextError> {
        let Some(face) = self.faces.get(request.face.0 as usize) else { return Ok(None) };
        crate::raster::ink(face.outlines(), request).map_err(|error| match error {
            TextError::BadFont { problem, .. } => TextError::BadFont {
                path: face.path().map(Into::into),
                problem: format!("in the family {:?}, {problem}", face.family()),
            },
            other => other,
        })
    }
}

impl fmt::Debug for FontCollection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FontCollection").field("faces", &self.faces).finish_non_exhaustive()
    }
}
