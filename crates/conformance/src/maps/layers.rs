//! Order, sorting, objects, images and what a layer's settings do.

use sprigg::grid::PageIndex;
use sprigg::render::{MapArt, MapOptions};
use sprigg::tilemap::{
    ImageLayer, Layer, Map, Object, ObjectLayer, ObjectOrder, Orientation, RenderOrder, Shape,
};

use super::*;
use crate::stage::{FIRST, at, text};

pub(super) fn map_of(tiles: &Tiles, layers: impl IntoIterator<Item = Layer>) -> (Map, MapArt) {
    let mut map = Map::new(squares(1));
    map.tilesets.push(tiles.tileset().clone().into());
    map.layers.extend(layers);
    (map, MapArt::new([tiles.clone()]))
}

fn object(cell: u32, x: f32, y: f32, width: f32, height: f32) -> Object {
    Object::new(
        WorldPoint::new(x, y),
        Shape::Tile { tile: tile(cell), rect: WorldRect::new(0.0, 0.0, width, height) },
    )
}

pub(crate) fn oversized_tiles_overlap_in_the_render_order_across_chunks(stage: &mut Stage<'_>) {
    let tiles = [stage.lettered("rrggbbyy rrggbbyy", 4)];
    let layer = layer_of(&[(-1, -1, tile(0)), (0, -1, tile(1)), (-1, 0, tile(2)), (0, 0, tile(3))]);
    let options = MapOptions::new(START).origin([1.0, -2.0].into());
    for (order, expected) in [
        (RenderOrder::RightDown, "rgg byy byy"),
        (RenderOrder::RightUp, "rgg rgg byy"),
        (RenderOrder::LeftDown, "rrg bby bby"),
        (RenderOrder::LeftUp, "rrg rrg bby"),
    ] {
        let projection = Projection::new(Orientation::Orthogonal(order), PixelSize::new(1, 1)).unwrap();
        let (picture, stats) =
            stage.paint_through(&from_top_left(3, 3), |p| p.tile_layer(&layer, projection, &tiles, options));
        assert_eq!((text(&picture).as_str(), stats.draw_calls), (expected, 1), "{order:?}");
    }
}

pub(crate) fn a_tile_reaches_in_from_a_chunk_out_of_view_and_stacks_rise_in_order(stage: &mut Stage<'_>) {
    let tiles = [stage.lettered("r. .g", 1), stage.lettered(&"b ".repeat(40), 1), stage.lettered("yy yy", 1)];
    let stacked = layer_of(&[(0, 0, tile_of(2, 0)), (0, 0, tile(0))]);
    let tall = layer_of(&[(1, 19, tile_of(1, 0)), (1, 900, tile_of(1, 0))]);
    let (picture, stats) = stage.paint_through(&from_top_left(3, 2), |p| {
        [&stacked, &tall].into_iter().try_for_each(|layer| p.tile_layer(layer, squares(2), &tiles, START))
    });
    assert_eq!((text(&picture).as_str(), stats.sprites), ("ryb ygb", 3));
}

pub(crate) fn a_collection_has_gaps_pages_and_frames_of_other_sizes(stage: &mut Stage<'_>) {
    let images = [art("rg"), art("b")];
    let places = [(0, 0), (7, 1)]
        .map(|(cell, page)| (CellIndex(cell), PageIndex(page), images[page as usize].size().into()));
    let mut tileset = Tileset::collection(images.iter().map(Image::size), places).unwrap();
    tileset.add_animation(animation(0, [0, 7], Duration::from_secs(1)));
    let pages = images.each_ref().map(|image| stage.backend.create_texture(image, Sampling::CRISP).unwrap());
    let tiles = [stage.catalog.add_tiles(tileset.build().unwrap(), pages, None).unwrap()];
    let layer = layer_of(&[(0, 0, tile(0)), (2, 0, tile(3)), (3, 0, tile(7))]);
    for (seconds, expected) in [(0, "rg.b"), (1, "bb.b")] {
        let time = Duration::from_secs(seconds);
        let (picture, _) =
            stage.paint_through(&from_top_left(4, 1), |p| p.tile_layer(&layer, squares(1), &tiles, time));
        assert_eq!(text(&picture), expected);
    }
}

pub(crate) fn sprites_sort_among_tiles_and_objects(stage: &mut Stage<'_>) {
    let tiles = stage.lettered("gb gb gb", 2);
    let hero = stage.image(&art("rr rr rr"), Anchor::BottomLeft);
    let mut trees = Layer::new("trees", layer_of(&[(0, 0, tile(0))]));
    trees.offset.y = -2.0;
    let posts = Layer::new("posts", ObjectLayer::new(ObjectOrder::TopDown, [object(1, 1.0, -4.0, 1.0, 3.0)]));
    let (map, art) = map_of(&tiles, [trees, posts]);
    for (feet, expected) in [(-2.0, "gr gb gb .b"), (-3.25, "rr rb rb .b"), (-5.0, "g. gb rr rr")] {
        let (picture, _) = stage.paint_through(&from_top_left(2, 4), |p| {
            p.sorted(SortOrder::Y, |p| {
                p.sprite(hero.id(), FIRST, at(0.0, feet))?;
                p.map(&map, &art, START)
            })
        });
        assert_eq!(text(&picture), expected, "feet at {feet}");
    }
}

