//! Simplifies outlines by steps that only ever add area, so that what was covered stays covered.

use super::plane::{Point, Ring, cross, doubled_area, edges, holds, lies_on, turn};

/// Rings on their way to having few corners.
pub(super) struct Shape {
    rings: Vec<Ring>,
    /// The best step at each corner of each ring, unless there is none or it was found blocked.
    steps: Vec<Vec<Option<Step>>>,
    /// The far corner of the image, which no point may pass.
    limit: Point,
    doubled_area: i64,
    triangles: i64,
}

#[derive(Clone, Copy)]
struct Step {
    /// Twice the area added.
    growth: i64,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    /// Drops a corner that points inwards.
    Bridge,
    /// Replaces this corner and the next with one beyond the edge between them.
    Extend(Point),
    /// Drops a hole that is down to a triangle.
    Fill,
}

impl Step {
    /// The area added for each triangle saved, with a bias against extending. On a slanted edge the
    /// two kinds cost the same, and extending would rebuild the staircase with ever larger steps.
    const fn price(self) -> i64 {
        match self.kind {
            Kind::Extend(_) => 2 * self.growth,
            kind => self.growth / kind.triangles_saved(),
        }
    }
}

impl Kind {
    const fn triangles_saved(self) -> i64 {
        if matches!(self, Self::Fill) { 5 } else { 1 }
    }
}

impl Shape {
    pub(super) fn new(rings: Vec<Ring>, limit: Point) -> Self {
        Self {
            steps: rings
                .iter()
                .map(|ring| (0..ring.len()).map(|at| plan(ring, at, limit)).collect())
                .collect(),
            doubled_area: rings.iter().map(|ring| doubled_area(ring)).sum(),
            triangles: rings.iter().map(|ring| ring.len() as i64 - 2 * doubled_area(ring).signum()).sum(),
            rings,
            limit,
        }
    }

    pub(super) fn rings(&self) -> &[Ring] {
        &self.rings
    }

    pub(super) const fn doubled_area(&self) -> i64 {
        self.doubled_area
    }

    /// How many it takes to fill the rings.
    pub(super) const fn triangles(&self) -> i64 {
        self.triangles
    }

    /// Takes the cheapest step. False if none is left.
    pub(super) fn simplify(&mut self) -> bool {
        while let Some((ring, at, step)) = self.cheapest() {
            if self.is_blocked(ring, at, step.kind) {
                self.steps[ring][at] = None;
            } else {
                self.take(ring, at, step);
                return true;
            }
        }
        false
    }

    fn cheapest(&self) -> Option<(usize, usize, Step)> {
        let (mut cheapest, mut least) = (None, i64::MAX);
        for (ring, steps) in self.steps.iter().enumerate() {
            for (at, step) in steps.iter().enumerate() {
                if let Some(step) = step
                    && step.price() < least
                {
                    (cheapest, least) = (Some((ring, at, *step)), step.price());
                }
            }
        }
        cheapest
    }

    /// Whether a step would swallow a corner, or make edges touch.
    fn is_blocked(&self, ring: usize, at: usize, kind: Kind) -> bool {
        let [a, b, c, d] = around(&self.rings[ring], at);
        let swallows = |triangle: [Point; 3]| {
            self.rings.iter().flatten().any(|&point| holds(triangle, point) && !triangle.contains(&point))
        };
        match kind {
            Kind::Bridge | Kind::Fill => swallows([a, b, c]),
            Kind::Extend(tip) => {
                [[a, tip, b], [b, tip, c], [c, tip, d]].into_iter().any(swallows)
                    || self
                        .rings
                        .iter()
                        .flat_map(|ring| edges(ring))
                        .any(|edge| lies_on(edge, tip) || cross(edge, [a, tip]) || cross(edge, [tip, d]))
            }
        }
    }

    fn take(&mut self, index: usize, at: usize, step: Step) {
        self.doubled_area += step.growth;
        self.triangles -= step.kind.triangles_saved();
        let (ring, steps) = (&mut self.rings[index], &mut self.steps[index]);
        match step.kind {
            Kind::Bridge => {}
            Kind::Extend(tip) => {
                let next = (at + 1) % ring.len();
                ring[next] = tip;
            }
            Kind::Fill => {
                self.rings.remove(index);
                self.steps.remove(index);
                return;
            }
        }
        ring.remove(at);
        steps.remove(at);
        for near in (0..4).map(|offset| (at + ring.len() - 2 + offset) % ring.len()) {
            steps[near] = plan(ring, near, self.limit);
        }
    }
}

/// The corner before `at`, that one, and the two after it.
fn around(ring: &[Point], at: usize) -> [Point; 4] {
    [0, 1, 2, 3].map(|offset| ring[(at + ring.len() - 1 + offset) % ring.len()])
}

fn plan(ring: &[Point], at: usize, limit: Point) -> Option<Step> {
    let corners @ [a, b, c, d] = around(ring, at);
    let bend = turn(a, b, c);
    if bend <= 0 {
        return Some(Step { growth: -bend, kind: if ring.len() == 3 { Kind::Fill } else { Kind::Bridge } });
    }
    (ring.len() > 3 && turn(b, c, d) > 0).then(|| extend(corners, limit))?
}

/// Finds a whole point near where the edges on either side of `b`–`c` would meet.
fn extend([a, b, c, d]: [Point; 4], limit: Point) -> Option<Step> {
    let [before, middle, after] =
        [[a, b], [b, c], [c, d]].map(|[from, to]| [to[0] - from[0], to[1] - from[1]]);
    let (reach, convergence) = (turn([0, 0], middle, after), turn([0, 0], before, after));
    if convergence <= 0 {
        return None;
    }
    let near = [0, 1].map(|axis| b[axis] + (before[axis] * reach).div_euclid(convergence));
    let mut best: Option<Step> = None;
    for y in (near[1] - 2).max(0)..=(near[1] + 3).min(limit[1]) {
        for tip in ((near[0] - 2).max(0)..=(near[0] + 3).min(limit[0])).map(|x| [x, y]) {
            let added = [turn(a, tip, b), turn(b, tip, c), turn(c, tip, d)];
            let growth = added[0] + added[1] + added[2];
            if added[0] >= 0 && added[1] > 0 && added[2] >= 0 && best.is_none_or(|best| growth < best.growth)
            {
                best = Some(Step { growth, kind: Kind::Extend(tip) });
            }
        }
    }
    best
}
