mod autotile;
mod bake;
mod demo;
mod frames;
mod import;
mod inspect;
mod pack;
mod preview;
mod render;
mod text;
mod validate;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Show the built-in island in a window, or draw it to a PNG
    Demo(demo::Demo),
    /// Check a graphics tree or a pack, and report every mistake in it
    Validate(validate::Validate),
    /// Say what is in a sprite sheet, a map, a tileset, a font, a graphics tree, a pack, a manifest or one asset
    Inspect(inspect::Inspect),
    /// Write each frame of a sheet, sprite or tileset as a PNG
    Frames(frames::Frames),
    /// Draw a labelled contact sheet, or play a clip as a GIF or APNG
    Preview(preview::Preview),
    /// Add Aseprite files, atlases, images, fonts, maps or tilesets to a graphics tree
    Import(import::Import),
    /// Choose tiles for a terrain by a tileset's rule; print them as CSV, and draw them
    Autotile(autotile::Autotile),
    /// Draw a Tiled map, or a map of a tree or a pack, to a PNG
    Render(render::Render),
    /// Lay out a text in any font; print its lines and glyphs, or draw it
    Text(text::Text),
    /// Pack images and sheets into an atlas for any engine, as TexturePacker's JSON and PNG
    Pack(pack::Pack),
    /// Bake a graphics tree into the one checked file that a game ships
    Bake(bake::Bake),
}

impl Command {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Demo(demo) => demo.run()?,
            // Its findings are its result, so it can fail with no error to add.
            Self::Validate(validate) => return validate.run(),
            Self::Inspect(inspect) => inspect.run()?,
            Self::Frames(frames) => frames.run()?,
            Self::Preview(preview) => preview.run()?,
            Self::Import(import) => import.run()?,
            Self::Autotile(autotile) => autotile.run()?,
            Self::Render(render) => render.run()?,
            Self::Text(text) => text.run()?,
            Self::Pack(pack) => pack.run()?,
            Self::Bake(bake) => bake.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
