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
mod mark;
mod overwrite;
mod picture;
mod progress;
mod sheet_flags;
mod tile_frames;
mod tiled_file;
mod tree;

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
}

fn main() -> ExitCode {
    match Arguments::parse().command.run() {
        Ok(status) => status,
        Err(error) => {
            console::error(&error);
            ExitCode::FAILURE
        }
    }
}
