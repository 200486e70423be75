//! What each backend does beyond the suite: with its own screen, and its own objects.

use std::time::Duration;

use sprigg::prelude::*;

use crate::stage::{FIRST, Stage, art, at, on_each_context, on_each_gpu, text};
use crate::watch::live;

#[test]
fn a_screen_with_no_pixels_is_left_alone() {
    fn draw<B: Backend>(backend: &mut B, set_size: impl Fn(&mut B, PixelSize)) {
        let mut stage = Stage::new(backend);
        let (sprite, catalog) = (stage.image(&art("w"), Anchor::Center), stage.catalog);
        for size in [PixelSize::new(0, 0), PixelSize::new(0, 8), PixelSize::new(8, 0)] {
            let mut list = DrawList::new(&catalog);
            list.pass(Pass::new(&Camera::new(size)).clear(Color::WHITE))
                .sprite(sprite.id(), FIRST, at(0.0, 0.0))
                .unwrap();
            set_size(backend, size);
            assert_eq!(backend.draw(&list, Output::Screen).unwrap().draw_calls, 0);
        }
    }
    draw(&mut sprigg::soft::SoftBackend::new(), |soft, size| soft.set_screen_size(size).unwrap());
    on_each_context(|context| draw(context.backend(), sprigg::gl::GlBackend::set_screen_size));
}

/// The suite checks the amounts only where they are counted.
#[test]
fn the_gpu_backends_count_what_they_are_sent() {
    on_each_gpu(|stage| {
        let (sprite, camera) = (stage.image(&art("w"), Anchor::Center), Camera::new(PixelSize::new(1, 1)));
        assert!(
            stage.paint_through(&camera, |p| p.sprite(sprite.id(), FIRST, at(0.0, 0.0))).1.uploaded_bytes > 0
        );
    });
}

#[test]
fn a_copy_goes_with_its_layer() {
    on_each_context(|context| {
        let counts = |context: &mut sprigg::window::Headless| {
            let list = DrawList::new(&Catalog::new());
            drop(context.backend().picture(&list, PixelSize::new(1, 1)).unwrap());
            [c"glIsBuffer", c"glIsTexture"].map(|kind| live(context, kind).len())
        };
        let before = counts(context);
        let mut stage = Stage::new(context.backend());
        let (sprite, mut layer) =
            (stage.image(&art("r"), Anchor::BottomLeft), SpriteLayer::new(&stage.catalog));
        for _ in 0..9 {
            layer.insert(&sprite, FIRST, at(0.0, 0.0)).unwrap();
            assert_eq!(text(&stage.paint(1, 1, |p| p.sprite_layer(&layer, Duration::ZERO))), "r");
        }
        drop(sprite);
        let held = counts(context);
        drop(layer);
        let after = counts(context);
        // The sprite's page goes too.
        assert_eq!((after, [held[0] - after[0], held[1] - after[1]]), (before, [1, 2]));
    });
}
