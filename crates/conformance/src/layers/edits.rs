//! Order, ids, and what each edit sends.

use sprigg::prelude::*;
use sprigg::render::backend::{LayerInstance, LayerRow};

use super::{ms, play};
use crate::stage::{FIRST, Stage, at, text};

const INSTANCE: usize = size_of::<LayerInstance>();

pub(crate) fn later_sprites_cover_earlier_ones_whatever_their_page(stage: &mut Stage<'_>) {
    let (sprites, mut layer) = (["rg", "by"].map(|it| stage.dots(it)), SpriteLayer::new(&stage.catalog));
    let colors = |pick: usize| (&sprites[pick / 2], FrameIndex(pick as u32 % 2));
    // Each sprite's id, column and colour, in order.
    let (mut model, mut seed) = (Vec::<(InstanceId, usize, usize)>::new(), 1);
    let mut below = |limit: usize| {
        seed = seed * 16807_u64 % 2_147_483_647;
        seed as usize % limit
    };
    for turn in 0..6000 {
        let (x, pick, victim) = (below(64), below(4), below(model.len().max(1)));
        let ((sprite, frame), place) = (colors(pick), at(x as f32, 0.0));
        // It grows and shrinks by turns, so that gaps are closed.
        match below(if model.is_empty() { 1 } else { [4, 12][turn / 1000 % 2] }) {
            0 | 1 => model.push((layer.insert(sprite, frame, place).unwrap(), x, pick)),
            2 => {
                layer.set_sprite(model[victim].0, sprite, frame).unwrap();
                layer.set_placement(model[victim].0, place).unwrap();
                model[victim] = (model[victim].0, x, pick);
            }
            3 => {
                layer.bring_to_front(model[victim].0).unwrap();
                model[victim..].rotate_left(1);
            }
            _ => layer.remove(model.remove(victim).0).unwrap(),
        }
        if turn % 41 == 0 {
            let mut expected = ['.'; 64];
            for &(_, x, pick) in &model {
                expected[x] = ['r', 'g', 'b', 'y'][pick];
            }
            let (row, stats) = stage.row(64, &layer, 0);
            let calls = model.chunk_by(|a, b| a.2 / 2 == b.2 / 2).count();
            assert_eq!(
                (row, stats.sprites, stats.draw_calls),
                (String::from_iter(expected), model.len(), calls)
            );
        }
    }
}

pub(crate) fn only_what_changed_is_sent(stage: &mut Stage<'_>) {
    if !stage.counts_uploads() {
        return;
    }
    for count in [100, 40_000] {
        let (sprite, mut layer) = (stage.dots("rgb"), SpriteLayer::new(&stage.catalog));
        // Clear, as what is out of view would not be sent at all.
        let (all, away) = (play(&sprite, "all"), at(0.0, 0.0).tint(Color::CLEAR));
        let ids: Vec<_> = (0..count).map(|_| layer.insert(&sprite, all, away).unwrap()).collect();
        layer.set_placement(ids[0], at(0.0, 0.0)).unwrap();
        let mut sent = |layer: &SpriteLayer, now, expected: &str| {
            let (row, stats) = stage.row(2, layer, now);
            assert_eq!((&*row, stats.draw_calls, stats.sprites), (expected, 1, layer.len()));
            stats.uploaded_bytes
        };
        assert!(sent(&layer, 0, "r.") > count * INSTANCE);
        assert_eq!(sent(&layer, 100, "g."), 0);
        layer.set_placement(ids[50], at(1.0, 0.0)).unwrap();
        layer.set_placement(ids[7], away).unwrap();
        assert_eq!(sent(&layer, 200, "bb"), INSTANCE);
        layer.play(ids[50], all.reversed(true)).unwrap();
        assert_eq!(sent(&layer, 200, "br"), INSTANCE + (1 + 3) * size_of::<LayerRow>());
        layer.remove(ids[50]).unwrap();
        assert_eq!(sent(&layer, 200, "b."), INSTANCE);
        for _ in 0..count {
            layer.insert(&sprite, all, away).unwrap();
        }
        assert_eq!(sent(&layer, 0, "r."), count * INSTANCE, "growing sends nothing twice");
    }
}

pub(crate) fn a_table_can_outgrow_its_texture(stage: &mut Stage<'_>) {
    let (short, long) = (stage.dots("y"), stage.dots(&"rgb".repeat(500)));
    let mut layer = SpriteLayer::new(&stage.catalog);
    layer.insert(&short, FIRST, at(0.0, 0.0)).unwrap();
    assert_eq!(stage.row(2, &layer, 0).0, "y.");
    layer.insert(&long, play(&long, "all"), at(1.0, 0.0)).unwrap();
    assert_eq!([149_899, 149_900].map(|now| stage.row(2, &layer, now).0), ["yg", "yb"]);
}

