//! What the author of a tree is shown for the rules that span files, and for what is only suspect.
#![cfg(test)]

use std::fmt::Write;
use std::fs;

use sprigg_diagnostic::{Code, Report};
use sprigg_grid::PixelSize;
use sprigg_manifest::{Batch, codes as c};
use sprigg_source::codes::{FILE_NOT_FOUND, LIMIT_EXCEEDED};
use sprigg_source::{Directory, Limits, Memory, Source};

use crate::support::{FULL, HERO_PNG, INDEX, MAIN, SHADERS, edit, edited, index_of, load, snapshot, tree};

fn validate(source: &dyn Source) -> Report {
    let limits = Limits::default();
    let (batch, mut report) = Batch::read(source, &limits);
    report.extend(batch.check_images(|path| {
        Ok(if path == HERO_PNG { PixelSize::new(74, 82) } else { PixelSize::new(40, 16) })
    }));
    report.extend(batch.check_unlisted(source, &limits));
    report
}

fn sprites(edits: &[&str]) -> Report {
    validate(&tree(edited(edits)))
}

fn shaders(edits: &[&str]) -> Report {
    with("shaders/fx.json", edit(SHADERS, edits))
}

fn with(path: &str, content: impl Into<Vec<u8>>) -> Report {
    validate(&tree(FULL).with(path, content.into()))
}

fn show(name: &str, cases: &[(&str, Code, Report)]) {
    let mut shown = String::new();
    for (title, code, report) in cases {
        assert_eq!(report.codes(), [*code], "{title}\n{report}");
        writeln!(shown, "# {title}\n{report}\n").unwrap();
    }
    snapshot(name, &shown);
}

#[test]
fn files_and_images() {
    let listing = |path| with(INDEX, index_of(&["a.json", path]));
    let second = |text: String| {
        validate(&tree(FULL).with(INDEX, index_of(&["a.json", "b.json"])).with("b.json", text.into_bytes()))
    };
    let too_wide = |path: &str| {
        let size = if path == HERO_PNG { PixelSize::new(40_000, 82) } else { PixelSize::new(40, 16) };
        Limits::default().check_image(size.width, size.height)?;
        Ok(size)
    };
    let focused = Batch::read_focused(&tree(FULL), &["a.json"], &Limits::default()).1;
    show(
        "files",
        &[
            ("a missing definition", FILE_NOT_FOUND, listing("fx.json")),
            ("a wrongly cased definition", c::WRONG_CASE, listing("Shaders/FX.json")),
            ("a definition with no class", c::MISSING_KEY, second("{ \"version\": \"2.0\" }".into())),
            (
                "a definition of an unknown class",
                c::INVALID_VALUE,
                second("{ \"asset_class\": \"font\" }".into()),
            ),
            (
                "a repeated key",
                c::REPEATED_KEY,
                with("a.json", FULL.replace("\"rows\": 3,", "\"rows\": 1, \"rows\": 3,")),
            ),
            (
                "no graphics folder",
                c::OUTSIDE_GRAPHICS,
                validate(&Memory::rooted_at("art").with(INDEX, index_of(&[]))),
            ),
            ("a definition above the root", c::OUTSIDE_ROOT, above_the_root()),
            ("a focused load of a definition", c::NOT_AN_INDEX, focused),
            ("one id in two maps", c::DUPLICATE_ID, sprites(&["GROUND>hero"])),
            ("one id in two files", c::DUPLICATE_ID, second(edited(&["sprites", "animation_profiles"]))),
            ("a missing texture", FILE_NOT_FOUND, sprites(&["GROUND.texture=\"textures/gruond.png\""])),
            ("a wrongly cased texture", c::WRONG_CASE, sprites(&["GROUND.texture=\"Textures/ground.png\""])),
            ("a texture that is refused", LIMIT_EXCEEDED, load(&tree(FULL)).0.check_images(too_wide)),
            ("a grid beyond its image", c::GRID_OUTSIDE_IMAGE, sprites(&["GROUND.grid.spacing.x=1"])),
        ],
    );
}

