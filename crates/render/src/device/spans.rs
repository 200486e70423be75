//! A shader cannot read the output that it draws into, so a batch that mixes with it reads a copy. That copy must be
//! made again before any sprite that lies over an earlier one.

use std::ops::Range;

use sprigg_grid::{PixelRect, PixelSize};
use sprigg_tilemap::LayerMode;

use crate::backend::{Batch, Content, FrameQuad, Instance, pixel_map};

/// Each sprite is compared with every other of its span.
const LONGEST: usize = 256;

/// Left, bottom, right and top, in pixels.
type Edges = [f32; 4];

/// Gives runs of instances that do not overlap, each with the pixels that it may change, from the bottom left.
#[derive(Debug)]
pub struct Spans<'a> {
    rest: Range<usize>,
    instances: &'a [Instance],
    quads: &'a [FrameQuad],
    map: [[f64; 4]; 4],
    output: PixelSize,
}

impl<'a> Spans<'a> {
    pub(super) fn new(
        batch: &Batch<'_>,
        instances: &'a [Instance],
        quads: &'a [FrameQuad],
        projection: &[f32; 16],
        output: PixelSize,
    ) -> Option<Self> {
        let Content::Sprites(sprites) = &batch.content else { return None };
        (batch.mode != LayerMode::Normal).then(|| {
            let map = pixel_map(projection, sprites.view, output, batch.nudge);
            Self { rest: sprites.instances.clone(), instances, quads, map, output }
        })
    }

    /// The pixels whose centres it may cover.
    fn edges(&self, instance: &Instance) -> Edges {
        let ([xx, xy, yx, yy], [left, up]) = (instance.axes.map(f64::from), instance.position.map(f64::from));
        let corners = self.quads[instance.quad()].corners().map(|corner| {
            let [x, y] = [corner[0], corner[1]].map(f64::from);
            let (x, y) = (left + xx * x + yx * y, up + xy * x + yy * y);
            let [x, y, w] = [0, 1, 3].map(|n| self.map[0][n] * x + self.map[1][n] * y + self.map[3][n]);
            let [x, y] = [x / w, y / w].map(|it| it as f32);
            // A corner behind the eye may put it anywhere.
            if w > 0.0 { [x, y, x, y] } else { [f32::MIN, f32::MIN, f32::MAX, f32::MAX] }
        });
        corners.into_iter().fold(NOWHERE, union).map(f32::round)
    }
}

const NOWHERE: Edges = [f32::MAX, f32::MAX, f32::MIN, f32::MIN];

const fn union(a: Edges, b: Edges) -> Edges {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

impl Iterator for Spans<'_> {
    type Item = (Range<usize>, PixelRect);

    fn next(&mut self) -> Option<Self::Item> {
        let (mut taken, mut count, mut all) = ([NOWHERE; LONGEST], 0, NOWHERE);
        for instance in self.instances[self.rest.clone()].iter().take(LONGEST) {
            let own = self.edges(instance);
            let meets = |other: &Edges| {
                own[0] < other[2] && other[0] < own[2] && own[1] < other[3] && other[1] < own[3]
            };
            if meets(&all) && taken[..count].iter().any(meets) {
                break;
            }
            (taken[count], all) = (own, union(all, own));
            count += 1;
        }
        self.rest.start += count;
        // A pixel more allows for how a driver rounds.
        let span = |from: f32, to: f32, side: u32| {
            let start = ((from - 1.0) as u32).min(side);
            (start, ((to + 1.0) as u32).clamp(start, side) - start)
        };
        let ((x, width), (y, height)) =
            (span(all[0], all[2], self.output.width), span(all[1], all[3], self.output.height));
        (count > 0).then(|| (self.rest.start - count..self.rest.start, PixelRect::new(x, y, width, height)))
    }
}
