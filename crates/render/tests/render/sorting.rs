use sprigg_grid::{Anchor, PixelSize, WorldPoint, WorldRect};
use sprigg_material::Sampling;
use sprigg_pixels::{Color, Image};
use sprigg_render::backend::{Content, Recorder};
use sprigg_render::{Backend, Catalog, DrawList, Painter, Pass, RenderError, SortOrder, Sprite, Style};
use sprigg_sheet::FrameIndex;

/// Nothing is culled where there is no telling what is in view.
fn unculled() -> Pass {
    Pass::from_matrices([0.0; 16], [0.0; 16])
}

/// For each draw call, the x of each sprite or rectangle in it.
fn calls(draw: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>) -> Vec<Vec<f32>> {
    calls_in(&Catalog::new(), draw)
}

fn calls_in(
    catalog: &Catalog,
    draw: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>,
) -> Vec<Vec<f32>> {
    let mut list = DrawList::new(catalog);
    draw(&mut list.pass(unculled())).unwrap();
    let places = list.batches().map(|batch| match batch.content {
        Content::Sprites(sprites) => {
            list.instances()[sprites.instances].iter().map(|instance| instance.position[0]).collect()
        }
        Content::Triangles(triangles) => {
            list.vertices()[triangles.vertices].iter().step_by(6).map(|corner| corner.position[0]).collect()
        }
        other => panic!("{other:?}"),
    });
    places.collect()
}

fn square(painter: &mut Painter<'_>, x: f32, y: f32) -> Result<(), RenderError> {
    painter.fill_rect(WorldRect::new(x, y, 1.0, 1.0), Color::WHITE)
}

#[test]
fn shapes_that_sort_side_by_side_share_a_call() {
    let drawn = calls(|painter| {
        square(painter, 9.0, 0.0)?;
        painter.sorted(SortOrder::Y, |painter| {
            [1.0, 3.0, 2.0].into_iter().try_for_each(|y| square(painter, y, y))
        })?;
        square(painter, 8.0, 0.0)
    });
    assert_eq!(drawn, [[9.0, 3.0, 2.0, 1.0, 8.0]]);
}

#[test]
fn a_group_that_fails_after_sorting_leaves_nothing() {
    let drawn = calls(|painter| {
        square(painter, 9.0, 0.0)?;
        let failed = painter.group(|painter| {
            painter.sorted(SortOrder::Y, |painter| {
                [1.0, 2.0].into_iter().try_for_each(|y| square(painter, y, y))
            })?;
            Err::<(), _>(RenderError::StaleId)
        });
        assert!(failed.is_err());
        square(painter, 8.0, 0.0)
    });
    assert_eq!(drawn, [[9.0, 8.0]]);
}

#[test]
fn an_inner_scope_moves_by_the_y_at_which_its_first_draw_sorts() {
    let jumping = calls(|painter| {
        painter.sorted(SortOrder::Y, |painter| {
            painter.sorted(SortOrder::Layer, |parts| square(&mut parts.sort_y(0.0), 1.0, 50.0))?;
            square(painter, 2.0, 10.0)
        })
    });
    assert_eq!(jumping.concat(), [2.0, 1.0]);

    let image = Image::filled(PixelSize::new(4, 4), Color::WHITE);
    let texture = Recorder::new().create_texture(&image, Sampling::CRISP).unwrap();
    let catalog = Catalog::new();
    let wall = catalog.add_image(texture, Anchor::BottomLeft, None).unwrap();
    let mut list = DrawList::new(&catalog);
    let mut painter = list.pass(unculled());
    let art = (wall.id(), FrameIndex(0));
    let drawn = painter.sorted(SortOrder::Y, |painter| {
        painter.sorted(SortOrder::Layer, |parts| parts.tiled(art, [4.0, 40.0], WorldPoint::ZERO))?;
        square(painter, 2.0, 10.0)
    });
    drawn.unwrap();
    let front = list.batches().last().unwrap();
    assert!(matches!(front.content, Content::Sprites(_)), "the wall stands in front");
}

/// Three sprites, of which the first two share a texture.
fn sprites(catalog: &Catalog) -> [Sprite; 3] {
    let (image, mut backend) = (Image::filled(PixelSize::new(4, 4), Color::WHITE), Recorder::new());
    let textures = [(); 2].map(|()| backend.create_texture(&image, Sampling::CRISP).unwrap());
    [0, 0, 1].map(|page| catalog.add_image(textures[page].clone(), Anchor::Center, None).unwrap())
}

/// A draw whose x is its number. Kinds 0 to 2 are sprites, 3 is a faded sprite and 4 is a square.
#[derive(Clone, Copy)]
struct Thing {
    x: f32,
    y: f32,
    layer: i32,
    kind: usize,
}

fn things(count: usize, layers: &[i32]) -> Vec<Thing> {
    let mut seed = 1_usize;
    let mut below = |limit: usize| {
        seed = (seed as u64 * 16807 % 2_147_483_647) as usize;
        seed % limit
    };
    let thing = |number| {
        let y = [0.0, -0.0, 1e30, below(40) as f32 - 20.0, below(1 << 24) as f32 / 977.0 - 9000.0][below(5)];
        Thing { x: number as f32, y, layer: layers[below(layers.len())], kind: below(5) }
    };
    (0..count).map(thing).collect()
}

