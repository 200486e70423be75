//! Cameras and transforms.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprigg_grid::{Anchor, Angle, PixelSize, Transform, WorldPoint, WorldRect};
use sprigg_render::{Camera, ScreenPoint};

fn any_camera() -> impl Strategy<Value = Camera> {
    (1..2000_u32, 1..2000_u32, any_point(), 0.25..8_f32, -4.0..4_f32).prop_map(
        |(width, height, center, zoom, turn)| {
            let mut camera = Camera::new(PixelSize::new(width, height));
            (camera.center, camera.zoom, camera.rotation) = (center, zoom, Angle::from_radians(turn));
            camera
        },
    )
}

fn any_point() -> impl Strategy<Value = WorldPoint> {
    [-500.0..500_f32, -500.0..500_f32].prop_map(WorldPoint::from)
}

fn near(a: WorldPoint, b: WorldPoint) -> bool {
    (a - b).length() < 0.01
}

#[test]
fn a_new_camera_shows_its_size_with_y_up_and_zero_counts_as_one() {
    let camera = Camera::new(PixelSize::new(320, 180));
    assert_eq!(camera.visible(), WorldRect::new(0.0, 0.0, 320.0, 180.0));
    assert_eq!(camera.anchor(Anchor::TopLeft), WorldPoint::new(0.0, 180.0));
    assert_eq!(camera.view(), Transform::IDENTITY.to_matrix());
    assert_eq!(
        Camera::new(PixelSize::new(0, 0)).projection(),
        Camera::new(PixelSize::new(1, 1)).projection()
    );
}

#[test]
fn a_zoom_that_shows_nothing_leaves_the_camera_where_it_is() {
    let start = Camera::new(PixelSize::new(320, 180));
    for zoom in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let mut camera = start;
        camera.zoom_about(ScreenPoint::new(10.0, 10.0), zoom);
        assert_eq!(camera, start, "{zoom}");
    }
}

#[test]
fn a_flat_transform_has_no_inverse() {
    assert_eq!(Transform::scale(2.0, 0.0).inverse(), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn screen_and_world_undo_each_other(camera in any_camera(), point in any_point()) {
        prop_assert!(near(camera.to_world(camera.to_screen(point)), point));
    }

    #[test]
    fn dragging_and_zooming_hold_the_point_under_the_pointer(mut camera in any_camera(), zoom in 0.25..8_f32) {
        let (from, to) = (ScreenPoint::new(10.0, 200.0), ScreenPoint::new(300.0, 40.0));
        let held = camera.to_world(from);
        camera.drag(from, to);
        camera.zoom_about(to, zoom);
        prop_assert!(near(camera.to_world(to), held));
    }

    #[test]
    fn all_of_the_screen_is_in_the_visible_rectangle(camera in any_camera(), x in 0.01..0.99_f32, y in 0.01..0.99_f32) {
        prop_assert!(camera.visible().contains(camera.anchor(sprigg_grid::Pivot::new(x, y))));
    }

    #[test]
    fn a_product_applies_its_right_side_first_and_has_an_inverse(origin in any_point(), point in any_point(), turn in -4.0..4_f32) {
        let parent = Transform::translation(origin) * Transform::rotation(Angle::from_radians(turn));
        let child = Transform::scale(-2.0, 0.5);
        let both = parent * child;
        prop_assert!(near(both.point(point), parent.point(child.point(point))));
        prop_assert!(near(both.inverse().unwrap().point(both.point(point)), point));
    }
}
