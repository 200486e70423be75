//! Tiled's maps and tilesets: in a tree, in a pack, and loose.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use sprigg_assets::{AssetError, Assets, Loader, Packing, Prepared};
use sprigg_diagnostic::Report;
use sprigg_grid::{CellIndex, MapCell, PixelSize};
use sprigg_pixels::Color;
use sprigg_render::backend::Recorder;
use sprigg_source::{Limits, Memory, ReadError, Source};

use crate::tree::bytes;

/// No two pixels are alike, nor are those of two seeds.
fn png(seed: u8, width: u32, height: u32) -> Vec<u8> {
    sprigg_testing::png(width, height, |x, y| Color::rgb(x as u8, y as u8, seed))
}

fn map(tilesets: &Value, more_layers: &[Value]) -> Vec<u8> {
    let floor = json!({ "type": "tilelayer", "name": "floor", "width": 2, "height": 1, "data": [1, 2] });
    bytes(&json!({
        "type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 4, "tileheight": 4,
        "tilesets": tilesets, "layers": ([&[floor], more_layers].concat()),
    }))
}

fn embedded(first: u32, name: &str, image: &str) -> Value {
    json!({ "firstgid": first, "name": name, "tilewidth": 4, "tileheight": 4, "image": image })
}

fn files() -> Vec<(&'static str, Vec<u8>)> {
    let ground =
        r#"<tileset name="ground" tilewidth="4" tileheight="4"><image source="ground.png"/></tileset>"#;
    let external = json!({ "firstgid": 1, "source": "../tiles/ground.tsx" });
    let props = json!({ "firstgid": 10, "name": "props", "tilewidth": 4, "tileheight": 4, "tiles": [
        { "id": 0, "image": "../tiles/oak.png" }, { "id": 7, "image": "../tiles/log.png" },
    ] });
    let sky = [json!({ "type": "imagelayer", "name": "sky", "image": "sky.png" })];
    vec![
        ("tiles/ground.tsx", ground.into()),
        ("tiles/ground.png", png(1, 8, 4)),
        ("tiles/oak.png", png(2, 5, 9)),
        ("tiles/log.png", png(3, 6, 2)),
        ("maps/sky.png", png(4, 7, 3)),
        ("maps/cave.tmj", map(&json!([external, props]), &sky)),
        ("maps/town.tmj", map(&json!([external]), &sky)),
    ]
}

fn listing(tilesets: &Value, maps: &Value) -> Memory {
    let imports = json!({ "version": 1, "namespace": "game", "tilesets": tilesets, "maps": maps });
    let mut source = Memory::new().with("sprigg-imports.json", bytes(&imports));
    source.extend(files());
    source
}

fn tree() -> Memory {
    listing(
        &json!({ "soil": "tiles/ground.tsx" }),
        &json!({ "cave": "maps/cave.tmj", "town": "maps/town.tmj" }),
    )
}

fn baked(loader: &Loader) -> Prepared {
    Prepared::from_pack("game.sprigg", loader.bake().unwrap().bytes(), &Limits::default()).unwrap()
}

fn tileset_ids<'a>(prepared: &'a Prepared, map: &str) -> Vec<&'a str> {
    let map = prepared.maps().iter().find(|it| it.id == map).unwrap();
    for (id, tileset) in map.tilesets.iter().zip(&map.map.tilesets) {
        assert!(std::ptr::eq(prepared.tileset(id).unwrap(), tileset.as_ref()), "{id} is not shared");
    }
    map.tilesets.iter().map(String::as_str).collect()
}

#[test]
fn parts_become_assets_that_maps_share_in_a_tree_and_in_its_pack() {
    for packing in [Packing::new(), Packing::off()] {
        let loader = Loader::new(tree()).packing(packing);
        let (sources, pack) = (loader.prepare().unwrap(), baked(&loader));
        for prepared in [&sources, &pack] {
            let mut ids: Vec<_> = prepared.assets().iter().map(|asset| asset.id.as_str()).collect();
            ids.sort_unstable();
            assert_eq!(ids, ["game:cave#props", "game:cave#sky", "game:soil"]);
            assert_eq!(tileset_ids(prepared, "game:cave"), ["game:soil", "game:cave#props"]);
            assert_eq!(tileset_ids(prepared, "game:town"), ["game:soil"]);
            let sky = prepared.map("game:town").unwrap().layer("sky").unwrap();
            assert_eq!(sky.image().unwrap().image, "game:cave#sky");
        }
        assert_eq!(sources.map("game:cave").unwrap(), pack.map("game:cave").unwrap());
        assert_eq!(pack.files().len(), 0, "nothing that was baked in is also a plain file");
    }
}

