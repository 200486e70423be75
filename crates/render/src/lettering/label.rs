use std::sync::Arc;

use sprigg_grid::WorldRect;
use sprigg_text::PreparedText;

use super::stamps::{Known, Stamps, sampling};
use crate::{Backend, Material, RenderError, Texture};

/// A text that never changes, with pages of its own on a backend. Draw it with
/// [`Painter::label`](crate::Painter::label). Clones share it, and any thread may use it.
///
/// ```
/// # use sprigg_render::{Backend, Label, RenderError};
/// # use sprigg_text::{Font, TextStyle};
/// fn title(backend: &mut dyn Backend, font: &Font) -> Result<Label, RenderError> {
///     Label::upload(backend, &font.prepare("The Orchard", &TextStyle::new().size(96.0))?)
/// }
/// ```
///
/// A material gets each glyph's page as its image, so a style `without_image` is an error. It gets the text's colours only
/// if its vertices have colour, and otherwise just their alpha. Pages have straight alpha, and are white where a plain glyph
/// is clear, so blend them with `StraightAlpha` or `Additive`. The same holds for any text with a material.
#[derive(Clone, Debug)]
pub struct Label {
    pub(crate) stamps: Arc<Stamps>,
    pages: Arc<[Texture]>,
    material: Option<Material>,
    pub(crate) joins_runs: bool,
}

impl Label {
    /// Makes a texture of each of a text's pages. The text and its font may then be dropped.
    ///
    /// # Errors
    /// If the backend cannot make one of them. None is then kept.
    pub fn upload(backend: &mut dyn Backend, text: &PreparedText) -> Result<Self, RenderError> {
        let sampling = sampling(text.layout().is_smooth());
        let pages = text.pages().iter().map(|page| backend.create_texture(page, sampling));
        let (pages, mut stamps) = (pages.collect::<Result<_, _>>()?, Stamps::default());
        stamps.set(text.layout(), text.quads(), 1.0, &mut Known::new());
        Ok(Self { stamps: Arc::new(stamps), pages, material: None, joins_runs: false })
    }

    /// The same label, drawn with `material` unless a style says otherwise. Each glyph is then a call
    /// of its own, with its pen in the model matrix, unless runs are [joined](Self::with_joined_runs).
    #[must_use]
    pub fn with_material(self, material: &Material) -> Self {
        Self { material: Some(material.clone()), ..self }
    }

    /// The same label, which any material draws in one call for each run of consecutive glyphs on a
    /// page. Their places are then in the vertices, and the model matrix is that of the whole text.
    #[must_use]
    pub fn with_joined_runs(self) -> Self {
        Self { joins_runs: true, ..self }
    }

    /// The [box](sprigg_text::TextLayout::bounds) of its layout.
    pub fn bounds(&self) -> WorldRect {
        self.stamps.bounds
    }

    /// A texture for each of its pages.
    pub fn pages(&self) -> &[Texture] {
        &self.pages
    }

    /// Its own material, if it has one.
    pub const fn material(&self) -> Option<&Material> {
        self.material.as_ref()
    }
}
