//! Imports that run at once, and ones that are killed.

use std::process::{Child, Stdio};

use serde_json::json;
use sprigg::edit::Edit;
use sprigg::source::{Directory, Limits};

use super::Project;
use crate::sprigg;

impl Project {
    fn start(&self, arguments: &str) -> Child {
        let mut command = sprigg(self.0.path(), &format!("import {arguments} --namespace g"));
        command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn at_once(&self, all: impl Iterator<Item = String>) {
        for child in all.map(|arguments| self.start(&arguments)).collect::<Vec<_>>() {
            let output = child.wait_with_output().unwrap();
            assert!(output.status.success(), "{output:?}");
        }
        assert!(!self.0.path().join("graphics/.~sprigg-edit").exists());
    }
}

#[test]
fn two_imports_at_once_are_both_listed() {
    let project = Project::copy_of("import-parallel");
    project.import("a.png --namespace g");
    project.at_once(["b.png", "c.png"].map(String::from).into_iter());
    assert_eq!(project.sprites(), json!({ "a": "g/a.png", "b": "g/b.png", "c": "g/c.png" }));
}

#[test]
fn twenty_imports_at_once_lose_nothing() {
    let project = Project::new();
    for width in 1..=20 {
        project.png(&format!("{width}/page.png"), width);
        project.export(&format!("{width}/hero.json"), &json!({ "image": "page.png" }));
    }
    project.at_once((1..=20).map(|width| format!("{width}/hero.json --keep-both")));
    let tree = project.prepare();
    let mut widths: Vec<_> =
        tree.assets().iter().flat_map(|it| tree.pages(it)).map(|page| page.size().width).collect();
    widths.sort_unstable();
    assert_eq!(widths, (1..=20).collect::<Vec<_>>());
}

#[test]
fn a_writer_that_is_killed_stops_no_other() {
    let project = Project::new();
    let frames: Vec<_> = (0..100).map(|frame| format!("run_{frame}.png")).collect();
    let draw = |width| frames.iter().for_each(|frame| project.png(frame, width));
    draw(1);
    project.import(&format!("{} --namespace g", frames.join(" ")));
    draw(2);
    let mut child = project.start(&format!("{} --force", frames.join(" ")));
    let journal = project.0.path().join("graphics/.~sprigg-edit/journal");
    while !journal.exists() && child.try_wait().unwrap().is_none() {}
    child.kill().unwrap();
    child.wait().unwrap();

    let widths = || {
        let tree = project.prepare();
        let pictures = tree.sheet("g:run").unwrap().pictures().iter();
        pictures.map(|it| it.rect().width).collect::<std::collections::BTreeSet<_>>()
    };
    let left = widths();
    assert_eq!(left.len(), 1);
    drop(Edit::open(&Directory::new(project.0.path().join("graphics")), "", &Limits::default()).unwrap());
    assert_eq!((widths(), crate::contents(&project.0.path().join("graphics")).len()), (left, 101));
}
