//! The outlines of objects and cells.

use std::f32::consts::TAU;

use sprigg_grid::{MapCell, Transform, WorldPoint, WorldRect, WorldVector};

use crate::{Orientation, Projection, Shape, Stagger};

const ELLIPSE_CORNERS: usize = 40;

/// A shape as straight lines in the world. A point has one corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    corners: Vec<WorldPoint>,
    is_closed: bool,
}

impl Shape {
    /// Its corners in order. A curve has forty or so.
    pub fn corners(&self) -> impl Iterator<Item = WorldPoint> + Clone {
        const QUARTER: usize = ELLIPSE_CORNERS / 4;
        let on_circle = |step: usize| {
            let (sin, cos) = (step as f32 / ELLIPSE_CORNERS as f32 * TAU).sin_cos();
            WorldVector::new(cos, sin)
        };
        (0..).map_while(move |index| match self {
            Self::Rectangle(rect) | Self::Tile { rect, .. } | Self::Text { rect, .. } => {
                corners_of(*rect).get(index).copied()
            }
            Self::Ellipse(rect) => (index < ELLIPSE_CORNERS).then(|| {
                let way = on_circle(index);
                rect.center() + WorldVector::new(way.x * rect.size().x, way.y * rect.size().y) / 2.0
            }),
            Self::Capsule(rect) => {
                let (radius, turn) = (rect.size().x.min(rect.size().y) / 2.0, index / (QUARTER + 1));
                let reach = rect.size() / 2.0 - WorldVector::new(radius, radius);
                let [x, y] = *[[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].get(turn)?;
                Some(
                    rect.center()
                        + WorldVector::new(reach.x * x, reach.y * y)
                        + on_circle(index - turn) * radius,
                )
            }
            Self::Polygon(corners) | Self::Polyline(corners) => corners.get(index).copied(),
            Self::Point => (index == 0).then_some(WorldPoint::ZERO),
        })
    }
}

impl Outline {
    /// A shape once `place` has moved it. A curve becomes forty sides or so.
    pub fn new(shape: &Shape, place: Transform) -> Self {
        let mut corners: Vec<_> = shape.corners().map(|corner| place.point(corner)).collect();
        // A rectangle with no size is a point, and would otherwise not show.
        corners.dedup();
        Self { corners, is_closed: !matches!(shape, Shape::Polyline(_)) }
    }

    /// Whether `point` is inside it, or within `reach` of its line.
    pub fn touches(&self, point: WorldPoint, reach: f32) -> bool {
        let crosses = |&(from, to): &(WorldPoint, WorldPoint)| {
            (from.y > point.y) != (to.y > point.y)
                && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
        };
        let is_near = |(from, to): (WorldPoint, WorldPoint)| {
            let (side, way) = (to - from, point - from);
            let along = (side.x * way.x + side.y * way.y) / side.length().powi(2).max(f32::MIN_POSITIVE);
            (way - side * along.clamp(0.0, 1.0)).length() <= reach
        };
        (self.is_closed && self.sides().filter(crosses).count() % 2 == 1) || self.sides().any(is_near)
    }

    /// Its corners, in order.
    pub fn corners(&self) -> &[WorldPoint] {
        &self.corners
    }

