#![cfg(test)]

use sprigg_atlas::{Atlas, AtlasOptions, Item, Oversize, Page, pack, pack_with_progress};
use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};

use crate::support::{pages_of, solid};

fn sizes(atlas: &Atlas) -> Vec<(u32, u32)> {
    atlas.pages().iter().map(|page| (page.image().size().width, page.image().size().height)).collect()
}

fn tiles(count: u32) -> Vec<Image> {
    (0..count).map(|number| solid(14, 14, number)).collect()
}

fn items(images: &[Image]) -> Vec<Item<'_>> {
    images.iter().map(Item::new).collect()
}

#[test]
fn nothing_needs_no_pages() {
    let atlas = pack(&[], &AtlasOptions::new()).unwrap();
    assert_eq!((atlas.pages().len(), atlas.occupancy()), (0, 0.0));
}

#[test]
fn tiles_fill_pages_and_the_last_is_shrunk() {
    let tiles = tiles(36);
    let mut seen = Vec::new();
    let atlas =
        pack_with_progress(&items(&tiles), &pages_of(64, 64), |it| seen.push((it.done, it.total))).unwrap();
    assert_eq!(sizes(&atlas), [(64, 64), (64, 64), (32, 32)]);
    assert_eq!(atlas.occupancy(), 1.0);
    assert_eq!(seen, [(0, 36), (16, 36), (32, 36), (36, 36)]);
}

#[test]
fn powers_of_two_are_as_small_and_then_as_square_as_can_be() {
    let options = AtlasOptions::new().power_of_two(true);
    assert_eq!(sizes(&pack(&items(&tiles(13)), &options).unwrap()), [(64, 64)]);
    assert_eq!(sizes(&pack(&items(&tiles(17)), &options).unwrap()), [(128, 64)]);
}

#[test]
fn a_wholly_clear_picture_is_trimmed_to_one_pixel() {
    let [small, large] =
        [3, 30].map(|side| Image::filled(PixelSize::new(side, 9), Color::rgba(side as u8, 2, 3, 0)));
    let items = [&small, &large].map(|image| Item::new(image).trim(true).margin(2));
    let atlas = pack(&items, &AtlasOptions::new()).unwrap();
    assert_eq!(atlas.pages()[0].image(), &Image::filled(PixelSize::new(3, 3), Color::CLEAR));
    assert_eq!(atlas.locations()[1].content(), PixelRect::new(0, 0, 1, 1));
    assert_eq!(atlas.locations()[1].logical_size(), large.size());
}

#[test]
fn merging_ignores_the_color_of_clear_pixels_unless_told_to_keep_it() {
    let images = [1, 2].map(|shade| {
        let mut image = solid(3, 3, 0);
        image.set(PixelPoint::new(1, 1), Color::rgba(shade, 0, 0, 0));
        image
    });
    let stored = |items: [Item<'_>; 2]| -> usize {
        pack(&items, &AtlasOptions::new()).unwrap().pages().iter().map(Page::picture_count).sum()
    };
    assert_eq!(stored(images.each_ref().map(Item::new)), 1);
    assert_eq!(stored(images.each_ref().map(|image| Item::new(image).keep_clear_color(true))), 2);
    assert_eq!(stored(["map", "ui"].map(|class| Item::new(&images[0]).class(class))), 2);
}

#[test]
fn a_picture_is_turned_if_only_that_makes_it_fit() {
    let pole = solid(4, 60, 0);
    let options = pages_of(64, 16).oversize(Oversize::Refuse);
    let atlas = pack(&[Item::new(&pole).allow_turn(true)], &options).unwrap();
    assert_eq!(atlas.locations()[0].rect(), PixelRect::new(1, 1, 60, 4));
    assert!(pack(&[Item::new(&pole)], &options).unwrap_err().is_too_large());
}

#[test]
fn pages_are_limited_together_with_their_borders() {
    let images = [solid(1, 1, 0), solid(1, 1, 1), solid(1, 1, 1)];
    // Two different pictures, each of which fills a page once it has its border.
    let with_limit = |limit| pack(&items(&images), &pages_of(9, 9).border(4).max_pixels(limit));
    assert_eq!(sizes(&with_limit(162).unwrap()), [(9, 9), (9, 9)]);
    assert!(with_limit(161).unwrap_err().to_string().contains("limit of 161 pixels"));
}

