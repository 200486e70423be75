//! Fonts, from a tree or a pack. They need no backend: their glyphs are uploaded as they are drawn.

use sprigg_pack::{FontModel, OutlineFont};
use sprigg_text::{Font, TextError};

use crate::AssetError;

/// A font of a [`Prepared`](crate::Prepared) tree. One from a pack has no document, files or format.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PreparedFont {
    /// `namespace:name`
    pub id: String,
    /// The path of the imports file that defines it, from the tree's root.
    pub document: String,
    /// Every other file that it was read from, by its path from the tree's root. The first is the one
    /// that its entry names.
    pub files: Vec<String>,
    /// What its file turned out to be.
    #[cfg(feature = "sources")]
    pub format: Option<sprigg_import::FormatId>,
    #[doc(hidden)]
    pub font: Usable,
    /// What an outline font was made of.
    pub(crate) outline: Option<OutlineFont>,
}

/// A font, or the Cargo feature for want of which this build cannot use it.
#[derive(Clone, Debug)]
pub struct Usable(pub(crate) Result<Font, &'static str>);

#[doc(hidden)]
impl Usable {
    pub fn get(&self, id: &str) -> Result<Font, AssetError> {
        self.0.clone().map_err(|feature| AssetError::MissingFeature { name: id.into(), feature })
    }
}

impl PreparedFont {
    /// The font.
    ///
    /// # Errors
    /// If it needs a Cargo feature that is off.
    pub fn font(&self) -> Result<Font, AssetError> {
        self.font.get(&self.id)
    }

    /// An outline font's files, which are there whatever the features.
    pub const fn outline(&self) -> Option<&OutlineFont> {
        self.outline.as_ref()
    }

    pub(crate) fn from_model(id: &str, model: FontModel) -> Result<Self, TextError> {
        Ok(match model {
            FontModel::Outline(outline) => Self::new(id, collect(&outline)?, Some(outline)),
            FontModel::Bitmap(font) => Self::new(id, Usable(Ok(font.into())), None),
            _ => unreachable!("a pack of this release has only outline and bitmap fonts"),
        })
    }

    #[cfg(feature = "sources")]
    pub(crate) fn to_model(&self) -> Option<FontModel> {
        let bitmap = || self.font.0.as_ref().ok()?.as_bitmap().cloned().map(FontModel::Bitmap);
        self.outline.clone().map(FontModel::Outline).or_else(bitmap)
    }

    pub(crate) fn new(id: &str, font: Usable, outline: Option<OutlineFont>) -> Self {
        Self {
            id: id.into(),
            document: String::new(),
            files: Vec::new(),
            #[cfg(feature = "sources")]
            format: None,
            font,
            outline,
        }
    }
}

#[cfg(feature = "shaping")]
pub(crate) fn collect(outline: &OutlineFont) -> Result<Usable, TextError> {
    let builder = sprigg_text::FontCollection::builder().last_resort(outline.last_resort);
    let builder = outline.faces.iter().fold(builder, |all, face| all.bytes(face.file.clone(), face.index));
    let fonts = builder.build()?;
    // Going on without it would lay text out otherwise than the tree's author saw it.
    let is_complete = !outline.last_resort || fonts.faces().iter().any(sprigg_text::Face::is_embedded);
    Ok(Usable(if is_complete { Ok(fonts.into()) } else { Err("fallback-font") }))
}

#[cfg(not(feature = "shaping"))]
#[expect(clippy::unnecessary_wraps, reason = "it can fail in a build that reads the files")]
pub(crate) fn collect(outline: &OutlineFont) -> Result<Usable, TextError> {
    Ok(Usable(Err(if outline.last_resort { "fallback-font" } else { "shaping" })))
}
