//! Culling, columns and forks, by the instances that they record.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprigg_grid::{Anchor, Angle, Grid, PixelSize, WorldPoint, WorldRect};
use sprigg_material::Sampling;
use sprigg_pixels::{Color, Image};
use sprigg_render::backend::{Instance, Recorder};
use sprigg_render::{
    Backend, Camera, Catalog, DrawList, Output, Painter, Pass, Placement, RenderError, SortOrder, Sprite,
    SpriteLayer, Style,
};
use sprigg_sheet::{FrameIndex, Sheet};

const SIZE: PixelSize = PixelSize::new(200, 100);

struct World {
    backend: Recorder,
    catalog: Catalog,
    /// Each has a texture of its own, and two frames of 8 x 8 that stand on their bottom left corners.
    sprites: Vec<Sprite>,
}

impl World {
    fn new(pages: usize) -> Self {
        let (mut backend, catalog, image) =
            (Recorder::new(), Catalog::new(), Image::filled(PixelSize::new(16, 8), Color::WHITE));
        let grid = Grid::builder(PixelSize::new(8, 8)).columns(2).build().unwrap();
        let sheet = Sheet::from_grid(image.size(), grid, Anchor::BottomLeft).build().unwrap();
        let add = |_| {
            catalog
                .add_sprite(sheet.clone(), [backend.create_texture(&image, Sampling::CRISP).unwrap()], None)
                .unwrap()
        };
        Self { sprites: (0..pages).map(add).collect(), backend, catalog }
    }

    fn record(
        &self,
        camera: &Camera,
        draw: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>,
    ) -> DrawList {
        let mut list = DrawList::new(&self.catalog);
        draw(&mut list.pass(Pass::new(camera))).unwrap();
        list
    }
}

/// Each instance that is drawn, with nothing of which page of its call it is on.
fn drawn(list: &DrawList) -> Vec<Instance> {
    let mut all = Vec::new();
    for batch in list.batches() {
        batch.instances(list, &[], |some| {
            all.extend(some.iter().map(|&it| Instance { frame: it.quad() as u32, ..it }));
        });
    }
    all
}

/// A placement whose tint is its number.
fn placed(number: u32, reach: f32) -> Placement {
    let share = |salt: u32| {
        let mixed = (number * 4 + salt).wrapping_mul(0x9e37_79b9);
        ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8) as f32 / 16_777_216.0
    };
    let scale = if number.is_multiple_of(97) { -40.0 } else { share(3) * 2.0 };
    Placement::at([share(0), share(1)].map(|share| (share - 0.5) * reach))
        .rotate(Angle::from_degrees(share(2) * 360.0))
        .scale(scale)
        .tint(number.to_le_bytes().into())
}

fn shows(placement: &Placement, camera: &Camera) -> bool {
    placement.transform().bounds(WorldRect::new(0.0, 0.0, 8.0, 8.0)).overlaps(camera.visible())
}

/// Checks that what shows is drawn, in order, and gives how many more were.
fn surplus(list: &DrawList, placements: impl Iterator<Item = Placement>, camera: &Camera) -> usize {
    let (found, mut needed) = (drawn(list), 0);
    let mut rest = found.iter();
    for placement in placements.filter(|it| shows(it, camera)) {
        let origin: [f32; 2] = placement.transform().origin.into();
        assert!(rest.any(|it| it.position == origin), "{placement:?} is missing or out of order");
        needed += 1;
    }
    found.len() - needed
}

#[test]
fn sprites_out_of_view_are_left_out_but_still_checked() {
    let mut world = World::new(1);
    let (id, mut camera) = (world.sprites[0].id(), Camera::new(SIZE));
    for degrees in [0.0, 30.0] {
        camera.rotation = Angle::from_degrees(degrees);
        let all = || (0..20_000).map(|number| placed(number, 2000.0));
        let list = world.record(&camera, |painter| {
            assert!(matches!(
                painter.sprite(id, FrameIndex(2), WorldPoint::new(1e6, 0.0)),
                Err(RenderError::NoSuchFrame { .. })
            ));
            all().try_for_each(|placement| painter.sprite(id, FrameIndex(1), placement))
        });
        assert!(surplus(&list, all(), &camera) < 100);
        let stats = world.backend.draw(&list, Output::Screen).unwrap();
        assert_eq!((stats.sprites, stats.sprites - stats.culled), (20_000, list.instances().len()));
    }
}

