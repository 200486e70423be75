use std::time::Duration;

use crate::heap::measure;
use crate::rig::*;

#[test]
fn in_a_steady_frame_only_wgpu_allocates_and_a_still_layer_sends_nothing() {
    crate::on_wgpu(|stage| {
        let (sprite, size) = (stage.sprite("rg"), PixelSize::new(8, 8));
        let effect =
            stage.effect("uniform float glow; uniform sampler2D mask;", "texel * glow * texture(mask, uv)");
        let glowing = Style::new()
            .effect(&effect)
            .values(one("glow", 0.5).with("mask", ImageBinding::new(&stage.texture("w"), 1)));
        let [small, output] =
            [Sampling::SMOOTH, Sampling::CRISP].map(|it| stage.backend.create_target(size, it).unwrap());
        let (mut layer, mut list) = (SpriteLayer::new(&stage.catalog), DrawList::new(&stage.catalog));
        (0..50).for_each(|_| _ = layer.insert(&sprite, FIRST, at(1.0, 1.0)).unwrap());
        let font = Font::fallback();
        let mut frame = |sprites: usize| {
            list.begin();
            let mut painter = list.pass(pass(8, 8).target(&small).clear(Color::BLACK));
            painter.sprite_layer(&layer, Duration::ZERO).unwrap();
            if sprites > 0 {
                painter.styled(&glowing).unwrap().sprite(sprite.id(), FIRST, at(0.0, 0.0)).unwrap();
                painter.fill_rect(WorldRect::new(0.0, 0.0, 1.0, 1.0), Color::WHITE).unwrap();
                painter.text("L", &font, &TextStyle::new(), at(0.0, 0.0)).unwrap();
                let mut painter = list.pass(pass(8, 8));
                painter.image(&small, at(0.0, 8.0)).unwrap();
                (0..sprites).try_for_each(|_| painter.sprite(sprite.id(), FIRST, at(1.0, 1.0))).unwrap();
            }
            stage.backend.draw(&list, Output::Target(&output)).unwrap()
        };
        let [_, _, stats] = [100_000; 3].map(&mut frame);
        assert_eq!((stats.draw_calls, stats.sprites), (6, 100_053));
        let (_, heap) = measure(true, || frame(100_000));
        assert!(heap.in_wgpu > 0 && heap.allocations == heap.in_wgpu, "{heap:?}");
        assert_eq!(frame(0).uploaded_bytes, 0);

        let (_, ours) = measure(true, || vec![std::hint::black_box(1)]);
        assert_eq!((ours.allocations, ours.in_wgpu, ours.bytes), (1, 0, 4));
    });
}
