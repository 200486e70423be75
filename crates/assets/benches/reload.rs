//! What reloading one sprite costs in a tree of 10 sheets, and in one of 1,000.
//!
//! Each sheet has a document of its own. The time runs from the save until the game has applied it, with no time
//! to settle, and the best of many saves is kept.

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::json;
use sprigg_assets::{Assets, WatchOptions, Watcher};
use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Image};
use sprigg_render::DrawList;
use sprigg_render::backend::Recorder;
use tempfile::TempDir;

const SAVES: u32 = 101;
const MOST_RATIO: f64 = 1.5;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// 8 x 4 frames of 32 x 32, each a striped disc, and none like another.
fn sheet(seed: u32) -> Outcome<Vec<u8>> {
    let image = Image::from_fn(PixelSize::new(256, 128), |at| {
        let (frame, along) = (at.y / 32 * 8 + at.x / 32, |at: u32| (at % 32) as f32 - 15.5);
        let is_inside = along(at.x).hypot(along(at.y)) < (8 + frame % 7) as f32;
        let color = Color::rgb(seed as u8, (seed >> 8) as u8 * 32 + frame as u8, (at.y / 2 * 40) as u8);
        if is_inside { color } else { Color::CLEAR }
    });
    Ok(sprigg_import::encode_png(&image)?)
}

fn document(number: u32, milliseconds: u32) -> Vec<u8> {
    let grid = json!({
        "origin": { "x": 0, "y": 0 }, "frame": { "width": 32, "height": 32 }, "spacing": { "x": 0, "y": 0 },
        "rows": 4, "columns": 8, "cell_order": "row-major",
    });
    let frames: Vec<_> =
        (0..8).map(|it| json!({ "cell": { "index": it }, "duration_ms": milliseconds })).collect();
    let document = json!({
        "$schema": "schema.json", "asset_class": "sprite-tileset", "version": "2.0", "namespace": "game",
        "defaults": { "sprite": { "pivot": { "x": 0.5, "y": 1 } }, "tileset": { "pivot": { "x": 0, "y": 0 } } },
        "sprites": { format!("sheet_{number}"): {
            "texture": format!("{number}.png"), "grid": grid,
            "animations": { "walk": { "frames": frames, "loop": true } },
        } },
    });
    document.to_string().into_bytes()
}

struct Game {
    folder: TempDir,
    root: PathBuf,
    assets: Assets,
    watcher: Watcher,
    backend: Recorder,
    first_load: Duration,
}

impl Game {
    fn new(sheets: u32) -> Outcome<Self> {
        let folder = tempfile::tempdir()?;
        let root = folder.path().join("graphics");
        fs::create_dir(&root)?;
        for number in 0..sheets {
            fs::write(root.join(format!("{number}.png")), sheet(number)?)?;
            fs::write(root.join(format!("{number}.json")), document(number, 80))?;
        }
        let documents: Vec<_> = (0..sheets).map(|number| format!("{number}.json")).collect();
        let index = json!({ "version": "2.0", "manifests": documents });
        fs::write(root.join("graphics-manifests.json"), index.to_string())?;

        let (assets, mut backend, start) = (Assets::new(), Recorder::new(), Instant::now());
        let mut watcher = Watcher::open_with(&root, WatchOptions::new().settle(Duration::ZERO))?;
        watcher.wait(Duration::MAX);
        watcher.apply(&assets, &mut backend)?;
        assert_eq!(watcher.prepared().assets().len(), sheets as usize);
        Ok(Self { folder, root, assets, watcher, backend, first_load: start.elapsed() })
    }

    /// The time until the save has been applied, and the part of that on the game's thread.
    fn save(&mut self, path: &str, bytes: &[u8]) -> Outcome<[Duration; 2]> {
        // As in a game, last frame's list still holds the catalog as it was.
        let _list = DrawList::new(self.assets.catalog());
        let temporary = self.folder.path().join("saving");
        fs::write(&temporary, bytes)?;
        let start = Instant::now();
        fs::rename(temporary, self.root.join(path))?;
        self.watcher.wait(Duration::from_mins(1));
        let ready = Instant::now();
        let reload = self.watcher.apply(&self.assets, &mut self.backend)?.ok_or("the save went unnoticed")?;
        assert_eq!(reload.changed(), ["game:sheet_7"]);
        Ok([start.elapsed(), ready.elapsed()])
    }
}

fn main() -> Outcome<()> {
    let (mut games, mut worst) = ([Game::new(10)?, Game::new(1000)?], 0.0_f64);
    let row = |name: &str, [small, large]: [Duration; 2]| {
        let (ratio, ms) = (large.div_duration_f64(small), |time: Duration| time.as_secs_f64() * 1e3);
        println!("{name:24}{:9.2} ms{:9.2} ms{ratio:7.2}", ms(small), ms(large));
        ratio
    };
    println!("{:24}{:>12}{:>12}{:>7}", "sheets", 10, 1000, "ratio");
    row("the first load", games.each_ref().map(|game| game.first_load));
    for (name, path) in [("an image", "7.png"), ("a document", "7.json")] {
        let (mut whole, mut applying) = ([Duration::MAX; 2], [Duration::MAX; 2]);
        // Taking turns spreads a busy machine's bad moments over both.
        for save in 0..SAVES {
            let bytes = if path == "7.png" { sheet(1000 + save)? } else { document(7, 100 + save) };
            for (which, game) in games.iter_mut().enumerate() {
                let [all, part] = game.save(path, &bytes)?;
                (whole[which], applying[which]) = (whole[which].min(all), applying[which].min(part));
            }
        }
        worst = worst.max(row(name, whole));
        row("  on the game's thread", applying);
    }
    if worst > MOST_RATIO {
        return Err(
            format!("a reload should take at most {MOST_RATIO} times as long in the larger tree").into()
        );
    }
    Ok(())
}
