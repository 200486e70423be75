use std::sync::Arc;

use sprigg_assets::codes;
use sprigg_grid::{Anchor, PixelRect, PixelSize};
use sprigg_pack::{Asset, Pack, Page};
use sprigg_pixels::{Color, Image};
use sprigg_sheet::Sheet;

use crate::rig::Rig;

fn pack(shade: u8) -> Pack {
    let page = Arc::new(Page::whole(Image::filled(PixelSize::new(6, 6), Color::rgb(shade, 0, 0))));
    let sheet = Sheet::from_rects(page.image.size(), [PixelRect::new(0, 0, 6, 6); 2], Anchor::Center);
    let (mut pack, mut asset) = (Pack::default(), Asset::new(sheet.build().unwrap(), [page.clone()]));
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
