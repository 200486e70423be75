//! Sorting, groups and clips: what is drawn, and in which order.

use sprigg::prelude::*;
use sprigg::render::{Constraints, Scissor};

use crate::stage::{FIRST, Stage, art, at, text};

const R: FrameIndex = FrameIndex(0);
const G: FrameIndex = FrameIndex(1);
const B: FrameIndex = FrameIndex(2);

/// Posts of red, green and blue, one pixel wide and three high.
fn posts(stage: &mut Stage<'_>) -> Sprite {
    stage.strip(&art("rgb rgb rgb"), 3, Anchor::BottomLeft, Sampling::CRISP)
}

pub(crate) fn lower_stands_in_front_and_ties_keep_their_order(stage: &mut Stage<'_>) {
    let posts = posts(stage);
    let draws = [
        (R, 0.0, -1.0),
        (G, 0.0, 1.0),
        (B, 0.0, 0.0),
        (G, 1.0, 0.0),
        (R, 1.0, -0.0),
        (B, 1.0, 0.0),
        (G, 1.0, 1.0),
    ];
    let mut sorted = |order| {
        let (picture, stats) = stage.paint_through(&Camera::new(PixelSize::new(2, 4)), |p| {
            p.sorted(order, |p| {
                draws.iter().try_for_each(|&(frame, x, y)| p.sprite(posts.id(), frame, at(x, y)))
            })
        });
        (text(&picture), stats.draw_calls)
    };
    assert_eq!(sorted(SortOrder::Y), ("gg bb rb rb".into(), 1));
    assert_eq!(sorted(SortOrder::Layer), ("gg bg bg bb".into(), 1));
}

pub(crate) fn layers_beat_y_and_draws_outside_the_scope_stay_put(stage: &mut Stage<'_>) {
    let posts = posts(stage);
    let picture = stage.paint(4, 1, |p| {
        p.sort_layer(9).fill_rect(WorldRect::new(0.0, -9.0, 4.0, 20.0), Color::WHITE)?;
        p.sorted(SortOrder::Y, |p| {
            p.sort_layer(1).sprite(posts.id(), R, at(0.0, 0.0))?;
            p.sprite(posts.id(), G, at(0.0, -1.0))?;
            p.sprite(posts.id(), G, at(1.0, 0.0))?;
            p.sort_layer(-1).fill_rect(WorldRect::new(1.0, -5.0, 2.0, 9.0), Color::BLACK)?;
            p.sort_y(-9.0).sprite(posts.id(), R, at(3.0, 0.0))?;
            p.sprite(posts.id(), G, at(3.0, -1.0))
        })?;
        p.sprite(posts.id(), B, at(2.0, 0.0))
    });
    assert_eq!(text(&picture), "rgbr");
}

pub(crate) fn a_tiled_draw_and_an_inner_scope_each_move_as_a_whole(stage: &mut Stage<'_>) {
    let (posts, dot) = (posts(stage), stage.image(&art("w"), Anchor::BottomLeft));
    let picture = stage.paint(2, 4, |p| {
        p.sorted(SortOrder::Y, |p| {
            p.tiled((dot.id(), FIRST), [1.0, 4.0], at(0.0, 0.0))?;
            p.sprite(posts.id(), R, at(0.0, 1.0))?;
            p.sorted(SortOrder::Layer, |p| {
                p.sort_layer(1).sprite(dot.id(), FIRST, at(1.0, 0.0).scale_xy(1.0, 2.0))?;
                p.sprite(posts.id(), B, at(1.0, 1.5).scale_xy(1.0, 0.5))
            })?;
            p.sprite(posts.id(), G, at(1.0, 1.0))
        })
    });
    assert_eq!(text(&picture), "wg wb ww ww");
}

pub(crate) fn sorting_many_draws_equals_writing_them_in_order(stage: &mut Stage<'_>) {
    let sheets = [posts(stage), stage.strip(&art("ycw ycw"), 3, Anchor::BottomLeft, Sampling::CRISP)];
    let additive = Style::new().blend(Blend::Additive).alpha(0.5);
    let draw = |p: &mut Painter<'_>, &(layer, y, n): &(i32, f32, u32)| {
        let (mut p, placement) = (p.sort_layer(layer), at((n % 8) as f32, y));
        match n % 5 {
            0 => p.fill_rect(WorldRect::new((n % 7) as f32, y, 2.0, 1.0), Color::BLACK),
            1 => p.styled(&additive)?.sprite(sheets[0].id(), FrameIndex(n % 3), placement),
            other => p.sprite(sheets[other as usize % 2].id(), FrameIndex(n % 3), placement),
        }
    };
    let scramble = |n: u32| n.wrapping_mul(2_654_435_761) >> 20;
    let mut draws: Vec<_> =
        (0..150).map(|n| ((scramble(n) % 3) as i32 - 1, (scramble(n + 999) % 24) as f32 - 2.0, n)).collect();
    let sorted =
        stage.paint(8, 24, |p| p.sorted(SortOrder::Y, |p| draws.iter().try_for_each(|item| draw(p, item))));
    draws.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    assert_eq!(sorted, stage.paint(8, 24, |p| draws.iter().try_for_each(|item| draw(p, item))));
}

