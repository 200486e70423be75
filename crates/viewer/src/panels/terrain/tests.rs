use sprigg::autotile::{
    BitmaskRule, Pattern, Preset, Rule, Terrain, TerrainId, WangKind, WangRule, WangTile,
};
use sprigg::grid::{CellIndex, MapCell, PixelSize, WorldPoint};
use sprigg::tilemap::{Orientation, Projection};

use super::board::Board;
use super::joins::{chain, joins};
use super::sketch::Sketch;

/// Every pattern of each pair.
fn wang(kind: WangKind, pairs: &[[u32; 2]]) -> Rule {
    let slots = sprigg::autotile::Direction::ALL;
    let signature = |pair: [u32; 2], bits: usize| {
        slots.map(|slot| if kind.uses(slot) { pair[bits >> slot as usize & 1] } else { 0 })
    };
    let signatures = pairs.iter().flat_map(|&pair| (0..256).map(move |bits| signature(pair, bits)));
    let terrains = (1..=3).map(|id| Terrain::new(TerrainId(id), ""));
    WangRule::new(kind, terrains, signatures.map(|it| WangTile::new(CellIndex(0), it))).unwrap().into()
}

#[test]
fn a_complete_rule_of_any_kind_lacks_nothing_and_fills_its_sample() {
    let presets = [Preset::Edges4x4, Preset::Corners4x4, Preset::Blob12x4].map(Preset::rule);
    let kinds = [WangKind::Corner, WangKind::Edge, WangKind::Mixed].into_iter();
    let wangs = kinds.flat_map(|kind| [wang(kind, &[[0, 1], [0, 2], [0, 3]]), wang(kind, &[[1, 2], [2, 3]])]);
    for rule in presets.into_iter().chain(wangs) {
        let name = rule.type_name();
        assert!(joins(&rule).iter().all(|join| join.covered == join.possible), "{name}");
        let layer = Sketch::new(&rule).layer(&rule).unwrap();
        assert_eq!(layer.unmatched().collect::<Vec<_>>(), [], "{name}");
        assert!(layer.tiles().filled() > 50, "{name}");
    }
}

#[test]
fn only_terrains_that_share_a_tile_are_held_to_account() {
    let rule = wang(WangKind::Corner, &[[1, 3], [2, 3]]);
    let pairs: Vec<_> = joins(&rule).into_iter().map(|join| (join.terrains, join.possible)).collect();
    assert_eq!(pairs, [[1, 3], [2, 3]].map(|pair| (pair.map(TerrainId).to_vec(), 16)));
    assert_eq!(chain(&rule), [1, 3, 2].map(TerrainId));
}

#[test]
fn a_bitmask_rule_lacks_the_masks_that_have_no_case() {
    let Rule::Bitmask(whole) = Preset::EdgesInOrder.rule() else { panic!("edge layouts are bitmask rules") };
    let cases = whole.cases().filter(|&(mask, _)| mask != 15);
    let rule = BitmaskRule::new(whole.neighborhood(), whole.bit_order().to_vec(), cases).unwrap().into();
    assert_eq!(joins(&rule)[0].missing, [Pattern::Bitmask(15)]);
    let layer = Sketch::new(&rule).layer(&rule).unwrap();
    let crossings = [(11, 4), (4, 8), (11, 8), (17, 8), (11, 13)].map(|(x, y)| MapCell::new(x, y));
    assert_eq!(layer.unmatched().map(|(cell, _)| cell).collect::<Vec<_>>(), crossings);
}

#[test]
fn a_brush_on_diamonds_takes_the_nearest_corner_and_moves_by_sides() {
    let projection = Projection::new(Orientation::Isometric { rows: 4 }, PixelSize::new(32, 16)).unwrap();
    let board = Board { projection, of_corners: true };
    // The first corner is the top tip, and each column leads 16 right and 8 down.
    for (x, y) in [(-6.0, 0.0), (6.0, 0.0), (0.0, 3.0), (0.0, -3.0)] {
        assert_eq!(board.place_at(WorldPoint::new(96.0 + x, -16.0 + y)), MapCell::new(2, 0));
    }
    let stamps = board.stroke(WorldPoint::new(64.0, 0.0), WorldPoint::new(32.0, -64.0), 1);
    assert_eq!((stamps.len(), stamps[8].origin()), (9, MapCell::new(3, 5)));
}

#[test]
fn blobs_on_another_terrain_need_only_their_47_patterns() {
    let Rule::Bitmask(blobs) = Preset::BlobInOrder.rule() else { panic!("blob layouts are bitmask rules") };
    for (inside, outside) in [(1, 2), (2, 1)] {
        let signature =
            |mask: u8| std::array::from_fn(|slot| if mask >> slot & 1 == 1 { inside } else { outside });
        let tiles = blobs.cases().filter(|&(mask, _)| mask != 85);
        let tiles = tiles.map(|(mask, cell)| WangTile::new(cell, signature(mask)));
        let terrains = [1, 2].map(|id| Terrain::new(TerrainId(id), ""));
        let rule = WangRule::new(WangKind::Mixed, terrains, tiles).unwrap().into();
        let join = &joins(&rule)[0];
        assert_eq!((join.possible, &join.missing[..]), (47, &[Pattern::Wang(signature(85).into())][..]));
        assert_eq!(Sketch::new(&rule).layer(&rule).unwrap().unmatched().len(), 0);
    }
}

#[test]
fn bare_ground_is_not_counted_as_missing() {
    let tiles = (1..16_u32).map(|sides| {
        let signature = std::array::from_fn(|slot| if slot % 2 == 0 { sides >> (slot / 2) & 1 } else { 0 });
        WangTile::new(CellIndex(sides), signature)
    });
    let roads = WangRule::new(WangKind::Edge, [Terrain::new(TerrainId(1), "road")], tiles).unwrap().into();
    let join = &joins(&roads)[0];
    assert_eq!((join.covered, join.possible), (15, 15));
}
