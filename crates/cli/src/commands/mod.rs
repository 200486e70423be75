mod autotile;
mod bake;
mod completions;
mod demo;
mod frames;
mod ids;
mod import;
mod inspect;
mod new;
mod pack;
mod preview;
mod render;
mod text;
mod validate;
mod view;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Show the built-in island in a window, or draw it to a PNG
    Demo(demo::Demo),
    /// Start a small working game, with art that reloads as you save it
    New(new::New),
    /// Look at art in a window that reloads as you save, and edit its sprites
    View(view::View),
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
    /// Draw a map or a world to a PNG
    Render(render::Render),
    /// Lay out a text in any font; print its lines and glyphs, or draw it
    Text(text::Text),
    /// Pack images and sheets into an atlas for any engine, as TexturePacker's JSON and PNG
    Pack(pack::Pack),
    /// Bake a graphics tree into the one checked file that a game ships
    Bake(bake::Bake),
    /// Write Rust constants for the assets and clips of a tree, so that a misspelt name fails to compile
    Ids(ids::Ids),
    /// Print a script that completes these commands in your shell
    Completions(completions::Completions),
}

impl Command {
    pub(crate) const fn reads_art(&self) -> bool {
        !matches!(self, Self::Demo(_) | Self::New(_) | Self::Completions(_))
    }

    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Demo(demo) => demo.run()?,
            Self::New(new) => new.run()?,
            Self::View(view) => view.run()?,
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
            Self::Ids(ids) => ids.run()?,
            Self::Completions(completions) => completions.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
