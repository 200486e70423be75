//! From the options that a file was read with to its entry.

use anyhow::{Context, ensure};
use sprigg::import::SheetOptions;
use sprigg::manifest::{
    GraphicsPath, ImportByteOrder, ImportEncoding, ImportGrid, ImportOrder, ImportPlatform, ImportTag,
    SpriteImport,
};
use sprigg::pixels::{ByteOrder, PixelEncoding};

/// The paths, the palette's and the platform pack's included, are those in the tree.
pub(super) fn new(
    path: GraphicsPath,
    options: &SheetOptions,
    platform_pack: Option<&str>,
) -> anyhow::Result<SpriteImport> {
    let mut sprite = SpriteImport::new(path);
    sprite.pivot = options.pivot;
    sprite.pivot_slice.clone_from(&options.pivot_slice);
    sprite.frame_duration = options.frame_duration;
    sprite.layers.clone_from(&options.layers);
    sprite.exclude_layers.clone_from(&options.exclude_layers);
    sprite.sequence = options.sequence;
    sprite.palette =
        options.palette.as_deref().map(str::parse).transpose().context("cannot list the palette")?;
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
    sprite.platform = match platform_pack {
        Some(path) => Some(ImportPlatform::Pack(path.parse().context("cannot list the platform pack")?)),
        None => options.platform.as_ref().map(|platform| ImportPlatform::BuiltIn(platform.name().into())),
    };
    sprite.grid = options.grid.map(|given| {
        let mut grid = ImportGrid::new(given.frame);
        (grid.margin, grid.spacing, grid.count) = (given.margin, given.spacing, given.count);
        grid
    });
    for given in &options.tags {
        let mut tag = ImportTag::new(given.frames.start().0, given.frames.end().0);
        let order = ImportOrder::ALL.iter().find(|order| order.name() == given.order.name());
        tag.order = *order.context("an imports file cannot hold this tag's order")?;
        tag.repeat = given.repeat;
        tag.rest = given.rest.iter().map(|run| run.start().0..=run.end().0).collect();
        let is_new = sprite.tags.insert(given.name.parse().context("cannot add a tag")?, tag).is_none();
        ensure!(is_new, "the tag `{}` is given twice", given.name);
    }
    Ok(sprite)
}
