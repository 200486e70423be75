//! Nothing is written outside the tree, and nothing is taken from outside unsaid.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;

use sprigg_edit::Edit;
use sprigg_edit::IfTaken::{Refuse, Replace};
use sprigg_edit::source::Limits;

use crate::{Project, atlas, png};

fn elsewhere(project: &Project) -> Vec<Vec<u8>> {
    fs::read_dir(project.path("elsewhere")).unwrap().map(|it| fs::read(it.unwrap().path()).unwrap()).collect()
}

#[test]
fn no_link_takes_a_write_outside_even_to_a_folder_that_may_be_read() {
    const LIST: &str = r#"{"version": 1}"#;
    for (link, target, succeeds) in [
        ("n", "elsewhere", false),
        ("n", "elsewhere/new", false),
        ("sprigg-imports.json", "elsewhere/list.json", false),
        ("sprigg-imports.json", "elsewhere/new.json", false),
        (".~sprigg-edit", "elsewhere", false),
        (".~sprigg-edit/lock", "elsewhere/new", false),
        (".~sprigg-edit/0.new", "elsewhere/list.json", true),
        ("n/hero", "elsewhere", true),
        ("n/coin.png", "elsewhere/new.png", true),
    ] {
        let project = Project::new();
        project
            .put("elsewhere/list.json", LIST)
            .put("hero.json", atlas("h.png"))
            .put("h.png", png(1))
            .put("coin.png", png(2));
        let link = project.path("graphics").join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        symlink(project.path(target), &link).unwrap();
        let files = [project.path("hero.json"), project.path("coin.png")];
        let incoming = sprigg_edit::Incoming::read(&files, &<_>::default(), &Limits::default()).unwrap();
        let outcome = Edit::open(&project.tree().allow(project.path("elsewhere")), "", &Limits::default())
            .and_then(|mut edit| {
                edit.import(&incoming, &"n".parse().unwrap(), None, Replace)?;
                edit.commit()
            });
        assert_eq!(outcome.is_ok(), succeeds, "{}: {outcome:?}", link.display());
        assert_eq!(elsewhere(&project), [LIST.as_bytes()]);
    }
}

#[test]
fn a_journal_that_came_with_a_tree_reaches_nothing_outside_it() {
    let project = Project::new();
    let sum = crc32fast::hash(b"mine");
    let steps =
        format!(r#"[[], [["../elsewhere/a", false, {sum}], ["out/a", false, {sum}], ["b", false, 0]]]"#);
    project
        .put("elsewhere/a", "mine")
        .put("graphics/.~sprigg-edit/journal", steps)
        .put("graphics/.~sprigg-edit/2.new", "");
    symlink(project.path("elsewhere"), project.path("graphics/out")).unwrap();
    drop(project.edit());
    assert!(elsewhere(&project) == [b"mine"] && !project.path("graphics/.~sprigg-edit").exists());
}

#[test]
fn a_file_that_is_used_through_a_link_is_not_replaced() {
    let project = Project::new();
    project.put("coin.png", png(1)).import("coin.png", Refuse);
    symlink("n/coin.png", project.path("graphics/alias.png")).unwrap();
    project.import("graphics/alias.png", Refuse);
    project.put("coin.png", png(2)).import("coin.png", Replace);
    assert_eq!(project.files()["alias.png"], png(1));
}

#[test]
fn a_link_beside_an_input_does_not_hide_where_a_file_came_from() {
    let project = Project::new();
    project.put("mod/hero.json", atlas("h.png")).put("home/private.png", png(1));
    symlink("../home/private.png", project.path("mod/h.png")).unwrap();
    let outside = project.try_import("mod/hero.json", Refuse).unwrap().outside;
    assert_eq!(outside, [project.path("home/private.png").canonicalize().unwrap()]);
}
