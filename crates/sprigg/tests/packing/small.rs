//! The form of pack that is downloaded: its size beside its sources, and its pictures beside the fast form's.

use std::path::Path;

use sprigg::assets::{PackForm, Prepared};
use sprigg::prelude::*;
use sprigg::source::{Directory, Limits, Memory, Source};

use crate::stage::on_each_backend;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn baked(loader: &Loader, form: PackForm) -> (Prepared, u64) {
    let baked = loader.clone().form(form).bake().unwrap();
    (Prepared::from_pack("a", baked.bytes(), &Limits::default()).unwrap(), baked.size())
}

fn assert_is_small(name: &str, source: impl Source + 'static) {
    let (limits, kinds) = (Limits::default(), ["png", "aseprite", "jpg"]);
    let files = source.list(&limits, &mut sprigg::diagnostic::Report::new());
    let images = files
        .iter()
        .filter(|path| kinds.iter().any(|kind| Path::new(path).extension() == Some(kind.as_ref())));
    let sources: usize = images.map(|path| source.read(path, &limits).unwrap().len()).sum();
    let ratio = baked(&Loader::new(source), PackForm::Small).1 as f64 / sources as f64;
    println!("{name}: {ratio:.2} times {sources} bytes");
    assert!(ratio <= 1.2, "{name}: {ratio:.2} times {sources} bytes");
}

#[test]
fn it_is_at_most_a_fifth_larger_than_its_source_images() {
    for tree in ["graphics", "crates/cli/template/graphics"] {
        assert_is_small(tree, Directory::new(Path::new(REPOSITORY).join(tree)));
    }
    let Some(corpus) = sprigg_testing::corpus() else { return };
    assert_is_small("the corpus's tree", Directory::new(corpus.join("manifest-2.0/graphics")));
}

#[test]
fn so_is_one_of_painted_art() {
    let painting = Image::from_fn(PixelSize::new(320, 200), |at| {
        let grain = ((at.x ^ at.y << 9).wrapping_mul(0x9e37_79b1) >> 29) as u8;
        Color::rgb((at.x * 3 / 4) as u8 + grain, at.y as u8 + grain, (at.x * at.y / 300) as u8)
    });
    let list = |file: &str| {
        Memory::new().with(
            "sprigg-imports.json",
            format!(r#"{{"version": 1, "sprites": {{"g:a": "{file}"}}}}"#).into_bytes(),
        )
    };
    assert_is_small("a PNG", list("a.png").with("a.png", sprigg::import::encode_png(&painting).unwrap()));

    let (mut jpeg, rgb) =
        (Vec::new(), painting.pixels().flat_map(|it| [it.r, it.g, it.b]).collect::<Vec<_>>());
    image::codecs::jpeg::JpegEncoder::new(&mut jpeg)
        .encode(&rgb, 320, 200, image::ExtendedColorType::Rgb8)
        .unwrap();
    let decoded = sprigg::import::decode_image("a.jpg", &jpeg, &Limits::default()).unwrap();
    let tree = list("a.jpg").with("a.jpg", jpeg);
    let (pack, size) = baked(&Loader::new(tree.clone()), PackForm::Small);
    assert!(pack.pages(pack.asset("g:a").unwrap()).eq([&decoded]));
    let (pixels, larger) = baked(&Loader::new(tree.clone()).keep_jpeg(false), PackForm::Small);
    assert!(pixels.pages(pixels.asset("g:a").unwrap()).eq([&decoded]) && larger > 2 * size);
    assert_is_small("a JPEG", tree);
}

#[test]
fn it_has_the_fast_forms_models_and_draws_its_pictures_crisply_or_smoothly() {
    for sampling in [Sampling::CRISP, Sampling::LINEAR, Sampling::SMOOTH] {
        let loader = Loader::new(Directory::new(Path::new(REPOSITORY).join("graphics"))).sampling(sampling);
        let packs = [PackForm::Fast, PackForm::Small].map(|form| baked(&loader, form).0);
        let sprites: Vec<_> =
            packs[0].assets().iter().map(|it| &it.id).filter(|id| packs[0].sheet(id).is_ok()).collect();
        assert!(sprites.iter().all(|id| packs[0].sheet(id).ok() == packs[1].sheet(id).ok()));
        on_each_backend(|stage| {
            let [fast, small] = packs.each_ref().map(|pack| {
                let assets = Assets::new();
                assets.upload(pack, stage.backend).unwrap();
                stage.catalog = assets.catalog().clone();
                stage.paint(640, 480, |painter| {
                    (0..).zip(&sprites).try_for_each(|(n, id): (u8, _)| {
                        let place = [40.3 + 80.0 * f32::from(n % 8), 20.6 + 64.0 * f32::from(n / 8)];
                        painter.sprite(
                            assets.sprite(id).unwrap().id(),
                            FrameIndex(0),
                            Placement::at(place).scale(1.7),
                        )
                    })
                })
            });
            sprigg_testing::assert_same_picture(&small, &fast, 0);
        });
    }
}
