//! The `sprigg` command. It uses only the libraries' public APIs.

mod art;
mod backend;
mod color;
mod commands;
mod console;
mod files;
mod font_file;
#[cfg(test)]
mod help_tests;
mod input;
mod json;
mod limits;
#[cfg(test)]
mod manual;
mod mark;
mod overwrite;
mod picture;
mod progress;
mod sheet_flags;
mod tile_frames;
mod tree;
mod usage;

use std::process::ExitCode;

use clap::Parser;

/// Check, view, convert and bake 2D game art.
///
/// Results go to standard output, and errors, warnings and notes to standard error. Colour appears only on a terminal,
/// or where `CI` is set. `NO_COLOR=1` turns it off, and `CLICOLOR_FORCE=1` on.
///
/// A tree that you leave out is the nearest: the graphics folder that is in the working directory, or that holds it. A
/// pack can stand for its tree. A file's content decides its format, except for FOFRM, FRM, TGA, an index and an imports
/// file, which go by name.
///
/// An output file is replaced whole or left as it was. An input is never replaced. An earlier output of sprigg's is,
/// unless it is in a tree or you have painted on it since. Any other file is replaced only with --force.
/// Its folder must exist, except for new, import, frames, pack and bake.
///
/// Pictures are 8-bit PNG with straight alpha, and need no display. On Debian, OpenGL needs libegl1 and libgl1-mesa-dri,
/// and wgpu needs mesa-vulkan-drivers. An X11 window needs libx11-xcb1, libxcursor1, libxi6 and libxkbcommon-x11-0.
#[derive(Parser)]
#[command(
    name = "sprigg",
    version,
    after_help = "Exit status: 0 on success, 1 for bad input, 2 for bad usage.\n\nExamples:\n  \
                  sprigg demo\n  sprigg new my-game\n  sprigg inspect knight.aseprite\n  sprigg help import"
)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    reach: tree::Reach,
    /// Change one of the limits on input, such as image_side=65536; may be repeated
    #[arg(long = "limit", value_name = "NAME=N", global = true, value_parser = limits::parse, display_order = 900)]
    #[expect(clippy::doc_markdown, reason = "this is help, not Markdown")]
    limits: Vec<limits::Change>,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    limits::choose(&arguments.limits);
    let reach = arguments.reach.choose(arguments.command.reads_art());
    match reach.map_err(Into::into).and_then(|()| arguments.command.run()) {
        Ok(status) => status,
        Err(error) => {
            console::error(&error);
            if error.is::<usage::Usage>() { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}
