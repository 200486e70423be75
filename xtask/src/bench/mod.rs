//! Measures sprigg beside macroquad and SDL2. `docs/performance.md` has the method.

mod parts;
mod pictures;
mod rounds;
mod runner;
pub(crate) mod setup;
mod table;

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::ensure;
use clap::{Args, ValueEnum};

use self::runner::Runner;
use self::table::Table;

#[derive(Args)]
pub(crate) struct Options {
    /// What to measure. The default is everything
    parts: Vec<Part>,
    /// How many turns each program takes at each timing
    #[arg(long, default_value = "15")]
    rounds: NonZeroUsize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Part {
    /// That every program draws the same picture
    Pictures,
    /// Instructions for each immediate sprite
    Instructions,
    /// CPU time of immediate sprites, against the faster peer
    Cpu,
    /// A whole frame on Mesa's software rasteriser, against the faster peer
    Frame,
    /// CPU time and uploads of retained sprites
    Retained,
    /// The CPU backend, against Mesa's software rasteriser
    Soft,
    /// CPU time of the second scene, against macroquad
    Crowd,
    /// CPU time of particles, and against macroquad-particles
    Particles,
    /// Draw calls and CPU time of lights with shadows
    Lights,
    /// Heap allocations in a steady frame
    Allocations,
    /// Time and memory for ten times the sprites
    Scaling,
}

impl Part {
    const fn needs_peers(self) -> bool {
        !matches!(self, Self::Retained | Self::Lights | Self::Allocations | Self::Scaling)
    }
}

pub(crate) fn run(root: &Path, options: &Options) -> anyhow::Result<()> {
    let chosen = if options.parts.is_empty() { Part::value_variants() } else { &options.parts };
    if chosen.contains(&Part::Instructions) {
        setup::require("valgrind", "valgrind")?;
    }
    let runner = Runner::new(root, chosen.iter().any(|part| part.needs_peers()))?;
    let (mut table, rounds) = (Table::default(), options.rounds.get());
    for part in chosen {
        eprintln!("{part:?}");
        let table = &mut table;
        match part {
            Part::Pictures => pictures::check(&runner),
            Part::Instructions => parts::instructions(&runner, table),
            Part::Cpu => parts::cpu(&runner, rounds, table),
            Part::Frame => parts::frame(&runner, rounds, table),
            Part::Retained => parts::retained(&runner, rounds, table),
            Part::Soft => parts::soft(&runner, rounds, table),
            Part::Crowd => parts::crowd(&runner, rounds, table),
            Part::Particles => parts::particles(&runner, rounds, table),
            Part::Lights => parts::lights(&runner, rounds, table),
            Part::Allocations => parts::allocations(&runner, table),
            Part::Scaling => parts::scaling(&runner, rounds, table),
        }?;
    }
    print!("{table}");
    ensure!(table.misses() == 0, "targets missed: {}", table.misses());
    Ok(())
}
