//! A tileset's rules, and the patterns that they have no tile for.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;
use sprigg::autotile::{Coverage, Direction, Pattern, Rule, TerrainId, WangRule};

use super::text::section;
use crate::console::count;

/// A rule of many terrains can lack billions of patterns, and join thousands of pairs.
const MOST_LISTED: usize = 256;
const MOST_SHOWN: usize = 4;

#[derive(Serialize)]
pub(super) struct RuleDetails {
    name: String,
    #[serde(rename = "type")]
    kind: &'static str,
    terrains: Vec<Terrain>,
    /// Those that may be chosen. Each flipped variant counts.
    tiles: usize,
    /// In a Tiled file, even those whose probability is 0.
    pub(super) labeled_tiles: Option<usize>,
    coverage: Gaps,
    /// The same for each two terrains that share a tile, where there are more than two.
    pairs: Vec<Pair>,
    description: Option<String>,
    #[serde(skip)]
    slots: Vec<Direction>,
}

#[derive(Serialize)]
struct Terrain {
    id: u32,
    name: String,
}

#[derive(Serialize)]
struct Pair {
    terrains: [u32; 2],
    #[serde(flatten)]
    coverage: Gaps,
}

#[derive(Serialize)]
struct Gaps {
    possible: u64,
    covered: u64,
    /// Only the first of them.
    missing: Vec<Missing>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Missing {
    Wang([u32; 8]),
    Mask(u8),
}

pub(super) fn describe(name: &str, rule: &Rule, description: Option<String>) -> RuleDetails {
    let wang = if let Rule::Wang(wang) = rule { Some(wang) } else { None };
    let coverage = rule.coverage();
    let pair =
        |[a, b]: [TerrainId; 2]| Pair { terrains: [a.0, b.0], coverage: gaps(&coverage.among([a, b])) };
    let terrains = wang.into_iter().flat_map(WangRule::terrains);
    RuleDetails {
        name: name.into(),
        kind: rule.type_name(),
        terrains: terrains.map(|it| Terrain { id: it.id.0, name: it.name.clone() }).collect(),
        tiles: rule.cells().count(),
        labeled_tiles: None,
        coverage: gaps(&coverage),
        pairs: wang.into_iter().flat_map(joined).take(MOST_LISTED).map(pair).collect(),
        description,
        slots: wang.into_iter().flat_map(slots).collect(),
    }
}

fn slots(rule: &WangRule) -> impl Iterator<Item = Direction> {
    Direction::ALL.into_iter().filter(|&slot| rule.kind().uses(slot))
}

fn joined(rule: &WangRule) -> BTreeSet<[TerrainId; 2]> {
    let (mut all, mut pairs) = (BTreeSet::<TerrainId>::new(), BTreeSet::new());
    for tile in rule.tiles() {
        let labels: BTreeSet<_> = slots(rule).map(|slot| tile.signature[slot]).collect();
        all.extend(&labels);
        pairs.extend(<[TerrainId; 2]>::try_from(Vec::from_iter(labels)));
    }
    if all.len() > 2 { pairs } else { BTreeSet::new() }
}

fn gaps(coverage: &Coverage<'_>) -> Gaps {
    let [possible, covered] =
        [coverage.possible(), coverage.covered()].map(|it| it.try_into().unwrap_or(u64::MAX));
    let missing = coverage.missing().take(MOST_LISTED).filter_map(|pattern| match pattern {
        Pattern::Wang(signature) => Some(Missing::Wang(signature.0.map(|terrain| terrain.0))),
        Pattern::Bitmask(mask) => Some(Missing::Mask(mask)),
        _ => None,
    });
    Gaps { possible, covered, missing: missing.collect() }
}

pub(super) fn sections(out: &mut dyn Write, rules: &[RuleDetails]) -> io::Result<()> {
    let rows = rules.iter().map(|rule| {
        let terrains: Vec<_> = rule.terrains.iter().map(|it| format!("{} = {}", it.id, it.name)).collect();
        let description = rule.description.clone().unwrap_or_default();
        [rule.name.clone(), rule.kind.into(), count(rule.tiles, "tile"), terrains.join(", "), description]
    });
    section(out, "rules", rows)?;
    for rule in rules {
        let whole = if rule.terrains.is_empty() { "all masks" } else { "all terrains" };
        let mut rows = vec![rule.row(whole.into(), &rule.coverage)];
        rows.extend(rule.pairs.iter().map(|pair| {
            rule.row(pair.terrains.map(|id| rule.terrain_name(id)).join(" with "), &pair.coverage)
        }));
        let order: Vec<_> = rule.slots.iter().map(|&slot| initials(slot)).collect();
        let order = if order.is_empty() { String::new() } else { format!(", as ({})", order.join(" ")) };
        section(out, &format!("coverage of {}{order}", rule.name), rows.into_iter())?;
    }
    Ok(())
}

fn initials(slot: Direction) -> &'static str {
    ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][slot as usize]
}

impl RuleDetails {
    pub(super) fn name(&self) -> &str {
        &self.name
    }

    fn terrain_name(&self, id: u32) -> &str {
        self.terrains.iter().find(|terrain| terrain.id == id).map_or("nothing", |terrain| &terrain.name)
    }

    fn row(&self, subject: String, gaps: &Gaps) -> [String; 3] {
        let shown = gaps.missing.iter().take(MOST_SHOWN).map(|pattern| match pattern {
            Missing::Mask(mask) => mask.to_string(),
            Missing::Wang(ids) => {
                let used: Vec<_> = self.slots.iter().map(|&slot| ids[slot as usize].to_string()).collect();
                format!("({})", used.join(" "))
            }
        });
        let shown: Vec<_> = shown.collect();
        let verdict = match (gaps.possible - gaps.covered).saturating_sub(shown.len() as u64) {
            0 if shown.is_empty() => "complete".into(),
            0 => format!("lacks {}", shown.join(", ")),
            rest => format!("lacks {} and {rest} more", shown.join(", ")),
        };
        [subject, format!("{} of {} patterns", gaps.covered, gaps.possible), verdict]
    }
}
