use sprigg::material::{Topology, Wrap};
use sprigg::prelude::*;
use sprigg::render::Vertex;

use crate::compare::assert_same_picture;
use crate::stage::{Stage, art, at, text};

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

fn point(x: f32, y: f32) -> WorldPoint {
    WorldPoint::new(x, y)
}

pub(crate) fn rectangles_and_lines_cover_exactly_their_pixels_in_one_call(stage: &mut Stage<'_>) {
    let (picture, stats) = stage.paint_through(&Camera::new(PixelSize::new(7, 5)), |p| {
        p.stroke_rect(WorldRect::new(0.0, 1.0, 4.0, 4.0), 1.0, RED)?;
        p.fill_rect(WorldRect::new(1.0, 2.0, 1.0, 2.0), BLUE)?;
        p.line(point(1.0, 0.5), point(4.0, 0.5), 1.0, Color::WHITE)?;
        p.line(point(6.0, 5.0), point(6.0, 2.0), 2.0, BLUE)?;
        p.line(point(5.5, 0.5), point(5.5, 0.5), 3.0, RED)
    });
    assert_eq!((text(&picture).as_str(), stats.draw_calls), ("rrrr.bb rb.r.bb rb.r.bb rrrr... .www...", 1));
}

pub(crate) fn a_translucent_shape_covers_no_pixel_twice_under_either_alpha(stage: &mut Stage<'_>) {
    for blend in [Blend::StraightAlpha, Blend::PremultipliedAlpha] {
        let (half, style) = (RED.with_alpha(128), Style::new().blend(blend));
        let picture = stage
            .paint(8, 8, |p| p.styled(&style)?.stroke_rect(WorldRect::new(0.0, 0.0, 8.0, 8.0), 50.0, half));
        assert_same_picture(&picture, &Image::filled(picture.size(), half), 1);
    }
}

pub(crate) fn circles_are_round_to_a_fifth_of_a_pixel_at_any_zoom(stage: &mut Stage<'_>) {
    for zoom in [0.5, 1.0, 40.0] {
        let mut camera = Camera::new(PixelSize::new(128, 128));
        (camera.center, camera.zoom) = (WorldPoint::ZERO, zoom);
        let (picture, _) = stage.paint_through(&camera, |p| {
            p.stroke_circle(WorldPoint::ZERO, 60.0 / zoom, 10.0 / zoom, BLUE)?;
            p.fill_circle(WorldPoint::ZERO, 30.0 / zoom, RED)
        });
        for (n, pixel) in (0_u16..).zip(picture.pixels()) {
            let distance = (f32::from(n % 128) - 63.5).hypot(f32::from(n / 128) - 63.5);
            let expected = match distance {
                ..29.8 => RED,
                30.2..49.8 | 60.2.. => Color::CLEAR,
                50.2..59.8 => BLUE,
                _ => continue,
            };
            assert_eq!(pixel, expected, "{distance} from the centre at zoom {zoom}");
        }
    }
}

/// A strip over 4 x 2 units, with `u` running from 0 to `repeats`.
fn strip(repeats: f32, left: Color, right: Color) -> [Vertex; 4] {
    [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(x, y)| {
        Vertex::new([x * 4.0, y * 2.0], if x == 0.0 { left } else { right }).with_uv(x * repeats, y)
    })
}

pub(crate) fn a_mesh_has_v_1_at_the_top_and_wraps_as_its_style_says(stage: &mut Stage<'_>) {
    let texture = stage.backend.create_texture(&art("rg by"), Sampling::CRISP).unwrap();
    let vertices = strip(2.0, Color::WHITE, Color::WHITE);
    for (wrap, expected) in [
        (Wrap::ClampToEdge, ".rggg .byyy"),
        (Wrap::Repeat, ".rgrg .byby"),
        (Wrap::MirroredRepeat, ".rggr .byyb"),
    ] {
        let mut sampling = Sampling::CRISP;
        sampling.wrap_u = wrap;
        let style = Style::new().sampling(sampling);
        let picture = stage.paint(5, 2, |p| {
            p.styled(&style)?.mesh(Topology::TriangleStrip, &vertices, Some(&texture), at(1.0, 0.0))
        });
        assert_eq!(text(&picture), expected);
    }
}

pub(crate) fn vertex_colors_blend_across_a_mesh(stage: &mut Stage<'_>) {
    let vertices = strip(1.0, RED, BLUE);
    let picture = stage.paint(4, 2, |p| p.mesh(Topology::TriangleStrip, &vertices, None, at(0.0, 0.0)));
    let blue = |at: PixelPoint| [32, 96, 159, 223][at.x as usize];
    assert_same_picture(
        &picture,
        &Image::from_fn(picture.size(), |at| Color::rgb(255 - blue(at), 0, blue(at))),
        2,
    );
}

pub(crate) fn malformed_meshes_are_errors_and_numbers_that_are_not_finite_draw_nothing(
    stage: &mut Stage<'_>,
) {
    let (vertices, dot) = (strip(1.0, RED, RED), stage.image(&art("r"), Anchor::Center));
    let picture = stage.paint(2, 2, |p| {
        for (topology, count) in
            [(Topology::Triangles, 4), (Topology::Triangles, 0), (Topology::TriangleStrip, 2)]
        {
            let result = p.mesh(topology, &vertices[..count], None, at(0.0, 0.0));
            assert!(matches!(result, Err(RenderError::BadGeometry(_))));
        }
        for bad in [f32::NAN, f32::INFINITY] {
            p.fill_circle(point(bad, 1.0), 1.0, RED)?;
            p.sprite(dot.id(), FrameIndex(0), at(1.0, bad))?;
        }
        p.fill_circle(point(1.0, 1.0), f32::NAN, RED)
    });
    assert_eq!(text(&picture), ".. ..");
}
