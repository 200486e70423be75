//! Pictures that fall between pixels. What is expected was drawn by Tiled 1.8.2's rasteriser.

use sprigg::render::MapArt;
use sprigg::tilemap::{
    ImageLayer, Layer, Map, Object, ObjectLayer, ObjectOrder, Orientation, Shape, Stagger,
};

use super::*;
use crate::stage::text;

pub(crate) fn half_pixels_round_right_and_down(stage: &mut Stage<'_>) {
    let (tiles, dot) = (stage.lettered("r", 1), stage.image(&art("r"), Anchor::Center));
    let mut map = Map::new(squares(1));
    map.tilesets.push(tiles.tileset().clone().into());
    let (art, camera) = (MapArt::new([tiles]).with_image("dot", dot), from_top_left(3, 3));
    let moved = |mut layer: Layer, right: f32, down: f32| {
        layer.offset = [right, -down].into();
        layer
    };
    let ground = moved(Layer::new("", layer_of(&[(0, 0, tile(0)), (1, 0, tile(0))])), 0.5, 0.5);
    for path in [Path::Indexed, Path::Batched] {
        let picture = stage.paint_by(path, &camera, |p| p.map_layer(&map, &art, &ground, START));
        assert_eq!(text(&picture), "... .rr ...", "{path:?}");
    }
    let object = |place: f32| {
        let shape = Shape::Tile { tile: tile(0), rect: WorldRect::new(0.0, 0.0, 1.0, 1.0) };
        Layer::new("", ObjectLayer::new(ObjectOrder::Listed, [Object::new([place, -place].into(), shape)]))
    };
    for (layer, expected) in [
        (moved(Layer::new("", ImageLayer::new("dot", PixelSize::new(1, 1))), 0.5, 1.5), "... ... .r."),
        (object(1.5), "... ..r ..."),
        (moved(object(1.25), 0.25, 0.25), "... ..r ..."),
    ] {
        let (picture, _) = stage.paint_through(&camera, |p| p.map_layer(&map, &art, &layer, START));
        assert_eq!(text(&picture), expected, "{:?}", layer.offset);
    }
}

pub(crate) fn a_turned_hexagon_shows_the_texels_that_tiled_shows(stage: &mut Stage<'_>) {
    let expected = [
        "..rrggrrggrr....",
        "rrggrrggrrgg....",
        "ggrrggrrggrrg...",
        "rrggrrggrrggr...",
        "rggrrggrrggrrg..",
        ".rrggrrggrrggrr.",
        ".ggrrggrrggrrgg.",
        "..rggrrggrrggrrg",
        "...grrggrrggrrgg",
        "...rggrrggrrggrr",
        "....rrggrrggrrgg",
        "....ggrrggrrgg..",
    ];
    let tiles = [stage.lettered(&vec!["rg".repeat(8); 12].join(" "), 1)];
    let orientation = Orientation::Hexagonal { stagger: Stagger::OddColumns, side: 6 };
    let projection = Projection::new(orientation, PixelSize::new(16, 12)).unwrap();
    let layer = layer_of(&[(0, 0, Tile::from_bits(1 << 29 | tile(0).to_bits()).unwrap())]);
    let (picture, _) =
        stage.paint_through(&from_top_left(16, 12), |p| p.tile_layer(&layer, projection, &tiles, START));
    assert_eq!(text(&picture), expected.join(" "));
}
