//! Presets, transformations, coverage and the laws that neighbours keep.

use sprigg_autotile::*;
use sprigg_grid::{CellIndex, CellMap, MapCell, MapRect, TileFlip};

fn terrains(count: u32) -> impl Iterator<Item = Terrain> {
    (1..=count).map(|id| Terrain::new(TerrainId(id), "ground"))
}

fn noise(labels: u64) -> CellMap<TerrainId> {
    CellMap::from_fn(MapRect::new(MapCell::new(-9, -9), 24, 24), |cell| {
        TerrainId((Seed(Seed(1).at(cell).0).at(MapCell::ZERO).0 % labels) as u32)
    })
}

/// The signature of each cell of a preset, with a bitmask's connections as terrain 1.
fn signature_in(rule: &Rule, cell: u32) -> Signature {
    match rule {
        Rule::Wang(rule) => rule.tiles().iter().find(|tile| tile.cell.0 == cell).unwrap().signature,
        Rule::Bitmask(rule) => {
            let mask = rule.cases().find(|case| case.1.0 == cell).map_or(0, |case| case.0);
            let bit = |slot| rule.bit_order().iter().position(|&owner| owner == slot);
            Direction::ALL.map(|slot| bit(slot).map_or(0, |bit| u32::from(mask >> bit & 1))).into()
        }
        _ => unreachable!(),
    }
}

fn assert_seamless(area: MapRect, signature: impl Fn(MapCell) -> Signature) {
    for cell in area.cells() {
        for (x, y, mirror) in [(1, 0, TileFlip::HORIZONTAL), (0, 1, TileFlip::VERTICAL)] {
            let Some(next) = cell.checked_offset(x, y).filter(|&next| area.contains(next)) else { continue };
            let faces = |slot: &Direction| slot.offset().0 * x + slot.offset().1 * y == 1;
            for slot in Direction::ALL.into_iter().filter(faces) {
                assert_eq!(signature(cell)[slot], signature(next)[slot.flipped(mirror)], "{cell:?} {slot}");
            }
        }
    }
}

#[test]
fn presets_are_complete_and_their_sheets_join_up() {
    use Preset::*;
    for (preset, tiles) in [
        (EdgesInOrder, 16),
        (Edges4x4, 16),
        (CornersInOrder, 16),
        (Corners4x4, 16),
        (BlobInOrder, 47),
        (Blob7x7, 47),
        (Blob12x4, 47),
    ] {
        let rule = preset.rule();
        assert_eq!(
            (rule.coverage().covered(), rule.coverage().possible(), rule.cells().count() as u128),
            (tiles, tiles, tiles)
        );
        // Godot's template is blocks side by side, which do not join each other.
        if preset.rows() > 1 && preset != Blob12x4 {
            let sheet = MapRect::new(MapCell::ZERO, preset.columns(), preset.rows());
            assert_seamless(sheet, |at| {
                signature_in(&rule, at.row as u32 * preset.columns() + at.column as u32)
            });
        }
    }
}

#[test]
fn neighbours_agree_on_their_corners_and_edges() {
    let terrain = noise(2);
    for kind in [WangKind::Corner, WangKind::Edge, WangKind::Mixed] {
        let drawn = (0..256).map(|bits| {
            WangTile::new(
                CellIndex(bits),
                Direction::ALL.map(|slot| bits >> slot as u32 & u32::from(kind.uses(slot))),
            )
        });
        let drawn: Vec<_> = drawn.collect();
        let tiles = Transformations::new().rotate(true).flip_vertically(true).expand(drawn.clone());
        let rule = Rule::from(WangRule::new(kind, terrains(1), tiles).unwrap());
        for border in [Border::Empty, Border::Lowest, Border::Highest] {
            for outside in [Fallback::Empty, Fallback::Center] {
                let selection = rule.select_area(
                    &terrain,
                    rule.area_of(&terrain),
                    SelectOptions::new().border(border).outside(outside),
                );
                assert_eq!(selection.failures().count(), 0);
                let shown = |choice: Choice| drawn[choice.cell.0 as usize].signature.flipped(choice.flip);
                assert_seamless(selection.area(), |cell| selection.tile(cell).map(shown).unwrap_or_default());
            }
        }
    }
}

#[test]
fn transformations_add_what_they_allow() {
    let bend = WangTile::new(CellIndex(0), [1, 0, 1, 0, 0, 0, 0, 0]);
    let none = Transformations::new();
    let mirrors = none.flip_horizontally(true).flip_vertically(true);
    let counts = [none, none.flip_vertically(true), mirrors, none.rotate(true), mirrors.rotate(true)];
    assert_eq!(counts.map(|allowed| allowed.expand([bend]).len()), [1, 2, 4, 4, 8]);
    assert_eq!(bend.flipped(TileFlip::HORIZONTAL).signature, [1, 0, 0, 0, 0, 0, 1, 0].into());
    let sparing = mirrors.rotate(true).prefer_untransformed(true).expand([bend]);
    assert!(sparing.iter().filter(|tile| tile.signature == bend.signature).eq([&bend]));
    assert_eq!(sparing.len(), 7);
}

#[test]
fn a_weight_of_zero_is_refused_and_a_vanishing_one_never_appears() {
    let tiles = |weight| {
        [(0, 1.0), (1, weight)]
            .map(|(cell, weight)| WangTile::new(CellIndex(cell), [0; 8]).with_weight(weight))
    };
    assert_eq!(
        WangRule::new(WangKind::Corner, terrains(1), tiles(0.0)),
        Err(RuleError::BadWeight { tile: 1 })
    );
    let rule = Rule::from(WangRule::new(WangKind::Corner, terrains(1), tiles(1e-300)).unwrap());
    let terrain = noise(1);
    let selection = rule.select_area(&terrain, rule.area_of(&terrain), SelectOptions::new());
    assert_eq!(selection.tiles().filter(|(_, tile)| tile.cell.0 == 0).count(), 23 * 23);
}

#[test]
fn coverage_of_many_terrains_is_counted_and_not_listed() {
    let tiles = [[1; 8], [2; 8], [1, 1, 1, 1, 1, 1, 1, 2]].map(|slots| WangTile::new(CellIndex(0), slots));
    let rule = Rule::from(WangRule::new(WangKind::Mixed, terrains(254), tiles).unwrap());
    let coverage = rule.coverage();
    assert_eq!((coverage.covered(), coverage.possible()), (3, 254_u128.pow(8)));
    assert_eq!(coverage.missing().next(), Some(Pattern::Wang([1, 1, 1, 1, 1, 1, 1, 3].into())));
    // The third tile is an inner corner of 1 on 2, so the pair needs only a blob's 47.
    assert_eq!(coverage.among([1, 2].map(TerrainId)).missing().count(), 44);
    let lone_corners = [[1, 1, 1, 1, 1, 1, 1, 2], [2, 2, 2, 2, 2, 2, 2, 1]];
    let tiles = lone_corners.map(|slots| WangTile::new(CellIndex(0), slots));
    let rule = Rule::from(WangRule::new(WangKind::Mixed, terrains(2), tiles).unwrap());
    assert_eq!(rule.coverage().missing().count(), 254);

    let blob = WangRule::new(WangKind::Mixed, terrains(1), [WangTile::new(CellIndex(0), [1; 8])]).unwrap();
    assert_eq!(Rule::from(blob).coverage().missing().count(), 46);
}
