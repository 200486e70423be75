//! Page area beside the `crunch` crate's, and how time grows with the number of sprites.
//! `docs/performance.md` gives the method.

use std::hint::black_box;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use sprigg_atlas::{Atlas, AtlasOptions, Item, pack};
use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_pixels::{Color, Image};

const PAGE: usize = 2048;
/// What a border of one pixel adds to a side.
const PADDING: usize = 2;
/// How many page widths `crunch` is tried at.
const WIDTHS: usize = 64;

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, unoptimised.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let (dense, scalable) = (density(), growth());
    if dense && scalable { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn density() -> bool {
    let mut sets = Vec::new();
    if let Some(corpus) = sprigg_testing::corpus() {
        sets.push(("melonjs-ui".to_owned(), frames(&corpus.join("texturepacker/melonjs-ui"))));
    }
    for (count, sides, seeds) in [(50, 8..=128, 5), (300, 8..=96, 3), (1000, 4..=64, 1)] {
        for seed in 1..=seeds {
            sets.push((format!("{sides:?} px, seed {seed}"), random_sizes(count, &sides, seed)));
        }
    }
    println!(
        "{:20} count turns pages     sprigg    crunch  ratio  filled  sprigg ms  crunch ms",
        "rectangles"
    );
    let mut holds = true;
    for (name, sizes) in &sets {
        let images = images(sizes);
        for (power_of_two, turn) in [(false, false), (false, true), (true, false), (true, true)] {
            let (atlas, our_time) =
                timed(|| ours(&images, turn, &AtlasOptions::new().power_of_two(power_of_two)));
            let (theirs, their_time) = timed(|| crunch_area(sizes, turn, power_of_two));
            let area: u64 = atlas.pages().iter().map(|page| page.image().size().area()).sum();
            holds &= area <= theirs;
            println!(
                "{name:20} {:5} {:5} {:6} {area:9} {theirs:9} {:6.4} {:6.1}% {:10} {:10}{}",
                sizes.len(),
                if turn { "yes" } else { "no" },
                if power_of_two { "2^n" } else { "tight" },
                area as f64 / theirs as f64,
                atlas.occupancy() * 100.0,
                our_time.as_millis(),
                their_time.as_millis(),
                if area <= theirs { "" } else { "  LARGER" },
            );
        }
    }
    holds
}

fn growth() -> bool {
    println!("\n{:20} turns  2,000: ms pages  20,000: ms pages  ratio", "sprites");
    let mut holds = true;
    for sides in [4..=16, 4..=64, 16..=128] {
        let sets = [2_000, 20_000].map(|count| images(&random_sizes(count, &sides, 1)));
        for turn in [false, true] {
            let mut best = [(Duration::MAX, 0); 2];
            for _ in 0..5 {
                for (best, images) in best.iter_mut().zip(&sets) {
                    let (atlas, time) = timed(|| ours(images, turn, &AtlasOptions::new()));
                    *best = (time.min(best.0), atlas.pages().len());
                }
            }
            let [(few, few_pages), (many, many_pages)] = best;
            let ratio = many.div_duration_f64(few);
            holds &= ratio <= 15.0;
            println!(
                "{:20} {:5} {:10} {few_pages:5} {:11} {many_pages:5} {ratio:6.1}{}",
                format!("{sides:?} px"),
                if turn { "yes" } else { "no" },
                few.as_millis(),
                many.as_millis(),
                if ratio <= 15.0 { "" } else { "  OVER 15" },
            );
        }
    }
    holds
}

fn ours(images: &[Image], turn: bool, options: &AtlasOptions) -> Atlas {
    let items: Vec<_> = images.iter().map(|image| Item::new(image).trim(true).allow_turn(turn)).collect();
    pack(&items, options).expect("the pictures are sound")
}

fn crunch_area(sizes: &[PixelSize], turn: bool, power_of_two: bool) -> u64 {
    let rotation = if turn { crunch::Rotation::Allowed } else { crunch::Rotation::None };
    let cells = sizes.iter().map(|size| (size.width as usize + PADDING, size.height as usize + PADDING));
    let needed: usize = cells.clone().map(|(width, height)| width * height).sum();
    let mut packer = crunch::Packer::with_items(cells.map(|(w, h)| crunch::Item::new((), w, h, rotation)));
    if power_of_two {
        // Its own `pack_into_po2` tries only some of these.
        let powers = || (0..=PAGE.ilog2()).map(|power| 1 << power);
        let mut pages: Vec<_> = powers().flat_map(|w| powers().map(move |h| (w * h, w, h))).collect();
        pages.sort_unstable();
        pages.retain(|&(area, ..)| area >= needed);
        let page = pages.iter().find(|&&(_, w, h)| packer.pack(crunch::Rect::of_size(w, h)).is_ok());
        return page.expect("the set fits one page").0 as u64;
    }
    // It has no search of its own for other sizes: bisect the height at each width, and crop.
    let narrow = (needed.isqrt() * 2 / 3).max(needed.div_ceil(PAGE));
    let wide = (needed.isqrt() * 3 / 2).min(PAGE);
    let mut best = PAGE * PAGE;
    for width in (0..WIDTHS).map(|step| narrow + (wide - narrow) * step / (WIDTHS - 1)) {
        let (mut low, mut high) = (needed.div_ceil(width), (best / width).min(PAGE));
        while low <= high {
            let height = low.midpoint(high);
            if let Ok(packed) = packer.pack(crunch::Rect::of_size(width, height)) {
                let (right, bottom) = packed
                    .iter()
                    .fold((0, 0), |(x, y), it| (it.rect.right().max(x), it.rect.bottom().max(y)));
                best = best.min(right * bottom);
                high = height - 1;
            } else {
                low = height + 1;
            }
        }
    }
    best as u64
}

/// Opaque and all different, so that neither trimming nor merging helps us.
fn images(sizes: &[PixelSize]) -> Vec<Image> {
    let image = |(index, &size): (usize, _)| {
        let mut image = Image::filled(size, Color::rgb(0, 0, 0));
        image.set(PixelPoint::ZERO, Color::rgb(index as u8, (index >> 8) as u8, (index >> 16) as u8));
        image
    };
    sizes.iter().enumerate().map(image).collect()
}

fn frames(folder: &Path) -> Vec<PixelSize> {
    let mut sizes = Vec::new();
    for page in 0..3 {
        let text = std::fs::read(folder.join(format!("UI_Assets-{page}.json"))).expect("the corpus is whole");
        let sheet: serde_json::Value = serde_json::from_slice(&text).expect("it is JSON");
        for entry in sheet["frames"].as_array().expect("it lists frames") {
            let side = |key| entry["frame"][key].as_u64().expect("a frame has a size") as u32;
            sizes.push(PixelSize::new(side("w"), side("h")));
        }
    }
    sizes
}

fn random_sizes(count: usize, sides: &RangeInclusive<u32>, mut state: u64) -> Vec<PixelSize> {
    let mut side = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        sides.start() + (state >> 33) as u32 % (sides.end() - sides.start() + 1)
    };
    (0..count).map(|_| PixelSize::new(side(), side())).collect()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}
