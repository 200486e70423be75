use sprigg_grid::{WorldPoint, WorldRect, WorldVector};

use crate::beam::TOUCHING;

/// A straight piece of an outline, with what is solid on its left.
pub type Edge = [WorldPoint; 2];

/// Whatever stops light. It is itself lit, and darkens what lies behind it.
///
/// [`Walls`](sprigg_grid::Walls), [`Outlines`](crate::Outlines) and a [`Map`](sprigg_tilemap::Map) are occluders. So are `()`
/// for nothing, and a pair or a slice of others.
pub trait Occluder {
    /// Gives `add` every edge that may cross `near`, and perhaps more. A shape may leave itself out if `eye` is inside it.
    fn edges(&self, near: WorldRect, eye: Option<WorldPoint>, add: &mut dyn FnMut(Edge));

    /// Whether a light at one point would reach another, however far that is. A point inside a wall is seen, unless the
    /// way to it has come out of something first.
    fn sees(&self, from: WorldPoint, to: WorldPoint) -> bool {
        // Piece by piece, so that a long slanting line does not search a whole square.
        let pieces = (from.distance(to) / 128.0).ceil().clamp(1.0, 65_536.0) as u32;
        let (at, way) = (|piece: u32| from.lerp(to, piece as f32 / pieces as f32), to - from);
        (0..pieces).all(|piece| {
            let mut is_clear = true;
            self.edges(WorldRect::between(at(piece), at(piece + 1)).grown(1.0), Some(from), &mut |[a, b]| {
                let (leaves, is_between) = (
                    (b - a).cross(from - a) > 2.0 * TOUCHING * a.distance(b) && (b - a).cross(to - a) < 0.0,
                    way.cross(a - from) <= 0.0 && way.cross(b - from) >= 0.0,
                );
                is_clear &= !(leaves && is_between);
            });
            is_clear
        })
    }
}

/// An occluder somewhere else, as a level's map is in its world.
#[derive(Clone, Copy, Debug)]
pub struct Moved<T>(pub T, pub WorldVector);

impl<T: Occluder> Occluder for Moved<T> {
    fn edges(&self, near: WorldRect, eye: Option<WorldPoint>, add: &mut dyn FnMut(Edge)) {
        self.0
            .edges(near - self.1, eye.map(|eye| eye - self.1), &mut |edge| add(edge.map(|end| end + self.1)));
    }
}

impl Occluder for () {
    fn edges(&self, _: WorldRect, _: Option<WorldPoint>, _: &mut dyn FnMut(Edge)) {}
}

impl<T: Occluder + ?Sized> Occluder for &T {
    fn edges(&self, near: WorldRect, eye: Option<WorldPoint>, add: &mut dyn FnMut(Edge)) {
        (**self).edges(near, eye, add);
    }
}

impl<A: Occluder, B: Occluder> Occluder for (A, B) {
    fn edges(&self, near: WorldRect, eye: Option<WorldPoint>, add: &mut dyn FnMut(Edge)) {
        self.0.edges(near, eye, add);
        self.1.edges(near, eye, add);
    }
}

impl<T: Occluder> Occluder for [T] {
    fn edges(&self, near: WorldRect, eye: Option<WorldPoint>, add: &mut dyn FnMut(Edge)) {
        for occluder in self {
            occluder.edges(near, eye, add);
        }
    }
}

/// The edges of a closed shape whichever way its corners run, or both sides of an open line.
pub(crate) fn sides(
    corners: impl Iterator<Item = WorldPoint> + Clone,
    is_closed: bool,
) -> impl Iterator<Item = Edge> + Clone {
    let first = corners.clone().next().unwrap_or_default();
    let sides = corners.clone().zip(corners.skip(1).chain(is_closed.then_some(first)));
    let area: f32 = sides.clone().map(|(a, b)| (a - first).cross(b - first)).sum();
    let wanted = [!is_closed || area >= 0.0, !is_closed || area <= 0.0];
    sides.flat_map(move |(a, b)| [wanted[0].then_some([a, b]), wanted[1].then_some([b, a])]).flatten()
}

/// Gives the edges of one shape, unless they go round the eye. So a lantern shines out of whoever carries it.
pub(crate) fn unless_around(
    edges: impl Iterator<Item = Edge> + Clone,
    eye: Option<WorldPoint>,
    add: &mut dyn FnMut(Edge),
) {
    let crossings = |eye: WorldPoint| {
        edges
            .clone()
            .filter(|[a, b]| {
                (a.y > eye.y) != (b.y > eye.y) && ((*b - *a).cross(eye - *a) >= 0.0) == (b.y > a.y)
            })
            .map(|[a, b]| if b.y > a.y { 1 } else { -1 })
            .sum::<i32>()
    };
    let is_on = |eye: WorldPoint| {
        edges.clone().any(|[a, b]| (b - a).cross(eye - a) == 0.0 && (a - eye).dot(b - eye) <= 0.0)
    };
    if !eye.is_some_and(|eye| crossings(eye) != 0 || is_on(eye)) {
        edges.for_each(add);
    }
}
