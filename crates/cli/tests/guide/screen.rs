//! An X server of the test's own, whose pixels lie in a file.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub(crate) type Rgb = [u8; 3];

/// A process that ends with the test, even one that fails.
pub(crate) struct Running(pub(crate) Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Screen {
    _server: Running,
    display: String,
    folder: TempDir,
}

impl Screen {
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1280x800x24 -fbdir".split(' '));
        let mut server = Running(xvfb.arg(folder.path()).stdout(Stdio::piped()).spawn().expect("no Xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: server, display: format!(":{number}"), folder }
    }

    pub(crate) fn open(&self, program: &mut Command) -> Running {
        Running(program.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").spawn().unwrap())
    }

    pub(crate) fn colors(&self) -> BTreeSet<Rgb> {
        // An XWD file, which ends in its pixels.
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let mut pixels = file[file.len() - 1280 * 800 * 4..].as_chunks().0.to_vec();
        pixels.dedup();
        pixels.into_iter().map(|[blue, green, red, _]| [red, green, blue]).collect()
    }
}
