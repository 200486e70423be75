#![expect(clippy::inline_always, reason = "the loops must be compiled with their caller's vectors")]

use std::ops::{Add, Mul};

use crate::{Border, WangKind};

/// A signature as a number whose digits are its terrains' ranks, with 0 for empty. The narrower
/// the type, the more are worked out at once.
pub(super) trait Key: Copy + Default + Ord + Add<Output = Self> + Mul<Output = Self> {
    fn from_rank(rank: u32) -> Self;
}

impl Key for u16 {
    fn from_rank(rank: u32) -> Self {
        rank as Self
    }
}

impl Key for u64 {
    fn from_rank(rank: u32) -> Self {
        rank.into()
    }
}

/// Works out the key of each tile of a run from the ranks around it.
#[inline(always)]
pub(super) fn fill<K: Key>(keys: &mut [K], ranks: &[Vec<K>; 3], radix: K, kind: WangKind, border: Border) {
    // Ranks keep the order of ids, so a border picks the same terrain from either.
    match border {
        Border::Empty => {
            fill_with(keys, ranks, radix, kind, |one, other| if one == other { one } else { K::default() });
        }
        Border::Lowest => fill_with(keys, ranks, radix, kind, K::min),
        Border::Highest => fill_with(keys, ranks, radix, kind, K::max),
    }
}

#[inline(always)]
fn fill_with<K: Key>(
    keys: &mut [K],
    ranks: &[Vec<K>; 3],
    radix: K,
    kind: WangKind,
    meet: impl Fn(K, K) -> K,
) {
    let length = keys.len();
    let at = |row: usize, column: usize| &ranks[row][column..][..length];
    let four = |a: K, b: K, c: K, d: K| ((a * radix + b) * radix + c) * radix + d;
    if kind == WangKind::Corner {
        let (north_west, north_east, south_west, south_east) = (at(0, 0), at(0, 1), at(1, 0), at(1, 1));
        for x in 0..length {
            keys[x] = four(north_east[x], south_east[x], south_west[x], north_west[x]);
        }
        return;
    }
    let (own, up, right, down, left) = (at(1, 1), at(0, 1), at(1, 2), at(2, 1), at(1, 0));
    // Slot by slot, in loops simple enough for the compiler to work on many keys at once.
    keys.fill(K::default());
    if kind == WangKind::Edge {
        for side in [up, right, down, left] {
            for ((key, &own), &side) in keys.iter_mut().zip(own).zip(side) {
                *key = *key * radix + meet(own, side);
            }
        }
        return;
    }
    for (side, across, next) in
        [(up, at(0, 2), right), (right, at(2, 2), down), (down, at(2, 0), left), (left, at(0, 0), up)]
    {
        let around = side.iter().zip(across).zip(next);
        for ((key, &own), ((&side, &across), &next)) in keys.iter_mut().zip(own).zip(around) {
            let edge = meet(own, side);
            *key = (*key * radix + edge) * radix + meet(edge, meet(across, next));
        }
    }
}
