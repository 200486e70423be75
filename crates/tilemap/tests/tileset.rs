//! Selection, then one substitution.
#![cfg(test)]

use std::time::Duration;

use sprigg_animation::{Repeat, Step, Timeline};
use sprigg_autotile::*;
use sprigg_grid::{CellIndex, Grid, PageIndex, PixelPoint, PixelRect, PixelSize};
use sprigg_tilemap::*;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Eight tiles, whose rule gives `lone_tile` where nothing lies to the north.
fn tileset(animations: &[(u32, [u32; 2])], lone_tile: u32) -> Result<Tileset, TilesetError> {
    let mut builder = Tileset::builder(Grid::builder(PixelSize::new(4, 4)).columns(8).build().unwrap());
    for &(target, cells) in animations {
        let timeline = Timeline::new(cells.map(|cell| Step::new(CellIndex(cell), ms(100))), Repeat::Forever);
        builder.add_animation(TileAnimation::new(
            format!("tile-{target}"),
            CellIndex(target),
            timeline.unwrap(),
        ));
    }
    let rule = BitmaskRule::new(Neighborhood::Four, [Direction::North], [(0, CellIndex(lone_tile))]);
    builder.add_rule("pond", rule.unwrap());
    builder.build()
}

#[test]
fn an_animation_is_substituted_once_and_never_again() {
    let tileset = tileset(&[(3, [6, 7]), (1, [2, 3])], 1).unwrap();
    let at = |cell, time| tileset.frame_at(CellIndex(cell), ms(time)).map(|cell| cell.0);
    assert_eq!([at(1, 0), at(1, 100), at(1, 200), at(3, 100)], [2, 3, 2, 7].map(Some));
    assert_eq!([at(0, 100), at(8, 100)], [Some(0), None]);
    assert_eq!(tileset.animation("tile-3"), tileset.animation_for(CellIndex(3)));
    assert_eq!(tileset.animation_for(CellIndex(99)), None);
}

#[test]
fn selection_comes_first_and_its_failures_pass_through() {
    let tileset = tileset(&[(3, [6, 7]), (1, [2, 3])], 1).unwrap();
    let options = SelectOptions::new().center(TerrainId(1));
    let select = |rule, north| tileset.select(rule, options, ms(100), |_| Sample::Known(TerrainId(north)));
    assert_eq!(select("pond", 0), Ok(CellIndex(3).into()));
    assert_eq!(select("pond", 1), Err(SelectError::Failed(Failure::MissingRule(Pattern::Bitmask(1)))));
    assert_eq!(select("lake", 0), Err(SelectError::UnknownRule("lake".into())));
}

#[test]
fn repacking_moves_the_tiles_and_nothing_else() {
    let tileset = tileset(&[(3, [6, 7])], 1).unwrap();
    assert_eq!(tileset.location(CellIndex(2)), Some((PageIndex(0), PixelRect::new(8, 0, 4, 4))));
    let pages = [PixelSize::new(5, 16); 2];
    let places = |x, count| (0..count).map(move |n| (PageIndex(n % 2), PixelPoint::new(x, n / 2 * 4)));
    let packed = tileset.repacked(pages, places(1, 8)).unwrap();
    assert_eq!(packed.location(CellIndex(3)), Some((PageIndex(1), PixelRect::new(1, 4, 4, 4))));
    assert_eq!((packed.layout(), packed.animations()), (tileset.layout(), tileset.animations()));
    assert_eq!(tileset.repacked(pages, places(2, 8)), Err(TilesetError::BadPacking));
    assert_eq!(tileset.repacked(pages, places(1, 7)), Err(TilesetError::BadPacking));
}

#[test]
fn targets_are_distinct_and_every_cell_is_in_the_grid() {
    let outside = |user: &str| Err(TilesetError::OutsideGrid { user: user.into(), cell: CellIndex(8) });
    assert_eq!(
        tileset(&[(1, [0, 0]), (2, [0, 0]), (1, [0, 0])], 0),
        Err(TilesetError::RepeatedTarget(CellIndex(1)))
    );
    assert_eq!(tileset(&[(8, [0, 0])], 0), outside("tile-8"));
    assert_eq!(tileset(&[(1, [0, 8])], 0), outside("tile-1"));
    assert_eq!(tileset(&[], 8), outside("pond"));
}

#[test]
fn a_pivot_must_be_finite() {
    let mut builder = Tileset::builder(Grid::builder(PixelSize::new(8, 8)).build().unwrap());
    builder.set_pivot(sprigg_grid::Pivot::new(0.5, f32::NAN));
    assert_eq!(builder.build(), Err(TilesetError::BadPivot));
}

#[test]
fn a_terrain_is_represented_by_a_cell_of_the_grid() {
    let mut sand = Terrain::new(TerrainId(1), "sand");
    sand.representative = Some(CellIndex(1));
    let mut builder = Tileset::builder(Grid::builder(PixelSize::new(8, 8)).build().unwrap());
    builder.add_rule("shore", WangRule::new(WangKind::Corner, [sand], []).unwrap());
    assert_eq!(builder.build(), Err(TilesetError::OutsideGrid { user: "shore".into(), cell: CellIndex(1) }));
}
