//! What an imports file can say over a sprite's own file, and the grids that an import sees.

use std::num::NonZeroU32;

use sprigg::assets::{Loader, Model, Prepared};
use sprigg::grid::{Pivot, PixelPoint, PixelRect};
use sprigg::pixels::Color;
use sprigg::sheet::{CanvasRect, Clip, FrameIndex, PropertyValues, Sheet};
use sprigg::source::Directory;
use sprigg_testing::png;

use super::Project;

const ATLAS: &str = r#"{ "meta": { "image": "a.png" }, "frames": {
  "run10.png": { "frame": { "x": 0, "y": 0, "w": 8, "h": 8 } }, "coin.png": { "frame": { "x": 8, "y": 0, "w": 8, "h": 8 } },
  "run9.png": { "frame": { "x": 16, "y": 0, "w": 8, "h": 8 } }, "run8.png": { "frame": { "x": 24, "y": 0, "w": 8, "h": 8 } } } }"#;

/// With the sprite `t:it`. Each pixel's red is its column.
fn project(entry: &str) -> Project {
    let project = Project::new();
    project.write("graphics/a.png", png(32, 8, |x, _| Color::rgb(x as u8, 0, 0)));
    project.write("graphics/a.json", ATLAS);
    project.write(
        "graphics/sprigg-imports.json",
        format!(r#"{{ "version": 1, "sprites": {{ "t:it": {entry} }} }}"#),
    );
    project
}

fn sheet_of(prepared: &Prepared, id: &str) -> Sheet {
    let Model::Sheet(sheet) = &prepared.asset(id).unwrap().model else { panic!() };
    Sheet::clone(sheet)
}

/// As a pack has it, which must be as the tree does.
fn baked(project: &Project, id: &str) -> (Prepared, Sheet) {
    project.run("bake graphics --out a.sprigg", 0);
    let [tree, pack] =
        ["graphics", "a.sprigg"].map(|path| Prepared::open(project.0.path().join(path)).unwrap());
    let sheet = sheet_of(&pack, id);
    assert_eq!(sheet, sheet_of(&tree, id));
    (pack, sheet)
}

fn steps(clip: &Clip) -> Vec<(u32, u128)> {
    clip.timeline().steps().map(|step| (step.frame.0, step.duration.as_millis())).collect()
}

#[test]
fn clips_take_frames_by_number_name_and_pattern() {
    let project = project(
        r#"{ "path": "a.json", "frames": [{ "frame": "coin", "name": "gold", "duration_ms": 30 }], "clips": {
        "run": { "frame_duration_ms": 50, "repeat": 2 },
        "mix": { "frames": ["run*", { "frame": 0, "duration_ms": 7 }, "gold", { "from": 2, "to": 3 }] },
        "sway": { "frames": [3, 0, 2], "order": "pingpong", "frame_duration_ms": 20 } } }"#,
    );
    let (_, sheet) = baked(&project, "t:it");
    let [run, mix, sway] = ["run", "mix", "sway"].map(|name| sheet.clip(name).unwrap());
    assert_eq!((steps(run), run.plays()), (vec![(3, 50), (2, 50), (0, 50)], NonZeroU32::new(2)));
    assert_eq!(steps(mix), [(3, 100), (2, 100), (0, 100), (0, 7), (1, 30), (2, 100), (3, 100)]);
    assert_eq!((steps(sway), sway.plays()), (vec![(3, 20), (0, 20), (2, 20), (0, 20)], None));
}

