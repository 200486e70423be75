//! Knowing and reading a font file, for the commands that describe or import one.

use std::path::{Path, PathBuf};

use sprigg::diagnostic::Report;
pub(crate) use sprigg::edit::is_font;
use sprigg::edit::path_from;
use sprigg::import::{FontFormat, FontOptions, ImportedFont, read_font};
use sprigg::source::Directory;

use crate::limits;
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
    pub(crate) fn check(&self, subject: &str, formats: &[FontFormat]) -> Result<(), Usage> {
        let is_two_bank =
            |format: &FontFormat| matches!(format, FontFormat::TwoBankJson | FontFormat::TwoBankBinary);
        if self.face.is_some() && !formats.contains(&FontFormat::Outline) {
            Err(misapplied("--face", "TrueType and OpenType fonts", subject))
        } else if self.widths.is_some() && !formats.iter().any(is_two_bank) {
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
    ) -> Result<(ImportedFont, Directory), Report> {
        let main = self.widths.as_deref().unwrap_or(path);
        let (folder, name) = main.parent().zip(main.file_name()).unwrap_or((main, "".as_ref()));
        let (folder, mut options) = (crate::tree::around(folder), FontOptions::default());
        (options.face, options.allow_missing_images) = (self.face.unwrap_or_default(), allow_missing_images);
        options.image = self.widths.is_some().then(|| path_from(&folder, path));
        let mut font = read_font(&folder, &name.to_string_lossy(), &options, &limits::chosen())?;
        if self.widths.is_some() {
            font.files.rotate_right(1);
        }
        Ok((font, folder))
    }
}
