//! What holds of the CPU backend alone. The `sprigg` crate compares its pictures with OpenGL's.
#![cfg(test)]

use sprigg_grid::{Angle, PixelPoint, PixelSize, WorldPoint};
use sprigg_material::{Blend, Sampling, ShaderSource, Topology, Wrap};
use sprigg_pixels::{Color, Image};
use sprigg_render::backend::Recorder;
use sprigg_render::{
    Backend, Camera, Catalog, DrawList, Output, Painter, Pass, Placement, RenderError, Style, Texture, Vertex,
};
use sprigg_soft::SoftBackend;

const SIZE: PixelSize = PixelSize::new(24, 16);
const RED: Color = Color::rgb(255, 0, 0);

fn list(draw: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>) -> DrawList {
    let mut list = DrawList::new(&Catalog::new());
    draw(&mut list.pass(Pass::new(&Camera::new(SIZE)).clear(Color::BLACK))).unwrap();
    list
}

fn red(backend: &mut dyn Backend, sampling: Sampling) -> Texture {
    backend.create_texture(&Image::filled(PixelSize::new(4, 3), RED), sampling).unwrap()
}

#[test]
fn triangles_that_share_edges_cover_each_pixel_once() {
    let (mut backend, step) = (SoftBackend::new(), Color::rgb(10, 0, 0));
    // The last hub is on a pixel's centre once nudged, and the longest spokes have to be cut.
    for hub in [[12.0, 8.0], [3.3, 11.7], [8.515_625, 7.484_375]].map(WorldPoint::from) {
        for (spokes, reach) in [(8, 64.0), (37, 99.0), (8, 3e6), (61, 1e9)] {
            let rim = |n: u32| {
                let (sin, cos) = (std::f32::consts::TAU * (n % spokes) as f32 / spokes as f32).sin_cos();
                WorldPoint::new(hub.x + (cos * reach).round(), hub.y + (sin * reach).round())
            };
            let fan: Vec<_> =
                (0..spokes).flat_map(|n| [hub, rim(n), rim(n + 1)]).map(|at| Vertex::new(at, step)).collect();
            let list = list(|painter| {
                let mut painter = painter.styled(&Style::new().blend(Blend::Additive))?;
                painter.mesh(Topology::Triangles, &fan, None, WorldPoint::ZERO)
            });
            assert!(
                backend.picture(&list, SIZE).unwrap() == Image::filled(SIZE, step),
                "{hub:?} {spokes} {reach}"
            );
        }
    }
}

#[test]
fn wild_numbers_draw_nothing_or_are_clipped() {
    const WILD: [f32; 9] = [f32::NAN, f32::INFINITY, f32::MIN, f32::MAX, 1e20, -3e9, 1e-30, 0.0, 5.0];
    let (mut backend, mut repeating) = (SoftBackend::new(), Sampling::SMOOTH);
    (repeating.wrap_u, repeating.wrap_v) = (Wrap::Repeat, Wrap::MirroredRepeat);
    for sampling in [Sampling::CRISP, repeating] {
        let texture = red(&mut backend, sampling);
        for (a, b, turn) in WILD.into_iter().flat_map(|a| WILD.map(|b| [(a, b, 0.0), (a, b, 1.0)])).flatten()
        {
            let placement = Placement::at([a, 9.0]).scale_xy(b, 2.0).rotate(Angle::from_radians(turn));
            let corners =
                [[a, b], [20.0, 1.0], [b, 15.0]].map(|at| Vertex::new(at, Color::WHITE).with_uv(at[0], b));
            let list = list(|painter| {
                painter.image(&texture, placement)?;
                painter.mesh(Topology::Triangles, &corners, Some(&texture), WorldPoint::ZERO)
            });
            let picture = backend.picture(&list, SIZE).unwrap();
            let may_draw = a.is_finite() && b.is_finite();
            assert!(
                picture.pixels().all(|pixel| pixel == Color::BLACK || may_draw && pixel == RED),
                "{a} {b}"
            );
        }
        for turn in [0.0, 0.3] {
            let vast = Placement::at([-1e12, 1e12]).scale(1e12).rotate(Angle::from_radians(turn));
            let list = list(|painter| painter.image(&texture, vast));
            assert!(backend.picture(&list, SIZE).unwrap() == Image::filled(SIZE, RED));
        }
    }
}