#[test]
fn a_mirrored_facing_flips_pixels_pivots_boxes_and_motion_and_keeps_marks() {
    let project = project(
        r#"{ "path": "a.png", "regions": [{ "x": 0, "y": 0, "width": 8, "height": 8 }, { "x": 20, "y": 0, "width": 8, "height": 4 }],
        "frames": [{ "pivot_px": { "x": 2, "y": 4 } }, { "frame": 1, "marks": ["step"], "motion": { "x": 3, "y": 1 } }],
        "clips": { "go": { "facings": { "east": [1, 0], "west": { "mirror": "east" } } } },
        "slices": { "fist": [{ "x": 5, "y": 1, "width": 2, "height": 3 }, { "frame": 0, "hidden": true }] },
        "borders": { "left": 1, "top": 1, "right": 2, "bottom": 1 }, "properties": { "hp": 3, "speed": 1.5 } }"#,
    );
    let (pack, sheet) = baked(&project, "t:it");
    assert_eq!(steps(sheet.clip_facing("go", "west").unwrap()), [(2, 100), (3, 100)]);
    let seen = [1, 2].map(|at| &sheet.frames()[at]).map(|it| (it.pivot, it.motion.x, &*it.marks[0]));
    assert_eq!(seen, [(Pivot::new(0.25, 1.0), 3, "step"), (Pivot::new(0.75, 1.0), -3, "step")]);
    let keys = |name: &str| [0, 1, 2, 3].map(|at| sheet.slice(name).unwrap().key_at(FrameIndex(at)).copied());
    let fist = |x| Some(CanvasRect::new(x, 1, 2, 3));
    assert_eq!(keys("fist").map(|key| Some(key?.bounds)), [None, fist(5), fist(1), None]);
    let middles = [(1, 6), (1, 2), (2, 2), (2, 6)].map(|(x, height)| Some(CanvasRect::new(x, 1, 5, height)));
    assert_eq!(keys("borders").map(|key| key?.center), middles);
    assert_eq!(sheet.data().properties.value::<f32>("speed"), Ok(1.5));

    let picture = sheet.picture(FrameIndex(2)).unwrap();
    let image =
        picture.extract(pack.pages(pack.asset("t:it").unwrap()).nth(picture.page().0 as usize).unwrap());
    assert_eq!([0, 7].map(|x| image.get(PixelPoint::new(x, 0)).unwrap().r), [27, 20]);
}

