#![cfg(test)]

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use sprigg_atlas::{Atlas, Page, pack};

use crate::support::{Setup, Sprite, config, overlap, setup, sprite};

fn packed<'a>(sprites: impl IntoIterator<Item = &'a Sprite>, setup: Setup) -> Atlas {
    pack(&sprites.into_iter().map(Sprite::item).collect::<Vec<_>>(), &setup.options()).unwrap()
}

fn sprites() -> impl Strategy<Value = Vec<Sprite>> {
    prop::collection::vec(sprite(), 1..60)
}

proptest! {
    #![proptest_config(config(96))]

    #[test]
    fn every_picture_comes_back_from_a_page_of_its_class(sprites in sprites(), setup in setup()) {
        let atlas = packed(&sprites, setup);
        prop_assert_eq!(atlas.locations().len(), sprites.len());
        for (sprite, location) in sprites.iter().zip(atlas.locations()) {
            let page = &atlas.pages()[location.page().0 as usize];
            prop_assert_eq!(page.class(), &sprite.class);
            sprite.assert_stored(page.image(), location, setup.cell(location));
        }
    }

    #[test]
    fn cells_never_overlap_and_pages_are_no_larger_than_needed(sprites in sprites(), setup in setup()) {
        let atlas = packed(&sprites, setup);
        for (index, page) in atlas.pages().iter().enumerate() {
            let here = || atlas.locations().iter().filter(|it| it.page().0 as usize == index);
            let cells: HashSet<_> = here().map(|it| setup.cell(it)).collect();
            let cells = Vec::from_iter(cells);
            prop_assert_eq!(cells.len(), page.picture_count());
            for (at, &a) in cells.iter().enumerate() {
                prop_assert!(!cells[..at].iter().any(|&b| overlap(a, b)));
            }
            let size = page.image().size();
            let round = |side: u64| if setup.power_of_two { side.next_power_of_two() } else { side } as u32;
            prop_assert_eq!(Some(size.width), cells.iter().map(|cell| round(cell.right())).max());
            prop_assert_eq!(Some(size.height), cells.iter().map(|cell| round(cell.bottom())).max());
            if here().any(|it| setup.is_alone(it)) {
                prop_assert_eq!(cells.len(), 1);
            } else {
                prop_assert!(setup.page_size.contains(size.into()));
                let used: u64 = cells.iter().map(|cell| cell.size().area()).sum();
                prop_assert_eq!(page.occupancy(), used as f64 / size.area() as f64);
            }
        }
        prop_assert!(atlas.pages().iter().map(Page::class).is_sorted());
    }

    #[test]
    fn neither_order_nor_group_numbers_change_a_byte(
        (sprites, order) in sprites().prop_flat_map(|sprites| {
            let order = Just((0..sprites.len()).collect::<Vec<_>>()).prop_shuffle();
            (Just(sprites), order)
        }),
        setup in setup(),
    ) {
        let mut shuffled: Vec<_> = order.iter().map(|&index| sprites[index].clone()).collect();
        for sprite in &mut shuffled {
            sprite.group = sprite.group.map(|group| !group);
        }
        let (first, second) = (packed(&sprites, setup), packed(&shuffled, setup));
        prop_assert_eq!(first.pages(), second.pages());
        prop_assert!(order.iter().map(|&index| &first.locations()[index]).eq(second.locations()));
    }

    #[test]
    fn a_group_that_fits_a_page_stays_on_one(sprites in sprites(), setup in setup()) {
        let atlas = packed(&sprites, setup);
        for leader in sprites.iter().filter(|it| it.group.is_some()).take(6) {
            let members = sprites.iter().zip(atlas.locations()).filter(|(sprite, location)| {
                (&sprite.class, sprite.group) == (&leader.class, leader.group) && !setup.is_alone(location)
            });
            let pages: BTreeSet<_> = members.clone().map(|(_, location)| location.page()).collect();
            if pages.len() > 1 {
                prop_assert!(packed(members.map(|(sprite, _)| sprite), setup).pages().len() > 1);
            }
        }
    }
}
