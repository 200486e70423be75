//! Exact geometry on whole numbers. "Inside" is the side of an edge on which [`turn`] is positive.

pub(super) type Point = [i64; 2];

/// A closed chain of points with the covered area inside each edge, so that a hole runs the other
/// way round from an island. The rings of one shape never touch.
pub(super) type Ring = Vec<Point>;

/// Twice the signed area of a triangle.
pub(super) const fn turn(a: Point, b: Point, c: Point) -> i64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

pub(super) fn edges(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Negative for a hole.
pub(super) fn doubled_area(ring: &[Point]) -> i64 {
    edges(ring).map(|[from, to]| turn([0, 0], from, to)).sum()
}

/// Whether `point` is in a triangle or on its border. The triangle may be flat, or wind either way.
pub(super) fn holds([a, b, c]: [Point; 3], point: Point) -> bool {
    let spans = |axis: usize| {
        a[axis].min(b[axis]).min(c[axis]) <= point[axis] && point[axis] <= a[axis].max(b[axis]).max(c[axis])
    };
    spans(0) && spans(1) && {
        let turns = [turn(a, b, point), turn(b, c, point), turn(c, a, point)];
        turns.iter().all(|&turn| turn >= 0) || turns.iter().all(|&turn| turn <= 0)
    }
}

/// Whether `point` is on a segment, ends included.
pub(super) fn lies_on([from, to]: [Point; 2], point: Point) -> bool {
    holds([from, to, to], point)
}

/// Whether two segments pass through each other at a point that is an end of neither.
pub(super) const fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    turn(a, b, c).signum() * turn(a, b, d).signum() < 0 && turn(c, d, a).signum() * turn(c, d, b).signum() < 0
}

/// The convex hull, by Andrew's monotone chain.
pub(super) fn hull(mut points: Vec<Point>) -> Ring {
    points.sort_unstable();
    let mut ring = Ring::new();
    for _ in 0..2 {
        let start = ring.len();
        for &point in &points {
            while matches!(ring[start..], [.., a, b] if turn(a, b, point) <= 0) {
                ring.pop();
            }
            ring.push(point);
        }
        ring.pop();
        points.reverse();
    }
    ring
}
