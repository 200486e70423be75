//! Worlds. Positions are as Tiled shows them, with y down.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use sprigg::grid::WorldRect;
use sprigg::tilemap::{Map, World};

use super::annotations;
use super::map::{self, EnumDetails, LayerDetails};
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
    enums: BTreeMap<String, EnumDetails>,
    levels: Vec<LevelDetails>,
}

#[derive(Serialize)]
struct LevelDetails {
    name: String,
    /// Which of a project's worlds it is in.
    world: String,
    /// Its id in a pack, or else its file.
    map: String,
    position: [f32; 2],
    size: [f32; 2],
    depth: i32,
    neighbors: Vec<String>,
    background: Option<String>,
    properties: Values,
    layers: Vec<LayerDetails>,
}

/// `others` are the other worlds of its project. `find` gives a level's map, and what to call that.
pub(super) fn describe<'a>(
    (world, others): (&World, &[World]),
    format: &'static str,
    files: Vec<String>,
    find: impl Fn(&str) -> Option<(&'a Map, String)>,
) -> WorldDetails {
    let downward = |rect: WorldRect| [rect.min.x, 0.0 - rect.max.y, rect.size().x, rect.size().y];
    let (mut levels, mut enums, mut last) = (Vec::new(), BTreeMap::new(), None);
    for (world, level) in
        [world].into_iter().chain(others).flat_map(|it| it.levels.iter().map(move |level| (it, level)))
    {
        let (Some((map, shown)), [x, y, width, height]) = (find(&level.map), downward(level.bounds)) else {
            continue;
        };
        if last.replace(&map.enums) != Some(&map.enums) {
            enums.extend(map::enums(map));
        }
        levels.push(LevelDetails {
            name: level.name.clone(),
            world: world.name.clone(),
            map: shown,
            position: [x, y],
            size: [width, height],
            depth: level.depth,
            neighbors: world.neighbors(level).map(|other| other.name.clone()).collect(),
            background: map.background.map(json::hex),
            properties: json::values(&map.properties),
            layers: map.layers.iter().map(map::layer).collect(),
        });
    }
    let (bounds, properties) = (downward(world.bounds()), json::values(&world.properties));
    WorldDetails { format, files, bounds, properties, enums, levels }
}

fn place([x, y, width, height]: [f32; 4]) -> String {
    format!("{width} x {height} at {x}, {y}")
}

impl WorldDetails {
    pub(super) fn summary(&self) -> String {
        let worlds = self.levels.chunk_by(|a, b| a.world == b.world).count();
        let room = if worlds > 1 { count(worlds, "world") } else { place(self.bounds) };
        format!("{} in {room}", count(self.levels.len(), "level"))
    }

    pub(super) fn facts(&self) -> [(&'static str, Option<String>); 4] {
        [
            ("format", self.files.first().map(|_| self.format.into())),
            ("files", filled(&some_of(&self.files))),
            ("enums", filled(&some_of(self.enums.keys()))),
            ("properties", filled(&annotations::listed(&self.properties))),
        ]
    }

    pub(super) fn sections(&self, out: &mut dyn Write) -> io::Result<()> {
        let levels = self.levels.iter().map(|level| {
            let beside = filled(&some_of(&level.neighbors)).map(|names| format!("beside {names}"));
            let ([x, y], [width, height]) = (level.position, level.size);
            // The levels of a project have no file of their own to name.
            let home = if self.files.first() == Some(&level.map) { &level.world } else { &level.map };
            let depth = (level.depth != 0).then(|| format!("depth {}", level.depth));
            let remarks: Vec<_> = depth.into_iter().chain(beside).collect();
            [level.name.clone(), place([x, y, width, height]), home.clone(), remarks.join("; ")]
        });
        section(out, "levels", levels)?;
        // Any other can be inspected by its own file or id.
        let mut held = self.levels.iter().filter(|level| self.files.first() == Some(&level.map));
        held.try_for_each(|it| {
            section(out, &format!("layers of {}", it.name), it.layers.iter().map(LayerDetails::row))
        })
    }
}
