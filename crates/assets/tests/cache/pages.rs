use sprigg_assets::SheetImages;
use sprigg_grid::{Anchor, PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};
use sprigg_render::{DrawList, Sprite};
use sprigg_sheet::{Frame, FrameIndex, Picture, Sheet};

use crate::rig::Rig;

fn shades(range: std::ops::Range<u8>) -> String {
    range.map(|shade| shade.to_string()).collect::<Vec<_>>().join(" ")
}

fn place(sprite: &Sprite, frame: u32) -> PixelRect {
    sprite.sheet().picture(FrameIndex(frame)).unwrap().rect()
}

#[test]
fn sprites_share_a_page_until_it_is_full_and_equal_frames_are_stored_once() {
    let mut rig = Rig::new(&[("a.red", "1 2 1"), ("b.red", &shades(10..24)), ("c.red", "3")]);
    let (a, b) = (rig.load("a.red"), rig.load("b.red"));
    assert_eq!((a.pages(), place(&a, 0), rig.cache.page_count()), (b.pages(), place(&a, 2), 1));
    let c = rig.load("c.red");
    assert_eq!((rig.cache.page_count(), rig.backend.texture_count()), (2, 2));
    drop(c);
    rig.cache.clean_up();
    assert_eq!((rig.cache.page_count(), rig.backend.texture_count()), (1, 1));
}

#[test]
fn a_sprite_may_span_pages() {
    let mut rig = Rig::new(&[("a.red", &shades(0..40))]);
    let a = rig.load("a.red");
    assert_eq!((a.pages().len(), rig.shades(&a)), (3, (0..40).collect()));
}

#[test]
fn room_is_reused_only_once_no_list_can_draw_it() {
    let mut rig = Rig::new(&[("rest.red", &shades(10..25)), ("a.red", "1"), ("b.red", "2"), ("c.red", "3")]);
    let (rest, old_place) = (rig.load("rest.red"), place(&rig.load("a.red"), 0));
    let mut list = DrawList::new(rig.cache.catalog());
    assert_eq!(rig.cache.clean_up(), 1);
    assert_ne!(rig.load("b.red").pages(), rest.pages());

    list.begin();
    let c = rig.load("c.red");
    assert_eq!((c.pages(), place(&c, 0), rig.shades(&c)), (rest.pages(), old_place, vec![3]));
}

#[test]
fn churn_grows_no_pages_and_harms_no_neighbor() {
    let mut rig = Rig::new(&[]);
    let mut held: [Option<(Sprite, Vec<u8>)>; 4] = Default::default();
    for round in 0..200_u8 {
        let (slot, range) = (usize::from(round) * 7 / 3 % 4, round..round + 1 + round % 4);
        held[slot] = None;
        rig.cache.clean_up();
        let path = format!("{round}.red");
        rig.write(&path, &shades(range.clone()));
        held[slot] = Some((rig.load(&path), range.collect()));
        assert_eq!((rig.cache.page_count(), rig.backend.texture_count()), (1, 1), "round {round}");
        for (sprite, expected) in held.iter().flatten() {
            assert_eq!(rig.shades(sprite), *expected);
        }
    }
}

#[test]
fn sprites_outlive_their_cache_and_may_be_dropped_on_another_thread() {
    let mut rig = Rig::new(&[("a.red", "1")]);
    let a = rig.load("a.red");
    rig.cache = Rig::new(&[]).cache;
    assert_eq!(rig.shades(&a), [1]);
    std::thread::spawn(move || drop(a)).join().unwrap();
    assert_eq!(rig.backend.texture_count(), 0);
}

#[test]
fn frames_that_were_trimmed_turned_clear_or_larger_than_a_page_come_back_exactly() {
    let image = Image::from_fn(PixelSize::new(50, 12), |at| match (at.x, at.y) {
        (4.., 3..9) => Color::rgb(at.x as u8, at.y as u8, 0),
        _ => Color::CLEAR,
    });
    let mut sheet = Sheet::builder();
    let page = sheet.add_page(image.size());
    let corner = Picture::new(page, PixelRect::new(0, 0, 8, 12));
    let pictures = [
        corner,
        corner.turned().trimmed(PixelPoint::new(2, 5), PixelSize::new(20, 20)),
        Picture::new(page, PixelRect::new(0, 0, 3, 3)),
        Picture::new(page, image.size().into()),
    ];
    for picture in pictures {
        let picture = sheet.add_picture(picture);
        sheet.add_frame(Frame::new(picture, Anchor::Center));
    }
    let (mut rig, read) = (Rig::new(&[]), SheetImages::build(sheet, [image.clone()]).unwrap());
    rig.cache.register("odd", move |_, _, _| Ok(read.clone()));
    let sprite = rig.load("a.odd");
    for (frame, picture) in (0..).zip(pictures) {
        let mut found = rig.frame(&sprite, frame);
        found.map_pixels(|color| if color.a == 0 { Color::CLEAR } else { color });
        assert_eq!(found, picture.extract(&image), "frame {frame}");
    }
    // The visible 4 x 6, and a clear margin on the three sides that have room for one.
    assert_eq!(sprite.sheet().picture(FrameIndex(0)).unwrap().content(), PixelRect::new(3, 2, 5, 8));
}