    /// The two ends of each of its sides.
    pub fn sides(&self) -> impl Iterator<Item = (WorldPoint, WorldPoint)> {
        let ends = self.corners.iter().skip(1).chain(self.corners.first().filter(|_| self.is_closed));
        self.corners.iter().copied().zip(ends.copied())
    }
}

impl Projection {
    /// A cell's true outline, such as a rectangle, a diamond or a hexagon.
    pub fn outline(&self, cell: MapCell) -> Outline {
        Outline { corners: cell_corners(*self, cell), is_closed: true }
    }
}

fn cell_corners(projection: Projection, cell: MapCell) -> Vec<WorldPoint> {
    let bounds = projection.cell_bounds(cell);
    let (side, has_flat_top) = match projection.orientation() {
        Orientation::Orthogonal(_) => return corners_of(bounds).into(),
        Orientation::Oblique { skew: [x, y], .. } => {
            let (size, [x, y]) = (projection.cell_size(), [x as f32, y as f32]);
            let (across, down) = (
                WorldVector::new(size.width as f32, -y) / 2.0,
                WorldVector::new(x, -(size.height as f32)) / 2.0,
            );
            return [down - across, -across - down, across - down, across + down]
                .map(|it| bounds.center() + it)
                .into();
        }
        Orientation::Hexagonal { stagger, side } => {
            (side as f32 / 2.0, matches!(stagger, Stagger::OddColumns | Stagger::EvenColumns))
        }
        _ => (0.0, false),
    };
    let WorldVector { x, y } = bounds.size() / 2.0;
    let steps = if has_flat_top {
        [[-x, 0.0], [-side, y], [side, y], [x, 0.0], [side, -y], [-side, -y]]
    } else {
        [[0.0, y], [x, side], [x, -side], [0.0, -y], [-x, -side], [-x, side]]
    };
    let mut corners = steps.map(|step| bounds.center() + WorldVector::from(step)).to_vec();
    corners.dedup();
    corners
}

fn corners_of(WorldRect { min, max }: WorldRect) -> [WorldPoint; 4] {
    [min, WorldPoint::new(min.x, max.y), max, WorldPoint::new(max.x, min.y)]
}

#[cfg(test)]
mod tests {
    use crate::RenderOrder;
    use sprigg_grid::{MapRect, PixelSize};

    use super::*;

    #[test]
    fn a_cells_outline_holds_the_points_that_the_projection_gives_it() {
        let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
        let orientations =
            [Orientation::Orthogonal(RenderOrder::RightDown), Orientation::Isometric { rows: 5 }]
                .into_iter()
                .chain(
                    [[7, 0], [-5, 9]]
                        .map(|skew| Orientation::Oblique { order: RenderOrder::RightDown, skew }),
                )
                .chain(staggers.map(Orientation::Staggered))
                .chain(staggers.map(|stagger| Orientation::Hexagonal { stagger, side: 10 }));
        for orientation in orientations {
            let projection = Projection::new(orientation, PixelSize::new(32, 24)).unwrap();
            let cell = MapCell::new(3, -2);
            let outline = projection.outline(cell);
            for step in MapRect::new(MapCell::new(-20, -20), 40, 40).cells() {
                let step = WorldVector::new(step.column as f32 + 0.37, step.row as f32 + 0.21);
                let point = projection.center(cell) + step;
                let is_inside = projection.cell_at(point) == cell;
                assert_eq!(outline.touches(point, 0.0), is_inside, "{orientation:?} {step:?}");
            }
        }
    }

    #[test]
    fn shapes_are_touched_by_their_true_outline() {
        let square = WorldRect::new(0.0, 0.0, 20.0, 20.0);
        let bend = Shape::Polyline(vec![[0.0, 0.0].into(), [20.0, 0.0].into(), [20.0, 20.0].into()]);
        for (shape, point, touches) in [
            (Shape::Rectangle(square), [1.0, 1.0], true),
            (Shape::Ellipse(square), [1.0, 1.0], false),
            (Shape::Ellipse(square), [4.0, 4.0], true),
            (Shape::Capsule(WorldRect::new(0.0, 0.0, 60.0, 20.0)), [1.0, 1.0], false),
            (Shape::Capsule(WorldRect::new(0.0, 0.0, 60.0, 20.0)), [10.0, 0.5], true),
            (Shape::Capsule(WorldRect::new(0.0, 0.0, 20.0, 60.0)), [10.0, 60.5], true),
            (bend.clone(), [15.0, 5.0], false),
            (bend, [20.5, 10.0], true),
            (Shape::Point, [0.5, 0.5], true),
            (Shape::Point, [2.0, 0.0], false),
        ] {
            let outline = Outline::new(&shape, Transform::IDENTITY);
            assert_eq!(outline.touches(point.into(), 1.0), touches, "{shape:?} at {point:?}");
        }
    }
}
