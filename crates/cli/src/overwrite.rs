//! Decides which files a command may replace: unasked, only those that sprigg made.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::ensure;

use crate::input::shown;
use crate::mark;

/// More than the file of any picture that a command draws.
const MOST_BYTES: u64 = 1 << 31;

#[derive(clap::Args)]
pub(crate) struct Overwrite {
    /// Replace a file even if it is not from an earlier run
    #[arg(long)]
    force: bool,
}

impl Overwrite {
    /// Refuses to put a picture in the place of anything but one of sprigg's.
    pub(crate) fn check(&self, out: &Path) -> anyhow::Result<()> {
        self.check_unless(out, "a picture as sprigg wrote it", || mark::is_on(&start_of(out, MOST_BYTES)))
    }

    /// Refuses to replace a file that holds something, unless it `is_ours`, which `ours` puts in words.
    pub(crate) fn check_unless(
        &self,
        out: &Path,
        ours: &str,
        is_ours: impl FnOnce() -> bool,
    ) -> anyhow::Result<()> {
        let holds_something = out.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        ensure!(
            self.force || !holds_something || is_ours(),
            "{} exists and is not {ours}; choose another `--out`, or replace it with `--force`",
            shown(out)
        );
        Ok(())
    }
}

/// Up to `length` bytes of a regular file, or none if it cannot be read.
pub(crate) fn start_of(path: &Path, length: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    let is_read =
        path.is_file() && File::open(path).and_then(|file| file.take(length).read_to_end(&mut bytes)).is_ok();
    if is_read { bytes } else { Vec::new() }
}
