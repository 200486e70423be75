//! Fills rings with triangles that meet only along whole edges, so that drawing leaves no crack.
//!
//! Shortest diagonals first: cubic, but the rings are small by now, and holes need no special care.

use super::plane::{Point, Ring, cross, edges, holds, lies_on, turn};

/// Three indices for each triangle, into the points of all the rings in order.
pub(super) fn triangulate(rings: &[Ring]) -> Vec<u16> {
    let points = rings.concat();
    let count = points.len();
    let mut pairs: Vec<_> = (0..count).flat_map(|i| (i + 1..count).map(move |j| (i, j))).collect();
    pairs.sort_by_key(|&(i, j)| (points[i][0] - points[j][0]).pow(2) + (points[i][1] - points[j][1]).pow(2));

    let mut walls: Vec<_> = rings.iter().flat_map(|ring| edges(ring)).collect();
    let mut joined = vec![false; count * count];
    for (i, j) in pairs {
        let line = [points[i], points[j]];
        if !points.iter().any(|&point| lies_on(line, point) && !line.contains(&point))
            && !walls.iter().any(|&wall| cross(wall, line))
        {
            walls.push(line);
            joined[i * count + j] = true;
        }
    }

    let after = |i: usize| {
        let row = &joined[i * count..][..count];
        (i + 1..count).filter(move |&j| row[j])
    };
    let mut indices = Vec::new();
    for (i, j) in (0..count).flat_map(|i| after(i).map(move |j| (i, j))) {
        for k in after(j).filter(|&k| joined[i * count + k]) {
            let triangle @ [a, b, c] = [points[i], points[j], points[k]];
            let is_bare = !points.iter().any(|&point| holds(triangle, point) && !triangle.contains(&point));
            if is_bare && covers_center(rings, triangle) {
                indices
                    .extend(if turn(a, b, c) > 0 { [i, j, k] } else { [i, k, j] }.map(|index| index as u16));
            }
        }
    }
    indices
}

/// The even-odd rule, in thirds of a pixel so that the centre is a whole point.
fn covers_center(rings: &[Ring], [a, b, c]: [Point; 3]) -> bool {
    let center = [0, 1].map(|axis| a[axis] + b[axis] + c[axis]);
    let crossed = rings.iter().flat_map(|ring| edges(ring)).filter(|edge| {
        let [from, to] = edge.map(|end| end.map(|along| 3 * along));
        (from[1] > center[1]) != (to[1] > center[1]) && (turn(from, to, center) > 0) == (to[1] > from[1])
    });
    crossed.count() % 2 == 1
}