fn draw(painter: &mut Painter<'_>, sprites: &[Sprite; 3], thing: &Thing) -> Result<(), RenderError> {
    let (mut painter, at) = (painter.sort_layer(thing.layer), WorldPoint::new(thing.x, thing.y));
    match thing.kind {
        3 => painter.styled(&Style::new().alpha(0.5))?.sprite(sprites[0].id(), FrameIndex(0), at),
        4 => square(&mut painter, thing.x, thing.y),
        kind => painter.sprite(sprites[kind].id(), FrameIndex(0), at),
    }
}

#[test]
fn sorting_makes_the_calls_that_drawing_in_a_stable_order_would() {
    let catalog = Catalog::new();
    let sprites = sprites(&catalog);
    for count in [0, 1, 50, 383, 384, 3000] {
        for layers in [&[0][..], &[-1, 0, 2], &[i32::MIN, 5000, i32::MAX]] {
            for order in [SortOrder::Y, SortOrder::Layer] {
                let mut things = things(count, layers);
                let all = |painter: &mut Painter<'_>, things: &[Thing]| {
                    things.iter().try_for_each(|thing| draw(painter, &sprites, thing))
                };
                let sorted =
                    calls_in(&catalog, |painter| painter.sorted(order, |painter| all(painter, &things)));
                let key = |thing: &Thing| (thing.layer, if order == SortOrder::Y { -thing.y } else { 0.0 });
                things.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
                let by_hand = calls_in(&catalog, |painter| all(painter, &things));
                assert_eq!(sorted, by_hand, "{count} by {order:?} on {layers:?}");
            }
        }
    }
}

#[test]
fn sprites_of_an_inner_scope_move_together_and_those_of_a_failed_group_go() {
    let catalog = Catalog::new();
    let [sprite, ..] = sprites(&catalog);
    let put =
        |painter: &mut Painter<'_>, x, y| painter.sprite(sprite.id(), FrameIndex(0), WorldPoint::new(x, y));
    let drawn = calls_in(&catalog, |painter| {
        put(painter, 1.0, 0.0)?;
        painter.sorted(SortOrder::Y, |painter| {
            put(painter, 5.0, 4.0)?;
            painter
                .sorted(SortOrder::Y, |parts| put(parts, 4.0, 5.0).and_then(|()| put(parts, 3.0, 90.0)))?;
            let failed = painter.group(|painter| {
                put(painter, 9.0, 7.0)?;
                painter.sprite(sprite.id(), FrameIndex(1), WorldPoint::ZERO)
            });
            assert!(matches!(failed, Err(RenderError::NoSuchFrame { .. })));
            put(painter, 2.0, 6.0)
        })?;
        put(painter, 6.0, 99.0)
    });
    assert_eq!(drawn, [[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]]);
}

#[test]
fn a_steady_sorted_frame_allocates_nothing() {
    let catalog = Catalog::new();
    let (sprites, things) = (sprites(&catalog), things(2000, &[-1, 0, 2]));
    let mut list = DrawList::new(&catalog);
    let mut frame = || {
        list.begin();
        let mut painter = list.pass(unculled());
        let all =
            |painter: &mut Painter<'_>| things.iter().try_for_each(|thing| draw(painter, &sprites, thing));
        painter.sorted(SortOrder::Y, all).unwrap();
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

#[test]
fn the_order_is_right_in_every_frame_however_the_last_one_was() {
    let catalog = Catalog::new();
    let ([sprite, ..], mut list) = (sprites(&catalog), DrawList::new(&catalog));
    let scramble = |n: usize| (n as u32).wrapping_mul(2_654_435_761) >> 8;
    let spreads: [fn(f32) -> f32; 6] = [
        |share| share * 700.0 - 300.0,
        |share| (share * 500.0).floor(),
        |share| (share * 3.0).floor() * 200.0 + share / 1000.0,
        |share| if share < 0.002 { f32::INFINITY } else { share },
        |share| (share * 60.0 - 30.0).exp2(),
        |_| 5.0,
    ];
    for (spread, count) in spreads.iter().flat_map(|spread| [40, 385, 2003].map(|count| (spread, count))) {
        let mut ys: Vec<_> = (0..count).map(|n| spread(scramble(n) as f32 / 16_777_216.0)).collect();
        for frame in 0..8 {
            match frame {
                1 | 5 => ys.iter_mut().step_by(17).for_each(|y| *y += 1.5),
                2 => ys.extend([0.0, 90.0]),
                3 => ys.truncate(count - 5),
                4 => _ = ys.remove(0),
                6 => ys.reverse(),
                _ => {}
            }
            list.begin();
            let all = |painter: &mut Painter<'_>| {
                (0_u16..).zip(&ys).try_for_each(|(x, &y)| {
                    painter.sprite(sprite.id(), FrameIndex(0), WorldPoint::new(x.into(), y))
                })
            };
            list.pass(unculled()).sorted(SortOrder::Y, all).unwrap();
            let mut expected: Vec<_> = (0..ys.len()).collect();
            expected.sort_by(|&a, &b| ys[b].total_cmp(&ys[a]));
            assert!(
                list.instances().iter().map(|it| it.position[0] as usize).eq(expected),
                "{count} in frame {frame}"
            );
        }
    }
}

#[test]
fn a_scope_that_panics_leaves_nothing() {
    let drawn = calls(|painter| {
        square(painter, 1.0, 0.0)?;
        let doomed = |painter: &mut Painter<'_>| {
            square(painter, 9.0, 0.0).map(|()| std::panic::resume_unwind(Box::new(())))
        };
        let outcome: std::thread::Result<Result<(), _>> =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| painter.sorted(SortOrder::Y, doomed)));
        assert!(outcome.is_err());
        square(painter, 2.0, 0.0)
    });
    assert_eq!(drawn, [[1.0, 2.0]]);
}
