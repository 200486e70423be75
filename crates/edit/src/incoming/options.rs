use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_import::SheetOptions;
use sprigg_manifest::{GraphicsPath, ImportPlatform, Name, SpriteImport};
use sprigg_source::Directory;

use crate::codes::INVALID_IMPORT;

/// How [`Incoming`](crate::Incoming) files are read. Each asset keeps, in its entry, the options that apply to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportOptions {
    /// For sheets. Its `palette` is a path on disk.
    pub sheet: SheetOptions,
    /// The file that the sheets' `platform` was read from, unless that is a built-in one.
    pub platform_pack: Option<PathBuf>,
    /// What numbered images are, unless `sheet` has a `grid` or asks for a `sequence`.
    pub numbered: Numbered,
    /// Whether an image that has no grid is cut as it [seems to be laid out](sprigg_import::Detected). If not, a note
    /// says what was seen.
    pub detect: bool,
    /// For outline fonts: which face of the file, counting from 0.
    pub face: u32,
    /// For outline fonts: the fonts to try, in order, for what they lack.
    pub fallbacks: Vec<PathBuf>,
    /// For outline fonts: the pixel height at which to bake them as ASCII fonts.
    pub ascii_height: Option<NonZeroU16>,
    /// Takes each image as a two-bank font with the widths in this file.
    pub widths: Option<PathBuf>,
    /// Opens the folder of a file that is given. By default that file's paths may lead anywhere.
    pub open_folder: fn(&Path) -> Directory,
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self {
            sheet: SheetOptions::default(),
            platform_pack: None,
            numbered: Numbered::default(),
            detect: false,
            face: 0,
            fallbacks: Vec::new(),
            ascii_height: None,
            widths: None,
            open_folder: |folder| Directory::new(folder).unconfined(),
        }
    }
}

/// What to make of images whose names differ only in a last number, such as `run_1.png` and `run_2.png`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbered {
    /// One sequence if they are still images of one size with no gap in their numbers, or if they are all that is
    /// given and the options have tags or a frame duration. Otherwise a sprite each. A note says which.
    #[default]
    Judged,
    /// A sprite each.
    Separate,
    /// One sequence.
    Sequence,
}

/// The entry of a file that is read so, but for its palette and platform pack.
pub(crate) fn sprite_entry(path: GraphicsPath, options: &SheetOptions) -> Result<SpriteImport, Diagnostic> {
    let mut sprite = SpriteImport::new(path);
    sprite.options = options.clone();
    sprite.platform = sprite.options.platform.take().map(|it| ImportPlatform::BuiltIn(it.name().into()));
    let tags = &mut sprite.options.tags;
    tags.sort_by(|a, b| a.name.cmp(&b.name));
    if let Some(twins) = tags.windows(2).find(|pair| pair[0].name == pair[1].name) {
        return Err(Diagnostic::new(
            INVALID_IMPORT,
            format!("the tag {} is given twice", quote(&twins[0].name)),
        ));
    }
    tags.iter().try_for_each(|tag| tag.name.parse::<Name>().map(drop))?;
    Ok(sprite)
}
