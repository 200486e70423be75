//! Gives the `sprigg` binary files that nobody has vouched for, on a machine that is short of everything.
#![cfg(test)]
#![cfg_attr(windows, allow(dead_code, unused_imports, reason = "the tests that make links need Unix"))]

mod confinement;
mod formats;
#[cfg(unix)]
mod full_disk;
mod names;
#[cfg(target_os = "linux")]
mod oversized;
mod saved;
mod shipping;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A temporary folder in which commands run.
struct Folder(TempDir);

/// What came of a command.
#[derive(Debug)]
struct Run {
    status: Option<i32>,
    /// Standard output, and then standard error.
    said: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the files of one of the folders in `fixtures/faults`.
    fn copy_of(fixture: &str) -> Self {
        let folder = Self::new();
        let files =
            contents(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/faults").join(fixture));
        for (path, bytes) in files {
            folder.put(path.to_str().unwrap(), bytes);
        }
        folder
    }

    /// The whole path of a file, whose folder is made.
    fn place(&self, path: &str) -> PathBuf {
        let file = self.0.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        file
    }

    fn put(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::write(self.place(path), bytes).unwrap();
        self
    }

    #[cfg(unix)]
    fn link(&self, path: &str, target: impl AsRef<Path>) -> &Self {
        std::os::unix::fs::symlink(target, self.place(path)).unwrap();
        self
    }

    fn run(&self, arguments: &str) -> Run {
        self.finish(&mut Command::new(env!("CARGO_BIN_EXE_sprigg")), arguments)
    }

    /// `start` is the shell's line up to the program's name.
    #[cfg(unix)]
    fn run_after(&self, start: &str, arguments: &str) -> Run {
        let line = ["-c", &format!("{start} \"$@\""), "sh", env!("CARGO_BIN_EXE_sprigg")];
        self.finish(Command::new("sh").args(line), arguments)
    }

    fn finish(&self, command: &mut Command, arguments: &str) -> Run {
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        let output = sprigg_testing::output(command);
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Run { status: output.status.code(), said }
    }

    /// Every file, by its path from here.
    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        contents(self.0.path())
    }
}

fn contents(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(next) = folders.pop() {
        for path in fs::read_dir(next).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                files.insert(path.strip_prefix(root).unwrap().into(), fs::read(&path).unwrap());
            }
        }
    }
    files
}

/// Lets a table of cases run to its end, and then fails with all that went wrong.
#[derive(Default)]
struct Verdicts(Vec<String>);

impl Verdicts {
    fn expect(&mut self, case: &str, run: &Run, status: i32, words: &str) {
        self.check(case, run, run.status == Some(status) && run.said.contains(words));
    }

    fn check(&mut self, case: &str, run: &Run, is_right: bool) {
        if !is_right {
            self.0.push(format!("{case}: status {:?}\n{:.600}", run.status, run.said));
        }
    }

    #[track_caller]
    fn finish(self) {
        assert!(self.0.is_empty(), "{}", self.0.join("\n"));
    }
}