#[test]
fn a_manifests_sprite_keeps_all_that_it_had() {
    let project = Project::new();
    for (path, bytes) in
        crate::contents(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../graphics"))
    {
        project.write(&format!("graphics/{}", path.display()), bytes);
    }
    let tree = Prepared::open(project.0.path().join("graphics")).unwrap();
    let (before, document) =
        (sheet_of(&tree, "island:gardener"), &tree.asset("island:gardener").unwrap().document);
    let entry = format!(
        r#"{{ "path": "{document}", "slices": {{ "feet": [{{ "x": 1, "y": 1, "width": 2, "height": 2 }}] }} }}"#
    );
    project.write(
        "graphics/more/sprigg-imports.json",
        format!(r#"{{ "version": 1, "sprites": {{ "island:gardener": {entry} }} }}"#),
    );
    let (_, after) = baked(&project, "island:gardener");
    assert_eq!(
        (after.clips(), after.frames(), after.layout().is_some()),
        (before.clips(), before.frames(), true)
    );
    assert!(after.slice("feet").is_some());
    assert!(project.run("inspect graphics --asset island:gardener", 0).0.contains("feet"));

    let walk = r#""clips": { "walk": { "facings": { "south": [0] }, "frame_duration_ms": 50 } }, "slices""#;
    let entry = entry.replace(r#""slices""#, walk);
    project.write(
        "graphics/more/sprigg-imports.json",
        format!(r#"{{ "version": 1, "sprites": {{ "island:gardener": {entry} }} }}"#),
    );
    let (_, after) = baked(&project, "island:gardener");
    let times: Vec<_> =
        after.clips().iter().filter(|it| it.name() == "walk").map(|it| steps(it)[0].1).collect();
    assert_eq!(times, [50; 4]);
}

#[test]
fn each_mistake_is_reported_at_its_line_in_one_pass() {
    let misspelt = r#"{ "path": "a.json",
        "frames": [{ "pivot": { "x": 1, "y": 1 } }],
        "clips": { "a": { "frames": [true],
          "order": "sideways" } },
        "slices": { "b": [{ "x": 0, "y": 0, "width": 0, "height": 1 }] },
        "borders": { "left": -1, "top": 0, "right": 0, "bottom": 0 },
        "properties": { "c": null },
        "regions": [7] }"#;
    let unmet = r#"{ "path": "a.json",
        "frames": [{ "frame": 9, "marks": ["m"] }],
        "clips": { "a": { "frames": ["rnu8"] },
          "b": { "facings": { "west": { "mirror": "east" } } },
          "rum": { "repeat": 1 } },
        "slices": { "b": [{ "frame": "z*", "x": 0, "y": 0, "width": 1, "height": 1 }] },
        "borders": { "left": 4, "top": 0, "right": 4, "bottom": 0 },
        "tags": { "t": { "from": 0, "to": 4 } } }"#;
    for entry in [misspelt, unmet] {
        let report = Loader::new(Directory::new(project(entry).0.path().join("graphics"))).validate();
        let mut lines: Vec<_> = report.iter().map(|it| it.line().unwrap()).collect();
        lines.sort_unstable();
        lines.dedup();
        assert_eq!(lines, [2, 3, 4, 5, 6, 7, 8], "{report}");
    }
}

#[test]
fn an_import_offers_the_grid_or_the_sprites_that_it_sees() {
    let project = Project::new();
    let ink = |is_inked: bool| if is_inked { Color::WHITE } else { Color::CLEAR };
    // The last of its six cells is empty.
    project.write(
        "even.png",
        png(36, 20, |x, y| ink((2..9 + y / 10).contains(&(x % 12)) && y % 10 > 1 && (x < 24 || y < 10))),
    );
    let parts = [PixelRect::new(1, 2, 9, 7), PixelRect::new(12, 0, 5, 12), PixelRect::new(3, 13, 13, 6)];
    project
        .write("odd.png", png(19, 23, |x, y| ink(parts.iter().any(|it| it.contains(PixelPoint::new(x, y))))));
    project.write("one.png", png(16, 16, |x, y| ink(x.abs_diff(8) + y.abs_diff(8) < 7)));

    let (_, said) = project.run("import even.png odd.png one.png --namespace t", 0);
    assert!(
        said.contains("`--grid 12x10 --count 5`")
            && said.contains("3 separate sprites")
            && !said.contains("one.png"),
        "{said}"
    );
    project.run("import even.png odd.png one.png --namespace t --force --detect", 0);
    let sizes = |id| {
        let (_, sheet) = baked(&project, id);
        (0..sheet.frames().len() as u32)
            .map(|at| sheet.picture(FrameIndex(at)).unwrap().logical_size().width)
            .collect::<Vec<_>>()
    };
    assert_eq!(["t:even", "t:odd", "t:one"].map(sizes), [vec![12; 5], vec![9, 5, 13], vec![16]]);
}

#[test]
fn each_note_lies_over_what_came_before() {
    let entry = r#"{ "path": "a.json", "slices": { "pivot": [{ "x": 0, "y": 0, "width": 4, "height": 4 }] },
        "frames": [{ "frame": "run9", "pivot_px": { "x": 8, "y": 0 } }, { "frame": "run9", "name": "leap", "marks": ["m"] }],
        "clips": { "run": { "facings": { "east": ["leap"] } } } }"#;
    let (_, sheet) = baked(&project(entry), "t:it");
    let [other, _, leap, _] = sheet.frames() else { panic!() };
    assert_eq!(
        (other.pivot, leap.pivot, leap.marks.len()),
        (Pivot::new(0.25, 0.25), Pivot::new(1.0, 0.0), 1)
    );
    assert_eq!(sheet.clips().iter().map(Clip::facing).collect::<Vec<_>>(), [Some("east")]);
    let (_, said) =
        project(&entry.replace(r#""name": "leap""#, r#""name": "coin.png""#)).run("validate graphics", 1);
    assert!(said.contains("more than one frame"), "{said}");
}

#[test]
fn a_forced_import_keeps_what_no_flag_could_say_again() {
    let project = project(
        r#"{ "path": "a.png", "grid": { "frame": { "width": 8, "height": 8 } }, "clips": { "go": { "frames": [1] } } }"#,
    );
    project.write("it.png", png(32, 8, |x, _| if x % 8 < 5 { Color::WHITE } else { Color::CLEAR }));
    assert!(!project.run("import it.png --namespace t --force", 0).1.contains("--detect"));
    project.run("import it.png --namespace t --force --grid 16x8", 0);
    let (_, sheet) = baked(&project, "t:it");
    assert_eq!((sheet.frames().len(), steps(sheet.clip("go").unwrap())), (2, vec![(1, 100)]));
}
