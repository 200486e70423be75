//! What is refused, and where the message points.

use sprigg_import::codes::{INVALID_TILED, MALFORMED_JSON, MALFORMED_XML, NOT_TILED};
use sprigg_import::{TiledOptions, read_tiled_map};
use sprigg_source::Limits;
use sprigg_source::codes::LIMIT_EXCEEDED;

use crate::fixtures::{ODD_JSON, ODD_XML, csv, layer, map, png, read, tree};
use crate::layers::{PACKED, packed};

#[test]
fn a_refusal_names_its_place_and_cause() {
    let json = |layer: &str| {
        format!("{{\"width\":2,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"layers\":[\n{layer}]}}")
    };
    for (file, code, place, words) in [
        (csv("1,2,3,\n4, x,6"), INVALID_TILED, Some((4, 4)), "is not a tile's global id"),
        (csv("1,2,,4,5,6"), INVALID_TILED, Some((3, 26)), "is not a tile's global id"),
        (csv("1,2,3"), INVALID_TILED, Some((3, 1)), "has 3 cells, but its size needs 6"),
        (csv("1,2,3,4,5,6,7"), INVALID_TILED, Some((3, 1)), "more than the 6 cells"),
        (packed(("lzma", "AAAA")), INVALID_TILED, Some((3, 25)), "the compression"),
        (packed(("zlib", &PACKED[1].1[..16])), INVALID_TILED, Some((3, 1)), "not valid base64+zlib"),
        (packed(("", "AA!A")), INVALID_TILED, Some((3, 1)), "not valid base64"),
        (layer("<data>1,2</data>"), INVALID_TILED, Some((3, 7)), "no `encoding`"),
        (map("").replace("tilewidth=\"8", "tilewidth=\"0"), INVALID_TILED, Some((1, 52)), "at least 1"),
        (map("").replace("orthogonal", "round"), INVALID_TILED, Some((1, 6)), "the orientation"),
        (map(r#"<layer opacity="NaN"/>"#), INVALID_TILED, Some((2, 8)), "should be a number"),
        (json(r#"{"data":[0, true]}"#), INVALID_TILED, Some((2, 13)), "is not a tile's global id"),
        (json("7"), MALFORMED_JSON, Some((2, 1)), "expected an object"),
        (json("{,}"), MALFORMED_JSON, Some((2, 2)), "key must be a string"),
        (map("<layer>"), MALFORMED_XML, Some((2, 8)), "layer"),
        ("<tileset/>".into(), NOT_TILED, None, "expected a map, found a Tiled tileset"),
        ("version https://git-lfs".into(), NOT_TILED, None, "is not a Tiled map"),
    ] {
        let report = read(&file).unwrap_err();
        let problem = report.iter().next().unwrap();
        assert_eq!((report.codes(), problem.line().zip(problem.column())), (vec![code], place), "{report}");
        assert!(problem.message().contains(words) && problem.file() == Some("graphics/main"), "{report}");
    }
}

#[test]
fn each_limit_is_named() {
    type Lower = fn(&mut Limits);
    let cases: [(&str, Lower); 6] = [
        ("map_cells", |limits| limits.map_cells = 5),
        ("grid_cells", |limits| limits.grid_cells = 7),
        ("total_cells", |limits| limits.total_cells = 9),
        ("total_pixels", |limits| limits.total_pixels = 600),
        ("nesting_depth", |limits| limits.nesting_depth = 4),
        ("document_values", |limits| limits.document_values = 100),
    ];
    for (name, lower) in cases {
        let mut limits = Limits::default();
        lower(&mut limits);
        for file in [ODD_XML, ODD_JSON] {
            let report = read_tiled_map(&tree(file), "main", &TiledOptions::default(), &limits).unwrap_err();
            assert!(
                report.iter().any(|it| it.code() == LIMIT_EXCEEDED && it.message().contains(name)),
                "{report}"
            );
        }
    }
}

#[test]
fn a_json_layers_cells_are_not_counted_as_values() {
    let file = format!(
        r#"{{"width":100,"height":10,"tilewidth":8,"tileheight":8,"layers":[{{"data":{:?}}}]}}"#,
        [0; 1000]
    );
    let mut limits = Limits::default();
    limits.document_values = 20;
    assert!(read_tiled_map(&tree(file), "main", &TiledOptions::default(), &limits).is_ok());
}

#[test]
fn small_files_cannot_ask_for_much() {
    use base64::Engine;
    use std::io::Write;
    let mut zeros = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zeros.write_all(&vec![0; 32 << 20]).unwrap();
    let zeros = base64::engine::general_purpose::STANDARD.encode(zeros.finish().unwrap());
    for file in [
        packed(("zlib", &zeros)),
        csv("1").replace(r#"width="3" height="2""#, r#"width="2000000000" height="2000000000""#),
        packed(("zlib", &zeros)).replace(r#"width="3" height="2""#, r#"width="1" height="67108864""#),
        map(&["<group>".repeat(20_000), "</group>".repeat(20_000)].concat()),
        format!(r#"{{"tilewidth":8,{}"a":0{}}}"#, r#""layers":[{"#.repeat(2000), "}]".repeat(2000)),
    ] {
        let source = tree(file);
        let used = allocation_counter::measure(|| assert!(crate::fixtures::open(&source, "main").is_err()));
        assert!(used.bytes_max < 8 << 20, "{} bytes", used.bytes_max);
    }
}

#[test]
fn templates_neither_chain_nor_multiply_without_bound() {
    let template = format!(r#"<template><object name="{}" template="a.tx"/></template>"#, "a".repeat(1000));
    let mut limits = Limits::default();
    limits.file_bytes = 5000;
    let codes = |uses: usize| {
        let file =
            map(&format!("<objectgroup>{}</objectgroup>", r#"<object template="a.tx"/>"#.repeat(uses)));
        let source = tree(file).with("a.tx", template.clone().into_bytes());
        read_tiled_map(&source, "main", &TiledOptions::default(), &limits)
            .map_or_else(|it| it, |it| it.warnings)
            .codes()
    };
    assert_eq!(codes(2), [sprigg_import::codes::ODD_TILED]);
    assert_eq!(codes(50), [sprigg_import::codes::ODD_TILED, LIMIT_EXCEEDED]);
}

/// Forty images of 256 KiB each, in every way that a map can name them.
fn crowded_maps() -> [sprigg_source::Memory; 4] {
    let image = r#"<image source="big.png"/>"#;
    let each = |part: &dyn Fn(u32) -> String| (1..=40).map(part).collect::<String>();
    let tiles = each(&|id| format!(r#"<tile id="{id}"><image source="big.png" trans="{id:06}"/></tile>"#));
    let size = r#"tilewidth="256" tileheight="256""#;
    let maps = [
        format!(r#"<tileset firstgid="1" {size}>{tiles}</tileset>"#),
        each(&|id| format!(r#"<tileset firstgid="{id}" {size}>{image}</tileset>"#)),
        each(&|id| format!(r#"<tileset firstgid="{id}" source="{id}.tsx"/>"#)),
        each(&|_| format!("<imagelayer>{image}</imagelayer>")),
    ];
    maps.map(|inside| {
        (1..=40).fold(tree(map(&inside)).with("big.png", png(256, 256)), |tree, id| {
            tree.with(&format!("{id}.tsx"), format!("<tileset {size}>{image}</tileset>").into_bytes())
        })
    })
}

#[test]
fn too_many_images_are_refused_from_their_headers() {
    for source in crowded_maps() {
        let read = |total_pixels| {
            let mut limits = Limits::default();
            limits.total_pixels = total_pixels;
            read_tiled_map(&source, "main", &TiledOptions::default(), &limits)
        };
        let imported = read(40 << 16).unwrap();
        let images = imported.tilesets.iter().flat_map(|it| &it.images).chain(imported.images.values());
        assert!(images.clone().count() > 0 && images.clone().all(|it| it.image.is_some()));

        let used = allocation_counter::measure(|| {
            let report = read((40 << 16) - 1).map(drop).unwrap_err();
            let errors: Vec<_> = report.iter().filter(|it| it.is_error()).collect();
            assert!(errors.len() == 1 && errors[0].message().contains("`total_pixels`"), "{report}");
        });
        assert!(used.bytes_max < 2 << 20, "{} bytes", used.bytes_max);
    }
}
