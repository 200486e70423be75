//! The triangles of shapes. A smooth edge is a strip one pixel wide that fades to clear, so any device can draw it.

use std::f32::consts::PI;

use earcut::Earcut;
use sprigg_grid::{WorldPoint, WorldVector};

/// A point from the shape's origin, and how opaque the shape is there.
pub(super) type Dot = (WorldVector, f32);

/// One shape as it is worked out. Its memory serves the next.
#[derive(Default)]
pub(super) struct Sketch {
    /// In threes.
    pub(super) dots: Vec<Dot>,
    /// Pixels of the output in one unit.
    pub(super) zoom: f32,
    /// Half the width over which an edge fades, or 0.
    pub(super) feather: f32,
    /// The path of a polygon or a stroke, with no point twice running.
    pub(super) path: Vec<WorldVector>,
    earcut: Earcut<f32>,
    triangles: Vec<u32>,
}

impl std::fmt::Debug for Sketch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sketch").finish_non_exhaustive()
    }
}

impl Sketch {
    /// Enough that no side strays a tenth of a pixel from the true circle.
    pub(super) fn sides_of_circle(&self, radius: f32) -> usize {
        // A side of a regular n-gon strays by about r (π / n)² / 2.
        ((PI * (radius * self.zoom / 0.2).sqrt()).ceil() as usize).clamp(16, 1024)
    }

    /// Across a band of this width: how far in each of four edges lies, and how opaque the band is there. One that is
    /// thinner than a pixel is drawn wider and fainter.
    pub(super) fn profile(&self, width: f32) -> [(f32, f32); 4] {
        let (feather, solid) = (self.feather, width.max(2.0 * self.feather));
        let (start, opacity) = ((width - solid) / 2.0, if solid > width { width / solid } else { 1.0 });
        [
            (start - feather, 0.0),
            (start + feather, opacity),
            (start + solid - feather, opacity),
            (start + solid + feather, 0.0),
        ]
    }

    /// Joins two cross-sections. With hard edges, the strips that would fade to nothing are left out.
    pub(super) fn join(&mut self, from: &[Dot], to: &[Dot]) {
        for (from, to) in from.windows(2).zip(to.windows(2)) {
            if self.feather > 0.0 || from[0].1 * from[1].1 * to[0].1 > 0.0 {
                self.dots.extend([from[0], to[0], to[1], from[0], to[1], from[1]]);
            }
        }
    }

    fn ring<const N: usize>(
        &mut self,
        corners: usize,
        at: &impl Fn(usize, f32) -> WorldVector,
        profile: [(f32, f32); N],
    ) {
        let section = |corner: usize| profile.map(|(inset, opacity)| (at(corner % corners, inset), opacity));
        (0..corners).for_each(|corner| self.join(&section(corner), &section(corner + 1)));
    }

    /// Fills a convex outline, which `at` gives corner by corner, moved so far inward. It can move `room` at most.
    pub(super) fn fill(&mut self, corners: usize, room: f32, at: impl Fn(usize, f32) -> WorldVector) {
        let [outer, (inset, opacity), ..] = self.profile(2.0 * room);
        self.ring(corners, &at, [outer, (inset, opacity)]);
        let fan = (2..corners).flat_map(|corner| [0, corner - 1, corner]);
        self.dots.extend(fan.map(|corner| (at(corner, inset), opacity)));
    }

    /// Draws a border just inside such an outline.
    pub(super) fn border(
        &mut self,
        corners: usize,
        room: f32,
        width: f32,
        at: impl Fn(usize, f32) -> WorldVector,
    ) {
        if width >= room {
            return self.fill(corners, room, at);
        }
        let profile = self.profile(width.max(0.0)).map(|(inset, opacity)| (inset.min(room), opacity));
        self.ring(corners, &at, profile);
    }

    /// Takes these points as the path, or none if one is not finite.
    pub(super) fn trace(&mut self, points: &[WorldPoint], origin: WorldPoint, is_closed: bool) {
        self.path.clear();
        if points.iter().all(|&point| (point - origin).length().is_finite()) {
            self.path.extend(points.iter().map(|&point| point - origin));
        }
        self.path.dedup();
        if is_closed && self.path.len() > 1 && self.path.first() == self.path.last() {
            self.path.pop();
        }
    }

    /// Fills the path, which need not be convex.
    pub(super) fn fill_path(&mut self) {
        let (path, feather) = (std::mem::take(&mut self.path), self.feather);
        let around = |corner: usize| [path.len() - 1, 0, 1].map(|step| path[(corner + step) % path.len()]);
        let turning =
            (0..path.len()).map(around).map(|[_, here, next]| here.cross(next)).sum::<f32>().signum();
        let at = |corner: usize, inset: f32| {
            let [last, here, next] = around(corner);
            here + mitre([here - last, next - here].map(left_of)).limited(4.0) * (inset * turning)
        };
        self.earcut.earcut(path.iter().map(|it| [it.x, it.y]), &[], &mut self.triangles);
        if !self.triangles.is_empty() {
            self.dots.extend(self.triangles.iter().map(|&corner| (at(corner as usize, feather), 1.0)));
            self.ring(path.len(), &at, [(-feather, 0.0), (feather, 1.0)]);
        }
        self.path = path;
    }
}

pub(super) fn left_of(along: WorldVector) -> WorldVector {
    along.normalized().perpendicular()
}

/// Where two sides meet once each has moved by its own normal.
pub(super) fn mitre([first, second]: [WorldVector; 2]) -> WorldVector {
    (first + second) / (1.0 + first.dot(second)).max(1e-6)
}
