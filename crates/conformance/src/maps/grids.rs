//! What LDtk's levels have: tiles off their cells, pictures in boxes, and edges that cut.

use sprigg::render::MapArt;
use sprigg::tilemap::{
    Fit, GridLayer, ImageLayer, Layer, Object, ObjectLayer, ObjectOrder, ObjectPicture, Piece, Shape,
};

use super::layers::map_of;
use super::*;
use crate::stage::text;

fn shown(stage: &mut Stage<'_>, map: &Map, art: &MapArt, width: u32, height: u32) -> String {
    text(&stage.paint_through(&from_top_left(width, height), |p| p.map(map, art, START)).0)
}

pub(crate) fn pieces_stack_by_rank_and_are_cut_at_the_edges(stage: &mut Stage<'_>) {
    let (tiles, mut grid) = (stage.lettered("rgww byww", 2), GridLayer::new(2).unwrap());
    let piece = |column, tile, offset, rank| {
        let mut piece = Piece::new(MapCell::new(column, 0), tile);
        (piece.offset, piece.rank) = (offset, rank);
        piece
    };
    let mirrored = tile(0).with_flip(sprigg::grid::TileFlip::HORIZONTAL);
    grid.pieces.extend([
        piece(0, tile(0), [-1, 0], 1),
        piece(0, tile(1), [0, 1], 0),
        piece(90, mirrored, [-176, 2], 0),
    ]);
    let (mut map, art) = map_of(&tiles, [Layer::new("", grid)]);
    assert_eq!(shown(stage, &map, &art, 6, 4), "g..... yw.... ww..gr ....yb");
    map.size = Some(PixelSize::new(5, 3));
    assert_eq!(shown(stage, &map, &art, 6, 4), "g..... yw.... ww..g. ......");
    map.layers[0].offset.x = 1.0;
    map.layers[0].grid_mut().unwrap().pieces.extend([piece(1, tile(1), [0, 0], 0)]);
    assert_eq!(shown(stage, &map, &art, 6, 4), "rg.ww. bywww. .ww... ......");
}

pub(crate) fn a_picture_fills_its_box_in_each_way(stage: &mut Stage<'_>) {
    let tiles = stage.lettered("rgb ywc", 1);
    for (fit, [width, height], expected) in [
        (Fit::Stretch, [6, 2], "...... ...... rrggbb yywwcc"),
        (Fit::Inside, [6, 2], "...... ...... ...rgb ...ywc"),
        (Fit::Cover, [3, 4], "...gbb ...gbb ...wcc ...wcc"),
        (Fit::Cropped, [2, 4], "...... ...... ....gb ....wc"),
        (Fit::Uncropped, [1, 1], "...... ...... ...rgb ...ywc"),
        (Fit::Repeat, [5, 3], "...... .rgbrg .ywcyw .rgbrg"),
        (Fit::NineSlice([1, 1, 0, 0]), [6, 4], "rgrgrb ywywyc ywywyc ywywyc"),
    ] {
        let (mut picture, size) = (ObjectPicture::new(tile(0), fit), PixelSize::new(width, height));
        picture.pivot = Anchor::BottomRight.into();
        let mut object =
            Object::new(WorldPoint::new(6.0, -4.0), Shape::Rectangle(picture.pivot.bounds(size)));
        object.picture = Some(picture);
        let (map, art) = map_of(&tiles, [Layer::new("", ObjectLayer::new(ObjectOrder::Listed, [object]))]);
        assert_eq!(shown(stage, &map, &art, 6, 4), expected, "{fit:?}");
    }
}

pub(crate) fn a_background_is_scaled_and_cut_and_parallax_may_scale(stage: &mut Stage<'_>) {
    let (tiles, mut sky) = (stage.lettered("w", 1), ImageLayer::new("sky", PixelSize::new(2, 1)));
    (sky.scale, sky.repeat_x) = (Some([2.0, 3.0]), true);
    let (mut map, bare) = map_of(&tiles, [Layer::new("", sky)]);
    let full = bare.with_image("sky", stage.image(&art("rg"), Anchor::Center));
    (map.size, map.layers[0].offset.x) = (Some(PixelSize::new(6, 2)), 1.0);
    assert_eq!(shown(stage, &map, &full, 8, 3), "grrggr.. grrggr.. ........");

    // Twice as large, and moved back by half of the 4 that the middle of the view is from the corner.
    map.layers[0] = Layer::new("", layer_of(&[(1, 0, tile(0))]));
    (map.layers[0].offset.x, map.layers[0].parallax, map.layers[0].parallax_scale) =
        (1.0, [1.5, 1.0], Some(2.0));
    assert_eq!(shown(stage, &map, &full, 8, 3), "..ww.... ..ww.... ........");
}
