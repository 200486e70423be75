//! Edits trees in temporary folders.
#![cfg(test)]

mod clashes;
mod entries;
mod links;
mod properties;
mod replacing;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use sprigg_edit::diagnostic::Report;
use sprigg_edit::import::pixels::Color;
use sprigg_edit::source::{Directory, Limits};
use sprigg_edit::{Edit, IfTaken, ImportOptions, Imported, Incoming};
use sprigg_prepare::Loader;

fn png(shade: u8) -> Vec<u8> {
    sprigg_testing::png(8, 8, |_, _| Color::rgb(shade, 0, 0))
}

fn tileset(image: &str, more: &str) -> String {
    format!(r#"<tileset name="t" tilewidth="8" tileheight="8"><image source="{image}"/>{more}</tileset>"#)
}

fn map(tileset: &str, more: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="{tileset}"/>
        <layer width="1" height="1"><data encoding="csv">1</data></layer>{more}</map>"#
    )
}

fn atlas(image: &str) -> String {
    format!(
        r#"{{"frames": {{"a": {{"frame": {{"x": 0, "y": 0, "w": 4, "h": 4}}}}}}, "meta": {{"image": "{image}"}}}}"#
    )
}

/// The properties of something that names one file.
fn naming(file: &str) -> String {
    format!(r#"<properties><property name="file" type="file" value="{file}"/></properties>"#)
}

/// A folder for art, with a tree in it.
struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn put(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
        self
    }

    fn tree(&self) -> Directory {
        Directory::new(self.path("graphics"))
    }

    fn edit(&self) -> Edit {
        Edit::open(&self.tree(), "", &Limits::default()).unwrap()
    }

    /// Checks that a refusal changes nothing, and that otherwise the tree has no errors.
    #[track_caller]
    fn try_import(&self, files: &str, if_taken: IfTaken) -> Result<Imported, Report> {
        let (files, before) =
            (files.split(' ').map(|file| self.path(file)).collect::<Vec<_>>(), self.files());
        let incoming = Incoming::read(&files, &ImportOptions::default(), &Limits::default())?;
        let mut edit = self.edit();
        let planned = edit.import(&incoming, &"n".parse().unwrap(), None, if_taken);
        let outcome = planned.and_then(|imported| edit.commit().map(|_| imported));
        if outcome.is_ok() {
            let report = Loader::new(self.tree()).validate();
            assert!(!report.has_errors(), "{report}");
        } else {
            assert!(self.files() == before);
        }
        outcome
    }

    /// Gives the names.
    #[track_caller]
    fn import(&self, files: &str, if_taken: IfTaken) -> String {
        let imported = self.try_import(files, if_taken).unwrap();
        imported.assets.iter().map(|asset| asset.id.name()).collect::<Vec<_>>().join(" ")
    }

    /// Every file of the tree, hidden or not.
    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let (mut files, mut folders) = (BTreeMap::new(), vec![self.path("graphics")]);
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().map(Result::unwrap) {
                if entry.file_type().unwrap().is_dir() {
                    folders.push(entry.path());
                } else {
                    files.insert(
                        self.tree().relative(entry.path()).unwrap(),
                        fs::read(entry.path()).unwrap_or_default(),
                    );
                }
            }
        }
        files
    }

    /// The files in the namespace's folder.
    fn copies(&self) -> String {
        self.files().keys().filter_map(|path| path.strip_prefix("n/")).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn path_of(&self, name: &str) -> String {
        self.edit().entry(&format!("n:{name}").parse().unwrap()).unwrap().path().unwrap().to_string()
    }
}
