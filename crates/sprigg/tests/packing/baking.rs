use std::num::NonZeroUsize;

use sprigg::pixels::SilhouetteOptions;
use sprigg::prelude::*;
use sprigg::source::Directory;

use crate::trees::{baked, demo, sheets};

#[test]
fn the_same_inputs_in_any_order_and_on_any_number_of_threads_bake_to_the_same_bytes() {
    let bake = |stride: u32, threads| {
        // Multiples of 256 have one colour and few shapes, so some pictures are merged across sheets.
        let loader = Loader::new(sheets("game", (0..31).map(|at| at * stride % 31 * 256)));
        let loader = loader.packing(Packing::new().allow_turn(true).page_size(PixelSize::new(64, 64)));
        let loader = loader.silhouettes(Some(SilhouetteOptions::default()));
        loader.threads(NonZeroUsize::new(threads).unwrap()).bake().unwrap()
    };
    let first = bake(1, 1);
    assert!(first.summary().pages.len() > 2);
    for (stride, threads) in [(1, 7), (30, 1), (12, 2), (7, 16)] {
        assert!(bake(stride, threads).bytes() == first.bytes(), "{stride}, {threads}");
    }
}

#[test]
fn so_do_indexes_given_in_any_order() {
    let mut indexes = ["graphics-manifests.json", "shaders/graphics-manifests.json", "sprigg-imports.json"];
    let first = demo().focus(indexes).bake().unwrap();
    for _ in 0..2 {
        indexes.rotate_left(1);
        assert!(demo().focus(indexes).bake().unwrap().bytes() == first.bytes());
    }
}

fn assert_models_survive(loader: &Loader) {
    let (sources, pack) = (loader.prepare().unwrap(), baked(loader));
    assert_eq!(pack.assets().len(), sources.assets().len());
    for asset in sources.assets() {
        assert!(pack.sheet(&asset.id).ok() == sources.sheet(&asset.id).ok(), "{}", asset.id);
        assert!(pack.tileset(&asset.id).ok() == sources.tileset(&asset.id).ok(), "{}", asset.id);
        assert!(pack.pages(pack.asset(&asset.id).unwrap()).eq(sources.pages(asset)));
    }
    assert!(sources.materials().all(|material| pack.materials().any(|it| it == material)));
}

#[test]
fn every_model_of_the_demo_reads_back_equal() {
    assert_models_survive(&demo().silhouettes(Some(SilhouetteOptions::default())));
}

#[test]
fn every_model_of_the_corpus_tree_reads_back_equal() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    assert_models_survive(&Loader::new(Directory::new(corpus.join("manifest-2.0/graphics"))));
}
