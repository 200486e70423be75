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
    ///
    /// With no display, it writes sprigg-demo.png here instead. The same time always gives the same picture.
    Demo(demo::Demo),
    /// Start a small working game, with art that reloads as you save it
    ///
    /// The game runs on a desktop and in a browser. Your own .gitignore or .vscode/settings.json is kept.
    ///
    /// A clone is named by its absolute path, and its Cargo.lock is copied. For a game that others will build, use
    /// --git. While the crates are not published, a command that was installed from packages needs --git or --path.
    New(new::New),
    /// Look at art in a window that reloads as you save, and edit its sprites
    ///
    /// An index, an imports file or a definition opens its whole tree, and an effect its folder. In a window, mistakes
    /// in the art are shown and do not end the command. With --out they end it.
    View(view::View),
    /// Check a graphics tree or a pack, and report every mistake in it
    ///
    /// It makes every check that loading does, decodes every image and font, and warns of definitions that no index
    /// lists. A folder with no index and no imports file is an error. A pack is checked up to its first problem.
    Validate(validate::Validate),
    /// Say what is in a sprite sheet, a map, a tileset, a font, a graphics tree, a pack, a manifest or one asset
    ///
    /// A missing image, palette or template is only a warning. A manifest's images are not opened, so a grid that
    /// overruns one goes unnoticed here.
    Inspect(inspect::Inspect),
    /// Write each frame of a sheet, sprite or tileset as a PNG
    ///
    /// The files are 0000.png and so on, or d0-0000.png with several directions. Each frame is upright and untrimmed,
    /// and a tile is under its id. Pixels are copied exactly and no material is applied, but a clear pixel is always 0,
    /// 0, 0, 0.
    ///
    /// If any frame may not be written, none is. Other frames from an earlier run stay, with a warning. The frames may
    /// have 2^32 pixels in all.
    Frames(frames::Frames),
    /// Draw a labelled contact sheet, or play a clip as a GIF or APNG
    ///
    /// A contact sheet has a row for each clip, and then the frames that are in no clip. An animation plays one clip as
    /// often as that says, or else loops over every frame. Frames are aligned on their pivots, and their motions add
    /// up.
    ///
    /// An APNG is exact. A GIF has 256 colours a frame, is clear below an alpha of 128, and keeps each change of frame
    /// within 5 ms of its time, dropping a frame that this leaves no time.
    ///
    /// A picture may have 2^26 pixels, and 65,535 a side. An animation may have 65,536 pictures, and 2^30 pixels in
    /// all.
    Preview(preview::Preview),
    /// Add Aseprite files, atlases, images, fonts, maps or tilesets to a graphics tree
    ///
    /// It copies each file with all that the file needs, lists it in sprigg-imports.json, and prints its id. The result
    /// is checked first, and if anything is wrong nothing is written. Imports that run at once take turns. A warning
    /// names each file that comes from outside the folders of those given.
    ///
    /// Numbered images become one sprite if they have one size and count up by one, and a note says so.
    Import(import::Import),
    /// Choose tiles for a terrain by a tileset's rule; print them as CSV, and draw them
    ///
    /// It prints a line for each row of tiles. A value is a cell of the tileset, counted from 0 and before any
    /// animation, or -1 for no tile. A variant that is mirrored or turned shows so only in the picture, which may have
    /// 2^28 pixels. A terrain or a pattern that the rule lacks gives one warning, at its first place.
    Autotile(autotile::Autotile),
    /// Draw a map or a world to a PNG
    ///
    /// The picture is the map's own rectangle at 1:1, and may have 2^28 pixels. For an infinite map, that is the filled
    /// cells' bounds rounded out to multiples of 16. Parallax moves no layer, and text is set in the built-in font. A
    /// missing picture of an image layer, or a map of a world that cannot be read, is left out with a warning.
    Render(render::Render),
    /// Lay out a text in any font; print its lines and glyphs, or draw it
    ///
    /// A warning names what the font lacks. The result is the same on every machine unless you give --family.
    Text(text::Text),
    /// Pack images and sheets into an atlas for any engine, as TexturePacker's JSON and PNG; for a .sprigg pack, see bake
    ///
    /// Equal pictures are stored once, and the same inputs in any order give the same bytes. a.json gets a.png, and
    /// further pages are a-1.json with a-1.png and so on.
    Pack(pack::Pack),
    /// Bake a graphics tree into the one checked file that a game ships
    ///
    /// The bytes depend only on the files and the options. A bake that fails or is killed leaves an earlier pack
    /// intact.
    Bake(bake::Bake),
    /// Write Rust constants for the assets and clips of a tree, so that a misspelt name fails to compile
    ///
    /// game:hero becomes `game::HERO`, and its clip walk becomes `game::hero::clip::WALK`. The reference of sprigg-ids
    /// lists every kind of constant.
    Ids(ids::Ids),
    /// Print a script that completes these commands in your shell
    ///
    /// The folder must exist first, and for zsh be in fpath. Run it again after an update.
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
