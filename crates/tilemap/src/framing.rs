//! How a picture fills a box of another size.

use sprigg_grid::{Pivot, PixelSize, WorldPoint, WorldRect};

use crate::Tile;

/// What an [`Object`](crate::Object) shows in the box around its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectPicture {
    /// The picture. Its flips are not heeded.
    pub tile: Tile,
    /// How it fills the box.
    pub fit: Fit,
    /// The point of the picture that lies on the same point of the box, wherever the two differ in size.
    pub pivot: Pivot,
}

/// How an [`ObjectPicture`] fills its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fit {
    /// Stretched to fill it.
    Stretch,
    /// As large as fits, in proportion.
    Inside,
    /// As small as covers it, in proportion, and cut at its edges.
    Cover,
    /// At its own size, and cut at the edges.
    Cropped,
    /// At its own size, and whole.
    Uncropped,
    /// Repeated from the top left, and cut at the edges.
    Repeat,
    /// With corners of these borders in pixels: top, right, bottom and left. The edges and the centre repeat.
    NineSlice([u32; 4]),
}

/// Along one axis, copies of the stretch `from` of a picture. They lie every `step` from `start`, and are cut to `to`.
#[derive(Clone, Copy, Default)]
struct Band {
    from: [f32; 2],
    to: [f32; 2],
    start: f32,
    step: f32,
}

impl Band {
    /// What each copy that overlaps `seen` shows, and where.
    fn copies(self, seen: [f32; 2]) -> impl Iterator<Item = [[f32; 2]; 2]> + Clone {
        let Self { from, to, start, step } = self;
        let [low, high] = [to[0].max(seen[0]), to[1].min(seen[1])];
        let is_seen = step > 0.0 && low < high;
        let copies =
            ((low - start) / step) as u32..if is_seen { ((high - start) / step).ceil() as u32 } else { 0 };
        copies.map(move |copy| {
            let near = start + copy as f32 * step;
            let cut = [near.max(to[0]), (near + step).min(to[1])];
            [cut.map(|at| from[0] + (at - near) * ((from[1] - from[0]) / step)), cut]
        })
    }
}

impl ObjectPicture {
    /// With its pivot at the top left.
    pub const fn new(tile: Tile, fit: Fit) -> Self {
        Self { tile, fit, pivot: Pivot::new(0.0, 0.0) }
    }

    /// The parts that overlap `seen`, of a picture of this `size` in the box `frame`. Each is a rectangle of the
    /// [tile's space](crate::Projection::place_tile), and what that fills.
    pub fn parts(
        &self,
        size: PixelSize,
        frame: WorldRect,
        seen: WorldRect,
    ) -> impl Iterator<Item = [WorldRect; 2]> + use<> {
        let (own, room) = ([size.width as f32, size.height as f32], <[f32; 2]>::from(frame.size()));
        let ratios = [room[0] / own[0], room[1] / own[1]];
        let [columns, rows] = [0, 1].map(|axis| {
            let (own, room, pivot) = (own[axis], room[axis], [self.pivot.x, self.pivot.y][axis]);
            let once = |step: f32, is_cut: bool| {
                let start = pivot * (room - step);
                let to =
                    if is_cut { [start.max(0.0), (start + step).min(room)] } else { [start, start + step] };
                [Band { from: [0.0, own], to, start, step }, Band::default(), Band::default()]
            };
            let sliced = |before: u32, after: u32| {
                let before = (before as f32).min(own).min(room);
                let after = (after as f32).min(own - before).min(room - before);
                let band =
                    |from: [f32; 2], to: [f32; 2]| Band { from, to, start: to[0], step: from[1] - from[0] };
                [
                    band([0.0, before], [0.0, before]),
                    band([before, own - after], [before, room - after]),
                    band([own - after, own], [room - after, room]),
                ]
            };
            let bands = match self.fit {
                Fit::Stretch => once(room, true),
                Fit::Inside => once(own * ratios[0].min(ratios[1]), true),
                Fit::Cover => once(own * ratios[0].max(ratios[1]), true),
                Fit::Cropped => once(own, true),
                Fit::Uncropped => once(own, false),
                Fit::Repeat => sliced(0, 0),
                Fit::NineSlice([top, right, bottom, left]) => {
                    sliced([left, top][axis], [right, bottom][axis])
                }
            };
            let across = [seen.min.x - frame.min.x, seen.max.x - frame.min.x];
            let seen = [across, [frame.max.y - seen.max.y, frame.max.y - seen.min.y]][axis];
            bands.into_iter().flat_map(move |band| band.copies(seen))
        });
        let rect = |corner: WorldPoint, [left, right]: [f32; 2], [top, bottom]: [f32; 2]| WorldRect {
            min: WorldPoint::new(corner.x + left, corner.y - bottom),
            max: WorldPoint::new(corner.x + right, corner.y - top),
        };
        let (corner, has_columns) =
            (WorldPoint::new(frame.min.x, frame.max.y), columns.clone().next().is_some());
        rows.take_while(move |_| has_columns).flat_map(move |[shown, filled]| {
            columns
                .clone()
                .map(move |[from, to]| [rect(WorldPoint::ZERO, from, shown), rect(corner, to, filled)])
        })
    }
}
