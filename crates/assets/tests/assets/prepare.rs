use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::sync::{Arc, Barrier, Mutex};
use std::time::Duration;

use serde_json::json;
use sprigg_assets::{Loader, Prepared};
use sprigg_diagnostic::Report;
use sprigg_grid::{CellIndex, Pivot, PixelPoint};
use sprigg_pixels::Color;
use sprigg_sheet::FrameIndex;
use sprigg_source::{Directory, Limits, Memory, ReadError, Source};

use crate::tree::{art, bytes, entry, glowing_tree, png, prepare, tree, unpacked};

fn images(prepared: &Prepared) -> Vec<&str> {
    prepared.images().map(|(path, _)| path).collect()
}

fn codes(report: &Report) -> Vec<&str> {
    report.codes().iter().map(|code| code.name()).collect()
}

#[test]
fn a_sprite_answers_by_cell_view_orientation_and_clip() {
    let mut art = art();
    art["animation_profiles"] = json!({ "walker": {
        "facings": { "south": 0, "north": 1 },
        "clips": { "walk": { "row_offset": 0, "columns": [1, 0], "frame_duration_ms": 50, "loop": true } },
    } });
    let hero = &mut art["sprites"]["hero"];
    hero["animation_profile"] = "walker".into();
    hero["views"] = json!({ "back": { "row": 1, "column": 0, "rows": 1, "columns": 2 } });
    hero["orientations"] = json!({ "fallen": { "row": 0, "column": 1 } });
    hero["animations"] =
        json!({ "walk": { "frames": [{ "cell": { "index": 1 }, "duration_ms": 9 }], "loop": false } });
    let prepared = prepare(tree().with("art.json", bytes(&art)));

    let sheet = prepared.sheet("game:hero").unwrap();
    let layout = sheet.layout().unwrap();
    assert_eq!(sheet.frame(CellIndex(3)).unwrap().pivot, Pivot::new(0.5, 1.0));
    assert_eq!(layout.view("back").unwrap().cell(0, 1), Some(CellIndex(3)));
    assert_eq!(layout.orientation("fallen"), Some(CellIndex(1)));
    let north = sheet.clip_facing("walk", "north").unwrap().timeline();
    assert_eq!(
        [0, 50, 100].map(|time| north.frame_at(Duration::from_millis(time))),
        [3, 2, 3].map(FrameIndex)
    );
    assert_eq!(sheet.clip("walk").unwrap().timeline().duration(), Duration::from_millis(9));
    assert_eq!(prepared.tileset("game:ground").unwrap().pivot(), Pivot::new(0.0, 0.0));
}

#[test]
fn a_full_load_takes_every_png_and_a_focused_one_only_what_is_named() {
    assert_eq!(images(&prepare(tree())), ["textures/ground.png", "textures/hero.png", "ui/Logo.PNG"]);

    let loader = unpacked(tree().with("stray.png", b"not a picture"));
    let report = loader.prepare().unwrap_err();
    assert_eq!(
        (codes(&report), report.iter().next().unwrap().file()),
        (vec!["not-an-image"], Some("graphics/stray.png"))
    );
    for index in
        ["graphics-manifests.json", "./ui/../graphics-manifests.json", "/graphics/graphics-manifests.json"]
    {
        let focused = loader.clone().focus([index]).prepare().unwrap();
        assert_eq!(images(&focused), ["textures/ground.png", "textures/hero.png"]);
        assert_eq!(focused.definitions().materials().count(), 0);
    }
    assert!(loader.clone().focus([""; 0]).prepare().is_err());
    assert!(loader.focus(["/elsewhere/graphics-manifests.json"]).prepare().is_err());
}