#[test]
fn each_asset_records_its_files() {
    let prepared = Loader::new(tree()).prepare().unwrap();
    let files = |id| prepared.asset(id).unwrap().files.join(" ");
    assert_eq!(files("game:soil"), "tiles/ground.tsx tiles/ground.png");
    assert_eq!(files("game:cave#props"), "maps/cave.tmj tiles/oak.png tiles/log.png");
    assert_eq!(files("game:cave#sky"), "maps/sky.png");
    assert_eq!(
        prepared.maps()[1].files.join(" "),
        "maps/town.tmj tiles/ground.tsx tiles/ground.png maps/sky.png"
    );
    assert_eq!(prepared.images().len(), 0);
    assert!(prepared.summary().to_string().contains("; 2 maps"));
}

#[test]
fn a_collection_is_packed_whole_and_upright() {
    let prepared = Loader::new(tree()).packing(Packing::new().allow_turn(true)).prepare().unwrap();
    let (page, rect) = prepared.tileset("game:cave#props").unwrap().location(CellIndex(7)).unwrap();
    let page = prepared.pages(prepared.asset("game:cave#props").unwrap()).nth(page.0 as usize).unwrap();
    assert_eq!(sprigg_import::encode_png(&page.crop(rect).unwrap()).unwrap(), png(3, 6, 2));
}

struct Counting(Memory, Arc<Mutex<Vec<String>>>);

impl Source for Counting {
    fn list(&self, limits: &Limits, report: &mut Report) -> Vec<String> {
        self.0.list(limits, report)
    }

    fn read(&self, path: &str, limits: &Limits) -> Result<Cow<'_, [u8]>, ReadError> {
        self.1.lock().unwrap().push(path.into());
        self.0.read(path, limits)
    }

    fn root(&self) -> &[String] {
        self.0.root()
    }

    fn display(&self, path: &str) -> String {
        self.0.display(path)
    }

    fn find(&self, path: &str, limits: &Limits) -> Option<String> {
        self.0.find(path, limits)
    }
}

#[test]
fn a_shared_tileset_is_read_once_and_bakes_alike_on_any_number_of_threads() {
    let bake = |threads| {
        let maps: Value = (0..9).map(|at| (format!("m{at}"), "maps/town.tmj")).collect();
        let log = Arc::default();
        let loader = Loader::new(Counting(listing(&json!({}), &maps), Arc::clone(&log)));
        let baked = loader.threads(NonZeroUsize::new(threads).unwrap()).bake().unwrap();
        let reads = |path| log.lock().unwrap().iter().filter(|it| *it == path).count();
        assert_eq!(
            (reads("tiles/ground.tsx"), reads("tiles/ground.png"), baked.summary().tilesets),
            (1, 1, 1)
        );
        baked.bytes().to_vec()
    };
    assert!(bake(1) == bake(5));
}

/// How many pages each map's tilesets are on, and the most that one tileset is on. Each has `tiles` tiles.
fn spread(tiles: u32, page: u32) -> ([usize; 2], usize) {
    let pair = |a: &str, b: &str| map(&json!([embedded(1, "set", a), embedded(100, "set", b)]), &[]);
    let mut source = listing(&json!({}), &json!({ "x": "x.tmj", "y": "y.tmj" }))
        .with("x.tmj", pair("0.png", "2.png"))
        .with("y.tmj", pair("1.png", "3.png"));
    source.extend((0..4).map(|seed| (format!("{seed}.png"), png(seed, tiles * 4, 4))));
    let packing = Packing::new().page_size(PixelSize::new(page, page));
    let prepared = Loader::new(source).packing(packing).prepare().unwrap();
    assert_eq!(tileset_ids(&prepared, "game:x"), ["game:x#set", "game:x#set#2"]);
    let pages_of = |map| {
        let assets = tileset_ids(&prepared, map).into_iter().map(|id| prepared.asset(id).unwrap());
        let pages = assets.flat_map(|asset| prepared.pages(asset)).map(std::ptr::from_ref);
        pages.collect::<std::collections::BTreeSet<_>>().len()
    };
    let most = prepared.assets().iter().map(|asset| prepared.pages(asset).count()).max().unwrap();
    (["game:x", "game:y"].map(pages_of), most)
}

#[test]
fn a_maps_tilesets_share_a_page_where_they_fit_and_otherwise_stay_whole() {
    // With its border a tile is 6 x 6, so both sizes of page hold nine: three tilesets of three.
    assert_eq!(spread(3, 18), ([1, 1], 1));
    assert_eq!(spread(6, 18), ([2, 2], 1));
    // Twelve would fit by area alone.
    assert_eq!(spread(6, 23), ([2, 2], 1));
}

#[test]
fn a_pattern_for_a_map_covers_its_parts() {
    let prepared = Loader::new(tree()).packing(Packing::new().standalone("game:cave")).prepare().unwrap();
    let whole: Vec<_> = prepared.images().map(|(path, _)| path).collect();
    assert_eq!(whole, ["maps/sky.png", "tiles/log.png", "tiles/oak.png"]);
    assert!(prepared.warnings().is_empty());
}

