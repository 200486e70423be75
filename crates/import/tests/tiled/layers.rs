//! Cells in every encoding, groups and image layers.

use sprigg_grid::{MapRect, PixelSize, TileFlip, WorldPoint, WorldVector};
use sprigg_pixels::Color;
use sprigg_tilemap::{Orientation, Property, RenderOrder, Stagger};

use crate::fixtures::{
    GROUND, ODD_DETACHED, ODD_JSON, ODD_OLD_JSON, ODD_XML, csv, layer, map, messages, open, png, read, tile,
    tree,
};

const CELLS: &str = "1,0,3,2147483650,8,2684354564";

/// [`CELLS`], packed by Python and the `zstd` program.
pub(crate) const PACKED: [(&str, &str); 4] = [
    ("", "AQAAAAAAAAADAAAAAgAAgAgAAAAEAACg"),
    ("zlib", "eJxjZIAAZiBmYmBo4ADSLAwMCwAF6AEz"),
    ("gzip", "H4sIAAAAAAACA2NkgABmIGZiYGjgANIsDAwLAC+qEwsYAAAA"),
    ("zstd", "KLUv/QRYwQAAAQAAAAAAAAADAAAAAgAAgAgAAAAEAACgNtlY/w=="),
];

pub(crate) fn packed((compression, digits): (&str, &str)) -> String {
    layer(&format!("<data encoding=\"base64\" compression=\"{compression}\">\n {digits}\n</data>"))
}

fn json(members: &str) -> String {
    format!(
        r#"{{"width":3,"height":2,"tilewidth":8,"tileheight":8,"layers":[{{"type":"tilelayer","name":"floor",{members}}}],
        "tilesets":[{{"firstgid":1,"name":"ground","tilewidth":8,"tileheight":8,"image":"ground.png"}}]}}"#
    )
}

