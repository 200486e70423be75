//! Particles that walls stop. They have no closed form, so they are stored, and moved eight at a time in fixed steps.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use sprigg_grid::{MapCell, Walls};
use wide::{f32x4, f32x8};

use crate::flight::Flight;
use crate::recipe::{coasting, origin};
use crate::{Emitter, Recipe};

pub(crate) const STEP: Duration = Duration::from_nanos(16_666_667);
const LANES: usize = 8;
/// So many blocks have a bit for each particle in one word.
const BATCH: usize = 8;
/// One step looks for a wall in no more cells than this, each way.
const FARTHEST: usize = 256;

/// The columns and the rows of some places.
#[inline]
fn cells_at<F>(walls: &Walls<F>, [x, y]: [f32x8; 2]) -> [wide::i32x8; 2] {
    let (origin, cell) = (walls.origin(), walls.cell_size());
    // Rounding to the nearest is one instruction everywhere, and rounding down is not.
    [
        ((x - origin.x) * cell.x.recip() - 0.5).fast_round_int(),
        ((origin.y - y) * cell.y.recip() - 0.5).fast_round_int(),
    ]
}

/// Whether the way from one cell to another is barred: along the row, and then along the column where that ends.
#[cold]
fn bars(
    walls: &Walls<impl Fn(MapCell) -> bool>,
    [column, row]: [i32; 2],
    [to_column, to_row]: [i32; 2],
) -> [bool; 2] {
    let between = |from: i32, to: i32, cell: &dyn Fn(i32) -> MapCell| {
        let (steps, way) =
            ((from.abs_diff(to) as usize).min(FARTHEST) as i32, if to > from { 1 } else { -1 });
        (1..=steps).any(|step| walls.is_solid(cell(from + step * way)))
    };
    let across = between(column, to_column, &|column| MapCell::new(column, row));
    let along = between(row, to_row, &|row| MapCell::new(if across { column } else { to_column }, row));
    // One that is born inside a wall may leave it.
    if (across || along) && walls.is_solid(MapCell::new(column, row)) { [false; 2] } else { [across, along] }
}

/// Each has x and y.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    before: [f32x8; 2],
    place: [f32x8; 2],
    velocity: [f32x8; 2],
}

/// The stored particles of one flight. Number n is in lane n % 8 of a block.
#[derive(Clone, Debug, Default)]
pub(crate) struct Swarm {
    blocks: VecDeque<Block>,
    /// How many blocks have died.
    first_block: u64,
    born: u64,
}

/// What one step needs.
pub(crate) struct Stepper<'a, F> {
    pub(crate) emitter: &'a Emitter,
    pub(crate) recipe: &'a Recipe,
    pub(crate) walls: &'a Walls<F>,
    /// Its ages count back from `now`.
    pub(crate) trail: &'a [[f32; 4]],
    pub(crate) now: Duration,
    pub(crate) life: Duration,
}

