//! From any file that holds frames to a [`Sheet`].

#[cfg(any(feature = "gif", feature = "png", feature = "webp"))]
mod animated;
#[cfg(feature = "aseprite")]
pub(crate) mod aseprite;
#[cfg(feature = "atlas-json")]
pub(crate) mod atlas;
#[cfg(feature = "fofrm")]
mod cels;
pub(crate) mod detect;
mod finish;
#[cfg(feature = "fofrm")]
pub(crate) mod fofrm;
#[cfg(feature = "fofrm")]
pub(crate) mod frm;
mod grid;
pub(crate) mod images;
#[cfg(feature = "atlas-text")]
pub(crate) mod libgdx;
mod notes;
mod page_image;
mod pages;
#[cfg(feature = "atlas-text")]
pub(crate) mod plist;
#[cfg(feature = "pixel-record")]
pub(crate) mod record;
#[cfg(feature = "atlas-text")]
mod regions;
mod series;
#[cfg(feature = "atlas-text")]
pub(crate) mod sparrow;

use std::collections::BTreeSet;

use sprigg_diagnostic::{Diagnostic, Report, Severity};
use sprigg_pixels::Image;
use sprigg_sheet::Sheet;
use sprigg_source::{Limits, Source};

use crate::{FormatId, Formats, Imported, Importer, Job, SheetOption, SheetOptions, codes};

/// A sheet with its pixels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedSheet {
    /// What the file turned out to be.
    pub format: FormatId,
    /// The frames, clips and slices.
    pub sheet: Sheet,
    /// One for each of the sheet's pages.
    pub pages: Vec<ImportedPage>,
    /// The source's path of every file that was read, the first one first.
    pub files: Vec<String>,
    /// Whether its frames are many sprites, which a game knows by their names.
    pub is_atlas: bool,
    /// The layers and groups of a native Aseprite file, from the back: each as `group/name`, and whether it was drawn.
    pub layers: Vec<(String, bool)>,
    /// What is legal but suspect.
    pub warnings: Report,
    /// The options that mean something for this file, whether or not they were given. Any other that was
    /// [given](SheetOptions::given) did nothing, and has the warning [`codes::UNUSED_OPTION`].
    pub applicable_options: BTreeSet<SheetOption>,
}

/// One image of an [`ImportedSheet`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedPage {
    /// The source's path of the file that [stores](crate::decode_as_stored) it. A page that was put together from
    /// layers, frames or several files has none, and nor has one whose file is missing, premultiplied or turned.
    pub path: Option<String>,
    /// Its pixels. They can be absent only under [`SheetOptions::allow_missing_images`].
    pub image: Option<Image>,
}

impl From<Image> for ImportedPage {
    fn from(image: Image) -> Self {
        Self { path: None, image: Some(image) }
    }
}

impl ImportedSheet {
    /// For a tool that stores what it has read: refuses a sheet that leaves out some of its files' art.
    ///
    /// # Errors
    /// With its warnings, if any is [`codes::GRID_REMAINDER`], [`codes::DROPPED_FRAMES`] or
    /// [`codes::RESIZED_IMAGE`]. Those become errors.
    pub fn refuse_losses(self) -> Result<Self, Report> {
        let is_loss = |it: &Diagnostic| {
            [codes::GRID_REMAINDER, codes::DROPPED_FRAMES, codes::RESIZED_IMAGE].contains(&it.code())
        };
        if !self.warnings.iter().any(is_loss) {
            return Ok(self);
        }
        let raise = |it| if is_loss(&it) { it.with_severity(Severity::Error) } else { it };
        Err(self.warnings.into_iter().map(raise).collect())
    }

    /// A frame as the artist drew it: upright, and at its untrimmed size. `None` if there is no such
    /// frame, or its page is absent.
    pub fn frame_image(&self, frame: sprigg_sheet::FrameIndex) -> Option<Image> {
        let picture = self.sheet.picture(frame)?;
        Some(picture.extract(self.pages[picture.page().0 as usize].image.as_ref()?))
    }
}

/// Reads a sheet in one of sprigg's own formats. It is short for [`Importer::sheet`].
///
/// # Errors
/// With every problem found, if any is an error.
pub fn read_sheet(
    source: &dyn Source,
    path: &str,
    options: &SheetOptions,
    limits: &Limits,
) -> Result<ImportedSheet, Report> {
    Importer::new(&Formats::new(), source, limits).sheet_options(options).sheet(path)
}