/// Only a folder on disk has anything above its root. This one is shown as `graphics/ui`.
fn above_the_root() -> Report {
    struct Renamed(Directory, Vec<String>);
    impl Source for Renamed {
        fn list(&self, limits: &Limits, report: &mut Report) -> Vec<String> {
            self.0.list(limits, report)
        }
        fn read(
            &self,
            path: &str,
            limits: &Limits,
        ) -> Result<std::borrow::Cow<'_, [u8]>, sprigg_source::ReadError> {
            self.0.read(path, limits)
        }
        fn root(&self) -> &[String] {
            &self.1
        }
        fn find(&self, path: &str, limits: &Limits) -> Option<String> {
            self.0.find(path, limits)
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("graphics/ui");
    fs::create_dir_all(&root).unwrap();
    fs::write(root.join(INDEX), index_of(&["a.json"])).unwrap();
    fs::write(root.join("../a.json"), FULL).unwrap();
    validate(&Renamed(Directory::new(root).unconfined(), vec!["graphics".into(), "ui".into()]))
}

#[test]
fn programs_and_materials() {
    let twin = edit(MAIN, &["namespace=\"fx\"", "programs[0].name=\"ripple\"", "materials=[]"]);
    let twin = tree(FULL).with(INDEX, index_of(&["a.json", "b.json"])).with("b.json", twin.into_bytes());
    let mut sourceless = tree(FULL);
    sourceless.remove("shaders/flat.vert");
    let mut small = Limits::default();
    small.file_bytes = 9999;
    let huge = Batch::read(&tree(FULL).with("shaders/wavy.frag", vec![b' '; 10_000]), &small).1;
    show(
        "references",
        &[
            ("one id in two files", c::DUPLICATE_ID, validate(&twin)),
            ("a mistyped program", c::UNKNOWN_PROGRAM, shaders(&["RIPPLE.program=\"fx:wvay\""])),
            ("a program of another namespace", c::UNKNOWN_PROGRAM, shaders(&["PANEL.program=\"fx:flat\""])),
            ("a material for a program", c::UNKNOWN_PROGRAM, shaders(&["PANEL.program=\"main:images\""])),
            ("a program for a material", c::UNKNOWN_MATERIAL, sprites(&["shader=\"main:flat\""])),
            (
                "a material named twice but absent",
                c::UNKNOWN_MATERIAL,
                sprites(&["shader=\"ui:glow\"", "GROUND.shader=\"ui:glow\""]),
            ),
            (
                "a material of the wrong geometry",
                c::UNSUITABLE_MATERIAL,
                sprites(&["GROUND.shader=\"fx:panel\""]),
            ),
            ("a shared source that is missing", FILE_NOT_FOUND, validate(&sourceless)),
            (
                "a wrongly cased source",
                c::WRONG_CASE,
                shaders(&["programs[0].stages.vertex=\"shaders/Flat.vert\""]),
            ),
            ("a source that cannot be read", LIMIT_EXCEEDED, huge),
            (
                "a broken document is not blamed on its users",
                c::JSON_SYNTAX,
                with("shaders/fx.json", SHADERS.trim_end().trim_end_matches('}')),
            ),
        ],
    );
}

#[test]
fn warnings() {
    let gated = [
        "FENCE.type=\"eight-neighbor\"",
        "FENCE.bit_order=[\"west\", \"north_west\", \"north\"]",
        "FENCE.cases.6={\"index\": 0}",
        "FENCE.cases.7={\"index\": 0}",
    ];
    let renamed = ["RIPPLE.parameters[2].key=\"tex\"", "RIPPLE.sampling"];
    show(
        "warnings",
        &[
            (
                "a misnamed index",
                c::NO_INDEX,
                validate(&Memory::new().with("graphics-manifest.json", index_of(&[]))),
            ),
            ("an unlisted definition", c::UNLISTED_DEFINITION, with("ui/b.json", MAIN)),
            (
                "a definition listed twice",
                c::REPEATED_LISTING,
                with(INDEX, index_of(&["a.json", "./a.json"])),
            ),
            ("an unused profile", c::UNUSED_PROFILE, sprites(&["HERO.animation_profile"])),
            ("an unused program", c::UNUSED_PROGRAM, shaders(&["RIPPLE.program=\"main:flat\""])),
            ("a sampler by another name", c::NO_IMAGE_SAMPLER, shaders(&renamed)),
            (
                "WGSL that is not there",
                c::UNREAD_WGSL,
                shaders(&[r#"RIPPLE.bindings.wgpu={"source":"a.wgsl"}"#]),
            ),
            ("an empty source", c::EMPTY_SOURCE, with("shaders/wavy.frag", "\n")),
            ("masks that gating rules out", c::UNREACHABLE_CASE, sprites(&gated)),
        ],
    );
}

#[test]
fn five_unrelated_mistakes_in_three_files_give_five_problems() {
    let sprites =
        FULL.replace("\"width\": 16,", "\"width\": 16.0,").replace("textures//ground", "textures/Ground");
    let shaders = SHADERS.replace("\"speed\": 2", "\"sped\": 2").replace("main:flat", "main:falt");
    let index = "{ \"version\": \"2.0\", \"manifests\": [\"a.json\",] }";
    let source = tree(sprites).with("shaders/fx.json", shaders.into_bytes()).with(INDEX, index.as_bytes());
    let mut report = validate(&source);
    report.sort();
    let expected =
        [c::NOT_AN_INTEGER, c::WRONG_CASE, c::TRAILING_COMMA, c::UNKNOWN_PARAMETER, c::UNKNOWN_PROGRAM];
    assert_eq!(report.codes(), expected, "{report}");
    snapshot("five_mistakes", &report.to_string());
}

#[test]
fn every_code_is_shown_in_a_snapshot() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/manifest/snapshots")).unwrap();
    let paths = folder
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "snap"));
    let shown: String = paths.map(|path| fs::read_to_string(path).unwrap()).collect();
    let missing: Vec<_> = c::ALL.iter().filter(|code| !shown.contains(&format!("{code:?}: "))).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
