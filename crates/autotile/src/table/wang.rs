use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use sprigg_grid::MapCell;

use super::keys::{self, Key};
use super::odds::Odds;
use super::{Rows, Scratch, UNDECIDED, Window};
use crate::selection::BLANK;
use crate::{Direction, Fallback, Seed, SelectOptions, TerrainId, WangKind, WangRule};

/// The most signatures that are indexed directly. Beyond it, the ones that exist are searched.
const DENSE: u64 = 1 << 16;

/// Built on first use, since most rules that are loaded never fill an area.
#[derive(Clone, Default)]
pub(crate) struct LazyWangTable(OnceLock<Option<Arc<WangTable>>>);

impl PartialEq for LazyWangTable {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for LazyWangTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// Finds a signature's variants by its [`Key`].
struct WangTable {
    radix: u32,
    /// The rank of each small id, or [`UNDECIDED`] if it is not declared.
    ranks: [u32; 256],
    /// By key. Empty if there would be too many.
    dense: Vec<Group>,
    /// In rising order, one for each of `groups`.
    keys: Vec<u64>,
    groups: Vec<Group>,
    /// Signatures whose variants are weighted alike share theirs. The first has one variant.
    odds: Vec<Odds>,
}

/// The variants of one signature.
#[derive(Clone, Copy)]
struct Group {
    first_code: u32,
    /// A place in the table's `odds`.
    odds: u32,
}

const MISSING: Group = Group { first_code: UNDECIDED, odds: 0 };

impl WangTable {
    /// `None` if a key would not fit 64 bits.
    fn new(rule: &WangRule) -> Option<Self> {
        let radix = rule.sorted_ids.len() as u64 + 1;
        let slots = || Direction::ALL.into_iter().filter(|&slot| rule.kind().uses(slot));
        let count = radix.checked_pow(slots().count() as u32)?;
        // Signatures are sorted by their slots in the same order, so the keys rise.
        let keys: Vec<_> = (rule.variants.keys())
            .map(|signature| {
                slots().fold(0, |key, slot| key * radix + u64::from(rank(rule, signature[slot])))
            })
            .collect();
        let (mut odds, mut places) = (vec![Odds::new(&[])], BTreeMap::from([(Vec::new(), 0)]));
        let groups: Vec<_> = (rule.variants.values())
            .map(|variants| {
                let place = places.entry(variants.steps().collect()).or_insert_with_key(|steps| {
                    odds.push(Odds::new(steps));
                    odds.len() as u32 - 1
                });
                Group { first_code: variants.first as u32 + 1, odds: *place }
            })
            .collect();
        let mut dense = Vec::new();
        if count <= DENSE {
            dense.resize(count as usize, MISSING);
            keys.iter().zip(&groups).for_each(|(&key, &group)| dense[key as usize] = group);
        }
        Some(Self {
            radix: radix as u32,
            ranks: std::array::from_fn(|id| rank(rule, TerrainId(id as u32))),
            dense,
            keys,
            groups,
            odds,
        })
    }

    /// Works out the keys of a run, and says whether all its terrain is declared.
    fn keys<K: Key>(
        &self,
        rule: &WangRule,
        rows: &Rows<'_>,
        options: &SelectOptions,
        (window, keys): &mut (Window<K>, Vec<K>),
    ) -> bool {
        let ids_are_ranks = rule.sorted_ids.last().is_none_or(|last| last.0 == self.radix - 1);
        let declared = window.advance(rows, |labels, ranks| {
            if ids_are_ranks {
                let mut strays = 0;
                ranks.extend(labels.iter().map(|label| {
                    strays |= u32::from(label.0 >= self.radix);
                    K::from_rank(label.0)
                }));
                if strays == 0 {
                    return true;
                }
                ranks.clear();
            }
            let mut all = 0;
            ranks.extend(labels.iter().map(|&label| {
                let rank = self.ranks.get(label.0 as usize).copied().unwrap_or_else(|| rank(rule, label));
                all |= rank;
                K::from_rank(if rank == UNDECIDED { 0 } else { rank })
            }));
            all != UNDECIDED
        });
        keys.resize(rows.length, K::default());
        keys::fill(keys, &window.rows, K::from_rank(self.radix), rule.kind(), options.border);
        declared
    }

    fn draw(&self, groups: impl Iterator<Item = Group>, first: MapCell, seed: Seed, codes: &mut [u32]) {
        // Only the low half of a seed's place follows the column, and it wraps without a carry.
        let (row_seed, mut column) = (seed.at(MapCell::new(0, first.row)), first.column as u32);
        let odds = &self.odds[..];
        for (code, group) in codes.iter_mut().zip(groups) {
            let draw = Seed(row_seed.0.wrapping_add(column.into())).draw();
            *code = group.first_code + odds[group.odds as usize].variant(draw);
            column = column.wrapping_add(1);
        }
    }
}

fn rank(rule: &WangRule, terrain: TerrainId) -> u32 {
    match rule.sorted_ids.binary_search(&terrain) {
        Ok(at) => at as u32 + 1,
        Err(_) if terrain == TerrainId::EMPTY => 0,
        Err(_) => UNDECIDED,
    }
}

impl WangRule {
    pub(crate) fn select_run(
        &self,
        rows: &Rows<'_>,
        options: &SelectOptions,
        scratch: &mut Scratch,
        codes: &mut [u32],
    ) {
        let (kind, corners) = (self.kind(), self.kind() == WangKind::Corner);
        let needs_center = corners && [options.outside, options.unknown].contains(&Fallback::Center);
        let table = self.table.0.get_or_init(|| WangTable::new(self).map(Arc::new));
        let Some(table) = table.as_deref().filter(|_| !needs_center || self.knows(options.center)) else {
            return codes.fill(UNDECIDED);
        };
        let declared;
        if table.dense.is_empty() {
            declared = table.keys(self, rows, options, &mut scratch.long);
            let groups = scratch
                .long
                .1
                .iter()
                .map(|key| table.keys.binary_search(key).map_or(MISSING, |at| table.groups[at]));
            table.draw(groups, rows.first, options.seed, codes);
        } else {
            declared = table.keys(self, rows, options, &mut scratch.short);
            let dense = &table.dense[..];
            let groups = scratch.short.1.iter().map(|&key| dense[usize::from(key)]);
            table.draw(groups, rows.first, options.seed, codes);
        }
        if kind.skips_empty_cells(options.border) {
            for (code, &own) in codes.iter_mut().zip(&rows.labels[1][1..]) {
                *code = if own == TerrainId::EMPTY { BLANK } else { *code };
            }
        }
        if !declared {
            let (reach, length) = (if corners { 1 } else { 2 }, codes.len());
            let labels = rows.labels.iter().flat_map(|row| row.iter().enumerate());
            for (x, _) in labels.filter(|&(_, &label)| !self.knows(label)) {
                codes[x.saturating_sub(reach)..length.min(x + 1)].fill(UNDECIDED);
            }
        }
    }
}
