//! A layer's rules, for one tileset: its columns shape their stamps, and its opaque tiles close cells.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use sprigg_autotile::{
    CellTest, Checker, Noise, PatternGroup, PatternRule, PatternSet, StampTile, TerrainId,
};
use sprigg_grid::CellIndex;

use super::Project;
use super::definitions::LayerDefinition;
use super::tilesets::Sheet;
use super::values::{Uid, choice, fraction, name, names, refuse};
use crate::json::{Node, Object};

/// In a pattern, this asks for any value at all. Lesser numbers from 1000 up stand for groups.
const ANYTHING: u32 = 1_000_001;

pub(super) struct Rules {
    pub(super) set: Arc<PatternSet>,
    /// By the uid of each rule.
    pub(super) ranks: BTreeMap<u32, u32>,
}

/// What a rule's numbers refer to.
struct Setting<'a> {
    layer: &'a LayerDefinition,
    source: &'a LayerDefinition,
    sheet: &'a Sheet,
    side: u32,
}

impl Project<'_, '_> {
    /// `None` if the layer has no rules, too. Its cells are `side` pixels wide.
    pub(super) fn rules(&mut self, uid: Uid, sheet: &Sheet, side: u32) -> Option<Rc<Rules>> {
        if let Some(known) = self.rules.get(&(uid, sheet.uid)) {
            return Some(known.clone());
        }
        let definitions = self.definitions.clone();
        let layer = definitions.layers.get(&uid)?;
        let source = layer.source.and_then(|uid| definitions.layers.get(&uid)).unwrap_or(layer);
        let (node, setting) = (layer.rule_groups.as_ref()?, Setting { layer, source, sheet, side });
        // Parsing them again for each tileset is work that the file's size does not bound.
        self.copy(node, node.source().len() / 64)?;
        let groups: Option<Vec<_>> =
            node.array()?.iter().map(|it| self.group(&it.object()?, &setting)).collect();
        let set = PatternSet::new(groups?).map_or_else(|cause| refuse(node, cause.to_string()), Some)?;
        let ranks = set.rules().rev().map(|rule| rule.id).zip(0..).collect();
        let rules = Rc::new(Rules { set: set.with_quirks(definitions.quirks).into(), ranks });
        Some(self.rules.entry((uid, sheet.uid)).or_insert(rules).clone())
    }

    fn group(&mut self, it: &Object, setting: &Setting<'_>) -> Option<PatternGroup> {
        let is_active = |it: &Object| it.or("active", true, Node::boolean);
        let rules: Option<Vec<_>> =
            it.objects("rules").filter(is_active).map(|it| self.rule(&it, setting)).collect();
        let mut group = PatternGroup::new(it.or("name", String::new(), name), rules?);
        group.id = it.or("uid", 0, Node::unsigned);
        // A level that asks for a group gets it even if it is turned off.
        group.is_optional = !is_active(it) || it.or("isOptional", false, Node::boolean);
        if is_active(it) {
            group.biomes = names(it, "requiredBiomeValues");
            group.needs_all_biomes = it.or("biomeRequirementMode", 0, Node::unsigned) == 1;
        }
        Some(group)
    }

