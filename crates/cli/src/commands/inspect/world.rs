//! Worlds. Positions are as Tiled shows them, with y down.

use std::io::{self, Write};

use serde::Serialize;
use sprigg::grid::WorldRect;
use sprigg::tilemap::World;

use super::annotations;
use super::text::{filled, section};
use crate::console::{count, some_of};
use crate::json::{self, Values};

/// The fields are the keys of the JSON.
#[derive(Serialize)]
pub(super) struct WorldDetails {
    format: &'static str,
    files: Vec<String>,
    bounds: [f32; 4],
    properties: Values,
    levels: Vec<LevelDetails>,
}

#[derive(Serialize)]
struct LevelDetails {
    name: String,
    /// Its id in a pack, or else its file.
    map: String,
    bounds: [f32; 4],
    depth: i32,
    neighbors: Vec<String>,
}

/// `shown` gives what to call a level's map.
pub(super) fn describe(
    world: &World,
    format: &'static str,
    files: Vec<String>,
    shown: impl Fn(&str) -> String,
) -> WorldDetails {
    let downward = |rect: WorldRect| [rect.min.x, 0.0 - rect.max.y, rect.size().x, rect.size().y];
    let levels = world.levels.iter().map(|level| LevelDetails {
        name: level.name.clone(),
        map: shown(&level.map),
        bounds: downward(level.bounds),
        depth: level.depth,
        neighbors: world.neighbors(level).map(|other| other.name.clone()).collect(),
    });
    WorldDetails {
        format,
        files,
        bounds: downward(world.bounds()),
        properties: json::values(&world.properties),
        levels: levels.collect(),
    }
}

fn place([x, y, width, height]: [f32; 4]) -> String {
    format!("{width} x {height} at {x}, {y}")
}

impl WorldDetails {
    pub(super) fn summary(&self) -> String {
        format!("{} in {}", count(self.levels.len(), "level"), place(self.bounds))
    }

    pub(super) fn facts(&self) -> [(&'static str, Option<String>); 3] {
        [
            ("format", self.files.first().map(|_| self.format.into())),
            ("files", filled(&some_of(&self.files))),
            ("properties", filled(&annotations::listed(&self.properties))),
        ]
    }

    pub(super) fn sections(&self, out: &mut dyn Write) -> io::Result<()> {
        let levels = self.levels.iter().map(|level| {
            let beside = filled(&some_of(&level.neighbors)).map(|names| format!("beside {names}"));
            [level.name.clone(), place(level.bounds), level.map.clone(), beside.unwrap_or_default()]
        });
        section(out, "levels", levels)
    }
}
