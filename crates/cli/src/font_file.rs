//! Reading a font file, for the commands that describe or import one.

use std::path::{Path, PathBuf};

use sprigg::edit::path_from;
use sprigg::import::{FontFormat, FontOptions, FormatId, ImportedFont};
use sprigg::source::Directory;

use crate::input;
use crate::usage::{Usage, misapplied};

#[derive(clap::Args, Default, PartialEq, Eq)]
#[command(next_help_heading = "Reading a font file")]
pub(crate) struct FontFileFlags {
    /// Which face of a .ttc or .otc to take, counting from 0 [default: 0]
    #[arg(long, value_name = "N", conflicts_with = "widths")]
    pub(crate) face: Option<u32>,
    /// Take the image as a two-bank font of 16 x 16 cells, with these widths
    #[arg(long, value_name = "FILE")]
    pub(crate) widths: Option<PathBuf>,
}

impl FontFileFlags {
    /// Refuses a flag that applies to none of the `subject`, whose fonts are of these `formats`.
    pub(crate) fn check(&self, subject: &str, formats: &[FormatId]) -> Result<(), Usage> {
        let has = |family| formats.iter().any(|&format| FontFormat::of(format) == Some(family));
        if self.face.is_some() && !has(FontFormat::Outline) {
            Err(misapplied("--face", "TrueType and OpenType fonts", subject))
        } else if self.widths.is_some() && !has(FontFormat::TwoBank) {
            Err(misapplied("--widths", "the image of a two-bank font, with a file of its widths", subject))
        } else {
            Ok(())
        }
    }

    /// The font's paths are those of the folder that comes with it. `path` is the first, and any widths the second.
    pub(crate) fn read(
        &self,
        path: &Path,
        allow_missing_images: bool,
    ) -> anyhow::Result<(ImportedFont, Directory)> {
        let (mut font, folder) =
            input::import(self.widths.as_deref().unwrap_or(path), |importer, folder, name| {
                let mut options = FontOptions::default();
                (options.face, options.allow_missing_images) =
                    (self.face.unwrap_or_default(), allow_missing_images);
                options.image = self.widths.is_some().then(|| path_from(folder, path));
                importer.font_options(&options).font(name)
            })?;
        if self.widths.is_some() {
            font.files.rotate_right(1);
        }
        Ok((font, folder))
    }
}