#[test]
fn an_inner_scope_sorts_by_its_first_draw_even_if_that_is_culled() {
    let world = World::new(1);
    let put = |painter: &mut Painter<'_>, x, y| {
        painter.sprite(world.sprites[0].id(), FrameIndex(0), WorldPoint::new(x, y))
    };
    let list = world.record(&Camera::new(SIZE), |painter| {
        painter.sorted(SortOrder::Y, |painter| {
            painter.sorted(SortOrder::Layer, |parts| {
                put(parts, 0.0, -500.0).and_then(|()| put(parts, 2.0, 50.0))
            })?;
            put(painter, 1.0, 10.0)
        })
    });
    assert!(list.instances().iter().map(|it| it.position[0]).eq([1.0, 2.0]));
}

#[test]
fn a_large_layer_draws_what_is_in_view_in_order_through_any_edits_and_moves() {
    let (world, mut camera) = (World::new(2), Camera::new(SIZE));
    let (mut layer, mut model) = (SpriteLayer::new(&world.catalog), Vec::new());
    let mut numbers = 0..;
    let mut next = |reach| placed(numbers.next().unwrap(), reach);
    for frame in 0..120_usize {
        for n in 0..if frame == 0 { 6000 } else { frame % 3 } {
            let placement = next(if frame == 0 { 2000.0 } else { 500.0 });
            model
                .push((layer.insert(&world.sprites[n / 3000], FrameIndex(0), placement).unwrap(), placement));
        }
        // Halfway through, so many go that the layer closes its gaps.
        for n in 0..if frame == 60 { 4000 } else { frame % 4 * 10 } {
            let at = (frame * 7919 + n * 104_729) % model.len();
            match n % 3 {
                _ if frame == 60 => layer.remove(model.remove(at).0).unwrap(),
                0 => {
                    model[at].1 = next(900.0);
                    layer.set_placement(model[at].0, model[at].1).unwrap();
                }
                1 => {
                    layer.bring_to_front(model[at].0).unwrap();
                    model[at..].rotate_left(1);
                }
                _ => layer.remove(model.remove(at).0).unwrap(),
            }
        }
        camera.center = WorldPoint::new((frame as f32 / 9.0).sin() * 200.0, (frame % 50) as f32 * 3.0);
        camera.zoom = [1.0, 0.05, 30.0, 0.7][frame / 10 % 4];
        let list = world.record(&camera, |painter| painter.sprite_layer(&layer, Duration::ZERO));
        let surplus = surplus(&list, model.iter().map(|it| it.1), &camera);
        assert!(camera.zoom < 0.1 || surplus < 400, "{surplus} too many in frame {frame}");
        let live: Vec<[f32; 2]> = model.iter().map(|it| it.1.transform().origin.into()).collect();
        assert!(
            camera.zoom < 0.1 || drawn(&list).iter().all(|it| live.contains(&it.position)),
            "a stale sprite in frame {frame}"
        );
    }
}

#[test]
fn a_style_that_enlarges_a_layer_brings_far_sprites_into_view() {
    let (world, camera) = (World::new(1), Camera::new(SIZE));
    let mut layer = SpriteLayer::new(&world.catalog);
    (0..3000).for_each(|number| {
        _ = layer.insert(&world.sprites[0], FrameIndex(0), placed(number, 3000.0)).unwrap();
    });
    for scale in [1.0, 20.0] {
        let list = world.record(&camera, |painter| {
            painter.styled(&Style::new().scale(scale))?.sprite_layer(&layer, Duration::ZERO)
        });
        assert!(surplus(&list, (0..3000).map(|number| placed(number, 3000.0).scale(scale)), &camera) < 600);
    }
}

#[test]
fn columns_that_cannot_be_drawn_draw_nothing() {
    let world = World::new(1);
    let (ids, places, mut frames) = ([world.sprites[0].id()], [WorldPoint::ZERO; 700], [FrameIndex(0); 700]);
    frames[699] = FrameIndex(2);
    let list = world.record(&Camera::new(SIZE), |painter| {
        assert!(matches!(
            painter.sprites(&ids, &frames, &places),
            Err(RenderError::NoSuchFrame { index: 2, .. })
        ));
        assert!(matches!(painter.sprites(&ids, &frames[..2], &places), Err(RenderError::BadGeometry(_))));
        painter.sprites(&ids, &frames[..0], &places[..0])
    });
    assert_eq!(list.batches().count(), 0);
}

