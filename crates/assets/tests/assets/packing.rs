//! What a load puts on atlas pages, and what it leaves whole.

use serde_json::json;
use sprigg_assets::{AssetError, Assets, Loader, Packing, Prepared, codes};
use sprigg_grid::{CellIndex, PixelPoint, PixelRect, PixelSize};
use sprigg_material::Sampling;
use sprigg_pixels::{Color, Image, SilhouetteOptions};
use sprigg_render::backend::Recorder;
use sprigg_sheet::FrameIndex;
use sprigg_source::{Directory, Limits, Memory};

use crate::tree::{art, bytes, glowing_tree, tree};

const FIRST: FrameIndex = FrameIndex(0);

/// [`tree`], with a hero and a ground of two equal 32 x 32 cells, each a half-clear diamond at 4, 6.
fn diamonds() -> Memory {
    let image =
        Image::from_fn(PixelSize::new(64, 32), |at| match (at.x % 32).abs_diff(14) + at.y.abs_diff(16) {
            0..=10 => Color::rgba(200, 0, 0, 100),
            _ => Color::CLEAR,
        });
    let (mut art, png) = (art(), sprigg_import::encode_png(&image).unwrap());
    for grid in ["/sprites/hero/grid", "/tilesets/ground/grid"] {
        let grid = art.pointer_mut(grid).unwrap();
        (grid["frame"], grid["rows"]) = (json!({ "width": 32, "height": 32 }), json!(1));
    }
    tree()
        .with("art.json", bytes(&art))
        .with("textures/hero.png", png.clone())
        .with("textures/ground.png", png)
}

fn packed(packing: Packing) -> Prepared {
    Loader::new(diamonds()).packing(packing).prepare().unwrap()
}

fn page<'a>(prepared: &'a Prepared, id: &str) -> &'a Image {
    prepared.pages(prepared.asset(id).unwrap()).next().unwrap()
}

fn stored(prepared: &Prepared) -> PixelRect {
    prepared.sheet("game:hero").unwrap().pictures()[0].content()
}

fn images(prepared: &Prepared) -> Vec<&str> {
    prepared.images().map(|(path, _)| path).collect()
}

#[test]
fn by_default_frames_are_trimmed_and_merged_and_share_a_page_with_whole_tiles() {
    let prepared = Loader::new(diamonds()).prepare().unwrap();
    let (hero, ground) = (prepared.sheet("game:hero").unwrap(), prepared.tileset("game:ground").unwrap());
    assert_eq!((stored(&prepared), hero.pictures()[0]), (PixelRect::new(4, 6, 21, 21), hero.pictures()[1]));
    assert_eq!(ground.location(CellIndex(0)), ground.location(CellIndex(1)));
    assert!(std::ptr::eq(page(&prepared, "game:hero"), page(&prepared, "game:ground")));
    assert_eq!(images(&prepared), ["ui/Logo.PNG"]);
    // Cells of 23 and 34 pixels side by side take 1685 of 1938.
    let summary = prepared.summary();
    assert_eq!((summary.pixels, (summary.occupancy() * 1938.0).round()), (1938 + 3, 1685.0));
    assert_eq!(
        summary.to_string().replace("34 x 57", "57 x 34"),
        "1 sprite and 1 tileset on 1 atlas page and 1 whole image, 0.0 MiB of textures\n  \
         57 x 34 of class `default`: 2 pictures, 87% full"
    );
}

#[test]
fn a_material_or_the_caller_keeps_an_asset_on_its_own_image() {
    let glowing = Loader::new(glowing_tree()).prepare().unwrap();
    for prepared in [&glowing, &packed(Packing::new().standalone("*:hero"))] {
        assert_eq!(images(prepared), ["textures/hero.png", "ui/Logo.PNG"]);
        assert!(std::ptr::eq(page(prepared, "game:hero"), prepared.images().next().unwrap().1));
    }
    let off = packed(Packing::off());
    assert_eq!((off.summary().pages.len(), off.images().len()), (0, 3));
}