pub(crate) fn a_map_draws_its_images_tiles_and_objects_unless_they_are_left_out(stage: &mut Stage<'_>) {
    let tiles = stage.lettered("rg", 2);
    let mut sky = ImageLayer::new("sky", PixelSize::new(2, 1));
    sky.repeat_x = true;
    let mut layers = [
        Layer::new("sky", sky),
        Layer::new("ground", layer_of(&[(0, 1, tile(0))])),
        Layer::new("things", ObjectLayer::new(ObjectOrder::Listed, [object(1, 2.0, -2.0, 2.0, 1.0)])),
        Layer::new("hidden", layer_of(&[(1, 1, tile(0))])),
    ];
    (layers[0].offset.x, layers[3].visible) = (101.0, false);
    let (map, bare) = map_of(&tiles, layers);
    let full = bare.clone().with_image("sky", stage.image(&art("cw"), Anchor::Center));
    let all = MapOptions::new(START);
    for (options, expected) in
        [(all, "wcwcw r.gg."), (all.images(false), "..... r.gg."), (all.objects(false), "wcwcw r....")]
    {
        let (picture, _) = stage.paint_through(&from_top_left(5, 2), |p| {
            let error = p.map(&map, &bare, all).unwrap_err();
            assert_eq!(error.to_string(), "cannot draw the map: its `MapArt` lacks the image \"sky\"");
            p.map(&map, &full, options)
        });
        assert_eq!(text(&picture), expected);
    }
}

pub(crate) fn a_layer_is_tinted_faded_and_moved_by_parallax(stage: &mut Stage<'_>) {
    let tiles = stage.lettered("w", 1);
    let mut layer = Layer::new("far", layer_of(&[(0, 0, tile(0))]));
    (layer.parallax, layer.tint, layer.opacity) = ([0.5, 1.0], Color::rgb(255, 0, 255), 0.4);
    let (mut map, art) = map_of(&tiles, [layer]);
    map.parallax_origin.x = -2.0;
    // The middle of the view is 6 from that, so the layer moves by 3.
    for (parallax, column) in [(true, 3), (false, 0)] {
        let options = MapOptions::new(START).parallax(parallax);
        let (picture, _) = stage.paint_through(&from_top_left(8, 1), |p| p.map(&map, &art, options));
        let drawn: Vec<_> = picture.pixels().enumerate().filter(|(_, pixel)| pixel.a > 0).collect();
        assert_eq!(drawn, [(column, Color::rgba(255, 0, 255, 102))]);
    }
}

pub(crate) fn layer_modes_mix_with_all_that_is_drawn_before_them(stage: &mut Stage<'_>) {
    use sprigg::tilemap::LayerMode;
    let colors = [Color::rgb(200, 40, 120), Color::rgba(60, 150, 220, 128), Color::rgb(90, 170, 30)];
    let image = Image::from_fn(PixelSize::new(3, 1), |at| colors[at.x as usize]);
    let tiles = stage.tiles(strip(&image, 3), &image);
    for &mode in LayerMode::ALL {
        // Over each ground, the last of which is clear: a tile, then an object, then a faded one over that.
        let ground = Layer::new("", layer_of(&[(0, 0, tile(0)), (1, 0, tile(1))]));
        let mut faded = object(2, 0.0, -1.0, 3.0, 1.0);
        faded.opacity = 0.5;
        let mut layers = [
            Layer::new("", layer_of(&[0, 1, 2].map(|column| (column, 0, tile(1))))),
            Layer::new("", ObjectLayer::new(ObjectOrder::Listed, [object(1, 0.0, -1.0, 3.0, 1.0), faded])),
        ];
        for layer in &mut layers {
            layer.mode = mode;
        }
        let (map, art) = map_of(&tiles, [ground].into_iter().chain(layers));
        let (picture, _) = stage.paint_through(&from_top_left(3, 2), |p| p.map(&map, &art, START));

        let over = |below: [f32; 4], above: &Color| {
            let (above, alpha) = (above.to_floats(), above.to_floats()[3]);
            std::array::from_fn(|n| match (n, mode) {
                (3, LayerMode::Add) => below[3],
                (_, LayerMode::Add) => (below[n] + above[n] * alpha).min(1.0),
                (3, _) => alpha + below[3] * (1.0 - alpha),
                _ => {
                    let mixed = mode.mix(below[n] / below[3].max(1e-6), above[n]);
                    (above[n] * (1.0 - below[3]) + mixed * below[3]) * alpha + below[n] * (1.0 - alpha)
                }
            })
        };
        for (ground, got) in [colors[0], colors[1], Color::CLEAR].into_iter().zip(picture.pixels()) {
            let mut expected = [colors[1], colors[1], colors[2].with_alpha(128)]
                .iter()
                .fold(ground.premultiply().to_floats(), over);
            // Reading back raises alpha to hold any light.
            expected[3] = expected.into_iter().fold(0.0, f32::max);
            let apart =
                expected.iter().zip(got.premultiply().to_floats()).map(|(a, b)| (a - b).abs() * 255.0);
            assert!(apart.fold(0.0, f32::max) < 3.0, "{mode:?} over {ground:?}: {got:?}, not {expected:?}");
        }
    }
}
