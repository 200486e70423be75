//! A stable sort that takes linear time and keeps its memory. It tries the last frame's order, and then dealing the draws into
//! thin bands of y. Either is usually so nearly right that it can be mended. If not, a radix sort takes over.

use super::SortOrder;
use super::sort::SortKey;

const DIGIT_BITS: usize = 11;
const BUCKETS: usize = 1 << DIGIT_BITS;

/// Below this, comparing is quicker than going through the buckets.
const FEW: usize = 384;
/// The order is remembered for so many of a frame's scopes, of those with at least [`WORTH_REMEMBERING`] draws.
const REMEMBERED: usize = 4;
const WORTH_REMEMBERING: usize = 32;

/// A rank and then the number of a draw, so that no two tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(u64);

impl Ranked {
    const fn new(rank: u32, draw: usize) -> Self {
        Self((rank as u64) << 32 | draw as u64)
    }

    pub(super) const fn draw(self) -> usize {
        self.0 as u32 as usize
    }

    const fn digit(self, shift: u32) -> usize {
        (self.0 >> (32 + shift)) as usize % BUCKETS
    }
}

#[derive(Debug, Default)]
pub(super) struct Ranking {
    /// For each draw of the scope, a number that rises as its y falls.
    depths: Vec<u32>,
    /// The draws that are not on layer 0.
    layered: Vec<(usize, i32)>,
    /// A number for each draw, and then one for each band.
    numbers: [Vec<u32>; 2],
    /// The orders by y that are remembered, and then one for all other scopes.
    by_depth: [Vec<Ranked>; REMEMBERED + 1],
    /// How many of those this frame has used.
    used: usize,
    by_layer: Vec<Ranked>,
    spare: Vec<Ranked>,
}

#[inline]
fn depth(y: f32) -> u32 {
    // Adding zero makes -0 tie with 0.
    flipped((y + 0.0).to_bits())
}

/// Between the bits of a y and its depth, either way.
#[inline]
const fn flipped(bits: u32) -> u32 {
    bits ^ (!bits.cast_signed() >> 31).cast_unsigned() >> 1
}

impl Ranking {
    pub(super) const fn begin_frame(&mut self) {
        self.used = 0;
    }

    pub(super) fn begin_scope(&mut self) {
        self.depths.clear();
        self.layered.clear();
    }

    /// Adds draws on layer 0, and gives the number of the first.
    pub(super) fn extend(&mut self, ys: impl Iterator<Item = f32>) -> usize {
        let first = self.depths.len();
        self.depths.extend(ys.map(depth));
        first
    }

    pub(super) fn set(&mut self, draw: usize, key: SortKey) {
        self.depths[draw] = depth(key.y);
        self.layered.extend((key.layer != 0).then_some((draw, key.layer)));
    }

    /// The draws from back to front. Ties stay in order.
    pub(super) fn sort(&mut self, order: SortOrder) -> &[Ranked] {
        let Self { depths, layered, numbers, by_depth, used, by_layer, spare } = self;
        let is_remembered = order == SortOrder::Y && depths.len() >= WORTH_REMEMBERING && *used < REMEMBERED;
        let sorted =
            &mut by_depth[if is_remembered { std::mem::replace(used, *used + 1) } else { REMEMBERED }];
        if order == SortOrder::Layer {
            depths.fill(0);
        }
        // Whichever way this frame goes, the next may need these.
        spare.reserve(depths.len().saturating_sub(spare.len()));
        for numbers in &mut *numbers {
            numbers.reserve(depths.len().saturating_sub(numbers.len()));
        }
        let is_sorted = order == SortOrder::Y
            && (is_remembered && try_last_order(depths, sorted) || try_bands(depths, sorted, numbers));
        if !is_sorted {
            sort(depths, sorted, spare);
        }
        if layered.is_empty() {
            return sorted;
        }
        // Counted from the lowest, nearby layers differ in one digit, even either side of zero.
        let lowest = layered.iter().fold(0, |lowest, &(_, layer)| layer.min(lowest));
        let layers = &mut numbers[0];
        layers.clear();
        layers.resize(depths.len(), lowest.unsigned_abs());
        for &(draw, layer) in &*layered {
            layers[draw] = layer.abs_diff(lowest);
        }
        depths.clear();
        depths.extend(sorted.iter().map(|entry| layers[entry.draw()]));
        sort(depths, by_layer, spare);
        for entry in &mut *by_layer {
            *entry = sorted[entry.draw()];
        }
        by_layer
    }
}

fn try_last_order(depths: &[u32], sorted: &mut Vec<Ranked>) -> bool {
    if sorted.len().abs_diff(depths.len()) > WORTH_REMEMBERING {
        return false;
    }
    if sorted.len() > depths.len() {
        sorted.retain(|entry| entry.draw() < depths.len());
    }
    sorted.extend((sorted.len()..depths.len()).map(|draw| Ranked::new(0, draw)));
    mend(sorted, |entry| *entry = Ranked::new(depths[entry.draw()], entry.draw()))
}

