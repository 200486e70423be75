//! All the lights of a view as numbers, from which one draw lights every pixel.
//!
//! The view is cut into tiles, each with a list of the lights that reach it. Each light has a list of edges for each of some
//! sectors around it, or for a directional one, strips along it. A list is its start and its length.

use std::array::from_fn;
use std::ops::Range;

use sprigg_grid::{WorldPoint, WorldRect, WorldVector};

use crate::beam::{Beam, Ray};
use crate::picture::Pixels;
use crate::{LightKind, Lighting, Occluder};

const TILES: usize = 16;
const SECTORS: usize = 16;
const STRIPS: usize = 64;
/// The ambient light and the tiles in a unit come first, and then the tiles.
const FIRST_TILE: usize = 2;
const BEAM: usize = size_of::<Beam>() / 16;

/// The numbers, and memory for making them.
#[derive(Debug, Default)]
pub struct Table {
    /// What was last filled in.
    pub numbers: Vec<[f32; 4]>,
    edges: Vec<[WorldVector; 2]>,
    /// Each with the bins that it goes in. They may wrap round.
    binned: Vec<([f32; 4], Range<usize>)>,
    tiled: Vec<([f32; 4], Range<usize>)>,
}

impl Table {
    /// Places will count from the bottom left of `view`. `share` gives where a picture's pixels are.
    pub fn fill(
        &mut self,
        lighting: &Lighting,
        occluder: &dyn Occluder,
        view: WorldRect,
        share: &mut dyn FnMut(&Pixels) -> f32,
    ) {
        let scale = <[f32; 2]>::from(view.size()).map(|side| TILES as f32 / side);
        self.tiled.clear();
        self.numbers.clear();
        self.numbers.resize(FIRST_TILE + TILES * TILES, [0.0; 4]);
        self.numbers[1] = [scale[0], scale[1], 0.0, 0.0];
        for lamp in &lighting.lamps {
            let (mut beam, kind) = (Beam::new(lamp, lighting.time, view.min), lamp.light.kind);
            if !beam.color.iter().sum::<f32>().is_normal() {
                continue;
            }
            if kind == LightKind::Ambient {
                (0..3).for_each(|n| self.numbers[0][n] += beam.color[n]);
                continue;
            }
            let eye = (kind != LightKind::Directional).then_some(lamp.position);
            let square = |eye| WorldRect::between(eye, eye).grown(beam.radius);
            let Some(lit) = eye.map_or(Some(view), |eye| square(eye).intersection(view)) else { continue };
            if !bytemuck::cast_slice::<_, f32>(&[beam]).iter().all(|it| it.is_finite()) {
                continue;
            }
            if beam.shadow > 0.0 {
                let source = eye.map_or(lit - WorldVector::from(beam.way) * beam.radius, |eye| {
                    WorldRect::between(eye, eye)
                });
                self.edges.clear();
                occluder.edges(lit.union(source).grown(beam.softness + 1.0), eye, &mut |edge| {
                    self.edges.push(edge.map(|end| end - view.min));
                });
                self.add_edges(&mut beam, view.size());
            }
            beam.picture = lamp.light.picture.as_ref().map_or(0.0, |picture| share(&picture.pixels));
            let [[left, bottom], [right, top]] =
                [lit.min, lit.max].map(|corner| tile_at(corner - view.min, scale));
            let entry = [self.numbers.len() as f32; 4];
            self.tiled.extend((bottom..=top).map(|row| (entry, row * TILES + left..row * TILES + right + 1)));
            self.numbers.extend_from_slice(bytemuck::cast_slice(&[beam]));
        }
        fill_lists(&mut self.numbers, FIRST_TILE, TILES * TILES, &self.tiled);
    }

