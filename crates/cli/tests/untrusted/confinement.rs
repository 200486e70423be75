//! With `--confined`, no path or link in any format reads outside the root.

use std::time::Duration;

use sprigg::assets::{Assets, WatchOptions, Watcher};
use sprigg::soft::SoftBackend;
use sprigg::source::codes::ESCAPES_ROOT;

use crate::formats::{EXPORTS, FOFRM, MANIFEST, PACKER_JSON, frm, imports, png, put_named};
use crate::{Folder, Verdicts};

const ESCAPES: &str = "error[escapes-root]";

impl Verdicts {
    /// The tree is sound, and only its confinement refuses it.
    fn expect_refusal(&mut self, case: &str, folder: &Folder, words: &str) {
        self.expect(&format!("{case}, free"), &folder.run("validate"), 0, "");
        self.expect(case, &folder.run("validate --confined"), 1, words);
        let run = folder.run("bake --confined --out a.sprigg");
        self.expect(&format!("{case}, baked"), &run, 1, words);
        assert!(run.status == Some(0) || !folder.place("a.sprigg").exists());
    }
}

#[test]
fn no_export_climbs_out() {
    let mut verdicts = Verdicts::default();
    for format in EXPORTS {
        for up in ["../secret/", "..\\secret\\", "art/../../secret/"] {
            let folder = format.tree(&format!("{up}{}", format.named));
            let before = folder.run("validate --confined");
            put_named(&folder, "secret");
            verdicts.expect_refusal(&format!("{} by {up}", format.file), &folder, ESCAPES);
            assert_eq!(before.said, folder.run("validate --confined").said, "it shows what exists outside");
        }
    }
    verdicts.finish();
}

#[test]
fn no_link_leads_out() {
    let mut verdicts = Verdicts::default();
    for format in EXPORTS.into_iter().chain([MANIFEST]) {
        let name = format.named;
        let folder = format.tree(&format!("door/{name}"));
        put_named(folder.link("graphics/door", "../secret"), "secret");
        verdicts.expect_refusal(&format!("{} by a linked folder", format.file), &folder, ESCAPES);

        let folder = format.tree(name);
        put_named(&folder, "secret");
        put_named(&folder, "graphics");
        std::fs::remove_file(folder.place(&format!("graphics/{name}"))).unwrap();
        folder.link(&format!("graphics/{name}"), "step");
        folder.link("graphics/step", folder.place(&format!("secret/{name}")));
        verdicts.expect_refusal(&format!("{} by a chain of links", format.file), &folder, ESCAPES);
    }
    verdicts.finish();
}

#[test]
fn no_absolute_path_is_followed() {
    let (secret, mut verdicts) = (Folder::new(), Verdicts::default());
    put_named(&secret, ".");
    for format in EXPORTS.into_iter().chain([MANIFEST]) {
        let run = format.tree(secret.place(format.named).to_str().unwrap()).run("validate --confined");
        let words = if format.section == "manifests" { "invalid-path" } else { "file-not-found" };
        verdicts.expect(format.file, &run, 1, words);
    }
    verdicts.finish();
}

#[test]
fn paths_and_links_that_stay_inside_work() {
    let mut verdicts = Verdicts::default();
    for format in EXPORTS {
        for start in ["art", "door", "../graphics/art"] {
            let folder = format.tree(&format!("{start}/{}", format.named));
            put_named(folder.link("graphics/door", "../graphics/art"), "graphics/art");
            let run = folder.run("validate --confined");
            verdicts.expect(&format!("{} by {start}", format.file), &run, 0, "no problems");
        }
    }
    // A stale path still finds the file of that name beside the export.
    let folder = PACKER_JSON.tree("../old/p.png");
    verdicts.expect("a stale path", &folder.put("graphics/p.png", png()).run("validate --confined"), 0, "");
    verdicts.finish();
}

