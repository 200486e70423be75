//! Checks the manifests of a graphics tree, and lists what they define. No image is decoded.
//!
//! `cargo run -p sprigg-manifest --example manifest_alone -- graphics`

use std::process::ExitCode;

use sprigg_manifest::Batch;
use sprigg_manifest::source::{Directory, Limits};

fn main() -> ExitCode {
    let folder = std::env::args_os().nth(1).unwrap_or_else(|| "graphics".into());

    // Reading goes on after a mistake, so the batch has whatever was sound.
    let (batch, report) = Batch::read(&Directory::new(folder), &Limits::default());
    for entry in batch.entries() {
        let grid = entry.asset.grid();
        println!("{}: {} of {} in {}", entry.asset.id(), grid.cell_count(), grid.cell_size(), entry.texture);
        for clip in entry.asset.clips() {
            let facing = clip.facing.map(|facing| format!(" facing {facing}")).unwrap_or_default();
            println!("  {}{facing} lasts {:?}", clip.name, clip.timeline.duration());
        }
    }
    for material in batch.materials() {
        println!("{}: a material of the program {}", material.id, material.program);
    }

    for problem in &report {
        eprintln!("{problem}\n");
    }
    println!("errors: {}, warnings: {}", report.error_count(), report.warning_count());
    if report.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
