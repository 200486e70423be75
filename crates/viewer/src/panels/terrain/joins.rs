//! Which terrains a rule joins, and what it lacks for each pair.

use std::collections::{BTreeMap, BTreeSet};

use sprigg::autotile::{Coverage, Direction, Pattern, Rule, Signature, TerrainId, WangKind, WangRule};

/// A mixed rule can lack hundreds of patterns for one pair.
const MOST_SHOWN: usize = 48;
const MOST_RINGS: usize = 3;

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
        return vec![Join::new(vec![TerrainId::EMPTY, TerrainId(1)], &coverage)];
    };
    let pairs = pairs(wang);
    let is_alone = |id: &TerrainId| !pairs.keys().any(|pair| pair.contains(id));
    let alone = wang.terrains().iter().map(|terrain| terrain.id).filter(is_alone).map(|id| vec![id]);
    (pairs.keys().map(|pair| pair.to_vec()).chain(alone))
        .map(|terrains| Join::new(terrains.clone(), &coverage.among(terrains)))
        .collect()
}

impl Join {
    fn new(terrains: Vec<TerrainId>, coverage: &Coverage<'_>) -> Self {
        // Bare ground needs no tile.
        let is_needed = |pattern: &Pattern| *pattern != Pattern::Wang(Signature::default());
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
    let background = match good.first() {
        None => {
            return [TerrainId::EMPTY].into_iter().chain(wang.terrains().first().map(|it| it.id)).collect();
        }
        Some(&[first, _]) if rule.reads_corners() || first == TerrainId::EMPTY => first,
        Some(pair @ &[first, second]) if blob_terrain(rule, pair) == Some(second) => first,
        // Paths are usually listed before the ground that they cross.
        Some(&[_, second]) => second,
    };
    longest(&good, &[background])
}

/// Goes on from `chain` as far as the sample has room for.
fn longest(pairs: &[[TerrainId; 2]], chain: &[TerrainId]) -> Vec<TerrainId> {
    let mut best = chain.to_vec();
    let beside = pairs.iter().filter(|pair| chain.last().is_some_and(|last| pair.contains(last))).flatten();
    for &next in beside.filter(|id| !chain.contains(id)) {
        if best.len() > MOST_RINGS {
            break;
        }
        let longer = longest(pairs, &[chain, &[next]].concat());
        if longer.len() > best.len() {
            best = longer;
        }
    }
    best
}

/// The one of two terrains that a mixed rule draws as blobs on the other. Painted cells make only 47 of
/// such a pair's 256 patterns.
fn blob_terrain(rule: &Rule, terrains: &[TerrainId]) -> Option<TerrainId> {
    let Rule::Wang(rule) = rule else { return None };
    let signatures = rule.tiles().iter().map(|tile| tile.signature);
    let own = signatures.filter(|signature| signature.0.iter().all(|id| terrains.contains(id)));
    let mut terrains = terrains.iter().copied().filter(|&id| id != TerrainId::EMPTY);
    terrains.find(|&id| rule.kind() == WangKind::Mixed && own.clone().all(|signature| is_blob(signature, id)))
}

/// Whether each corner that has the terrain has it on both its edges too.
fn is_blob(Signature(slots): Signature, terrain: TerrainId) -> bool {
    let has = |slot: usize| slots[slot % 8] == terrain;
    [1, 3, 5, 7].into_iter().all(|corner| !has(corner) || has(corner - 1) && has(corner + 1))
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
