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
