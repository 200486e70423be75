//! Which terrains a rule joins, and what it lacks for each pair.

use std::collections::{BTreeMap, BTreeSet};

use sprigg::autotile::{Coverage, Direction, Pattern, Rule, Signature, TerrainId, WangRule};

/// A mixed rule can lack hundreds of patterns for one pair.
const MOST_SHOWN: usize = 48;

/// The patterns of two terrains that meet, or of one that meets no other.
#[derive(Debug, PartialEq)]
pub(super) struct Join {
    /// In rising order.
    pub(super) terrains: Vec<TerrainId>,
    pub(super) covered: usize,
    pub(super) possible: usize,
    /// The first few.
    pub(super) missing: Vec<Pattern>,
}

/// Few sets mean to join every terrain to every other, so only pairs that share a tile are counted.
pub(super) fn joins(rule: &Rule) -> Vec<Join> {
    let coverage = rule.coverage();
    let Rule::Wang(wang) = rule else {
        return vec![Join::new(rule, vec![TerrainId::EMPTY, TerrainId(1)], &coverage)];
    };
    let pairs = pairs(wang);
    let is_alone = |id: &TerrainId| !pairs.keys().any(|pair| pair.contains(id));
    let alone = wang.terrains().iter().map(|terrain| terrain.id).filter(is_alone).map(|id| vec![id]);
    (pairs.keys().map(|pair| pair.to_vec()).chain(alone))
        .map(|terrains| Join::new(rule, terrains.clone(), &coverage.among(terrains)))
        .collect()
}

impl Join {
    fn new(rule: &Rule, terrains: Vec<TerrainId>, coverage: &Coverage<'_>) -> Self {
        // Four empty corners are bare ground, which needs no tile. Elsewhere that pattern is a lone cell.
        let is_needed =
            |pattern: &Pattern| !rule.reads_corners() || *pattern != Pattern::Wang(Signature::default());
        let mut missing: Vec<_> = coverage.missing().filter(is_needed).collect();
        let covered = coverage.covered() as usize;
        let possible = covered + missing.len();
        missing.truncate(MOST_SHOWN);
        Self { terrains, covered, possible, missing }
    }
}

/// Terrains that can lie one inside the other, from the outside in. The first makes a good background.
pub(super) fn chain(rule: &Rule) -> Vec<TerrainId> {
    let Rule::Wang(wang) = rule else { return vec![TerrainId::EMPTY, TerrainId(1)] };
    let pairs = pairs(wang);
    let best = pairs.values().copied().max().unwrap_or(0);
    let good: Vec<_> =
        pairs.into_iter().filter(|&(_, tiles)| tiles * 2 > best).map(|(pair, _)| pair).collect();
    let mut chain = match good.first() {
        // Paths are listed before the ground that they cross.
        Some(&[path, ground]) if !rule.reads_corners() && path != TerrainId::EMPTY => vec![ground],
        Some(&[first, _]) => vec![first],
        None => {
            return [TerrainId::EMPTY].into_iter().chain(wang.terrains().first().map(|it| it.id)).collect();
        }
    };
    loop {
        let beside = good.iter().filter(|pair| pair.contains(&chain[chain.len() - 1])).flatten();
        let Some(next) = beside.copied().find(|id| !chain.contains(id)) else { return chain };
        chain.push(next);
    }
}

/// For each two terrains, how many patterns of just those have a tile.
fn pairs(rule: &WangRule) -> BTreeMap<[TerrainId; 2], usize> {
    let mut pairs = BTreeMap::new();
    for signature in rule.tiles().iter().map(|tile| tile.signature).collect::<BTreeSet<_>>() {
        let slots = Direction::ALL.into_iter().filter(|&slot| rule.kind().uses(slot));
        let terrains = Vec::from_iter(slots.map(|slot| signature[slot]).collect::<BTreeSet<_>>());
        if let Ok(pair) = <[_; 2]>::try_from(terrains) {
            *pairs.entry(pair).or_default() += 1;
        }
    }
    pairs
}