impl<F: Fn(MapCell) -> bool> Stepper<'_, F> {
    /// Takes a flight through the step that ends at `time`.
    pub(crate) fn step(&self, flight: &mut Flight, time: Duration) {
        // What shows is up to a step behind.
        let alive = flight.alive(time, self.life + STEP);
        let dead = (alive.start / LANES as u64).saturating_sub(flight.swarm.first_block);
        let swarm = &mut flight.swarm;
        swarm.blocks.drain(..swarm.blocks.len().min(dead as usize));
        swarm.first_block += dead;
        let whole = coasting(self.recipe.drag, STEP.as_secs_f32()).map(f32x8::splat);
        for blocks in <[_; 2]>::from(swarm.blocks.as_mut_slices()) {
            blocks.chunks_mut(BATCH).for_each(|batch| self.advance(batch, whole));
        }

        // Each newborn has only the rest of the step to move in.
        let first = swarm.born.max(alive.start);
        let wanted = alive.end.div_ceil(LANES as u64).saturating_sub(swarm.first_block);
        swarm.blocks.resize(swarm.blocks.len().max(wanted as usize), Block::default());
        swarm.born = swarm.born.max(alive.end);
        for block in (first / LANES as u64..alive.end.div_ceil(LANES as u64)).filter(|_| first < alive.end) {
            let numbers = first.max(block * LANES as u64)..alive.end.min((block + 1) * LANES as u64);
            self.bear(flight, numbers, time);
        }
    }

    fn bear(&self, flight: &mut Flight, numbers: Range<u64>, time: Duration) {
        let (mut young, mut factors, mut unlived) = (Block::default(), [f32x8::ZERO; 3], [0.0; LANES]);
        for number in numbers.clone() {
            let (lane, age) = (number as usize % LANES, flight.age(number, time).max(0.0) as f32);
            let [offset, velocity] = self.recipe.birth(flight.key.wrapping_add(number as u32));
            let place = origin(flight.trail(self.trail), flight.age(number, self.now) as f32) + offset;
            let values =
                [place.x, place.y, velocity.x, velocity.y].into_iter().chain(coasting(self.recipe.drag, age));
            young
                .place
                .iter_mut()
                .chain(&mut young.velocity)
                .chain(&mut factors)
                .zip(values)
                .for_each(|(all, own)| all.as_mut_array()[lane] = own);
            unlived[lane] = (STEP.as_secs_f32() - age).max(0.0);
        }
        let start = young.velocity;
        self.advance(std::slice::from_mut(&mut young), factors);
        young.before = [0, 1].map(|axis| young.before[axis] - start[axis] * f32x8::from(unlived));
        let block =
            &mut flight.swarm.blocks[(numbers.start / LANES as u64 - flight.swarm.first_block) as usize];
        let kept = block.before.iter_mut().chain(&mut block.place).chain(&mut block.velocity);
        for (kept, young) in kept.zip([young.before, young.place, young.velocity].as_flattened()) {
            let lanes = numbers.start as usize % LANES..(numbers.end - 1) as usize % LANES + 1;
            kept.as_mut_array()[lanes.clone()].copy_from_slice(&young.as_array()[lanes]);
        }
    }

    /// Which particles change cells is a matter of chance, so they are listed with no branch, and then visited.
    fn advance(&self, blocks: &mut [Block], [left, carried, fallen]: [f32x8; 3]) {
        let pulls = self.recipe.gravity.map(|gravity| [fallen * gravity, carried * gravity]);
        let (mut cells, mut crossing) = ([[[0; LANES]; 4]; BATCH], 0_u64);
        for (index, (block, cells)) in blocks.iter_mut().zip(&mut cells).enumerate() {
            block.before = block.place;
            for (axis, [fall, gain]) in pulls.into_iter().enumerate() {
                block.place[axis] += block.velocity[axis] * carried + fall;
                block.velocity[axis] = block.velocity[axis] * left + gain;
            }
            let (from, to) = (cells_at(self.walls, block.before), cells_at(self.walls, block.place));
            *cells = bytemuck::cast([from, to]);
            let stays = (from[0].simd_eq(to[0]) & from[1].simd_eq(to[1])).to_bitmask();
            crossing |= u64::from(!stays as u8) << (index * LANES);
        }
        while crossing != 0 {
            let at = crossing.trailing_zeros() as usize;
            let (index, lane) = (at / LANES % BATCH, at % LANES);
            crossing &= crossing - 1;
            let [column, row, to_column, to_row] = &cells[index];
            let (column, row, to_column, to_row) = (column[lane], row[lane], to_column[lane], to_row[lane]);
            let is_next = |from: i32, to: i32| to.wrapping_sub(from).wrapping_add(1) as u32 <= 2;
            let is_solid = |row| self.walls.is_solid(MapCell::new(to_column, row));
            if !is_next(column, to_column) || !is_next(row, to_row) || is_solid(row) || is_solid(to_row) {
                self.bounce(&mut blocks[index], lane, bars(self.walls, [column, row], [to_column, to_row]));
            }
        }
    }

    #[cold]
    fn bounce(&self, block: &mut Block, lane: usize, bars: [bool; 2]) {
        for axis in (0..2).filter(|&axis| bars[axis]) {
            block.place[axis].as_mut_array()[lane] = block.before[axis].as_array()[lane];
            block.velocity[axis].as_mut_array()[lane] *= -self.emitter.bounce;
            block.velocity[1 - axis].as_mut_array()[lane] *= 1.0 - self.emitter.friction;
        }
    }
}

impl Swarm {
    /// Empties it, and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.blocks.clear();
        (self.first_block, self.born) = (0, 0);
    }

    /// Gives `take` the place and the velocity of these, some at a time, a share of the way through the last step.
    #[inline]
    pub(crate) fn states(&self, numbers: Range<u64>, share: f32, mut take: impl FnMut(&[[f32; 4]])) {
        let offset = self.first_block * LANES as u64;
        let (start, end) =
            (numbers.start.saturating_sub(offset) as usize, numbers.end.saturating_sub(offset) as usize);
        for (first, block) in (0..end).step_by(LANES).zip(&self.blocks).skip(start / LANES) {
            // An array's `map` is not inlined here, and would double the cost.
            let between = |axis: usize| block.before[axis] + (block.place[axis] - block.before[axis]) * share;
            let [x, y, right, up]: [[f32x4; 2]; 4] =
                bytemuck::cast([between(0), between(1), block.velocity[0], block.velocity[1]]);
            let half = |half: usize| f32x4::transpose([x[half], y[half], right[half], up[half]]);
            let states: [[f32; 4]; LANES] = bytemuck::cast([half(0), half(1)]);
            if first >= start && first + LANES <= end {
                take(&states);
            } else {
                take(&states[start.saturating_sub(first)..LANES.min(end - first)]);
            }
        }
    }
}