#[test]
fn a_list_is_joined_only_where_it_was_forked_and_with_what_can_be_moved() {
    let world = World::new(1);
    let (mut helper, mut layer) = (DrawList::new(&Catalog::new()), SpriteLayer::new(&world.catalog));
    layer.insert(&world.sprites[0], FrameIndex(0), WorldPoint::ZERO).unwrap();
    let list = world.record(&Camera::new(SIZE), |painter| {
        let is_refused = |joined| matches!(joined, Err(RenderError::Constraint(_)));
        assert!(is_refused(painter.join(&helper)));
        painter.fork(&mut helper).fill_rect(WorldRect::new(0.0, 0.0, 1.0, 1.0), Color::WHITE)?;
        assert!(is_refused(painter.sorted(SortOrder::Y, |painter| painter.join(&helper))));
        painter.fork(&mut helper).sprite_layer(&layer, Duration::ZERO)?;
        assert!(is_refused(painter.join(&helper)));
        Ok(())
    });
    assert_eq!(list.batches().count(), 0);
}

#[test]
fn a_fork_of_the_last_frame_is_not_drawn_again() {
    let (world, camera) = (World::new(1), Camera::new(SIZE));
    let mut helper = DrawList::new(&world.catalog);
    let mut list = world.record(&camera, |painter| {
        painter.fork(&mut helper).sprite(world.sprites[0].id(), FrameIndex(0), camera.center)?;
        painter.join(&helper)
    });
    assert_eq!(drawn(&list).len(), 1);
    list.begin();
    assert!(matches!(list.pass(Pass::new(&camera)).join(&helper), Err(RenderError::Constraint(_))));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..Default::default() })]

    #[test]
    fn columns_and_forks_record_what_single_draws_do(
        pages in 1..12_usize, count in 1..1500_usize, reach in prop_oneof![Just(60.0_f32), Just(900.0)], layer in -1..2,
        is_sorted: bool, has_one_frame: bool,
    ) {
        let (world, mut camera) = (World::new(pages), Camera::new(SIZE));
        camera.center = WorldPoint::ZERO;
        let ids: Vec<_> = (0..count).map(|n| world.sprites[n * n % 13 % pages].id()).collect();
        let frames: Vec<_> = (0..count).map(|n| FrameIndex(if has_one_frame { 1 } else { n as u32 % 2 })).collect();
        let places: Vec<_> = (0..count as u32).map(|number| placed(number, reach)).collect();
        let record = |draw: &dyn Fn(&mut Painter<'_>) -> Result<(), RenderError>| {
            let all = |painter: &mut Painter<'_>| {
                painter.sprite(ids[0], FrameIndex(0), WorldPoint::ZERO).and_then(|()| draw(&mut painter.sort_layer(layer)))
            };
            drawn(&world.record(&camera, |painter| if is_sorted { painter.sorted(SortOrder::Y, all) } else { all(painter) }))
        };
        let singly = |painter: &mut Painter<'_>, part: std::ops::Range<usize>| {
            part.into_iter().try_for_each(|n| painter.sprite(ids[n], frames[n], places[n]))
        };
        let expected = record(&|painter| singly(painter, 0..count));
        let (id_column, frame_column) = (&ids[..if pages == 1 { 1 } else { count }], &frames[..if has_one_frame { 1 } else { count }]);
        prop_assert_eq!(&record(&|painter| painter.sprites(id_column, frame_column, &places)), &expected);
        let forked = record(&|painter| {
            let mut helpers = [(); 2].map(|()| DrawList::new(&world.catalog));
            std::thread::scope(|threads| {
                for (helper, part) in helpers.iter_mut().zip([0..count / 3, count / 3..count]) {
                    let mut fork = painter.fork(helper);
                    threads.spawn(move || singly(&mut fork, part).unwrap());
                }
            });
            helpers.iter().try_for_each(|helper| painter.join(helper))
        });
        prop_assert_eq!(&forked, &expected);
    }
}
