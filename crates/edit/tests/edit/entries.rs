//! Adding files, and adding, changing and removing entries.

use sprigg_edit::IfTaken::Refuse;
use sprigg_edit::codes::{CHANGED_MEANWHILE, INVALID_IMPORT, NAME_CLASH};
use sprigg_edit::manifest::{FontImport, SpriteImport};
use sprigg_edit::{Entry, import};

use crate::{Project, png};

fn sprite(path: &str) -> SpriteImport {
    SpriteImport::new(path.parse().unwrap())
}

#[test]
fn nothing_shows_until_the_commit_and_nothing_else_is_left() {
    let project = Project::new();
    for commits in [false, true] {
        let mut edit = project.edit();
        edit.add_file(&"art/a.png".parse().unwrap(), png(1)).unwrap();
        edit.set_entry("n:a".parse().unwrap(), Entry::Sprite(sprite("art/a.png")));
        assert!(!project.path("graphics/art").exists());
        if commits {
            edit.commit().unwrap();
        } else {
            drop(edit);
        }
        assert_eq!(project.path("graphics").exists(), commits);
    }
    assert_eq!(project.files().into_keys().collect::<Vec<_>>(), ["art/a.png", "sprigg-imports.json"]);
}

#[test]
fn a_file_is_added_only_where_nothing_else_is() {
    let project = Project::new();
    let mut edit = project.put("graphics/art/for\u{ea}t.png", png(1)).edit();
    let mut add =
        |path: &str, shade| edit.add_file(&path.parse().unwrap(), png(shade)).map_err(|it| it.codes());
    assert_eq!([add("art/for\u{ea}t.png", 1), add("b.png", 1), add("./b.png", 1)], [Ok(()), Ok(()), Ok(())]);
    for path in ["art/for\u{ea}t.png", "art/fore\u{302}t.png", "Art/c.png", "B.png", "b.png/c.png", "art"] {
        assert_eq!(add(path, 2), Err(vec![NAME_CLASH]), "{path}");
    }
    assert_eq!(add("ui/sprigg-imports.json", 2), Err(vec![INVALID_IMPORT]));
}

#[test]
fn an_edit_that_would_bring_a_fault_is_refused() {
    let project = Project::new();
    project.put("graphics/a.png", png(1));
    let mut misfit = sprite("a.png");
    misfit.options.grid = Some(import::GridOptions::new(import::grid::PixelSize::new(5, 8)));
    for entry in [
        Entry::Sprite(sprite("gone.png")),
        Entry::Font(FontImport::new(misfit.path.clone())),
        Entry::Sprite(misfit),
    ] {
        let mut edit = project.edit();
        edit.set_entry("n:a".parse().unwrap(), entry);
        assert!(edit.commit().unwrap_err().has_errors());
        assert_eq!(project.files().len(), 1);
    }
}

#[test]
fn a_change_made_outside_is_never_written_over() {
    for path in ["graphics/sprigg-imports.json", "graphics/b.png"] {
        let project = Project::new();
        project.put("a.png", png(1)).import("a.png", Refuse);
        let mut edit = project.edit();
        edit.add_file(&"b.png".parse().unwrap(), png(2)).unwrap();
        edit.remove_entry(&"n:a".parse().unwrap()).unwrap();
        project.put(path, r#"{"version": 1}"#);
        assert_eq!(edit.commit().unwrap_err().codes(), [CHANGED_MEANWHILE]);
        assert_eq!(std::fs::read(project.path(path)).unwrap(), br#"{"version": 1}"#);
    }
}

#[test]
fn the_rest_of_the_file_stays_as_its_author_wrote_it() {
    let before = r#"{
	"sprites": {
		"zebra": { "description": "\u00e9", "path": "./a.png" },

		"n:gone":"a.png",
		"n:apple": "a.png",
		"m:mine" : "a.png"
	},
	"maps": {},
	"namespace": "n", "version": 1, "$schema": "x"
}
"#;
    let after = r#"{
	"sprites": {
		"zebra": { "description": "\u00e9", "path": "./a.png" },
		"n:apple": "n/b.png",
		"m:mine" : "a.png",
		"b": "n/b.png"
	},
	"maps": {},
	"namespace": "n", "version": 1, "$schema": "x"
}
"#;
    for ending in ["\n", "\r\n"] {
        let project = Project::new();
        project
            .put("graphics/sprigg-imports.json", before.replace('\n', ending))
            .put("graphics/a.png", png(1));
        project.put("b.png", png(2)).import("b.png", Refuse);
        let mut edit = project.edit();
        edit.remove_entry(&"n:gone".parse().unwrap()).unwrap();
        edit.set_entry("n:apple".parse().unwrap(), Entry::Sprite(sprite("n/b.png"))).unwrap();
        edit.commit().unwrap();
        assert_eq!(
            String::from_utf8_lossy(&project.files()["sprigg-imports.json"]),
            after.replace('\n', ending)
        );
    }
}

#[test]
fn a_file_with_no_entries_gains_its_first() {
    for before in [r#"{"version":1}"#, r#"{"version":1,"sprites":{ }}"#] {
        let project = Project::new();
        project.put("graphics/sprigg-imports.json", before).put("b.png", png(2)).import("b.png", Refuse);
        assert_eq!(project.path_of("b"), "n/b.png");
    }
}
