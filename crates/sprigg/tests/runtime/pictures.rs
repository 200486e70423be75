//! Pictures from live pages, against those from each file's own texture.

use sprigg::assets::{AtlasClassOptions, SpriteCache};
use sprigg::import::{SheetOptions, encode_png, read_sheet};
use sprigg::material::Filter;
use sprigg::pixels::SilhouetteOptions;
use sprigg::prelude::*;
use sprigg::source::{Limits, Memory};
use sprigg_testing::assert_same_picture;

use crate::files::with_dots;
use crate::stage::{FIRST, Stage, at, on_each_backend, text};

const PATHS: [&str; 4] = ["0.png", "1.png", "2.png", "3.png"];

/// Soft-edged diamonds, from one with room all round to one that fills its canvas.
fn diamonds() -> Memory {
    (0_u32..).zip(PATHS).fold(Memory::new(), |files, (number, path)| {
        let image = Image::from_fn(PixelSize::new(22, 18), |at| {
            let inside = (5 + 4 * number * number).saturating_sub(at.x.abs_diff(9) + at.y.abs_diff(7));
            let color = Color::rgb(at.x as u8 * 11, at.y as u8 * 14, number as u8 * 80);
            if inside == 0 { Color::CLEAR } else { color.with_alpha((inside * 100).min(255) as u8) }
        });
        files.with(path, encode_png(&image).unwrap())
    })
}

fn unpacked(stage: &mut Stage<'_>, path: &str, sampling: Sampling) -> Sprite {
    let mut read = read_sheet(&diamonds(), path, &SheetOptions::default(), &Limits::default()).unwrap();
    let mut image = read.pages.remove(0).image.unwrap();
    image.spread_color();
    let texture = stage.backend.create_texture(&image, sampling).unwrap();
    stage.catalog.add_sprite(read.sheet, [texture], None).unwrap()
}

/// Also gives the number of draw calls.
fn scene(stage: &mut Stage<'_>, sprites: &[Sprite]) -> (Image, usize) {
    let mut list = DrawList::new(&stage.catalog);
    let camera = Camera::new(PixelSize::new(200, 110));
    let mut painter = list.pass(Pass::new(&camera).clear(Color::rgb(40, 40, 40)));
    for (x, sprite) in [25.0, 75.0, 125.0, 175.0].into_iter().zip(sprites) {
        for placement in
            [at(x, 12.0), at(x, 45.0).scale(2.0).flip_x(true), at(x, 85.0).scale_xy(1.0, 2.0).flip_y(true)]
        {
            painter.sprite(sprite.id(), FIRST, placement).unwrap();
        }
    }
    let (image, stats) = stage.play(&list, camera.viewport);
    (image, stats.draw_calls)
}

#[test]
fn live_pages_draw_what_own_textures_do_in_one_call() {
    let mut smooth = Sampling::CRISP;
    (smooth.minification, smooth.magnification) = (Filter::Linear, Filter::Linear);
    on_each_backend(|stage| {
        // Filtering weights are rounded differently on textures of different sizes.
        for (sampling, tolerance) in [(Sampling::CRISP, 0), (smooth, 1)] {
            let own = PATHS.map(|path| unpacked(stage, path, sampling));
            let (expected, calls) = scene(stage, &own);
            // One call reads all four textures.
            assert_eq!(calls, 1);
            for (trim, meshes) in [(true, false), (false, false), (true, true)] {
                let mut options = AtlasClassOptions::default();
                (options.sampling, options.trim) = (sampling, trim);
                options.silhouettes = meshes.then(SilhouetteOptions::default);
                let mut cache = SpriteCache::new(diamonds(), &stage.catalog).class("map", options);
                // The page is drawn from between loads, and the first place is used twice.
                let early = [3, 2].map(|at| cache.load(PATHS[at], "map", stage.backend).unwrap());
                scene(stage, &early);
                let _kept = early.into_iter().last();
                cache.clean_up();
                let live = PATHS.map(|path| cache.load(path, "map", stage.backend).unwrap());
                let (found, calls) = scene(stage, &live);
                assert_same_picture(&found, &expected, tolerance);
                assert!(meshes || calls == 1, "{calls} calls");
            }
        }
    });
}

#[test]
fn a_queued_list_keeps_its_pixels_while_levels_come_and_go_on_one_page() {
    on_each_backend(|stage| {
        let mut options = AtlasClassOptions::default();
        options.atlas = options.atlas.page_size(PixelSize::new(6, 6));
        let mut cache = stage.cache(with_dots(&[])).class("map", options);
        let (camera, mut list) = (Camera::new(PixelSize::new(1, 1)), DrawList::new(&stage.catalog));
        let mut queued = None;
        for letter in ["r", "g", "b", "y", "c", "w"].repeat(4) {
            let sprite = cache.load(&format!("{letter}.png"), "map", stage.backend).unwrap();
            if let Some(earlier) = queued.replace(letter) {
                assert_eq!(text(&stage.play(&list, camera.viewport).0), earlier);
            }
            list.begin();
            list.pass(Pass::new(&camera)).sprite(sprite.id(), FIRST, at(0.5, 0.5)).unwrap();
            drop(sprite);
            assert_eq!((cache.clean_up(), cache.page_count()), (1, 1));
        }
        drop(list);
        assert_eq!(cache.page_count(), 0);
    });
}
