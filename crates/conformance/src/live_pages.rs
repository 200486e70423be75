//! What a live atlas needs: writing into a page that is in use, and knowing when a region is free.

use std::sync::Arc;

use sprigg::prelude::*;
use sprigg::render::RenderError;
use sprigg::render::backend::Recorder;

use crate::stage::{FIRST, Stage, art, at, text};

pub(crate) fn a_write_reaches_every_holder_of_the_texture(stage: &mut Stage<'_>) {
    let check = |stage: &mut Stage<'_>| {
        let texture = stage.backend.create_texture(&art("rr rr"), Sampling::CRISP).unwrap();
        let sprite = stage.catalog.add_image(texture.clone(), Anchor::BottomLeft, None).unwrap();
        stage.backend.write_texture(&texture, PixelPoint::new(1, 0), &art("g")).unwrap();
        let outside = stage.backend.write_texture(&texture, PixelPoint::new(1, 1), &art("gg"));
        assert!(matches!(outside, Err(RenderError::OutsideTexture { .. })));
        let foreign = Recorder::new().create_texture(&art("w"), Sampling::CRISP).unwrap();
        let refused = stage.backend.write_texture(&foreign, PixelPoint::ZERO, &art("g"));
        assert!(matches!(refused, Err(RenderError::ForeignHandle)));
        assert_eq!(text(&stage.backend.read_texture(&sprite.pages()[0]).unwrap()), "rg rr");
        sprite
    };
    check(&mut Stage::new(&mut Recorder::new()));
    let sprite = check(stage);
    assert_eq!(text(&stage.paint(2, 2, |p| p.sprite(sprite.id(), FIRST, at(0.0, 0.0)))), "rg rr");
}

pub(crate) fn a_guard_lives_until_no_handle_or_list_can_draw_its_sprite(stage: &mut Stage<'_>) {
    let page = stage.backend.create_texture(&art("r"), Sampling::CRISP).unwrap();
    let guards = [Arc::new(()), Arc::new(())];
    let are_held = || guards.each_ref().map(|guard| Arc::strong_count(guard) > 1);
    let guarded = page.clone().with_guard(guards[0].clone()).with_guard(guards[1].clone());
    assert_eq!(guarded, page);
    let sprite = stage.catalog.add_image(guarded, Anchor::Center, None).unwrap();
    let mut list = DrawList::new(&stage.catalog);
    drop(sprite);
    assert_eq!(are_held(), [true; 2]);
    list.begin();
    assert_eq!(are_held(), [false; 2]);
}