    fn add_edges(&mut self, beam: &mut Beam, view: WorldVector) {
        self.edges.iter().for_each(|&edge| beam.keep_clear_of(edge));
        let across = |at: WorldVector| WorldVector::from(beam.way).cross(at);
        if beam.is_directional > 0.0 {
            let corners = WorldRect { min: WorldPoint::ZERO, max: WorldPoint::ZERO + view }
                .corners()
                .map(|it| across(it.to_vector()));
            let [low, high] = [f32::min, f32::max].map(|pick| corners.into_iter().fold(0.0, pick));
            beam.position = [low, STRIPS as f32 / (high - low)];
        }
        let bins = |edge: [WorldVector; 2]| {
            if beam.is_directional > 0.0 {
                let ([a, b], margin) =
                    (edge.map(|end| WorldVector::from(beam.way).cross(end)), beam.softness + 0.01);
                let [first, last] = [a.min(b) - margin, a.max(b) + margin].map(|it| strip(beam, it));
                return Some(first..last + 1);
            }
            let distance = Some(beam.distance_to(edge)).filter(|&it| it < beam.radius + beam.softness)?;
            let [from, to] = edge.map(|end| quarters(end - WorldVector::from(beam.position)));
            // A soft shadow spreads by the angle that the source takes up, as seen from the edge.
            let (turn, margin) = ((to - from + 6.0) % 4.0 - 2.0, 1.6 * beam.softness / distance + 1e-3);
            if margin > 1.5 || turn.abs() > 1.99 {
                return Some(0..SECTORS);
            }
            let [first, last] = [turn.min(0.0) - margin, turn.max(0.0) + margin]
                .map(|it| ((from + it + 4.0) * (SECTORS / 4) as f32) as usize);
            Some(first..(last + 1).min(first + SECTORS))
        };
        self.binned.clear();
        let facing = self.edges.iter().filter(|&&edge| beam.may_be_stopped_by(edge));
        self.binned.extend(facing.filter_map(|&[a, b]| Some(([a.x, a.y, b.x, b.y], bins([a, b])?))));
        if !self.binned.is_empty() {
            let (start, count) =
                (self.numbers.len(), if beam.is_directional > 0.0 { STRIPS } else { SECTORS });
            beam.bins = start as f32;
            self.numbers.resize(start + count, [0.0; 4]);
            fill_lists(&mut self.numbers, start, count, &self.binned);
        }
    }

    /// The light at a place, on a surface that faces this way. Pictures are in `shared`.
    pub fn shade(
        numbers: &[[f32; 4]],
        shared: &[[f32; 4]],
        place: WorldVector,
        normal: [f32; 3],
    ) -> [f32; 3] {
        let list = |at: usize| &numbers[numbers[at][0] as usize..][..numbers[at][1] as usize];
        let [column, row] = tile_at(place, [numbers[1][0], numbers[1][1]]);
        let (x, y) = (place.x as u32, place.y as u32);
        let pattern = ((8 * ((x ^ y) & 1) + 4 * (y & 1) + ((x ^ y) & 2) + (y >> 1 & 1)) as f32 - 7.5) / 16.0;
        list(FIRST_TILE + row * TILES + column).iter().fold(
            from_fn(|n| numbers[0][n]),
            |sum: [f32; 3], entry| {
                let beam: &Beam =
                    bytemuck::from_bytes(bytemuck::cast_slice(&numbers[entry[0] as usize..][..BEAM]));
                let hidden = |ray: &Ray| {
                    let bin = match (beam.bins as usize, beam.is_directional > 0.0) {
                        (0, _) => return 0,
                        (start, true) => start + strip(beam, WorldVector::from(beam.way).cross(place)),
                        (start, false) => {
                            start + (quarters(-ray.to_light()) * (SECTORS / 4) as f32) as usize % SECTORS
                        }
                    };
                    list(bin).iter().fold(0, |hidden, &[a, b, c, d]| {
                        hidden | ray.hidden_by([[a, b].into(), [c, d].into()], beam.softness)
                    })
                };
                let own = beam.at(place, normal, pattern, &shared[beam.picture as usize..], hidden);
                from_fn(|n| sum[n] + own[n])
            },
        )
    }
}

fn tile_at(place: WorldVector, scale: [f32; 2]) -> [usize; 2] {
    [place.x * scale[0], place.y * scale[1]].map(|it| (it as usize).min(TILES - 1))
}

fn strip(beam: &Beam, across: f32) -> usize {
    (((across - beam.position[0]) * beam.position[1]) as usize).min(STRIPS - 1)
}

/// Grows from 0 to 4 as a vector turns, and never faster than its angle in radians.
fn quarters(way: WorldVector) -> f32 {
    let share = way.x / (way.x.abs() + way.y.abs()).max(1e-20);
    if way.y >= 0.0 { 1.0 - share } else { 3.0 + share }
}

/// Adds `count` lists to the end, whose empty heads are at `first`.
fn fill_lists(numbers: &mut Vec<[f32; 4]>, first: usize, count: usize, entries: &[([f32; 4], Range<usize>)]) {
    let heads = |bins: &Range<usize>| bins.clone().map(|bin| first + (bin & (count - 1)));
    entries.iter().flat_map(|(_, bins)| heads(bins)).for_each(|head| numbers[head][1] += 1.0);
    let mut end = numbers.len();
    for head in &mut numbers[first..first + count] {
        (*head, end) = ([end as f32, 0.0, 0.0, 0.0], end + head[1] as usize);
    }
    numbers.resize(end, [0.0; 4]);
    for (entry, bins) in entries {
        for head in heads(bins) {
            let [start, length, ..] = numbers[head];
            (numbers[start as usize + length as usize], numbers[head][1]) = (*entry, length + 1.0);
        }
    }
}