#[test]
fn a_color_key_does_not_change_the_file_for_others() {
    let mut keyed = embedded(1, "keyed", "tiles/ground.png");
    keyed["transparentcolor"] = "#000001".into();
    let source = listing(&json!({ "soil": "tiles/ground.tsx" }), &json!({ "x": "x.tmj" }));
    let loader = Loader::new(source.with("x.tmj", map(&json!([keyed]), &[]))).packing(Packing::off());
    let prepared = loader.prepare().unwrap();
    let alpha = |id| prepared.pages(prepared.asset(id).unwrap()).next().unwrap().bytes()[3];
    assert_eq!((alpha("game:x#keyed"), alpha("game:soil")), (0, 255));
}

#[test]
fn problems_name_the_file_and_the_entry() {
    let loader = Loader::new(tree().with("tiles/ground.tsx", b"<tileset"));
    for report in [loader.prepare().unwrap_err(), loader.validate()] {
        let shown = report.to_string();
        assert!(shown.contains("graphics/tiles/ground.tsx") && shown.contains("as `game:town`"), "{shown}");
    }
    let swapped = listing(&json!({ "a": "maps/town.tmj" }), &json!({ "b": "tiles/ground.tsx" }));
    assert_eq!(Loader::new(swapped).prepare().unwrap_err().iter().count(), 2);
}

#[test]
fn maps_that_are_each_within_the_limits_may_not_pass_them_together() {
    let prepare = |count, total_pixels, total_cells| {
        let maps: Value = (0..count).map(|at| (format!("m{at}"), "maps/cave.tmj")).collect();
        let mut limits = Limits::default();
        (limits.total_pixels, limits.total_cells) = (total_pixels, total_cells);
        Loader::new(listing(&json!({}), &maps)).limits(limits).prepare()
    };
    assert!(prepare(1, 5000, 12).is_ok());
    assert!(prepare(6, 5000, 1000).unwrap_err().to_string().contains("total_pixels"));
    assert!(prepare(6, 50_000, 12).unwrap_err().to_string().contains("total_cells"));
}

#[test]
fn each_lookup_gives_a_map_of_its_own_that_outlives_unloading() {
    let (assets, mut backend) = (Assets::new(), Recorder::new());
    let upload = assets.upload(&Loader::new(tree()).prepare().unwrap(), &mut backend).unwrap();
    let (mut map, art) = assets.map("game:town").unwrap();
    map.layer_mut("floor").unwrap().tiles_mut().unwrap().set(MapCell::new(0, 0), None);
    assert_ne!(map, assets.map("game:town").unwrap().0);
    assert_eq!(art.tiles()[0].id(), assets.tiles("game:soil").unwrap().id());
    assert_eq!(assets.sprite("game:town").unwrap_err().to_string(), "`game:town` is a map, not a sprite");

    assert!(assets.unload(upload.id));
    assert!(matches!(assets.map("game:town"), Err(AssetError::NotFound { .. })));
    assert!(assets.tiles("game:cave#props").is_err());
    assert_eq!(art.tiles()[0].tileset().name(), "ground");
}

#[test]
fn a_map_is_drawn_with_its_own_tilesets_even_if_their_ids_are_taken() {
    let (assets, mut backend) = (Assets::new(), Recorder::new());
    let earlier =
        listing(&json!({ "soil": "tiles/ground.tsx" }), &json!({})).with("tiles/ground.png", png(9, 4, 4));
    for source in [earlier, tree()] {
        assets.upload(&Loader::new(source).prepare().unwrap(), &mut backend).unwrap();
    }
    let count = |tiles: &sprigg_render::Tiles| tiles.tileset().cells().len();
    let (town, cave) = (assets.map("game:town").unwrap().1, assets.map("game:cave").unwrap().1);
    assert_eq!((count(&assets.tiles("game:soil").unwrap()), count(&town.tiles()[0])), (1, 2));
    assert_eq!(town.tiles()[0].id(), cave.tiles()[0].id());
}

#[test]
fn a_loose_file_finds_what_lies_above_it_and_takes_no_id() {
    let (folder, assets, mut backend) = (tempfile::tempdir().unwrap(), Assets::new(), Recorder::new());
    for (path, bytes) in files() {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let (map, art) = assets.import_map(folder.path().join("maps/cave.tmj"), &mut backend).unwrap();
    assert_eq!((map.layers.len(), art.tiles().len()), (2, 2));
    assert!(assets.map("cave.tmj").is_err());
    let tileset = folder.path().join("tiles/ground.tsx");
    assert_eq!(assets.import_tiles(&tileset, &mut backend).unwrap().tileset().cells().len(), 2);
    let wrong = assets.import_map(&tileset, &mut backend).unwrap_err();
    assert_eq!(wrong.to_string(), "`ground.tsx` is a tileset, not a map");
    assert!(matches!(assets.import_tiles(&tileset, &mut Recorder::new()), Err(AssetError::OtherBackend)));
}
