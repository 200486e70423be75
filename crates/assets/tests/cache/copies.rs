use sprigg_assets::AssetError;
use sprigg_grid::{Anchor, Pivot, PixelRect, PixelSize};
use sprigg_render::Backend;
use sprigg_sheet::{FrameIndex, PageBinding, PageIndex, Sheet};

use crate::rig::Rig;

#[test]
fn a_copy_differs_only_by_its_edit() {
    let mut rig = Rig::new(&[("a.red", "1 2")]);
    let original = rig.load("a.red");
    assert_eq!(rig.cache.copy(&original, |_| {}).unwrap().sheet(), original.sheet());

    let copy =
        rig.cache.copy(&original, |frames| (frames[1].pivot, frames[1].motion.x) = (Pivot::new(0.0, 0.0), 7));
    let (copy, again) = (copy.unwrap(), rig.load("a.red"));
    assert_eq!([&copy, &again].map(|sprite| sprite.sheet().frames()[1].motion.x), [7, 0]);
    assert_eq!(again.sheet().frames()[1].pivot, Anchor::BottomCenter.into());
    assert_eq!((copy.pages(), copy.sheet().pictures()), (again.pages(), again.sheet().pictures()));
    assert_eq!((copy.sheet().state(), copy.sheet().action()), (Some("armed"), Some("run")));
}

#[test]
fn a_copy_of_a_sprite_from_elsewhere_keeps_its_binding() {
    let mut rig = Rig::new(&[]);
    let (page, size) = (PixelSize::new(2, 2), PixelSize::new(8, 8));
    let mut sheet = Sheet::from_rects(page, [page.into()], Anchor::Center).build().unwrap();
    sheet.bind(PageIndex(0), PageBinding::new(size, PixelRect::new(4, 4, 2, 2)).unwrap()).unwrap();
    let target = rig.backend.create_target(size, sprigg_material::Sampling::CRISP).unwrap();
    let sprite = rig.cache.catalog().add_sprite(sheet, [target.texture().clone()], None).unwrap();
    assert_eq!(rig.cache.copy(&sprite, |_| {}).unwrap().sheet(), sprite.sheet());
}

#[test]
fn copies_and_sequences_keep_their_pixels_whatever_the_cache_does() {
    let mut rig =
        Rig::new(&[("a.red", "1 2 3"), ("b.red", "4 5"), ("c.red", "6"), ("d.red", "7 8 9 10 11 12")]);
    let (a, b, c) = (rig.load("a.red"), rig.try_load("b.red", "interface").unwrap(), rig.load("c.red"));
    let parts = [(&a, FrameIndex(1)..=FrameIndex(2)), (&b, FrameIndex(0)..=FrameIndex(0))];
    let sequence = rig.cache.splice(&parts, |sheet| sheet.frames_mut()[0].motion.x = 3).unwrap();
    let copy = rig.cache.copy(&c, |_| {}).unwrap();
    assert_eq!((sequence.sheet().frames()[0].motion.x, a.sheet().frames()[1].motion.x), (3, 0));
    assert!(sequence.sheet().mask(FrameIndex(2)).is_some());

    drop((a, b, c));
    assert_eq!(rig.cache.clean_up(), 0);
    for path in ["a.red", "b.red", "c.red"] {
        rig.cache.invalidate(path);
    }
    rig.load("d.red");
    assert_eq!((rig.shades(&sequence), rig.shades(&copy)), (vec![2, 3, 4], vec![6]));
    drop((sequence, copy));
    assert_eq!((rig.cache.clean_up(), rig.backend.texture_count()), (1, 0));
}

#[test]
fn an_edit_that_breaks_the_sheet_is_refused() {
    let mut rig = Rig::new(&[("a.red", "1")]);
    let a = rig.load("a.red");
    let refusals = [
        rig.cache.copy(&a, |frames| frames[0].picture.0 = 9),
        rig.cache.splice(&[(&a, FrameIndex(0)..=FrameIndex(1))], |_| {}),
        rig.cache.splice(&[], |_| {}),
    ];
    assert!(refusals.iter().all(|refusal| matches!(refusal, Err(AssetError::Invalid(_)))));
}
