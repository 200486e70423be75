//! Telling files apart, finding them and sharing them.

use std::sync::Arc;

use sprigg_import::{TiledKind, TiledOptions, codes, read_tiled_map, read_tiled_map_with};
use sprigg_source::Limits;
use sprigg_source::codes::FILE_NOT_FOUND;

use crate::fixtures::{ODD_JSON, ODD_OLD_JSON, ODD_XML, csv, open, open_tileset, read, tree};

#[test]
fn content_decides_the_kind() {
    for (file, kind) in [
        (ODD_XML, Some(TiledKind::Map)),
        (ODD_OLD_JSON, Some(TiledKind::Map)),
        (&ODD_JSON[..ODD_JSON.len() - 20], Some(TiledKind::Map)),
        (r#"<!DOCTYPE map SYSTEM "map.dtd"><!-- <map> --><tileset>"#, Some(TiledKind::Tileset)),
        (r#"{"image":"a.png","tilewidth":8}"#, Some(TiledKind::Tileset)),
        (r#"{"object":{"type":"map"},"type":"template"}"#, Some(TiledKind::Template)),
        (r#"{"asset_class":"sprite-tileset","tilesets":{"a":{"tilewidth":8}}}"#, None),
        (r#"{"type":"map","layers":[]}"#, None),
        ("<font/>", None),
        ("", None),
    ] {
        assert_eq!(TiledKind::detect(file.as_bytes()), kind, "{file}");
    }
}

#[test]
fn marks_utf_16_and_line_endings_change_nothing() {
    for file in [ODD_XML, ODD_JSON] {
        let marked = format!("\u{FEFF}{}", file.replace('\n', "\r\n"));
        let wide = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        for bytes in [marked.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            assert_eq!(TiledKind::detect(&bytes), Some(TiledKind::Map));
            assert_eq!(read(bytes).unwrap().map, read(file).unwrap().map);
        }
    }
}

#[test]
fn a_stale_path_is_looked_for_beside_the_file() {
    for (named, found, is_stale) in [
        (r"parts\chest.png", "parts/chest.png", false),
        ("./GROUND.PNG", "ground.png", false),
        ("../../art/ground.png", "ground.png", true),
        (r"C:\Users\me\ground.png", "ground.png", true),
        ("/home/me/game/parts/chest.png", "parts/chest.png", true),
    ] {
        let file = format!(r#"<tileset tilewidth="2" tileheight="2"><image source="{named}"/></tileset>"#);
        let imported = open_tileset(&tree(file), "main").unwrap();
        assert_eq!(imported.images[0].path.as_deref(), Some(found));
        assert_eq!(
            imported.warnings.codes(),
            Vec::from_iter(is_stale.then_some(codes::STALE_PATH)),
            "{named}"
        );
    }
}

#[test]
fn a_stale_path_takes_the_file_with_most_of_its_folders_and_never_one_of_another_size() {
    let found = |size: &str, files: &[(&str, u32)]| {
        let file = format!(
            r#"<tileset tilewidth="2" tileheight="2"><image source="/art/snow/tiles.png" {size}/></tileset>"#
        );
        let source = files
            .iter()
            .fold(tree(file), |source, &(path, side)| source.with(path, crate::fixtures::png(side, side)));
        open_tileset(&source, "main").map(|imported| imported.images[0].path.clone().unwrap())
    };
    let four = r#"width="4" height="4""#;
    assert_eq!(found("", &[("tiles.png", 4), ("snow/tiles.png", 4)]).unwrap(), "snow/tiles.png");
    assert_eq!(found(four, &[("tiles.png", 4), ("snow/tiles.png", 6)]).unwrap(), "tiles.png");
    let report = found(four, &[("tiles.png", 6)]).unwrap_err();
    assert_eq!(report.codes(), [FILE_NOT_FOUND]);
    assert!(report.to_string().contains("is 6 x 6, not 4 x 4"), "{report}");
}

#[test]
fn missing_images_and_templates_are_errors_unless_allowed() {
    let mut source = tree(ODD_XML);
    source.remove("ground.png");
    source.remove("parts/chest.tx");
    assert_eq!(open(&source, "main").unwrap_err().codes(), [FILE_NOT_FOUND; 4]);
    let mut options = TiledOptions::default();
    options.allow_missing_files = true;
    let imported = read_tiled_map(&source, "main", &options, &Limits::default()).unwrap();
    assert_eq!(imported.map.tilesets, read(ODD_XML).unwrap().map.tilesets);
    assert!(imported.tilesets[0].images[0].image.is_none());
    assert!(imported.warnings.codes().contains(&codes::MISSING_TEMPLATE));
}

#[test]
fn a_missing_tileset_matters_only_if_it_is_used() {
    let with = |cells| {
        read(csv(cells).replace("<layer", r#"<tileset firstgid="9" source=":/automap-tiles.tsx"/><layer"#))
    };
    let unused = with("1,2,3,4,5,8").unwrap();
    assert_eq!((unused.map.tilesets.len(), unused.warnings.codes()), (1, vec![codes::ODD_TILED]));
    assert_eq!(with("1,2,3,4,9,10").unwrap_err().codes(), [FILE_NOT_FOUND]);
}

#[test]
fn a_known_tileset_is_shared_and_not_read_again() {
    let first = read(ODD_XML).unwrap();
    assert_eq!(first.files, ["main", "ground.png", "parts/props.tsx", "parts/chest.png", "parts/chest.tx"]);
    let source = tree(ODD_JSON).with("parts/props.tsx", &b"never read"[..]);
    let mut known = |path: &str| first.tilesets.iter().find(|it| it.path.as_deref() == Some(path)).cloned();
    let second =
        read_tiled_map_with(&source, "main", &TiledOptions::default(), &Limits::default(), &mut known)
            .unwrap();
    assert!(Arc::ptr_eq(&first.map.tilesets[1], &second.map.tilesets[1]));
    assert_eq!(second.files, first.files);
}
