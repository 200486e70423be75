//! Draws the demo art in `graphics/`.

use std::path::Path;

pub(crate) fn write(root: &Path) -> anyhow::Result<()> {
    Ok(std::fs::create_dir_all(root.join("graphics"))?)
}