#[test]
fn mistakes_in_documents_and_in_images_come_in_one_report() {
    let mut art = art();
    art["namespace"] = "Game".into();
    let broken = tree().with("art.json", bytes(&art)).with("textures/hero.png", png(2, 1));
    let loader = Loader::new(broken.with("textures/ground.png", png(2, 1)[..40].to_vec()));
    let report = loader.prepare().unwrap_err();
    assert_eq!(report.error_count(), 3, "{report}");
    assert_eq!(loader.validate().error_count(), 3);
    assert!(
        report.iter().all(|problem| problem.file() == Some("graphics/art.json") && problem.line().is_some())
    );
}

#[test]
fn only_validating_opens_json_that_no_index_lists() {
    let loader = Loader::new(tree().with("spare.json", bytes(&art())).with("notes.json", b"{ broken"));
    assert!(loader.prepare().unwrap().warnings().is_empty());
    assert_eq!(codes(&loader.validate()), ["unlisted-definition"]);
}

#[test]
fn color_is_spread_except_in_an_image_that_a_material_reads() {
    let beside_red = |tree| {
        let prepared = prepare(tree);
        prepared.images().find(|(path, _)| *path == "textures/hero.png").unwrap().1.get(PixelPoint::new(1, 0))
    };
    assert_eq!(beside_red(tree()), Some(Color::rgba(255, 0, 0, 0)));
    assert_eq!(beside_red(glowing_tree()), Some(Color::CLEAR));
}

#[test]
fn half_a_billion_cells_are_refused_by_name() {
    let mut art = art();
    art["sprites"]["hero"] = entry("textures/hero.png", 20_000, 25_000);
    let loader = Loader::new(tree().with("art.json", bytes(&art)));
    assert!(loader.prepare().unwrap_err().to_string().contains("`grid_cells` limit"));

    // With the limits lifted, the image refuses it before any frame is made.
    let mut limits = Limits::default();
    (limits.grid_cells, limits.total_cells) = (u64::MAX, u64::MAX);
    assert_eq!(codes(&loader.limits(limits).prepare().unwrap_err()), ["grid-outside-image"]);
}

#[test]
fn the_pixels_of_a_load_are_limited_together() {
    let with_limit = |total| {
        let mut limits = Limits::default();
        limits.total_pixels = total;
        unpacked(tree()).limits(limits).prepare()
    };
    assert!(with_limit(9).is_ok());
    assert!(with_limit(8).unwrap_err().to_string().contains("`total_pixels` limit of 8"));
}

/// Lets no PNG be read until three are being read at once.
struct Gate(Memory, Barrier);

impl Source for Gate {
    fn list(&self, limits: &Limits, report: &mut Report) -> Vec<String> {
        self.0.list(limits, report)
    }

    fn read(&self, path: &str, limits: &Limits) -> Result<Cow<'_, [u8]>, ReadError> {
        if path.to_lowercase().contains(".png") {
            self.1.wait();
        }
        self.0.read(path, limits)
    }

    fn root(&self) -> &[String] {
        self.0.root()
    }
}

#[test]
fn images_decode_side_by_side_and_report_progress_in_order() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let loader = unpacked(Gate(tree(), Barrier::new(3)))
        .hit_threshold(None)
        .threads(NonZeroUsize::new(3).unwrap())
        .on_progress(move |progress| log.lock().unwrap().push((progress.done, progress.total)));
    let prepared = std::thread::spawn(move || loader.prepare()).join().unwrap().unwrap();
    assert!(prepared.images().eq(prepare(tree()).images()));
    assert_eq!(*seen.lock().unwrap(), [(1, 3), (2, 3), (3, 3)]);
}

#[test]
fn the_corpus_tree_loads_whole() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let loader = Loader::new(Directory::new(corpus.join("manifest-2.0/graphics")));
    assert!(!loader.validate().has_errors());
    let prepared = loader.prepare().unwrap();
    let overworld = prepared.tileset("punyworld:overworld").unwrap();
    assert_eq!((overworld.animations().len(), overworld.rules().len()), (23, 2));
    assert_eq!(prepared.definitions().materials().count(), 2);
    assert_eq!(prepared.sheet("miniworld:champion_borg").unwrap().frames().len(), 48);
}
