//! From a font's files to its entry.

use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::Context;
use sprigg::import::{FontFormat, FontOptions, read_font};
use sprigg::manifest::{FontImport, ImportFace};

use super::place;
use super::stage::Stage;
use crate::font_file::FontFileFlags;
use crate::input::shown;
use crate::limits;

/// What a font's entry can hold.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading a font file")]
pub(super) struct FontEntryFlags {
    #[command(flatten)]
    pub(super) file: FontFileFlags,
    /// A TrueType or OpenType font to try for what such a font lacks; may be repeated
    #[arg(long = "fallback", value_name = "FILE", conflicts_with = "widths")]
    fallbacks: Vec<PathBuf>,
    /// Have a TrueType or OpenType font baked as an ASCII font of this height
    #[arg(long, value_name = "PX", conflicts_with_all = ["face", "fallbacks", "widths"])]
    ascii_height: Option<NonZeroU16>,
}

impl FontEntryFlags {
    /// The entry for a font whose files are at `paths` in the tree. Its fallbacks are staged in `home`.
    pub(super) fn entry(
        &self,
        stage: &mut Stage,
        format: FontFormat,
        paths: &[String],
        home: &str,
    ) -> anyhow::Result<FontImport> {
        let mut font = FontImport::new(place::listed(&paths[0])?);
        if self.file.widths.is_some() {
            font.widths = Some(place::listed(&paths[1])?);
        } else if format == FontFormat::Outline {
            (font.face, font.ascii_height) = (self.file.face.unwrap_or_default(), self.ascii_height);
            for file in &self.fallbacks {
                // Under its own name, so that the fonts which share it have one copy.
                let name = file.file_name().and_then(|name| name.to_str());
                let name = name.with_context(|| format!("{} cannot be a fallback", shown(file)))?;
                let path = place::companion(stage, file, format!("{home}/{name}"))?;
                font.fallbacks.push(ImportFace::new(place::listed(&path)?));
            }
        }
        Ok(font)
    }
}

/// The files that an entry's font looks for by itself, and would find in the tree.
pub(super) fn files_read(stage: &Stage, font: &FontImport) -> anyhow::Result<Vec<String>> {
    if font.widths.is_some() {
        return Ok(Vec::new());
    }
    let mut options = FontOptions::default();
    options.face = font.face;
    Ok(read_font(stage, font.path.as_str(), &options, &limits::chosen())?.files)
}
