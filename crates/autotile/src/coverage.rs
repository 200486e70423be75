use std::collections::BTreeSet;

use crate::{Diagonals, Direction, Pattern, Rule, Signature, TerrainId, WangKind, WangRule};

/// Which of the patterns that a rule may meet have a tile. Made by [`Rule::coverage`].
///
/// Counting takes time in step with the rule's tiles, however many patterns there could be.
///
/// ```
/// use sprigg_autotile::{BitmaskRule, Direction::*, Neighborhood, Pattern, Rule};
/// use sprigg_grid::CellIndex;
///
/// let cases = [0, 1, 3].map(|mask| (mask, CellIndex(mask.into())));
/// let fence = Rule::from(BitmaskRule::new(Neighborhood::Four, [East, West], cases)?);
/// let coverage = fence.coverage();
/// assert_eq!((coverage.covered(), coverage.possible()), (3, 4));
/// assert!(coverage.missing().eq([Pattern::Bitmask(2)]));
/// # Ok::<(), sprigg_autotile::RuleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Coverage<'a> {
    rule: &'a Rule,
    patterns: Patterns<'a>,
}

#[derive(Clone, Debug)]
enum Patterns<'a> {
    Listed(BTreeSet<Pattern>),
    /// Any of these labels, which are sorted, in each slot.
    Combinations(&'a WangRule, Vec<TerrainId>),
}

impl Rule {
    /// Compares the rule's tiles with the patterns that it may meet.
    ///
    /// | Rule | Patterns |
    /// |---|---|
    /// | Bitmask | the masks that [`Diagonals::RequireCardinals`] lets through: 47 of a blob's 256 |
    /// | Wang mixed, with every tile a blob of one terrain on nothing | the blobs of each terrain |
    /// | Wang mixed, for two terrains whose tiles are all blobs of one on the other | those 47 blobs |
    /// | Any other Wang | every terrain in every slot; empty too, if a tile has it or there is one terrain |
    pub fn coverage(&self) -> Coverage<'_> {
        let patterns = match self {
            Self::Bitmask(rule) => Patterns::Listed(
                (0..=u8::MAX)
                    .map(|around| Pattern::Bitmask(rule.mask(around, Diagonals::RequireCardinals)))
                    .collect(),
            ),
            Self::Wang(rule) => {
                let has_empty =
                    |signature: &Signature| labels_of(rule, *signature).any(|id| id == TerrainId::EMPTY);
                let empty = rule.sorted_ids.len() < 2 || rule.variants.keys().any(has_empty);
                let labels =
                    empty.then_some(TerrainId::EMPTY).into_iter().chain(rule.sorted_ids.iter().copied());
                patterns_of(rule, labels.collect())
            }
        };
        Coverage { rule: self, patterns }
    }
}

