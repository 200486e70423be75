use std::path::{Path, PathBuf};

use anyhow::ensure;
use sprigg::assets::{Loader, Prepared};
use sprigg::manifest::codes::NO_INDEX;
use sprigg_ids::HEADER;

use crate::input::{self, shown};
use crate::overwrite::{self, Overwrite};
use crate::{console, files, limits, progress};

#[derive(clap::Args)]
#[command(after_help = "To do this in every build, call `sprigg_ids::build` from build.rs.\n\nExamples:\n  \
                        sprigg ids graphics --out src/ids.rs\n  \
                        sprigg ids game.sprigg --out src/ids.rs --check")]
pub(crate) struct Ids {
    /// The graphics tree, or a pack [default: the `graphics` folder that is here, or that holds this one]
    #[arg(default_value_os_t = crate::tree::nearest(), hide_default_value = true)]
    root: PathBuf,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE.rs")]
    out: Option<PathBuf>,
    /// Write nothing, and fail if the file is out of date
    #[arg(long, requires = "out", conflicts_with = "force")]
    check: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Ids {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let tree = self.read()?;
        let code = sprigg_ids::generate(&tree);
        let Some(out) = &self.out else { return console::results(|out| out.write_all(code.as_bytes())) };

        // Git and editors may add carriage returns and a byte-order mark.
        let old = overwrite::start_of(out, 2 * code.len() as u64 + 4);
        let old = String::from_utf8_lossy(&old).trim_start_matches('\u{feff}').replace("\r\n", "\n");
        // Left alone, the file gives Cargo no cause to build again.
        if old == code {
            return Ok(());
        }
        ensure!(!self.check, "{} is missing or out of date; run this again without `--check`", shown(out));
        files::check_not_among(out, input::files_of(&self.root, &tree))?;
        self.overwrite.check_unless(out, "from `sprigg ids`", || old.starts_with(HEADER))?;
        files::write_bytes(out, code.as_bytes())
    }

    fn read(&self) -> anyhow::Result<Prepared> {
        let root: &Path = &self.root;
        let tree = if input::Kind::is_pack(root) {
            Prepared::open_pack(root, &limits::chosen())?
        } else {
            progress::shown(limits::loader(crate::tree::open(root)), Loader::prepare_without_pixels)?
        };
        ensure!(
            !tree.warnings().codes().contains(&NO_INDEX),
            "{} has no index and no imports file, so nothing in it has an id; give the path of a graphics folder",
            shown(root)
        );
        console::problems(tree.warnings());
        Ok(tree)
    }
}
