//! What ten times the look-ups cost, by name, by letter case and by accent, among ten times the files.
//!
//! The files are tiny and share one folder, so that no search can hide behind decoding. Words on the command line
//! choose the rows that have them.

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use serde_json::{Map, Value, json};
use sprigg_assets::{Assets, Loader, SpriteCache};
use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Image};
use sprigg_render::Catalog;
use sprigg_render::backend::Recorder;
use sprigg_source::{Directory, Memory};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type Work = Box<dyn Fn()>;
type Case = (&'static str, usize, fn(Tree) -> Outcome<Work>);

const ROUNDS: usize = 9;
const MOST_RATIO: f64 = 12.0;

const CASES: [Case; 13] = [
    ("Validate sequences of four images", 200, |tree| tree.sequences().validate(0)),
    ("The same, in memory", 200, |tree| {
        let loader = Loader::new(Memory::from_iter(tree.sequences().files)).threads(NonZeroUsize::MIN);
        Ok(Box::new(move || assert!(loader.validate().is_empty())))
    }),
    ("Validate entries whose files are missing", 300, |tree| tree.sprites("lost_#.png").validate(1)),
    ("The same, among as many other files", 300, |tree| {
        tree.images("other_#.png").sprites("lost_#.png").validate(1)
    }),
    ("Validate entries whose folders are missing", 300, |tree| {
        tree.images("other_#/a.png").sprites("lost_#/a.png").validate(1)
    }),
    ("Validate entries in the wrong letter case", 300, |tree| {
        tree.images("Art_#.png").sprites("art_#.png").validate(1)
    }),
    ("Validate exports that name images in another case", 300, |tree| {
        tree.images("Art_#.png").exports("art_#.PNG").validate(0)
    }),
    ("Validate exports that compose their images' accents", 300, |tree| {
        tree.images("fore\u{302}t_#.png").exports("for\u{ea}t_#.png").validate(0)
    }),
    ("Validate a tileset whose images are in another case", 300, |tree| {
        tree.images("Art_#.png").collection("art_#.png").validate(0)
    }),
    ("Load such exports through a sprite cache", 300, |tree| {
        let (count, root) = (tree.count, tree.images("Art_#.png").exports("art_#.png").write()?);
        Ok(Box::new(move || {
            let (mut cache, mut backend) = (SpriteCache::new(root.clone(), &Catalog::new()), Recorder::new());
            assert!((0..count).all(|at| cache.load(&format!("{at}.json"), "all", &mut backend).is_ok()));
        }))
    }),
    ("Find each sprite by id, and each file by name", 1000, |tree| {
        let (count, root) = (tree.count, tree.images("art/#.png").sprites("art/#.png").write()?);
        let assets = Assets::new();
        assets.upload(&Loader::new(root).prepare()?, &mut Recorder::new())?;
        let find =
            move |at| assets.sprite(&format!("g:s{at}")).is_ok() && assets.file(format!("{at}.png")).is_ok();
        Ok(Box::new(move || assert!((0..count).all(&find))))
    }),
    ("Find each frame, clip and slice of an atlas by name", 1000, |tree| {
        let count = tree.count;
        let prepared = Loader::new(tree.atlas().write()?).prepare()?;
        let sheet = prepared.sheet("g:atlas")?.clone();
        let find = move |name: String| {
            sheet.frame_named(&name).is_some() && sheet.clip(&name).is_ok() && sheet.slice(&*name).is_some()
        };
        Ok(Box::new(move || assert!((0..count).map(|at| format!("part_{at}")).all(&find))))
    }),
    ("Bake one sheet's frames, of mixed sizes", 6000, |tree| {
        let loader = Loader::new(tree.mixed_frames().write()?).threads(NonZeroUsize::MIN);
        Ok(Box::new(move || assert!(loader.bake().is_ok())))
    }),
];

/// In the patterns that its methods take, `#` stands for each number up to `count`.
struct Tree {
    root: PathBuf,
    count: usize,
    files: Vec<(String, Vec<u8>)>,
}

impl Tree {
    fn each(&self, pattern: &str) -> impl Iterator<Item = (usize, String)> + use<> {
        let pattern = pattern.to_owned();
        (0..self.count).map(move |at| (at, pattern.replace('#', &at.to_string())))
    }

    fn with(mut self, path: &str, text: &impl ToString) -> Self {
        self.files.push((path.into(), text.to_string().into()));
        self
    }

    fn images(mut self, pattern: &str) -> Self {
        let image = sprigg_import::encode_png(&Image::filled(PixelSize::new(4, 4), Color::WHITE));
        let image = image.expect("a plain image can be written");
        self.files.extend(self.each(pattern).map(|(_, path)| (path, image.clone())));
        self
    }

    fn list(self, section: &str, entries: impl Iterator<Item = (String, Value)>) -> Self {
        let imports = json!({ "version": 1, "namespace": "g", section: entries.collect::<Map<_, _>>() });
        self.with("sprigg-imports.json", &format!("{imports:#}"))
    }

    fn sprites(self, pattern: &str) -> Self {
        let entries = self.each(pattern).map(|(at, path)| (format!("s{at}"), path.into()));
        self.list("sprites", entries)
    }

    fn sequences(self) -> Self {
        let entry = |(at, path)| (format!("s{at}"), json!({ "path": path, "sequence": true }));
        let entries = self.each("run#_0.png").map(entry);
        (0..4).fold(self, |tree, frame| tree.images(&format!("run#_{frame}.png"))).list("sprites", entries)
    }

    fn exports(self, image: &str) -> Self {
        let export = |image| json!({ "frames": { "a": frame() }, "meta": { "image": image } });
        let images = self.each(image);
        images
            .fold(self, |tree, (at, image)| tree.with(&format!("{at}.json"), &export(image)))
            .sprites("#.json")
    }

    fn collection(self, image: &str) -> Self {
        let tiles: Vec<_> = self.each(image).map(|(at, image)| json!({ "id": at, "image": image })).collect();
        let tileset =
            json!({ "type": "tileset", "tilewidth": 4, "tileheight": 4, "columns": 0, "tiles": tiles });
        self.with("a.tsj", &tileset).list("tilesets", [("a".into(), "a.tsj".into())].into_iter())
    }

    fn atlas(self) -> Self {
        let frames: Map<_, _> = self.each("part_#").map(|(_, name)| (name, frame())).collect();
        let animations: Map<_, _> = frames.keys().map(|name| (name.clone(), json!([name]))).collect();
        let atlas = json!({ "frames": frames, "animations": animations, "meta": { "image": "0.png" } });
        let tree = Self { count: 1, ..self }.images("#.png").with("atlas.json", &atlas);
        tree.list("sprites", [("atlas".into(), "atlas.json".into())].into_iter())
    }

    /// Each lies in a cell of its own on a page of noise, so no two are alike.
    fn mixed_frames(mut self) -> Self {
        const CELL: u32 = 12;
        let hash = |number: u32| (number ^ number >> 7).wrapping_mul(0x9e37_79b1).rotate_left(13);
        let rect = |at: u32| {
            let [w, h] = [at, !at].map(|seed| 2 + hash(hash(seed)) % (CELL - 1));
            json!({ "frame": { "x": at % 250 * CELL, "y": at / 250 * CELL, "w": w, "h": h } })
        };
        let frames: Map<_, _> = self.each("part_#").map(|(at, name)| (name, rect(at as u32))).collect();
        let page = Image::from_fn(PixelSize::new(250 * CELL, self.count as u32 / 250 * CELL), |at| {
            Color::from(hash(hash(at.y << 16 | at.x)).to_le_bytes()).with_alpha(255)
        });
        self.files.push(("0.png".into(), sprigg_import::encode_png(&page).expect("noise can be written")));
        let tree = self.with("atlas.json", &json!({ "frames": frames, "meta": { "image": "0.png" } }));
        tree.list("sprites", [("atlas".into(), "atlas.json".into())].into_iter())
    }

    fn write(self) -> Outcome<Directory> {
        for (path, bytes) in &self.files {
            let file = self.root.join(path);
            fs::create_dir_all(file.parent().ok_or("no folder")?)?;
            fs::write(file, bytes)?;
        }
        Ok(Directory::new(self.root))
    }

    /// Expects so many errors for each entry, and puts them into words as the command does.
    fn validate(self, errors_each: usize) -> Outcome<Work> {
        let (errors, loader) =
            (errors_each * self.count, Loader::new(self.write()?).threads(NonZeroUsize::MIN));
        Ok(Box::new(move || {
            let report = loader.validate();
            assert_eq!(report.len(), errors, "{report:.999}");
            black_box(report.to_string());
        }))
    }
}

fn frame() -> Value {
    json!({ "frame": { "x": 0, "y": 0, "w": 4, "h": 4 }, "borders": { "left": 1 } })
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The seconds that one of these takes, on average.
fn seconds(works: &[Work]) -> f64 {
    let start = Instant::now();
    for work in works {
        work();
    }
    start.elapsed().as_secs_f64() / works.len() as f64
}

fn main() -> Outcome {
    let mut worst = 0.0_f64;
    println!("| Work | Sizes | Milliseconds | Times the time |\n|---|---|---|---|");
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    for (name, few, case) in CASES.into_iter().filter(|case| words.iter().all(|word| case.0.contains(word))) {
        let scratch = tempfile::tempdir()?;
        let work = |number: usize, count: usize| {
            case(Tree { root: scratch.path().join(format!("{number}/graphics")), count, files: Vec::new() })
        };
        // Ten small trees take as much time and memory as the large one, so neither a busy machine nor the
        // processor's cache favours a side.
        let small = (1..=10).map(|number| work(number, few)).collect::<Outcome<Vec<_>>>()?;
        let large = [work(0, 10 * few)?];
        let rounds: Vec<_> = (0..ROUNDS).map(|_| [seconds(&small), seconds(&large)]).collect();
        let [small, large] =
            [0, 1].map(|side| median(rounds.iter().map(|round| round[side] * 1e3).collect()));
        let ratio = median(rounds.iter().map(|[small, large]| large / small).collect());
        println!("| {name} | {few}, {} | {small:.1}, {large:.1} | {ratio:.1} |", 10 * few);
        worst = worst.max(ratio);
    }
    if worst > MOST_RATIO {
        return Err(format!("ten times the work should take at most {MOST_RATIO} times as long").into());
    }
    Ok(())
}