pub(crate) fn a_failed_group_leaves_nothing_even_in_a_run_that_it_joined(stage: &mut Stage<'_>) {
    let posts = posts(stage);
    let fail = |p: &mut Painter<'_>| {
        p.sprite(posts.id(), G, at(1.0, 0.0))?;
        p.styled(&Style::new().alpha(0.5))?.fill_rect(WorldRect::new(0.0, 0.0, 3.0, 1.0), Color::WHITE)?;
        p.cropped((posts.id(), G), PixelRect::new(0, 2, 1, 1), at(1.0, 0.0))?;
        p.sprite(posts.id(), FrameIndex(3), at(1.0, 0.0))
    };
    let (picture, stats) = stage.paint_through(&Camera::new(PixelSize::new(3, 1)), |p| {
        p.sprite(posts.id(), R, at(0.0, 0.0))?;
        assert!(p.group(fail).is_err() && p.sorted(SortOrder::Y, fail).is_err());
        p.group(|p| p.sprite(posts.id(), B, at(2.0, 0.0)))
    });
    assert_eq!((text(&picture).as_str(), stats.sprites, stats.draw_calls), ("r.b", 2, 1));
}

pub(crate) fn a_style_ends_with_its_painter_and_equal_styles_share_a_call(stage: &mut Stage<'_>) {
    let posts = posts(stage);
    let (picture, stats) = stage.paint_through(&Camera::new(PixelSize::new(4, 1)), |p| {
        p.sprite(posts.id(), R, at(0.0, 0.0))?;
        p.styled(&Style::new().alpha(0.0))?.sprite(posts.id(), G, at(1.0, 0.0))?;
        p.styled(&Style::new().alpha(0.0))?.sprite(posts.id(), G, at(2.0, 0.0))?;
        p.sprite(posts.id(), B, at(3.0, 0.0))
    });
    assert_eq!((text(&picture).as_str(), stats.draw_calls), ("r..b", 3));
}

pub(crate) fn a_styles_scale_comes_before_the_placement_and_its_model_after(stage: &mut Stage<'_>) {
    let dot = stage.image(&art("r"), Anchor::BottomLeft);
    let mut draw =
        |style: Style| text(&stage.paint(5, 1, |p| p.styled(&style)?.sprite(dot.id(), FIRST, at(1.0, 0.0))));
    assert_eq!(draw(Style::new().scale(2.0)), ".rr..");
    assert_eq!(draw(Style::new().model(Transform::scale(2.0, 1.0).to_matrix())), "..rr.");
}

pub(crate) fn clips_scale_round_outward_nest_and_end(stage: &mut Stage<'_>) {
    let scissor = |start, end| Scissor::new(start, end, [40.0, 30.0]).unwrap();
    let all = WorldRect::new(-50.0, -50.0, 100.0, 100.0);
    let picture = stage.paint(4, 3, |p| {
        let mut outer = p.scissored(scissor([11.0, -99.0], [29.0, 20.0]));
        outer.fill_rect(all, Color::WHITE)?;
        let mut inner = outer.scissored(scissor([20.0, 10.0], [99.0, 99.0]));
        inner.styled(&Style::new().blend(Blend::Opaque))?.fill_rect(all, Color::BLACK)?;
        p.scissored(scissor([5.0, 5.0], [5.0, 25.0])).fill_rect(all, Color::BLACK)?;
        p.fill_rect(WorldRect::new(3.0, 0.0, 1.0, 1.0), Color::BLACK)
    });
    assert_eq!(text(&picture), ".ww. .wk. ...k");
    assert_eq!(Scissor::new([0.0; 2], [f32::NAN; 2], [1.0; 2]), Err(RenderError::NotFinite));
    assert!(
        Scissor::new([2.0; 2], [1.0; 2], [9.0; 2]).is_err()
            && Scissor::new([0.0; 2], [1.0; 2], [0.0; 2]).is_err()
    );
}

pub(crate) fn a_pass_refuses_state_that_it_does_not_allow(stage: &mut Stage<'_>) {
    let (posts, size) = (posts(stage), PixelSize::new(2, 1));
    let mut constraints = Constraints::FLAT;
    constraints.blend = Some(Blend::Additive);
    let mut list = DrawList::new(&stage.catalog);
    let mut p = list.pass(Pass::new(&Camera::new(size)).constraints(constraints));
    p.styled(&Style::new().blend(Blend::Additive)).unwrap().sprite(posts.id(), R, at(0.0, 0.0)).unwrap();
    let error = p.sprite(posts.id(), G, at(1.0, 0.0)).unwrap_err();
    assert_eq!(error.to_string(), "the pass demands blend additive, but the draw has straight_alpha");
    assert_eq!(text(&stage.play(&list, size).0), "r.");
}