#[inline(never)]
fn try_bands(depths: &[u32], sorted: &mut Vec<Ranked>, [bands, next]: &mut [Vec<u32>; 2]) -> bool {
    const SAMPLES: usize = 64;
    /// Adding this leaves a whole number in the low bits.
    const ROUNDER: f32 = (1 << 23) as f32;
    if depths.len() < FEW {
        return false;
    }
    // The span is judged from a sample without its extremes, so that a stray draw cannot crowd the rest into one band.
    let mut sample: [u32; SAMPLES] = std::array::from_fn(|n| depths[n * (depths.len() / SAMPLES)]);
    sample.sort_unstable();
    let [top, bottom] = [1, SAMPLES - 2].map(|n| f32::from_bits(flipped(sample[n])));
    let last = (depths.len() / 6).next_power_of_two().min(1 << 22) - 1;
    let (top, scale) = (top + (top - bottom) / 8.0, last as f32 / ((top - bottom) * 1.25));
    bands.clear();
    let lowest = last as f32;
    bands.extend(depths.iter().map(move |&depth| {
        let band = (top - f32::from_bits(flipped(depth))) * scale;
        let band = if band > 0.0 { band } else { 0.0 };
        (if band < lowest { band } else { lowest } + ROUNDER).to_bits()
    }));
    next.clear();
    next.resize(last + 1, 0);
    sorted.resize(depths.len(), Ranked::default());
    deal(depths, bands, next, sorted);
    // Where each band has one y, as on a grid, it is right already. In nines, the check is unrolled.
    let is_sorted = |nine: &[Ranked]| nine.first_chunk::<9>().is_some_and(|nine| nine.is_sorted());
    (sorted.windows(9).step_by(8).all(is_sorted) && is_sorted(&sorted[sorted.len() - 9..]))
        || mend(sorted, |_| {})
}

/// `next` has a zero for each band, and a power of two of them.
#[inline(never)]
fn deal(depths: &[u32], bands: &[u32], next: &mut [u32], to: &mut [Ranked]) {
    let Some(last) = next.len().checked_sub(1) else { return };
    for &band in bands {
        next[band as usize & last] += 1;
    }
    counts_to_starts(next);
    for (draw, (&band, &depth)) in bands.iter().zip(depths).enumerate() {
        let place = &mut next[band as usize & last];
        to[*place as usize] = Ranked::new(depth, draw);
        *place += 1;
    }
}

/// Brings each entry up to date, and moves it back to its place. It gives up as soon as sorting afresh looks quicker.
fn mend(sorted: &mut [Ranked], refresh: impl Fn(&mut Ranked)) -> bool {
    const MOVES_EACH: usize = 3;
    let (mut next, mut highest, mut moves) = (0, Ranked::default(), 0);
    loop {
        let mut is_out_of_place = |entry: &mut Ranked| {
            refresh(entry);
            std::mem::replace(&mut highest, *entry) > *entry
        };
        let Some(skipped) = sorted[next..].iter_mut().position(&mut is_out_of_place) else { return true };
        next += skipped;
        let (entry, mut at) = (sorted[next], next);
        while at > 0 && sorted[at - 1] > entry {
            (sorted[at], at) = (sorted[at - 1], at - 1);
        }
        sorted[at] = entry;
        (highest, moves, next) = (sorted[next], moves + next - at, next + 1);
        if moves > MOVES_EACH * next + FEW {
            return false;
        }
    }
}

/// A radix sort from the lowest digit up, which skips any digit that all ranks share.
fn sort(ranks: &[u32], sorted: &mut Vec<Ranked>, spare: &mut Vec<Ranked>) {
    sorted.clear();
    sorted.extend(ranks.iter().enumerate().map(|(draw, &rank)| Ranked::new(rank, draw)));
    if ranks.len() < FEW {
        return sorted.sort_unstable();
    }
    let differences = ranks.iter().fold(0, |differences, rank| differences | (rank ^ ranks[0]));
    spare.resize(ranks.len(), Ranked::default());
    for shift in (0..u32::BITS)
        .step_by(DIGIT_BITS)
        .filter(|shift| !((differences >> shift) as usize).is_multiple_of(BUCKETS))
    {
        let mut next = [0; BUCKETS];
        for entry in &*sorted {
            next[entry.digit(shift)] += 1;
        }
        counts_to_starts(&mut next);
        for &entry in &*sorted {
            let place = &mut next[entry.digit(shift)];
            spare[*place as usize] = entry;
            *place += 1;
        }
        sorted.copy_from_slice(spare);
    }
}

fn counts_to_starts(counts: &mut [u32]) {
    counts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
}
