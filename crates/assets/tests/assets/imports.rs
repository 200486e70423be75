//! Sprites from `sprigg-imports.json`, and from loose files.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use sprigg_assets::{AssetError, Assets, Loader};
use sprigg_grid::{Pivot, PixelPoint, PixelSize};
use sprigg_import::{FormatId, SheetOptions, codes};
use sprigg_pixels::Color;
use sprigg_render::backend::Recorder;
use sprigg_source::{Limits, Memory};

use crate::tree::{bytes, png, prepare, tree, unpacked};

/// [`tree`], with two numbered images and these imports.
fn importing(sprites: &Value) -> Memory {
    let imports = json!({ "version": 1, "namespace": "new", "sprites": sprites });
    tree()
        .with("sprigg-imports.json", bytes(&imports))
        .with("run1.png", png(2, 1))
        .with("run2.png", png(3, 1))
}

#[test]
fn options_reach_the_sheet() {
    let prepared = prepare(importing(&json!({ "cut": {
        "path": "textures/hero.png", "grid": { "frame": { "width": 1, "height": 1 }, "count": 3 },
        "pivot": { "x": 0, "y": 1 }, "frame_duration_ms": 40,
        "tags": { "nod": { "from": 0, "to": 2, "order": "pingpong_reverse" } },
    } })));
    let sheet = prepared.sheet("new:cut").unwrap();
    assert_eq!((sheet.frames().len(), sheet.frames()[2].pivot), (3, Pivot::new(0.0, 1.0)));
    let mut nod = sheet.clip("nod").unwrap().cursor();
    let frames = [(); 5].map(|()| (nod.frame().0, nod.advance(Duration::from_millis(40))).0);
    assert_eq!(frames, [2, 1, 0, 1, 2]);
}

#[test]
fn a_page_that_is_a_file_is_shared_and_counted_once() {
    let source = importing(&json!({
        "a": "textures/hero.png", "b": "textures/hero.png", "run": { "path": "run1.png", "sequence": true },
    }));
    let prepared = prepare(source.clone());
    let page = |id| prepared.pages(prepared.asset(id).unwrap()).next().unwrap();
    assert!(std::ptr::eq(page("new:a"), page("new:b")) && std::ptr::eq(page("new:a"), page("game:hero")));
    let run = prepared.asset("new:run").unwrap();
    assert_eq!(
        (run.format, run.files.join(" ")),
        (Some(FormatId("image-sequence")), "run1.png run2.png".into())
    );

    let assets = Assets::new();
    assets.upload(&prepared, &mut Recorder::new()).unwrap();
    assert_eq!(assets.sprite("new:run").unwrap().sheet().pages(), [PixelSize::new(5, 1)]);

    // The five images have 14 pixels, and the sequence's page has 5.
    let fits = |pixels| {
        let mut limits = Limits::default();
        limits.total_pixels = pixels;
        unpacked(source.clone()).limits(limits).validate().is_empty()
    };
    assert!(fits(19) && !fits(18));
}

#[test]
fn color_is_spread_unless_a_material_reads_the_page() {
    let prepared = prepare(importing(&json!({
        "file": "ui/Logo.PNG",
        "own": { "path": "run1.png", "sequence": true },
        "exact_file": { "path": "textures/hero.png", "shader": "fx:glow" },
        "exact_own": { "path": "run1.png", "sequence": true, "shader": "fx:glow" },
    })));
    let red = |id| {
        let page = prepared.pages(prepared.asset(id).unwrap()).next().unwrap();
        <[u8; 4]>::from(page.get(PixelPoint::new(1, 0)).unwrap_or(Color::CLEAR))[0]
    };
    assert_eq!(["new:file", "new:own", "new:exact_file", "new:exact_own"].map(red), [255, 255, 0, 0]);
}

#[test]
fn progress_ends_at_its_total_in_a_focused_load() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let loader = unpacked(importing(&json!({ "a": "run1.png", "b": "run2.png" })))
        .hit_threshold(None)
        .focus(["sprigg-imports.json"])
        .on_progress(move |progress| log.lock().unwrap().push((progress.done, progress.total)));
    assert_eq!(loader.prepare().unwrap().images().len(), 2);
    assert_eq!(*seen.lock().unwrap(), [(1, 2), (2, 2)]);
}

#[test]
fn a_problem_keeps_its_place_and_points_to_the_entry() {
    let twice = json!({ "path": "run1.png", "platform": "c46" });
    let source = importing(&json!({ "a": "cut.png", "b": twice })).with("cut.png", png(2, 2)[..40].to_vec());
    let report = Loader::new(source).prepare().unwrap_err();
    assert_eq!(report.codes(), [codes::BROKEN_IMAGE, sprigg_manifest::codes::INVALID_VALUE], "{report}");
    let problems: Vec<_> = report.iter().collect();
    assert_eq!(
        (problems[0].file(), problems[0].notes()[0].file()),
        (Some("graphics/cut.png"), "graphics/sprigg-imports.json")
    );
    assert_eq!(problems[1].path(), Some("$.sprites.b.platform"));
}

#[test]
#[cfg(feature = "pixel-record")]
fn a_record_takes_its_colors_from_the_options() {
    let record = |pixel: u32| {
        bytes(&json!({ "w": 1, "h": 1, "frames": [{ "layers": [{ "pixels": [pixel], "visible": true }] }] }))
    };
    let pack = json!({
        "version": "1.0", "name": "LCD", "colors": ["#010203"], "modes": [{ "name": "Mono", "size": [1, 1], "slots": [0] }],
    });
    let source = importing(&json!({
        "slot": { "path": "slot.json", "platform": { "path": "lcd.json" }, "platform_mode": "Mono" },
        "packed": { "path": "packed.json", "byte_order": "abgr" },
    }));
    let prepared = prepare(
        source
            .with("slot.json", record(0))
            .with("packed.json", record(0xff03_0201))
            .with("lcd.json", bytes(&pack)),
    );
    for id in ["new:slot", "new:packed"] {
        let page = prepared.pages(prepared.asset(id).unwrap()).next().unwrap();
        assert_eq!(page.get(PixelPoint::new(0, 0)), Some(Color::rgb(1, 2, 3)), "{id}");
    }
    assert_eq!(prepared.asset("new:slot").unwrap().files, ["slot.json", "lcd.json"]);
}

#[test]
fn a_loose_file_needs_no_tree() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("dot.png");
    let (assets, mut backend, options) = (Assets::new(), Recorder::new(), SheetOptions::default());
    assert!(matches!(assets.import(&file, &options, &mut backend), Err(AssetError::Invalid(_))));
    std::fs::write(&file, png(3, 2)).unwrap();
    assert_eq!(assets.import(&file, &options, &mut backend).unwrap().sheet().pages(), [PixelSize::new(3, 2)]);
    assert!(matches!(assets.import(&file, &options, &mut Recorder::new()), Err(AssetError::OtherBackend)));

    if cfg!(feature = "atlas-json") {
        let frame = json!({ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } });
        let export = json!({ "frames": { "a": frame }, "meta": { "image": "../dot.png" } });
        std::fs::create_dir(folder.path().join("data")).unwrap();
        let file = folder.path().join("data/a.json");
        std::fs::write(&file, bytes(&export)).unwrap();
        assert_eq!(
            assets.import(&file, &options, &mut backend).unwrap().sheet().pages(),
            [PixelSize::new(3, 2)]
        );
    }
}
