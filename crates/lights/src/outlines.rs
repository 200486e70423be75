use std::ops::Range;

use sprigg_grid::{MapCell, PixelPoint, Transform, WorldPoint, WorldRect, WorldVector};
use sprigg_sheet::{FrameIndex, Sheet};

use crate::cells::trace;
use crate::occluder::{sides, unless_around};
use crate::{Edge, Occluder};

/// Shapes that cast shadows. One does not stop a light that is inside it.
///
/// Keep one for what stands still. For what moves, [`clear`](Self::clear) another in each frame, which keeps its memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlines {
    edges: Vec<Edge>,
    shapes: Vec<(WorldRect, Range<usize>)>,
}

impl Outlines {
    /// No shapes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes them all out.
    pub fn clear(&mut self) {
        self.edges.clear();
        self.shapes.clear();
    }

    /// Adds a closed shape, whose corners may run either way.
    pub fn polygon(&mut self, corners: &[WorldPoint]) {
        self.add(|edges| edges.extend(sides(corners.iter().copied(), true)));
    }

    /// Adds a wall with no thickness, through these points.
    pub fn line(&mut self, points: &[WorldPoint]) {
        self.add(|edges| edges.extend(sides(points.iter().copied(), false)));
    }

    /// Adds the outline of a frame's [hit mask](Sheet::mask) as it is drawn at `placed`, or with no mask the rectangle of
    /// its stored pixels. This reads every pixel of the mask.
    pub fn sprite(&mut self, sheet: &Sheet, frame: FrameIndex, placed: impl Into<Transform>) {
        let (Some(picture), Some(top_left)) = (sheet.picture(frame), sheet.top_left(frame)) else { return };
        let (placed, content, mask) = (placed.into(), picture.content(), sheet.mask(frame));
        let is_solid = |cell: MapCell| {
            let at = PixelPoint::new(cell.column as u32, cell.row as u32);
            mask.map_or(at.x < content.width && at.y < content.height, |mask| mask.contains(at))
        };
        let corner = |[x, y]: [i32; 2]| {
            placed.point(
                top_left + WorldVector::new(content.x as f32 + x as f32, -(content.y as f32 + y as f32)),
            )
        };
        let is_mirrored = placed.x_axis.cross(placed.y_axis) < 0.0;
        self.add(|edges| {
            trace(0..content.width as i32, 0..content.height as i32, is_solid, |[a, b]| {
                edges.push(if is_mirrored { [b, a] } else { [a, b] }.map(corner));
            });
        });
    }

    /// The same, as a band stretched round it would lie. It has no hollows, so a tree's roots do not shadow its crown.
    pub fn wrapped_sprite(&mut self, sheet: &Sheet, frame: FrameIndex, placed: impl Into<Transform>) {
        let start = self.edges.len();
        self.sprite(sheet, frame, placed);
        let end = self.edges.len();
        let corners = self.edges[start..].iter().map(|edge| edge[0]);
        let Some(first) = corners.min_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))) else {
            return;
        };
        let mut from = first;
        for _ in start..end {
            let to = self.edges[start..end].iter().fold(from, |best, &[other, _]| {
                let turn = (best - from).cross(other - from);
                let is_further = turn == 0.0 && from.distance(other) > from.distance(best);
                if turn < 0.0 || is_further { other } else { best }
            });
            self.edges.push([from, to]);
            from = to;
            if to == first {
                break;
            }
        }
        self.edges.drain(start..end);
        self.shapes.last_mut().into_iter().for_each(|shape| shape.1.end = self.edges.len());
    }

    fn add(&mut self, fill: impl FnOnce(&mut Vec<Edge>)) {
        let start = self.edges.len();
        fill(&mut self.edges);
        let bounds = self.edges[start..]
            .iter()
            .map(|&[a, b]| WorldRect::between(a, b).grown(1.0))
            .reduce(WorldRect::union);
        self.shapes.extend(bounds.map(|bounds| (bounds, start..self.edges.len())));
    }
}

impl Occluder for Outlines {
    fn edges(&self, near: WorldRect, eye: Option<WorldPoint>, add: &mut dyn FnMut(Edge)) {
        for (bounds, edges) in self.shapes.iter().filter(|shape| shape.0.overlaps(near)) {
            unless_around(
                self.edges[edges.clone()].iter().copied(),
                eye.filter(|&eye| bounds.contains(eye)),
                add,
            );
        }
    }
}
