//! Measures sprigg beside macroquad, SDL2, Bevy and PixiJS. `docs/performance.md` has the method.

mod browser;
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
    /// What to measure. The default is everything but `bevy` and `pixi`, which take long to build
    parts: Vec<Part>,
    /// How many turns each program takes at each timing
    #[arg(long, default_value = "15")]
    rounds: NonZeroUsize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Part {
    /// That every program draws the same picture
    Pictures,
    /// Instructions for each sprite of both scenes
    Instructions,
    /// CPU time of immediate sprites, against the faster peer
    Cpu,
    /// A whole frame on Mesa's software rasteriser, against the faster peer
    Frame,
    /// CPU time, uploads and culling of retained sprites
    Retained,
    /// The CPU backend, against Mesa's software rasteriser
    Soft,
    /// CPU time of the second scene against macroquad, and its draw calls
    Crowd,
    /// CPU time of particles, and against macroquad-particles
    Particles,
    /// Draw calls and CPU time of lights with shadows
    Lights,
    /// Heap allocations in a steady frame
    Allocations,
    /// Time and memory for ten times the sprites
    Scaling,
    /// CPU time of both scenes, against Bevy; needs a Vulkan driver
    Bevy,
    /// Script time of both scenes in a browser, against PixiJS; needs Chromium and npm
    Pixi,
}

impl Part {
    const fn needs_peers(self) -> bool {
        !matches!(
            self,
            Self::Retained | Self::Lights | Self::Allocations | Self::Scaling | Self::Bevy | Self::Pixi
        )
    }
}

pub(crate) fn run(root: &Path, options: &Options) -> anyhow::Result<()> {
    let usual: Vec<_> = Part::value_variants()
        .iter()
        .copied()
        .filter(|part| !matches!(part, Part::Bevy | Part::Pixi))
        .collect();
    let chosen = if options.parts.is_empty() { &usual } else { &options.parts };
    if chosen.contains(&Part::Instructions) {
        setup::require("valgrind", "valgrind")?;
    }
    let runner = Runner::new(root, chosen)?;
    let (mut table, rounds) = (Table::default(), options.rounds.get());
    for part in chosen {
        eprintln!("{part:?}");
        let table = &mut table;
        match part {
            Part::Pictures => pictures::check(&runner, &pictures::USUAL),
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
            Part::Bevy => {
                pictures::check(&runner, &pictures::BEVY).and_then(|()| parts::bevy(&runner, rounds, table))
            }
            Part::Pixi => {
                pictures::check(&runner, &pictures::PIXI).and_then(|()| parts::pixi(&runner, rounds, table))
            }
        }?;
    }
    print!("{table}");
    ensure!(table.misses() == 0, "targets missed: {}", table.misses());
    Ok(())
}
