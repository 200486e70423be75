use sprigg_grid::*;
use sprigg_tilemap::*;

use crate::{SQUARE, projection, tile};

/// One tile of 8 x 12.
fn tall(edit: impl FnOnce(&mut TileAlignment)) -> Tileset {
    let mut builder = Tileset::builder(Grid::builder(PixelSize::new(8, 12)).build().unwrap());
    let mut alignment = TileAlignment::default();
    edit(&mut alignment);
    builder.set_alignment(alignment);
    builder.build().unwrap()
}

/// The values were measured on pictures from Tiled 1.8's rasteriser, of a tile with two marks.
#[test]
fn flipped_and_turned_tiles_lie_where_tiled_draws_them() {
    let tileset = tall(|alignment| alignment.offset = WorldVector::new(3.0, 2.0));
    let hexagonal = Orientation::Hexagonal { stagger: Stagger::EvenRows, side: 8 };
    for (orientation, flags, expected) in [
        (SQUARE, 0b0000, [[20, 19], [26, 19]]),
        (SQUARE, 0b0010, [[20, 23], [20, 29]]),
        (SQUARE, 0b0100, [[20, 29], [26, 29]]),
        (SQUARE, 0b0110, [[20, 29], [20, 23]]),
        (SQUARE, 0b1000, [[26, 19], [20, 19]]),
        (SQUARE, 0b1010, [[30, 23], [30, 29]]),
        (SQUARE, 0b1100, [[26, 29], [20, 29]]),
        (SQUARE, 0b1110, [[30, 29], [30, 23]]),
        (Orientation::Staggered(Stagger::EvenRows), 0b0010, [[20, 15], [20, 21]]),
        (hexagonal, 0b0000, [[20, 15], [26, 15]]),
        (hexagonal, 0b0010, [[26, 15], [29, 20]]),
        (hexagonal, 0b0001, [[29, 20], [26, 25]]),
        (hexagonal, 0b0011, [[26, 25], [20, 25]]),
        (hexagonal, 0b1010, [[29, 20], [26, 15]]),
        (hexagonal, 0b0101, [[20, 15], [17, 20]]),
    ] {
        let tile = Tile::from_bits(flags << 28 | tile(0).to_bits()).unwrap();
        let placed = projection(orientation, 16, 16).place_tile(&tileset, MapCell::new(1, 1), tile).unwrap();
        let marks = [1.0, 7.0].map(|x| placed.point(WorldPoint::new(x, -1.0)));
        assert_eq!(marks.map(|at| [at.x.round() as i32, -at.y.round() as i32]), expected, "{tile:?}");
    }
}

#[test]
fn a_tile_can_be_stretched_or_fitted_to_its_cell() {
    let picture = |keep_aspect| {
        let tileset = tall(|it| (it.fit_cell, it.keep_aspect, it.offset.x) = (true, keep_aspect, 1.0));
        let placed = projection(SQUARE, 24, 24).place_tile(&tileset, MapCell::ZERO, tile(0)).unwrap();
        placed.bounds(WorldRect::new(0.0, -12.0, 8.0, 12.0))
    };
    assert_eq!(picture(false), WorldRect::new(3.0, -24.0, 24.0, 24.0));
    assert_eq!(picture(true), WorldRect::new(6.0, -24.0, 16.0, 24.0));
}

#[test]
fn a_tile_object_hangs_from_its_anchor_and_flips_in_place() {
    let rect = |orientation, anchor, size| {
        projection(orientation, 16, 16)
            .object_rect(&tall(|it| it.object_anchor = anchor), tile(0), size)
            .unwrap()
    };
    assert_eq!(rect(SQUARE, None, None), WorldRect::new(0.0, 0.0, 8.0, 12.0));
    assert_eq!(rect(Orientation::Isometric { rows: 1 }, None, None), WorldRect::new(-4.0, 0.0, 8.0, 12.0));
    let wide = rect(SQUARE, Some(Anchor::TopRight), Some(WorldVector::new(16.0, 6.0)));
    assert_eq!(wide, WorldRect::new(-16.0, -6.0, 16.0, 6.0));
    let mirrored = tile(0).with_flip(TileFlip::HORIZONTAL);
    let placed = projection(SQUARE, 16, 16).place_tile_in(&tall(|_| ()), wide, mirrored).unwrap();
    assert_eq!([placed.origin, placed.point(WorldPoint::new(8.0, -12.0))], [wide.max, wide.min]);
}

#[test]
fn a_collection_has_gaps_and_keeps_its_sizes_when_repacked() {
    let (pages, small, large) =
        ([PixelSize::new(9, 9)], PixelRect::new(1, 1, 2, 5), PixelRect::new(3, 0, 6, 2));
    let collect = |tiles: [(u32, PixelRect); 2]| {
        Tileset::collection(pages, tiles.map(|(cell, rect)| (CellIndex(cell), PageIndex(0), rect)))?.build()
    };
    let tileset = collect([(7, large), (0, small)]).unwrap();
    assert!(tileset.cells().eq([0, 7].map(CellIndex)));
    assert_eq!((tileset.tile_size(), tileset.location(CellIndex(1))), (PixelSize::new(6, 5), None));
    let moved = tileset.repacked(pages, [(PageIndex(0), PixelPoint::ZERO); 2]).unwrap();
    assert_eq!(moved.location(CellIndex(7)), Some((PageIndex(0), large.size().into())));
    assert_eq!(collect([(7, large), (7, small)]), Err(TilesetError::BadTile(CellIndex(7))));
    assert_eq!(collect([(0, large), (u32::MAX, small)]), Err(TilesetError::BadTile(CellIndex(u32::MAX))));
    assert_eq!(collect([(0, large), (1, PixelRect::new(8, 8, 2, 2))]), Err(TilesetError::BadPacking));
}
