//! LDtk's rules beside the plain loop, and what an edit costs as a level grows. `docs/performance.md` gives the method.

#[path = "../../autotile/tests/autotile/plain_loop.rs"]
mod plain_loop;

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use sprigg_autotile::{PatternTile, TerrainId};
use sprigg_grid::{CellMap, MapCell, MapRect};
use sprigg_import::{Formats, Imported, Importer};
use sprigg_source::{Directory, Limits};
use sprigg_tilemap::{GridRules, Map};

const RUNS: usize = 15;

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, unoptimised.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("../sprigg/examples/dig/graphics/burrow.ldtk");
    let names = [
        "AutoLayers_1_basic",
        "AutoLayers_5_Advanced",
        "AutoLayers_6_OptionalRules",
        "Typical_2D_platformer_example",
        "Typical_TopDown_example",
        "WorldMap_GridVania_layout",
    ];
    let corpus = std::env::var_os("SPRIGG_CORPUS").map(|it| PathBuf::from(it).join("ldtk/samples"));
    let samples = corpus.iter().flat_map(|folder| names.map(|name| folder.join(name).with_extension("ldtk")));
    println!(
        "{:32} {:>5} {:>9} {:>9} {:>6} {:>9}   {:>8} {:>8} {:>6}",
        "", "rules", "plain", "ours", "times", "filed", "edit 64", "at 2048", "times"
    );
    let missed = [own].into_iter().chain(samples).filter(|file| !measure(file)).count();
    if missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn measure(file: &Path) -> bool {
    let (source, name) = Directory::around(file);
    let Ok(Imported::World(read)) = Importer::new(&Formats::new(), &source, &Limits::default()).open(&name)
    else {
        panic!("{name} should be a project");
    };
    let first = &read.maps[&read.world.levels[0].map].map;
    let mut grids =
        first.layers.iter().filter_map(|layer| Some((&layer.name, layer.grid()?.values.as_ref()?)));
    let (layer, values) = grids.next_back().expect("it has a grid");
    let [small, middle, large] =
        [64, 256, 2048].map(|side| first.with_grid(layer, repeated(values, side)).expect("it fits"));

    let grid = middle.grid(layer).ok().and_then(|it| it.values.as_ref()).expect("it was just given them");
    let rules: Vec<_> = middle.layers.iter().filter_map(|layer| layer.grid()?.rules.as_ref()).collect();
    let whole = |choose: &dyn Fn(&GridRules) -> Vec<PatternTile>| {
        for it in &rules {
            black_box(choose(black_box(it)));
        }
    };
    let [plain, ours] =
        in_turns([&mut || whole(&|it| plain_loop::choose(&it.set, grid, &it.options)), &mut || {
            whole(&|it| it.set.choose(grid, grid.area(), &it.options));
        }])
        .map(|seconds| seconds * 1e9 / grid.area().cell_count() as f64);

    let [mut small, mut middle, mut large] = [small, middle.clone(), large];
    let [filed] = in_turns([&mut || middle.choose_tiles().expect("it fits")]).map(|it| it * 1e9 / 65_536.0);
    let [near, far] = in_turns([&mut || stroke(&mut small, layer), &mut || stroke(&mut large, layer)])
        .map(|it| it * 1e6 / 512.0);
    let count: usize = rules.iter().map(|it| it.set.rules().count()).sum();
    println!(
        "{:32} {count:5} {plain:6.1} ns {ours:6.1} ns {:6.1} {filed:6.1} ns   {near:5.1} µs {far:5.1} µs {:6.2}",
        name.trim_end_matches(".ldtk"),
        plain / ours,
        far / near
    );
    plain / ours >= 10.0 && far / near <= 1.25
}

/// A real level, over and over.
fn repeated(values: &CellMap<TerrainId>, side: u32) -> CellMap<TerrainId> {
    let [columns, rows] = [values.area().columns(), values.area().rows()].map(u32::cast_signed);
    CellMap::from_fn(MapRect::new(MapCell::ZERO, side, side), |cell| {
        values.get(MapCell::new(cell.column % columns, cell.row % rows)).copied().unwrap_or_default()
    })
}

/// Digs or fills 256 cells that both levels have, and then undoes each.
fn stroke(map: &mut Map, layer: &str) {
    for cell in MapRect::new(MapCell::new(24, 24), 16, 16).cells() {
        let held = map.grid(layer).ok().and_then(|grid| grid.get(cell)).unwrap_or_default();
        for value in [TerrainId((held == TerrainId::EMPTY).into()), held] {
            map.paint(layer, cell, value).expect("it is a grid");
        }
    }
}

/// The least time of each, in seconds. Taking turns spreads any disturbance over all.
fn in_turns<const N: usize>(mut works: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut least = [f64::INFINITY; N];
    for _ in 0..RUNS {
        for (work, least) in works.iter_mut().zip(&mut least) {
            let start = Instant::now();
            work();
            *least = start.elapsed().as_secs_f64().min(*least);
        }
    }
    least
}
