use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_import::SheetOptions;
use sprigg_import::pixels::{ByteOrder, PixelEncoding};
use sprigg_manifest::{
    GraphicsPath, ImportByteOrder, ImportEncoding, ImportGrid, ImportOrder, ImportPlatform, ImportTag,
    SpriteImport,
};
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
    sprite.pivot = options.pivot;
    sprite.pivot_slice.clone_from(&options.pivot_slice);
    sprite.frame_duration = options.frame_duration;
    sprite.layers.clone_from(&options.layers);
    sprite.exclude_layers.clone_from(&options.exclude_layers);
    sprite.sequence = options.sequence;
    (sprite.directions, sprite.cycle_colors) = (options.directions, options.cycle_colors);
    sprite.state.clone_from(&options.state);
    sprite.action.clone_from(&options.action);
    sprite.platform_mode.clone_from(&options.platform_mode);
    sprite.ignore_pixel_aspect = options.ignore_pixel_aspect;
    sprite.encoding = options.encoding.map(|encoding| match encoding {
        PixelEncoding::Indexed => ImportEncoding::Indexed,
        _ => ImportEncoding::Freeform,
    });
    sprite.byte_order = (options.byte_order == ByteOrder::Abgr).then_some(ImportByteOrder::Abgr);
    sprite.platform = options.platform.as_ref().map(|it| ImportPlatform::BuiltIn(it.name().into()));
    sprite.grid = options.grid.map(|given| {
        let mut grid = ImportGrid::new(given.frame);
        (grid.margin, grid.spacing, grid.count) = (given.margin, given.spacing, given.count);
        grid
    });
    for given in &options.tags {
        let mut tag = ImportTag::new(given.frames.start().0, given.frames.end().0);
        tag.rest = given.rest.iter().map(|run| run.start().0..=run.end().0).collect();
        let refusal = |why| Diagnostic::new(INVALID_IMPORT, format!("the tag {} {why}", quote(&given.name)));
        let order = ImportOrder::ALL.iter().find(|order| order.name() == given.order.name());
        tag.order = *order.ok_or_else(|| refusal("has an order that an imports file cannot hold"))?;
        tag.repeat = given.repeat;
        if sprite.tags.insert(given.name.parse()?, tag).is_some() {
            return Err(refusal("is given twice"));
        }
    }
    Ok(sprite)
}
