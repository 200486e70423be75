//! The `sprigg` command. It uses only the libraries' public APIs.

mod art;
mod backend;
mod color;
mod commands;
mod console;
mod files;
mod font_file;
mod input;
mod json;
mod picture;
mod progress;
mod sheet_flags;
mod tile_frames;
mod tiled_file;
mod tree;

use std::process::ExitCode;

use clap::Parser;

/// Check, inspect and draw 2D game art.
#[derive(Parser)]
#[command(
    name = "sprigg",
    version,
    after_help = "Exit status: 0 on success, 1 for bad input, 2 for bad usage."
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