#[test]
fn untrimmed_frames_are_whole_and_classes_never_share() {
    assert_eq!(stored(&packed(Packing::new().untrimmed("game:hero"))), PixelRect::new(0, 0, 32, 32));
    let summary = packed(Packing::new().class("*", "map").class("game:hero", "people")).summary();
    let pages: Vec<_> = summary.pages.iter().map(|page| (page.class.as_str(), page.size.width)).collect();
    assert_eq!(pages, [("map", 34), ("people", 23)]);
}

#[test]
fn smooth_sampling_leaves_a_margin_and_mipmaps_align() {
    let with = |sampling| Loader::new(diamonds()).sampling(sampling).prepare().unwrap();
    assert_eq!(stored(&with(Sampling::LINEAR)), PixelRect::new(3, 5, 23, 23));
    let smooth = with(Sampling::SMOOTH);
    let at = smooth.sheet("game:hero").unwrap().pictures()[0].rect();
    assert_eq!((at.x % 8, at.y % 8, stored(&smooth).size()), (0, 0, PixelSize::new(32, 32)));
    assert_eq!(page(&smooth, "game:hero").get(at.origin()), Some(Color::rgba(200, 0, 0, 0)));
}

#[test]
fn a_consumed_image_is_not_uploaded_and_says_so() {
    let (assets, mut backend) = (Assets::new(), Recorder::new());
    assets.upload(&packed(Packing::new().keep_image("*/ground.png")), &mut backend).unwrap();
    assert_eq!(backend.texture_count(), 3);
    assert_eq!(assets.texture("ground.png").unwrap().size(), PixelSize::new(64, 32));
    assert!(matches!(assets.image_sprite("hero.png"), Err(AssetError::Consumed { .. })));
    let message = assets.texture("hero.png").unwrap_err().to_string();
    assert!(
        message.starts_with("`textures/hero.png` was packed") && message.contains("keep_image"),
        "{message}"
    );
}

#[test]
fn masks_are_made_by_default_and_silhouettes_on_request() {
    for packing in [Packing::new(), Packing::off()] {
        let loader = Loader::new(diamonds()).packing(packing);
        let shape = |loader: Loader| {
            let sheet = loader.prepare().unwrap().sheet("game:hero").unwrap().clone();
            let solid =
                sheet.mask(FIRST).map(|mask| mask.bits().iter().map(|byte| byte.count_ones()).sum::<u32>());
            (solid, sheet.silhouette(FIRST).is_some())
        };
        assert_eq!(shape(loader.clone()), (Some(0), false));
        assert_eq!(shape(loader.clone().hit_threshold(Some(99))), (Some(221), false));
        assert_eq!(
            shape(loader.hit_threshold(None).silhouettes(Some(SilhouetteOptions::default()))),
            (None, true)
        );
    }
}

#[test]
fn bad_options_are_reported() {
    let warnings = packed(Packing::new().standalone("game:heor").keep_image("*.jpg")).warnings().clone();
    assert_eq!(warnings.codes(), [codes::UNMATCHED_PATTERN; 2]);
    assert_eq!(warnings.iter().next().unwrap().advice(), Some("did you mean `game:hero`?"));
    let tiny = Loader::new(tree()).packing(Packing::new().page_size(PixelSize::new(2, 2)));
    assert_eq!(tiny.prepare().unwrap_err().codes(), [codes::CANNOT_PACK]);
}

#[test]
fn frames_that_overlap_count_towards_the_limit() {
    let mut art = art();
    for name in ["a", "b"] {
        art["sprites"][name] = art["sprites"]["hero"].clone();
    }
    let mut limits = Limits::default();
    limits.total_pixels = 13;
    let report = Loader::new(tree().with("art.json", bytes(&art))).limits(limits).prepare().unwrap_err();
    assert!(report.to_string().contains("14 pixels in one load's frames"), "{report}");
}

