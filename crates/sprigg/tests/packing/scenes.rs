use sprigg::assets::Prepared;
use sprigg::pixels::SilhouetteOptions;
use sprigg::prelude::*;
use sprigg::render::backend::Recorder;
use sprigg_testing::assert_same_picture;

use crate::stage::on_each_backend;
use crate::trees::{baked, demo, scene, sheets};

fn has_meshes(prepared: &Prepared) -> bool {
    let mut sheets = prepared.assets().iter().filter_map(|asset| prepared.sheet(&asset.id).ok());
    sheets.any(|sheet| sheet.silhouette(FrameIndex(0)).is_some())
}

/// Packed sources must draw within `tolerance` of unpacked ones, and a pack exactly as packed sources.
fn assert_alike(loader: &Loader, tolerance: u8) {
    let unpacked = loader.clone().packing(Packing::off()).prepare().unwrap();
    let cramped = Packing::new().allow_turn(true).page_size(PixelSize::new(96, 64));
    let mut cases = Vec::new();
    for packing in [Packing::new(), cramped, Packing::off()] {
        for meshes in [None, Some(SilhouetteOptions::default())] {
            let loader = loader.clone().packing(packing.clone()).silhouettes(meshes);
            let (sources, pack) = (loader.prepare().unwrap(), baked(&loader));
            assert_eq!(has_meshes(&pack), meshes.is_some());
            cases.push((sources, pack));
        }
    }
    on_each_backend(|stage| {
        let (expected, _) = scene(stage, &unpacked, &Style::new());
        for (sources, pack) in &cases {
            let (from_sources, _) = scene(stage, sources, &Style::new());
            assert_same_picture(&from_sources, &expected, tolerance);
            assert_same_picture(&scene(stage, pack, &Style::new()).0, &from_sources, 0);
        }
    });
}

#[test]
fn the_demo_looks_the_same_unpacked_packed_and_baked_with_meshes_or_without() {
    assert_alike(&demo(), 0);
}

#[test]
fn so_do_soft_edges_under_linear_filtering() {
    assert_alike(&Loader::new(sheets("game", 0..12)).sampling(Sampling::LINEAR), 1);
}

#[test]
fn a_scene_from_many_sheets_takes_one_draw_call() {
    let loader = Loader::new(sheets("game", 0..40));
    let (packed, unpacked) = (baked(&loader), loader.packing(Packing::off()).prepare().unwrap());
    let island = demo().prepare().unwrap();
    on_each_backend(|stage| {
        let calls = [&packed, &unpacked, &island].map(|it| scene(stage, it, &Style::new()).1.draw_calls);
        // A call reads eight textures.
        assert_eq!(calls, [1, 40 / 8, 1]);
    });
}

#[test]
fn unloading_a_level_gives_its_pages_back_once_no_list_holds_them() {
    let level = |name| {
        baked(&Loader::new(sheets(name, 0..9)).packing(Packing::new().page_size(PixelSize::new(48, 48))))
    };
    let (cave, town) = (level("cave"), level("town"));
    let (assets, mut backend, pages) = (Assets::new(), Recorder::new(), cave.summary().pages.len());
    assert!(pages > 1);
    assets.upload(&town, &mut backend).unwrap();
    let mut list = DrawList::new(assets.catalog());
    for _ in 0..3 {
        let upload = assets.upload(&cave, &mut backend).unwrap().id;
        list.begin();
        assert!(assets.unload(upload));
        assert_eq!(backend.texture_count(), 2 * pages);
        list.begin();
        assert_eq!(backend.texture_count(), pages);
    }
    assert!(assets.sprite("cave:s0").is_err() && assets.sprite("town:s0").is_ok());
}

#[test]
fn mipmaps_keep_neighbors_apart_down_to_an_eighth() {
    // Opaque frames touch their borders, so any mixing changes a pixel.
    let color =
        |number: u32| Color::rgb(number as u8 % 2 * 255, number as u8 / 2 % 2 * 255, number as u8 * 30);
    let tree = (0..8).fold(sheets("game", 0..8), |tree, number| {
        let image = Image::filled(PixelSize::new(72, 24), color(number));
        tree.with(&format!("{number}.png"), sprigg::import::encode_png(&image).unwrap())
    });
    let loader = Loader::new(tree).sampling(Sampling::SMOOTH);
    let (apart, too_close) = (baked(&loader), baked(&loader.packing(Packing::new().mip_levels(0))));
    on_each_backend(|stage| {
        let mut mixes = |prepared: &Prepared, scale: f32| {
            let (assets, size) = (Assets::new(), PixelSize::new(32, 32));
            assets.upload(prepared, stage.backend).unwrap();
            (0..8).any(|number| {
                let (sprite, grey) =
                    (assets.sprite(&format!("game:s{number}")).unwrap(), Color::rgb(9, 9, 9));
                let mut list = DrawList::new(assets.catalog());
                let mut painter = list.pass(Pass::new(&Camera::new(size)).clear(grey));
                painter.sprite(sprite.id(), FrameIndex(0), Placement::at([16.4, 16.4]).scale(scale)).unwrap();
                let picture = stage.play(&list, size).0;
                assert!(picture.pixels().any(|pixel| pixel != grey));
                picture.pixels().any(|pixel| pixel != grey && pixel != color(number))
            })
        };
        for scale in [1.0, 0.5, 0.3, 0.25, 0.125] {
            assert!(!mixes(&apart, scale), "{scale}");
        }
        assert!(mixes(&too_close, 0.125));
    });
}
