use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use sprigg::diagnostic::escape;
use sprigg::import::encode_png;
use sprigg::sheet::FrameIndex;

use crate::art::{Art, ArtChoice};
use crate::backend::BackendChoice;
use crate::console::{self, count};
use crate::input::shown;
use crate::overwrite::Overwrite;
use crate::{files, mark, progress};

/// The most pixels in all frames together. Many frames can share one large picture of a small file.
const MOST_PIXELS: u64 = 1 << 32;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg frames knight.aseprite --out knight\n  \
                        sprigg frames graphics --asset island:gardener --out gardener")]
pub(crate) struct Frames {
    /// The folder for 0000.png, 0001.png and so on, or d0-0000.png with directions. It is created if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    backend: BackendChoice,
    #[command(flatten)]
    art: ArtChoice,
}

impl Frames {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        self.backend.check()?;
        let art = self.art.load_whole()?;
        let (total, pixels) =
            (art.all_frames().len(), art.all_frames().map(|it| art.size(it).area()).sum::<u64>());
        ensure!(
            pixels <= MOST_PIXELS,
            "the frames have {pixels} pixels in all, over the limit of {MOST_PIXELS}"
        );
        ensure!(self.out.is_dir() || !self.out.exists(), "{} is a file, not a folder", shown(&self.out));
        fs::create_dir_all(&self.out).with_context(|| format!("cannot create {}", shown(&self.out)))?;

        let outputs =
            || art.all_frames().map(|frame| (frame, self.out.join(Numbering::of(&art, frame).file_name())));
        outputs().try_for_each(|(_, file)| art.protect_inputs(&file))?;
        outputs().try_for_each(|(_, file)| self.overwrite.check(&file))?;
        for (frame, file) in progress::counted("writing frames", outputs()) {
            files::write_unsynced(&file, &mark::add(encode_png(&art.image(frame))?))?;
        }
        self.warn_of_stale_frames(&art);
        let folder = self.out.to_string_lossy();
        console::results(|out| writeln!(out, "wrote {} to {}", count(total, "frame"), escape(&folder)))
    }

    fn warn_of_stale_frames(&self, art: &Art) {
        let written: BTreeSet<_> = art.all_frames().map(|frame| Numbering::of(art, frame)).collect();
        let entries = fs::read_dir(&self.out).into_iter().flatten().map_while(Result::ok);
        let found = entries.filter_map(|entry| Numbering::parse(entry.file_name().to_str()?));
        let mut stale: Vec<_> = found.filter(|it| !written.contains(it)).collect();
        stale.sort_unstable();
        if !stale.is_empty() {
            console::warning(&format!(
                "{} also holds {} that this run did not write: {}",
                shown(&self.out),
                count(stale.len(), "older frame"),
                console::some_of(stale.into_iter().map(Numbering::file_name)),
            ));
        }
    }
}

/// What a frame's file is named by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Numbering {
    /// None in a sheet with only one.
    direction: Option<usize>,
    frame: usize,
}

impl Numbering {
    fn of(art: &Art, frame: FrameIndex) -> Self {
        Self {
            direction: (art.sheet.direction_count() > 1).then(|| art.place(frame).0),
            frame: art.number(frame),
        }
    }

    fn parse(name: &str) -> Option<Self> {
        let stem = name.strip_suffix(".png")?;
        let directed = stem.strip_prefix('d').and_then(|rest| rest.split_once('-'));
        let (direction, frame) =
            directed.map_or((None, stem), |(direction, frame)| (direction.parse().ok(), frame));
        Some(Self { direction, frame: frame.parse().ok()? }).filter(|it| it.file_name() == name)
    }

    fn file_name(self) -> String {
        let prefix = self.direction.map(|direction| format!("d{direction}-"));
        format!("{}{:04}.png", prefix.unwrap_or_default(), self.frame)
    }
}