#[test]
fn every_encoding_gives_the_same_map() {
    let expected = read(csv(CELLS)).unwrap();
    assert_eq!(expected.map.layers[0].tiles().unwrap().filled(), 5);
    let elements = CELLS.split(',').map(|gid| format!(r#"<tile gid="{gid}"/>"#).replace(r#" gid="0""#, ""));
    let mut files = vec![
        layer(&format!("<data>{}</data>", elements.collect::<Vec<_>>().concat())),
        json(&format!(r#""data":[{CELLS}]"#)),
        json(r#""encoding":"csv","data":[1.0, 0, 3, -2147483646, 8, 2.684354564e9]"#),
        csv("1, 0, 3\n2147483650,<!-- a comment -->8,2684354564,\n"),
        packed(("zlib", PACKED[2].1)),
    ];
    for (compression, digits) in PACKED {
        files.push(packed((compression, digits)));
        let digits = digits.replace('/', "\\/");
        files.push(json(&format!(r#""encoding":"base64","compression":"{compression}","data":"{digits}""#)));
    }
    for file in files {
        assert_eq!(read(&file).unwrap().map, expected.map, "{file}");
    }
}

#[test]
fn what_tiled_exports_as_json_is_the_same_map() {
    let expected = read(ODD_XML).unwrap();
    assert!(expected.warnings.is_empty(), "{}", expected.warnings);
    // Tiled 1.8.2 forgets that an image repeats when it detaches templates.
    let detached = ODD_DETACHED.replace(r#""name":"sky""#, r#""name":"sky","repeatx":true"#);
    for file in [ODD_JSON, &detached] {
        let imported = read(file).unwrap();
        assert_eq!((imported.map, imported.warnings.len()), (expected.map.clone(), 0));
    }
    // The old format has no ids for layers.
    let mut old = read(ODD_OLD_JSON).unwrap().map;
    for (layer, same) in old.layers.iter_mut().zip(&expected.map.layers) {
        assert!(
            layer
                .groups
                .iter()
                .map(|group| &group.properties)
                .eq(same.groups.iter().map(|group| &group.properties))
        );
        (layer.id, layer.groups) = (same.id, same.groups.clone());
    }
    assert_eq!(old, expected.map);
}

#[test]
fn the_top_three_bits_are_flips() {
    let imported =
        read(csv(&format!("{},{},{},{},0,0", 0x8000_0001_u32, 0x4000_0001, 0x2000_0001, 0xA000_0001_u32)))
            .unwrap();
    let tiles = [(0, 0), (1, 0), (2, 0), (0, 1)].map(|(column, row)| tile(&imported, column, row).unwrap());
    assert!(tiles.iter().all(|tile| tile.cell().0 == 0));
    assert_eq!(
        tiles.map(sprigg_tilemap::Tile::flip)[..3],
        [TileFlip::HORIZONTAL, TileFlip::VERTICAL, TileFlip::DIAGONAL]
    );
    // A quarter turn clockwise takes the top edge to the right, and the right edge to the bottom.
    assert_eq!([tiles[3].flip().offset(0, -1), tiles[3].flip().offset(1, 0)], [(1, 0), (0, 1)]);
}

#[test]
fn the_fourth_bit_is_cleared_and_turns_only_hexagons() {
    let file = csv(&format!("{},2,0,0,0,0", 0x1000_0002));
    let square = read(&file).unwrap();
    assert_eq!(tile(&square, 0, 0).unwrap(), tile(&square, 1, 0).unwrap());
    let hexagons = read(
        file.replace("orthogonal\"", r#"hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="even""#),
    )
    .unwrap();
    assert_eq!(tile(&hexagons, 0, 0), tile(&hexagons, 1, 0).map(|tile| tile.with_rotation_120(true)));
    assert_eq!(
        hexagons.map.projection.orientation(),
        Orientation::Hexagonal { stagger: Stagger::EvenColumns, side: 4 }
    );
}

#[test]
fn a_gid_belongs_to_the_last_tileset_that_starts_at_or_before_it() {
    let sets = [1, 65, 115]
        .map(|first| GROUND.replace("gid=\"1", &format!("gid=\"{first}")).replace("ground.png", "big.png"));
    let file =
        map(&format!(r#"{}<layer><data encoding="csv">72,0,64,65,115,1</data></layer>"#, sets.concat()));
    let imported = open(&tree(file).with("big.png", png(64, 64)), "main").unwrap();
    let found = |column, row| tile(&imported, column, row).map(|tile| (tile.tileset().0, tile.cell().0));
    assert_eq!(
        [found(0, 0), found(1, 0), found(2, 0), found(1, 1)],
        [Some((1, 7)), None, Some((0, 63)), Some((2, 0))]
    );
}

#[test]
fn gids_past_their_tileset_are_empty_with_one_warning() {
    let imported = read(csv("1,9,9,2,400,0")).unwrap();
    assert_eq!(imported.map.layers[0].tiles().unwrap().filled(), 2);
    let [message] = messages(&imported.warnings)[..] else { panic!() };
    assert!(
        message.starts_with("no tileset has tile 9, so column 1, row 0 ") && message.ends_with("2 more"),
        "{message}"
    );
}

#[test]
fn chunks_may_be_anywhere() {
    let chunks = r#"<data encoding="csv"><chunk x="-17" y="-1" width="2" height="1">3,4</chunk>
        <chunk x="2000000000" y="5" width="1" height="2">0,5</chunk></data>"#;
    let xml = read(layer(chunks).replace("<map", r#"<map infinite="1""#)).unwrap();
    let cells = [(-17, -1), (-16, -1), (2_000_000_000, 6)]
        .map(|(column, row)| tile(&xml, column, row).unwrap().cell().0);
    assert_eq!((cells, xml.map.area), ([2, 3, 4], None::<MapRect>));
    let chunks = r#""startx":-32,"starty":-16,"x":0,"y":0,"chunks":[{"x":-17,"y":-1,"width":2,"height":1,"data":[3,4]},
        {"x":2000000000,"y":5,"width":1,"height":2,"data":[0,5]}]"#;
    assert_eq!(read(json(chunks).replacen('{', r#"{"infinite":true,"#, 1)).unwrap().map, xml.map);
}

#[test]
fn groups_pass_their_effects_to_their_layers() {
    let map = read(ODD_XML).unwrap().map;
    let beams = map.layer("house/attic/beams").unwrap();
    assert_eq!((beams.offset, beams.opacity, beams.visible), (WorldVector::new(11.0, -22.0), 0.25, false));
    assert_eq!((beams.tint, beams.parallax), (Color::rgb(128, 64, 0), [0.25, 2.0]));
    assert_eq!(beams.groups[0].properties["floor"], Property::Integer(2));
    assert_eq!(
        (map.background, map.parallax_origin),
        (Some(Color::rgba(16, 32, 48, 128)), WorldPoint::new(4.0, -6.0))
    );
    assert_eq!(map.projection.orientation(), Orientation::Orthogonal(RenderOrder::LeftUp));
}

#[test]
fn an_image_layer_names_its_picture() {
    let imported = read(ODD_XML).unwrap();
    let [sky, blank] = ["sky", "blank"].map(|name| imported.map.layer(name).unwrap().image().unwrap());
    assert_eq!(
        (sky.size, sky.repeat_x, sky.repeat_y, &*blank.image),
        (PixelSize::new(32, 16), true, false, "")
    );
    assert_eq!(imported.images[&sky.image].color_key, Some(Color::rgb(255, 0, 255)));

    let old = r#"<imagelayer x="3" y="4"><image source="ground.png"/></imagelayer>"#;
    let twice = read(map(&[old, &old.replace("<image ", r#"<image trans="ff00ff" "#)].concat())).unwrap();
    assert_eq!((twice.images.len(), twice.map.layers[0].offset), (2, WorldVector::new(3.0, -4.0)));
}
