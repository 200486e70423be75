use std::sync::Arc;

use sprigg_assets::codes;
use sprigg_grid::{Anchor, PageIndex, PixelPoint, PixelRect, PixelSize};
use sprigg_pack::{Pack, PackedAsset, Page};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::{Frame, PageBinding, Picture, Sheet};

use crate::rig::{Rig, small_pages};

fn pack(shade: u8) -> Pack {
    let page = Arc::new(Page::whole(Image::filled(PixelSize::new(6, 6), Color::rgb(shade, 0, 0))));
    let sheet = Sheet::from_rects(page.size(), [PixelRect::new(0, 0, 6, 6); 2], Anchor::Center);
    let (mut pack, mut asset) = (Pack::default(), PackedAsset::new(sheet.build().unwrap(), [page.clone()]));
    pack.images.insert("art/a.red".into(), page);
    pack.assets.insert("game:coin".into(), asset.clone());
    asset.material = Some("game:glow".into());
    pack.assets.insert("game:lamp".into(), asset);
    pack
}

#[test]
fn the_latest_pack_is_asked_first_and_the_source_last() {
    let mut rig = Rig::new(&[("art/a.red", "1"), ("art/b.red", "2")]);
    rig.cache.mount(pack(7));
    rig.cache.mount(pack(8));
    let sprites = ["game:coin", "art/a.red", "art/b.red"].map(|name| rig.load(name));
    assert_eq!(sprites.each_ref().map(|sprite| rig.shades(sprite)), [vec![8, 8], vec![8], vec![2]]);
    assert_eq!((rig.reads(), rig.cache.page_count()), (1, 1));
    assert_eq!(rig.problem("game:lamp", "map").code(), codes::INVALID_SPRITE);
}

const RED: Color = Color::rgb(9, 0, 0);

/// A pack whose sprite `a` is 2 x 3 red pixels, stored turned, at 1, 2 on a square canvas.
fn trimmed(canvas: u32, edit: impl FnOnce(&mut Sheet)) -> Pack {
    let (mut sheet, size) = (Sheet::builder(), PixelSize::new(3, 2));
    let picture = Picture::new(sheet.add_page(size), size.into()).turned();
    let picture = sheet.add_picture(picture.trimmed(PixelPoint::new(1, 2), PixelSize::new(canvas, canvas)));
    sheet.add_frame(Frame::new(picture, Anchor::Center));
    let (mut sheet, mut pack) = (sheet.build().unwrap(), Pack::default());
    edit(&mut sheet);
    pack.assets.insert("a".into(), PackedAsset::new(sheet, [Page::whole(Image::filled(size, RED)).into()]));
    pack
}

fn untrimmed_rig(pack: Pack) -> Rig {
    let (mut rig, mut options) = (Rig::new(&[]), small_pages());
    options.trim = false;
    rig.cache = rig.cache.class("whole", options);
    rig.cache.mount(pack);
    rig
}

#[test]
fn a_class_that_does_not_trim_puts_trimmed_frames_back_on_their_canvas() {
    let mut rig = untrimmed_rig(trimmed(6, |_| {}));
    let red = PixelRect::new(1, 2, 2, 3);
    for (class, stored) in [("map", red), ("whole", PixelRect::new(0, 0, 6, 6))] {
        let sprite = rig.try_load("a", class).unwrap();
        assert_eq!(sprite.sheet().pictures()[0].content(), stored);
        let frame = rig.frame(&sprite, 0);
        for at in (0..36).map(|at| PixelPoint::new(at % 6, at / 6)) {
            assert_eq!(frame.get(at) == Some(RED), red.contains(at));
        }
    }
}

#[test]
fn canvases_that_are_put_back_count_towards_the_limit() {
    let mut rig = untrimmed_rig(trimmed(1 << 20, |_| {}));
    assert_eq!(rig.problem("a", "whole").code(), sprigg_source::codes::LIMIT_EXCEEDED);
    assert!(rig.try_load("a", "map").is_ok());
}

#[test]
fn a_sheet_that_is_bound_to_part_of_its_page_is_refused_and_not_miscut() {
    let binding = PageBinding::new(PixelSize::new(3, 2), PixelRect::new(1, 0, 2, 1)).unwrap();
    let mut rig = untrimmed_rig(trimmed(6, |sheet| sheet.bind(PageIndex(0), binding).unwrap()));
    assert_eq!(rig.problem("a", "map").code(), codes::INVALID_SPRITE);
}
