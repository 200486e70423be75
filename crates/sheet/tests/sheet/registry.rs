use sprigg_grid::{PixelRect, PixelSize};
use sprigg_sheet::*;

use crate::{ms, tag, tagged};

const PAGE: PageIndex = PageIndex(0);

fn right_half() -> PageBinding {
    PageBinding::new(PixelSize::new(128, 128), PixelRect::new(64, 32, 64, 32)).unwrap()
}

#[test]
fn binding_scales_the_whole_page_into_its_region() {
    let mut sheet = tagged(&[100; 2], []);
    assert_eq!(sheet.uv(FrameIndex(1)), Some([0.5, 0.0, 1.0, 1.0]));
    for _ in 0..2 {
        sheet.bind(PAGE, right_half()).unwrap();
        assert_eq!(sheet.uv(FrameIndex(1)), Some([0.75, 0.25, 1.0, 0.5]));
    }
    assert_eq!(sheet.bind(PageIndex(1), right_half()), Err(SheetError::UnknownPage(PageIndex(1))));
    assert_eq!(PageBinding::new(PixelSize::new(8, 8), PixelRect::new(4, 0, 5, 1)), None);
}

#[test]
fn a_taken_name_gets_a_new_id_and_old_players_keep_the_old_sheet() {
    let mut sheets = Registry::new();
    let old = sheets.register("hero", tagged(&[100; 2], [tag("walk", 0, 1)]));
    let mut player = Player::new(sheets.get(old).unwrap(), "walk").unwrap();
    let new = sheets.register("hero", tagged(&[100; 4], [tag("walk", 2, 3)]));
    player.advance(sheets.get(old).unwrap(), ms(100));
    assert_eq!((player.frame().0, sheets.find("hero"), sheets.name(old)), (1, Some(new), Some("hero")));

    assert!(sheets.remove(old).is_some());
    assert_eq!((sheets.get(old), sheets.find("hero")), (None, Some(new)));
    sheets.remove(new);
    assert_eq!((sheets.find("hero"), sheets.iter().len()), (None, 0));
    assert!(![old, new].contains(&sheets.register("hero", tagged(&[1], []))));
}

#[test]
fn replacing_keeps_the_id_and_the_binding_whatever_the_tags() {
    let mut sheets = Registry::new();
    let id = sheets.register("hero", tagged(&[100; 2], [tag("idle", 0, 0), tag("walk", 0, 1)]));
    let mut player = Player::new(sheets.get(id).unwrap(), "walk").unwrap();
    let mut revisions = vec![sheets.revision()];
    assert_eq!(sheets.bind(id, PAGE, right_half()), Ok(()));
    revisions.push(sheets.revision());
    assert_eq!(sheets.replace("hero", tagged(&[100; 4], [tag("attack", 0, 1), tag("walk", 2, 3)])), Some(id));
    revisions.push(sheets.revision());
    assert!(revisions.is_sorted_by(|a, b| a < b));

    let sheet = sheets.get(id).unwrap();
    player.advance(sheet, ms(100));
    assert_eq!(sheet.uv(player.frame()), Some([0.875, 0.25, 1.0, 0.5]));
    assert_eq!((sheets.replace("villain", tagged(&[1], [])), sheets.revision()), (None, revisions[2]));
    sheets.remove(id);
    assert_eq!(sheets.bind(id, PAGE, right_half()), Err(SheetError::Unregistered));
}
