use std::fs;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use sprigg::diagnostic::escape;
use sprigg::import::encode_png;

use crate::art::ArtChoice;
use crate::backend::BackendChoice;
use crate::console::{self, count};
use crate::files;
use crate::input::shown;

/// The most pixels in all frames together. Many frames can share one large picture of a small file.
const MOST_PIXELS: u64 = 1 << 32;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg frames knight.aseprite --out knight\n  \
                        sprigg frames graphics --asset island:gardener --out gardener")]
pub(crate) struct Frames {
    /// The folder for 0000.png, 0001.png and so on. It is created if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    backend: BackendChoice,
    #[command(flatten)]
    art: ArtChoice,
}

impl Frames {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        self.backend.check()?;
        let art = self.art.load()?;
        let (total, pixels) = (art.frames().len(), art.frames().map(|it| art.size(it).area()).sum::<u64>());
        ensure!(
            pixels <= MOST_PIXELS,
            "the frames have {pixels} pixels in all, over the limit of {MOST_PIXELS}"
        );
        ensure!(self.out.is_dir() || !self.out.exists(), "{} is a file, not a folder", shown(&self.out));
        fs::create_dir_all(&self.out).with_context(|| format!("cannot create {}", shown(&self.out)))?;

        let outputs = || art.frames().map(|frame| (frame, self.out.join(file_name(frame.0 as usize))));
        outputs().try_for_each(|(_, file)| art.protect_inputs(&file))?;
        outputs()
            .try_for_each(|(frame, file)| files::write_unsynced(&file, &encode_png(&art.image(frame))?))?;
        self.warn_of_stale_frames(total);
        let folder = self.out.to_string_lossy();
        console::results(|out| writeln!(out, "wrote {} to {}", count(total, "frame"), escape(&folder)))
    }

    fn warn_of_stale_frames(&self, written: usize) {
        let entries = fs::read_dir(&self.out).into_iter().flatten().map_while(Result::ok);
        let numbers = entries.filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            name.strip_suffix(".png")?.parse().ok().filter(|&number| file_name(number) == name)
        });
        let mut stale: Vec<_> = numbers.filter(|&number| number >= written).collect();
        stale.sort_unstable();
        if !stale.is_empty() {
            console::warning(&format!(
                "{} also holds {} that this run did not write: {}",
                shown(&self.out),
                count(stale.len(), "older frame"),
                console::some_of(stale.into_iter().map(file_name)),
            ));
        }
    }
}

fn file_name(frame: usize) -> String {
    format!("{frame:04}.png")
}
