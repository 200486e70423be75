//! New art under an old id.

use sprigg::prelude::*;
use sprigg::render::backend::{FrameQuad, LayerRow};

use super::{dots, ms, play, tag};
use crate::stage::{FIRST, Stage, at, text};

impl Stage<'_> {
    fn reload(&mut self, sprite: &Sprite, page: &Texture, clip: Option<[u32; 2]>) -> Sprite {
        let mut sheet = dots(page.size().width);
        if let Some([first, last]) = clip {
            sheet.add_tag(tag("all", first, last));
        }
        self.catalog.replace_sprite(sprite, sheet.build().unwrap(), [page.clone()], None).unwrap()
    }
}

pub(crate) fn later_lists_see_new_art_and_no_instance_is_sent_again(stage: &mut Stage<'_>) {
    let (sprite, size) = (stage.dots("rg"), PixelSize::new(2, 1));
    let (mut layer, mut early) = (SpriteLayer::new(&stage.catalog), DrawList::new(&stage.catalog));
    for _ in 0..500 {
        layer.insert(&sprite, play(&sprite, "all"), at(0.0, 0.0)).unwrap();
    }
    assert_eq!(stage.row(1, &layer, 100).0, "g");

    let page = stage.page("bycw");
    let newer = stage.reload(&sprite, &page, Some([1, 3]));
    assert_eq!((newer.id(), sprite.sheet().frames().len()), (sprite.id(), 2));
    assert_eq!((sprite.latest().sheet(), sprite.latest().pages()), (newer.sheet(), &[page][..]));
    let (row, stats) = stage.row(1, &layer, 200);
    assert_eq!(row, "w");
    assert!(stats.uploaded_bytes <= 4 * size_of::<FrameQuad>() + (1 + 3) * size_of::<LayerRow>());

    let mut painter = early.pass(Pass::new(&Camera::new(size)));
    painter.sprite_layer(&layer, ms(200)).unwrap();
    painter.sprite(sprite.id(), FrameIndex(1), at(1.0, 0.0)).unwrap();
    assert_eq!(text(&stage.play(&early, size).0), "rg");
    assert_eq!(stage.row(1, &layer, 0).0, "y");
    assert_eq!(text(&stage.paint(1, 1, |p| p.sprite(sprite.id(), FIRST, at(0.0, 0.0)))), "b");
}

pub(crate) fn a_clip_that_is_gone_holds_a_picture_and_carries_on_if_it_comes_back(stage: &mut Stage<'_>) {
    let (sprite, mut layer) = (stage.dots("rgb"), SpriteLayer::new(&stage.catalog));
    let id = layer.insert(&sprite, play(&sprite, "all").reversed(true), at(0.0, 0.0)).unwrap();
    layer.insert(&sprite, FrameIndex(2), at(1.0, 0.0)).unwrap();
    let (short, long) = (stage.page("yc"), stage.page("rgb"));
    stage.reload(&sprite, &short, None);
    assert_eq!([0, 100].map(|now| stage.row(2, &layer, now).0), ["cc", "cc"]);
    assert_eq!(layer.set_speed(id, 2.0, ms(0)), Ok(()));
    stage.reload(&sprite, &long, Some([0, 2]));
    assert_eq!(layer.frame(id, ms(100)), Some(FIRST));
    assert_eq!(stage.row(2, &layer, 100).0, "rb");
}

pub(crate) fn calls_join_and_part_as_sprites_change_page(stage: &mut Stage<'_>) {
    let (sprites, mut layer) = (["r", "g"].map(|it| stage.dots(it)), SpriteLayer::new(&stage.catalog));
    for x in 0..4 {
        layer.insert(&sprites[x % 2], FIRST, at(x as f32, 0.0)).unwrap();
    }
    let page = stage.page("b");
    for (page, expected) in [(&sprites[0].pages()[0], ("rrrr", 1)), (&page, ("rbrb", 4))] {
        stage.reload(&sprites[1], page, None);
        let (row, stats) = stage.row(4, &layer, 0);
        assert_eq!((&*row, stats.draw_calls), expected);
    }
}

#[test]
fn old_pages_go_with_their_handles_and_a_refusal_changes_nothing() {
    let mut backend = sprigg::render::backend::Recorder::new();
    let mut stage = Stage::new(&mut backend);
    let (sprite, page, mut layer) = (stage.dots("r"), stage.page("gb"), SpriteLayer::new(&stage.catalog));
    let id = layer.insert(&sprite, FIRST, at(0.0, 0.0)).unwrap();
    let replace = |catalog: &Catalog, count| {
        catalog.replace_sprite(&sprite, dots(count).build().unwrap(), [page.clone()], None).map(drop)
    };
    assert_eq!(replace(&stage.catalog, 3), Err(RenderError::WrongPages));
    assert_eq!(replace(&Catalog::new(), 2), Err(RenderError::StaleId));
    assert_eq!(sprite.latest().sheet(), sprite.sheet());
    assert_eq!(replace(&stage.catalog, 2), Ok(()));
    drop((sprite, page));
    assert_eq!(backend.texture_count(), 1);
    layer.remove(id).unwrap();
    assert_eq!(backend.texture_count(), 0);
}
