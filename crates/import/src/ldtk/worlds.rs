//! Where levels lie, and what they are called.

use std::collections::BTreeMap;
use std::rc::Rc;

use sprigg_grid::{WorldPoint, WorldRect};
use sprigg_tilemap::{Level, ObjectId, World};

use super::Project;
use super::levels::Opened;
use super::values::{choice, measure, name};
use crate::json::{Node, Object};
use crate::{FormatId, ImportedMap, ImportedWorld};

/// Between the levels of a linear layout, as the editor shows them.
const GAP: f32 = 48.0;

/// Where an entity is.
pub(super) struct Address {
    pub(super) world: Rc<str>,
    pub(super) level: Rc<str>,
    pub(super) object: ObjectId,
}

#[derive(Clone, Copy)]
enum Layout {
    Free,
    Row,
    Column,
}

/// How often each name has been asked for. Levels and worlds end up in ids, where no two can be alike.
#[derive(Default)]
struct Names(BTreeMap<String, u64>);

impl Names {
    fn of(&mut self, owner: &Object, unnamed: &str) -> Rc<str> {
        let mut name = owner.or("identifier", unnamed.into(), name).replace('#', "_");
        while let count @ 2.. = *self.0.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            name = format!("{name}-{count}");
        }
        name.into()
    }
}

impl Project<'_, '_> {
    pub(super) fn worlds(&mut self, root: &Object) -> Option<ImportedWorld> {
        let mut listed: Vec<_> = root.objects("worlds").collect();
        if listed.is_empty() {
            root.need("levels")?;
            listed.push(root.clone());
        }
        // Any field may refer to an entity of a later level, so all are opened before any is read.
        let (mut names, mut opened) = (Names::default(), Vec::new());
        for world in &listed {
            let levels =
                world.objects("levels").map(|it| Some((names.of(&it, "Level"), self.open_level(it)?)));
            // All of a world's are tried, so that one pass reports every file that is missing.
            opened.push(levels.collect::<Vec<_>>().into_iter().collect::<Option<Vec<_>>>()?);
        }
        let titles: Vec<_> = listed.iter().map(|world| names.of(world, "World")).collect();
        for (world, (level, it)) in
            titles.iter().zip(&opened).flat_map(|(title, all)| all.iter().map(move |it| (title, it)))
        {
            for (object, entity) in it.layers.iter().flat_map(|(_, entities)| entities) {
                let address = Address { world: world.clone(), level: level.clone(), object: *object };
                self.entities.extend(entity.get("iid").and_then(name).map(|iid| (iid, address)));
            }
        }
        let (mut worlds, mut maps) = (Vec::new(), Vec::new());
        for ((it, title), levels) in listed.iter().zip(&titles).zip(&opened) {
            let layouts = [
                ("Free", Layout::Free),
                ("GridVania", Layout::Free),
                ("LinearHorizontal", Layout::Row),
                ("LinearVertical", Layout::Column),
            ];
            let (layout, mut world) = (choice(it, "worldLayout", &layouts), World::default());
            for (name, level) in levels {
                let (map, slots) = (self.level(level), std::mem::take(&mut self.tilesets.slots));
                let Some(map) = map else { continue };
                world.levels.push(place(name, level, map.bounds(), layout, world.levels.last()));
                maps.push((name.to_string(), map, slots));
            }
            world.name = title.to_string();
            world.levels.sort_by_key(|level| level.depth);
            worlds.push(world);
        }
        let tilesets = self.tilesets.finish()?;
        let maps = maps.into_iter().map(|(name, map, slots)| {
            let tilesets: Vec<_> = slots.iter().map(|slot| tilesets[slot].clone()).collect();
            let files = [self.job.path.into()]
                .into_iter()
                .chain(tilesets.iter().flat_map(|it| it.files.clone()))
                .collect();
            (name, ImportedMap { format: FormatId("ldtk"), files, ..ImportedMap::new(map, tilesets) })
        });
        let mut worlds = worlds.into_iter();
        let mut first = ImportedWorld::new(worlds.next()?, maps.collect());
        first.world.classes = self.definitions.entities.values().map(|it| it.name.clone()).collect();
        Some(ImportedWorld {
            others: worlds.collect(),
            images: std::mem::take(&mut self.backgrounds),
            ..first
        })
    }
}

fn place(
    name: &str,
    Opened { listed, .. }: &Opened,
    bounds: WorldRect,
    layout: Layout,
    last: Option<&Level>,
) -> Level {
    let origin = match (layout, last) {
        (Layout::Free, _) => {
            WorldPoint::new(listed.or("worldX", 0.0, measure), 0.0 - listed.or("worldY", 0.0, measure))
        }
        (Layout::Row, Some(last)) => WorldPoint::new(last.bounds.max.x + GAP, 0.0),
        (Layout::Column, Some(last)) => WorldPoint::new(0.0, last.bounds.min.y - GAP),
        (_, None) => WorldPoint::ZERO,
    };
    let mut level = Level::new(name, name, origin, bounds);
    level.depth = listed.or("worldDepth", 0, Node::signed);
    level
}
