//! Rounded rectangles, polygons and joined lines, with hard edges and smooth, against each pixel's distance from the edge.

use sprigg::prelude::*;
use sprigg::render::{Join, Stroke};

use crate::stage::{Stage, text};

const HALF: Color = Color::rgba(255, 255, 255, 128);

/// `inside` says how far within the shape a point is, in units. There are two pixels to a unit.
fn assert_covers(
    stage: &mut Stage<'_>,
    draw: impl Fn(&mut Painter<'_>) -> Result<(), RenderError>,
    inside: impl Fn(WorldPoint) -> Option<f32>,
) {
    let camera = Camera::screen(PixelSize::new(80, 80), 2.0);
    for is_smooth in [false, true] {
        let (picture, _) =
            stage.paint_through(&camera, |p| draw(&mut p.styled(&Style::new().smooth_edges(is_smooth))?));
        for (n, pixel) in (0_u16..).zip(picture.pixels()) {
            let at = camera.to_world(ScreenPoint::new(f32::from(n % 80) + 0.5, f32::from(n / 80) + 0.5));
            let Some(depth) =
                inside(at).map(|units| 2.0 * units).filter(|depth| is_smooth || depth.abs() > 0.2)
            else {
                continue;
            };
            // A curve's sides stray a tenth of a pixel, and corners settle by up to a sixteenth.
            let (share, slack) = if is_smooth && depth.abs() < 0.7 {
                ((depth + 0.5).clamp(0.0, 1.0), 0.17)
            } else {
                (f32::from(depth > 0.0), 0.0)
            };
            assert!(
                (f32::from(pixel.a) / 128.0 - share).abs() <= slack,
                "{pixel:?} at {at:?}, {depth} px inside; smooth: {is_smooth}"
            );
        }
    }
}

fn from_path(at: WorldPoint, path: &[WorldPoint]) -> f32 {
    let from_side = |ends: &[WorldPoint]| {
        let along = ends[1] - ends[0];
        at.distance(ends[0].lerp(ends[1], ((at - ends[0]).dot(along) / along.dot(along)).clamp(0.0, 1.0)))
    };
    path.windows(2).map(from_side).fold(f32::MAX, f32::min)
}

fn points<const N: usize>(all: [[f32; 2]; N]) -> [WorldPoint; N] {
    all.map(WorldPoint::from)
}

pub(crate) fn rounded_rectangles_and_circles_cover_what_they_should_once(stage: &mut Stage<'_>) {
    let (rect, middle) = (WorldRect::new(3.2, 6.0, 33.0, 25.4), WorldPoint::new(20.3, 19.6));
    let in_rect = |at: WorldPoint| 7.0 - rect.grown(-7.0).nearest(at).distance(at);
    assert_covers(stage, |p| p.fill_rounded_rect(rect, 7.0, HALF), |at| Some(in_rect(at)));
    assert_covers(
        stage,
        |p| p.stroke_rounded_rect(rect, 7.0, 2.5, HALF),
        |at| Some(in_rect(at).min(2.5 - in_rect(at))),
    );
    assert_covers(stage, |p| p.fill_circle(middle, 14.0, HALF), |at| Some(14.0 - middle.distance(at)));
    assert_covers(
        stage,
        |p| p.stroke_circle(middle, 14.0, 3.0, HALF),
        |at| Some(1.5 - (middle.distance(at) - 12.5).abs()),
    );
}

pub(crate) fn a_concave_polygon_is_filled_whichever_way_it_winds(stage: &mut Stage<'_>) {
    let mut arrow =
        points([[3.0, 4.0], [20.0, 14.0], [36.0, 3.0], [34.0, 30.0], [18.0, 37.0], [6.0, 28.0], [3.0, 4.0]]);
    for _ in 0..2 {
        arrow.reverse();
        let inside = |at: WorldPoint| {
            let crosses = |it: &&[WorldPoint]| {
                (it[0].y > at.y) != (it[1].y > at.y)
                    && at.x < it[0].lerp(it[1], (at.y - it[0].y) / (it[1].y - it[0].y)).x
            };
            let sign = if arrow.windows(2).filter(crosses).count() % 2 == 1 { 1.0 } else { -1.0 };
            // Round a corner, the fade is mitred.
            arrow.iter().all(|corner| corner.distance(at) > 1.0).then(|| sign * from_path(at, &arrow))
        };
        assert_covers(stage, |p| p.fill_polygon(&arrow, HALF), inside);
    }
}

pub(crate) fn joined_lines_cover_no_pixel_twice(stage: &mut Stage<'_>) {
    let (path, round) = (
        points([[5.0, 6.0], [14.0, 33.0], [22.0, 12.0], [34.0, 22.0], [34.0, 33.0]]),
        Stroke::new(4.0, Join::Round),
    );
    assert_covers(stage, |p| p.polyline(&path, round, HALF), |at| Some(2.0 - from_path(at, &path)));
    let ring = points([[6.0, 6.0], [33.0, 9.0], [18.0, 33.0], [6.0, 6.0]]);
    assert_covers(
        stage,
        |p| p.stroke_polygon(&ring[..3], round, HALF),
        |at| Some(2.0 - from_path(at, &ring)),
    );

    let corner = points([[1.0, 2.0], [4.0, 2.0], [4.0, 2.0], [4.0, 5.0]]);
    let mut joined = |stroke: Stroke| text(&stage.paint(7, 5, |p| p.polyline(&corner, stroke, Color::WHITE)));
    assert_eq!(joined(2.0.into()), "...ww.. ...ww.. .wwww.. .wwww.. .......");
    assert_eq!(joined(Stroke::new(3.8, Join::Miter)), "..wwww. .wwwww. .wwwww. .wwwww. .wwwww.");
    assert_eq!(joined(Stroke::new(3.8, Join::Bevel)), "..wwww. .wwwww. .wwwww. .wwww.. .www...");
}

pub(crate) fn a_smooth_line_thinner_than_a_pixel_is_fainter_and_unbroken(stage: &mut Stage<'_>) {
    let [from, to] = points([[-2.0, 2.2], [42.0, 7.9]]);
    let picture = stage
        .paint(40, 10, |p| p.styled(&Style::new().smooth_edges(true))?.line(from, to, 0.4, Color::WHITE));
    for x in 0..40 {
        let ink: u32 = picture.pixels().skip(x).step_by(40).map(|it| u32::from(it.a)).sum();
        assert!(ink.abs_diff(103) <= 7, "{ink} in column {x}");
    }
}
