use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Color, Image};

fn image(width: u32, height: u32, visible: impl Fn(i32, i32) -> bool) -> Image {
    Image::from_fn(PixelSize::new(width, height), |at| {
        if visible(at.x as i32, at.y as i32) { Color::WHITE } else { Color::CLEAR }
    })
}

/// The area of `polygon` within a clockwise triangle, by clipping in floats: a method that tracing does not use.
fn shared_area(mut polygon: Vec<[f64; 2]>, triangle: [[f64; 2]; 3]) -> f64 {
    let sides = |points: &[[f64; 2]]| -> Vec<_> {
        (0..points.len()).map(|i| (points[i], points[(i + 1) % points.len()])).collect()
    };
    for (a, b) in sides(&triangle) {
        let depth = |p: [f64; 2]| (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
        for (p, q) in sides(&std::mem::take(&mut polygon)) {
            polygon.extend((depth(p) >= 0.0).then_some(p));
            if depth(p) * depth(q) < 0.0 {
                polygon.push([0, 1].map(|i| p[i] + (q[i] - p[i]) * depth(p) / (depth(p) - depth(q))));
            }
        }
    }
    sides(&polygon).iter().map(|(p, q)| p[0] * q[1] - p[1] * q[0]).sum::<f64>() / 2.0
}

/// Traces, and checks every promise.
fn trace(image: &Image, options: SilhouetteOptions) -> Option<Silhouette> {
    let mesh = Silhouette::trace(image, &options)?;
    let size = image.size();
    assert_eq!(
        Silhouette::from_parts(size, mesh.vertices().into(), mesh.indices().into()).as_ref(),
        Some(&mesh)
    );
    let count = mesh.triangles().len();
    assert!(count <= options.triangle_limit as usize);
    assert!(f64::from(options.area_weight) * (1.0 - mesh.area() / size.area() as f64) - count as f64 > -2.0);

    let float = |at: PixelPoint| [f64::from(at.x), f64::from(at.y)];
    let triangles: Vec<_> = mesh.triangles().map(|triangle| triangle.map(float)).collect();
    for (index, &triangle) in triangles.iter().enumerate() {
        assert!(shared_area(triangle.into(), triangle) > 0.49, "{triangle:?} is flat");
        assert!(
            triangles[..index].iter().all(|&other| shared_area(other.into(), triangle) < 1e-6),
            "overlap"
        );
    }
    for (triangle, vertex) in mesh.triangles().flat_map(|t| mesh.vertices().iter().map(move |&v| (t, v))) {
        let touches = (0..3).all(|i| doubled_area([triangle[i], triangle[(i + 1) % 3], vertex]) >= 0);
        assert!(!touches || triangle.contains(&vertex), "{vertex:?} splits an edge, which may crack");
    }
    let visible = |x, y| image.get(PixelPoint::new(x, y)).is_some_and(|pixel| pixel.a > options.threshold);
    for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
        if (y.saturating_sub(1)..=y + 1).any(|y| (x.saturating_sub(1)..=x + 1).any(|x| visible(x, y))) {
            let square =
                [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(dx, dy)| float(PixelPoint::new(x + dx, y + dy)));
            let covered: f64 = triangles.iter().map(|&triangle| shared_area(square.into(), triangle)).sum();
            assert!((covered - 1.0).abs() < 1e-6, "{covered} of the pixel at {x}, {y} is covered");
        }
    }
    Some(mesh)
}

fn triangles_and_area(image: &Image) -> Option<(usize, f64)> {
    trace(image, SilhouetteOptions::default()).map(|mesh| (mesh.triangles().len(), mesh.area()))
}

#[test]
fn a_thin_l_and_a_narrow_u_keep_their_shape() {
    // Strokes of one pixel, which growth makes two wide along the border.
    assert_eq!(triangles_and_area(&image(40, 40, |x, y| x == 0 || y == 39)), Some((4, 1600.0 - 38.0 * 38.0)));
    assert_eq!(
        triangles_and_area(&image(7, 40, |x, y| x == 0 || x == 6 || y == 39)),
        Some((6, 280.0 - 3.0 * 38.0))
    );
}

#[test]
fn islands_and_holes_are_left_apart_and_open() {
    let corners = image(60, 60, |x, y| (x < 14 && y < 14) || (x > 45 && y > 45));
    assert_eq!(triangles_and_area(&corners), Some((4, 2.0 * 15.0 * 15.0)));
    let frame = image(60, 60, |x, y| x.min(y) < 2 || x.max(y) > 57);
    assert_eq!(triangles_and_area(&frame), Some((8, 3600.0 - 54.0 * 54.0)));
}