#[test]
fn a_picture_as_large_as_a_page_gets_its_own_with_no_border() {
    let images = [solid(64, 64, 0), solid(2, 2, 0)];
    let atlas = pack(&items(&images), &pages_of(64, 64).power_of_two(true)).unwrap();
    assert_eq!(sizes(&atlas), [(4, 4), (64, 64)]);
    assert_eq!(atlas.pages()[1].image(), &images[0]);
}

#[test]
fn a_tile_shared_by_groups_is_stored_once_on_each_page() {
    let tiles = tiles(19);
    let group =
        |range: std::ops::Range<usize>, group| tiles[range].iter().map(move |it| Item::new(it).group(group));
    let items: Vec<_> = group(0..10, 1).chain(group(9..19, 2)).collect();
    let counts = |atlas: &Atlas| atlas.pages().iter().map(Page::picture_count).collect::<Vec<_>>();
    assert_eq!(counts(&pack(&items, &AtlasOptions::new()).unwrap()), [19]);

    let atlas = pack(&items, &pages_of(64, 64)).unwrap();
    assert_eq!(counts(&atlas), [10, 10]);
    for group in atlas.locations().chunks(10) {
        assert!(group.iter().all(|it| it.page() == group[0].page()));
    }
}

#[test]
fn many_pages_are_still_full_and_copies_of_a_group_are_stored_once() {
    let tiles = tiles(640);
    let loose = pack(&items(&tiles), &pages_of(64, 64)).unwrap();
    assert_eq!(sizes(&loose), [(64, 64); 40]);

    // Four tiles to a group, and the first half of the groups over again.
    let copies = tiles.iter().chain(&tiles[..320]);
    let items: Vec<_> = copies.zip(0..).map(|(tile, index)| Item::new(tile).group(index / 4)).collect();
    let grouped = pack(&items, &pages_of(64, 64)).unwrap();
    assert_eq!(sizes(&grouped), [(64, 64); 40]);
    for group in grouped.locations().chunks(4) {
        assert!(group.iter().all(|it| it.page() == group[0].page()));
    }
}

#[test]
fn errors_name_the_item_and_the_cause() {
    let (image, thread) = (solid(70, 8, 0), solid(40_000, 1, 0));
    let check = |item: Item<'_>, options: AtlasOptions, index: Option<usize>, message: &str| {
        let error = pack(&[Item::region(&image, PixelRect::new(0, 0, 1, 1)), item], &options).unwrap_err();
        assert_eq!((error.item(), error.to_string().as_str()), (index, message));
    };
    let region = |x, width| Item::region(&image, PixelRect::new(x, 0, width, 8));
    check(region(0, 0), AtlasOptions::new(), Some(1), "the picture is 0 x 8, and so has no pixels");
    let message = "the picture, 2 x 8 at 4294967295, 0, reaches outside its image of 70 x 8";
    check(region(u32::MAX, 2), AtlasOptions::new(), Some(1), message);
    let message = "the picture is 70 x 8 (72 x 10 with its border), but pages are at most 64 x 64";
    check(region(0, 70), pages_of(64, 64).oversize(Oversize::Refuse), Some(1), message);
    let message = "the picture is 40000 x 1, but no page can have a side over 32768";
    check(Item::new(&thread), AtlasOptions::new(), Some(1), message);
    check(region(0, 1), pages_of(0, 64), None, "pages cannot be 0 x 64: each side must be from 1 to 32768");
    let message = "pages of 64 x 64 are too small for 40 mipmap levels";
    check(region(0, 1), pages_of(64, 64).mip_levels(40), None, message);
    let message = "a border of 4294967295 px leaves no room on pages of 64 x 64";
    check(region(0, 1), pages_of(64, 64).border(u32::MAX), None, message);
}

#[test]
fn the_smallest_and_largest_pages_work() {
    let dots = [solid(1, 1, 0), solid(1, 1, 1)];
    assert_eq!(sizes(&pack(&items(&dots), &pages_of(1, 1).border(0)).unwrap()), [(1, 1); 2]);
    let thread = solid(32_768, 1, 0);
    let item = Item::new(&thread).trim(true).margin(u32::MAX);
    assert_eq!(sizes(&pack(&[item], &pages_of(32_768, 32_768).border(0)).unwrap()), [(32_768, 1)]);
}
