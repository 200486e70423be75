//! Where frames lie on the canvas.

use sprigg::grid::{WorldPoint, WorldRect, WorldVector};
use sprigg::sheet::{FrameIndex, Sheet};

/// A frame's untrimmed canvas, with its pivot at the origin.
pub(super) fn bounds(sheet: &Sheet, frame: FrameIndex) -> WorldRect {
    let found = sheet.frame(frame).zip(sheet.picture(frame));
    found.map_or(WorldRect::new(0.0, 0.0, 0.0, 0.0), |(frame, picture)| {
        frame.pivot.bounds(picture.logical_size())
    })
}

pub(super) fn moved(rect: WorldRect, to: WorldPoint) -> WorldRect {
    let by = to - WorldPoint::ZERO;
    WorldRect { min: rect.min + by, max: rect.max + by }
}

pub(super) fn union(rects: impl IntoIterator<Item = WorldRect>) -> WorldRect {
    let join = |a: WorldRect, b: WorldRect| WorldRect {
        min: WorldPoint::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
        max: WorldPoint::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
    };
    rects.into_iter().reduce(join).unwrap_or(WorldRect::new(0.0, 0.0, 1.0, 1.0))
}

/// The pivots of `count` figures that each stay within `reach`, in rows with room for a label between.
pub(super) fn abreast(count: usize, reach: WorldRect) -> Vec<WorldPoint> {
    let columns = if count <= 3 { count } else { (count as f32).sqrt().ceil() as usize }.max(1);
    let size = reach.size();
    let gap = size.x.max(size.y) / 4.0;
    let pitch = WorldVector::new((size.x + gap).ceil(), (size.y + gap).ceil());
    (0..count)
        .map(|at| WorldPoint::new((at % columns) as f32 * pitch.x, (at / columns) as f32 * -pitch.y))
        .collect()
}

/// The pivot of every frame: in the rows of its grid or of its directions, or else in rows that make a square.
pub(super) fn whole_sheet(sheet: &Sheet) -> Vec<WorldPoint> {
    let frames: Vec<_> =
        (0..sheet.all_frames().len() as u32).map(|at| bounds(sheet, FrameIndex(at))).collect();
    let columns = match sheet.layout() {
        Some(layout) => Some(layout.grid().columns() as usize),
        None => (sheet.direction_count() > 1 && sheet.frames().len() > 1).then_some(sheet.frames().len()),
    };
    let gap = if frames.iter().all(|frame| frame.size() == frames[0].size()) { 0.0 } else { 4.0 };
    let area: f32 = frames.iter().map(|frame| (frame.size().x + gap) * (frame.size().y + gap)).sum();
    let (width, mut corner, mut floor) = ((area * 1.5).sqrt(), WorldPoint::ZERO, 0.0);
    let place = |(at, frame): (usize, &WorldRect)| {
        let is_full = columns.map_or(corner.x >= width, |columns| at.is_multiple_of(columns));
        if is_full {
            corner = WorldPoint::new(0.0, floor);
        }
        let pivot = corner - WorldVector::new(frame.min.x, frame.max.y);
        corner.x += frame.size().x + gap;
        floor = f32::min(floor, corner.y - frame.size().y - gap);
        pivot
    };
    frames.iter().enumerate().map(place).collect()
}
