#![cfg(test)]

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::Index;
use sprigg_atlas::{Added, Item, LiveAtlas};
use sprigg_grid::{PageIndex, PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};

use crate::support::{config, overlap, pages_of, setup, solid, sprite};

fn cell(added: &Added) -> PixelRect {
    let (PixelPoint { x, y }, size) = (added.patch_origin, added.patch.size());
    PixelRect::new(x, y, size.width, size.height)
}

fn cells_on(live: &[Added], page: PageIndex) -> Vec<PixelRect> {
    live.iter().filter(|it| it.location.page() == page).map(cell).collect()
}

/// By brute force: whatever fits can slide up and left until it meets edges.
fn has_gap(page: PixelSize, taken: &[PixelRect], size: PixelSize) -> bool {
    let edges = |edge: fn(PixelRect) -> u64| taken.iter().map(move |&it| edge(it) as u32).chain([0]);
    edges(PixelRect::right)
        .flat_map(|x| edges(PixelRect::bottom).map(move |y| PixelRect::new(x, y, size.width, size.height)))
        .any(|rect| page.contains(rect) && !taken.iter().any(|&other| overlap(rect, other)))
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn textures_patched_as_told_hold_every_live_picture(
        steps in prop::collection::vec((sprite(), prop::option::weighted(0.6, any::<Index>())), 1..100),
        setup in setup(),
    ) {
        let mut atlas = LiveAtlas::new(&setup.options()).unwrap();
        let (mut textures, mut live, mut sprites) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (sprite, removal) in &steps {
            let added = atlas.add(&sprite.item()).unwrap();
            let page = added.location.page();
            prop_assert!(!cells_on(&live, page).iter().any(|&other| overlap(other, cell(&added))));
            if let Some(size) = added.opened {
                prop_assert!(textures.insert(page, Image::filled(size, Color::CLEAR)).is_none());
                if !setup.is_alone(&added.location) {
                    for (other, _, size) in atlas.pages().filter(|it| it.0 != page && *it.1 == sprite.class) {
                        prop_assert!(!has_gap(size, &cells_on(&live, other), added.patch.size()));
                    }
                }
            }
            prop_assert!(atlas.pages().any(|(id, class, _)| id == page && *class == sprite.class));
            textures.get_mut(&page).unwrap().paste(added.patch_origin, &added.patch);
            live.push(added);
            sprites.push(sprite);

            if let Some(index) = removal.map(|it| it.index(live.len())) {
                sprites.swap_remove(index);
                let gone = live.swap_remove(index);
                let removed = atlas.remove(gone.id).unwrap();
                prop_assert_eq!(removed.page, gone.location.page());
                prop_assert_eq!(removed.closed, cells_on(&live, removed.page).is_empty());
                if removed.closed {
                    textures.remove(&removed.page);
                }
            }
        }
        prop_assert!(atlas.pages().map(|it| it.0).eq(textures.keys().copied()));
        for (sprite, Added { location, .. }) in sprites.iter().zip(&live) {
            sprite.assert_stored(&textures[&location.page()], location, setup.cell(location));
        }
    }
}

#[test]
fn freed_neighbors_join_into_one_gap() {
    let mut atlas = LiveAtlas::new(&pages_of(64, 64)).unwrap();
    let tile = solid(14, 14, 0);
    let tiles: Vec<_> = (0..16).map(|_| atlas.add(&Item::new(&tile)).unwrap()).collect();
    assert_eq!(atlas.occupancy(), 1.0);
    for tile in tiles.iter().filter(|it| it.patch_origin.y > 0) {
        assert!(!atlas.remove(tile.id).unwrap().closed);
    }
    assert_eq!(atlas.add(&Item::new(&solid(62, 46, 0))).unwrap().opened, None);
}

#[test]
fn an_old_id_does_not_remove_the_next_tenant() {
    let mut atlas = LiveAtlas::new(&pages_of(64, 64)).unwrap();
    let tile = solid(14, 14, 0);
    let old = atlas.add(&Item::new(&tile)).unwrap();
    assert!(atlas.remove(old.id).unwrap().closed);
    let new = atlas.add(&Item::new(&tile)).unwrap();
    assert_eq!(new.location, old.location);
    assert_eq!((atlas.remove(old.id), atlas.pages().len()), (None, 1));
}

#[test]
fn long_churn_needs_no_more_pages_than_short() {
    let mut state = 1_u64;
    let mut below = |limit: u32| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as u32 % limit
    };
    let (source, mut live) = (solid(24, 24, 0), Vec::new());
    let mut atlas = LiveAtlas::new(&pages_of(128, 128)).unwrap();
    let mut peaks = [0; 10];
    for step in 0..20_000 {
        let area = PixelRect::new(0, 0, 4 + below(21), 4 + below(21));
        live.push(atlas.add(&Item::region(&source, area)).unwrap().id);
        if live.len() > 200 {
            atlas.remove(live.swap_remove(below(200) as usize)).unwrap();
        }
        peaks[step / 2000] = atlas.pages().len().max(peaks[step / 2000]);
    }
    // Two hundred cells of 16 x 16 on average cover a little over three pages.
    assert!(peaks.iter().all(|&peak| peak <= peaks[0] && peak <= 5), "{peaks:?}");
}
