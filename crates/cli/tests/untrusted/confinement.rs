//! No path or link in any format reads outside the root, unless its folder is allowed.

use std::time::Duration;

use sprigg::assets::{Assets, Prepared, WatchOptions, Watcher};
use sprigg::soft::SoftBackend;
use sprigg::source::codes::ESCAPES_ROOT;

use crate::formats::{EXPORTS, FOFRM, MANIFEST, PACKER_JSON, frm, imports, png, put_named};
use crate::{Folder, Verdicts};

const ESCAPES: &str = "error[escapes-root]";

impl Verdicts {
    /// The tree is sound, and only its confinement refuses it.
    fn expect_refusal(&mut self, case: &str, folder: &Folder, words: &str) {
        self.expect(&format!("{case}, allowed"), &folder.run("validate --allow ."), 0, "");
        self.expect(&format!("{case}, another allowed"), &folder.run("validate --allow graphics"), 1, words);
        self.expect(case, &folder.run("validate"), 1, words);
        let run = folder.run("bake --out a.sprigg");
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
            let before = folder.run("validate");
            put_named(&folder, "secret");
            verdicts.expect_refusal(&format!("{} by {up}", format.file), &folder, ESCAPES);
            assert_eq!(before.said, folder.run("validate").said, "it shows what exists outside");
        }
    }
    verdicts.finish();
}

#[cfg(unix)]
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
        let run = format.tree(secret.place(format.named).to_str().unwrap()).run("validate");
        let words = if format.section == "manifests" { "invalid-path" } else { "file-not-found" };
        verdicts.expect(format.file, &run, 1, words);
    }
    verdicts.finish();
}

#[cfg(unix)]
#[test]
fn paths_and_links_that_stay_inside_work() {
    let mut verdicts = Verdicts::default();
    for format in EXPORTS {
        for start in ["art", "door", "../graphics/art"] {
            let folder = format.tree(&format!("{start}/{}", format.named));
            put_named(folder.link("graphics/door", "../graphics/art"), "graphics/art");
            let run = folder.run("validate");
            verdicts.expect(&format!("{} by {start}", format.file), &run, 0, "no problems");
        }
    }
    // A stale path still finds the file of that name beside the export.
    let folder = PACKER_JSON.tree("../old/p.png");
    verdicts.expect("a stale path", &folder.put("graphics/p.png", png()).run("validate"), 0, "");
    verdicts.finish();
}

#[cfg(unix)]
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
        verdicts.expect(list, &folder.run("validate"), 1, "invalid-path");
    }
    // Paths start from `graphics`, so with the root beneath that they need no `..` to leave it.
    let folder = Folder::new();
    folder
        .put("graphics/mod/sprigg-imports.json", imports("sprites", "\"p.png\""))
        .put("graphics/p.png", png());
    verdicts.expect(
        "above a deeper root, allowed",
        &folder.run("validate graphics/mod --allow graphics"),
        0,
        "",
    );
    verdicts.expect("above a deeper root", &folder.run("validate graphics/mod"), 1, ESCAPES);
    verdicts.finish();
}

#[cfg(unix)]
#[test]
fn the_search_for_a_palette_stops_at_the_root() {
    let (folder, mut verdicts) = (Folder::new(), Verdicts::default());
    folder.put("graphics/sprigg-imports.json", imports("sprites", "\"a.frm\""));
    folder.put("graphics/a.frm", frm(1, 1)).put("color.pal", [9; 768]);
    verdicts.expect_refusal("above", &folder, "missing-palette");
    verdicts.expect_refusal("linked", folder.link("graphics/color.pal", "../color.pal"), "missing-palette");
    verdicts.finish();
}

