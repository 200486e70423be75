//! A map looks the same from its sources, packed or not, and from its pack.

use std::time::Duration;

use sprigg::assets::Prepared;
use sprigg::prelude::*;
use sprigg::source::{Directory, Memory};

use crate::stage::{Stage, art, on_each_backend, on_soft, text};
use crate::trees::baked;

const GROUND: &str = r#"<tileset name="ground" tilewidth="2" tileheight="2">
  <image source="ground.png" trans="000000"/>
  <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="100"/></animation></tile>
</tileset>"#;

/// The second tile of `floor` is flipped horizontally.
const CAVE: &str = r#"<map orientation="orthogonal" width="4" height="2" tilewidth="2" tileheight="2">
  <tileset firstgid="1" source="../tiles/ground.tsx"/>
  <tileset firstgid="10" name="props" tilewidth="1" tileheight="3">
    <tile id="5"><image source="../tiles/post.png"/></tile>
  </tileset>
  <imagelayer name="sky" repeatx="1"><image source="sky.png"/></imagelayer>
  <layer name="floor" width="4" height="2"><data encoding="csv">0,0,0,0,1,2147483649,2,0</data></layer>
  <layer name="props" width="4" height="2"><data encoding="csv">0,0,0,0,0,0,0,15</data></layer>
</map>"#;

fn tree() -> Loader {
    let png = |letters| sprigg::import::encode_png(&art(letters)).unwrap();
    Loader::new(
        Memory::new()
            .with("sprigg-imports.json", br#"{ "version": 1, "maps": { "game:cave": "maps/cave.tmx" } }"#)
            .with("maps/cave.tmx", CAVE.as_bytes())
            .with("maps/sky.png", png("... .cw"))
            .with("tiles/ground.tsx", GROUND.as_bytes())
            .with("tiles/ground.png", png("rkbbyy ggbbyb"))
            .with("tiles/post.png", png("r . g")),
    )
}

fn picture(stage: &mut Stage<'_>, prepared: &Prepared, id: &str) -> Image {
    let assets = Assets::new();
    assets.upload(prepared, stage.backend).unwrap();
    let (map, art) = assets.map(id).unwrap();
    let bounds = map.bounds();
    let size = PixelSize::new(bounds.size().x.min(400.0) as u32, bounds.size().y.min(400.0) as u32);
    let origin = WorldPoint::new(-bounds.min.x, size.height as f32 - bounds.max.y);
    let (options, mut list) = (MapOptions::new(Duration::from_millis(150)), DrawList::new(assets.catalog()));
    list.pass(Pass::new(&Camera::new(size))).map(&map, &art, options.origin(origin)).unwrap();
    stage.play(&list, size).0
}

#[test]
fn a_map_is_drawn_alike_from_its_sources_and_from_its_pack() {
    let tiny_pages = Packing::new().page_size(PixelSize::new(6, 6));
    on_each_backend(|stage| {
        for packing in [Packing::off(), Packing::new().allow_turn(true), tiny_pages.clone()] {
            let loader = tree().packing(packing);
            for prepared in [loader.prepare().unwrap(), baked(&loader)] {
                assert_eq!(
                    text(&picture(stage, &prepared, "game:cave")),
                    "........ .cw.cwrc r..ryy.. ggggybg."
                );
            }
        }
    });
}

#[test]
fn so_is_every_map_of_the_corpus() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let files = Loader::new(Directory::new(&corpus)).files().unwrap();
    let is_map = |path: &&str| {
        (path.starts_with("tiled/") || path.starts_with("punyworld/"))
            && path.rsplit_once('.').is_some_and(|(_, end)| ["tmx", "tmj"].contains(&end))
    };
    let paths: Vec<_> = files.iter().map(sprigg::assets::SourceFile::path).filter(is_map).collect();
    let mut drawn = 0;
    for path in paths {
        let (top, _) = path.split_once('/').unwrap();
        let mut tree = Memory::new();
        for file in files.iter().filter(|file| file.path().starts_with(top)) {
            tree.insert(file.path(), file.read().unwrap().into_owned());
        }
        let imports = format!(r#"{{ "version": 1, "maps": {{ "a:b": "{path}" }} }}"#);
        let pack = baked(
            &Loader::new(tree.with("sprigg-imports.json", imports.into_bytes()))
                .focus(["sprigg-imports.json"]),
        );
        let loose = Loader::new(Directory::new(&corpus)).packing(Packing::off()).prepare_tiled(path).unwrap();
        let (packed, plain) = on_soft(|stage| (picture(stage, &pack, "a:b"), picture(stage, &loose, path)));
        assert!(packed == plain, "{path}");
        drawn += usize::from(plain.pixels().any(|pixel| pixel.a > 0));
    }
    assert!(drawn > 5);
}

#[test]
fn a_tileset_whose_margin_leaves_no_tiles_warns_and_still_bakes() {
    let files = Memory::new()
        .with("sprigg-imports.json", br#"{ "version": 1, "tilesets": { "game:ground": "ground.tsx" } }"#)
        .with("ground.tsx", GROUND.replace("<tileset ", r#"<tileset margin="99" "#).into_bytes())
        .with("ground.png", sprigg::import::encode_png(&art("rr gg")).unwrap());
    let loader = Loader::new(files);
    assert!(loader.validate().to_string().contains("no room for a tile"));
    on_soft(|stage| {
        for prepared in [loader.prepare().unwrap(), baked(&loader)] {
            assert_eq!(prepared.tileset("game:ground").unwrap().cells().len(), 0);
            Assets::new().upload(&prepared, stage.backend).unwrap();
        }
    });
}