#[test]
fn the_screen_is_shown_from_its_top_left_and_may_be_empty() {
    let mut backend = SoftBackend::new();
    let texture = red(&mut backend, Sampling::CRISP);
    let list = list(|painter| painter.image(&texture, WorldPoint::new(0.0, 16.0)));
    assert_eq!(backend.draw(&list, Output::Screen), Err(RenderError::NoScreen));
    assert!(backend.set_screen_size(PixelSize::new(u32::MAX, 1)).is_err());
    for size in [PixelSize::new(0, 5), PixelSize::new(5, 0), SIZE] {
        backend.set_screen_size(size).unwrap();
        backend.draw(&list, Output::Screen).unwrap();
        let mut buffer = vec![1; (size.width * size.height) as usize];
        backend.copy_screen(&mut buffer);
        let expected = (0..buffer.len()).map(|n| if n % 24 < 4 && n / 24 < 3 { 0x00ff_0000 } else { 0 });
        assert!(expected.eq(buffer));
    }
    assert_eq!(backend.read_screen(), backend.picture(&list, SIZE).ok());
}

#[test]
fn a_refused_frame_draws_nothing() {
    let (mut backend, mut other) = (SoftBackend::new(), Recorder::new());
    let (ours, mut theirs) = (red(&mut backend, Sampling::CRISP), red(&mut other, Sampling::CRISP));
    let source = ShaderSource::new("effect", "");
    assert_eq!(backend.create_effect(&source).err(), Some(RenderError::NoShaders));
    let shaded = Style::new().effect(&other.create_effect(&source).unwrap());
    let target = backend.create_target(SIZE, Sampling::CRISP).unwrap();
    for (style, texture, error) in [
        (&shaded, &ours, RenderError::NoShaders),
        (&Style::new(), &theirs, RenderError::ForeignHandle),
        (&Style::new(), target.texture(), RenderError::Feedback),
    ] {
        let list = list(|painter| {
            painter.image(&ours, WorldPoint::new(5.0, 5.0))?;
            painter.styled(style)?.image(texture, WorldPoint::ZERO)
        });
        assert_eq!(backend.draw(&list, Output::Target(&target)), Err(error));
        assert_eq!(backend.read_texture(target.texture()), Ok(Image::filled(SIZE, Color::CLEAR)));
    }
    let patch = Image::filled(PixelSize::new(1, 1), RED);
    assert_eq!(
        backend.update_texture(&mut theirs, PixelPoint::new(0, 0), &patch),
        Err(RenderError::ForeignHandle)
    );
    assert_eq!(backend.read_texture(&theirs), Err(RenderError::ForeignHandle));
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut backend = SoftBackend::new();
    backend.set_screen_size(SIZE).unwrap();
    let (texture, target) =
        (red(&mut backend, Sampling::CRISP), backend.create_target(SIZE, Sampling::SMOOTH).unwrap());
    let (mut list, middle) = (DrawList::new(&Catalog::new()), Placement::at([12.0, 8.0]));
    let mut painter = list.pass(Pass::new(&Camera::new(SIZE)).target(&target));
    painter.image(&texture, middle).unwrap();
    painter.image(&texture, middle.rotate(Angle::from_degrees(20.0))).unwrap();
    painter.fill_circle(WorldPoint::ZERO, 9.0, RED).unwrap();
    list.pass(Pass::new(&Camera::new(SIZE))).image(&target, middle.scale(0.3)).unwrap();
    let mut allocations =
        || allocation_counter::measure(|| assert!(backend.draw(&list, Output::Screen).is_ok())).count_total;
    assert!(allocations() > 0);
    assert_eq!(allocations(), 0);
}