#[test]
fn no_list_or_shader_leads_out() {
    const SHADERS: &str = r#"{"asset_class": "shader", "version": "2.0", "namespace": "t", "materials": [],
        "programs": [{"name": "a", "stages": {"vertex": "a.vert", "fragment": "a.frag"}}]}"#;
    let mut verdicts = Verdicts::default();
    let (index, listing) = MANIFEST.list("a.json");
    let files = [
        (index, listing.into_bytes()),
        ("a.json", SHADERS.into()),
        ("a.vert", "void main() {}".into()),
        ("a.frag", "void main() {}".into()),
        (
            "sprigg-imports.json",
            imports("sprites", r#"{"path": "s1.png", "sequence": true}"#).replace("t:a", "t:b").into(),
        ),
        ("s1.png", png()),
        ("s2.png", png()),
        ("loose.png", png()),
    ];
    for (linked, _) in &files {
        let folder = Folder::new();
        for (name, bytes) in &files {
            folder.put(&format!("{}/{name}", if name == linked { "secret" } else { "graphics" }), bytes);
        }
        verdicts.expect_refusal(
            linked,
            folder.link(&format!("graphics/{linked}"), format!("../secret/{linked}")),
            ESCAPES,
        );
    }
    for (list, text) in [MANIFEST.list("../a.json"), FOFRM.list("../p.png")] {
        let folder = Folder::new();
        folder.put(&format!("graphics/{list}"), text).put("a.json", SHADERS).put("p.png", png());
        verdicts.expect(list, &folder.run("validate --confined"), 1, "invalid-path");
    }
    // Paths start from `graphics`, so with the root beneath that they need no `..` to leave it.
    let folder = Folder::new();
    folder
        .put("graphics/mod/sprigg-imports.json", imports("sprites", "\"p.png\""))
        .put("graphics/p.png", png());
    verdicts.expect("above a deeper root, free", &folder.run("validate graphics/mod"), 0, "");
    verdicts.expect("above a deeper root", &folder.run("validate graphics/mod --confined"), 1, ESCAPES);
    verdicts.finish();
}

#[test]
fn the_search_for_a_palette_stops_at_the_root() {
    let (folder, mut verdicts) = (Folder::new(), Verdicts::default());
    folder.put("graphics/sprigg-imports.json", imports("sprites", "\"a.frm\""));
    folder.put("graphics/a.frm", frm(1, 1)).put("color.pal", [9; 768]);
    verdicts.expect_refusal("above", &folder, "missing-palette");
    verdicts.expect_refusal("linked", folder.link("graphics/color.pal", "../color.pal"), "missing-palette");
    verdicts.finish();
}

#[test]
fn a_pack_carries_no_file_from_outside() {
    let folder = FOFRM.tree("p.png");
    folder
        .put("graphics/p.png", png())
        .put("diary.txt", "private")
        .link("graphics/notes.txt", "../diary.txt");
    let run = folder.run("bake --confined --out a.sprigg");
    assert!(run.status == Some(1) && run.said.contains(ESCAPES), "{run:?}");
}

#[test]
fn a_mod_cannot_make_its_own_root_a_link() {
    let folder = FOFRM.tree("p.png");
    folder.put("graphics/p.png", png()).link("mod/graphics", "../graphics");
    assert_eq!(folder.run("validate . --confined").status, Some(0));
    let run = folder.run("bake mod --confined --out a.sprigg");
    assert!(run.status == Some(1) && run.said.contains(ESCAPES), "{run:?}");
}

#[test]
fn a_circle_of_links_is_a_missing_file() {
    let run = FOFRM.tree("p.png").link("graphics/p.png", "p.png").run("validate --confined");
    assert!(run.status == Some(1) && run.said.contains("file-not-found"), "{run:?}");
}

#[test]
fn a_watcher_stays_confined_as_files_change() {
    let folder = FOFRM.tree("p.png");
    folder.put("graphics/p.png", png()).put("secret/q.png", png());
    let mut watcher = Watcher::open_with(folder.place("graphics"), WatchOptions::new().confined()).unwrap();
    let (assets, mut backend) = (Assets::new(), SoftBackend::new());
    let mut next = || {
        assert!(watcher.wait(Duration::from_mins(1)));
        watcher.apply(&assets, &mut backend).unwrap();
        watcher.diagnostics().codes()
    };
    assert_eq!(next(), []);
    folder.put("draft", FOFRM.naming("../secret/q.png"));
    std::fs::rename(folder.place("draft"), folder.place("graphics/a.fofrm")).unwrap();
    assert_eq!(next(), [ESCAPES_ROOT]);
}