    fn rule(&mut self, it: &Object, setting: &Setting<'_>) -> Option<PatternRule> {
        let mut rule = PatternRule::new(it.need("uid")?.unsigned()?);
        let (stated, pattern) = (it.need("size")?, it.need("pattern")?);
        let side = stated.unsigned().filter(|side| side % 2 == 1 && *side <= 9);
        let side = side.or_else(|| stated.expected("1, 3, 5, 7 or 9"))? as i8;
        let entries = pattern.cells("a whole number", |it| it.json.parse::<i32>().ok())?;
        if entries.len() != (side * side) as usize {
            return refuse(
                pattern,
                format!("a pattern of size {side} needs {} numbers, not {}", side * side, entries.len()),
            );
        }
        rule.radius = side.unsigned_abs() / 2;
        for (at, entry) in (0..side * side).zip(entries).filter(|&(_, entry)| entry != 0) {
            let values = match entry.unsigned_abs() {
                ANYTHING => None,
                value @ ..1000 => Some(vec![TerrainId(value)]),
                group => {
                    Some(setting.source.value_groups.get(&Uid(group / 1000 - 1)).cloned().unwrap_or_default())
                }
            };
            self.copy(pattern, values.as_ref().map_or(0, Vec::len))?;
            let test = if entry > 0 {
                values.map_or(CellTest::Filled, CellTest::OneOf)
            } else {
                values.map_or(CellTest::Empty, CellTest::NoneOf)
            };
            rule.tests.push(([at % side - side / 2, at / side - side / 2], test));
        }
        let pair = |keys: [&str; 2]| keys.map(|key| it.or(key, 0, Node::signed));
        rule.outside = it.get("outOfBoundsValue").and_then(Node::unsigned).map(TerrainId);
        rule.flips = ["flipX", "flipY"].map(|key| it.or(key, false, Node::boolean));
        rule.modulo = ["xModulo", "yModulo"].map(|key| it.or(key, 1, Node::unsigned));
        rule.phase = pair(["xOffset", "yOffset"]);
        let checkers =
            [("None", Checker::None), ("Horizontal", Checker::Horizontal), ("Vertical", Checker::Vertical)];
        rule.checker = choice(it, "checker", &checkers);
        rule.chance = it.or("chance", 1.0, Node::number);
        rule.noise = it.or("perlinActive", false, Node::boolean).then(|| Noise {
            seed: it.or("perlinSeed", 0, Node::signed).cast_unsigned(),
            scale: it.or("perlinScale", 0.0, Node::number),
            octaves: it.or("perlinOctaves", 0.0, Node::number) as u8,
        });
        rule.stamps = stamps(it, setting);
        rule.offset = pair(["tileXOffset", "tileYOffset"]);
        rule.scatter =
            [pair(["tileRandomXMin", "tileRandomXMax"]), pair(["tileRandomYMin", "tileRandomYMax"])];
        rule.opacity = it.or("alpha", 1.0, fraction);
        rule.is_final = it.or("breakOnMatch", false, Node::boolean);
        Some(rule)
    }
}

fn stamps(it: &Object, Setting { layer, sheet, side, .. }: &Setting<'_>) -> Vec<Vec<StampTile>> {
    let ids = |items: &[Node]| {
        items.iter().filter(|it| !it.is_null()).filter_map(Node::unsigned).collect::<Vec<_>>()
    };
    let is_stamp = choice(it, "tileMode", &[("Single", false), ("Stamp", true)]);
    let lists: Vec<Vec<u32>> = match (it.get("tileRectsIds"), ids(&it.list("tileIds"))) {
        (Some(_), _) => {
            it.list("tileRectsIds").iter().filter_map(Node::array).map(|list| ids(&list)).collect()
        }
        (None, old) if is_stamp && !old.is_empty() => vec![old],
        (None, old) => old.into_iter().map(|id| vec![id]).collect(),
    };
    let (columns, pivot) =
        (sheet.grid.columns().max(1), ["pivotX", "pivotY"].map(|key| it.or(key, 0.0, Node::number)));
    let place = |id: u32| [id % columns, id / columns].map(f64::from);
    let stamp = |ids: Vec<u32>| {
        let [least, most] = [f64::min, f64::max]
            .map(|pick| [0, 1].map(|axis| ids.iter().map(|&id| place(id)[axis]).reduce(pick).unwrap_or(0.0)));
        let tile = |&id: &u32| {
            let cells =
                |n: usize| place(id)[n] - least[n] - pivot[n] * (most[n] - least[n]) + layer.tile_pivot[n];
            let offset =
                [0, 1].map(|axis| if is_stamp { (cells(axis) * f64::from(*side)) as i32 } else { 0 });
            StampTile { cell: CellIndex(id), offset, is_opaque: sheet.opaque.get(id as usize) == Some(&true) }
        };
        ids.iter().map(tile).collect()
    };
    lists.into_iter().map(stamp).collect()
}
