//! Grids, collections, and what is said of tiles.

use std::time::Duration;

use sprigg_grid::{CellIndex, PageIndex, PixelPoint, PixelRect, WorldPoint, WorldRect};
use sprigg_import::codes;
use sprigg_pixels::Color;
use sprigg_tilemap::Property;

use crate::fixtures::{ODD_XML, messages, open_tileset, png, read, tileset, tree};

fn columns(image: u32, tile: u32, margin: u32, spacing: u32) -> u32 {
    let file = format!(
        r#"<tileset tilewidth="{tile}" tileheight="4" margin="{margin}" spacing="{spacing}"><image source="a.png"/></tileset>"#
    );
    open_tileset(&tree(file).with("a.png", png(image, 8)), "main").unwrap().tileset.layout().grid().columns()
}

#[test]
fn no_gap_follows_the_last_column() {
    assert_eq!(columns(356, 16, 0, 1), 21);
}

#[test]
fn the_margin_is_subtracted_once() {
    assert_eq!(columns(256, 31, 1, 1), 8);
}

#[test]
fn a_collections_ids_may_have_gaps_and_pass_its_count() {
    let imported = open_tileset(&tree(""), "parts/props.tsx").unwrap();
    assert!(imported.tileset.cells().eq([0, 7].map(CellIndex)));
    assert_eq!(imported.tileset.location(CellIndex(7)), Some((PageIndex(1), PixelRect::new(0, 0, 6, 10))));
    assert_eq!(imported.files, ["parts/props.tsx", "ground.png", "parts/chest.png"]);
    let json = tree("").with("parts/props.tsj", &include_bytes!("samples/parts/props.tsj")[..]);
    assert_eq!(open_tileset(&json, "parts/props.tsj").unwrap().tileset, imported.tileset);
}

#[test]
fn rectangles_of_one_image_share_a_page_and_stay_inside_it() {
    let file = r#"{"type":"tileset","tilewidth":8,"tiles":[{"id":2,"image":"ground.png","x":3,"y":4,"width":5,"height":6},
        {"id":0,"image":"ground.png","x":30,"y":0,"width":8,"height":8}]}"#;
    let imported = open_tileset(&tree(file), "main").unwrap();
    let places = [2, 0].map(|cell| imported.tileset.location(CellIndex(cell)).unwrap().1);
    assert_eq!(places, [PixelRect::new(3, 4, 5, 6), PixelRect::new(30, 0, 2, 8)]);
    assert_eq!((imported.images.len(), imported.warnings.codes()), (1, vec![codes::ODD_TILED]));
}

#[test]
fn a_color_key_becomes_clear() {
    let imported = read(ODD_XML).unwrap();
    let first_two = |at: usize| {
        [0, 1].map(|x| imported.tilesets[at].images[0].image.as_ref().unwrap().get(PixelPoint::new(x, 0)))
    };
    assert_eq!(first_two(0), [Some(Color::CLEAR), Some(Color::rgb(255, 0, 0))]);
    assert_eq!(first_two(1)[0], Some(Color::rgb(255, 0, 255)));
}

#[test]
fn a_tile_has_its_class_properties_and_shapes() {
    let imported = read(ODD_XML).unwrap();
    let (tileset, data) =
        (&imported.map.tilesets[0], imported.map.tilesets[0].tile_data(CellIndex(1)).unwrap());
    assert_eq!((tileset.alignment().offset.x, tileset.alignment().offset.y), (2.0, 3.0));
    assert_eq!((&*data.class, &data.properties["solid"]), ("wall", &Property::Bool(true)));
    let bounds: Vec<_> = data.collision.iter().map(sprigg_tilemap::Object::bounds).collect();
    assert_eq!(bounds, [WorldRect::new(1.0, -6.0, 6.0, 4.0), WorldRect::new(0.0, -8.0, 8.0, 8.0)]);
}

#[test]
fn an_isometric_tilesets_shapes_lie_on_the_diamond_at_its_foot() {
    let imported = tileset(
        r#"<grid orientation="isometric" width="8" height="4"/>
        <tile id="0"><objectgroup><object x="0" y="0" width="4" height="4"/></objectgroup></tile>"#,
    );
    let shape = &imported.tileset.tile_data(CellIndex(0)).unwrap().collision[0];
    assert_eq!(
        (shape.position, shape.bounds()),
        (WorldPoint::new(4.0, -4.0), WorldRect::new(0.0, -8.0, 8.0, 4.0))
    );
}

#[test]
fn an_animation_stops_at_a_frame_of_no_length() {
    let frames = |list: &[(u32, u32)]| {
        let list =
            list.iter().map(|(tile, millis)| format!(r#"<frame tileid="{tile}" duration="{millis}"/>"#));
        let imported = tileset(&format!(
            r#"<tile id="0"><animation>{}</animation></tile>"#,
            list.collect::<Vec<_>>().concat()
        ));
        let shown = [0, 15, 25, 1005]
            .map(|at| imported.tileset.frame_at(CellIndex(0), Duration::from_millis(at)).unwrap().0);
        (shown, imported.warnings.len())
    };
    assert_eq!(frames(&[(1, 10), (2, 10)]), ([1, 2, 1, 1], 0));
    assert_eq!(frames(&[(1, 10), (2, 0)]), ([1, 2, 2, 2], 0));
    assert_eq!(frames(&[(1, 0), (2, 10)]), ([1; 4], 1));
    assert_eq!(frames(&[(99, 10), (2, 10)]), ([2; 4], 1));
    assert_eq!(frames(&[]), ([0; 4], 0));
}

#[test]
fn an_image_whose_size_changed_is_cut_as_it_is_now() {
    let file = r#"<tileset tilewidth="8" tileheight="8" tilecount="18" columns="6">
        <image source="ground.png" width="48" height="24"/><tile id="17" type="lost"/></tileset>"#;
    let imported = open_tileset(&tree(file), "main").unwrap();
    assert_eq!(imported.tileset.cells().len(), 8);
    let [resized, lost] = messages(&imported.warnings)[..] else { panic!() };
    assert!(
        resized.ends_with("so ids may now mean other tiles") && lost.starts_with("tile 17 has no picture")
    );
}

#[test]
fn an_image_may_be_embedded() {
    use base64::Engine;
    let data = base64::engine::general_purpose::STANDARD.encode(png(16, 8));
    let file = format!(
        r#"<tileset tilewidth="8" tileheight="8"><image format="png"><data encoding="base64">{data}</data></image></tileset>"#
    );
    let imported = open_tileset(&tree(file), "main").unwrap();
    assert_eq!((imported.tileset.cells().len(), &imported.images[0].path), (2, &None));
}
