//! Opens the viewer, which is a crate of its own.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};
use sprigg::assets::{AssetError, Assets, WatchOptions, Watcher};
use sprigg::grid::PixelSize;
use sprigg::soft::SoftBackend;
use sprigg::source::{Directory, ReadError};
use sprigg::window::{WindowErrorKind, WindowOptions};
use sprigg_viewer::{Viewer, ViewerError};

use crate::backend::BackendChoice;
use crate::input::Kind;
use crate::overwrite::Overwrite;
use crate::sheet_flags::{self, SheetFlags};
use crate::usage::Usage;
use crate::{files, input, limits, tree};

const SIZE: PixelSize = PixelSize::new(1280, 800);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  sprigg view
  sprigg view graphics --asset game:knight
  sprigg view knight.aseprite
  sprigg view run.png --grid 16x24
  sprigg view game.sprigg --out viewer.png")]
pub(crate) struct View {
    /// A graphics tree, a plain folder, a pack, or any one sheet, image, map, tileset or font [default: the `graphics` folder that is here, or that holds this one]
    path: Option<PathBuf>,
    /// The asset to start on, as `namespace:name` or by its name alone [default: the first]
    #[arg(long, value_name = "ID")]
    asset: Option<String>,
    /// Draw the window once, 1280 x 800, to this file, and open none
    #[arg(long, value_name = "PNG", value_parser = files::png_path())]
    out: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    backend: BackendChoice,
    #[command(flatten)]
    flags: SheetFlags,
}

impl View {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let path = &self.path.clone().map_or_else(nearest_tree, Ok)?;
        // The viewer would wait for it to appear, but a slip in typing is far likelier.
        path.metadata().map_err(|cause| ReadError::from(cause).into_diagnostic(&path.to_string_lossy()))?;
        let viewer =
            self.asset.iter().fold(Viewer::new(path).watch_options(self.options(path)?), Viewer::select);
        let explain = |error| match error {
            ViewerError::UnknownAsset { id, known, .. } => {
                input::unknown_asset(path, &id, &known.iter().map(String::as_str).collect::<Vec<_>>())
            }
            ViewerError::Load(AssetError::Invalid(report)) => report.into(),
            other => other.into(),
        };
        if let Some(out) = &self.out {
            if out.is_file() {
                files::check_not_among(out, self.inputs(path)?)?;
            }
            self.overwrite.check(out)?;
            return files::write_png(
                out,
                &viewer.picture(&mut *self.backend.headless()?, SIZE).map_err(explain)?,
            );
        }
        let options = WindowOptions::new(format!("{} - sprigg", path.display())).size(SIZE);
        let window = self.backend.window(options).map_err(|cause| match cause.kind() {
            WindowErrorKind::NoDisplay => anyhow!("{cause}; `--out PNG` draws the viewer without one"),
            _ => cause.into(),
        })?;
        viewer.run(window).map_err(explain)
    }

    /// The files that the viewer will load, found by loading them as it does.
    fn inputs(&self, path: &Path) -> anyhow::Result<Vec<PathBuf>> {
        let mut watcher = Watcher::open_with(path, self.options(path)?)?;
        watcher.wait(Duration::MAX);
        watcher.apply(&Assets::new(), &mut SoftBackend::new())?;
        let root = match input::kind(path).unwrap_or(Kind::Asset(sprigg::import::AssetKind::Sheet)) {
            Kind::Tree | Kind::Pack => path.into(),
            Kind::Index | Kind::Imports | Kind::Manifest => input::root_of(path).path_of(""),
            Kind::Asset(_) => path.parent().unwrap_or(path).into(),
        };
        let loaded = watcher.prepared();
        let others = loaded.files().map(|file| root.join(file.path())).chain([path.into()]);
        Ok(others.chain(input::files_of(&root, loaded)).collect())
    }

    fn options(&self, path: &Path) -> anyhow::Result<WatchOptions> {
        let limits = limits::chosen();
        let sheet = self.flags.options(&limits)?;
        if self.flags.are_given() {
            input::check_flags(path, input::kind(path)?, None, &self.flags)?;
            // Any other problem is the viewer's to show, while it waits for the file to be mended.
            if let Err(error) = input::sheet(path, &self.flags, &sheet)
                && error.is::<Usage>()
            {
                return Err(error);
            }
        }
        let folder = Directory::new(path.parent().unwrap_or(path));
        Ok(tree::watch_options()
            .loader(|loader| loader.limits(limits).allow_missing_scenery())
            .sheet(sheet_flags::for_folder(&sheet, &folder)))
    }
}

/// The tree to view when none is named.
fn nearest_tree() -> anyhow::Result<PathBuf> {
    Some(tree::nearest())
        .filter(|folder| folder.is_dir())
        .context("there is no `graphics` folder here; name a tree, a pack or a file to view")
}