pub(crate) fn a_list_keeps_the_layer_that_it_was_given(stage: &mut Stage<'_>) {
    let (sprite, size) = (stage.dots("rgb"), PixelSize::new(3, 1));
    let (mut layer, mut early) = (SpriteLayer::new(&stage.catalog), DrawList::new(&stage.catalog));
    let id = layer.insert(&sprite, FIRST, at(0.0, 0.0)).unwrap();
    let mut painter = early.pass(Pass::new(&Camera::new(size)));
    painter.sprite_layer(&layer, ms(0)).unwrap();
    layer.play(id, FrameIndex(1)).unwrap();
    layer.set_placement(id, at(1.0, 0.0)).unwrap();
    painter.sprite_layer(&layer, ms(0)).unwrap();
    layer.clear();
    assert_eq!(stage.row(3, &layer, 0).0, "...");
    layer.insert(&sprite, FrameIndex(2), at(2.0, 0.0)).unwrap();
    for _ in 0..2 {
        assert_eq!(stage.row(3, &layer, 0).0, "..b");
        assert_eq!(text(&stage.play(&early, size).0), "rg.");
    }
    drop((layer, sprite));
    assert_eq!(text(&stage.play(&early, size).0), "rg.");
}

pub(crate) fn what_is_stale_foreign_or_missing_is_an_error(stage: &mut Stage<'_>) {
    let (sprite, here) = (stage.dots("rg"), at(0.0, 0.0));
    let [mut layer, mut other] = [(); 2].map(|()| SpriteLayer::new(&stage.catalog));
    let gone = layer.insert(&sprite, FIRST, here).unwrap();
    let foreign = other.insert(&sprite, FIRST, here).unwrap();
    assert_eq!(layer.remove(foreign), Err(RenderError::StaleInstance));
    layer.remove(gone).unwrap();
    let id = layer.insert(&sprite, FIRST, here).unwrap();
    assert_eq!(layer.set_placement(gone, here), Err(RenderError::StaleInstance));
    other.clear();
    other.insert(&sprite, FIRST, here).unwrap();
    assert_eq!(other.frame(foreign, ms(0)), None);

    assert!(matches!(layer.play(id, FrameIndex(2)), Err(RenderError::NoSuchFrame { .. })));
    assert_eq!(layer.play(id, sprigg::sheet::ClipId::new("run", None)), Err(RenderError::NoSuchClip));
    assert_eq!(layer.play(id, Playback::still(FIRST).follow("hand")), Err(RenderError::NoSuchSlice));
    assert_eq!(SpriteLayer::new(&Catalog::new()).insert(&sprite, FIRST, here), Err(RenderError::StaleId));
    assert_eq!((layer.playback(id), layer.placement(id)), (Some(FIRST.into()), Some(here)));

    let (mut list, size) = (DrawList::new(&stage.catalog), PixelSize::new(1, 1));
    layer.insert(&stage.dots("b"), FIRST, here).unwrap();
    let drawn = list.pass(Pass::new(&Camera::new(size))).sprite_layer(&layer, ms(0));
    assert_eq!((drawn, stage.play(&list, size).1.draw_calls), (Err(RenderError::StaleId), 0));
    assert_eq!(stage.row(1, &layer, 0).0, "b");
}

pub(crate) fn a_layer_that_is_drawn_at_two_moments_of_each_frame_sends_only_its_edits(stage: &mut Stage<'_>) {
    let (sprite, size) = (stage.dots("r"), PixelSize::new(4, 1));
    let (mut layer, mut list) = (SpriteLayer::new(&stage.catalog), DrawList::new(&stage.catalog));
    let ids: Vec<_> = (0..100).map(|_| layer.insert(&sprite, FIRST, at(-9.0, 0.0)).unwrap()).collect();
    for (frame, (places, expected)) in
        [([0.0, 1.0], "rr.."), ([2.0, 3.0], "..rr"), ([1.0, 2.0], ".rr.")].iter().enumerate()
    {
        list.begin();
        let mut painter = list.pass(Pass::new(&Camera::new(size)));
        for &x in places {
            layer.set_placement(ids[50], at(x, 0.0)).unwrap();
            painter.sprite_layer(&layer, ms(0)).unwrap();
        }
        let (picture, stats) = stage.play(&list, size);
        assert_eq!(text(&picture), *expected);
        assert!(frame == 0 || stats.uploaded_bytes <= 2 * INSTANCE, "{stats:?}");
    }
}
