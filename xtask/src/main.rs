//! Tasks for working on sprigg.

mod art;

use std::path::Path;

use anyhow::Context;
use clap::Parser;

/// Tasks for working on sprigg.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Redraw the demo art in graphics/
    Art,
}

fn main() -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask is outside a workspace")?;
    match Task::parse() {
        Task::Art => art::write(root),
    }
}
