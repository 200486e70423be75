//! From an LDtk project to its worlds, with a [`Map`](sprigg_tilemap::Map) for each level.

mod definitions;
mod entities;
mod fields;
mod images;
mod layers;
mod levels;
mod rules;
mod tiles;
mod tilesets;
mod values;
mod worlds;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use sprigg_source::LimitExceeded;

use self::definitions::Definitions;
use self::values::Uid;
use crate::json::Node;
use crate::{Imported, ImportedImage, ImportedWorld, Job};

/// The reading of one project. A part that gives up reports why at a node, and returns `None`.
struct Project<'a, 'j> {
    job: &'j mut Job<'a>,
    /// The root of each file that has been opened, which collects its problems.
    roots: Vec<Node>,
    level_files: BTreeSet<String>,
    definitions: Rc<Definitions>,
    tilesets: tilesets::Tilesets,
    /// By layer and tileset.
    rules: BTreeMap<(Uid, Uid), Rc<rules::Rules>>,
    /// Where each entity is, by its iid.
    entities: BTreeMap<String, worlds::Address>,
    /// By path.
    backgrounds: BTreeMap<String, ImportedImage>,
    /// The path that each field names, with the field.
    named_files: Vec<(String, Node)>,
    spent: Spent,
}

/// What has been counted against the limits.
#[derive(Default)]
struct Spent {
    pixels: u64,
    /// Those of tilesets, and of grids whose values are not all written out.
    bare_cells: u64,
    map_cells: u64,
    /// What definitions have passed on to their many uses.
    copies: u64,
}

pub(crate) fn read(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    run(job, bytes, |project, world| {
        let named_files = project.named_files.iter().map(|(path, _)| path.clone()).collect();
        ImportedWorld { named_files, ..world }.into()
    })
}

/// What fields name; and what only the editor needs: the images of unused tilesets, and the sources of enums.
pub(crate) fn links(job: &mut Job<'_>, bytes: &[u8]) -> Option<Vec<String>> {
    run(job, bytes, |project, _| project.links())
}

fn run<T>(job: &mut Job<'_>, bytes: &[u8], finish: fn(&Project<'_, '_>, ImportedWorld) -> T) -> Option<T> {
    let text = job.text(bytes)?;
    let root = job.check(Node::root_of_cells(&text, job.limits))?;
    let (level_files, definitions, tilesets, rules, entities, backgrounds, named_files, spent) =
        Default::default();
    let roots = vec![root.clone()];
    let mut project = Project {
        job,
        roots,
        level_files,
        definitions,
        tilesets,
        rules,
        entities,
        backgrounds,
        named_files,
        spent,
    };
    let made = root.object().and_then(|root| {
        project.definitions = Definitions::read(&root)?.into();
        project.worlds(&root).map(|world| finish(&project, world))
    });
    for root in std::mem::take(&mut project.roots) {
        job.problems(root.take_problems());
    }
    made
}

impl Project<'_, '_> {
    fn copy(&mut self, at: &Node, values: usize) -> Option<()> {
        let (what, most) = ("values copied from definitions", self.job.limits.document_values);
        spend(at, &mut self.spent.copies, values as u64, (what, "document_values", most))
    }

    fn spend_bare_cells(&mut self, at: &Node, cells: u64) -> Option<()> {
        let limit = ("cells in tilesets and sparse grids", "total_cells", self.job.limits.total_cells);
        spend(at, &mut self.spent.bare_cells, cells, limit)
    }

    fn spend_map_cells(&mut self, at: &Node, cells: u64) -> Option<()> {
        spend(
            at,
            &mut self.spent.map_cells,
            cells,
            ("cells in a map", "map_cells", self.job.limits.map_cells),
        )
    }

    fn spend_pixels(&mut self, at: &Node, pixels: u64) -> Option<()> {
        let limit = ("pixels in all images", "total_pixels", self.job.limits.total_pixels);
        spend(at, &mut self.spent.pixels, pixels, limit)
    }
}

/// Only the first to pass a limit reports it.
fn spend(
    at: &Node,
    spent: &mut u64,
    more: u64,
    (what, name, most): (&'static str, &'static str, u64),
) -> Option<()> {
    *spent = Some(*spent).filter(|&spent| spent <= most)?.saturating_add(more);
    at.within(LimitExceeded::check(*spent, what, name, most))
}
