//! How much sooner a pack of 500 sheets is ready to upload than its sources are.
//!
//! Both are read from a temporary folder, and the best of several runs is kept.

use std::error::Error;
use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Map, json};
use sprigg_assets::{Loader, Packing, Prepared};
use sprigg_diagnostic::Report;
use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Image};
use sprigg_source::Directory;

type Way<'a> = &'a dyn Fn() -> Result<Prepared, Report>;

const SHEETS: u32 = 500;
const RUNS: usize = 7;
const TARGET: f64 = 20.0;

/// 8 x 4 frames of 32 x 32: a speckled oval in eight colours, of another size in each frame.
fn sheet(number: u32) -> Image {
    let mix = |value: u32| {
        (value ^ value >> 15).wrapping_mul(0x2c1b_3c6d).rotate_left(13).wrapping_mul(0x297a_2d39) >> 8
    };
    Image::from_fn(PixelSize::new(256, 128), |at| {
        let frame = mix(number * 32 + at.y / 32 * 8 + at.x / 32);
        let along = |at: u32, radius: u32| ((at % 32) as f32 - 15.5) / radius as f32;
        if along(at.x, 6 + frame % 8).hypot(along(at.y, 9 + frame / 8 % 7)) > 1.0 {
            return Color::CLEAR;
        }
        let [r, g, b, _] = mix(number * 8 + mix(frame + at.y / 2 * 256 + at.x / 3) % 8).to_le_bytes();
        Color::rgb(r, g, b)
    })
}

fn write_tree(root: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir(root)?;
    let mut sprites = Map::new();
    for number in 0..SHEETS {
        fs::write(root.join(format!("{number}.png")), sprigg_import::encode_png(&sheet(number))?)?;
        let grid = json!({
            "origin": { "x": 0, "y": 0 }, "frame": { "width": 32, "height": 32 }, "spacing": { "x": 0, "y": 0 },
            "rows": 4, "columns": 8, "cell_order": "row-major",
        });
        let entry =
            json!({ "texture": format!("{number}.png"), "grid": grid, "animation_profile": "walker" });
        sprites.insert(format!("sheet_{number}"), entry);
    }
    let walk = json!({ "row_offset": 0, "columns": [0, 1, 2, 3, 4, 5, 6, 7], "frame_duration_ms": 80, "loop": true });
    let art = json!({
        "$schema": "schema.json", "asset_class": "sprite-tileset", "version": "2.0", "namespace": "game",
        "defaults": { "sprite": { "pivot": { "x": 0.5, "y": 1 } }, "tileset": { "pivot": { "x": 0, "y": 0 } } },
        "animation_profiles": { "walker": {
            "facings": { "south": 0, "west": 1, "north": 2, "east": 3 }, "clips": { "walk": walk },
        } },
        "sprites": sprites,
    });
    fs::write(root.join("art.json"), art.to_string())?;
    Ok(fs::write(root.join("graphics-manifests.json"), r#"{"version": "2.0", "manifests": ["art.json"]}"#)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let (root, pack) = (folder.path().join("graphics"), folder.path().join("graphics.sprigg"));
    write_tree(&root)?;
    let baked = sprigg_assets::bake(&root, &pack)?;
    let sources =
        baked.files_read().iter().map(|file| Ok(file.metadata()?.len())).sum::<std::io::Result<u64>>()?;
    println!("{}\n{} KiB baked from {} KiB\n", baked.summary(), baked.bytes().len() >> 10, sources >> 10);

    let loader = Loader::new(Directory::new(&root));
    let ways: [(&str, Way<'_>); 4] = [
        ("pack", &|| Prepared::open(&pack)),
        ("sources", &|| loader.prepare()),
        ("sources, one thread", &|| loader.clone().threads(NonZeroUsize::MIN).prepare()),
        ("sources, packing off", &|| loader.clone().packing(Packing::off()).prepare()),
    ];
    let mut best = [Duration::MAX; 4];
    // Taking turns spreads a busy machine's bad moments over all of them.
    for _ in 0..RUNS {
        for ((_, prepare), best) in ways.iter().zip(&mut best) {
            let start = Instant::now();
            let prepared = prepare()?;
            *best = start.elapsed().min(*best);
            assert_eq!(prepared.assets().len(), SHEETS as usize);
        }
    }
    for ((name, _), time) in ways.iter().zip(best) {
        println!("{name:22}{:7.1} ms{:6.1} x", time.as_secs_f64() * 1e3, time.div_duration_f64(best[0]));
    }
    if best[1].div_duration_f64(best[0]) < TARGET {
        return Err(format!("the pack should be at least {TARGET} times as fast").into());
    }
    Ok(())
}