impl Coverage<'_> {
    /// The same report for patterns made of these terrains alone. A set with many terrains is
    /// seldom meant to join them all, so ask about the pairs that meet on your maps. A bitmask
    /// rule has no terrains, and its report stays as it is.
    #[must_use]
    pub fn among(&self, terrains: impl IntoIterator<Item = TerrainId>) -> Self {
        let Rule::Wang(rule) = self.rule else { return self.clone() };
        let labels: BTreeSet<_> = terrains.into_iter().collect();
        Self { rule: self.rule, patterns: patterns_of(rule, labels.into_iter().collect()) }
    }

    /// How many patterns there are, up to `u128::MAX`.
    pub fn possible(&self) -> u128 {
        match &self.patterns {
            Patterns::Listed(patterns) => patterns.len() as u128,
            Patterns::Combinations(rule, labels) => {
                (labels.len() as u128).saturating_pow(slots(rule).count() as u32)
            }
        }
    }

    /// How many of them have a tile.
    pub fn covered(&self) -> u128 {
        let count = match &self.patterns {
            Patterns::Listed(patterns) => patterns.iter().filter(|&&pattern| self.has(pattern)).count(),
            Patterns::Combinations(rule, labels) => (rule.variants.keys())
                .filter(|&&signature| labels_of(rule, signature).all(|id| labels.binary_search(&id).is_ok()))
                .count(),
        };
        count as u128
    }

    /// Whether every pattern has a tile.
    pub fn is_complete(&self) -> bool {
        self.covered() == self.possible()
    }

    /// The patterns with no tile, in rising order. There may be billions: they are made as you
    /// take them.
    pub fn missing(&self) -> impl Iterator<Item = Pattern> {
        let (listed, combined) = match &self.patterns {
            Patterns::Listed(patterns) => (Some(patterns), None),
            Patterns::Combinations(rule, labels) => {
                (None, Some((0..self.possible()).map(|at| nth(rule, labels, at))))
            }
        };
        let all = listed.into_iter().flatten().copied().chain(combined.into_iter().flatten());
        all.filter(|&pattern| !self.has(pattern))
    }

    fn has(&self, pattern: Pattern) -> bool {
        match (self.rule, pattern) {
            (Rule::Wang(rule), Pattern::Wang(signature)) => rule.variants.contains_key(&signature),
            (Rule::Bitmask(rule), Pattern::Bitmask(mask)) => rule.index_of(mask).is_some(),
            _ => false,
        }
    }
}

fn patterns_of(rule: &WangRule, labels: Vec<TerrainId>) -> Patterns<'_> {
    let blobs =
        |terrain, ground| (0..=u8::MAX).map(move |around| Pattern::Wang(blob(terrain, ground, around)));
    if rule.kind() != WangKind::Mixed {
        return Patterns::Combinations(rule, labels);
    }
    let is_on_nothing = |&signature: &Signature| {
        is_blob(signature, signature.0.into_iter().max().unwrap_or_default(), TerrainId::EMPTY)
    };
    if labels.first() == Some(&TerrainId::EMPTY) && rule.variants.keys().all(is_on_nothing) {
        return Patterns::Listed(labels.into_iter().flat_map(|id| blobs(id, TerrainId::EMPTY)).collect());
    }
    if let [low, high] = labels[..] {
        let own =
            || rule.variants.keys().filter(|signature| signature.0.iter().all(|id| labels.contains(id)));
        for (terrain, ground) in [(low, high), (high, low)] {
            if terrain != TerrainId::EMPTY && own().all(|&signature| is_blob(signature, terrain, ground)) {
                return Patterns::Listed(blobs(terrain, ground).collect());
            }
        }
    }
    Patterns::Combinations(rule, labels)
}

fn is_blob(signature: Signature, terrain: TerrainId, ground: TerrainId) -> bool {
    let around = Direction::ALL.into_iter().filter(|&slot| signature[slot] == terrain);
    signature == blob(terrain, ground, around.map(Direction::bit).sum())
}

fn blob(terrain: TerrainId, ground: TerrainId, around: u8) -> Signature {
    let has = |slot: Direction| slot.needs(Diagonals::RequireCardinals) & !around == 0;
    Signature(Direction::ALL.map(|slot| if has(slot) { terrain } else { ground }))
}

fn nth(rule: &WangRule, labels: &[TerrainId], mut at: u128) -> Pattern {
    let mut signature = Signature::default();
    for slot in slots(rule).rev() {
        signature.0[slot as usize] = labels[(at % labels.len() as u128) as usize];
        at /= labels.len() as u128;
    }
    Pattern::Wang(signature)
}

fn slots(rule: &WangRule) -> impl DoubleEndedIterator<Item = Direction> {
    Direction::ALL.into_iter().filter(|&slot| rule.kind().uses(slot))
}

fn labels_of(rule: &WangRule, signature: Signature) -> impl Iterator<Item = TerrainId> {
    slots(rule).map(move |slot| signature[slot])
}
