use std::path::{self, Path, PathBuf};
use std::time::Duration;

use sprigg::diagnostic::escape;
use sprigg::window::WindowOptions;
use sprigg_demo::{CONTROLS, Moment, SIZE};

use crate::backend::BackendChoice;
use crate::overwrite::Overwrite;
use crate::{console, files};

const DEFAULT_PICTURE: &str = "sprigg-demo.png";

#[derive(clap::Args)]
#[command(after_help = format!("{CONTROLS}\n\nExamples:\n  sprigg demo\n  sprigg demo --out island.png --time 4000"))]
pub(crate) struct Demo {
    /// Draw one 1280 x 768 picture and open no window. With no display this is sprigg-demo.png
    #[arg(long, value_name = "PNG", value_parser = files::png_path())]
    out: Option<PathBuf>,
    /// The moment to draw or to start from, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0)]
    time: u64,
    /// Start after dark
    #[arg(long)]
    night: bool,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    backend: BackendChoice,
}

impl Demo {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        if let Some(out) = &self.out {
            return self.take_picture(out);
        }
        match self.backend.window(WindowOptions::new("sprigg").size(SIZE)) {
            Ok(window) => {
                console::note(CONTROLS);
                sprigg_demo::play(window, self.moment())
            }
            Err(cause) => {
                console::note(&format!("{cause}; drawing {DEFAULT_PICTURE} instead"));
                let out = path::absolute(DEFAULT_PICTURE)?;
                self.take_picture(&out)?;
                console::results(|results| writeln!(results, "wrote {}", escape(&out.to_string_lossy())))
            }
        }
    }

    fn take_picture(&self, out: &Path) -> anyhow::Result<()> {
        self.overwrite.check(out)?;
        files::write_png(out, &sprigg_demo::picture(&mut *self.backend.headless()?, self.moment())?)
    }

    const fn moment(&self) -> Moment {
        Moment { time: Duration::from_millis(self.time), is_night: self.night }
    }
}
