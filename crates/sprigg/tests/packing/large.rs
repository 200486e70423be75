//! Art that is longer than a texture, or more than a load keeps in memory.

use sprigg::assets::{Prepared, codes};
use sprigg::import::{GridOptions, SheetOptions, encode_png};
use sprigg::prelude::*;
use sprigg::source::{Limits, Memory};

use crate::stage::{Stage, on_each_backend, on_soft};
use crate::trees::{baked, demo, scene};

const STRIP: PixelSize = PixelSize::new(20_000, 4);

/// No two pixels are alike.
fn strip() -> Image {
    Image::from_fn(STRIP, |at| Color::rgb(at.x as u8, (at.x >> 8) as u8, at.y as u8 * 60))
}

fn tree(imports: &str) -> Memory {
    let imports = format!(r#"{{ "version": 1, "namespace": "g", {imports} }}"#);
    Memory::new()
        .with("strip.png", encode_png(&strip()).unwrap())
        .with("sprigg-imports.json", imports.into_bytes())
}

fn assert_shows_its_frames(stage: &mut Stage<'_>, assets: &Assets, sprite: &Sprite) {
    let size = PixelSize::new(100, 4);
    for frame in [0, 163, 199] {
        let mut list = DrawList::new(assets.catalog());
        let centre = Placement::at([50.0, 2.0]);
        list.pass(Pass::new(&Camera::new(size))).sprite(sprite.id(), FrameIndex(frame), centre).unwrap();
        assert_eq!(Some(stage.play(&list, size).0), strip().crop(PixelRect::new(frame * 100, 0, 100, 4)));
    }
}

#[test]
fn a_strip_of_20_000_pixels_is_drawn_frame_by_frame_however_it_is_loaded() {
    let grid = r#""grid": { "frame": { "width": 100, "height": 4 } }"#;
    let loader = Loader::new(tree(&format!(r#""sprites": {{ "run": {{ "path": "strip.png", {grid} }} }}"#)));
    assert!(loader.validate().is_empty());
    let loads = [loader.prepare().unwrap(), baked(&loader), baked(&loader.packing(Packing::off()))];
    let (folder, mut options) = (tempfile::tempdir().unwrap(), SheetOptions::default());
    std::fs::write(folder.path().join("strip.png"), encode_png(&strip()).unwrap()).unwrap();
    options.grid = Some(GridOptions::new(PixelSize::new(100, 4)));
    on_each_backend(|stage| {
        for prepared in &loads {
            let assets = Assets::new();
            assets.upload(prepared, stage.backend).unwrap();
            assert_shows_its_frames(stage, &assets, &assets.sprite("g:run").unwrap());
        }
        let assets = Assets::new();
        let sprite = assets.import(folder.path().join("strip.png"), &options, stage.backend).unwrap();
        assert_shows_its_frames(stage, &assets, &sprite);
    });
}

#[test]
fn one_picture_of_that_length_is_warned_of_and_then_refused_by_name() {
    for (imports, name) in
        [(r#""sprites": {}"#, "strip.png"), (r#""sprites": { "sky": "strip.png" }"#, "g:sky")]
    {
        let loader = Loader::new(tree(imports));
        for report in [&loader.validate(), loader.bake().unwrap().warnings()] {
            assert!(
                report.codes().contains(&codes::TOO_LONG_FOR_A_TEXTURE) && !report.has_errors(),
                "{report}"
            );
        }
        on_soft(|stage| {
            let refusal = Assets::new().upload(&baked(&loader), stage.backend).unwrap_err().to_string();
            assert!(refusal.contains(name) && refusal.contains("16384"), "{refusal}");
        });
    }
}

#[cfg(feature = "tiled")]
#[test]
fn an_image_layer_of_that_length_is_drawn_in_pieces() {
    use sprigg::render::MapOptions;

    let map = br#"<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
      <imagelayer name="sky" repeatx="1"><image source="strip.png"/></imagelayer></map>"#;
    let loader = Loader::new(tree(r#""maps": { "road": "road.tmx" }"#).with("road.tmx", map));
    assert!(loader.validate().is_empty());
    let (size, strip) = (PixelSize::new(64, 4), strip());
    let loads = [loader.prepare().unwrap(), baked(&loader), baked(&loader.packing(Packing::off()))];
    on_each_backend(|stage| {
        for prepared in &loads {
            let assets = Assets::new();
            assets.upload(prepared, stage.backend).unwrap();
            let (map, art) = assets.map("g:road").unwrap();
            // Across each cut, and across the place where the picture starts again.
            for left in [0, 8170, 16_350, 19_980] {
                let (origin, mut list) =
                    (WorldPoint::new(-(left as f32), 4.0), DrawList::new(assets.catalog()));
                let options = MapOptions::new(std::time::Duration::ZERO).origin(origin);
                list.pass(Pass::new(&Camera::new(size))).map(&map, &art, options).unwrap();
                let pixel = |at: PixelPoint| strip.get(PixelPoint::new((left + at.x) % STRIP.width, at.y));
                assert_eq!(
                    stage.play(&list, size).0,
                    Image::from_fn(size, |at| pixel(at).unwrap()),
                    "{left}"
                );
            }
        }
    });
}

#[test]
fn what_is_kept_in_memory_changes_neither_the_pack_nor_the_picture() {
    let (usual, mut limits) = (demo().bake().unwrap(), Limits::default());
    for (resident_bytes, packing) in [(0, Packing::new()), (100_000, Packing::new()), (0, Packing::off())] {
        limits.resident_bytes = resident_bytes;
        let (roomy, frugal) =
            (demo().packing(packing.clone()), demo().packing(packing).limits(limits.clone()));
        assert!(frugal.bake().unwrap().bytes() == roomy.bake().unwrap().bytes());
        let pack = Prepared::from_pack("a.sprigg", usual.bytes(), &limits).unwrap();
        on_soft(|stage| {
            let expected = scene(stage, &roomy.prepare().unwrap(), &Style::new()).0;
            for prepared in [&frugal.prepare().unwrap(), &pack] {
                assert_eq!(scene(stage, prepared, &Style::new()).0, expected);
            }
        });
    }
}