#[test]
fn borders_count_towards_the_limit() {
    let mut limits = Limits::default();
    // Enough for the tree's images, but one pixel with its border takes as many.
    limits.total_pixels = 9;
    let report = Loader::new(tree()).limits(limits).prepare().unwrap_err();
    assert!(report.to_string().contains("limit of 9 pixels of pages"), "{report}");
}

/// Every frame, with no colour where it is clear.
fn frames(prepared: &Prepared) -> Vec<Image> {
    let mut frames = Vec::new();
    for asset in prepared.assets() {
        let (Ok(sheet), pages) = (prepared.sheet(&asset.id), prepared.pages(asset).collect::<Vec<_>>())
        else {
            continue;
        };
        frames.extend(sheet.pictures().iter().map(|it| it.extract(pages[it.page().0 as usize])));
    }
    for frame in &mut frames {
        frame.map_pixels(|color| if color.a == 0 { Color::CLEAR } else { color });
    }
    frames
}

fn assert_frames_survive(loader: &Loader) {
    let with = |packing| loader.clone().packing(packing).prepare().unwrap();
    let expected = frames(&with(Packing::off()));
    assert!(expected.iter().any(|frame| frame.get(PixelPoint::ZERO).is_some()));
    let cramped = Packing::new().allow_turn(true).page_size(PixelSize::new(128, 64));
    for packing in [Packing::new(), Packing::new().untrimmed("*"), cramped] {
        assert!(frames(&with(packing)) == expected);
    }
}

#[test]
fn every_frame_of_the_demo_comes_back_exactly() {
    assert_frames_survive(&Loader::new(Directory::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../graphics"
    ))));
}

#[test]
#[cfg(feature = "atlas-json")]
fn frames_that_came_trimmed_and_turned_come_back_exactly() {
    let frame = |rotated| {
        json!({
            "frame": { "x": 2, "y": 3, "w": 16, "h": 25 }, "rotated": rotated, "trimmed": true,
            "spriteSourceSize": { "x": 5, "y": 1, "w": 16, "h": 25 }, "sourceSize": { "w": 30, "h": 40 },
        })
    };
    let export = json!({ "frames": { "a": frame(true), "b": frame(false) }, "meta": { "image": "textures/hero.png" } });
    let imports = json!({ "version": 1, "namespace": "new", "sprites": { "cut": "cut.json" } });
    let loader =
        Loader::new(diamonds().with("cut.json", bytes(&export)).with("sprigg-imports.json", bytes(&imports)));
    assert_frames_survive(&loader);
    let whole = loader.packing(Packing::new().untrimmed("*").allow_turn(true)).prepare().unwrap();
    for picture in whole.sheet("new:cut").unwrap().pictures() {
        assert_eq!((picture.rect().size(), picture.is_turned()), (PixelSize::new(30, 40), false));
    }
}

#[test]
fn an_image_that_a_material_shares_stays_exact_while_spaced_tiles_are_cut_from_it() {
    let image =
        Image::from_fn(PixelSize::new(5, 2), |at| Color::rgba(at.x as u8 * 50, 7, 7, at.y as u8 * 255));
    let mut art = art();
    art["sprites"]["hero"]["shader"] = "fx:glow".into();
    let ground = &mut art["tilesets"]["ground"];
    (ground["texture"], ground["grid"]["origin"], ground["grid"]["spacing"]) =
        ("textures/hero.png".into(), json!({ "x": 1, "y": 1 }), json!({ "x": 2, "y": 0 }));
    let png = sprigg_import::encode_png(&image).unwrap();
    let baked =
        Loader::new(tree().with("art.json", bytes(&art)).with("textures/hero.png", png)).bake().unwrap();
    let pack = Prepared::from_pack("a", baked.bytes(), &Limits::default()).unwrap();
    assert_eq!(page(&pack, "game:hero"), &image);
    for (cell, red) in [(0, 50), (1, 200)] {
        let (_, place) = pack.tileset("game:ground").unwrap().location(CellIndex(cell)).unwrap();
        assert_eq!(page(&pack, "game:ground").get(place.origin()), Some(Color::rgb(red, 7, 7)));
    }
}