#[test]
fn slanted_strokes_are_followed_and_not_boxed_in_steps() {
    // The strokes and their margin are a seventh of the image, and the limit costs one wedge of four.
    let (_, area) =
        triangles_and_area(&image(90, 90, |x, y| (x - y).abs() < 2 || (x + y - 89).abs() < 2)).unwrap();
    assert!(area < 0.45 * 90.0 * 90.0, "{area}");
}

#[test]
fn nothing_visible_is_an_empty_mesh_and_nothing_to_save_is_none() {
    assert_eq!(triangles_and_area(&image(5, 5, |_, _| false)), Some((0, 0.0)));
    assert_eq!(triangles_and_area(&image(5, 5, |x, y| x % 2 == 1 && y % 2 == 1)), None);
    assert_eq!(triangles_and_area(&image(0, 5, |_, _| true)), None);
    let faint = Image::filled(PixelSize::new(4, 4), Color::rgba(0, 0, 0, 9));
    let above = |threshold| trace(&faint, SilhouetteOptions { threshold, ..Default::default() });
    assert_eq!((above(8), above(9).map(|mesh| mesh.is_empty())), (None, Some(true)));
}

#[test]
fn a_mesh_must_beat_the_rectangle_and_keep_to_the_limit() {
    // Two more triangles save exactly a quarter.
    let notched = image(20, 20, |x, y| x < 9 || y < 9);
    let with = |area_weight, triangle_limit| {
        trace(&notched, SilhouetteOptions { area_weight, triangle_limit, threshold: 0 })
            .map(|mesh| mesh.area())
    };
    assert_eq!([with(8, 12), with(9, 12), with(9, 3), with(9, 2)], [None, Some(300.0), Some(350.0), None]);
}

#[test]
fn an_image_larger_than_the_grid_of_cells_is_covered() {
    let disc = image(301, 203, |x, y| (x - 150).pow(2) + (y - 100).pow(2) < 90 * 90);
    let (_, area) = triangles_and_area(&disc).unwrap();
    assert!(area <= 182.0 * 182.0, "{area}");
}

#[test]
fn stored_meshes_are_checked() {
    let parts = |width, indices: &[u16]| {
        let vertices = [(0, 0), (4, 0), (4, 4), (0, 4), (2, 2)].map(|(x, y)| PixelPoint::new(x, y));
        Silhouette::from_parts(PixelSize::new(width, 4), vertices.into(), indices.into())
            .map(|mesh| mesh.area())
    };
    assert_eq!(
        [parts(4, &[0, 1, 2, 0, 2, 3]), parts(4, &[2, 1, 0]), parts(4, &[])],
        [16.0, 8.0, 0.0].map(Some)
    );
    for bad in [&[0, 1][..], &[0, 1, 5], &[0, 4, 2], &[0, 1, 2, 0, 3, 2], &[0, 1, 2].repeat(65)] {
        assert_eq!(parts(4, bad), None, "{bad:?}");
    }
    assert_eq!(parts(3, &[0, 1, 2]), None);
    let far = [(0, 0), (u32::MAX, 0), (0, u32::MAX)].map(|(x, y)| PixelPoint::new(x, y));
    assert!(Silhouette::from_parts(PixelSize::new(u32::MAX, u32::MAX), far.into(), vec![0, 1, 2]).is_some());
}

/// Discs, boxes and slanted lines that add to or cut from one another, with specks.
fn any_image() -> impl Strategy<Value = Image> {
    let strokes = prop::collection::vec((0..4, 0..48_i32, 0..48_i32, 1..24_i32, -9..9_i32), 0..7);
    let specks = prop::collection::vec((0..48, 0..48), 0..8);
    (1..48_u32, 1..48_u32, strokes, specks).prop_map(|(width, height, strokes, specks)| {
        image(width, height, |x, y| {
            let hits = strokes.iter().filter(|&&(kind, left, top, reach, slant)| {
                let (x, y) = (x - left, y - top);
                match kind {
                    0 => x * x + y * y < reach * reach,
                    1 => (x * x + y * y - reach * reach).abs() < reach,
                    2 => x.abs() < reach && y.abs() < slant.abs(),
                    _ => (x * slant - y * 4).abs() < 4,
                }
            });
            hits.count() % 2 == 1 || specks.contains(&(x, y))
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mesh_covers_every_grown_pixel_with_no_flat_or_overlapping_triangle(
        image in any_image(),
        triangle_limit in prop_oneof![0..13_u32, Just(u32::MAX)],
        area_weight in prop_oneof![0..64_u32, Just(400), Just(u32::MAX)],
    ) {
        trace(&image, SilhouetteOptions { threshold: 0, triangle_limit, area_weight });
    }
}
