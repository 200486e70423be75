use proptest::prelude::*;
use sprigg_grid::*;
use sprigg_tilemap::*;

use crate::{SQUARE, any_projection, projection, seeded, tile};

const EVERYWHERE: WorldRect = WorldRect {
    min: WorldPoint::new(f32::NEG_INFINITY, f32::NEG_INFINITY),
    max: WorldPoint::new(f32::INFINITY, f32::INFINITY),
};

fn touches(a: WorldRect, b: WorldRect) -> bool {
    a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y
}

fn any_rect(reach: f32, side: f32) -> impl Strategy<Value = WorldRect> {
    (-reach..reach, -reach..reach, 0.0..side, 0.0..side).prop_map(|(x, y, w, h)| WorldRect::new(x, y, w, h))
}

/// Its one tile has one rectangle to collide with.
fn map_of(projection: Projection, size: PixelSize, alignment: TileAlignment, solid: WorldRect) -> Map {
    let (mut builder, mut data) =
        (Tileset::builder(Grid::builder(size).build().unwrap()), TileData::default());
    data.collision.push(Object::new(WorldPoint::ZERO, Shape::Rectangle(solid)));
    builder.set_tile_data(CellIndex(0), data);
    builder.set_alignment(alignment);
    let mut map = Map::new(projection);
    map.tilesets.push(builder.build().unwrap().into());
    map
}

#[test]
fn a_collider_follows_its_tiles_flip_and_its_layers_offset() {
    let top_left = WorldRect::new(0.0, -2.0, 4.0, 2.0);
    let mut map =
        map_of(projection(SQUARE, 16, 16), PixelSize::new(16, 16), TileAlignment::default(), top_left);
    let (mut tiles, cell) = (TileLayer::new(), MapCell::new(-1, 0));
    tiles.set(cell, tile(0).with_flip(TileFlip::CLOCKWISE));
    tiles.set(MapCell::ZERO, tile(5));
    map.layers.push(Layer::new("walls", tiles));
    map.layers[0].offset = WorldVector::new(100.0, 0.0);
    let found: Vec<_> = map.colliders_in(EVERYWHERE).map(|it| (it.holder, it.bounds)).collect();
    assert_eq!(found, [(Holder::Cell(cell), WorldRect::new(98.0, -4.0, 2.0, 4.0))]);
    let hits = |x| map.colliders_in(WorldRect::new(x, -1.0, 0.0, 0.0)).count();
    assert_eq!([97.0, 99.0, 100.0, 101.0].map(hits), [0, 1, 1, 0]);
}

#[test]
fn objects_come_in_drawing_order_and_can_be_moved_and_removed() {
    let points = [(1, -9.0), (2, -1.0), (3, -9.0)].map(|(id, y)| {
        let mut object = Object::new(WorldPoint::new(0.0, y), Shape::Point);
        object.id = ObjectId(id);
        object
    });
    let ids = |layer: &ObjectLayer| -> Vec<_> {
        layer.objects_in(WorldRect::new(0.0, -9.0, 9.0, 9.0)).map(|it| it.id.0).collect()
    };
    assert_eq!(ids(&ObjectLayer::new(ObjectOrder::Listed, points.clone())), [1, 2, 3]);
    let mut layer = ObjectLayer::new(ObjectOrder::TopDown, points);
    assert_eq!(ids(&layer), [2, 1, 3]);
    layer.edit(1, |object| object.position.x = 500.0);
    assert_eq!((ids(&layer), layer.objects_in(EVERYWHERE).len()), (vec![1, 3], 3));
    layer.retain(|object| object.id != ObjectId(1));
    assert_eq!((ids(&layer), layer.position(ObjectId(3))), (vec![3], Some(1)));
}

#[test]
fn a_turned_ellipse_has_tight_bounds() {
    let mut circle = Object::new(WorldPoint::ZERO, Shape::Ellipse(WorldRect::new(-5.0, -5.0, 10.0, 10.0)));
    circle.rotation = Angle::from_degrees(45.0);
    assert!((circle.bounds().size() - WorldVector::new(10.0, 10.0)).length() < 1e-4);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_search_finds_the_objects_that_a_scan_does(
        rects in prop::collection::vec(prop_oneof![any_rect(400.0, 70.0), any_rect(2000.0, 3000.0)], 0..40),
        query in any_rect(300.0, 300.0),
    ) {
        let objects = rects.into_iter().map(|rect| Object::new(WorldPoint::ZERO, Shape::Rectangle(rect)));
        let layer = ObjectLayer::new(ObjectOrder::Listed, objects);
        prop_assert!(layer.objects_in(query).eq(layer.objects().iter().filter(|it| touches(it.bounds(), query))));
    }

    #[test]
    fn no_picture_or_shape_is_missed_however_far_it_leaves_its_cell(
        projection in any_projection(),
        (width, height, flags) in (1..60_u32, 1..60_u32, 0..16_u32),
        (x, y, fit_cell, keep_aspect) in (-20.0..20_f32, -20.0..20_f32, any::<bool>(), any::<bool>()),
        solid in any_rect(40.0, 30.0),
    ) {
        let mut alignment = TileAlignment::default();
        (alignment.offset, alignment.fit_cell, alignment.keep_aspect) = ([x, y].into(), fit_cell, keep_aspect);
        let mut map = map_of(projection, PixelSize::new(width, height), alignment, solid);
        let (cell, tile) = (MapCell::new(3, -2), Tile::from_bits(flags << 28 | tile(0).to_bits()).unwrap());
        let rect = projection.object_rect(&map.tilesets[0], tile, Some([30.0, 7.0].into())).unwrap();
        let object = Object::new(WorldPoint::new(9.0, 9.0), Shape::Tile { tile, rect });
        map.layers.push(Layer::new("", [(cell, tile)].into_iter().collect::<TileLayer>()));
        map.layers.push(Layer::new("", ObjectLayer::new(ObjectOrder::Listed, [object])));

        prop_assert_eq!(map.colliders_in(EVERYWHERE).count(), 2);
        for collider in map.colliders_in(EVERYWHERE) {
            for at in [collider.bounds.min, collider.bounds.max] {
                assert!(map.colliders_in(WorldRect { min: at, max: at }).any(|found| found == collider));
            }
        }
        let own = WorldRect::new(0.0, -(height as f32), width as f32, height as f32);
        let picture = map.place_tile(cell, tile).unwrap().bounds(own);
        for at in [picture.min, picture.max] {
            prop_assert!(map.visible_area(WorldRect::new(at.x - 0.1, at.y - 0.1, 0.2, 0.2)).contains(cell));
        }
    }
}
