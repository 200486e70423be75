mod annotations;
mod faults;
mod writers;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use sprigg::assets::{Assets, Loader, Packing, Prepared};
use sprigg::import::{SheetOptions, read_sheet};
use sprigg::pixels::Color;
use sprigg::render::backend::Recorder;
use sprigg::source::{Directory, Limits};

use crate::{run, sprigg};

struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the files of one of the folders in `fixtures/faults`.
    fn copy_of(fixture: &str) -> Self {
        let project = Self::new();
        for (path, bytes) in crate::contents(&crate::fault(fixture)) {
            project.write(path.to_str().unwrap(), bytes);
        }
        project
    }

    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> (String, String) {
        run(&mut sprigg(self.0.path(), arguments), status)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let file = self.0.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }

    fn png(&self, path: &str, width: u32) {
        self.write(path, sprigg_testing::png(width, 2, |_, _| Color::rgb(9, 9, 9)));
    }

    fn export(&self, path: &str, meta: &Value) {
        let frames = json!({ path: { "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } } });
        self.write(path, json!({ "frames": frames, "meta": meta }).to_string());
    }

    /// Gives the ids, once the tree has passed.
    #[track_caller]
    fn import(&self, arguments: &str) -> String {
        let (ids, _) = run(&mut sprigg(self.0.path(), &format!("import {arguments}")), 0);
        assert_eq!(run(&mut sprigg(self.0.path(), "validate"), 0).0, "graphics: no problems\n");
        ids.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, words: &str) {
        let before = self.contents();
        let (out, err) = run(&mut sprigg(self.0.path(), &format!("import {arguments}")), 1);
        assert!(out.is_empty() && err.contains(words), "{err}");
        assert_eq!(self.contents(), before);
    }

    fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        let files = Loader::new(Directory::new(self.0.path())).files().unwrap();
        files.iter().map(|file| (file.path().into(), file.read().unwrap().into())).collect()
    }

    fn tree(&self) -> Vec<String> {
        self.contents().keys().filter_map(|path| Some(path.strip_prefix("graphics/")?.into())).collect()
    }

    fn sprites(&self) -> Value {
        serde_json::from_slice::<Value>(&self.contents()["graphics/sprigg-imports.json"]).unwrap()["sprites"]
            .take()
    }

    /// Unpacked, so that pages and pictures are those of the files.
    fn prepare(&self) -> Prepared {
        Loader::new(Directory::new(self.0.path().join("graphics"))).packing(Packing::off()).prepare().unwrap()
    }
}

#[test]
fn it_makes_a_tree_and_adds_to_it() {
    let project = Project::new();
    project.png("a/BigCoin.png", 6);
    project.png("b/BigCoin.png", 4);
    assert_eq!(
        project.import("a/BigCoin.png b/BigCoin.png --namespace game"),
        "game:big_coin game:big_coin_2"
    );
    let flags = "--name coin --grid 2x2 --pivot bottom-center --tag spin=0-2,pingpong,3 --frame-duration 80";
    assert_eq!(project.import(&format!("a/BigCoin.png --namespace ui {flags}")), "ui:coin");
    let expected = json!({
        "big_coin": "game/big_coin.png",
        "big_coin_2": "game/big_coin_2.png",
        "ui:coin": {
            "path": "ui/coin.png", "pivot": { "x": 0.5, "y": 1 }, "frame_duration_ms": 80,
            "grid": { "frame": { "width": 2, "height": 2 } },
            "tags": { "spin": { "from": 0, "to": 2, "order": "pingpong", "repeat": 3 } },
        },
    });
    assert_eq!(project.sprites(), expected);
}

#[test]
fn another_folder_gets_a_graphics_folder() {
    let project = Project::new();
    project.png("a.png", 1);
    let (_, err) = run(&mut sprigg(project.0.path(), "import a.png --into out --namespace n"), 0);
    assert!(err.contains("graphics") && project.contents().contains_key("out/graphics/n/a.png"), "{err}");
    run(&mut sprigg(project.0.path(), "validate out"), 0);
    project.import("a.png --into graphics/ui --namespace n");
    assert_eq!(project.tree(), ["ui/n/a.png", "ui/sprigg-imports.json"]);
    run(&mut sprigg(project.0.path(), "validate --index ui"), 0);
}

#[test]
fn an_export_brings_its_files_and_their_names_lead_nowhere_else() {
    let project = Project::new();
    project.export("art/data/hero.json", &json!({ "image": "../../img/x.png" }));
    project.png("img/x.png", 2);
    project.export("art/ui-0.json", &json!({ "image": "ui-0.png", "related_multi_packs": ["ui-1.json"] }));
    project.export(
        "art/ui-1.json",
        &json!({ "image": "C:\\work\\ui-1.png", "related_multi_packs": ["ui-0.json"] }),
    );
    project.png("art/ui-0.png", 1);
    project.png("art/ui-1.png", 1);
    assert_eq!(
        project.import("art/ui-0.png art/data/hero.json art/ui-0.json art/ui-1.json --namespace n"),
        "n:hero n:ui"
    );
    assert_eq!(
        project.tree().join(" "),
        "n/hero/art/data/hero.json n/hero/img/x.png n/ui/ui-0.json n/ui/ui-0.png n/ui/ui-1.json n/ui/ui-1.png sprigg-imports.json"
    );
    assert_eq!(project.prepare().sheet("n:ui").unwrap().pages().len(), 2);
}

#[test]
fn numbered_images_are_one_sequence_of_those_given() {
    let project = Project::new();
    for number in [1, 2, 10] {
        project.png(&format!("run_{number}.png"), number);
    }
    assert_eq!(project.import("run_10.png run_1.png --namespace two --tag go=0-1"), "two:run");
    assert_eq!(project.import("run_2.png --sequence --namespace all"), "all:run");
    assert_eq!(project.import("run_1.png run_2.png --separate --namespace n"), "n:run_1 n:run_2");
    let prepared = project.prepare();
    assert_eq!(["two:run", "all:run"].map(|id| prepared.sheet(id).unwrap().frames().len()), [2, 3]);
    assert_eq!(project.import("run_2.png run_1.png --sequence --namespace all --force"), "all:run");
    assert_eq!(project.prepare().sheet("all:run").unwrap().frames().len(), 2);
    assert!(!project.tree().contains(&"all/run/run_10.png".into()));
}

#[test]
fn a_record_keeps_its_options() {
    let project = Project::new();
    project.write(
        "dot.json",
        r#"{ "w": 1, "h": 1, "frames": [{ "layers": [{ "pixels": [1], "visible": true }] }] }"#,
    );
    project.import("dot.json --namespace n --encoding indexed --platform PICO8");
    let expected = json!({ "path": "n/dot.json", "encoding": "indexed", "platform": "pico-8" });
    assert_eq!(project.sprites()["dot"], expected);
    project.import("dot.json --namespace n --name free --byte-order abgr");
    assert_eq!(project.sprites()["free"], json!({ "path": "n/free.json", "byte_order": "abgr" }));
}

#[test]
fn a_platform_pack_comes_with_its_record() {
    let project = Project::new();
    project.write(
        "dot.json",
        r#"{ "w": 1, "h": 1, "frames": [{ "layers": [{ "pixels": [1], "visible": true }] }] }"#,
    );
    let pack = json!({"version": "1.0", "name": "LCD", "colors": ["#c7f0d8", "#43523d"],
        "modes": [{"name": "Mono", "size": [1, 1], "slots": [null, 1]}]});
    project.write("lcd.json", pack.to_string());
    project.png("coin.png", 2);
    project.refuses("dot.json --namespace n --platform-pack lost.json", "lost.json");
    project.import("dot.json coin.png --namespace n --encoding indexed --platform-pack lcd.json");
    assert_eq!(project.sprites()["dot"]["platform"], json!({"path": "n/dot.platform.json"}));
    assert_eq!(project.sprites()["coin"].get("platform"), None);
    run(&mut sprigg(project.0.path(), "inspect graphics"), 0);
    run(&mut sprigg(project.0.path(), "frames graphics --asset n:dot --out out"), 0);
    assert_eq!(crate::picture(&project.0.path().join("out/0000.png")).bytes(), [0x43, 0x52, 0x3d, 255]);
}

#[test]
fn a_file_in_the_tree_is_only_listed() {
    let project = Project::new();
    project.png("graphics/art/a.png", 1);
    project.import("graphics/art/a.png --namespace n");
    assert_eq!(project.tree(), ["art/a.png", "sprigg-imports.json"]);
}

#[test]
fn nothing_is_replaced_unasked() {
    let project = Project::new();
    project.png("a.png", 2);
    project.import("a.png --namespace n --grid 1x1");
    let (before, entry) = (project.contents(), project.sprites());
    project.import("a.png --namespace n --grid 1x1");
    assert_eq!(project.contents(), before);
    project.refuses("a.png --namespace n --grid 2x2", "other options");
    project.png("a.png", 3);
    project.refuses("a.png --namespace n", "--force");
    assert_eq!(project.import("a.png --namespace n --keep-both"), "n:a_2");
    project.png("a.png", 4);
    project.import("a.png --namespace n --force");
    assert_eq!(
        (&project.sprites()["a"], project.prepare().sheet("n:a").unwrap().frames().len()),
        (&entry["a"], 8)
    );
}

#[test]
fn a_refusal_writes_nothing() {
    let project = Project::new();
    project.png("a.png", 1);
    project.png("b.png", 1);
    project.export("lost.json", &json!({ "image": "nowhere.png" }));
    project.refuses("a.png lost.json --namespace n", "nowhere.png");
    project.refuses("a.png missing.ase --namespace n", "missing.ase");
    assert!(project.run("import a.png b.png --namespace n --name one", 2).1.contains("`--name`"));
    assert!(!project.0.path().join("graphics").exists());
    project.import("a.png --namespace n --into graphics/other");
    project.refuses("a.png --namespace n", "duplicate-id");

    project.write("graphics/m", "a file");
    project.refuses("b.png --namespace m", "`graphics/m` is in the way");

    project.write("graphics/sprigg-imports.json", r#"{ "version": 1, "sprites": { "n:c": 3 } }"#);
    project.refuses("b.png --namespace n", "wrong-type");
}

#[test]
fn every_sheet_of_the_corpus_imports_and_loads_unchanged() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let mut count = 0;
    for folder in ["aseprite", "aseprite-json", "texturepacker"] {
        let source = Directory::new(corpus.join(folder));
        for file in Loader::new(source.clone()).files().unwrap() {
            let path = Path::new(file.path());
            if !path.extension().is_some_and(|end| end == "json" || end == "ase" || end == "aseprite") {
                continue;
            }
            let project = Project::new();
            let mut command = sprigg(project.0.path(), "import --namespace n");
            command.arg(source.path_of(file.path()));
            if path.ends_with("fauna.json") {
                // It has no image.
                run(&mut command, 1);
                continue;
            }
            let (id, _) = run(&mut command, 0);
            run(&mut sprigg(project.0.path(), "validate"), 0);
            let assets = Assets::load(project.0.path().join("graphics"), &mut Recorder::new()).unwrap();
            let original =
                read_sheet(&source, file.path(), &SheetOptions::default(), &Limits::default()).unwrap();
            let sprite = assets.sprite(id.trim()).unwrap();
            assert_eq!(sprite.sheet().frames(), original.sheet.frames(), "{file}");
            assert_eq!(
                project.prepare().sheet(id.trim()).unwrap().pictures(),
                original.sheet.pictures(),
                "{file}"
            );
            count += 1;
        }
    }
    assert!(count > 0);
    println!("{count} sheets");
}
