//! What ten times the sheets cost to validate, bake and load.
//!
//! The sheets are small and share one folder, so that no bookkeeping can hide behind decoding.

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use serde_json::{Map, Value, json};
use sprigg_assets::{Assets, Loader, Prepared};
use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Image};
use sprigg_render::backend::Recorder;
use sprigg_source::Directory;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type Step = fn(&Tree, &Loader) -> Outcome;

const FEW: u32 = 500;
const MANY: u32 = 5000;
const ROUNDS: usize = 9;
const ONE_STEP: &str = "--one-step";
const MOST_RATIO: f64 = 12.0;

const STEPS: [(&str, Step); 4] = [
    ("Validate", |_, loader| {
        let report = loader.validate();
        if report.is_empty() { Ok(()) } else { Err(report.into()) }
    }),
    ("Bake", |tree, loader| Ok(loader.bake()?.write(tree.pack())?)),
    ("Load sources", |tree, loader| tree.upload(&loader.prepare()?)),
    ("Load the pack", |tree, _| tree.upload(&Prepared::open(tree.pack())?)),
];

/// 4 x 2 frames of 32 x 32, each a striped oval, and none like another.
fn sheet(number: u32) -> Image {
    Image::from_fn(PixelSize::new(128, 64), |at| {
        let frame = at.y / 32 * 4 + at.x / 32;
        let along = |at: u32, radius: u32| ((at % 32) as f32 - 15.5) / radius as f32;
        let is_inside = along(at.x, 6 + (number + frame) % 9).hypot(along(at.y, 9 + number % 7)) < 1.0;
        let color = Color::rgb(number as u8, (number >> 8) as u8 * 8 + frame as u8, (at.y / 2 * 40) as u8);
        if is_inside { color } else { Color::CLEAR }
    })
}

fn manifest(number: u32) -> Value {
    let grid = json!({
        "origin": { "x": 0, "y": 0 }, "frame": { "width": 32, "height": 32 }, "spacing": { "x": 0, "y": 0 },
        "rows": 2, "columns": 4, "cell_order": "row-major",
    });
    let frames: Vec<_> = (0..8).map(|it| json!({ "cell": { "index": it }, "duration_ms": 80 })).collect();
    json!({
        "$schema": "schema.json", "asset_class": "sprite-tileset", "version": "2.0", "namespace": "game",
        "defaults": { "sprite": { "pivot": { "x": 0.5, "y": 1 } }, "tileset": { "pivot": { "x": 0, "y": 0 } } },
        "sprites": { format!("sheet_{number}"): {
            "texture": format!("{number}.png"), "grid": grid,
            "animations": { "walk": { "frames": frames, "loop": true } },
        } },
    })
}

/// As Aseprite exports it.
fn export(number: u32) -> Value {
    let frame = |it: u32| {
        let rect = json!({ "x": it % 4 * 32, "y": it / 4 * 32, "w": 32, "h": 32 });
        json!({ "filename": it.to_string(), "frame": rect, "duration": 80 })
    };
    let tags = [json!({ "name": "walk", "from": 0, "to": 7, "direction": "forward" })];
    let meta = json!({ "image": format!("{number}.png"), "frameTags": tags });
    json!({ "frames": (0..8).map(frame).collect::<Vec<_>>(), "meta": meta })
}

struct Tree {
    folder: PathBuf,
    sheets: u32,
}

impl Tree {
    /// Half of the sheets have a manifest, and half are imported.
    fn new(folder: PathBuf, sheets: u32) -> Outcome<Self> {
        let tree = Self { folder, sheets };
        let (root, mut manifests, mut imports) = (tree.root(), Vec::new(), Map::new());
        fs::create_dir_all(&root)?;
        for number in 0..sheets {
            let name = format!("{number}.json");
            let document = if number % 2 == 0 {
                manifests.push(name.clone());
                manifest(number)
            } else {
                imports.insert(format!("sheet_{number}"), name.as_str().into());
                export(number)
            };
            fs::write(root.join(name), document.to_string())?;
            fs::write(root.join(format!("{number}.png")), sprigg_import::encode_png(&sheet(number))?)?;
        }
        let index = json!({ "version": "2.0", "manifests": manifests });
        fs::write(root.join("graphics-manifests.json"), index.to_string())?;
        let imports = json!({ "version": 1, "namespace": "game", "sprites": imports });
        fs::write(root.join("sprigg-imports.json"), imports.to_string())?;
        Ok(tree)
    }

    fn root(&self) -> PathBuf {
        self.folder.join("graphics")
    }

    fn pack(&self) -> PathBuf {
        self.folder.join("graphics.sprigg")
    }

    fn upload(&self, prepared: &Prepared) -> Outcome {
        assert_eq!(prepared.assets().len(), self.sheets as usize);
        Assets::new().upload(prepared, &mut Recorder::new())?;
        Ok(())
    }

    /// In a process of its own, as a game or a build takes the step. In this one, the small tree would reuse
    /// memory that the allocator had kept, and only the large one would pay the system for fresh pages.
    fn seconds(&self, step: &str) -> Outcome<f64> {
        let mut child = Command::new(env::current_exe()?);
        child.args([ONE_STEP, step, &self.sheets.to_string()]).arg(&self.folder).stderr(Stdio::inherit());
        Ok(String::from_utf8(child.output()?.stdout)?.trim().parse()?)
    }

    fn seconds_here(&self, step: &str) -> Outcome<f64> {
        let (_, step) = STEPS.iter().find(|(name, _)| *name == step).ok_or("no such step")?;
        let start = Instant::now();
        step(self, &Loader::new(Directory::new(self.root())))?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// The most heap held at once, on one thread since only this one is counted.
    fn mebibytes(&self, step: Step) -> Outcome<f64> {
        let (loader, mut outcome) =
            (Loader::new(Directory::new(self.root())).threads(NonZeroUsize::MIN), Ok(()));
        let heap = allocation_counter::measure(|| outcome = step(self, &loader));
        outcome.map(|()| heap.bytes_max as f64 / f64::from(1 << 20))
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> Outcome {
    if let [_, flag, step, sheets, folder] = &env::args().collect::<Vec<_>>()[..]
        && flag == ONE_STEP
    {
        println!("{}", Tree { folder: folder.into(), sheets: sheets.parse()? }.seconds_here(step)?);
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let tree = |sheets: u32| Tree::new(scratch.path().join(sheets.to_string()), sheets);
    let (few, many, mut worst) = (tree(FEW)?, tree(MANY)?, 0.0_f64);
    println!(
        "| Step | {FEW} sheets | {MANY} sheets | Times the time | Times the heap |\n|---|---|---|---|---|"
    );
    for (name, step) in STEPS {
        let heap = [few.mebibytes(step)?, many.mebibytes(step)?];
        let rounds = (0..ROUNDS).map(|_| Ok([few.seconds(name)?, many.seconds(name)?]));
        let rounds = rounds.collect::<Outcome<Vec<_>>>()?;
        let [small, large] = [0, 1].map(|tree| {
            let time = median(rounds.iter().map(|round| round[tree] * 1e3).collect());
            format!("{time:.0} ms, {:.1} MiB", heap[tree])
        });
        let (time, heap) = (median(rounds.iter().map(|[few, many]| many / few).collect()), heap[1] / heap[0]);
        println!("| {name} | {small} | {large} | {time:.1} | {heap:.1} |");
        worst = worst.max(time).max(heap);
    }
    if worst > MOST_RATIO {
        return Err(format!("ten times the sheets should cost at most {MOST_RATIO} times as much").into());
    }
    Ok(())
}
