use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use sprigg_grid::MapCell;

use super::bytes::ByteTable;
use super::keys::{self, Key};
use super::odds::Odds;
use super::{Rows, Scratch, UNDECIDED, Window};
use crate::selection::BLANK;
use crate::vectors::widely;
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
    /// The same as `dense` and `odds`, if codes fit a byte.
    bytes: Option<ByteTable>,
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
        let rows = keys.iter().zip(&groups).map(|(&key, group)| {
            (
                key as usize,
                odds[group.odds as usize].settled().map(|variant| Some(group.first_code as u8 + variant?)),
            )
        });
        let fits_bytes = count <= DENSE && rule.choices.len() < u8::MAX.into();
        Some(Self {
            bytes: fits_bytes.then(|| ByteTable::new(count, rows)).flatten(),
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
                ranks.resize(labels.len(), K::default());
                let pairs = ranks.iter_mut().zip(labels);
                let highest = widely(
                    #[inline(always)]
                    move || {
                        let mut highest = 0;
                        for (rank, label) in pairs {
                            (*rank, highest) = (K::from_rank(label.0), label.0.max(highest));
                        }
                        highest
                    },
                );
                if highest < self.radix {
                    return true;
                }
            }
            ranks.clear();
            let mut all = 0;
            ranks.extend(labels.iter().map(|&label| {
                let rank = self.ranks.get(label.0 as usize).copied().unwrap_or_else(|| rank(rule, label));
                all |= rank;
                K::from_rank(if rank == UNDECIDED { 0 } else { rank })
            }));
            all != UNDECIDED
        });
        keys.resize(rows.length, K::default());
        widely(
            #[inline(always)]
            || keys::fill(keys, &window.rows, K::from_rank(self.radix), rule.kind(), options.border),
        );
        declared
    }

    #[inline(never)]
    fn byte_for(&self, key: u16, draw: u64) -> Option<u8> {
        let group = self.dense[usize::from(key)];
        (group.first_code + self.odds[group.odds as usize].variant(draw)).try_into().ok()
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
    /// Says whether the run went straight into `direct`, with nothing undecided, and not into `codes`.
    pub(crate) fn select_run(
        &self,
        rows: &Rows<'_>,
        options: &SelectOptions,
        scratch: &mut Scratch,
        direct: Option<&mut [u8]>,
        codes: &mut [u32],
    ) -> bool {
        let corners = self.kind() == WangKind::Corner;
        let needs_center = corners && [options.outside, options.unknown].contains(&Fallback::Center);
        let table = self.table.0.get_or_init(|| WangTable::new(self).map(Arc::new));
        let Some(table) = table.as_deref().filter(|_| !needs_center || self.knows(options.center)) else {
            codes.fill(UNDECIDED);
            return false;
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
            if let (Some(quick), Some(bytes), true) = (&table.bytes, direct, declared)
                && quick
                    .fill(&scratch.short.1, (rows.first, options.seed), bytes, |key, draw| {
                        table.byte_for(key, draw)
                    })
                    .is_some()
            {
                self.blank_empty_cells(rows, options, bytes);
                return true;
            }
            let dense = &table.dense[..];
            let groups = scratch.short.1.iter().map(|&key| dense[usize::from(key)]);
            table.draw(groups, rows.first, options.seed, codes);
        }
        self.blank_empty_cells(rows, options, codes);
        if !declared {
            let (reach, length) = (if corners { 1 } else { 2 }, codes.len());
            let labels = rows.labels.iter().flat_map(|row| row.iter().enumerate());
            for (x, _) in labels.filter(|&(_, &label)| !self.knows(label)) {
                codes[x.saturating_sub(reach)..length.min(x + 1)].fill(UNDECIDED);
            }
        }
        false
    }

    fn blank_empty_cells<T: Copy + From<u8>>(
        &self,
        rows: &Rows<'_>,
        options: &SelectOptions,
        codes: &mut [T],
    ) {
        if self.kind().skips_empty_cells(options.border) {
            for (code, &own) in codes.iter_mut().zip(&rows.labels[1][1..]) {
                *code = if own == TerrainId::EMPTY { T::from(BLANK as u8) } else { *code };
            }
        }
    }
}