#[cfg(unix)]
#[test]
fn a_pack_carries_no_file_from_outside() {
    let folder = FOFRM.tree("p.png");
    folder
        .put("graphics/p.png", png())
        .put("diary.txt", "private")
        .link("graphics/notes.txt", "../diary.txt");
    let run = folder.run("bake --out a.sprigg");
    assert!(run.status == Some(1) && run.said.contains(ESCAPES), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_mod_cannot_make_its_own_root_a_link() {
    let folder = FOFRM.tree("p.png");
    folder.put("graphics/p.png", png()).link("mod/graphics", "../graphics");
    assert_eq!(folder.run("validate .").status, Some(0));
    let run = folder.run("bake mod --out a.sprigg");
    assert!(run.status == Some(1) && run.said.contains(ESCAPES), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_circle_of_links_is_a_missing_file() {
    let run = FOFRM.tree("p.png").link("graphics/p.png", "p.png").run("validate");
    assert!(run.status == Some(1) && run.said.contains("file-not-found"), "{run:?}");
}

#[test]
fn a_watcher_stays_confined_as_files_change() {
    let folder = FOFRM.tree("p.png");
    folder.put("graphics/p.png", png()).put("secret/q.png", png());
    let mut watcher = Watcher::open_with(folder.place("graphics"), WatchOptions::new()).unwrap();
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

#[test]
fn every_command_that_reads_a_tree_keeps_to_it_and_takes_allow() {
    let (folder, mut verdicts) = (Folder::copy_of("symlink-leak"), Verdicts::default());
    folder.put("t.csv", "1");
    for (command, allowed_status) in [
        ("validate graphics", 0),
        ("inspect graphics", 0),
        ("inspect graphics/sprigg-imports.json", 0),
        ("ids graphics", 0),
        ("bake graphics --out a.sprigg", 0),
        ("render graphics --backend soft --out a.png", 0),
        ("view graphics --backend soft --out b.png", 0),
        ("frames graphics --asset g:m#t --out frames", 0),
        ("preview graphics --asset g:m#t --out c.png", 0),
        ("text a --font graphics --asset g:none", 1),
        ("autotile graphics --asset g:m#t --rule none --terrain t.csv", 1),
    ] {
        verdicts.expect(command, &folder.run(command), 1, ESCAPES);
        let run = folder.run(&format!("{command} --allow private"));
        verdicts.check(command, &run, run.status == Some(allowed_status) && !run.said.contains(ESCAPES));
    }
    verdicts.expect("no such folder", &folder.run("validate --allow lost"), 2, "not a folder");
    verdicts.finish();
}

#[test]
fn a_single_file_reaches_anywhere_unless_it_is_confined() {
    let (folder, mut verdicts) = (Folder::copy_of("symlink-leak"), Verdicts::default());
    for command in ["inspect graphics/m.tmx", "render graphics/m.tmx --backend soft --out a.png"] {
        verdicts.expect(command, &folder.run(command), 0, "");
        verdicts.expect(command, &folder.run(&format!("{command} --confined")), 1, ESCAPES);
        verdicts.expect(command, &folder.run(&format!("{command} --confined --allow private")), 0, "");
    }
    verdicts.finish();
}

#[cfg(unix)]
#[test]
fn a_lone_manifest_reads_no_texture_outside_its_tree() {
    let folder = MANIFEST.tree("p.png");
    folder.put("secret/p.png", png()).link("graphics/p.png", "../secret/p.png");
    let command = format!("frames graphics/{} --out frames", MANIFEST.file);
    let run = folder.run(&command);
    assert!(run.status == Some(1) && run.said.contains(ESCAPES), "{run:?}");
    assert_eq!(folder.run(&format!("{command} --allow secret")).status, Some(0));
}

#[cfg(unix)]
#[test]
fn a_bake_names_each_way_out_and_how_to_allow_it() {
    let folder = Folder::copy_of("symlink-leak");
    let run = folder.link("graphics/readme.txt", "../private/notes.txt").run("bake --out g.sprigg");
    assert!(run.status == Some(1) && !folder.place("g.sprigg").exists(), "{run:?}");
    for words in ["graphics/readme.txt", "../private/notes.txt", "private/unreleased.png", "--allow DIR"] {
        assert!(run.said.contains(words), "{words}: {run:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_refused_by_name_or_loaded_whole() {
    let folder = Folder::copy_of("linked-folder");
    folder.link("graphics/ui", "../shared/ui");
    for command in ["validate", "bake --out g.sprigg"] {
        let run = folder.run(command);
        assert!(run.status == Some(1) && run.said.contains("`graphics/ui`"), "{run:?}");
        assert_eq!(folder.run(&format!("{command} --allow shared")).status, Some(0));
    }
    assert_eq!(Prepared::open(folder.place("g.sprigg")).unwrap().assets().len(), 2);
    assert_eq!(folder.run("bake --exclude ui --out g.sprigg").status, Some(0));
    assert_eq!(Prepared::open(folder.place("g.sprigg")).unwrap().assets().len(), 1);
    assert_eq!(folder.run("validate --index sprigg-imports.json").status, Some(0));
}

#[cfg(unix)]
#[test]
fn a_watcher_follows_saves_in_a_folder_that_it_is_allowed() {
    let folder = Folder::copy_of("linked-folder");
    folder.link("graphics/ui", "../shared/ui");
    let options = WatchOptions::new().allow(folder.place("shared"));
    let mut watcher = Watcher::open_with(folder.place("graphics"), options).unwrap();
    let (assets, mut backend) = (Assets::new(), SoftBackend::new());
    let mut next = || {
        assert!(watcher.wait(Duration::from_mins(1)));
        watcher.apply(&assets, &mut backend).unwrap();
        (watcher.prepared().assets().len(), watcher.prepared().images().len(), watcher.diagnostics().codes())
    };
    assert_eq!(next(), (2, 0, vec![]));
    std::fs::rename(folder.put("draft", png()).place("draft"), folder.place("shared/ui/new.png")).unwrap();
    assert_eq!(next(), (2, 1, vec![]));
}
